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
from tablerules._base.value_types import plain_text
from tablerules._compiler.loader.game import compiled
from tablerules.saves import Seat


def new_table(config: ServerConfig, lobby: Lobby, seats: Sequence[Seat], opener: Opener, reserved: bool) -> WebTable:
    """A new table, still in its lobby. People's seats that are `reserved` can be had only by their own links."""
    chairs = [Chair(each.name, each.bot, taken=reserved and each.bot == HUMAN) for each in seats]
    return WebTable(config, lobby, Seating(chairs), opener)


def resumed_table(config: ServerConfig, runner: Runner, kept: links.SavedLinks | None) -> WebTable:
    """A table for a resumed match, with the links that it had, and its seats as they were last given out."""
    if kept is None or len(kept.seating.chairs) != len(runner.seats):
        kept = links.SavedLinks(Seating([Chair(each.name, each.bot) for each in runner.seats]), 0, False, False, False)
    runner.open_hands, runner.auto = runner.open_hands or kept.open_hands, runner.auto or kept.auto
    for seat, chair in enumerate(kept.seating.chairs):
        if chair.bot != runner.seats[seat].bot:
            runner.hand_over(seat, chair.bot)
    game = runner.game
    options = {name: _written(value) for name, value in compiled(game).recipe.options.items()}
    lobby = Lobby(config.library, game, game.variants, options, runner.open_hands, runner.auto)
    table = WebTable(config, lobby, kept.seating)
    table.attach_runner(runner)
    return table


def _written(value: object) -> str:
    return ",".join(map(plain_text, value)) if isinstance(value, list | tuple) else plain_text(value)


def unfinished_saves(tables: Sequence[WebTable]) -> list[Path]:
    """The save files of the tables whose games are not over."""
    return [table.save for table in tables if table.save and not table.is_over]
