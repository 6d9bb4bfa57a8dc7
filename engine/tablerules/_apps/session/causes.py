"""A match's events, each with the step that caused it, so that the story doesn't credit a move with what came after."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tablerules._apps.session.move_words import MoveWords
from tablerules._apps.session.working import with_breakdowns
from tablerules._runtime.model.setup import bits
from tablerules._runtime.primitives.answers import MoveEvent
from tablerules._runtime.state.position import Position
from tablerules._runtime.visibility import events
from tablerules.plugin import Event


def events_with_causes(before: Position | None, after: Position, seats: Sequence[int], words: MoveWords) -> list[Event]:
    """The events between two positions that all of these seats saw, each with its cause.

    An event's data gains `at`, its index among the raw events; `step`, the place of the step that caused it; and
    `by_move`, whether that step is the move's own. A move's gains the ruleset's own `words` for it, if it has any. A
    pass in a race is left out, as it is no news, and score breakdowns are put in.
    """
    return with_breakdowns(list(_events(before, after, seats, words)), after, bits(seats))


def _events(before: Position | None, after: Position, seats: Sequence[int], words: MoveWords) -> Iterator[Event]:
    racing = before and before.site.is_race(before.v)
    quiet = [offer.rule.name for offer in before.site.offers if offer.declines] if before and racing else []
    step, move, by_move, readers = None, "", False, bits(seats)
    for at, each in enumerate(after.past.happenings if after.past else ()):
        if each.kind == "step":
            step, by_move = each.place, each.within[0] == move
        if not (each.audience and (event := events.read(each, readers))):
            continue
        text, data = event
        if each.kind == "move":
            move, by_move = data.get("name", ""), True
            if move in quiet:
                continue
        data = {**data, "at": at, "step": step, "by_move": by_move}
        if before and isinstance(each, MoveEvent) and (told := words.told(before, each, seats)):
            data["words"] = told
        yield Event(each.kind, events.with_names(text, after.names), each.seat, data)
