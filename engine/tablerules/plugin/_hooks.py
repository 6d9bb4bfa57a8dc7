"""The hook specifications."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol

import pluggy

from tablerules.plugin._rules import Function, Phase, Step
from tablerules.plugin._watching import BotMaker, Observer

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable
    from pathlib import Path

hookimpl = pluggy.HookimplMarker("tablerules")
"""Marks a plugin's function as one of the `Hooks`, which it must be named after."""

_hookspec = pluggy.HookspecMarker("tablerules")


class Hooks(Protocol):
    """The hooks. A plugin writes any of them, as functions of its module or methods of an object.

    They take no arguments, and run when plugins are loaded, never during play. A plugin with a faulty hook is named
    on stderr and skipped whole. Start each name with your own prefix, as in `acme.auction`: a name that two plugins
    claim can be used from neither, and a bundled name can't be taken over.
    """

    @_hookspec
    def tablerules_phases(self) -> dict[str, Phase]:
        """Phases, by the name that a ruleset gives after `use`."""

    @_hookspec
    def tablerules_steps(self) -> dict[str, Step]:
        """Steps, by the name that a ruleset gives after `use`."""

    @_hookspec
    def tablerules_functions(self) -> dict[str, Function]:
        """Functions, by the name that formulas call: words of letters, digits and underscores, joined by dots."""

    @_hookspec
    def tablerules_bots(self) -> dict[str, BotMaker]:
        """Makers of bots, by the name that a user gives for a seat."""

    @_hookspec
    def tablerules_rulesets(self) -> Iterable[Path | Traversable]:
        """Files of games, variants and decks, or folders of them. Each is then known by the id in its header.

        A folder is searched with its subfolders. `[importlib.resources.files(__name__)]` gives a package's own.
        """

    @_hookspec
    def tablerules_observers(self) -> dict[str, Callable[[], Observer]]:
        """Makers of observers, by name. One is made, and runs, only when a user asks for it by that name."""
