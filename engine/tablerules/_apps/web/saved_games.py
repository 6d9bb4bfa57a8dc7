"""The unfinished games that a host is offered, and seating one of them at a table."""

from __future__ import annotations

import hashlib
import os
import time
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from tablerules import saves
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web import links
from tablerules._apps.web.game_library import GameLibrary
from tablerules._apps.web.seating import Chair, Seating
from tablerules._base.errors import RulesetError
from tablerules._base.text import listed
from tablerules._compiler.loader.game import compiled
from tablerules.saves._folder import recent_paths

_MOST_READ = 12
"""Each must be played through to tell whether it is over, so only the newest are looked at."""


@dataclass(frozen=True)
class SavedGame:
    """A save as the host is shown it. A request picks it by its `id`, and so never names a file."""

    id: str
    title: str
    about: str


def id_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]


def known() -> dict[str, Path]:
    """The saves by id, newest first: those in the user's folder, and those that were served from elsewhere."""
    return {id_of(path): path for path in recent_paths(each.save for each in links.every())}


def newest() -> list[Path]:
    return list(known().values())[:_MOST_READ]


def described(path: Path, library: GameLibrary) -> SavedGame | None:
    """Describe a save for the host, or give None for a game that is over, or that can't be opened here."""
    try:
        status = path.stat()
        return _described(path, status.st_mtime, status.st_size, library)
    except (RulesetError, OSError):
        return None


@lru_cache(maxsize=4 * _MOST_READ)
def _described(path: Path, modified: float, _size: int, library: GameLibrary) -> SavedGame | None:
    match = saves.read(path, plugins=library.plugins, installed_plugins=library.installed)
    if match.state.over:
        return None
    when = time.strftime("%d %b, %H:%M", time.localtime(modified)).lstrip("0")
    kept, moves = links.recall(path), len(match.moves)
    names = kept.seating.names() if kept else [seat.name for seat in match.seats]
    title = " + ".join(layer.title for layer in compiled(match.game).ruleset.layers)
    return SavedGame(id_of(path), title, f"{listed(names)}; {moves} move{'s' * (moves != 1)}; {when}")


def later_game(save: Path, library: GameLibrary) -> tuple[Path, SavedGame] | None:
    """The unfinished game that this save's table went on to, such as a rematch, if it did."""
    if (kept := links.recall(save)) is None:
        return None
    same_table = [each for each in links.every() if each.seating.host == kept.seating.host and each.began > kept.began]
    newest = max(same_table, key=lambda each: each.began, default=None)
    found = newest and described(Path(newest.save), library)
    return (Path(newest.save), found) if newest and found else None


def reseat(seating: Seating, runner: Runner, kept: links.SavedLinks | None) -> None:
    """Give a table the chairs of a saved game, and turn nobody away who is at it.

    Whoever sits under a saved player's name gets that seat. So does whoever had it, if the game was this table's.
    """
    chairs = [Chair(each.name, each.bot) for each in runner.seats]
    if kept and len(kept.seating.chairs) == len(chairs):
        is_ours = kept.seating.host == seating.host
        chairs = [each if is_ours else Chair(each.name, each.bot) for each in kept.seating.chairs]
    present = {each.name.casefold(): each for each in seating.chairs if each.taken and each.name}
    for seat, chair in enumerate(chairs):
        if chair.bot == HUMAN and (same := present.get((chair.name or runner.names[seat]).casefold())):
            chairs[seat] = replace(chair, key=same.key, taken=True)
    for chair in seating.chairs:
        if chair.taken:
            seating.welcome(chair.key)
    seating.chairs = chairs
