"""`tablerules schema`."""

from __future__ import annotations

import click

from tablerules._authoring.schema import full_schema
from tablerules._cli.common import Loader, echo_json, plugin_flags


@click.command("schema")
@plugin_flags
def schema_command(loader: Loader) -> None:
    """Print the JSON Schema of rulesets.

    It includes the settings of each plugin's phases and steps. Editors use it to complete and check a file.
    """
    echo_json(full_schema(loader.registry()))
