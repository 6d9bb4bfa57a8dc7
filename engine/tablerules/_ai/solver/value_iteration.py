"""Value iteration over a graph of states.

Every value starts at the worst that any ending gives, and rises. So play that never ends, or that passes the horizon,
counts as the worst, and what a seat is found to be sure of is a true bound after any number of rounds.

Updates are made in place (Gauss-Seidel), in reverse topological order as far as there is one, so a game without cycles
takes one round: backward induction. Two seats with zero sum are solved by expectiminimax, once for each, and the gap
between their bounds is the error. In any other game each seat maximizes its own payoff (max-n).
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from tablerules._ai.solver.arrays import Array, spans
from tablerules._ai.solver.problem import Problem
from tablerules._ai.solver.state_graph import StateGraph
from tablerules._ai.solver.transitions import CHANCE
from tablerules._base.errors import UsageError
from tablerules._base.text import listed

TIE = 1e-11
_CLOSE = 1e-10
_WORTH_THREADS = 500_000
_MOST_ROUNDS = 20_000
_MOST_WORK = 6_000_000_000


class _StateBatch(NamedTuple):
    """States that are worked out together: they have one chooser and as many ways on, and don't lead to each other."""

    states: slice
    owner: int
    targets: Array
    odds: Array | None


class StateValues(NamedTuple):
    """The value of every state, and the `values` of the start to within `error`.

    `worths` has a row for each payoff and a column for each state. `rivals`: one's gain is the other's loss.
    """

    worths: Array
    values: list[float]
    error: float
    rivals: bool


def iterate(graph: StateGraph, problem: Problem) -> StateValues:
    """Find the value of every state in the graph, and the error that endless play and the horizon leave."""
    if not graph.endings:
        raise UsageError(f"with {listed(problem.seats)} at the table, {problem.game.name} never ends")
    sweep = _BellmanSweep(graph, problem)
    payoffs = np.array(list(graph.endings.values())).T
    worst, most = payoffs.min(axis=1), payoffs.max(axis=1)
    if problem.goal is None:
        worst[: problem.players], most[: problem.players] = 0, 1
    totals = payoffs.sum(axis=0)
    if problem.players == len(problem.choosers) == 2 and np.ptp(totals) < TIE:
        worths, error = sweep.zero_sum(sweep.start(payoffs, worst), float(totals[0]))
        values = (worths[:, sweep.root] + error).tolist()
        return StateValues(worths[:, sweep.place], values, error, True)
    # One more payoff, of 1 for every ending, tells how much of the play has been accounted for.
    payoffs, spread = np.vstack([payoffs, np.ones(len(totals))]), float(np.max(most - worst))
    worths, change = sweep.general_sum(sweep.start(payoffs, np.append(worst, 0)))
    error = (1 - worths[-1, sweep.root]) * spread + change
    if graph.beyond and problem.choosers:
        hopeful = worths.copy()
        hopeful[:-1, sweep.place[np.concatenate([numbers for numbers, _ in graph.beyond])]] = most[:, None]
        hopeful, change = sweep.general_sum(hopeful)
        error = max(error, np.abs(hopeful - worths)[:-1, sweep.root].max() + change)
    return StateValues(worths[:-1, sweep.place], worths[:-1, sweep.root].tolist(), max(0.0, float(error)), False)


