"""`tablerules plugins`: what is installed, and what each plugin adds."""

from __future__ import annotations

from typing import Any

import click

from tablerules._apps.cli.common import Loader, echo_json, plugin_flags
from tablerules._base.text import printable
from tablerules._syntax.registry import KINDS, PluginInfo, Registry, RulesetIndex

_FILES = ("game", "variant", "deck")
_MOST_NAMED = 12


@click.command("plugins")
@click.option("--json", "as_json", is_flag=True, help="Write JSON.")
@plugin_flags
def plugins_command(as_json: bool, loader: Loader) -> None:
    """List the plugins, and what each adds."""
    registry = Registry.load(loader.plugins, installed=loader.installed, quietly=True)
    found = [_described(registry, plugin) for plugin in registry.plugins]
    found += [_described(registry, each.plugins[0], each.message) for each in registry.problems if each.skipped]
    if as_json:
        echo_json(found)
        return
    for each in found:
        origin = each["origin"]
        if origin == "installed" and each["distribution"] != each["name"]:
            origin = f"installed with {each['distribution']}"
        lines = [" ".join(filter(None, (each["name"], each["version"], f"({origin})")))]
        lines += [f"  {kind + ':':<11}{_some(names)}" for kind, names in each["adds"].items() if names]
        lines += [f"  problem:   {problem}" for problem in each["problems"]]
        click.echo("\n".join(map(printable, lines)))


def _described(registry: Registry, plugin: PluginInfo, skipped: str = "") -> dict[str, Any]:
    """A plugin's entry in the output, as JSON data. `skipped` is the reason why it wasn't loaded, if it wasn't."""
    entries = [] if skipped else RulesetIndex.supplied_by(plugin)
    files = {f"{kind}s": sorted({each.id for each in entries if each.kind == kind}) for kind in _FILES}
    clashes = [each.message for each in registry.problems if not each.skipped and plugin in each.plugins]
    return {
        "name": plugin.name,
        "version": plugin.version,
        "origin": plugin.origin,
        "distribution": plugin.distribution,
        "skipped": bool(skipped),
        "adds": {kind: list(plugin.adds.get(kind, ())) for kind in KINDS} | files,
        "problems": [skipped] if skipped else clashes + _file_clashes(registry, plugin),
    }


def _file_clashes(registry: Registry, plugin: PluginInfo) -> list[str]:
    """A message for each ruleset id that another plugin has too. Variants of different games may share one."""
    own = RulesetIndex.supplied_by(plugin)
    found = [
        f"the {mine.kind} `{mine.id}` is also in the plugin {other}; "
        + ("the bundled one is used" if other.bundled else "its id can't be used")
        for other in registry.plugins
        if other is not plugin and not plugin.bundled
        for theirs in RulesetIndex.supplied_by(other)
        for mine in own
        if (mine.kind, mine.id.casefold()) == (theirs.kind, theirs.id.casefold())
        and (mine.kind != "variant" or set(mine.of) & set(theirs.of))
        and mine.path != theirs.path
    ]
    return list(dict.fromkeys(found))


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED + 2 else ""
    return ", ".join(names[:_MOST_NAMED] if more else names) + more
