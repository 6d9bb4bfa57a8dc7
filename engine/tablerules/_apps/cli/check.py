"""`tablerules check`: print the faults in rulesets."""

from __future__ import annotations

import click

from tablerules._apps.authoring.checking import Checker, CheckReport
from tablerules._apps.cli.common import Loader, echo_json, game_flags
from tablerules._base.errors import Fault
from tablerules._base.shell import command_line
from tablerules._base.text import printable


@click.command("check")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print the faults as a JSON list.")
@game_flags
def check_command(files: tuple[str, ...], as_json: bool, loader: Loader) -> None:
    """Find the faults in rulesets, without playing.

    Each FILE is a game, a variant or a deck, by path or by id, or GAME+VARIANT. The exit code is 1 if any is faulty,
    and 0 if there are only warnings.
    """
    checker = Checker(loader.registry(), loader.variants, loader.options)
    reports = checker.check(files)
    # A game's fault is found again with each of its variants.
    reported: dict[Fault, None] = {}
    for report in reports:
        for fault in report.faults:
            if fault not in reported and not as_json:
                click.echo(f"{fault}\n")
            reported[fault] = None
        if not as_json:
            click.echo(printable(f"{report.name}: {_verdict(report)}"))
    if as_json:
        echo_json([fault.as_json() for fault in reported])
    if any(report.errors for report in reports):
        raise click.exceptions.Exit(1)
    if not as_json and (variant := next((report for report in reports if report.is_variant), None)):
        game = variant.tried_with.partition(",")[0]
        words = [f"{game}+{variant.name}" if game else variant.name]
        words += [word for name in loader.variants for word in ("--with", name)]
        click.echo(printable(f"To see what it really does in play: {command_line('tablerules', 'explain', *words)}"))


def _verdict(report: CheckReport) -> str:
    counts = {"fault": report.errors, "warning": sum(each.severity == "warning" for each in report.faults)}
    found = ", ".join(f"{number} {word}{'s' * (number > 1)}" for word, number in counts.items() if number)
    return (found or "ok") + (f" (tried with {report.tried_with})" if report.tried_with else "")
