"""A game of perfect information as a transition system: where it stops, and where each stop may lead.

The game is rebuilt to pause before each event of chance. A state is a `Stop` and the values of the slots that liveness
analysis finds live there, so positions that differ only in what will never be read are one state. States are known by a
64-bit Zobrist hash.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import count
from typing import Any, NamedTuple

from tablerules._ai.solver.lazy_shuffle import with_lazy_shuffles
from tablerules._ai.solver.plugin_steps import PluginSteps
from tablerules._ai.solver.problem import BEST, Problem
from tablerules._ai.solver.symmetry import PileSymmetry
from tablerules._base import limits, randomness
from tablerules._base.value_types import CARD, NUMBER
from tablerules._compiler.ir import chance_nodes
from tablerules._compiler.ir.effects import Effects, bit_positions
from tablerules._compiler.ir.ir import Assign, Statement, Wait
from tablerules._compiler.ir.liveness import Liveness
from tablerules._compiler.ir.traversal import formulas_of, in_play, subexpressions
from tablerules._runtime.model.setup import bits
from tablerules._runtime.model.slots import (
    ACTORS,
    COUNTS,
    EVENTS,
    MOVES,
    PUBLIC,
    ROLLS,
    SETUP,
    SITE,
    STACKS,
    WINNERS,
    WORK,
    Slots,
)
from tablerules._runtime.primitives.answers import commit
from tablerules._runtime.primitives.choices import Sums
from tablerules._runtime.primitives.program import Program

__translated__ = True  # To WebAssembly: see docs/native.md.

CHANCE = -1
"""In place of the seat that chooses."""
DEAD, UNCHANGED = 0, -1
"""In a row, for a slot that isn't live; and among what a step writes, for one that it leaves alone."""
WORK_A_RUN = 600
"""What one run of the compiled game counts as, beside the work that it is charged."""
_NEW_LABELS = 10**7
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Stop(NamedTuple):
    """A point in the program at which the solver holds a state.

    It is an `ask` or `race` at a site; `chance`, or a place to `pass`, at a label; or the `end`, with its payoffs.
    """

    kind: str
    at: Any


Branch = tuple[float, Stop, Slots]


class StaticAnalysis:
    """What can be told of a game before any of it is played.

    That is its symmetries, its `statements` with lazy shuffles, and whether it has perfect information, which decides
    how it is solved.
    """

    def __init__(self, problem: Problem, footprint: Iterable[Sequence[str]] = ()) -> None:
        model, self.setup = problem.game.model, problem.game.builds.setup(problem.players)
        self.effects, self.plugins = Effects(self.setup), PluginSteps(problem, footprint)
        program = self.plugins.written_out(model.program, self.setup, model.size)
        size = model.size + bool(self.plugins.count)
        self.effects.regions["THINGS"] = 0  # For symmetry it is enough that what plugins use is written out somewhere.
        self.piles = PileSymmetry(program, [*problem.at_the_end, *problem.at_asks], self.setup, self.effects)
        self.effects.regions["THINGS"] = self.plugins.reads
        self.statements, self.counts = with_lazy_shuffles(program, self.piles.loose, self.effects, size)
        self.size = max(self.counts.values(), default=size - 1) + 1
        whole = self.effects.of_formulas(each for step in in_play(program) for each in formulas_of(step))
        self.secret = self._hidden_thing() or self.plugins.secret() or _secret_play(problem, whole.reads)
        """One thing that is hidden from a player, in words; or nothing, if the game has perfect information."""

    def _hidden_thing(self) -> str:
        """A thing that is hidden from a player, other than the future, in words.

        Face-down cards are no secret if everybody saw them go there, or if they are still to be drawn.
        """
        setup, loose = self.setup, bits(self.counts)
        veiled = {slot: spot for slot, spot in setup.spots.items() if spot.sight != setup.everyone}
        for spot in veiled.values():
            if spot.sight or (spot.thing.kind != "pile" and spot.thing.listed):
                return f"`{spot.thing.name}` is hidden"
        for pile in bit_positions(self.piles.shuffled & ~loose & bits(veiled)):
            thing = setup.spots[pile].thing
            looking = sorted(name for name, _, used in self.plugins.assumed if used == thing.name.replace("-", "_"))
            why = f"`{looking[0]}` uses it" if looking else "the rules do more than deal from it and count it"
            why = "each player has their own" if self.piles.loose >> pile & 1 and thing.per_player else why
            feeds = [each.name for each in setup.things if each.refill and each.refill[0] is thing]
            why = f"`{feeds[0]}` has a `refill` from it" if feeds else why
            return f"the order of `{thing.name}` is one, since {why}"
        for sources, targets in self.piles.deals:
            for pile in bit_positions(targets & bits(veiled)) if sources & loose else ():
                return f"cards are dealt face down to `{setup.spots[pile].thing.name}`"
        return ""

    def widened(self, v: Slots) -> Slots:
        """A copy of the slots, with the extra ones that lazy shuffles count their cards in."""
        return v + [0] * (self.size - len(v))


