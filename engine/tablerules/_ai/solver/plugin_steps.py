"""Solving games in which a plugin's steps and phases run.

Their code can't be analysed, and to assume that they use everything would leave no two states alike. So the solver
speculates: it assumes that each has a *footprint*, the uses of the table that it has been seen to make, and watches it
as it solves. At the first use outside that, the footprint grows and the solver starts again. A solution that is
finished has seen every call that can be reached, and so is exact.

The analyses learn of a footprint from statements that would do the same, written after the call where they never run.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

from tablerules._ai.solver.problem import Problem
from tablerules._base.value_types import CARD, CARDS, FLAG, NONE, PILE, PLAYER
from tablerules._compiler.codegen.linking import CompilationUnit
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.effects import Effects, bit_positions
from tablerules._compiler.ir.ir import Assign, Do, Expr, Goto, If, Label, Statement
from tablerules._compiler.ir.primitives import primitive
from tablerules._compiler.ir.traversal import formulas_of, in_play, rewritten
from tablerules._runtime.model.setup import Setup, bits
from tablerules._runtime.model.slots import SETUP, Slots
from tablerules._runtime.plugin_host import calls, named_moves
from tablerules._runtime.plugin_host.calls import Call, Question
from tablerules._runtime.plugin_host.plugin_table import Access, Use
from tablerules._runtime.primitives import cards
from tablerules._runtime.primitives.moves import AskSite
from tablerules._runtime.visibility import knowledge

Footprint = frozenset[tuple[str, str, str]]
"""Each use of the table: by which step or phase, with which method, and of which thing."""
_SEALS, _OFFERS_CARDS, _OFFERS_HIDDEN = "seals", "offers cards", "offers hidden cards"
_MOST_DRAWS = 40
_NEW_LABELS = 9 * 10**6


class FootprintGrew(Exception):
    """A plugin has used something that the solver assumed it didn't, so the solver must start again."""


class PluginSteps:
    """The plugins' steps and phases in one problem, with their footprint as `assumed` and as `seen` so far."""

    def __init__(self, problem: Problem, assumed: Iterable[Sequence[str]]) -> None:
        self.problem = problem
        self.assumed: Footprint = frozenset((name, method, thing) for name, method, thing in assumed)
        self.seen, self._is_strict, self.count = set(self.assumed), False, 0
        self.reads = 0
        """The slots that any of them is assumed to read, which is then all that a `can` of their moves does."""

    @contextmanager
    def watching_can(self) -> Iterator[None]:
        """Note too what phases use when a `can` tries them out."""
        token = named_moves.TRIAL_WATCHER.set(self.note)
        try:
            yield
        finally:
            named_moves.TRIAL_WATCHER.reset(token)

    def hold_to_it(self, strictly: bool = True) -> None:
        """From now on, raise `FootprintGrew` as soon as it does. Until then, trial games find much at once."""
        self._is_strict = strictly
        if strictly and self.seen != self.assumed:
            raise FootprintGrew

    def note(self, use: Use, method: str, thing: str = "") -> None:
        if (use.name, method, thing) not in self.seen:
            self.seen.add((use.name, method, thing))
            self.hold_to_it(self._is_strict)

    def secret(self) -> str:
        """What the plugins keep from a player, in words, if anything."""
        said = {_SEALS: "`{}` has players choose in secret", _OFFERS_HIDDEN: "`{}` offers cards that aren't face up"}
        return next((said[method].format(name) for name, method, _ in sorted(self.assumed) if method in said), "")

    def written_out(self, statements: Sequence[Statement], setup: Setup, carry: int) -> list[Statement]:
        """The statements, with each call of a plugin's method as one of its own, which has its `Call` in a new slot."""
        uses = [each.args[1].value for step in in_play(statements) for each in formulas_of(step) if _is_call(each)]
        if not uses:
            return list(statements)
        self.count, labels, held = len(uses), count(_NEW_LABELS), ir.load(carry, NONE)
        linked = dict(zip(uses, CompilationUnit(uses).load(setup).linked(uses), strict=True))

        def split(statement: Statement) -> list[Statement]:
            if not isinstance(statement, Do | Assign) or not _is_call(call := formulas_of(statement)[-1]):
                return [statement]
            (_, use, me, *site), place, top = call.args, statement.place, next(labels)
            watched = ir.opaque(_WatchedUse(self, linked[use.value]))
            likeness = list(self._likeness(use.value, setup))
            self.reads |= Effects(setup).of_formulas(likeness).reads | bits(each.value.question for each in site)
            return [
                ir.store(carry, ir.run(_next_call, NONE, *site, watched) if site else ir.opaque(Call("run")), place),
                Label(top),
                ir.store(carry, ir.run(_run_once, NONE, watched, me, held), place),
                If(ir.FALSE, [Do(each, place) for each in likeness]),
                If(ir.call(_goes_on, FLAG, held), [Goto(top)]),
                *([Assign(statement.slot, held, place)] if isinstance(statement, Assign) else []),
            ]

        found = rewritten(statements, split)
        for each in in_play(found):
            if isinstance(each, If) and each.condition.value is calls.wait:
                each.condition = each.condition.but(value=_wait)
        return found

    def _likeness(self, use: Use, setup: Setup) -> Iterator[Expr]:
        """Formulas that read, shuffle and move all that this step or phase is assumed to."""
        effects = Effects(setup)
        read = effects.regions["OUT"] | effects.regions["REVERSED"]
        for _, method, name in sorted(each for each in self.assumed if each[0] == use.name):
            if method == "get" and (reading := use.readings.get(name)):
                rule = ir.make("rule", reading.type, ir.const(0, PLAYER), value=reading.value)
                yield ir.run(_look, NONE, ir.const(()), rule)
                if reading.type.holds(PILE):
                    read |= effects.regions["PILES"]
                continue
            read |= effects.regions["CURRENT"] if name in ("current", "reversed") else 0
            if method in ("move", _OFFERS_CARDS):
                yield ir.run(cards.move, NONE, ir.const((), CARDS), ir.const(setup.piles[0], PILE))
            if (thing := use.things.get(name)) is None or method == "move":
                continue
            places = bit_positions(effects.of_thing(thing))
            if thing.kind == "dice":
                read |= bits(setup.spots[slot].dice for slot in places) | effects.regions["DIE_PILES"]
            if method == "shuffle":
                yield from (ir.run(cards.shuffle, NONE, ir.const(slot, PILE)) for slot in places)
            if method not in ("set", "roll"):
                read |= bits(places) | effects.regions["PILES"] * (thing.kind != "pile" and thing.type.holds(PILE))
                yield ir.run(
                    _look, NONE, ir.const(()), ir.load(thing.slot, CARDS if thing.kind == "pile" else thing.type)
                )
        yield ir.run(_look, NONE, ir.const(tuple(bit_positions(read))))


