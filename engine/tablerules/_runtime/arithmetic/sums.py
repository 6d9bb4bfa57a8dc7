"""The fast search for adding and subtracting small whole numbers: subset sum by dynamic programming on bitsets.

A set of totals is the bits of one integer, so adding an item to them all is a shift. After each kind, the totals from
which the remaining items can't reach a goal are dropped. That ends dead paths early, and makes most of the others meet.
"""

from __future__ import annotations

from collections.abc import Sequence

from tablerules._runtime.arithmetic.combinations import Handful
from tablerules._runtime.arithmetic.endings import Ending
from tablerules._runtime.arithmetic.model import Arithmetic, Kind, Stock, WorkMeter
from tablerules._runtime.arithmetic.ratios import Ratio
from tablerules._runtime.arithmetic.syntax import Chain, Term
from tablerules._runtime.model.setup import bits

__translated__ = True  # To WebAssembly: see docs/native.md.

_WIDEST = 100_000


def can_solve(setup: Arithmetic, stock: Stock, target: Ratio) -> bool:
    """Whether the bitset forms can handle this puzzle."""
    signs = setup.signs
    # Brackets add nothing to a sum, or to a free mix, but they turn signs round in a pure difference.
    plain = signs == "+" or (signs == "+-" and setup.mix) or (signs in ("-", "+-") and not setup.brackets)
    return plain and target[0] >= 0 and all(kind.values[0] >= 0 for kind, _ in stock) and _reach(stock) <= _WIDEST


def _reach(stock: Stock) -> int:
    return sum((kind.values[-1] or 1) * count for kind, count in stock)


def lowest_bit(totals: int) -> int:
    """The least of a set of totals."""
    return (totals & -totals).bit_length() - 1


def _up(totals: int, values: tuple[int, ...]) -> int:
    moved = 0
    for value in values:
        moved |= totals << value
    return moved


def _down(totals: int, values: tuple[int, ...]) -> int:
    moved = 0
    for value in values:
        moved |= totals >> value
    return moved


