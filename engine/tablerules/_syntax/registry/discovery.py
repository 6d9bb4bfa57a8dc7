"""Finding plugins: the bundled one, the installed ones, and those that the user gives."""

from __future__ import annotations

import hashlib
import importlib
import importlib.machinery
import importlib.util
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import metadata
from pathlib import Path
from types import ModuleType

from tablerules._base.errors import Fault, UsageError
from tablerules._base.folders import expanded
from tablerules._syntax.registry.records import PluginInfo

GROUP = "tablerules"
_FILE_MODULE = "_tablerules_file_"


@dataclass(frozen=True)
class Candidate:
    """A plugin that has not been imported yet."""

    info: PluginInfo
    load: Callable[[], object]


@dataclass(frozen=True)
class ModuleName:
    """A picklable reference to a module, by its name."""

    name: str


@cache
def bundled() -> Candidate:
    """The plugin that ships with tablerules."""
    try:
        version = metadata.version("tablerules")
    except metadata.PackageNotFoundError:
        version = None
    info = PluginInfo("tablerules", "bundled", version, "tablerules")
    return Candidate(info, lambda: importlib.import_module("tablerules_plugins"))


def installed() -> tuple[Candidate, ...]:
    """The plugins installed as entry points, sorted.

    The scan is cached until a folder on `sys.path` is modified, as it is when a package is installed or removed.
    """
    return _scan(tuple((folder, _changed(folder)) for folder in sys.path))


def given(plugin: object) -> Candidate:
    """A plugin that the user names: a `.py` file, a module, or any other object."""
    if isinstance(plugin, str | os.PathLike):
        return _given_file(Path(plugin))
    if isinstance(plugin, ModuleName):
        return Candidate(PluginInfo(plugin.name, "given from Python"), lambda: importlib.import_module(plugin.name))
    name = getattr(plugin, "__name__", type(plugin).__name__)
    return Candidate(PluginInfo(str(name), "given from Python"), lambda: plugin)


def portable(plugin: object) -> object:
    """A given plugin in a form that can be pickled, and that means the same from any folder."""
    if isinstance(plugin, str | os.PathLike):
        return expanded(plugin).absolute()
    if isinstance(plugin, ModuleType):
        if sys.modules.get(plugin.__name__) is plugin and not plugin.__name__.startswith(_FILE_MODULE):
            return ModuleName(plugin.__name__)
        if file := getattr(plugin, "__file__", None):
            return Path(file).absolute()
    return plugin


def canonical(name: str) -> str:
    """A package's name, normalised as installers do (PEP 503)."""
    return re.sub(r"[-_.]+", "-", name).lower()


def _changed(folder: str) -> tuple[int, int] | None:
    try:
        status = Path(folder).stat()
    except (OSError, TypeError, ValueError):
        return None
    return status.st_ino, status.st_mtime_ns


@lru_cache(maxsize=1)
def _scan(_key: object) -> tuple[Candidate, ...]:
    # `metadata.entry_points` would give up on every package at the first with damaged metadata.
    found: dict[str, list[Candidate]] = {}
    for distribution in metadata.distributions():
        try:
            if f"[{GROUP}]" not in (distribution.read_text("entry_points.txt") or ""):
                continue
            name, version = distribution.name or "unnamed", distribution.version
        except (OSError, ValueError, KeyError, TypeError):
            continue
        # Where a package is on the path twice, Python imports the first.
        found.setdefault(canonical(name), _entry_points(distribution, name, version))
    return tuple(each for name in sorted(found) for each in found[name])


def _entry_points(distribution: metadata.Distribution, name: str, version: str) -> list[Candidate]:
    try:
        points = sorted(distribution.entry_points.select(group=GROUP), key=lambda point: point.name)
    except (ValueError, TypeError):
        return [Candidate(PluginInfo(name, "installed", version, name), _damaged)]
    return [Candidate(PluginInfo(point.name, "installed", version, name), point.load) for point in points]


def _damaged() -> object:
    raise ValueError("its entry_points.txt is damaged")


def _given_file(path: Path) -> Candidate:
    if path.suffix.lower() != ".py":
        hint = "give a file whose name ends in .py; an installed plugin is found without being named"
        raise UsageError(Fault(f"the plugin `{path}` is not a Python file", hint=hint))
    try:
        code = expanded(path).read_bytes()
    except FileNotFoundError:
        raise UsageError(Fault(f"there is no plugin file `{path}`", hint="check its name and folder")) from None
    except OSError as error:
        raise UsageError(f"the plugin file `{path}` can't be read: {error.strerror}") from None
    return Candidate(PluginInfo(path.stem, str(path)), lambda: _run_file(expanded(path).resolve(), code))


@cache
def _run_file(path: Path, code: bytes) -> ModuleType:
    # Named by its path, so that `random.py` displaces no real module, and every process agrees on the name.
    name = _FILE_MODULE + hashlib.blake2b(os.fsencode(path), digest_size=8).hexdigest()
    # From Python 3.15, a traceback through a module with no loader gives a warning.
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(name, loader))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up here
    try:
        exec(compile(code, str(path), "exec", dont_inherit=True), vars(module))
    except BaseException:
        sys.modules.pop(module.__name__, None)
        raise
    return module
