"""A choice of some items in an order: `some_of` with `in_order`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from typing import Any

from tablerules._base.value_types import Type
from tablerules._runtime.model.slots import Slots, spend
from tablerules._runtime.primitives.choices import Selections

__translated__ = True  # To WebAssembly: see docs/native.md.


class Arrangements(Selections):
    """The `ChoiceSpace` of ordered selections: as `Selections`, but another order is another choice."""

    def __init__(self, v: Slots, seat: int, items: Sequence[Any], kind: Type, hidden: bool, least: Any, most: Any):
        super().__init__(v, seat, items, kind, hidden, least, most)
        self.few = None

    def _rows(self, alike: Sequence[Sequence[Any]], size: int) -> int:
        spend(self._v, len(alike) + sum(map(len, alike)) * size // 4)
        return _rows(tuple(sorted(map(len, alike))), size)

    def count(self) -> int:
        return sum(self._rows(self._groups, size) for size in range(self._least, self._most + 1))

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        sizes = range(self._least, self._most + 1)
        return (row for size in sizes for row in _arranged(self._groups, size))

    def pick(self, index: int) -> tuple[Any, ...]:
        alike, size, row = self._groups, self._least, []
        while index >= (rows := self._rows(alike, size)):
            index, size = index - rows, size + 1
        for left in reversed(range(size)):
            for item, rest in _firsts(alike):
                if index < (rows := self._rows(rest, left)):
                    alike = rest
                    row.append(item)
                    break
                index -= rows
        return tuple(row)

    def read(self, text: str) -> tuple[Any, ...]:
        items = self._sorted()
        return tuple(items[index] for index in self._typed(items, text))

    def _with_more(self, taken: list[int], left: list[list[int]]) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
        for size in range(max(1, self._least - len(taken)), self._most - len(taken) + 1):
            yield from ((row[:1], (*taken, *row)) for row in _arranged(left, size))


def _firsts(alike: Sequence[Sequence[Any]]) -> Iterator[tuple[Any, list[Any]]]:
    """Each item that a row may begin with, and the groups that are then left."""
    return ((group[0], [*alike[:at], group[1:], *alike[at + 1 :]]) for at, group in enumerate(alike) if group)


def _arranged(alike: Sequence[Sequence[Any]], size: int) -> Iterator[tuple[Any, ...]]:
    if not size:
        return iter([()])
    return ((item, *row) for item, rest in _firsts(alike) for row in _arranged(rest, size - 1))


@lru_cache(maxsize=1024)
def _rows(sizes: tuple[int, ...], length: int) -> int:
    """How many different rows of this length can be made from groups of these sizes."""
    ways = [1] + [0] * length
    for size in sizes:
        ways = [sum(ways[n - k] * comb(n, k) for k in range(min(n, size) + 1)) for n in range(length + 1)]
    return ways[length]
