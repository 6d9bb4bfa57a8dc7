"""Finding the statements that lead to a score, and instrumenting the traced build to enter them in its ledger.

They are a backward slice of the program: those that write what `score` reads, then the assignments to the variables and
named values that those read, and so on.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tablerules._base.errors import Place
from tablerules._base.value_types import NONE, NUMBER, PLAYER, TEXT
from tablerules._compiler.breakdown.interpreter import unwrapped
from tablerules._compiler.checker.model import Model
from tablerules._compiler.english.inflection import label
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.effects import Effects
from tablerules._compiler.ir.ir import Assign, Do, Expr, Goto, Group, If, Label, Statement, Wait
from tablerules._compiler.ir.traversal import formulas_of, subexpressions
from tablerules._runtime.model.setup import Setup, bits
from tablerules._runtime.model.slots import FIRST_FREE
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._runtime.primitives import things
from tablerules._runtime.visibility import events, ledger
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Scalar

Guard = tuple[Expr, bool]
"""A condition, and whether it held."""
SEAT = ir.local(PLAYER)
"""In the formula for a score, whose it is."""


@dataclass(eq=False)
class Site:
    """One place where a statement is written out, with what is known of it before play.

    The `start` and the `end` of the game are sites too, with no statement.
    """

    action: Expr = field(default_factory=lambda: ir.NOTHING)
    """For an assignment, its value; for any other statement, what it does."""
    target: Expr | None = None
    writes: int = 0
    place: Place | None = None
    guards: tuple[Guard, ...] = ()
    secrets: tuple[Expr, ...] = ()
    """The conditions that decide whether it runs and that read something hidden: guards, and those of an `end`."""
    stretch: int = 0
    """The same for statements that always run one after the other."""
    within: str = ""
    """The phase, move or trigger that it is written in."""
    in_move: bool = False
    plugin: str = ""
    reason: Expr | None = None
    """For a phase's argument, the words that were passed beside it."""
    scores: bool = False
    """Whether it may change a score itself."""
    accountant: Any = field(default=None, repr=False)


