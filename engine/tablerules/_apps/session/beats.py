"""Data for a graphical table: animations of what a move did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tablerules._apps.session.layout import Layout
from tablerules._apps.session.screen import Piece
from tablerules._base.value_types import plain_text
from tablerules.plugin import Event

_MOST_PIECES = 8
_MOST_BEATS = 40


@dataclass(frozen=True)
class Zone:
    """A place on the table: a thing, its owner, and for a row the `number` of one of its piles."""

    thing: str
    owner: int | None = None
    number: int = 0


@dataclass(frozen=True)
class Beat:
    """One animation.

    By `kind`: `cards` go from `source` to `zone`, there is a `roll` of the dice in `zone`, or a `reveal` of what it
    hid.
    """

    kind: str
    zone: Zone
    pieces: tuple[Piece, ...] = ()
    source: Zone | None = None


def beats(events: Iterable[Event], layout: Layout) -> list[Beat]:
    """The animations for some events. They reveal no more than the events do."""
    return [beat for event in events for beat in _beat(event, layout)][:_MOST_BEATS]


def _beat(event: Event, layout: Layout) -> Iterator[Beat]:
    data = event.data
    if event.kind == "cards":
        source, target = (Zone(at["pile"], at["owner"], at.get("number", 0)) for at in (data["from"], data["to"]))
        pieces = tuple(layout.piece(card, target.thing) for card in data["cards"][-_MOST_PIECES:])
        yield Beat("cards", target, pieces, source)
    elif event.kind == "roll" and "dice" in data:
        yield Beat("roll", Zone(data["dice"], data["owner"]), _dice(data["faces"]))
    elif event.kind == "reveal" and "cards" in data and "pile" in data:
        pieces = tuple(layout.piece(card, data["pile"]) for card in data["cards"])
        yield Beat("reveal", Zone(data["pile"], data["owner"]), pieces)
    elif event.kind == "reveal" and (thing := layout.things.get(data.get("thing", ""))) and thing.kind == "dice":
        faces = data["value"] if isinstance(data["value"], list) else [data["value"]]
        yield Beat("reveal", Zone(thing.name, data["owner"]), _dice(faces))


def _dice(faces: Iterable[object]) -> tuple[Piece, ...]:
    return tuple(Piece("die", "?" if face is None else plain_text(face)) for face in faces)
