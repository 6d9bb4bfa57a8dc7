"""Checking a ruleset's `requires` against the plugins that are loaded. Nothing here imports a plugin."""

from __future__ import annotations

from collections.abc import Sequence

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import InvalidVersion, Version

from tablerules._base.errors import Place, fault
from tablerules._base.shell import install_command
from tablerules._base.suggestions import did_you_mean
from tablerules._syntax.registry.discovery import canonical
from tablerules._syntax.registry.records import PluginInfo, PluginProblem


def require(
    text: str, place: Place | None, plugins: Sequence[PluginInfo], problems: Sequence[PluginProblem], installed: bool
) -> None:
    """Raise a fault unless a plugin, or the distribution that it came in, meets the requirement."""
    wanted = _parse(text, place)
    named = [plugin for plugin in plugins if _is_named(plugin, wanted)]
    if any(_fits(plugin.version, wanted) for plugin in named):
        return
    needs = f"this needs the plugin `{wanted}`"
    if named:
        plugin = named[0]
        has = f"version {plugin.version} is here" if plugin.version else f"{plugin} states no version"
        if plugin.distribution:
            raise fault(f"{needs}, but {has}", place, f"to change it, run: {install_command('--upgrade', wanted)}")
        raise fault(f"{needs}, but {has}", place, "give a version that fits; a plugin states its own in `__version__`")
    for problem in problems:
        if problem.skipped and _is_named(problem.plugins[0], wanted):
            raise fault(f"{needs}, but {problem}", place, "mend the plugin, or install another version of it")
    if not installed:
        raise fault(f"{needs}, but installed plugins are turned off", place, "leave out `--no-plugins`")
    near = did_you_mean(wanted.name, [plugin.distribution or plugin.name for plugin in plugins if not plugin.bundled])
    install = f"a plugin is a program; if you trust this one, run: {install_command(wanted)}"
    raise fault(f"{needs}, which is not installed", place, f"{near}\n{install}".strip())


def _parse(text: str, place: Place | None) -> Requirement:
    try:
        wanted = Requirement(text)
    except (InvalidRequirement, RecursionError):
        wanted = None
    # Hints repeat the requirement as a command, so a stranger's file must not get an address or a quote into one.
    if wanted is None or wanted.url or wanted.marker or wanted.extras or "===" in text:
        hint = "write its name, with a version if you like: `acme-auction` or `acme-auction>=1.2`"
        raise fault(f"`{text[:100]}` does not name a plugin", place, hint)
    return wanted


def _is_named(plugin: PluginInfo, wanted: Requirement) -> bool:
    return canonical(wanted.name) in (canonical(plugin.name), canonical(plugin.distribution or ""))


def _fits(version: str | None, wanted: Requirement) -> bool:
    try:
        return not wanted.specifier or wanted.specifier.contains(Version(version or ""), prereleases=True)
    except InvalidVersion:
        return False
