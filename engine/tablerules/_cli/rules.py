"""The command `rules`."""

from __future__ import annotations

import shutil
import sys

import click

from tablerules._cli.common import Loader, game_flags
from tablerules._sheet import FORMATS, rules_sheet

_WIDEST = 100


@click.command("rules")
@click.argument("game")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", help="html is one page that prints well.")
@click.option("--players", type=int, metavar="N", help="List only what this many players need.")
@game_flags
def rules_command(game: str, form: str, players: int | None, loader: Loader) -> None:
    """Print the rules sheet, with house rules marked."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else 80
    sheet = rules_sheet(loader.load(game), form, players=players, width=width)
    # A page says that it is UTF-8, whatever the locale.
    click.echo(sheet if form == "text" else sheet.encode(), nl=False)
