"""Marshalling: writing Python's values into WebAssembly's memory as `layout` describes, and reading them back."""

from __future__ import annotations

import struct
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol

from tablerules._runtime.primitives.choices import WorkedSum
from tablerules._wasm import layout
from tablerules._wasm.errors import Unsupported
from tablerules._wasm.layout import HEADER, LARGEST, LIMB
from tablerules._wasm.shapes import ClassShape, is_frozen
from tablerules._wasm.sources import is_translated

_SEQUENCES: dict[type, int] = {tuple: layout.TUPLE, list: layout.LIST, bytes: layout.BYTES}
_WHOLE = {int, bool}
_KINDS: dict[int, Callable[[list[Any]], Any]] = {
    **{tag: kind for kind, tag in _SEQUENCES.items()},
    **dict.fromkeys((layout.TEXT, layout.WORD), lambda points: "".join(map(chr, points))),
    layout.WIDE: lambda limbs: sum(limb << LIMB * at for at, limb in enumerate(limbs)),
    layout.FRACTION: lambda parts: Fraction(*parts),
}
"""For each tag, what makes the Python value from an object's items."""


class HostCode:
    """A function that a module has Python call. Inside the module it is an opaque value, and is never translated."""

    def __init__(self, function: Callable[..., Any], is_timed: bool = True) -> None:
        self.function, self.is_timed = function, is_timed
        """Whether copying for it counts against the module. It doesn't where Python alone would do far more."""


class SymbolTable(Protocol):
    """What marshalling needs from the linker."""

    read: set[str]
    """The names of the attributes that the code reads. No others are written."""
    folded: set[str]
    """The names of the attributes that the code takes to be constants."""
    shapes: dict[type, ClassShape]

    def shape(self, cls: type) -> ClassShape: ...
    def row(self, function: Any) -> int: ...


@dataclass
class ModuleInterface:
    """What Python must know of a linked module to call it. `Linker` and `SymbolTable` document the fields."""

    entry: int
    foreign_row: int
    arena: int
    calls_out: bool
    read: set[str]
    folded: set[str]
    shapes: dict[type, ClassShape]
    image: DataSegment = field(init=False)

    def shape(self, cls: type) -> ClassShape:
        if cls not in self.shapes:
            raise Unsupported(f"{cls.__name__} was not compiled")
        return self.shapes[cls]

    def row(self, function: Any) -> int:
        return self.foreign_row


class DataSegment:
    """The constants of a module. An instance gets its address at once, and each field only if the code reads it."""

    def __init__(self, linking: SymbolTable, base: int) -> None:
        self.base, self.words, self._linking = base, list[int](), linking
        self.tables: list[int] = []
        """The dicts and sets, whose indexes are made inside."""
        self.opaque: list[Any] = []
        """The objects of classes that aren't translated. They stay in Python."""
        self.by_id: dict[int, int] = {}
        self.by_content: dict[Any, int] = {}
        self.originals: dict[int, Any] = {}
        self._unfilled: dict[str, list[tuple[int, Any]]] = {}

    @property
    def end(self) -> int:
        return self.base + 8 * len(self.words)

    def as_bytes(self) -> bytes:
        return array("q", self.words).tobytes()

    def value(self, thing: Any) -> int:
        """The tagged value for a Python object, which is written now if it hasn't been already."""
        kind = type(thing)
        if kind in _WHOLE and -LARGEST <= thing <= LARGEST:
            return thing << 1
        if thing is None:
            return layout.NONE
        if kind is str:
            return self._text(thing)
        if (found := self.by_id.get(id(thing))) is None:
            found = self._laid_out(thing)
            self.note(thing, found)
        return found

    def sequence(self, values: Sequence[int]) -> int:
        """Write a tuple of tagged values."""
        return self._object(layout.TUPLE, values)

    def dense(self, table: Any) -> tuple[int, int]:
        """Where the items of a list begin, and how many there are. A dict by whole numbers is given as such a list."""
        if isinstance(table, list):
            return (self.value(table) >> 32) + HEADER, len(table)
        if (key := ("dense", self.value(table))) not in self.by_content:
            items = [self.value(table[at]) if at in table else layout.UNSET for at in range(max(table) + 1)]
            self.by_content[key] = self._object(layout.TUPLE, items)
        return (self.by_content[key] >> 32) + HEADER, max(table) + 1

    def fill(self) -> bool:
        """Write the fields that are now known to be read. False if there were none."""
        names = [name for name in self._unfilled if name in self._linking.read]
        for name in names:
            for at, thing in self._unfilled.pop(name):
                self._write(at, thing, name)
        return bool(names)

    def _write(self, at: int, thing: Any, name: str) -> None:
        if hasattr(thing, name):
            self.words[at] = self.value(getattr(thing, name))

    def note(self, thing: Any, value: int) -> None:
        self.by_id[id(thing)] = value
        # This also keeps it alive, so that its id stays its own.
        self.originals[value if value not in self.originals else -id(thing)] = thing

    def _object(self, tag: int, items: Sequence[int], spare: int | None = None) -> int:
        at = self.end
        self.words += (len(items) | (at + HEADER) << 32, len(items) if spare is None else spare, *items)
        return at << 32 | tag

    def _text(self, text: str) -> int:
        if text not in self.by_content:
            self.by_content[text] = self._object(layout.WORD, [ord(each) << 1 for each in text])
        return self.by_content[text]

    def _laid_out(self, thing: Any) -> int:
        kind = type(thing)
        if kind in _SEQUENCES:
            items = [x << 1 if type(x) is int and -LARGEST <= x <= LARGEST else self.value(x) for x in thing]
            return self._object(_SEQUENCES[kind], items)
        if kind is WorkedSum:
            spare = self.value((thing.text, thing.wrong))
            return self._object(layout.WORKED_SUM, list(map(self.value, thing)), spare)
        if kind is array:  # Only the core reads it. Its floats are whole and modest, so each has the tag of an int.
            return self._object(layout.TUPLE, array("q", thing.tobytes()))
        if kind is float:
            return self._object(layout.FLOAT, (), struct.unpack("q", struct.pack("d", thing))[0])
        if kind is int:
            last = (thing if thing >= 0 else ~thing).bit_length() // LIMB
            limbs = [thing >> LIMB * at & (1 << LIMB) - 1 for at in range(last)] + [thing >> LIMB * last]
            return thing << 1 if layout.is_small(thing) else self._object(layout.WIDE, [each << 1 for each in limbs])
        if kind is Fraction:
            parts = [self.value(each) for each in thing.as_integer_ratio()]
            return parts[0] if thing.denominator == 1 else self._object(layout.FRACTION, parts)
        if kind is range and thing.step > 0:
            return self._object(layout.RANGE, [self.value(each) for each in (thing.start, thing.stop, thing.step)])
        if isinstance(thing, dict | set | frozenset):
            return self._table(thing)
        if is_translated(kind):
            return self._instance(thing)
        return self._function(thing) if callable(thing) else self._opaque(thing)

    def _opaque(self, thing: Any) -> int:
        self.opaque.append(thing)
        return self._object(layout.OPAQUE, ())

    def _table(self, thing: Any) -> int:
        """The fields are those of `Dict` and `Set` in the library."""
        keys = self.value(list(thing))
        if isinstance(thing, dict):
            missing = self.value(thing.__missing__(None)) if hasattr(thing, "__missing__") else layout.UNSET
            made = self._object(layout.DICT, [keys, layout.NONE, self.value(list(thing.values())), missing])
        else:
            bits = sum(2 << each for each in thing if type(each) in _WHOLE and 0 <= each < 62)
            made = self._object(layout.SET, [keys, layout.NONE, bits])
        self.tables.append(made)
        return made

    def _function(self, thing: Any) -> int:
        return self._linking.row(thing) << layout.TAG_BITS | layout.FUNCTION

    def _instance(self, thing: Any) -> int:
        shape = self._linking.shape(type(thing))
        assert shape.tag
        if isinstance(thing, tuple):
            return self._object(shape.tag, list(map(self.value, thing)))
        key = _content(thing)
        if key in self.by_content:
            return self.by_content[key]
        first = len(self.words) + 2
        made = self._object(shape.tag, [layout.UNSET] * len(shape.fields))
        self.note(thing, made)
        if key is not None:
            self.by_content[key] = made
        for at, name in enumerate(shape.fields, first):
            self._field(at, thing, name)
        return made

    def _field(self, at: int, thing: Any, name: str) -> None:
        self._unfilled.setdefault(name, []).append((at, thing))