class ScoreSlice:
    """The sites of one game, and the loop whose passes are its rounds."""

    def __init__(self, model: Model, setup: Setup) -> None:
        assert model.scores
        self._model, self._effects = model, Effects(setup)
        self._steps = {node.place: node for node in model.graph.writes}
        self._all: dict[int, Site] = {}
        self._flat: list[Statement] = []
        self._stretch, self._within = 0, ("", "")
        self._passed: set[int] = set()
        self._exits: dict[int, list[Expr]] = {}
        """By a label still to come, the secret conditions under which play has jumped there since the last ask."""
        self._collect(model.program, ())
        self.start, self.end = Site(scores=True), Site()
        # Every seat's score is `tidy` of each of a list, whose items are the score for its loop's local.
        scores = unwrapped(model.scores.body.args[1].args[0])
        self.score = _for_seat(scores.args[0], scores.args[1].value[0])
        self.game_score = self._game_score()
        """In a series that has a score of its own, the score of the game being played."""
        self.sites = self._sliced([self.score, *filter(None, [self.game_score])])
        self.round_name, self.has_laps = "round", False
        self._marks: dict[int, Expr] = {}
        self._find_rounds()

    def _collect(self, statements: Sequence[Statement], guards: tuple[Guard, ...]) -> None:
        """Make a site of every statement of the traced build that writes anything."""
        loops: list[tuple[int, tuple[Guard, ...]]] = []
        previous: Statement | None = None
        for each in statements:
            self._flat.append(each)
            if isinstance(each, Group):
                self._collect(each.body if each.only != "plain" else (), guards)
            elif isinstance(each, If):
                self._add(each, each.condition, None, guards)
                for branch, holds in ((each.then, True), (each.otherwise, False)):
                    self._stretch += 1
                    self._collect(branch, (*guards, (each.condition, holds)))
                self._stretch += 1
                if isinstance(previous, Label) and previous.weight and isinstance(next(iter(each.then), None), Goto):
                    loops.append((previous.number, guards))
                    guards = (*guards, (each.condition, False))  # A loop's `while` guards all of its body.
            elif isinstance(each, Assign):
                self._add(each, each.value, each.slot, guards)
            elif isinstance(each, Do):
                self._add_action(each, guards)
            else:
                self._stretch += 1
                self._note_exits(each, guards)
                if loops and isinstance(each, Goto) and each.label == loops[-1][0]:
                    guards = loops.pop()[1]
            previous = each

    def _note_exits(self, statement: Label | Goto | Wait, guards: tuple[Guard, ...]) -> None:
        if isinstance(statement, Label):
            self._exits.pop(statement.number, None)
            self._passed.add(statement.number)
        elif isinstance(statement, Wait):
            self._exits.clear()  # Who is asked is no secret, so nor is that play has come this far.
        elif isinstance(statement.label, int) and statement.label not in self._passed:
            self._exits.setdefault(statement.label, []).extend(each for each, _ in guards if each.secret)

    def _add_action(self, statement: Do, guards: tuple[Guard, ...]) -> None:
        action = statement.action
        if action.value is events.trace:
            self._within = action.args[5].value
        elif action.value is things.assign:
            self._add(statement, action.args[2], action.args[1], guards)
        else:
            self._add(statement, action, None, guards)

    def _add(self, statement: Assign | Do | If, action: Expr, target: Expr | None, guards: tuple[Guard, ...]) -> None:
        if target is None and action.op == "each":
            effect = self._effects.of_formulas([action])
        else:
            effect = self._effects.of_call(action) if action.op == "call" else self._effects.of_formulas([])
        target = None if effect.writes else target
        writes = effect.writes if target is None else self._effects.slots(target)
        if writes:
            secrets = [each for each, _ in guards if each.secret] + [c for each in self._exits.values() for c in each]
            site = Site(action, target, writes, statement.place, guards, tuple(secrets), self._stretch, self._within[0])
            site.in_move = bool(self._within[1])
            if effect.opaque and effect.writes:
                site.plugin = next((label(arg.value.name) for arg in action.args if isinstance(arg.value, Use)), "")
            self._all[id(statement)] = site

    def _game_score(self) -> Expr | None:
        document = self._model.ruleset.document
        if "score" not in access.section(document, "series") or "score" not in document:
            return None
        used = subexpressions(formula for each in self._flat for formula in formulas_of(each))
        calls = (each for each in used if each.op == "rule" and each.value.definition is document["score"])
        return next((each.but(args=(SEAT,)) for each in calls if len(each.args) == 1), None)

    def _sliced(self, scores: Sequence[Expr]) -> dict[int, Site]:
        wanted = self._widened(self._effects.of_formulas(scores).reads)
        kept = {key: site for key, site in self._all.items() if site.writes & wanted}
        for site in kept.values():
            site.scores = True
        stretches = {site.stretch for site in kept.values() if site.target is not None}
        waiting, numbers = dict(kept), self._slots_of_numbers()
        while waiting:
            sources = self._widened(bits(slot for site in waiting.values() for slot in self._sources(site, numbers)))
            waiting = {
                key: site
                for key, site in self._all.items()
                if key not in kept and site.writes & (sources if site.target is not None else sources & numbers)
            }
            kept |= waiting
        # What is paid out of a score goes somewhere, in a statement beside the one that takes it.
        beside = {key: site for key, site in self._all.items() if site.stretch in stretches and site.writes & numbers}
        kept |= {key: site for key, site in beside.items() if site.target is not None}
        words = {
            (site.stretch, site.place): site.action
            for site in self._all.values()
            if site.target is not None and site.action.type == TEXT
        }
        for site in kept.values():
            site.reason = words.get((site.stretch, site.place))
        return kept

    def _sources(self, site: Site, numbers: int) -> Iterator[int]:
        """The slots whose past may explain what a site does: variables of numbers, and values that steps keep."""
        for part in subexpressions([] if site.plugin else [site.action]):
            if part.op != "load":
                continue
            slot = part.args[0].value if part.args[0].op == "const" else None
            if part.thing is not None:
                yield from [part.thing.slot] if numbers >> part.thing.slot & 1 else []
            elif slot is not None and slot >= FIRST_FREE and (part.type == NUMBER or part.secret):
                yield slot

    def _slots_of_numbers(self) -> int:
        variables = (each for each in self._model.things.values() if each.kind == "variable" and each.type == NUMBER)
        return self._widened(bits(each.slot for each in variables))

    def _widened(self, slots: int) -> int:
        """With those of every seat that there could be, since the code serves any number of players."""
        for thing in self._model.things.values():
            if thing.per_player and slots >> thing.slot & 1:
                slots |= bits(range(thing.slot, thing.slot + thing.width))
        return slots

    def _find_rounds(self) -> None:
        """Mark the outermost loops in which players move and scores change."""
        flat, at = self._flat, 0
        ends = {each.label: index for index, each in enumerate(flat) if isinstance(each, Goto)}
        while at < len(flat):
            head = flat[at]
            at += 1
            if not (isinstance(head, Label) and head.weight):
                continue
            body = flat[at : ends.get(head.number, at)]
            scores = any(self.sites[id(each)].scores for each in body if id(each) in self.sites)
            waits = any(isinstance(each, Wait) or (isinstance(each, Goto) and each.label is None) for each in body)
            if scores and waits:
                self._mark(head, body)
                at += len(body)

    def _mark(self, head: Label, body: Sequence[Statement]) -> None:
        step = self._steps.get(head.place) if head.place else None
        if step is not None and "turns" in step:
            begins = next(each for each in body if isinstance(each, Do) and each.action.value is events.turn_begins)
            self._marks[id(begins)], self.has_laps = ir.run(ledger.begin_turn, NONE), True
            return
        self._marks[id(head)] = ir.run(ledger.begin_round, NONE)
        self.round_name = "game" if step is None else "deal" if "deals" in step else self._repeated(step)

    def _repeated(self, step: Map) -> str:
        """What a loop calls one pass: the phase that it repeats, if that reads as a noun."""
        body = access.items(step.get("repeat"))
        name = self._model.graph.title_of(body[0]) if len(body) == 1 and isinstance(body[0], Scalar) else ""
        return name if name and not name.endswith("ing") else "round"

    def instrumented(self, statements: Sequence[Statement]) -> list[Statement]:
        """A copy of the game's statements that keeps a ledger."""
        found: list[Statement] = []
        for each in statements:
            site = self.sites.get(id(each))
            opening, closing = _entering(site) if site else ([], [])
            if isinstance(each, Group):
                found.append(Group(self.instrumented(each.body), each.only))
            elif isinstance(each, If):
                then, otherwise = ([*closing, *self.instrumented(branch)] for branch in (each.then, each.otherwise))
                found += [*opening, If(each.condition, then, otherwise, each.place)]
            else:
                found += [*opening, each, *closing, *self._after(each)]
        return found

    def _after(self, statement: Statement) -> list[Statement]:
        if isinstance(statement, Label) and statement.number == self._model.start:
            return _entering(self.start)[0]
        if any(each.value is events.result and each.args[2].value for each in formulas_of(statement)):
            return _entering(self.end)[0]
        return [Do(self._marks[id(statement)])] if id(statement) in self._marks else []


def _for_seat(formula: Expr, local: int) -> Expr:
    """A formula with `SEAT` in place of a local."""
    if formula.op == "local" and formula.value == local:
        return SEAT
    return formula.but(args=tuple(_for_seat(arg, local) for arg in formula.args))


def _entering(site: Site) -> tuple[list[Statement], list[Statement]]:
    """The statements that open a site's entry in the ledger, and those that close it."""
    opening = ir.run(ledger.open_entry, NONE, ir.opaque(site), site.target or ir.NOTHING)
    return [Do(opening, site.place)], [Do(ir.run(ledger.close_entry, NONE), site.place)]
