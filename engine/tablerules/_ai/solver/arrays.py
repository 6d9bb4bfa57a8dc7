"""Arrays that grow, and a table that numbers a great many keys at once."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class GrowingArray:
    """A NumPy array that can be extended in amortized constant time. `all` is a view of what it holds."""

    def __init__(self, kind: Any, *width: int) -> None:
        self._room, self.size = np.zeros((64, *width), kind), 0

    @property
    def all(self) -> Array:
        return self._room[: self.size]

    def extend(self, items: Any) -> None:
        start, self.size = self.size, self.size + len(items)
        if self.size > len(self._room):
            room = np.zeros((self.size * 3 // 2, *self._room.shape[1:]), self._room.dtype)
            room[:start], self._room = self._room[:start], room
        if len(items):
            self._room[start : self.size] = items


class KeyIndex:
    """A vectorized hash table, with linear probing, that numbers 64-bit keys as it meets them.

    Keys must be well mixed already, and never 0.
    """

    def __init__(self) -> None:
        self.keys = GrowingArray(np.uint64)
        self._numbers = np.full(16, -1, np.int32)

    def number(self, keys: Array) -> tuple[Array, Array]:
        """Add any keys that are new. Gives each key's number, and the index in `keys` of each new one, by number."""
        numbers = self.find(keys)
        unknown = np.flatnonzero(numbers < 0)
        new, first, which = np.unique(keys[unknown], return_index=True, return_inverse=True)
        start = self.keys.size
        numbers[unknown] = start + which
        self.keys.extend(new)
        if self.keys.size * 2 > len(self._numbers):
            self._numbers, start = np.full(1 << (self.keys.size * 3).bit_length(), -1, np.int32), 0
        self._place(np.arange(start, self.keys.size, dtype=np.int32))
        return numbers, unknown[first]

    def find(self, keys: Array) -> Array:
        """The number of each key, or -1."""
        at = self._home(keys)
        numbers, known = self._numbers[at], self.keys.all
        waiting = np.flatnonzero((numbers >= 0) & (known[numbers] != keys)) if len(known) else at[:0]
        while len(waiting):
            at[waiting] = (at[waiting] + 1) % len(self._numbers)
            found = numbers[waiting] = self._numbers[at[waiting]]
            waiting = waiting[(found >= 0) & (known[found] != keys[waiting])]
        return numbers

    def _home(self, keys: Array) -> Array:
        return (keys & np.uint64(len(self._numbers) - 1)).astype(np.intp)

    def _place(self, numbers: Array) -> None:
        at = self._home(self.keys.all[numbers])
        while len(numbers):
            free = self._numbers[at] < 0
            self._numbers[at[free]] = numbers[free]
            left = self._numbers[at] != numbers
            numbers, at = numbers[left], (at[left] + 1) % len(self._numbers)


def spans(starts: Array, sizes: Array) -> Array:
    """Concatenate the ranges that have these starts and sizes."""
    ends = np.cumsum(sizes, dtype=np.int64)
    return np.repeat(starts - ends + sizes, sizes) + np.arange(ends[-1] if len(ends) else 0)
