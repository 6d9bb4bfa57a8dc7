"""The checks of score breakdowns: that they add up, and that none tells a seat a secret."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from tablerules._base.text import number_text
from tablerules._runtime.state import breakdowns
from tablerules._runtime.state.position import Position
from tablerules.testing._checks import InvariantError, check_same

_WRONG = "breakdown doesn't add up"


def check_sums(before: Position | None, after: Position, seat: int) -> None:
    """Check a move's breakdowns, or with no `before` the set-up's, as a seat reads them.

    The parts of each add up to its change, and the changes lead from the old scores to the new.
    """
    totals = before.scores() if before else [0] * len(after.names)
    for each in breakdowns.of_move(after, 1 << seat):
        totals[each.seat] += each.change
        _check(sum(part.value for part in each.parts), each.change, f'the parts of "{each.text}"')
        _check(totals[each.seat], each.total, f'seat {each.seat + 1}\'s changes, as far as "{each.text}",')
    for each in breakdowns.of_result(after, 1 << seat):
        _check(sum(part.value for part in each.parts), totals[each.seat], f'the parts of "{each.text}"')
    for whose, score in enumerate(after.scores()):
        _check(totals[whose], score, f"seat {whose + 1}'s changes of score")


def _check(found: Any, right: Any, what: str) -> None:
    if found != right:
        raise InvariantError(_WRONG, f"{what} come to {number_text(found)}, and not {number_text(right)}")


def check_alike(played: Sequence[Position], seat: int, move: str, until_shuffle: bool) -> None:
    """Check that a move's breakdowns read the same to a seat in two deals that it can't tell apart."""
    message = f"a breakdown of `{move}` depends on what seat {seat + 1} can't see and is not shown"
    for ours, theirs in zip_longest(*(_read(each, seat, until_shuffle) for each in played)):
        check_same(ours, theirs, "leak in a breakdown", message)


def _read(after: Position, seat: int, until_shuffle: bool) -> list[dict[str, Any]]:
    kinds = [each.kind for each in after.past.happenings] if after.past else []
    last = kinds.index("shuffle") if until_shuffle else len(kinds)
    readings = (breakdowns.of_move, breakdowns.within_series, breakdowns.of_result)
    return [
        {
            "its words": each.text,
            "its reason": each.reason,
            "its parts": [(part.label, part.value, part.cards) for part in each.parts],
            "whose it is": each.seat + 1,
            "its kind": each.kind,
        }
        for read in readings
        for each in read(after, 1 << seat)
        if each.at <= last
    ]
