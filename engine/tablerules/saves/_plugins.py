"""The plugins that a save names. They are only ever compared with those loaded: a save never makes code run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from tablerules._base.errors import Fault
from tablerules._compiler.loader.game import Game, compiled
from tablerules._syntax.registry import PluginInfo, Registry
from tablerules.saves._format import Line, Seat


def plugins_needed(game: Game, seats: Iterable[Seat]) -> list[Line]:
    """The name and version of each plugin that a game depends on, but for the bundled ones.

    A plugin counts if the rules mention it, by its own name or that of something it supplies, or if it plays a seat.
    """
    text = "\n".join(source.text for source in compiled(game).recipe.sources)
    bots = {seat.bot.partition(":")[0] for seat in seats}

    def is_used(plugin: PluginInfo) -> bool:
        names = [name for kind in ("phases", "steps", "functions") for name in plugin.adds.get(kind, ())]
        names += [plugin.distribution or plugin.name]
        mentioned = any(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", text) for name in names)
        return mentioned or not bots.isdisjoint(plugin.adds.get("bots", ()))

    used = {_name(each): each.version for each in compiled(game).registry.plugins if not each.bundled and is_used(each)}
    return [{"name": name, "version": version} for name, version in used.items()]


def _name(plugin: PluginInfo) -> str:
    return plugin.distribution or plugin.name


def missing(named: Sequence[Line], registry: Registry) -> list[str]:
    """The plugins that a save names and that aren't loaded, worded for a message."""
    here = {_name(plugin) for plugin in registry.plugins}
    return [_worded(each["name"], each.get("version")) for each in named if each["name"] not in here]


def changed(named: Sequence[Line], registry: Registry) -> list[Fault]:
    """A warning for each plugin loaded in another version than the save names, since it may play differently."""
    here = {_name(plugin): plugin.version for plugin in registry.plugins}
    return [
        Fault(
            f"this game was saved with {_worded(name, version)}, but {_worded(name, here[name])} is here", warning=True
        )
        for name, version in ((each["name"], each.get("version")) for each in named)
        if here.get(name, version) != version
    ]


def _worded(name: str, version: str | None) -> str:
    return f"the plugin `{name[:100]}`" + (f" {version[:40]}" if version else "")
