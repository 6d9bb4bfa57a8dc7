"""The slots that every game has.

A game in play is one flat list, `v`. Its slots hold immutable values, so `v[:]` is an independent copy. A ruleset's
things, and the loop variables of its phases, take the slots from `FIRST_FREE` on. Slot 0 is the seed.
"""

from collections.abc import Callable
from typing import Any

from tablerules._base import limits
from tablerules._base.errors import PlayFault
from tablerules._base.value_types import Slots as Slots

__translated__ = True  # To WebAssembly: see docs/native.md.


DICE_STREAM = 1
SHUFFLE_STREAM = 3
ROLLS = 5
"""The scripted faces still to come, or a function that asks for each."""
STACKS = 6
SETUP = 7
WORK = 8
"""How much work is left before the next ask."""
EVENTS = 9
"""Where this move's happenings collect, or None in the plain build."""
COUNTS = 10
"""A Counter of the parts of the ruleset that came up, or None."""
SITE = 11
ACTORS = 12
MOVES = 13
RANDOMS = 14
"""For each seat, the generator of a random bot that plays without the game pausing, or None. While any does,
there follows the number of moves after which the code must return to the trampoline."""
STARTER = 15
"""Who had the very first turn, or None. Formulas read the starter of each game of a series from another slot."""

FIRST_OF_TABLE = 16
"""A series lays everything from here afresh for each game."""
CURRENT = 16
NEXT = 17
REVERSED = 18
MAY_PASS = 19
PUBLIC = 20
"""A bit for each card that everybody can follow, even while it lies face down."""
KNOWN = 21
"""For each seat, a bit for each card that it remembers, beyond those that it can see."""
SHOWN = 22
"""The number of the move in which cards were last shown to all, and those cards."""
POOLS = 23
"""Sets of cards that have been mixed together, within which a sample may deal afresh."""
DIE_PILES = 24
DECLARED = 25
"""Those whom a `win` step named, or None."""
WINNERS = 26
FIRST_FREE = 27


class TrackedSlots(dict[int, Any]):
    """Slots that are filled in as they are first read, and so tell which were read and which written."""

    __slots__ = ("_fetch",)

    def __init__(self, usual: dict[int, Any], fetch: Callable[[int], Any]) -> None:
        self.update(usual)
        self._fetch = fetch

    def __missing__(self, slot: int) -> Any:
        value = self[slot] = self._fetch(slot)
        return value


def spend(v: Slots, work: int) -> None:
    """Charge work to the budget between two moves. Raises `PlayFault` when it runs out, which ends endless loops."""
    v[WORK] -= work
    if v[WORK] < 0:
        reason = f"it has passed the limit on work between two moves, {limits.WORK:,} units"
        raise PlayFault(f"this is too long, or seems never to end: {reason}", "endless")
