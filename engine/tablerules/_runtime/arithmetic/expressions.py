"""The general search, for any operators, with or without brackets, in exact fractions.

It is a meet-in-the-middle search with memoization: all that a few numbers make is worked out forwards and cached, and a
larger bag (multiset) of numbers is searched backwards from the goal, by asking what the rest must make for each value
of a small part.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import prod

from tablerules._runtime.arithmetic.combinations import Handful
from tablerules._runtime.arithmetic.endings import Ending
from tablerules._runtime.arithmetic.model import Arithmetic, Stock, WorkMeter
from tablerules._runtime.arithmetic.ratios import ZERO, Ratio, combine, ratio
from tablerules._runtime.arithmetic.syntax import Chain, Term, join, links

__translated__ = True  # To WebAssembly: see docs/native.md.

Values = tuple[int, ...]
Bag = tuple[Values, ...]
"""Numbers that are all to be used, in order, each as what it may count as."""
Table = dict[Ratio, None]
"""All that a bag makes, plainest first."""
Plan = tuple[Values, int] | tuple["Plan", str, "Plan"]
"""A number and what it counts as, or two plans and their sign."""

LONGEST = 60
"""The most numbers in one expression, which bounds the recursion and the brackets."""
_CHEAP = 400
"""A table is worth building for look-ups alone if it takes no more pairs of values than this."""
_KEPT = 150_000
"""The most values kept in cached tables."""


class _Cache:
    """The tables of values that all searches share. It is emptied when it is full."""

    def __init__(self) -> None:
        self.tables: dict[tuple[str, bool, Bag], Table] = {}
        self.size = 0

    def keep(self, key: tuple[str, bool, Bag], table: Table) -> None:
        if self.size + len(table) > _KEPT:
            self.tables, self.size = {}, 0
        if len(table) <= _KEPT:
            self.tables[key] = table
            self.size += len(table) + 5


_CACHE = _Cache()


def shared_table(signs: str, brackets: bool, bag: Bag, pairs: list[tuple[Table, Table]]) -> Table:
    """As `table_of`, from the cache if it is there."""
    if (table := _CACHE.tables.get((signs, brackets, bag))) is None:
        _CACHE.keep((signs, brackets, bag), table := table_of(signs, brackets, bag, pairs))
    return table


def table_of(signs: str, brackets: bool, bag: Bag, pairs: list[tuple[Table, Table]]) -> Table:
    """All that a bag makes, given what the two parts make of each of its cuts. A lone number has no cuts."""
    values = set() if pairs else {(value, 1) for value in bag[0]}
    for small, rest in pairs:
        for sign in signs:
            values |= combine(rest, sign, small)
            if brackets and sign in "-/":
                values |= combine(small, sign, rest)
    # wasm: no two values have the same key, so the set's own order is lost.
    return dict.fromkeys(sorted(values, key=lambda value: (value[1], value[0] < 0, abs(value[0]))))


def cuts_of(bag: Bag, brackets: bool) -> Sequence[tuple[Bag, Bag]]:
    """Each way to cut a bag in two for its last operation, the smaller part first. Without brackets, one number."""
    if brackets:
        return _halves(bag)
    return [(bag[at : at + 1], bag[:at] + bag[at + 1 :]) for at in map(bag.index, dict.fromkeys(bag))]


@lru_cache(maxsize=1024)
def _halves(bag: Bag) -> tuple[tuple[Bag, Bag], ...]:
    cuts: list[tuple[Bag, Bag]] = [((), ())]
    for each in dict.fromkeys(bag):
        count = bag.count(each)
        cuts = [(some + (each,) * n, rest + (each,) * (count - n)) for some, rest in cuts for n in range(count + 1)]
    found = [(small, rest) for small, rest in cuts if small and (len(small), small) <= (len(rest), rest)]
    return tuple(sorted(found, key=lambda pair: len(pair[0])))


class ExpressionSearch:
    """Finds an expression in which a bag of numbers makes a goal.

    Work is charged as if the shared cache were empty, so whether the limit is reached never depends on earlier
    searches.
    """

    def __init__(self, signs: str, brackets: bool, meter: WorkMeter) -> None:
        self.signs, self.brackets, self.meter = signs, brackets, meter
        self._allows = ["+" in signs, "-" in signs, "*" in signs, "/" in signs]
        self.tables: dict[Bag, Table] = {}
        self.cheap: dict[Bag, Table | None] = {}
        self.cuts: dict[Bag, Sequence[tuple[Bag, Bag]]] = {}
        self.failed: set[tuple[Bag, Ratio]] = set()

    def _cuts(self, bag: Bag) -> Sequence[tuple[Bag, Bag]]:
        if bag not in self.cuts:
            if len(bag) > LONGEST:
                raise self.meter.too_much()
            halves = prod(bag.count(each) + 1 for each in dict.fromkeys(bag))
            self.meter.spend(40 * halves if self.brackets else 10 * len(bag))
            self.cuts[bag] = cuts_of(bag, self.brackets)
        return self.cuts[bag]

    def _table(self, bag: Bag) -> Table:
        if bag in self.tables:
            return self.tables[bag]
        pairs = [(self._table(small), self._table(rest)) for small, rest in self._cuts(bag)] if bag[1:] else []
        self.meter.spend(sum(5 * len(self.signs) * (len(small) * len(rest) + 1) for small, rest in pairs))
        table = self.tables[bag] = shared_table(self.signs, self.brackets, bag, pairs)
        return table

    def _cheap_table(self, bag: Bag) -> Table | None:
        if bag not in self.cheap:
            self.cheap[bag], pairs = None, 0
            for small, rest in self._cuts(bag) if bag[1:] else ():
                left, right = self._cheap_table(small), self._cheap_table(rest)
                if left is None or right is None or (pairs := pairs + len(left) * len(right)) > _CHEAP:
                    return None
            self.cheap[bag] = self._table(bag)
        return self.cheap[bag]

    def plan(self, bag: Bag, goal: Ratio) -> Plan | None:
        """An expression tree that uses the whole bag and equals the goal, or None."""
        if len(bag) == 1:
            return (bag[0], goal[0]) if goal[1] == 1 and goal[0] in bag[0] else None
        if (bag, goal) in self.failed:
            return None
        for small, rest in self._cuts(bag):
            known, values = self._cheap_table(rest), self._table(small)
            self.meter.spend(8 + (3 * len(self.signs) + 2) * len(values))
            for value in values:
                for sign, other, turned in self._undo(value, goal, rest):
                    if (known is None or other in known) and (found := self.plan(rest, other)):
                        part = self.plan(small, value)
                        assert part
                        return (part, sign, found) if turned else (found, sign, part)
        self.failed.add((bag, goal))
        return None

    def _undo(self, value: Ratio, goal: Ratio, rest: Bag) -> Iterator[tuple[str, Ratio, bool]]:
        """Invert the last operation: each sign, what the rest must then make, and whether the value is on the left."""
        (a, b), (c, d), (adds, subtracts, multiplies, divides) = goal, value, self._allows
        if adds:
            yield "+", ratio(a * d - c * b, b * d), False
        if subtracts:
            yield "-", ratio(a * d + c * b, b * d), False
            if self.brackets:
                yield "-", ratio(c * b - a * d, b * d), True
        if c and multiplies:
            yield "*", ratio(a * d, b * c), False
        if c and divides:
            yield "/", ratio(a * c, b * d), False
            if a and self.brackets:
                yield "/", ratio(c * b, d * a), True
        if not a and not c:
            # Nothing times anything is nothing, so whatever the rest makes will do.
            if multiplies:
                yield "*", (prod(values[0] for values in rest), 1), False
            elif divides and self.brackets:
                yield from (("/", other, True) for other in self._table(rest) if other != ZERO)


class Expressions:
    """The `Form` for any operators. Its state is the bag taken so far, which is searched once it is complete."""

    def __init__(self, setup: Arithmetic, stock: Stock, endings: Sequence[Ending], meter: WorkMeter) -> None:
        self.stock, self.endings = stock, endings
        self.start: Bag = ()
        self.searches = [
            ExpressionSearch(signs, setup.brackets, meter) for signs in ([setup.signs] if setup.mix else setup.signs)
        ]

    def branches(self, at: int, state: Bag, most: int, meter: WorkMeter) -> list[tuple[int, Bag]]:
        meter.spend((most + 1) * (12 + most + len(state)))
        return [(count, state + (self.stock[at][0].values,) * count) for count in range(most + 1)]

    def accepts(self, state: Bag, ending: int, meter: WorkMeter) -> bool:
        return self._solve(state, self.endings[ending], meter) is not None

    def spell(self, combination: Handful, meter: WorkMeter) -> Term:
        counts, ending = combination
        taken = [kind for (kind, _), count in zip(self.stock, counts, strict=True) for _ in range(count)]

        def label(values: Values, _: int) -> str:
            return taken.pop([kind.values for kind in taken].index(values)).label

        term = self.express(tuple(kind.values for kind in taken), self.endings[ending], label, meter)
        assert term
        return term

    def express(self, bag: Bag, ending: Ending, label: Callable[[Values, int], str], meter: WorkMeter) -> Term | None:
        """A way for the whole bag and the ending to make the target, in the words that `label` gives."""
        if not (solved := self._solve(bag, ending, meter)):
            return None
        plan, signs = solved
        return Chain((*links(_term(plan, label)), *zip(signs, ending.labels, strict=True)))

    def _solve(self, bag: Bag, ending: Ending, meter: WorkMeter) -> tuple[Plan, str] | None:
        bag = tuple(sorted(bag))
        for maker in self.searches:
            for goal, signs in ending.needs.items():
                meter.spend(10)
                if plan := maker.plan(bag, goal):
                    return plan, signs
        return None


def _term(plan: Plan, label: Callable[[Values, int], str]) -> Term:
    if len(plan) == 2:
        return label(*plan)
    return join(_term(plan[0], label), plan[1], _term(plan[2], label))
