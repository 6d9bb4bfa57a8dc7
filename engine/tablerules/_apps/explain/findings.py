"""Keeping, for each way in which play differs, how often it came up and its simplest example."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field, replace

from tablerules._apps.explain.cases import Case
from tablerules._apps.explain.recording import PlayedTurn

_MOVES_A_PLAYER_IS_WORTH = 12
_AFTERMATH = 1e6
"""Any example is better than one in which something else has already gone wrong."""


@dataclass(eq=False)
class Stratum:
    """Turns that are alike: how many there were in ordinary play, and how many were looked at closely.

    Rare turns are looked at far more often than their share, so shares are estimated stratum by stratum.
    """

    moves: int = 0
    looks: int = 0


@dataclass
class _Sighting:
    length: float
    build: Callable[[], Case]
    hits: Counter[Stratum] = field(default_factory=Counter)
    follows: str = ""
    last_look: tuple[Stratum, int] | None = None


class Findings:
    """What has been seen so far. A case is worked out in full only at the end, for the example that was kept."""

    def __init__(self) -> None:
        self._found: dict[Hashable, _Sighting] = {}
        self.stratum: Stratum | None = None
        """That of the turn which is being looked at, if a bot chose its move."""
        self.wrong = ""
        """The name of a number that has already gone wrong in that turn's game, if one has."""

    def note(self, way: Hashable, turn: PlayedTurn, build: Callable[[], Case], clutter: float = 0) -> None:
        """Note an example of a way. The one with the fewest moves, players and `clutter` is kept."""
        length = turn.depth + _MOVES_A_PLAYER_IS_WORTH * turn.players + clutter
        length += _AFTERMATH * bool(self.wrong)
        found = self._found.setdefault(way, _Sighting(length, build, follows=self.wrong))
        if length < found.length:
            found.length, found.build, found.follows = length, build, self.wrong
        if self.stratum and found.last_look != (look := (self.stratum, self.stratum.looks)):
            found.hits[self.stratum] += 1
            found.last_look = look

    def forget(self, way: Hashable) -> None:
        self._found.pop(way, None)

    def cases(self, strata: Iterable[Stratum], all_moves: int) -> list[Case]:
        """Each way's case. One that came up only where it was hunted for is given a share of one in all the moves."""
        sampled = max(1, sum(each.moves for each in strata if each.looks))
        return [
            replace(
                found.build(),
                follows=found.follows,
                share=sum(each.moves * hits / each.looks for each, hits in found.hits.items()) / sampled
                or 1 / max(1, all_moves),
            )
            for found in self._found.values()
        ]
