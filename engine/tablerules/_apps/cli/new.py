"""`tablerules new`: write a starter variant, game or plugin."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

import click

from tablerules._apps.authoring import starters
from tablerules._apps.authoring.schema import full_schema
from tablerules._apps.cli.common import Loader, plugin_flags
from tablerules._apps.cli.new_plugin import plugin_command
from tablerules._base.errors import fault
from tablerules._base.shell import command_line
from tablerules._base.text import printable
from tablerules._compiler.loader.recipe import is_path
from tablerules._syntax.registry import RulesetIndex


@click.group("new")
def new_command() -> None:
    """Start a variant, a game or a plugin."""


@new_command.command("variant")
@click.argument("name")
@click.option("--of", "of", required=True, metavar="GAME", help="The game that it changes, or `any`.")
@plugin_flags
def variant_command(name: str, of: str, loader: Loader) -> None:
    """Write NAME.yaml, a house rule to fill in."""
    id, path = starters.id_of(name), _free_path(name)
    ruleset_index, of_any = RulesetIndex(loader.registry(), [path.parent]), of.casefold() == "any"
    game = loader.load(next(each.id for each in ruleset_index.games() if each.bundled) if of_any else of)
    starters.refuse_taken(id, "variant", game.id, ruleset_index)
    _write(path, starters.new_variant(id, game, of_any), loader)
    is_found = any(each.id == game.id for each in ruleset_index.games())
    _say_what_next(path, str(path) if is_found and not of_any else f"{game.id if of_any else of}+{path}")


@new_command.command("game")
@click.argument("name")
@plugin_flags
def game_command(name: str, loader: Loader) -> None:
    """Write NAME.yaml, a small game to change into your own."""
    id, path = starters.id_of(name), _free_path(name)
    starters.refuse_taken(id, "game", id, RulesetIndex(loader.registry(), [path.parent]))
    _write(path, starters.new_game(id), loader)
    _say_what_next(path, str(path))


new_command.add_command(plugin_command)


def _free_path(name: str) -> Path:
    path = Path(name if is_path(name) else f"{name}.yaml")
    if path.exists():
        raise fault(f"{path} is there already, and has been left as it is", hint="choose another name")
    return path


def _write(path: Path, text: str, loader: Loader) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    with suppress(FileExistsError), path.with_name(starters.SCHEMA_FILE).open("x", encoding="utf-8") as file:
        json.dump(full_schema(loader.registry()), file, indent=2)
        click.echo(printable(f"Wrote {file.name}, from which an editor can complete and check rulesets."), err=True)


def _say_what_next(path: Path, game: str) -> None:
    click.echo(printable(f"Wrote {path}. It works as it is. Edit it, and then:"))
    for command in ("check", "test", "play", "rules"):
        click.echo(printable(f"  tablerules {command} {command_line(game)}"))
