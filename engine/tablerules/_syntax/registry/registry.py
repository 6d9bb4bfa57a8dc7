"""The plugins that one game can use, and what each supplies."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Self

from tablerules._base.errors import Place, fault
from tablerules._base.plugin_output import prints_to_stderr
from tablerules._base.text import listed, printable
from tablerules._syntax.parse.settings import schema_problem
from tablerules._syntax.registry import discovery, validation
from tablerules._syntax.registry.code_digest import code_digest
from tablerules._syntax.registry.records import PluginInfo, PluginProblem, Provided

# Shared by all registries, so that a program that loads many games hears of each problem once.
_told: set[str] = set()


@dataclass(frozen=True)
class RegistrySpec:
    """A recipe for building a registry again in a worker. It can be pickled if the objects given as plugins can.

    Following it runs code, so it must never be read from a saved game or any other file.
    """

    plugins: tuple[object, ...] = ()
    installed: bool = True
    reported: frozenset[str] = frozenset()
    """The plugins whose problems the user has already heard of."""


class _Claim(NamedTuple):
    """One plugin's definition of a name."""

    plugin: PluginInfo
    kind: str
    value: Any


class Registry:
    """The loaded plugins, and the phases, steps, functions, bots and observers that they supply by name.

    Build one with `load`. A plugin that fails is skipped, and noted in `problems`. Registries share nothing, so two
    games in one process can have different plugins.
    """

    def __init__(self, candidates: Iterable[discovery.Candidate], spec: RegistrySpec, quietly: bool = False) -> None:
        self.plugins: list[PluginInfo] = []
        self.problems: list[PluginProblem] = []
        self._claims: dict[tuple[str, str], list[_Claim]] = {}
        self._manager = validation.new_manager()
        self._loaded: list[object] = []
        for candidate in candidates:
            with prints_to_stderr:
                self._add(candidate)
        self._note_clashes()
        for problem in () if quietly else self.problems:
            if problem.message not in _told and not spec.reported >= {each.name for each in problem.plugins}:
                _told.add(problem.message)
                print(printable(f"warning: {problem}"), file=sys.stderr)
        self.spec = replace(spec, reported=frozenset(each.name for one in self.problems for each in one.plugins))

    @classmethod
    def load(
        cls, plugins: Sequence[object | str | Path] = (), *, installed: bool = True, quietly: bool = False
    ) -> Self:
        """Load the bundled plugins, then the installed ones, then these modules, objects and `.py` files.

        Each of the `problems` is printed on stderr, unless the caller will report them and so loads `quietly`.
        """
        if isinstance(plugins, str | os.PathLike | ModuleType):
            plugins = [plugins]
        spec = RegistrySpec(tuple(map(discovery.portable, plugins)), installed)
        return cls(_candidates(plugins, installed), spec, quietly)

    @classmethod
    def from_spec(cls, spec: RegistrySpec) -> Registry:
        return cls(_candidates(spec.plugins, spec.installed), spec)

    def find(self, kind: str, name: str, place: Place | None = None) -> Provided | None:
        """What a name stands for, if anything. A name that two plugins claim is a fault at `place`."""
        claims = self._effective_claims(kind, name)
        if not claims:
            return None
        if len(claims) > 1:
            hint = "uninstall or leave out all but one; `--no-plugins` turns the installed ones off"
            raise fault(_clash(name, claims), place, hint)
        return Provided(claims[0].value, claims[0].plugin.name)

    def names(self, kind: str) -> list[str]:
        """Every name of this kind, sorted. `find` raises for those that clash."""
        return sorted({name for _, name in self._claims if self._effective_claims(kind, name)})

    def digest(self, names: Iterable[tuple[str, str]]) -> str:
        """A digest of the code behind these, each a kind and a name. The bundled plugin counts as the engine."""
        claims = [claim for kind, name in sorted(set(names)) for claim in self._effective_claims(kind, name)]
        found = []
        for info, plugin in zip(self.plugins, self._loaded, strict=True):
            if not info.bundled and (values := [claim.value for claim in claims if claim.plugin is info]):
                found.append(code_digest(plugin, [info.version, *values]))
        return "".join(sorted(found))

    def require(self, requirement: str, place: Place | None = None) -> None:
        """Raise a fault at `place` unless a plugin like `acme-auction>=1.2` is loaded."""
        from tablerules._syntax.registry.requirements import require  # `packaging` is slow to import

        require(requirement, place, self.plugins, self.problems, self.spec.installed)

    def _effective_claims(self, kind: str, name: str) -> list[_Claim]:
        """The claims on a name that count, if any is of this kind. A bundled plugin's overrides the others."""
        claims = self._claims.get(_key(kind, name), [])
        claims = [claim for claim in claims if claim.plugin.bundled] or claims
        return claims if any(claim.kind == kind for claim in claims) else []

    def _add(self, candidate: discovery.Candidate) -> None:
        info, doing = candidate.info, "importing"
        try:
            plugin = candidate.load()
            doing = "reading"
            if any(_same(plugin, other) for other in self._loaded):
                return
            named, rulesets = validation.collect(self._manager, plugin)
            version = info.version or getattr(plugin, "__version__", None)
        except (Exception, SystemExit) as error:
            why = (
                error
                if isinstance(error, validation.InvalidPlugin)
                else f"{doing} it raised {validation.describe(error)}"
            )
            self.problems.append(PluginProblem(f"the plugin {info} was skipped, because {why}", (info,), skipped=True))
            return
        adds = {kind: tuple(sorted(values)) for kind, values in named.items() if values}
        info = replace(info, version=str(version) if version else None, adds=adds, rulesets=rulesets)
        self._loaded.append(plugin)
        self.plugins.append(info)
        for kind, values in named.items():
            for name, value in values.items():
                self._claims.setdefault(_key(kind, name), []).append(_Claim(info, kind, value))
                if kind in ("phases", "steps") and not info.bundled and (why := schema_problem(value.schema)):
                    message = f"the {kind[:-1]} `{name}` of the plugin {info} has a broken `schema`: {why}"
                    self.problems.append(PluginProblem(message, (info,)))

    def _note_clashes(self) -> None:
        for (_, name), claims in self._claims.items():
            if len(claims) > 1:
                plugins = tuple(claim.plugin for claim in claims)
                outcome = "the bundled one is used" if plugins[0].bundled else "it can't be used"
                self.problems.append(PluginProblem(f"{_clash(name, claims)}; {outcome}", plugins))


def _candidates(plugins: Sequence[object], installed: bool) -> list[discovery.Candidate]:
    return [discovery.bundled(), *(discovery.installed() if installed else ()), *map(discovery.given, plugins)]


def _same(plugin: object, other: object) -> bool:
    """Whether two plugins are one object or one file, as when `--plugin` names a file that is also installed."""
    if isinstance(plugin, ModuleType) and isinstance(other, ModuleType):
        files = [getattr(module, "__file__", None) for module in (plugin, other)]
        if files[0] and files[1]:
            return Path(files[0]).resolve() == Path(files[1]).resolve()
    return plugin is other


def _key(kind: str, name: str) -> tuple[str, str]:
    """The key of a name's claims. `use` names both phases and steps, so they share one namespace."""
    return "phases" if kind == "steps" else kind, name


def _clash(name: str, claims: Sequence[_Claim]) -> str:
    kind = listed(sorted({claim.kind[:-1] for claim in claims}), "or")
    return f"the {kind} `{name}` is claimed by the plugins {listed(claim.plugin for claim in claims)}"
