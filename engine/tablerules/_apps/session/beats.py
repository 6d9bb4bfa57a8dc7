"""Data for a graphical table: animations of what a move did, each thing's role, and what to tap for a move."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import cast

from tablerules._apps.session.layout import Layout
from tablerules._apps.session.screen import Piece, Role
from tablerules._base.value_types import plain_text
from tablerules._compiler.loader.game import Game, compiled
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Scalar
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


def roles(game: Game, layout: Layout) -> dict[str, Role]:
    """Each thing's role, by name, which decides where it is drawn.

    A role is `variable`, `dice`, `pile`, `hand` or `trick`. A trick is a face-up pile that every player has, and that
    some step gathers from all of them at once.
    """
    gathered = {
        source.text.removeprefix("players.")
        for node in access.walk(compiled(game).ruleset.document)
        if isinstance(node, Map)
        and isinstance(source := node.get("move"), Scalar)
        and source.text.startswith("players.")
    }
    found: dict[str, Role] = {}
    for name, thing in layout.things.items():
        hints = layout.hints(name)
        is_trick = name in gathered and thing.sight.public and not (hints.columns or hints.only_top)
        found[name] = (
            "hand" if thing.is_hand else "trick" if is_trick and thing.kind == "pile" else cast(Role, thing.kind)
        )
    return found


def handles(game: Game, layout: Layout) -> dict[str, str]:
    """The thing that can be tapped to make each move, by the move's name.

    It is the shared pile that the move's first step takes from, or the shared dice that it rolls.
    """
    found = {}
    for name, move in access.definitions(compiled(game).ruleset.document, "moves"):
        first = next(iter(access.items(move.get("do"))), None)
        for key in ("from", "roll", "move", "set"):
            named = first.get(key) if isinstance(first, Map) else None
            text = re.sub(r"^(?:\w+ = )?top\((.*)\)$", r"\1", named.text) if isinstance(named, Scalar) else ""
            if (thing := layout.things.get(text)) and not thing.per_player and thing.kind != "variable":
                found[name.text] = text
    return found
