"""A depth-first walk of the objects that a function is compiled with, which numbers them and digests their contents.

A module's constants stand for live objects of Python's, such as a game's moves. Another process has other objects, but
if its walk gives the same digest then they are alike, and each has the same number.
"""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cache
from hashlib import sha256
from types import FunctionType, MethodType
from typing import Any

from tablerules._runtime.primitives.faults import FILE_NAME
from tablerules._runtime.primitives.program import Program
from tablerules._wasm.errors import Unsupported
from tablerules._wasm.shapes import fields_of, member_of
from tablerules._wasm.sources import is_translated

_ATOMS = frozenset({type(None), bool, int, float, str, bytes, Fraction, range})
_MOST_STEPS = 1_000_000
_LOCAL = re.compile(r"\bx\d+")


class Inventory:
    """The `things` that some roots lead to, and a `digest` of all that the translator can see of them.

    Of an object whose class isn't translated, only the class is digested. The caller's key must cover the rest.
    """

    def __init__(self, *roots: Any) -> None:
        self.things: list[Any] = []
        self.is_whole = True
        """Whether it met no such object."""
        self._numbers: dict[int, int] = {}
        self._facts: list[Any] = []
        waiting: list[Any] = [roots]
        while waiting:
            if type(thing := waiting.pop()) in _ATOMS:
                self._facts.append(thing)
            elif id(thing) in self._numbers:
                self._facts.append([self._numbers[id(thing)]])
            else:
                parts = self._parts(thing)
                self._facts.append((type(thing).__qualname__, len(parts)))
                waiting += parts
            if len(self._facts) > _MOST_STEPS:
                raise Unsupported("it has too many constants to keep")
        self.digest = sha256(ascii(self._facts).encode()).hexdigest()

    def _parts(self, thing: Any) -> list[Any]:
        """What a thing holds. Which tuples and places are shared goes by what was cached, so it must not matter."""
        if isinstance(thing, tuple):
            return list(thing)
        self.things.append(thing)
        if isinstance(thing, set | frozenset):
            return sorted(ascii(each) if type(each) in _ATOMS else type(each).__qualname__ for each in thing)
        is_opaque = not isinstance(thing, list | dict | FunctionType | MethodType | type)
        if is_opaque and not is_translated(type(thing)):
            self.is_whole = False
            return []
        self._numbers[id(thing)] = len(self.things)
        return _contents(thing)


def _contents(thing: Any) -> list[Any]:
    if isinstance(thing, list):
        return thing
    if isinstance(thing, dict):
        if thing.get("PLACES") and "SOURCE" in thing:
            thing = thing | {"SOURCE": _renumbered(thing["SOURCE"]), "PLACES": None, "__builtins__": None}
        return [*thing, *thing.values()]
    if isinstance(thing, type):
        return [thing.__module__, thing.__qualname__]
    if isinstance(thing, FunctionType):
        if thing.__code__.co_filename == FILE_NAME:
            return [thing.__name__, thing.__globals__]
        cells = [cell.cell_contents for cell in thing.__closure__ or ()] if is_translated(thing) else []
        return [thing.__module__, thing.__qualname__, *cells]
    if isinstance(thing, MethodType):
        return [thing.__func__, thing.__self__]
    kind: type = type(thing)
    return [getattr(thing, name, None) for name in _plain_fields(kind)]


@cache
def _plain_fields(kind: type) -> list[str]:
    """Not those that are filled in as they are used."""
    names = [name for name in fields_of(kind) if (member := member_of(kind, name)) and member.kind == "field"]
    return [name for name in names if (kind, name) != (Program, "executables")]


def _renumbered(source: str) -> str:
    """Generated source with its locals numbered from 0, and not by how many the process had made before."""
    numbers: dict[str, int] = {}
    return _LOCAL.sub(lambda found: f"x{numbers.setdefault(found[0], len(numbers))}", source)