class _Bits:
    """What the bitset forms share: each ending's goals as a bitset, and the work that each kind costs."""

    def __init__(self, stock: Stock, endings: Sequence[Ending], meter: WorkMeter) -> None:
        self.stock, self.endings, self.reach = stock, endings, _reach(stock)
        self.costs = [6 + len(kind.values) + self.reach * len(kind.values) // 600 for kind, _ in stock]
        meter.spend(sum(cost * count for cost, (_, count) in zip(self.costs, stock, strict=True)))
        self.goals = [bits([top for top, bottom in e.needs if bottom == 1 and top <= self.reach]) for e in endings]
        self.any_goal = 0
        for goals in self.goals:
            self.any_goal |= goals

    def _taken(self, counts: Sequence[int]) -> list[Kind]:
        return sorted(kind for (kind, _), count in zip(self.stock, counts, strict=True) for _ in range(count))

    def _finish(self, body: list[tuple[str, Kind]], totals: int, ending: int) -> Term:
        """The body, with the ending that the least of these totals needs."""
        labels, needs = self.endings[ending]
        signs = needs[lowest_bit(totals), 1]
        terms = [(sign, kind.label) for sign, kind in sorted(body)]
        return Chain((*terms, *zip(signs, labels, strict=True)))


class Unmixed(_Bits):
    """The `Form` in which all items are added, or all the others are taken from the first.

    A state is three sets: the sums; what is left of a first item once the others are taken from it; and, for a first
    item that is still to come, the sums counted down from the highest value.
    """

    def __init__(self, signs: str, stock: Stock, endings: Sequence[Ending], meter: WorkMeter) -> None:
        super().__init__(stock, endings, meter)
        self.adds, self.top = "+" in signs, max((kind.values[-1] for kind, _ in stock), default=0)
        self.start = (int(self.adds), 0, 1 << self.top if "-" in signs else 0)
        self.gaps = [tuple(self.top - value for value in kind.values) for kind, _ in stock]
        small = ~(-2 << self.top)
        sums, rests, owed = self.any_goal, self.any_goal & small, 0
        self.live = []
        for (kind, count), gaps in zip(reversed(stock), reversed(self.gaps), strict=True):
            self.live.append((sums, rests, owed))
            for _ in range(count):
                sums |= _down(sums, kind.values)
                owed |= (_up(owed, kind.values) | _up(rests, gaps)) & small
                rests |= _up(rests, kind.values) & small
        self.live.reverse()

    def branches(
        self, at: int, state: tuple[int, int, int], most: int, meter: WorkMeter
    ) -> list[tuple[int, tuple[int, int, int]]]:
        meter.spend(self.costs[at] * (most + 1))
        values, (sums, rests, owed), (live_sums, live_rests, live_owed) = self.stock[at][0].values, state, self.live[at]
        value, found = values[0], []
        for count in range(most + 1):
            if count and len(values) == 1:
                sums, rests, owed = sums << value, rests >> value | owed >> self.top - value, owed >> value
            elif count:
                sums = _up(sums, values)
                if rests or owed:
                    rests, owed = _down(rests, values) | _down(owed, self.gaps[at]), _down(owed, values)
            after = sums & live_sums, rests & live_rests, owed & live_owed
            if after != (0, 0, 0):
                found.append((count, after))
        return found

    def accepts(self, state: tuple[int, int, int], ending: int, meter: WorkMeter) -> bool:
        return bool((state[0] | state[1]) & self.goals[ending])

    def spell(self, combination: Handful, meter: WorkMeter) -> Term:
        counts, ending = combination
        taken, goals = self._taken(counts), self.goals[ending]
        totals = int(self.adds)
        for kind in taken:
            totals = _up(totals, kind.values)
        if totals & goals:
            return self._finish([("+", kind) for kind in taken], totals & goals, ending)
        for at, first in enumerate(taken):
            others, totals = taken[:at] + taken[at + 1 :], _up(1, first.values)
            for kind in others:
                totals = _down(totals, kind.values)
            if totals & goals:
                return self._finish([("+", first), *(("-", kind) for kind in others)], totals & goals, ending)
        raise AssertionError("only an accepted combination is spelt")


class Mixed(_Bits):
    """The `Form` in which each item may be added or subtracted.

    A state is the set of totals, with 0 at bit `reach` to make room for those below it.
    """

    def __init__(self, stock: Stock, endings: Sequence[Ending], meter: WorkMeter) -> None:
        super().__init__(stock, endings, meter)
        self.start = 1 << self.reach
        totals = self.any_goal << self.reach
        self.live = []
        for kind, count in reversed(stock):
            self.live.append(totals)
            for _ in range(count):
                totals |= _up(totals, kind.values) | _down(totals, kind.values)
        self.live.reverse()

    def branches(self, at: int, state: int, most: int, meter: WorkMeter) -> list[tuple[int, int]]:
        meter.spend(self.costs[at] * (most + 1))
        values, live, found = self.stock[at][0].values, self.live[at], []
        for count in range(most + 1):
            if count:
                state = _up(state, values) | _down(state, values)
            if state & live:
                found.append((count, state & live))
        return found

    def accepts(self, state: int, ending: int, meter: WorkMeter) -> bool:
        return bool(state >> self.reach & self.goals[ending])

    def spell(self, combination: Handful, meter: WorkMeter) -> Term:
        counts, ending = combination
        taken, reached = self._taken(counts), [self.start]
        for kind in taken:
            reached.append(_up(reached[-1], kind.values) | _down(reached[-1], kind.values))
        totals = reached.pop() >> self.reach & self.goals[ending]
        # Working back, adding is tried first. A goal is never below 0, so that leaves an added item to write first.
        wanted, body = 1 << lowest_bit(totals) + self.reach, []
        for kind, before in zip(reversed(taken), reversed(reached), strict=True):
            added = _down(wanted, kind.values) & before
            wanted = added or _up(wanted, kind.values) & before
            body.append(("+" if added else "-", kind))
        return self._finish(body, totals, ending)
