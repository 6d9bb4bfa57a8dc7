"""A digest of the code behind what a plugin supplies, so that no cache outlives an edit to it.

It is taken from the objects as they are loaded, since a file may have been edited after it was imported, and a plugin
given from Python may have no file. A breadth-first walk goes from each object through all that it can reach: a
function's bytecode, defaults, closure and the globals that it names, a class's members, an instance's state. That takes
in helper modules, and data that was read on import. The files of the plugin's package are added, for what it reads
later. A library is not walked, but stands by its name, its version and the file that defines the object.
"""

from __future__ import annotations

import dis
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

_ATOMS = (type(None), bool, float, complex, str, bytes, range, type(Ellipsis))
_ENGINE = ("tablerules", "tablerules_plugins")
_BOOKKEEPING = ("__dataclass_fields__", "__dataclass_params__", "__slotnames__", "__firstlineno__", "_abc_impl")
_PLACES = ("__module__", "__name__", "__package__", "__file__", "__cached__", "__path__", "__loader__", "__spec__")
_IGNORED = frozenset((*_BOOKKEEPING, *_PLACES, "__builtins__", "__annotations__", "__warningregistry__"))
"""The members of a class or module that say where it is, or that Python fills in as it goes."""


def code_digest(plugin: object, supplied: Iterable[object]) -> str:
    """A digest of some of a plugin's phases, steps, functions or bots. It is the same in every process."""
    home = plugin.__name__ if isinstance(plugin, ModuleType) else type(plugin).__module__
    walk, digest = _Walk(home.partition(".")[0]), blake2b(digest_size=16)
    # An object that is defined in a program or a test is not made of all the files round it.
    files = _files_of(walk.package) if isinstance(plugin, ModuleType) else []
    waiting, order = [getattr(plugin, "__version__", None), files, *supplied], dict[int, int]()
    for value in waiting:
        if type(value) is int:
            text = hex(value)  # Unlike `repr`, it has no limit of size.
        elif type(value) in _ATOMS:
            text = repr(value)
        elif id(value) in order:
            text = f"@{order[id(value)]}"
        else:
            order[id(value)], parts = len(order), list(walk.parts(value))
            text = f"{type(value).__name__}:{len(parts)}"
            waiting += parts
        digest.update(text.encode("utf-8", "backslashreplace") + b"\n")
    return digest.hexdigest()


class _Walk:
    """Says what each object is made of, for a plugin in this top-level `package`."""

    def __init__(self, package: str) -> None:
        self.package = package

    def parts(self, value: Any) -> Iterable[Any]:
        if type(value) in (list, tuple):
            return list(value)
        if type(value) in (set, frozenset):
            return sorted(value, key=repr)
        if type(value) in (dict, MappingProxyType):
            return [each for pair in value.items() for each in pair]
        if isinstance(value, CodeType):
            counts = value.co_argcount, value.co_kwonlyargcount
            return (
                *counts,
                value.co_code,
                value.co_exceptiontable,
                *value.co_consts,
                *value.co_names,
                *value.co_varnames,
            )
        if isinstance(value, ModuleType):
            return self._library(value.__name__) or _members(value)
        if isinstance(value, type):
            library = self._library(value.__module__)
            return value.__qualname__, *(library or (*value.__bases__, *_members(value)))
        if isinstance(value, FunctionType):
            return self._function(value)
        return _state(value)

    def _function(self, function: FunctionType) -> Iterator[Any]:
        library = self._library(str(function.__globals__.get("__name__")))
        for cell in function.__closure__ or ():  # A library's decorator keeps the plugin's function in one.
            with suppress(ValueError):
                yield cell.cell_contents
        if library:
            yield from (function.__qualname__, *library)
            return
        yield from (function.__code__, function.__defaults__, function.__kwdefaults__, vars(function))
        for each in _instructions(function.__code__):
            if each.opname in ("LOAD_GLOBAL", "LOAD_NAME") and each.argval not in _IGNORED:
                yield function.__globals__.get(each.argval)
            elif each.opname == "IMPORT_NAME":  # It may not have been imported yet, so only its files can be read.
                top = each.argval.partition(".")[0]
                yield top if top in sys.stdlib_module_names or top in _ENGINE else _files_of(top, whole=False)

    def _library(self, name: str) -> list[Any]:
        """What stands for a module that is no part of the plugin; or nothing, if it is a part."""
        top = name.partition(".")[0]
        if top in _ENGINE or (top != self.package and top in sys.stdlib_module_names):
            return [name]
        file = Path(getattr(sys.modules.get(name), "__file__", None) or "")
        if top == self.package or not _is_installed(file):
            return []
        return [name, str(getattr(sys.modules.get(top), "__version__", "")), _file_digest(file)]


def _is_installed(file: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def _members(holder: type | ModuleType) -> list[Any]:
    members = {name: value for name, value in vars(holder).items() if name not in _IGNORED}
    return [each for name in sorted(members, key=str) for each in (name, members[name])]


def _state(value: Any) -> list[Any]:
    """An object's class and state, as `pickle` would take them apart. What can't be pickled has only its class."""
    # A method or property is pickled by its name, or not at all.
    found = [type(value), *(getattr(value, name) for name in ("__func__", "fget") if hasattr(type(value), name))]
    try:
        reduced = value.__reduce_ex__(4)
    except Exception:  # noqa: BLE001 - each class refuses in its own way
        return found
    if isinstance(reduced, str):  # Such as a function under `functools.cache`, whose `__wrapped__` is the real one.
        return [*found, reduced, getattr(value, "__wrapped__", None)]
    return [*found, *reduced[:3], *(each and list(each) for each in reduced[3:5])]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _files_of(name: str, whole: bool = True) -> list[str]:
    """A digest of each file of a top-level module or package. Unless `whole`, an installed one has only its first."""
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return []
    if spec is None:
        return []
    first = Path(spec.origin or "")
    if not spec.submodule_search_locations or (_is_installed(first) and not whole):
        return [_file_digest(first)]
    paths = []
    for folder, inner, names in (each for top in spec.submodule_search_locations for each in os.walk(top)):
        inner[:] = sorted(each for each in inner if each != "__pycache__" and not each.startswith("."))
        paths += [Path(folder, each) for each in sorted(names) if not each.startswith(".")]
    return [f"{path.name} {_file_digest(path)}" for path in paths]


def _file_digest(path: Path) -> str:
    try:
        return blake2b(path.read_bytes(), digest_size=16).hexdigest() if path.is_file() else ""
    except OSError:
        return ""
