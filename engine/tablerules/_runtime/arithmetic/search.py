"""Chooses and runs the search for a puzzle's answers, and caches it.

Sums and differences of small whole numbers go to the bitset forms of `sums`, and all else to `expressions`. A search
depends only on the set-up, the target and how many items there are of each kind, so puzzles with different cards can
share one.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import gcd
from typing import NamedTuple

from tablerules._base import limits
from tablerules._base.errors import PlayFault
from tablerules._runtime.arithmetic import sums
from tablerules._runtime.arithmetic.combinations import CombinationGraph, Form, Handful, PathCounts
from tablerules._runtime.arithmetic.endings import endings
from tablerules._runtime.arithmetic.expressions import LONGEST, Expressions
from tablerules._runtime.arithmetic.model import Arithmetic, Stock, WorkMeter
from tablerules._runtime.arithmetic.ratios import Ratio
from tablerules._runtime.arithmetic.syntax import Term, ordered, words, write

__translated__ = True  # To WebAssembly: see docs/native.md.


class WrittenAnswer(NamedTuple):
    """An answer written out: its text, and the labels of the items in it."""

    text: str
    labels: tuple[str, ...]


class EquationSearch:
    """The answers for one set-up, stock and target: whether there are any, how many, and each of them.

    Each query gets a full work meter and a form that remembers nothing, so none depends on those asked before.
    """

    def __init__(self, setup: Arithmetic, stock: Stock, target: Ratio) -> None:
        if problem := setup.problem():
            raise PlayFault(problem)
        self.setup, self.target = setup, target
        if setup.reuse:
            stock = tuple((kind, setup.most or LONGEST) for kind, _ in stock)
        self.kinds = {kind.label: kind for kind, _ in stock}
        self.modifiers = tuple(each for each in stock if each[0].modifiers)
        # Items of several values come last: they spread a state out, and by then few totals still matter.
        self.plain = tuple(sorted((each for each in stock if each[0].values), key=lambda each: len(each[0].values)))
        self.total = sum(count for _, count in self.plain + self.modifiers)
        self.most = setup.most if setup.most is not None and setup.most < self.total else None
        self.adds_up = sums.can_solve(setup, self.plain, target)

    @cached_property
    def _sums(self) -> Form:
        setup, meter = self.setup, WorkMeter(self.setup)
        ends = endings(setup, self.modifiers, self.target, self.most or limits.CARDS)
        if setup.mix and setup.signs == "+-":
            # Small values first: they soon fill the gaps between totals, which leaves fewer different sets.
            return sums.Mixed(tuple(sorted(self.plain, key=lambda each: each[0].values[0])), ends, meter)
        return sums.Unmixed(setup.signs, self.plain, ends, meter)

    def _form(self, meter: WorkMeter) -> Form:
        if self.adds_up:
            return self._sums
        ends = endings(self.setup, self.modifiers, self.target, self.most or limits.CARDS)
        return Expressions(self.setup, self.plain, ends, meter)

    def _paths(self) -> CombinationGraph:
        meter = WorkMeter(self.setup)
        return CombinationGraph(self._form(meter), self.setup.least, self.most, meter)

    def _spelt(self, term: Term) -> WrittenAnswer:
        term = ordered(term, self.kinds.__getitem__)
        text = write(term)
        if len(text) > limits.FORMULA_LENGTH:
            raise WorkMeter(self.setup).too_much()
        return WrittenAnswer(text, tuple(words(term)))

    def spell(self, combination: Handful) -> WrittenAnswer:
        meter = WorkMeter(self.setup)
        return self._spelt(self._form(meter).spell(combination, meter))

    def __iter__(self) -> Iterator[WrittenAnswer]:
        paths = self._paths()
        return (self._spelt(paths.form.spell(combination, paths.meter)) for combination in paths)

    @cached_property
    def any(self) -> bool:
        return next(iter(self._paths()), None) is not None

    @cached_property
    def tally(self) -> PathCounts:
        return PathCounts(self._paths())

    @cached_property
    def largest(self) -> WrittenAnswer | None:
        combination = self.tally.largest()
        return self.spell(combination) if combination else None

    def shortest(self) -> WrittenAnswer | None:
        """An answer with the fewest items, found by iterative deepening, or None."""
        meter = WorkMeter(self.setup)
        if self.setup.reuse:
            return self._shortest_with_reuse(meter)
        form = self._form(meter)
        for size in range(self.setup.least, (self.most or self.total) + 1):
            for combination in CombinationGraph(form, size, size, meter):
                return self._spelt(form.spell(combination, meter))
        return None

    def _shortest_with_reuse(self, meter: WorkMeter) -> WrittenAnswer | None:
        """With reuse, every number in the answer is one and the same wild number, which counts as any value there."""
        labels = {value: kind.label for kind, _ in reversed(self.plain) for value in kind.values}
        wild = tuple(sorted(labels))
        form = Expressions(self.setup, (), (), meter)
        for size in range(self.setup.least, self._longest(wild) + 1):
            for ending in endings(self.setup, self.modifiers, self.target, size - 1):
                bag = (wild,) * min(size - len(ending.labels), LONGEST + 1)
                if term := form.express(bag, ending, lambda _, value: labels[value], meter):
                    return self._spelt(term)
        return None

    def _longest(self, values: tuple[int, ...]) -> int:
        """A size past which no shortest answer lies. Where none is known, the meter ends the search."""
        setup, (top, bottom), common = self.setup, self.target, 0
        for value in values:
            common = gcd(common, value)
        longest = setup.most or limits.WORK
        if not values or (top and not common):
            return 0
        if common and not self.modifiers and "/" not in setup.signs:
            if bottom > 1 or top % common:
                return 0
            if "-" not in setup.signs and values[0] >= 0:
                return min(longest, top // common + setup.least)
        return longest


@lru_cache(maxsize=16_384)
def shortest(setup: Arithmetic, stock: Stock, target: Ratio) -> WrittenAnswer | None:
    return EquationSearch(setup, stock, target).shortest()


_small = lru_cache(maxsize=256)(EquationSearch)
_large = lru_cache(maxsize=2)(EquationSearch)


def search(setup: Arithmetic, stock: Stock, target: Ratio) -> EquationSearch:
    """A search, shared with recent puzzles of the same kinds. Few are kept of those whose tally may be large."""
    small = not setup.reuse and sum(count for _, count in stock) <= 10
    return (_small if small else _large)(setup, stock, target)