@dataclass(eq=False)
class _WatchedUse:
    """A step or phase, already linked, in a record that the analyses don't look into."""

    steps: PluginSteps
    use: Use


def _is_call(formula: Expr) -> bool:
    return formula.op == "call" and formula.value in (calls.run_step, calls.advance)


@primitive("v slots ... -> none", reads="slots")
def _look(v: Slots, slots: Sequence[int], *values: Any) -> None:
    """Never runs. It tells the analyses that all about these slots and values may matter."""


@primitive("v any any -> any", writes="QUESTION", shows=True)
def _next_call(v: Slots, site: AskSite, watched: _WatchedUse) -> Call:
    return calls.next_call(v, watched.use, site)


@primitive("v any -> flag", reads="QUESTION", writes="ASKED")
def _wait(v: Slots, site: AskSite) -> bool:
    return calls.wait(v, site)


@primitive("any -> flag")
def _goes_on(result: object) -> bool:
    return isinstance(result, Call)


@primitive("v any player any -> any", draws=True, shows=True)
def _run_once(v: Slots, watched: _WatchedUse, me: int | None, made: Call) -> Call | Question | None:
    """Call one method, and note what it uses. What that reads is declared by the statements after it."""
    steps, use, draws = watched.steps, watched.use, count(1)

    def watch(method: str, thing: str) -> None:
        steps.note(use, method, thing)
        if method in ("roll", "shuffle") and next(draws) > _MOST_DRAWS:
            hint = "a plugin that rolls until something comes up can be solved if it goes round by returning `Then`"
            raise steps.problem.too_large(f"`{use.name}` can roll or shuffle over {_MOST_DRAWS} times on end", hint)

    result = calls.run_once(Access(v, watch), use, me, made)
    if isinstance(result, Question):
        if result.sealed:
            steps.note(use, _SEALS)
        for choice in (choice for moves in result.moves.values() for move in moves for choice in move.choices):
            for card in choice.values if choice.type.holds(CARD) and isinstance(choice.values, tuple) else ():
                steps.note(use, _OFFERS_CARDS)
                if not v[SETUP].spots[knowledge.pile_of(v, card)].thing.sight.public:
                    steps.note(use, _OFFERS_HIDDEN)
    return result
