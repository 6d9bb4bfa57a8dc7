"""Finds the small piles in which a pile's cards were laid. A game keeps only the cards, so the log must tell."""

from __future__ import annotations

from collections.abc import Iterable

from tablerules.plugin import Event


def heap_sizes(newest_first: Iterable[Event], pile: str, owner: int | None, size: int, counter: str = "") -> list[int]:
    """How many cards each heap of a pile has, oldest first.

    Cards that arrived together are one heap, or as many as the variable `counter` then rose by. Those whose arrival the
    events don't account for are one heap at the bottom.
    """
    sizes, rise, left = list[int](), 0, size
    for event in newest_first:
        data = event.data
        if event.kind == "set" and (data["thing"], data["owner"]) == (counter, owner):
            rise += data["value"] - data["was"] if type(data["value"]) is type(data.get("was")) is int else 0
        elif event.kind == "cards" and (data["from"]["pile"], data["from"]["owner"]) == (pile, owner):
            break
        elif event.kind == "cards" and (data["to"]["pile"], data["to"]["owner"]) == (pile, owner):
            arrived = min(len(data["cards"]), left)
            heaps = max(1, min(rise, arrived))
            sizes += [(arrived + each) // heaps for each in range(heaps)]
            rise, left = 0, left - arrived
        if not left:
            break
    return [left] * bool(left) + sizes[::-1]
