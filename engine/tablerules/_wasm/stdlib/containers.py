"""Lists, dicts, sets and ranges. A set keeps the order in which its items came, and no result may depend on that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from copy import copy
from typing import Any

from tablerules._runtime.model.slots import TrackedSlots
from tablerules._wasm import layout
from tablerules._wasm.stdlib import raw
from tablerules._wasm.stdlib.raw import replaces

__translated__ = True

Value = Any


class SequenceMethods:
    """The methods of tuples and lists."""

    def index(self: Value, wanted: Value) -> int:
        at = raw.position(self, wanted)
        assert at >= 0
        return at

    def count(self: Value, wanted: Value) -> int:
        return raw.count(self, wanted)

    def extend(self: Value, items: Value) -> None:
        self += items

    def pop(self: Value, at: int = -1) -> Value:
        found = self[at]
        for later in range(at % len(self) + 1, len(self)):
            self[later - 1] = self[later]
        raw.shorten(self, len(self) - 1)
        return found

    def remove(self: Value, wanted: Value) -> None:
        SequenceMethods.pop(self, SequenceMethods.index(self, wanted))

    def clear(self: Value) -> None:
        raw.shorten(self, 0)

    def reverse(self: Value) -> None:
        for at, each in enumerate(self[::-1]):
            self[at] = each

    def sort(self: Value, key: Value = None, reverse: bool = False) -> None:
        for at, each in enumerate(sorted(self, key=key, reverse=reverse)):
            self[at] = each


class Dict:
    """The core and `marshalling.py` know the order of the fields. `_missing` is, or makes, the value of a new key."""

    __slots__ = ("_keys", "_index", "_values", "_missing")

    def __init__(self, missing: Value) -> None:
        self._keys: list[Value] = []
        self._index = None
        self._values: list[Value] = []
        self._missing = missing

    def __len__(self) -> int:
        return len(self._keys)

    def __eq__(self: Value, other: Value) -> bool:
        return len(self) == len(other) and all(key in other and other[key] == self[key] for key in self._keys)

    def keys(self) -> list[Value]:
        return self._keys

    def values(self) -> list[Value]:
        return self._values

    def items(self) -> list[Value]:
        return list(zip(self._keys, self._values, strict=False))

    def elements(self) -> list[Value]:
        return [key for key, times in zip(self._keys, self._values, strict=False) for _ in range(times)]

    def get(self, key: Value, otherwise: Value = None) -> Value:
        at = raw.find(self, key)
        return otherwise if at < 0 else self._values[at]

    def setdefault(self, key: Value, otherwise: Value) -> Value:
        if (at := raw.find(self, key)) >= 0:
            return self._values[at]
        raw.file(self, key)
        self._values.append(otherwise)
        return otherwise

    def pop(self, key: Value, *otherwise: Value) -> Value:
        if (at := raw.find(self, key)) < 0:
            return otherwise[0]
        SequenceMethods.pop(self._keys, at)
        raw.index(self)
        return SequenceMethods.pop(self._values, at)

    def update(self: Value, other: Value) -> None:
        for key, value in other.items() if isinstance(other, dict) else other:
            self[key] = value


@replaces(dict)
def dict_of(pairs: Value = None) -> Value:
    made = Dict(raw.unset())
    if pairs is not None:
        Dict.update(made, pairs)
    return made


@replaces(dict.fromkeys)
def fromkeys(keys: Value, value: Value = None) -> Value:
    made: Value = Dict(raw.unset())
    for key in keys:
        made[key] = value
    return made


@replaces(TrackedSlots)
def watched(usual: Value, fetch: Value) -> Value:
    made = Dict(fetch)
    Dict.update(made, usual)
    return made


@replaces(Counter)
def counted(items: Value = ()) -> Value:
    made: Value = Dict(0)
    for each in items:
        made[each] += 1
    return made


class Set:
    """The core and `marshalling.py` know the order of the fields."""

    __slots__ = ("_keys", "_index", "_bits")

    def __init__(self) -> None:
        self._keys: list[Value] = []
        self._index = None
        self._bits = 0

    def __len__(self) -> int:
        return len(self._keys)

    def __hash__(self) -> int:
        return sum(map(hash, self._keys))

    def __eq__(self, other: Value) -> bool:
        return len(self._keys) == len(other) and self <= other

    def __le__(self, other: Value) -> bool:
        return all(each in other for each in self._keys)

    def add(self, item: Value) -> None:
        raw.add_all(self, (item,))

    def update(self, items: Value) -> None:
        raw.add_all(self, items)

    def isdisjoint(self: Value, items: Value) -> bool:
        return not raw.overlaps(self, items)

    def issubset(self, items: Value) -> bool:
        return self <= set(items)

    def issuperset(self: Value, items: Value) -> bool:
        return all(each in self for each in items)

    def intersection(self: Value, items: Value) -> Value:
        return {each for each in items if each in self}


@replaces(set, frozenset)
def set_of(items: Value = ()) -> Value:
    made = Set()
    raw.add_all(made, items)
    return made


def union(first: Value, second: Value) -> Value:
    return updated(set(first) if isinstance(first, set) else dict(first), second)


def updated(first: Value, second: Value) -> Value:
    assert isinstance(second, set) if isinstance(first, set) else isinstance(second, dict)
    first.update(second)
    return first


@replaces(range)
class Range:
    __slots__ = ("start", "stop", "step")

    def __init__(self, first: int, stop: int | None = None, step: int = 1) -> None:
        assert raw.is_small(first) and step > 0
        self.start, self.stop, self.step = 0 if stop is None else first, first if stop is None else stop, step

    def __len__(self) -> int:
        return max(0, (self.stop - self.start + self.step - 1) // self.step)

    def __iter__(self) -> Value:
        return [each for each in range(self.start, self.stop, self.step)] if len(self) < 64 else self._lazily()  # noqa: C416

    def _lazily(self) -> Iterator[int]:
        yield from range(self.start, self.stop, self.step)

    def __contains__(self, number: int) -> bool:
        return self.start <= number < self.stop and (self.step == 1 or not (number - self.start) % self.step)

    def __eq__(self, other: Value) -> bool:
        return list(self) == list(other)


def item_getter(items: Value) -> Value:
    return lambda key: items[key]


@replaces(copy)
def copied(thing: Value) -> Value:
    return thing.__copy__()


@replaces(bytes)
def bytes_of(items: Value) -> Value:
    return raw.retagged(tuple(items), layout.BYTES)
