"""Lazy shuffling: a rewrite of the intermediate language that draws each card only when it is dealt.

A deal then has as many outcomes as there are cards that matter, and not as many as the pile has orders. It applies to
the piles that `PileSymmetry` proves `loose`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tablerules._base.randomness import SEED
from tablerules._base.value_types import NONE
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.effects import Effects, bit_positions
from tablerules._compiler.ir.ir import Do, Expr, Statement
from tablerules._compiler.ir.primitives import primitive
from tablerules._compiler.ir.traversal import rewritten
from tablerules._runtime.model.slots import Slots
from tablerules._runtime.primitives import cards, turns
from tablerules._runtime.primitives.functions import times

__translated__ = True  # To WebAssembly: see docs/native.md.


@primitive("v pile slot -> none", writes="pile", overwrites="loose", shows=True)
def _loosen(v: Slots, pile: int, loose: int) -> None:
    """Stand in for a shuffle: sort the pile, and mark all of its order as undecided.

    The slot `loose` counts the cards, from the bottom of the pile, whose order is still to be drawn.
    """
    draw, v[SEED] = v[SEED], lambda _: 0
    cards.shuffle(v, pile)
    v[SEED], v[pile], v[loose] = draw, tuple(sorted(v[pile])), len(v[pile])


@primitive("v number pile slots slot -> none", writes="source loose", draws=True)
def _settle(v: Slots, number: Any, source: int, targets: Sequence[int], loose: int) -> None:
    """Draw the cards that are about to be dealt."""
    _draw(v, _wanted(v, number, source, targets), source, loose)


def _wanted(v: Slots, number: Any, source: int, targets: Sequence[int]) -> int:
    return len(v[source]) if number is None else times(number, "the number of cards to deal") * len(targets)


def _draw(v: Slots, wanted: int, pile: int, loose: int) -> None:
    left, settled = list(v[pile][: v[loose]]), v[pile][v[loose] :]
    while left and len(settled) < wanted:
        kinds = Counter(left)
        card = list(kinds)[v[SEED](list(kinds.values()))]
        left.remove(card)
        settled = (card, *settled)
    v[pile], v[loose] = (*left, *settled), len(left)


@primitive("v number pile slots slot -> none", writes="source targets loose REFILLS", draws=True, shows=True)
def _deal_with_refills(v: Slots, number: Any, source: int, targets: Sequence[int], loose: int) -> None:
    """Stand in for a deal from a pile that has a `refill`, whose shuffle is then put off too."""
    wanted, dealt = _wanted(v, number, source, targets), 0
    while dealt < wanted and targets:
        if not v[source]:
            draw, v[SEED] = v[SEED], lambda _: 0
            cards.refill(v, source)
            v[SEED], v[source], v[loose] = draw, tuple(sorted(v[source])), len(v[source])
        some, first = min(wanted - dealt, len(v[source])), dealt % len(targets)
        if not some:
            return
        _draw(v, some, source, loose)
        rest, v[source] = v[source][:-some], v[source][-some:]
        cards.deal(v, None, source, [*targets[first:], *targets[:first]])
        v[source], dealt = rest + v[source], dealt + some


def with_lazy_shuffles(
    statements: Sequence[Statement], loose: int, effects: Effects, size: int
) -> tuple[list[Statement], dict[int, int]]:
    """Rewrite the game to shuffle lazily each `loose` pile that it always names outright.

    Gives the new statements, and for each such pile a new slot, numbered from `size`, that counts its undecided cards.
    """
    counts = {pile: size + index for index, pile in enumerate(bit_positions(loose))}

    def pile_of(statement: Statement) -> int | None:
        """The one pile that is shuffled or dealt from. Any that it only may be is struck off."""
        if not isinstance(statement, Do):
            return None
        action, ref = statement.action, None
        if action.op == "each" and action.args[0].value is cards.shuffle:
            ref = action.args[1].args[0]
            ref = ref.args[0] if ref.op == "form" and len(ref.args) == 1 else ref
        elif action.value is cards.deal:
            ref = action.args[2]
        if ref is not None and ref.op != "const":
            for pile in bit_positions(effects.slots(ref)):
                counts.pop(pile, None)
        return ref.value if ref is not None and ref.op == "const" and ref.value in counts else None

    def put_off(statement: Statement) -> list[Statement]:
        pile = pile_of(statement)
        if isinstance(statement, Do) and statement.action.value is turns.fresh_table:
            return [statement, *(ir.store(slot, 0) for slot in counts.values())]
        if pile is None or not isinstance(statement, Do):
            return [statement]
        count, args = ir.const(counts[pile]), list[Expr](statement.action.args[1:])
        if statement.action.value is cards.deal and effects.of(statement).draws:
            return [Do(ir.run(_deal_with_refills, NONE, *args, count), statement.place)]
        if statement.action.value is cards.deal:
            return [Do(ir.run(_settle, NONE, *args, count), statement.place), statement]
        return [Do(ir.run(_loosen, NONE, ir.const(pile), count), statement.place)]

    rewritten(statements, put_off)  # The first pass only strikes piles off.
    return rewritten(statements, put_off), counts