def _content(thing: Any) -> Any:
    try:
        return thing if is_frozen(type(thing)) and hash(thing) is not None else None
    except TypeError:
        return None


class Marshaller(DataSegment, ABC):
    """The values of one call. They can be only of classes that were compiled, and functions stay in Python.

    `memory` is the module's, in words of 64 bits.
    """

    def __init__(self, module: ModuleInterface, base: int, memory: memoryview) -> None:
        super().__init__(module, base)
        self._constants, self.memory = module.image, memory

    def value(self, thing: Any) -> int:
        if thing is None or type(thing) is bool:
            return layout.NONE if thing is None else thing << 1
        return self._constants.by_id.get(id(thing)) or super().value(thing)

    def _text(self, text: str) -> int:
        return self._constants.by_content.get(text) or self._object(layout.TEXT, [ord(each) << 1 for each in text])

    def _function(self, thing: Any) -> int:
        return self._object(super()._function(thing), ())

    def _opaque(self, thing: Any) -> int:
        if any(hasattr(thing, name) for name in self._linking.folded):
            raise Unsupported(f"{type(thing).__name__} has an attribute that was compiled as a constant")
        return super()._opaque(thing)

    def _instance(self, thing: Any) -> int:
        return self._constants.by_content.get(_content(thing)) or super()._instance(thing)

    def _field(self, at: int, thing: Any, name: str) -> None:
        if name in self._linking.read:
            self._write(at, thing, name)

    def read(self, value: int) -> Any:
        """The Python value for a tagged one."""
        if not value & 1:
            return value >> 1
        if value == layout.NONE:
            return None
        if (found := self._constants.originals.get(value)) is not None:
            return found
        if (found := self.originals.get(value)) is not None:
            return found
        tag = value & 0xFFFFFFFF
        if kind := _KINDS.get(tag):
            return kind(self.contents(value))
        if tag == layout.FLOAT:
            return self.memory.cast("B").cast("d")[(value >> 35) + 1]
        if tag == layout.WORKED_SUM:
            worked = WorkedSum(self.contents(value))
            worked.text, worked.wrong = self.read(self.memory[(value >> 35) + 1])
            return worked
        for cls, shape in self._linking.shapes.items():
            if shape.tag == tag and issubclass(cls, tuple):
                return tuple.__new__(cls, self.contents(value))
        return self._unreadable(value)

    def items(self, value: int) -> list[int]:
        """The tagged values in an object."""
        header = self.memory[value >> 35]
        return self.memory[header >> 35 : (header >> 35) + (header & 0xFFFFFFFF)].tolist()

    def contents(self, value: int) -> list[Any]:
        """The Python values in an object."""
        return [self.read(each) if each & 1 else each >> 1 for each in self.items(value)]

    @abstractmethod
    def _unreadable(self, value: int) -> Any:
        """What stands for a value that is no number, text or sequence."""
