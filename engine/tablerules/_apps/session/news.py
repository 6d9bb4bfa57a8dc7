"""The latest moves, taken back to where a sentence begins, so that no part of a turn is told as the whole."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tablerules._apps.session.beats import Beat, beats
from tablerules._apps.session.layout import Layout
from tablerules._apps.session.story import story
from tablerules.plugin import Event

LONGEST_TURN = 100
"""The most moves that are added to find a turn's beginning."""
CUT = Event("cut", "…")
"""Stands for the part of a turn that is longer ago than that."""
_MOST_LINES = 8


class News(NamedTuple):
    """The `story` of the latest moves, and the `lines` and animations of the last alone."""

    story: list[str]
    lines: list[str]
    beats: list[Beat]


def told(recent: list[Event], last: list[Event], layout: Layout) -> News:
    """The news, from the events of the latest moves and those of the last."""
    return News(story(recent, layout)[-_MOST_LINES:], story(last, layout), beats(last, layout))


def whole_turns(events_of: Callable[[int], list[Event]], first: int, last: int) -> list[Event]:
    """The events of the moves from `first` to `last`, and before them the rest of what the first's player was doing."""
    first = max(first, 0)
    found = [event for move in range(first, last + 1) for event in events_of(move)]
    mover = _mover(events_of(first)) if first <= last else None
    for move in range(first - 1, -1, -1):
        earlier = events_of(move)
        turns = [at for at, event in enumerate(earlier) if event.kind == "turn" and not event.data.get("extra")]
        if turns:
            return earlier[turns[-1] :] + found
        if mover is None or _mover(earlier) != mover:
            break
        if first - move > LONGEST_TURN:
            return [CUT, *found]
        found = earlier + found
    return found


def _mover(events: list[Event]) -> int | None:
    return next((event.seat for event in events if event.kind == "move"), None)
