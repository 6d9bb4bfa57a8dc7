"""Previews what each move would score, where that is certain and no secret.

The move is played on a copy in which chance, and all that the seat doesn't know, are replaced by poison values that
raise as soon as they are used. So whatever is scored before that would be scored however they lay.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NoReturn

from tablerules._apps.session.scoring import Scoring
from tablerules._base import limits, randomness
from tablerules._base.value_types import CARD, Type, plain_text
from tablerules._runtime.inference import determinization
from tablerules._runtime.model.slots import EVENTS, WORK, Slots
from tablerules._runtime.primitives.answers import commit
from tablerules._runtime.primitives.things import in_sight
from tablerules._runtime.state.position import LegalMove, Position
from tablerules._runtime.visibility import knowledge
from tablerules._runtime.visibility.events import RawEvent

_MOST = 40
"""A rule with more legal moves than this gets no forecast."""


class _Uncertain(Exception):
    """Raised when a preview uses chance, or something that the seat doesn't know."""


def _stop(*_: object) -> NoReturn:
    raise _Uncertain


class _Unknown:
    """A poison value that stands for something hidden. It can be counted and moved; any other use of it raises."""

    __bool__ = __hash__ = __str__ = _stop

    def __eq__(self, other: object) -> bool:
        return _stop()


class _UnknownCard(_Unknown):
    """A hidden card. It is unequal to every card that the seat knows."""

    __hash__ = _stop

    def __eq__(self, other: object) -> bool:
        """It is none of the cards that the seat knows."""
        return _stop() if isinstance(other, _Unknown) else False


def signed(change: Any) -> str:
    """A change in a number, with its sign, such as `+5`."""
    return f"{'+' * (change >= 0)}{plain_text(change)}"


def gains(now: Position, seat: int, scoring: Scoring) -> dict[str, str]:
    """What each of the seat's moves would score, by the move's text. Uncertain moves are left out.

    A gain reads `+25` for the score itself, or `stake +150` for something on the way there.
    """
    if now.site.mode != "one" or now.site.question or scoring.counts_cards:
        return {}
    found: dict[str, str] = {}
    blind = _blind(now, seat)
    for offer in now.site.offers:
        now.v[WORK] = limits.WORK
        legal = [] if offer.rule.hidden else list(zip(range(_MOST + 1), offer.rule.legal(now.v, seat), strict=False))
        moves = [LegalMove(now.v, seat, offer, values) for _, values in legal] if len(legal) <= _MOST else []
        gained = {move.text(): _gain(now, blind, move, scoring) for move in moves}
        # That a move scores nothing is worth saying only beside one of its kind that does score.
        nothing = "+0" if any(gain and gain[0] in "+-" for gain in gained.values()) else ""
        found = {text: gain or nothing for text, gain in gained.items() if gain is not None} | found
    return {text: gain for text, gain in found.items() if gain}


def _blind(now: Position, seat: int) -> Slots:
    """A copy of the slots in which chance, and all that the seat doesn't know, are poison values."""
    # It starts from a sample, so that not even a slot that is overlooked here can give a secret away.
    setup, v = now.program.setup, determinization.sample(now.v, now.program.sites, seat, Random(0))[0]
    known = knowledge.known_to(v, seat)

    def masked(value: Any, kind: Type) -> Any:
        if value is None or not kind.holds(CARD):
            return value
        if kind.item is None:
            return value if isinstance(value, _Unknown) or known >> value & 1 else _UnknownCard()
        return tuple(masked(item, kind.item) for item in value)

    for slot, kind in setup.typed_slots:
        v[slot] = masked(v[slot], kind)
    for slot, spot in setup.spots.items():
        if spot.thing.kind == "pile":
            v[slot] = tuple(masked(card, CARD) for card in v[slot])
        elif not in_sight(v, spot, seat):
            is_group = spot.thing.kind == "dice" and isinstance(v[slot], tuple)
            v[slot] = tuple(_Unknown() for _ in v[slot]) if is_group else _Unknown()
    v[randomness.SEED] = _stop
    return v


def _gain(now: Position, blind: Slots, move: LegalMove, scoring: Scoring) -> str | None:
    """What one move would score: "" for nothing, or None if it is not certain."""
    v, program = blind[:], now.program
    happened = v[EVENTS] = list[RawEvent]()
    try:
        program.run(v, commit(v, now.site, move.seat, move.offer, move.values))
    except Exception:  # Using what is unknown fails in many ways. A true fault is reported if the move is made.
        last = next((each.within for each in reversed(happened) if each.kind == "step"), None)
        if last is None or last[1] == move.offer.rule.name:
            return None
    try:
        before, after = (_figures(now, each, move.seat, scoring) for each in (blind, v))
        for (label, old), (_, new) in zip(before, after, strict=True):
            # What is on its way to the score falls only when it is spent or lost, which the score then shows.
            if new > old or (new < old and not label):
                return f"{label} {signed(new - old)}".strip()
    except Exception:
        return None
    return ""


def _figures(now: Position, v: Slots, seat: int, scoring: Scoring) -> Sequence[tuple[str, Any]]:
    v[WORK] = limits.WORK
    return [
        ("", now.program.scores(v)[seat]),
        *((label, subtotal(v, seat)) for label, subtotal in scoring.subtotals.items()),
        *((thing.label, v[thing.slot_of(seat, len(now.names))]) for thing in scoring.stakes),
    ]
