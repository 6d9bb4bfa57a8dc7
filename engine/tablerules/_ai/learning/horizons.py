"""Telling, in any game, where a turn ends and where a deal does. The learner's rollouts stop at one or the other."""

from __future__ import annotations

from collections.abc import Sequence

from tablerules._runtime.model.setup import Setup, bits
from tablerules._runtime.model.slots import ACTORS, POOLS, SETUP, SHUFFLE_STREAM, SITE, Slots
from tablerules._runtime.primitives.moves import AskSite

__translated__ = True  # To WebAssembly: see docs/native.md.

LONGEST_TURN = 20
"""In moves."""


def begins_a_turn(v: Slots, site: AskSite, last_mover: int, opening: int) -> bool:
    """Whether this ask is of somebody else, or of several afresh. Alone, a turn begins at the game's `opening` ask."""
    if site.answers and v[site.answers]:
        return False
    if v[SETUP].players == 1:
        return v[SITE] == opening
    return len(v[ACTORS]) > 1 or v[ACTORS][0] != last_mover


def dealt_piles(setup: Setup) -> list[list[int]]:
    """For each player who has any, the piles that a deal is likely to fill: those that are face down, or else all."""
    owned = [setup.spots[slot] for slot in setup.piles if setup.spots[slot].owner is not None]
    owned = [spot for spot in owned if not spot.thing.sight.public] or owned
    found = [[spot.slot for spot in owned if spot.owner == seat] for seat in range(setup.players)]
    return [piles for piles in found if piles]


class DealWatcher:
    """Notices a new deal: that since it last looked, the `piles` of several players have changed.

    If those are face down they must have come from one shuffle, since cards may also be passed, or drawn all round.
    """

    def __init__(self, piles: Sequence[Sequence[int]], v: Slots) -> None:
        self._dealt_piles, self._shuffled = piles, v[SHUFFLE_STREAM]
        self._sums = [_summed(v, each) for each in piles]

    def sees_a_deal(self, v: Slots) -> bool:
        shuffled, self._shuffled = v[SHUFFLE_STREAM] != self._shuffled, v[SHUFFLE_STREAM]
        changed, several = 0, min(2, v[SETUP].players)
        for at, piles in enumerate(self._dealt_piles):
            now = _summed(v, piles)
            changed += now != self._sums[at]
            self._sums[at] = now
        if changed < several or v[SETUP].spots[self._dealt_piles[0][0]].thing.sight.public:
            return changed >= several
        if not shuffled:
            return False
        held = [bits([v[pile][0] for pile in piles if v[pile]]) for piles in self._dealt_piles]
        return any(sum(1 for cards in held if cards & pool) >= several for pool in v[POOLS])


def _summed(v: Slots, piles: Sequence[int]) -> int:
    """A number that nearly always changes when the piles do. Unlike them, it can be kept while memory is tidied."""
    total = 0
    for pile in piles:
        if cards := v[pile]:
            total += len(cards) + 100 * cards[0] + 10_000 * cards[-1]
    return total
