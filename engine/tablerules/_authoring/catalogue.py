"""The games on the shelf, each with its variants. Only headers are read, so a faulty file is still listed."""

from __future__ import annotations

import re
from dataclasses import replace

from tablerules._registry import Entry, Shelf

Listed = tuple[Entry, list[Entry]]


def catalogue(shelf: Shelf, players: int | None = None) -> list[Listed]:
    return [
        (replace(game, title=game.title or game.id), shelf.variants(game.id))
        for game in shelf.games()
        if players is None or _seats(game, players)
    ]


def _seats(game: Entry, players: int) -> bool:
    bounds = [int(number) for number in re.findall(r"[0-9]{1,9}", game.players)]
    return bool(bounds) and bounds[0] <= players <= bounds[-1]
