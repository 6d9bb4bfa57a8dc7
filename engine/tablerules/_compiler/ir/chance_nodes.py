"""Explicit chance nodes: making a game stop before each random event, as it does at an ask.

A pass over the IR puts a pause and an entry label before each statement that draws. A paused game holds the complement
of that label in its `SITE` slot, which is then negative. Its outcomes are listed, with their exact probabilities, by
running on from the label once for each way that the draws can go.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from tablerules._base import limits, randomness
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Goto, Group, If, Label, Statement
from tablerules._compiler.ir.traversal import rewritten
from tablerules._runtime.model.slots import DICE_STREAM, EVENTS, SHUFFLE_STREAM, SITE, WORK, Slots
from tablerules._runtime.primitives.program import Program

__translated__ = True  # To WebAssembly: see docs/native.md.


def with_pauses(
    statements: Sequence[Statement], draws: Callable[[Statement], bool], fresh: Callable[[], int]
) -> list[Statement]:
    """A copy of the statements, with a pause before each that `draws`. `fresh` gives a label that is not in use."""

    def paused(statement: Statement) -> list[Statement]:
        if not draws(statement):
            return [statement]
        label = fresh()
        return [Group([ir.store(SITE, ~label), Goto(None)], "pause"), Label(label, entry=True), statement]

    return rewritten(statements, paused)


def without_pauses(statements: Sequence[Statement]) -> list[Statement]:
    """A copy of statements that have pauses, which can be entered at the same labels but then runs straight on."""
    found: list[Statement] = []
    for each in statements:
        if isinstance(each, If):
            found.append(If(each.condition, without_pauses(each.then), without_pauses(each.otherwise), each.place))
        elif isinstance(each, Group):
            found += [Group(without_pauses(each.body), each.only)] * (each.only != "pause")
        else:
            found.append(each)
    return found


def paused_at(v: Slots) -> int | None:
    """The label of the event of chance that the game has stopped before, if it has."""
    return ~v[SITE] if v[SITE] < 0 else None


def resume(program: Program, v: Slots, label: int | None, draw: randomness.Draw | None = None) -> None:
    """Run to the next pause, ask or end. `draw` decides all that the streams would."""
    if label is not None:
        v[SITE], v[WORK] = 0, limits.WORK
        v[randomness.SEED], v[DICE_STREAM], v[SHUFFLE_STREAM] = draw, 0, 0
        program.run(v, label)


def outcomes(program: Program, v: Slots) -> Iterator[tuple[Fraction, Slots]]:
    """Each outcome of the event that the game is paused at: its probability, and the slots at the next stop."""
    label = paused_at(v)

    def run(draw: randomness.Draw) -> Slots:
        after = v[:]
        after[EVENTS] = None if v[EVENTS] is None else v[EVENTS][:]
        resume(program, after, label, draw)
        return after

    return ((Fraction(ways, among), after) for ways, among, after in randomness.enumerate_draws(run))
