"""`tablerules list`: the games and their variants."""

from __future__ import annotations

import shutil
import textwrap

import click

from tablerules._apps.authoring.catalogue import Listed, catalogue, suits_any
from tablerules._apps.cli.common import Loader, echo_json, plugin_flags
from tablerules._base.text import listed, printable
from tablerules._syntax.registry import IndexEntry, RulesetIndex, user_folder


@click.command("list")
@click.option("--players", type=click.IntRange(1), metavar="N", help="Only the games that this many can play.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@plugin_flags
def list_command(players: int | None, as_json: bool, loader: Loader) -> None:
    """List the games and their variants.

    Your own are found in the current folder and in your rules folder.
    """
    registry = loader.registry()
    ruleset_index = RulesetIndex(registry)
    games = catalogue(ruleset_index, registry, players)
    for each in ruleset_index.shadowed:
        click.echo(str(each.warning()), err=True)
    if as_json:
        echo_json([{"id": game.id, "title": game.title, "variants": [v.id for v in own]} for game, own in games])
    elif not games:
        click.echo(f"No game is for {players} players.", err=True)
    else:
        _print(games)
        click.echo(f"\nYour own files are found in this folder, and in {printable(str(user_folder()))}", err=True)


def _print(games: list[Listed]) -> None:
    general = {each.name: each for _, variants in games for each in variants if suits_any(each)}
    for game, variants in games:
        players = f", {game.players} player{'s' * (game.players != '1')}" if game.players else ""
        click.echo(f"{click.style(printable(game.id), bold=True)}  {printable(game.title + players + _file(game))}")
        _print_variants([each for each in variants if each.name not in general])
    if general:
        click.echo("\nFor several games:")
    for each in general.values():
        _print_variants([each])
        lines = textwrap.wrap(printable(_which(each, games)), _room(), break_on_hyphens=False)
        click.echo(textwrap.indent("\n".join(lines), " " * 27))


def _room() -> int:
    return max(shutil.get_terminal_size((120, 24)).columns - 28, 20)


def _print_variants(variants: list[IndexEntry]) -> None:
    room = _room()
    for each in variants:
        about = each.about or each.title
        about = about if len(about) <= room else f"{about[: room - 3].rstrip()}..."
        click.echo(printable(f"  +{each.id:<22}  {about}{_file(each)}").rstrip())


def _which(variant: IndexEntry, games: list[Listed]) -> str:
    fits, others = ([game.id for game, own in games if (variant in own) is wanted] for wanted in (True, False))
    if len(others) < len(fits):
        return f"For every game but {listed(others)}." if others else "For every game."
    return f"For {listed(fits)}."


def _file(entry: IndexEntry) -> str:
    return "" if entry.bundled else f"  ({entry.name})"
