"""Keeping a compiled module on the disk, so that a later run neither translates nor compiles it.

Beside the machine code goes what Python needs to talk to it. That is pickled, with each live object replaced by its
number in the `Inventory` or by its global name. A constant that has neither was made while compiling, so no argument
can be it. It is left out, and should native code give it back, that traps and Python does the work.
"""

from __future__ import annotations

import io
import pickle
import sys
import zlib
from array import array
from contextlib import suppress
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from tablerules._base.disk_cache import DiskCache, key_of
from tablerules._base.folders import cache_home
from tablerules._wasm.inventory import Inventory
from tablerules._wasm.marshalling import DataSegment, HostCode, ModuleInterface

_MOST_BYTES = 300_000_000


@dataclass
class StoredModule:
    """What is kept. `code` is for one kind of processor and one setting of wasmtime, and `text` serves for others."""

    interface: ModuleInterface
    code: bytes
    packed_text: bytes

    def text(self) -> str:
        return zlib.decompress(self.packed_text).decode()


class ModuleStore:
    """The place in the cache for one function of one game. `facts` are what it goes by beside the inventory."""

    def __init__(self, inventory: Inventory, *facts: object) -> None:
        self._things, self._key = inventory.things, key_of(inventory.digest, *facts)
        self._cache = DiskCache(cache_home() / "compiled", _MOST_BYTES, holds_code=True)

    def read(self) -> StoredModule | None:
        if (data := self._cache.read(self._key)) is None:
            return None
        try:
            facts, (base, words, tables, by_content, constants), code, text = _Reader(data, self._things).load()
        except KeyError:  # It names a module that this run hasn't imported.
            return None
        interface = ModuleInterface(**facts)
        image = interface.image = DataSegment(interface, base)
        image.words, image.tables, image.by_content = words.tolist(), tables, by_content
        for thing, value in constants:
            image.note(thing, value)
        return StoredModule(interface, code, text)

    def write(self, interface: ModuleInterface, code: bytes, text: str) -> None:
        file, image = io.BytesIO(), interface.image
        writer = _Writer(file, self._things)
        kept = [each for each in image.originals.values() if id(each) in writer.names or isinstance(each, HostCode)]
        constants = [(each, image.by_id[id(each)]) for each in kept]
        # A thing that is in the inventory more than once may be several things in another run.
        constants += [(_Numbered(at), image.by_id[id(x)]) for at, x in enumerate(self._things) if id(x) in image.by_id]
        constants += [(each, value) for each, value in image.by_content.items() if type(each) not in (str, tuple)]
        facts = {name: value for name, value in vars(interface).items() if name != "image"}
        data = image.base, array("q", image.words), image.tables, image.by_content, constants
        with suppress(pickle.PicklingError, TypeError, AttributeError, RecursionError):
            writer.dump((facts, data, code, zlib.compress(text.encode(), 1)))
            self._cache.write(self._key, file.getvalue())


@dataclass
class _Numbered:
    number: int


class _Writer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, things: list[Any]) -> None:
        super().__init__(file)
        # Of two modules that have a global, the lower and earlier is likelier to be imported by a later run.
        ours = [(name, each) for name, each in list(sys.modules.items())[::-1] if name.startswith("tablerules")]
        self.names: dict[int, object] = {
            id(value): (module, name)
            for module, each in ours
            for name, value in vars(each).items()
            if not (
                name.startswith("__") or isinstance(value, type | str | int | float | None) or _is_import(value, module)
            )
        }
        self.names |= {id(each): number for number, each in enumerate(things)}

    def persistent_id(self, thing: Any) -> object:
        return thing.number if type(thing) is _Numbered else self.names.get(id(thing))


def _is_import(value: Any, module: str) -> bool:
    return isinstance(value, FunctionType) and value.__module__ != module


class _Reader(pickle.Unpickler):
    def __init__(self, data: bytes, things: list[Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._things = things

    def persistent_load(self, name: Any) -> Any:
        return self._things[name] if type(name) is int else vars(sys.modules[name[0]])[name[1]]
