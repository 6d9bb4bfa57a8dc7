"""The command `test`."""

from __future__ import annotations

import click

from tablerules._cli.common import Loader, game_flags
from tablerules.testing._examples import Examples
from tablerules.testing._files import Files, lone_variant


@click.command("test")
@click.argument("names", nargs=-1, required=True, metavar="GAME...")
@game_flags
def test_command(names: tuple[str, ...], loader: Loader) -> None:
    """Run a game's examples."""
    failed = False
    for name in names:
        results = Examples(lone_variant(name, loader.registry()) or Files.of(loader.load(name))).run()
        for result in results:
            if not result.passed:
                failed = True
                click.echo(str(result))
        click.echo(f"{name}: {sum(result.passed for result in results)} of {len(results)} examples pass")
    raise SystemExit(failed)
