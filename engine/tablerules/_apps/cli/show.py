"""`tablerules show`: print a game with its variants merged in."""

from __future__ import annotations

import click

from tablerules._apps.authoring import names, showing
from tablerules._apps.cli.common import Loader, game_flags
from tablerules._base.text import printable


@click.command("show")
@click.argument("name", metavar="GAME")
@click.option("--flow", is_flag=True, help="The names and step addresses for a variant, and triggers in firing order.")
@click.option("--diff", is_flag=True, help="Only what the variants change.")
@game_flags
def show_command(name: str, flow: bool, diff: bool, loader: Loader) -> None:
    """Show a game with its variants merged in.

    It is printed as YAML, with the file and line that each part came from.
    """
    game = loader.load(name)
    lines = [*showing.differences(game)] if diff else []
    if flow:
        lines += [*names.names_with_meanings(game), *names.flow(game)]
    click.echo("\n".join(map(printable, lines or showing.merged(game))).rstrip())
