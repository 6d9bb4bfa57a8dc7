"""What the registry records about plugins."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

KINDS = ("phases", "steps", "functions", "bots", "observers")
"""The kinds of thing that a plugin supplies by name. Each has the hook `tablerules_KIND`."""


@dataclass(frozen=True)
class PluginInfo:
    """One plugin. `origin` is "bundled", "installed", a file's path, or "given from Python".

    `adds` has the names that it claims, for each kind of which it has any. `rulesets` are its files and folders.
    """

    name: str
    origin: str
    version: str | None = None
    distribution: str | None = None
    adds: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    rulesets: tuple[Any, ...] = field(default=(), hash=False)

    @property
    def bundled(self) -> bool:
        return self.origin == "bundled"

    def __str__(self) -> str:
        source = " ".join(filter(None, (self.distribution, self.version))) if self.origin == "installed" else ""
        return f"`{self.name}` ({source or self.origin})"


@dataclass(frozen=True)
class Provided:
    """A phase, step, function, bot or observer, with the name of the plugin that supplies it."""

    value: Any
    plugin: str


@dataclass(frozen=True)
class PluginProblem:
    """A plugin that was skipped, or several that claim one name."""

    message: str
    plugins: tuple[PluginInfo, ...]
    skipped: bool = False

    def __str__(self) -> str:
        return self.message
