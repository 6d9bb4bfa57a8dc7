"""The tables that a command line asks for."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tablerules._apps.session.runner import Runner
from tablerules._apps.session.seats import HUMAN
from tablerules._apps.web import links
from tablerules._apps.web.config import Opener, ServerConfig
from tablerules._apps.web.lobby import Lobby
from tablerules._apps.web.seating import Chair, Seating
from tablerules._apps.web.web_table import WebTable
from tablerules.saves import Seat


def new_table(config: ServerConfig, lobby: Lobby, seats: Sequence[Seat], opener: Opener, reserved: bool) -> WebTable:
    """A new table, still in its lobby. People's seats that are `reserved` can be had only by their own links."""
    chairs = [Chair(each.name, each.bot, taken=reserved and each.bot == HUMAN) for each in seats]
    return WebTable(config, lobby, Seating(chairs), opener)


def resumed_table(config: ServerConfig, runner: Runner, kept: links.SavedLinks | None) -> WebTable:
    """A table for a resumed match, with the links that it had, and its seats as they were last given out."""
    fits = kept is not None and len(kept.seating.chairs) == len(runner.seats)
    seating = kept.seating if kept and fits else Seating([Chair(each.name, each.bot) for each in runner.seats])
    table = WebTable(config, Lobby(config.library), seating)
    table.attach_resumed(runner, kept if fits else None)
    return table


def unfinished_saves(tables: Sequence[WebTable]) -> list[Path]:
    """The save files of the tables whose games are not over."""
    return [table.save for table in tables if table.save and not table.is_over]
