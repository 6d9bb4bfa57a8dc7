"""Folding together the events that only make sense as one, before they are told."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tablerules._table.looks import Looks
from tablerules.plugin import Event

DEALING = "dealing"
"""The kind of event that stands for gathering, shuffling and dealing round."""


def folded(events: Iterable[Event], looks: Looks) -> list[Event]:
    kept: list[Event] = []
    for event in events:
        if event.kind == "shuffle":
            kept.append(_shuffle(event, kept, looks))
        elif event.kind == "cards" and kept:
            kept.append(_travel(event, kept))
        else:
            kept.append(event)
    return kept


def _shuffle(event: Event, kept: list[Event], looks: Looks) -> Event:
    pile, gathered = {key: event.data[key] for key in ("pile", "owner")}, False
    while kept and kept[-1].kind == "cards" and kept[-1].data["to"] == pile:
        gathered = bool(kept.pop())
    place = looks.place(pile["pile"], pile["owner"])
    return Event(DEALING, f"Cards are shuffled back into {place}." if gathered else "The cards are shuffled.")


def _travel(event: Event, kept: list[Event]) -> Event:
    """Take from `kept` whatever this event continues, and give the event that stands for both."""
    last, source, target = kept[-1], event.data["from"], event.data["to"]
    if last.kind == "reveal" and last.data.get("cards") == event.data["cards"]:
        kept.pop()
    elif last.kind == DEALING and last.data.get("from") == source and target["owner"] is not None:
        return kept.pop()
    elif last.kind == "cards" and last.data["to"] == target:
        several = source["owner"] != last.data["from"]["owner"]
        if not several or target["owner"] is not None:
            source = {**source, "owner": None, "several": True} if several or "several" in last.data["from"] else source
            cards = [*kept.pop().data["cards"], *event.data["cards"]]
            return replace(event, data={"cards": cards, "from": source, "to": target})
    elif last.kind == "cards" and last.data["from"] == source and _dealt_round(source, last.data["to"], target):
        kept.pop()
        shuffled = bool(kept) and kept[-1].kind == DEALING and bool(kept.pop())
        return Event(DEALING, f"The cards are {'shuffled and ' * shuffled}dealt.", data=event.data)
    return event


def _dealt_round(source: dict[str, object], first: dict[str, object], second: dict[str, object]) -> bool:
    return source["owner"] is None and first["pile"] == second["pile"]
