"""A position in a few words, for an example in a report."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from tablerules._base.text import listed
from tablerules._base.value_types import PLAYER
from tablerules._runtime.state.position import Position

_LONGEST_LIST = 13


def describe_position(position: Position, seat: int, only: Collection[str] | None = None) -> str:
    """Describe what the seat can see, under the ruleset's names: all its things, or `only` some."""
    view = position.view(seat)
    seats = {thing.name for thing in position.program.setup.things if thing.type.holds(PLAYER)}

    def told(things: dict[str, Any]) -> str:
        values = {name: _value(value, name in seats) for name, value in things.items() if only is None or name in only}
        return "; ".join(f"{name.rpartition('.')[2].replace('_', ' ')} {each}" for name, each in values.items() if each)

    sentences = [f"Seat {seat + 1} is to move."] * (len(view["players"]) > 1)
    if table := told(view["table"]):
        sentences.append(f"On the table: {table}.")
    for other, (things, score) in enumerate(zip(view["players"], view["scores"], strict=True)):
        scored = {"score": score} if score and score not in things.values() else {}
        if (other == seat or len(view["players"]) <= 4) and (own := told(things | scored)):
            sentences.append(f"Seat {other + 1}: {own}.")
    return " ".join(sentences)


def _value(value: Any, is_seat: bool) -> str:
    if isinstance(value, dict):
        return (
            listed(f"{key} {told}" for key, each in value.items() if (told := _value(each, is_seat))) if value else ""
        )
    if isinstance(value, list):
        if len(value) > _LONGEST_LIST or all(each is None for each in value):
            return f"of {len(value)}" * bool(value)
        return " ".join(_value(each, is_seat) or "?" for each in value)
    if is_seat and value is not None:
        return f"seat {value + 1}"
    return "" if value is None or value is False else "yes" if value is True else str(value)
