"""Stand-ins for the few parts of `_runtime.arithmetic` that can't be translated: its caches, and its use of Unicode."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from tablerules._runtime.arithmetic import expressions, search, sums, syntax
from tablerules._runtime.arithmetic.expressions import Bag, Table
from tablerules._runtime.arithmetic.model import Arithmetic, Stock
from tablerules._runtime.arithmetic.ratios import Ratio
from tablerules._runtime.primitives import choices
from tablerules._wasm import layout
from tablerules._wasm.stdlib import raw
from tablerules._wasm.stdlib.containers import SequenceMethods
from tablerules._wasm.stdlib.raw import replaces

__translated__ = True

Value = Any
_FEW_PAIRS = 1_000
_LOWER_CASE, _TO_UPPER_CASE = range(ord("a"), ord("z") + 1), ord("A") - ord("a")
_IN_WORDS = tuple(syntax.is_word(chr(point)) for point in range(128))


class WorkedSumFields:
    """A `WorkedSum` is a tuple whose spare word holds its attributes. `marshalling.py` knows their order."""

    index, count = SequenceMethods.index, SequenceMethods.count

    @property
    def text(self) -> str:
        return raw.spare(self)[0]

    @property
    def wrong(self) -> str:
        return raw.spare(self)[1]


@replaces(choices.worked_sum)
def worked_sum(items: Value, text: str, size: int) -> Value:
    return raw.with_spare(raw.retagged(items, layout.WORKED_SUM), (text, ""))


@replaces(Arithmetic.problem)
def no_problem(setup: Arithmetic) -> None:
    """The checker has refused any set-up that has one."""


@replaces(search.search)
def unshared(setup: Arithmetic, stock: Stock, target: Ratio) -> search.EquationSearch:
    """A search changes as it is used, and nothing that is remembered may."""
    return search.EquationSearch(setup, stock, target)


@replaces(expressions.shared_table)
def remembered_if_small(signs: str, brackets: bool, bag: Bag, pairs: list[tuple[Table, Table]]) -> Table:
    if sum(len(small) * len(rest) for small, rest in pairs) > _FEW_PAIRS:
        return expressions.table_of(signs, brackets, bag, pairs)
    return _small_table(signs, brackets, bag)


@lru_cache
def _small_table(signs: str, brackets: bool, bag: Bag) -> Table:
    cuts = expressions.cuts_of(bag, brackets) if bag[1:] else ()
    pairs = [(_small_table(signs, brackets, small), _small_table(signs, brackets, rest)) for small, rest in cuts]
    return expressions.table_of(signs, brackets, bag, pairs)


@replaces(sums.lowest_bit)
def lowest_bit(bits: int) -> int:
    """A wide number can be shifted natively, but not negated."""
    assert bits
    at = 0
    while not bits >> at & 1:
        at += 1
    return at


@replaces(syntax.is_word)
def is_ascii_word(text: str) -> bool:
    """Any other letter traps."""
    return bool(text) and all(_IN_WORDS[point] for point in raw.retagged(text, layout.TUPLE))


@replaces(syntax.fold)
def in_capitals(word: str) -> str:
    assert is_ascii_word(word)
    points = raw.retagged(word, layout.TUPLE)
    return raw.retagged([each + _TO_UPPER_CASE if each in _LOWER_CASE else each for each in points], layout.TEXT)
