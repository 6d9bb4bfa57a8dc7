"""Previews what each move would score, where that is certain and no secret.

The move is played on a copy in which chance, and all that the seat doesn't know, are replaced by poison values that
raise as soon as they are used. So whatever is scored before that would be scored however they lay.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from tablerules._apps.session.masking import masked
from tablerules._apps.session.scoring import Scoring
from tablerules._apps.session.screen import BoxPreview
from tablerules._base import limits
from tablerules._base.text import number_text
from tablerules._base.value_types import plain_text
from tablerules._runtime.inference import determinization
from tablerules._runtime.model.slots import EVENTS, SETUP, WORK, Slots
from tablerules._runtime.primitives.answers import commit
from tablerules._runtime.state.position import LegalMove, Position
from tablerules._runtime.visibility.events import RawEvent

_MOST = 40
"""A rule with more legal moves than this gets no forecast."""
_MOST_IN_ALL = 200
_Figures = Sequence[tuple[str, Any]]


@dataclass(frozen=True)
class Gain:
    """What a move would score, in words. If it fills in a sheet, `box` has the sheet's name and the key."""

    text: str
    box: tuple[str, str] | None = None
    preview: BoxPreview | None = None


def signed(change: Any) -> str:
    """A change in a number, with its sign, such as `+5`."""
    return f"{'+' * (change >= 0)}{number_text(change)}"


def gains(now: Position, seat: int, scoring: Scoring) -> dict[str, str]:
    """What each of the seat's moves would score, by the move's text. Uncertain moves are left out.

    A gain reads `+25` for the score itself, or `stake +150` for something on the way there.
    """
    return {move: gain.text for move, gain in previews(now, seat, scoring).items()}


@lru_cache(maxsize=8)
def previews(now: Position, seat: int, scoring: Scoring) -> Mapping[str, Gain]:
    """As `gains`, in full. One screen wants them for its moves and again for its score sheet."""
    if now.site.is_race(now.v) or now.site.is_sealed(now.v) or not scoring.is_forecast:
        return {}
    found: dict[str, Gain] = {}
    # It starts from a sample, so that not even a slot that masking overlooks can give a secret away.
    blind = masked(determinization.sample(now.v, now.program.sites, seat, Random(0))[0], [seat])
    try:
        before = _figures(now, blind, seat, scoring)
    except Exception:
        return {}
    for moves in _worth_trying(now, seat):
        gained = {move.text(): gain for move in moves if (gain := _gain(now, blind, before, move, scoring))}
        # That a move scores nothing is worth saying only beside one of its kind that does score.
        nothing = Gain("+0" if any(gain.text.startswith(("+", "-")) for gain in gained.values()) else "")
        for text, gain in gained.items():
            found.setdefault(text, gain if gain.text else nothing)
    return {text: gain for text, gain in found.items() if gain.text}


def _worth_trying(now: Position, seat: int) -> list[list[LegalMove]]:
    """The legal moves of each rule that gets a forecast. If there are too many in all, those with most get none."""
    found = []
    for offer in now.site.offered(now.v, seat):
        now.v[WORK] = limits.WORK
        legal = () if offer.rule.hidden else islice(offer.rule.legal(now.v, seat), _MOST + 1)
        found.append([LegalMove(now.v, seat, offer, values) for values in legal])
    most = _MOST
    while sum(len(moves) for moves in found if len(moves) <= most) > _MOST_IN_ALL:
        most -= 1
    return [moves for moves in found if len(moves) <= most]


def _gain(now: Position, blind: Slots, before: _Figures, move: LegalMove, scoring: Scoring) -> Gain | None:
    """What one move would score, or None if it is not certain. For nothing, the text is empty."""
    v, program = blind[:], now.program
    happened = list[RawEvent]()
    try:
        entry = commit(v, now.site, move.seat, move.offer, move.values)
        v[EVENTS] = happened  # Only its steps are wanted, so the move itself is not put into words.
        program.run(v, entry)
    except Exception:  # Using what is unknown fails in many ways. A true fault is reported if the move is made.
        last = next((each.within for each in reversed(happened) if each.kind == "step"), None)
        if last is None or last[1] == move.offer.rule.name:
            return None
    try:
        after = _figures(now, v, move.seat, scoring)
        if filled := _filled(blind, v, move.seat, after[0][1] - before[0][1], scoring):
            return filled
        for (label, old), (_, new) in zip(before, after, strict=True):
            # What is on its way to the score falls only when it is spent or lost, which the score then shows.
            if new > old or (new < old and not label):
                return Gain(f"{label} {signed(new - old)}".strip())
    except Exception:
        return None
    return Gain("")


def _filled(before: Slots, after: Slots, seat: int, change: Any, scoring: Scoring) -> Gain | None:
    """The gain of a move that writes a number in one box of a sheet, with the rest of the score's `change` named."""
    boxes = []
    for sheet in scoring.sheets:
        slot = sheet.slot_of(seat, before[SETUP].players)
        cells = zip(sheet.type.keys, before[slot], after[slot], strict=True)
        boxes += [(sheet.name, plain_text(key), new) for key, old, new in cells if old is None and new is not None]
    if len(boxes) != 1:
        return None
    name, key, written = boxes[0]
    others = {label: each(after, seat) - each(before, seat) for label, each in scoring.addends.items()}
    if written + sum(others.values()) != change:
        others = {"score": change}
    besides = ", ".join(f"{label} {signed(each)}" for label, each in others.items() if each)
    text = ", ".join(filter(None, [signed(written), besides]))
    return Gain(text, (name, key), BoxPreview(number_text(written), besides))


def _figures(now: Position, v: Slots, seat: int, scoring: Scoring) -> _Figures:
    v[WORK] = limits.WORK
    return [
        ("", scoring.score(v, seat)),
        *((label, subtotal(v, seat)) for label, subtotal in scoring.subtotals.items()),
        *((thing.label, v[thing.slot_of(seat, len(now.names))]) for thing in scoring.stakes),
    ]
