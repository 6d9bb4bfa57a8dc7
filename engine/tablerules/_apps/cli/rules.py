"""`tablerules rules`: print the rules sheet."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

import click

from tablerules._apps.cli.common import Loader, game_flags
from tablerules._apps.rulesheet import FORMATS, rules_sheet
from tablerules._base.errors import Fault, UsageError

_WIDEST = 100
_BY_ENDING = {".html": "html", ".htm": "html", ".md": "markdown"}


@click.command("rules")
@click.argument("game")
@click.option("--format", "form", type=click.Choice(FORMATS), help="html is a page that prints well, with a score pad.")
@click.option("--players", type=int, metavar="N", help="List only what this many players need.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write it to this file, in UTF-8. A name that ends in .html or .md chooses the format.",
)
@click.option("--full", is_flag=True, help="Give every step, pile, tally and option.")
@game_flags
def rules_command(
    game: str, form: str | None, players: int | None, output: Path | None, full: bool, loader: Loader
) -> None:
    """Print the rules sheet, with house rules marked."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() and not output else 80
    form = form or _BY_ENDING.get(output.suffix.lower() if output else "", "text")
    if output and output.suffix.lower() in (".yaml", ".yml", ".jsonl"):
        raise UsageError(
            Fault(f"{output} is named like a ruleset or a save, so it won't be written", hint="use another name")
        )
    sheet = rules_sheet(loader.load(game), form, players=players, width=width, full=full)
    if output:
        output.write_text(sheet, encoding="utf-8")
        click.echo(f"Wrote {click.format_filename(output)}", err=True)
        return
    # A page says that it is UTF-8, whatever the locale.
    click.echo(sheet if form == "text" else sheet.encode(), nl=False)
