"""What translated code has in place of Python's built-in classes and standard library. Python never runs any of it."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from tablerules._wasm import layout
from tablerules._wasm.library import containers, iterating, moves, numbers, raw, texts
from tablerules._wasm.library.containers import Dict, Items, Range, Set
from tablerules._wasm.library.texts import Bytes, Text

__all__ = ["Dict", "Items", "Text", "containers", "iterating", "moves", "numbers", "raw", "texts"]
CLASSES: list[tuple[int | None, type]] = [
    *((layout.TUPLE, Items), (layout.LIST, Items), (layout.DICT, Dict), (layout.SET, Set), (layout.RANGE, Range)),
    *((layout.WORD, Text), (layout.TEXT, Text), (layout.BYTES, Bytes)),
    *((None, numbers.WholeNumber), (layout.WIDE, numbers.WholeNumber), (layout.FRACTION, numbers.Ratio)),
]
"""The class that has the methods for each built-in tag."""
STAND_INS: dict[type, type] = {tuple: Items, list: Items, dict: Dict, set: Set, frozenset: Set, str: Text}
EAGER_METHODS = ("join", "extend", "update")
"""These read the whole of a generator, and so are handed a list."""
_CACHED = type(lru_cache(len))


def stand_in(function: Any) -> Any:
    try:
        return raw.REPLACED.get(function, function)
    except TypeError:
        return function


def is_cached(function: Any) -> bool:
    return isinstance(function, _CACHED)