class _BellmanSweep:
    """Applies the Bellman update to all states, in vectorized batches, from the endings back to the start.

    States are renumbered so that each batch is a slice. `place` maps the graph's numbers to the new ones.
    """

    def __init__(self, graph: StateGraph, problem: Problem) -> None:
        self._progress = problem.progress
        levels, self._circles = _levels(graph)
        degrees, owners = graph.degrees.all, graph.owners.all
        kinds = (levels.max() - levels).astype(np.int64) << 40 | (owners + 1).astype(np.int64) << 32 | degrees
        order = np.argsort(kinds, kind="stable")
        self.place = np.empty(graph.size, np.int32)
        self.place[order] = np.arange(graph.size)
        self.root, self._endings = int(self.place[0]), self.place[list(graph.endings)]
        bounds = [0, *(np.flatnonzero(np.diff(kinds[order])) + 1).tolist(), graph.size]
        self._batches = []
        for start, end in zip(bounds, bounds[1:], strict=False):
            if degree := degrees[order[start]]:
                ways, owner = graph.firsts.all[order[start:end]] + np.arange(degree)[:, None], int(owners[order[start]])
                odds = graph.odds.all[ways] if owner == CHANCE else None
                if odds is not None and (odds == odds[:, :1]).all():
                    odds = odds[:, 0].copy()
                self._batches.append(_StateBatch(slice(start, end), owner, self.place[graph.targets.all[ways]], odds))
        work = graph.targets.size + 2_000 * len(self._batches)
        self._rounds = min(_MOST_ROUNDS, _MOST_WORK // max(work, 1)) if self._circles else 1

    def start(self, payoffs: Array, worst: Array) -> Array:
        worths = np.repeat(worst[:, None], len(self.place), axis=1)
        worths[:, self._endings] = payoffs
        return worths

    def zero_sum(self, worths: Array, total: float) -> tuple[Array, float]:
        """Iterate a zero-sum game. Gives what each seat can be sure of, and half of the gap between them."""

        def improve(seat: int) -> float:
            mine = worths[seat]
            before = mine.sum()
            for states, owner, targets, odds in self._batches:
                found = mine.take(targets)
                mine[states] = (
                    _mean(found, odds) if odds is not None else (np.max if owner == seat else np.min)(found, 0)
                )
            return float(mine.sum() - before) / len(mine)

        with ThreadPoolExecutor(2) as threads:
            each = threads.map if len(self.place) > _WORTH_THREADS else map
            for done in range(1, self._rounds + 1):
                change = max(each(improve, (0, 1)))
                gap = total - float(worths[:, self.root].sum())
                self._progress("rounds", done)
                # Values spread back from the endings, and it takes a while for any to reach the start.
                if change < (_CLOSE / 100 if gap > 0.5 * abs(total) else max(_CLOSE, gap / 10_000)):
                    break
        return worths, max(0.0, gap / 2)

    def general_sum(self, worths: Array) -> tuple[Array, float]:
        """Iterate a general-sum game. Gives the values, and the last round's largest change.

        A chooser draws lots among the moves that are best for itself.
        """
        for done in range(1, self._rounds + 1):
            before = worths.copy() if self._circles else worths
            for states, owner, targets, odds in self._batches:
                found = worths.take(targets, axis=1)
                if odds is None:
                    tied = found[owner] >= found[owner].max(axis=0) - TIE
                    odds = tied / tied.sum(axis=0)
                worths[:, states] = _mean(found, odds)
            change = float(np.abs(worths - before).max()) if self._circles else 0.0
            self._progress("rounds", done)
            if change < _CLOSE:
                break
        return worths, change


def _mean(found: Array, odds: Array) -> Array:
    return np.einsum("...ij,ij->...j" if odds.ndim > 1 else "...ij,i->...j", found, odds)


def _levels(graph: StateGraph) -> tuple[Array, bool]:
    """Sort the states topologically, by Kahn's algorithm. Gives a level for each, and whether there are cycles.

    A state's level is lower than those that it leads to, but where play goes in circles. Circles are broken at the
    states that many lead to, such as the start of a turn, so that one round of the iteration carries values through a
    whole turn.
    """
    leading_here = np.bincount(graph.targets.all, minlength=graph.size).astype(np.int32)
    left, levels = leading_here.copy(), np.full(graph.size, -1, np.int32)
    ready, circles, level = np.flatnonzero(left == 0), False, 0
    while len(ready) or (levels < 0).any():
        if not len(ready):
            ready = np.flatnonzero((levels < 0) & (leading_here > 2 * leading_here.mean()) & (graph.degrees.all > 0))
            ready = (
                ready if len(ready) else np.flatnonzero((levels < 0) & (left < leading_here) & (graph.degrees.all > 0))
            )
            ready, circles = ready if len(ready) else np.flatnonzero(levels < 0)[:1], True
        levels[ready], level = level, level + 1
        targets, times = np.unique(
            graph.targets.all[spans(graph.firsts.all[ready], graph.degrees.all[ready])], return_counts=True
        )
        left[targets] -= times.astype(np.int32)
        ready = targets[(left[targets] == 0) & (levels[targets] < 0)]
    return levels, circles
