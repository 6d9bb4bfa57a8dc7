"""Keeping, for each way in which play differs, how often it came up and its simplest example."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

from tablerules._apps.explain.cases import Case
from tablerules._apps.explain.recording import Turn

_MOVES_A_PLAYER_IS_WORTH = 12


@dataclass
class _Finding:
    length: float
    build: Callable[[], Case]
    moves: float = 0
    last: Turn | None = None


class Findings:
    """What has been seen so far. A case is worked out in full only at the end, for the example that was kept."""

    def __init__(self) -> None:
        self._found: dict[Hashable, _Finding] = {}
        self.weight = 0.0
        """How many moves of ordinary play the turn that is being looked at stands for."""

    def __contains__(self, way: Hashable) -> bool:
        return way in self._found

    def note(self, way: Hashable, turn: Turn, build: Callable[[], Case], clutter: float = 0) -> None:
        """Note an example of a way. The one with the fewest moves, players and `clutter` is kept."""
        length = turn.depth + _MOVES_A_PLAYER_IS_WORTH * turn.players + clutter
        found = self._found.setdefault(way, _Finding(length, build))
        if length < found.length:
            found.length, found.build = length, build
        if found.last is not turn:
            found.moves, found.last = found.moves + self.weight, turn

    def forget(self, way: Hashable) -> None:
        self._found.pop(way, None)

    def cases(self, ordinary_moves: int, all_moves: int) -> list[Case]:
        """Each way's case. One that came up only where it was hunted for is given a share of one in all the moves."""
        return [
            replace(each.build(), share=min(1.0, each.moves / max(1, ordinary_moves)) or 1 / max(1, all_moves))
            for each in self._found.values()
        ]
