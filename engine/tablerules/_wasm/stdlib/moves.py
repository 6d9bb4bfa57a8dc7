"""A native replacement for the move parser. A bot plays only the text of a listed move, so a search finds it."""

from __future__ import annotations

from functools import lru_cache
from itertools import islice

from tablerules._base import limits
from tablerules._runtime.model.slots import WORK, Slots
from tablerules._runtime.state.position import LegalMove, Position
from tablerules._wasm.stdlib.raw import replaces

__translated__ = True

_MOST = 2_000


@replaces(Position.read)
def listed_as(position: Position, text: str, seat: int | None) -> LegalMove:
    v: Slots = position.v
    seat, last = position.actor(seat), _where_it_was(text)
    for skipped in (last[0], 0):
        v[WORK] = limits.WORK
        for number, (offer, values) in enumerate(islice(position.site.legal(v, seat), _MOST)):
            if number >= skipped and offer.rule.text(v, seat, values) == text:
                last[0] = number
                return LegalMove(v, seat, offer, values)
    raise LookupError(text)


@lru_cache
def _where_it_was(text: str) -> list[int]:
    """A search plays the same move in many samples, and it is mostly in the same place among the legal ones."""
    return [0]
