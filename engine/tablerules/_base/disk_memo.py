"""Memoization that outlasts the process, so that a command needn't import a parser to parse what it parsed last time.

Each memoized function has one table of pickled results. It is read from the disk cache at the first call, and written
back when the process ends, if it has grown. A result is unpickled only when it is asked for.
"""

from __future__ import annotations

import atexit
import marshal
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from typing import ParamSpec, TypeVar

from tablerules._base.disk_cache import DiskCache, key_of
from tablerules._base.folders import cache_home

P = ParamSpec("P")
T = TypeVar("T")
_TABLE_BYTES = 4_000_000
_FOLDER_BYTES = 40_000_000
_ENTRY_BYTES = 100
"""What an entry takes in memory, beside its result."""


def memoized_on_disk(facts: Callable[..., object] = lambda *args: args) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a pure function's results from run to run. Each call gets a copy, and what it raises is not remembered.

    `facts` gives, from the arguments, all that the result goes by beside the engine's source, as `key_of` wants it.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        table = _ResultTable(f"{function.__module__}.{function.__qualname__}")

        @wraps(function)
        def memoized(*args: P.args, **keywords: P.kwargs) -> T:
            key = sha256(ascii(facts(*args, **keywords)).encode()).digest()
            if (pickled := table.get(key)) is not None:
                return pickle.loads(pickled)
            result = function(*args, **keywords)
            with suppress(RecursionError):
                table.put(key, pickle.dumps(result))
            return result

        return memoized

    return decorate


class _ResultTable:
    """One function's results. When it is full, the least recently used go."""

    def __init__(self, name: str) -> None:
        self._name, self._lock = name, threading.Lock()
        self._store: DiskCache | None = None
        self._entries: dict[bytes, bytes] = {}
        self._size, self._has_grown = 0, False

    def get(self, key: bytes) -> bytes | None:
        with self._lock:
            if self._store is None:
                self._store = DiskCache(cache_home() / "parsed", _FOLDER_BYTES, holds_code=True)
                self._take_in(self._store)
                atexit.register(self.save)
            if (found := self._entries.pop(key, None)) is not None:
                self._entries[key] = found
            return found

    def put(self, key: bytes, pickled: bytes) -> None:
        with self._lock:
            if key not in self._entries and len(pickled) < _TABLE_BYTES // 4:
                self._entries[key], self._has_grown = pickled, True
                self._size += len(pickled) + _ENTRY_BYTES
                self._trim()

    def save(self) -> None:
        """Write the table, with whatever other processes have added to it since it was read."""
        with self._lock:
            if self._store and self._has_grown:
                self._take_in(self._store)
                self._store.write(key_of(self._name), marshal.dumps(self._entries))
                self._has_grown = False

    def _take_in(self, store: DiskCache) -> None:
        if data := store.read(key_of(self._name)):
            older = {key: each for key, each in marshal.loads(data).items() if key not in self._entries}
            self._entries = older | self._entries
            self._size = sum(map(len, self._entries.values())) + _ENTRY_BYTES * len(self._entries)
            self._trim()

    def _trim(self) -> None:
        while self._size > _TABLE_BYTES:
            self._size -= len(self._entries.pop(next(iter(self._entries)))) + _ENTRY_BYTES
