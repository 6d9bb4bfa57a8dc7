"""`tablerules schema`: print the JSON Schema of rulesets."""

from __future__ import annotations

import json
from typing import IO

import click

from tablerules._apps.authoring.schema import full_schema
from tablerules._apps.cli.common import Loader, plugin_flags


@click.command("schema")
@click.option("--output", type=click.File("w", "utf-8"), default="-", metavar="FILE", help="Write it to this file.")
@plugin_flags
def schema_command(output: IO[str], loader: Loader) -> None:
    """Print the JSON Schema of rulesets.

    It includes the settings of each plugin's phases and steps. Editors use it to complete and check a file.
    """
    click.echo(json.dumps(full_schema(loader.registry()), indent=2, ensure_ascii=False), output)
