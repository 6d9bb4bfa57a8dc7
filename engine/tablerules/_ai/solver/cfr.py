"""CFR+ (counterfactual regret minimization), for games of imperfect information.

Round after round, each seat in turn leans toward the moves that it regrets not having made (regret matching, with
regrets floored at 0). The answer is the average of the strategies played, each weighted by the square of its round's
number. With two players and zero sum, that converges to a Nash equilibrium. Otherwise it need not, so the
exploitability is always measured, by best responses, and given as the error.

The tree is never walked. Strategies are in sequence form, with a number for each of a seat's lines (see
`InformationSets`), so a round is a few array operations over the tree's endings.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from tablerules._ai.solver.arrays import Array
from tablerules._ai.solver.game_tree import GameTree, InformationSets
from tablerules._ai.solver.problem import Problem

_CLOSE = 1e-5
_MOST_ROUNDS = 20_000
_MOST_WORK = 500_000_000


class Equilibrium(NamedTuple):
    """An approximate equilibrium: a strategy for each seat, and the expected payoffs.

    `odds` has each seat's odds of each of its lines. `error` is the exploitability: all that the seats could gain by
    changing. `rivals` is whether two seats both choose, and one's gain is the other's loss.
    """

    odds: list[Array]
    values: list[float]
    error: float
    rivals: bool


class _RegretMinimizer:
    """One seat's cumulative `regrets` and average strategy (`played`), as arrays indexed by line."""

    def __init__(self, choices: InformationSets) -> None:
        self.size = len(choices.texts)
        firsts = np.array([*choices.situations.values()], np.intp)
        self._led_by = np.array([line for _, line in choices.situations], np.intp)
        self._situation = np.repeat(np.arange(-1, len(firsts)), np.diff([0, *firsts, self.size]))
        depths = [0] * self.size
        for line in range(1, self.size):
            depths[line] = depths[self._led_by[self._situation[line]]] + 1
        by_depth = [np.flatnonzero(np.array(depths) == depth) for depth in range(1, max(depths) + 1)]
        self._levels = [
            (lines, *np.unique(self._situation[lines], return_index=True, return_inverse=True)) for lines in by_depth
        ]
        self.regrets, self.played = np.zeros(self.size), np.zeros(self.size)

    def odds(self, weights: Array) -> Array:
        """Regret matching: odds in proportion to the weights in each information set, or even if all are 0."""
        groups = self._situation + 1
        weights = weights + (np.bincount(groups, weights) == 0)[groups]
        return weights / np.bincount(groups, weights)[groups]

    def reach(self, odds: Array) -> Array:
        """The realization plan: for each line, the product of the seat's own odds on the way to it."""
        reach = np.ones(self.size)
        for lines, *_ in self._levels:
            reach[lines] = reach[self._led_by[self._situation[lines]]] * odds[lines]
        return reach

    def regret(self, worths: Array, odds: Array) -> None:
        """Update the regrets, deepest lines first, from counterfactual values. It overwrites `worths`."""
        for lines, situations, _, groups in reversed(self._levels):
            expected = np.bincount(groups, worths[lines] * odds[lines])
            self.regrets[lines] = np.maximum(0, self.regrets[lines] + worths[lines] - expected[groups])
            worths += np.bincount(self._led_by[situations], expected, self.size)

    def best_response(self, worths: Array) -> tuple[float, Array]:
        """The value and odds of a best response, from counterfactual values. It overwrites `worths`."""
        chosen = np.zeros(self.size)
        for lines, situations, firsts, groups in reversed(self._levels):
            most = np.maximum.reduceat(worths[lines], firsts)
            chosen[lines] = worths[lines] >= most[groups] - 1e-15
            worths += np.bincount(self._led_by[situations], most, self.size)
        return float(worths[0]), self.odds(chosen)


def find_equilibrium(tree: GameTree, problem: Problem) -> Equilibrium:
    """Run CFR+ until the exploitability is small or the rounds run out. A lone chooser needs only a best response."""
    seats, choosers = [_RegretMinimizer(each) for each in tree.choices], problem.choosers
    lines, payoffs = (np.array([key[part] for key in tree.endings]).T for part in (0, 1))
    chances = np.array(list(tree.endings.values()))

    def reached(reaches: list[Array], without: int = -1) -> Array:
        return chances * np.prod([reaches[seat][lines[seat]] for seat in choosers if seat != without], axis=0)

    def worths(reaches: list[Array], seat: int) -> Array:
        return np.bincount(lines[seat], reached(reaches, seat) * payoffs[seat], seats[seat].size)

    def judged(odds: list[Array]) -> Equilibrium:
        reaches = [seat.reach(each) for seat, each in zip(seats, odds, strict=True)]
        values = payoffs @ reached(reaches)
        gains = sum(seats[seat].best_response(worths(reaches, seat))[0] - values[seat] for seat in choosers)
        rivals = len(seats) == len(choosers) == 2 and bool(np.ptp(payoffs.sum(axis=0)) < 1e-11)
        return Equilibrium(odds, values.tolist(), max(0.0, float(gains)), rivals)

    odds = [seat.odds(seat.regrets) for seat in seats]
    reaches = [seat.reach(each) for seat, each in zip(seats, odds, strict=True)]
    if len(choosers) < 2:
        for seat in choosers:
            odds[seat] = seats[seat].best_response(worths(reaches, seat))[1]
        return judged(odds)
    rounds = min(_MOST_ROUNDS, _MOST_WORK // len(chances))
    for done in range(1, rounds + 1):
        for seat in choosers:
            seats[seat].regret(worths(reaches, seat), odds[seat])
            odds[seat] = seats[seat].odds(seats[seat].regrets)
            reaches[seat] = seats[seat].reach(odds[seat])
            seats[seat].played += done * done * reaches[seat]
        if done % 100 == 0 or done == rounds:
            problem.progress("rounds", done)
            found = judged([seat.odds(seat.played) for seat in seats])
            if found.error <= _CLOSE * np.ptp(payoffs):
                break
    return found
