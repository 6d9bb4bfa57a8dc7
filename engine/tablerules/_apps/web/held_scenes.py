"""Which scenes each person at a browser table has yet to go on from.

They are kept here by seat, and not in the page, so that they outlast later moves, a reload and a change of device.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from tablerules._apps.session import scenes
from tablerules._apps.session.runner import Runner

_BACKLOG = 2
"""How many scenes wait behind the one on a screen: the latest. The log tells of the rest."""
_RESUMED = 100
"""How many moves back a resumed game looks for scenes that somebody has not moved since."""


class Hold(NamedTuple):
    """A held scene: its move, how many of that move's events it tells of, and a token that no other has."""

    move: int
    until: int
    id: str


class HeldScenes:
    """A queue of held scenes for each person."""

    def __init__(self, runner: Runner, run: str) -> None:
        self._runner, self._run = runner, run
        self._queues: dict[int, list[Hold]] = {}
        self.latest: Hold | None = None
        """The last of the last move's held scenes, if it had any."""
        if runner.begun:
            last_moved = {seat: runner.seen.get(seat, 0) + 1 for seat in runner.people}
            for move in range(max(min(last_moved.values(), default=1), runner.made - _RESUMED, 1), runner.made + 1):
                self.add(move, [seat for seat, since in last_moved.items() if since <= move])

    def add(self, move: int, seats: Collection[int]) -> None:
        """Queue a move's held scenes for these seats."""
        self.latest = None
        for number, moment in enumerate(scenes.held_moments(self._runner, move)):
            self.latest = Hold(move, moment.until, f"{self._run}.{self._runner.changes}.{move}.{number}")
            for seat in seats:
                queue = self._queues.setdefault(seat, [])
                queue.append(self.latest)
                del queue[1:-_BACKLOG]

    def first(self, seats: Collection[int]) -> Hold | None:
        """The earliest scene that any of these seats has yet to go on from."""
        return min((queue[0] for seat in seats if (queue := self._queues.get(seat))), default=None)

    def reading(self, seats: Collection[int]) -> list[int]:
        """Those of these seats that have yet to go on from a scene."""
        return sorted(seat for seat in seats if self._queues.get(seat))

    def go_on(self, seats: Collection[int], token: str) -> bool:
        """Let these seats go on from a scene. False if none of them was held at it."""
        queues = [queue for seat in seats if (queue := self._queues.get(seat)) and queue[0].id == token]
        for queue in queues:
            del queue[0]
        return bool(queues)

    def clear(self, seat: int) -> None:
        """Let a seat go on from every scene: its player has moved, or has left it."""
        self._queues.pop(seat, None)

    def taken_back(self) -> None:
        """Forget the scenes of moves that have been undone."""
        made, self.latest = self._runner.made, None
        self._queues = {seat: [hold for hold in queue if hold.move <= made] for seat, queue in self._queues.items()}