def _secret_play(problem: Problem, reads: int) -> str:
    """A way in which the moves, or rules that read these slots, keep something from a player, in words."""
    model = problem.game.model
    if any(site.mode == "sealed" for site in model.sites):
        return "players choose in secret"
    for rule in model.rules:
        if rule.hidden or (rule.secret and problem.players > 1):
            return f"the move `{rule.name}` {'may choose hidden cards' if rule.hidden else 'is secret'}"
    return "the rules go by which cards have been seen" if reads & 1 << PUBLIC else ""


class TransitionModel:
    """Gives a state's live slots, its hash and its successors, by running a build that pauses at each `Stop`."""

    def __init__(self, problem: Problem, analysis: StaticAnalysis) -> None:
        self.problem, self._analysis, effects = problem, analysis, analysis.effects
        self.plugins = analysis.plugins
        self._draws: dict[int, bool] = {}
        labels, drawing = count(_NEW_LABELS), False

        def pauses_before(statement: Statement) -> bool:
            # Finding the winners, or whether there is a move, reads much that the steps before it don't.
            nonlocal drawing
            drawing = effects.of(statement).draws
            if isinstance(statement, Wait):
                return all(offer.rule.ready or offer.rule.types for offer in statement.site.offers)
            return drawing or (isinstance(statement, Assign) and statement.slot.value == WINNERS)

        def fresh() -> int:
            self._draws[label := next(labels)] = drawing
            return label

        statements = self._statements = chance_nodes.with_pauses(analysis.statements, pauses_before, fresh)
        self.program = problem.game.builds.rebuilt(statements, problem.players, False)
        liveness = Liveness(statements, effects, problem.at_the_end, problem.at_asks)
        self._payoffs = problem.payoffs(self.program)
        self._stand_ins = analysis.piles.stand_ins()
        self._piles, self._unordered = set(analysis.setup.piles), set(bit_positions(analysis.piles.unordered))
        self._at_label, self._at_site = (
            {at: bit_positions(live) for at, live in each.items()} for each in (liveness.at_label, liveness.at_site)
        )
        self.columns = sorted({slot for live in (*self._at_label.values(), *self._at_site.values()) for slot in live})
        """The slots that are live anywhere."""
        self.blank = self.from_play(problem.game.slots(self.program, 0))
        formulas = (each for statement in in_play(statements) for each in formulas_of(statement))
        # A search for arithmetic has a limit of its own, and charges the game next to nothing.
        self.work_a_run = WORK_A_RUN * (10 if any(part.value is Sums for part in subexpressions(formulas)) else 1)
        self.work_a_run *= 3 if self.plugins.count else 1  # Calling a plugin takes longer than it is charged for.
        self.column_of = [0] * len(self.blank)
        """For each slot, counting from 1; or 0 if it has none."""
        for column, slot in enumerate(self.columns, 1):
            self.column_of[slot] = column
        self.usual = {slot: self.blank[slot] for slot in (SETUP, EVENTS, MOVES)}

    @cached_property
    def unpaused(self) -> Program:
        """The same build with no pauses, in which a loop of chance is charged for as it is in play."""
        statements = chance_nodes.without_pauses(self._statements)
        return self.problem.game.builds.rebuilt(statements, self.problem.players, False)

    def live(self, stop: Stop) -> list[int]:
        """The slots whose values may still be read after this stop."""
        if stop.kind == "end":
            return []
        return self._at_site[stop.at] if stop.kind in ("ask", "race") else self._at_label[stop.at]

    def template(self, stop: Stop) -> list[int]:
        """The writes of a step that comes to this stop and changes nothing, with a cell for each column."""
        live = set(self.live(stop))
        return [UNCHANGED if slot in live else DEAD for slot in self.columns]

    def horizon(self) -> int:
        """A little more than the largest number that the rules compare anything with."""
        formulas = (each for statement in in_play(self._analysis.statements) for each in formulas_of(statement))
        tests = (part for part in subexpressions(formulas) if part.op == "form" and part.value in _COMPARISONS)
        numbers = [
            abs(arg.value) for test in tests for arg in test.args if arg.op == "const" and type(arg.value) is int
        ]
        return max([20, *numbers]) * 21 // 20 + 1

    def from_play(self, true: Slots) -> Slots:
        """The slots of a real game as the solver has them, which owe nothing to the order of a shuffled pile."""
        v = self._analysis.widened(true)
        v[EVENTS], v[COUNTS], v[ROLLS], v[STACKS] = None, None, (), ()
        # wasm: each pile is treated by itself, so the order makes no difference.
        for pile in self._piles:
            v[pile] = tuple([self._stand_ins[card] for card in v[pile]])
        for slot, kind in self._analysis.setup.typed_slots:
            v[slot] = self._stood_in(v[slot], kind)
        for pile, slot in self._analysis.counts.items():
            v[slot] = max((at for at, card in enumerate(true[pile], 1) if not true[PUBLIC] >> card & 1), default=0)
            v[pile] = (*sorted(v[pile][: v[slot]]), *v[pile][v[slot] :])
        return v

    def _stood_in(self, value: Any, kind: Any) -> Any:
        if value is None or not kind.holds(CARD):
            return value
        return tuple(self._stood_in(each, kind.item) for each in value) if kind.item else self._stand_ins[value]

    def grows(self, slot: int) -> bool:
        """Whether a number in this slot may be one that has no limit."""
        spot = self._analysis.setup.spots.get(slot)
        return spot is not None and spot.thing.kind == "variable" and spot.thing.type == NUMBER

    def tidied(self, slot: int, value: Any) -> Any:
        """The value in canonical form: a pile whose order never matters is sorted."""
        return tuple(sorted(value)) if slot in self._unordered else value

    def key(self, stop: Stop, v: Slots) -> int:
        """The state's Zobrist hash, which equals what `BatchExpander.keys` gives for its row."""
        marks = [zobrist_key(slot, self.tidied(slot, v[slot])) for slot in self.live(stop)]
        return (zobrist_key(-1, stop) + sum(marks)) % 2**64

    def stop_of(self, v: Slots) -> Stop:
        if (label := chance_nodes.paused_at(v)) is not None:
            return Stop("chance" if self._draws[label] else "pass", label)
        if not (actors := v[ACTORS]):
            v[WORK] = limits.WORK
            return Stop("end", self._payoffs(v))
        return Stop("ask" if len(actors) == 1 else "race", v[SITE])

    def branches(self, stop: Stop, fresh: Callable[[], Slots]) -> tuple[int, Iterator[Branch]]:
        """Who chooses here, and each way on with its odds. `fresh` gives a new copy of the slots each time."""
        if stop.kind in ("chance", "pass"):

            def run(draw: randomness.Draw | None) -> Slots:
                chance_nodes.resume(self.program, v := fresh(), stop.at, draw)
                return v

            ways = randomness.enumerate_draws(run) if stop.kind == "chance" else [(1, 1, run(None))]
            return CHANCE, ((some / among, self.stop_of(v), v) for some, among, v in ways)
        v: Slots = fresh()
        site = self.program.sites[stop.at]
        v[WORK], actors = limits.WORK, v[ACTORS]
        if stop.kind == "race":
            return CHANCE, (self._first(fresh(), stop, seat, 1 / len(actors)) for seat in actors)
        moves = self.problem.moves(self.program, v, site, actors[0])
        owner, odds = (actors[0], 1.0) if self.problem.seats[actors[0]] == BEST else (CHANCE, 1 / len(moves))
        return owner, ((odds, *self.after(fresh(), stop.at, actors[0], *move)) for move in moves)

    def _first(self, v: Slots, stop: Stop, seat: int, odds: float) -> Branch:
        v[ACTORS] = (seat, *(other for other in v[ACTORS] if other != seat))
        return odds, Stop("ask", stop.at), v

    def after(self, v: Slots, site: int, seat: int, offer: Any, values: Any) -> tuple[Stop, Slots]:
        """Commit a move in place, and give the stop that it comes to, with the slots."""
        v[SITE] = site
        label = commit(v, self.program.sites[site], seat, offer, values)
        return self.stop_of(v) if label is None else Stop("pass", label), v


@lru_cache(maxsize=1 << 16, typed=True)
def zobrist_key(slot: int, value: Any) -> int:
    """The Zobrist key of a slot's having a value: 64 bits that are the same in every process."""
    return int.from_bytes(blake2b(repr((slot, _plainest(value))).encode(), digest_size=8).digest(), "big")


def _plainest(value: Any) -> Any:
    """Normalize a value so that equal values hash alike, though only one back end tells `True` from 1."""
    if isinstance(value, tuple):
        return tuple(map(_plainest, value))
    return int(value) if isinstance(value, int | Fraction) and value == int(value) else value
