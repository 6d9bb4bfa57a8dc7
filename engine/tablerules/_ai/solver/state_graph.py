"""Enumerating the states of a game of perfect information, breadth first, with the transitions between them.

So that a hopeless game is refused quickly, the budget is released by degrees, as the states found come to cover those
of a few random games.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from itertools import islice
from random import Random

import numpy as np

from tablerules._ai.solver.arrays import Array, GrowingArray, KeyIndex
from tablerules._ai.solver.batch_expansion import BatchExpander
from tablerules._ai.solver.transitions import CHANCE, Stop, TransitionModel
from tablerules._base.randomness import Draw
from tablerules._compiler.ir import chance_nodes

_MOST_AT_ONCE = 150_000
_WAYS_A_STATE = 5
_TRIAL = 0.15
"""The part of the budget that any game gets, however little of it has been covered."""
_DEEP, _RUNS_A_BATCH = 500, 100
"""A graph that is deep and narrow takes long for its size, so after the first batches each is charged for."""


class StateGraph:
    """The reachable states and their transitions, as adjacency arrays.

    States are numbered as they are found. Each has an owner (the seat that chooses, or `CHANCE`), and `degrees` ways
    on, which start at `firsts` in `targets` and `odds`. One with no ways on is an ending, or else lies beyond the
    horizon.
    """

    def __init__(self, stops: TransitionModel) -> None:
        self._stops, self._problem, self._runs = stops, stops.problem, 0.0
        self._rows = BatchExpander(stops, self)
        self.states = KeyIndex()
        self.owners, self.firsts, self.degrees = GrowingArray(np.int8), GrowingArray(np.int32), GrowingArray(np.int32)
        self.targets, self.odds = GrowingArray(np.int32), GrowingArray(np.float64)
        self.endings: dict[int, tuple[float, ...]] = {}
        self.beyond: list[tuple[Array, Array]] = []
        """The numbers and rows of the states that have a number past the horizon."""
        self._waiting: deque[tuple[Array, Array]] = deque()
        self._horizon, self._covered = 0, 0.0
        self._met = np.array(_met_in_play(stops), np.uint64)
        self._batches = 0
        stops.plugins.hold_to_it()
        self._found(self._rows.passed(self._rows.row(Stop("pass", stops.program.start), stops.blank)))

    @property
    def size(self) -> int:
        return self.states.keys.size

    def explore(self, horizon: int) -> None:
        """Expand every reachable state whose numbers are within the horizon, going on from any earlier call."""
        self._horizon, deferred, self.beyond = horizon, self.beyond, []
        for numbers, rows in deferred:
            self._queue(numbers, rows)
        while self._waiting:
            some = [self._waiting.popleft()]
            while self._waiting and sum(len(numbers) for numbers, _ in some) < _MOST_AT_ONCE // _WAYS_A_STATE:
                some.append(self._waiting.popleft())
            self._expand(*(np.concatenate(each) for each in zip(*some, strict=True)))
            self._batches += 1
            if self._batches % _DEEP == 0:
                self._look_for_endless_loop(self._waiting)
                self.count_runs(_DEEP * _RUNS_A_BATCH * (self._batches > 2 * _DEEP))
            self._problem.progress("states", self.size)
            budget = self._problem.budget
            self._afford(max(self.size / budget.states, self.targets.size / budget.states / _WAYS_A_STATE), 2)
        self._look_for_endless_loop(self.beyond)

    def _look_for_endless_loop(self, frontier: Iterable[tuple[Array, Array]]) -> None:
        """Play some of these states on to an ask. If that takes long, go on as play would, and so raise its fault."""
        draw = _drawing(Random(0))
        for _, rows in islice(frontier, 3):
            stop, v = self._rows.slots(rows[-1])
            for done in range(_DEEP + 1):
                if stop.kind != "chance":
                    break
                chance_nodes.resume(self._stops.program if done < _DEEP else self._stops.unpaused, v, stop.at, draw)
                stop = self._stops.stop_of(v)

    @property
    def runs_left(self) -> float:
        return max(_TRIAL, self._covered**3) * self._problem.budget.runs - self._runs

    def count_runs(self, runs: float) -> None:
        self._runs += runs
        self._afford(self._runs / self._problem.budget.runs, 3)

    def _afford(self, spent: float, caution: int) -> None:
        """Refuse the game if it has `spent` a greater part of the budget than it has earned.

        A game is given more as the states found come to cover those that are met in play.
        """
        if spent > max(_TRIAL, self._covered**caution):
            self._covered = float(np.mean(self.states.find(self._met) >= 0))
            if spent > self._covered**caution:
                share = f", which cover only {self._covered:.0%} of a typical game" if self._covered < 0.95 else ""
                raise self._problem.too_large(f"it has more than {self.size:,} states{share}")

    def _expand(self, numbers: Array, rows: Array) -> None:
        step = self._rows.step(rows, _MOST_AT_ONCE)
        if step is None:
            half = len(rows) // 2
            self._waiting.appendleft((numbers[half:], rows[half:]))
            self._expand(numbers[:half], rows[:half])
            return
        owners, degrees, results = step
        odds, after = self._rows.successors(rows, results)
        # Whoever can win outright will, so what else might have followed needn't be found. It may have no end.
        source = np.repeat(np.arange(len(rows)), degrees)
        wins = (self._rows.winners(after) == owners[source]) & (owners[source] != CHANCE)
        if wins.any():
            kept = wins | (np.bincount(source[wins], minlength=len(rows)) == 0)[source]
            odds, after, degrees = odds[kept], after[kept], np.bincount(source[kept], minlength=len(rows))
        targets = self._found(after)
        self.owners.all[numbers], self.degrees.all[numbers] = owners, degrees
        self.firsts.all[numbers] = self.targets.size + np.cumsum(degrees) - degrees
        self.targets.extend(targets)
        self.odds.extend(odds)

    def _found(self, rows: Array) -> Array:
        """Number these states, and record each new one as an ending or queue it."""
        numbers, new = self.states.number(self._rows.keys(rows))
        for array in (self.owners, self.firsts, self.degrees):
            array.extend(np.zeros(len(new), np.int8))
        fresh, rows = numbers[new], rows[new]
        codes = np.unique(rows[:, 0]).tolist()
        is_over = np.isin(rows[:, 0], [code for code in codes if self._rows.values[code].kind == "end"])
        for number, code in zip(fresh[is_over].tolist(), rows[is_over, 0].tolist(), strict=True):
            self.endings[number] = self._rows.values[code].at
        self._queue(fresh[~is_over], rows[~is_over])
        return numbers

    def _queue(self, numbers: Array, rows: Array) -> None:
        near = self._rows.sizes(rows) <= self._horizon
        for some, queue in ((near, self._waiting), (~near, self.beyond)):
            if some.any():
                queue.append((numbers[some], rows[some]))


def _drawing(rng: Random) -> Draw:
    return lambda odds: rng.randrange(odds) if isinstance(odds, int) else rng.choices(range(len(odds)), odds)[0]


def _met_in_play(stops: TransitionModel) -> list[int]:
    """The keys of the states in a few random games."""
    rng, keys, program = Random(0), list[int](), stops.program
    horizon, draw = stops.horizon(), _drawing(rng)

    for _ in range(8):
        stop, v, steps = Stop("pass", program.start), stops.blank[:], 0
        while stop.kind != "end" and (steps := steps + 1) < 600:
            if stop.kind != "pass":
                keys.append(stops.key(stop, v))
            if stop.kind in ("chance", "pass"):
                chance_nodes.resume(program, v, stop.at, draw)
                stop = stops.stop_of(v)
            else:
                _, stop, v = rng.choice(list(stops.branches(stop, v.copy)[1]))
            if any(type(v[slot]) is int and stops.grows(slot) and abs(v[slot]) > horizon for slot in stops.live(stop)):
                break
    return keys or [stops.key(stop, v)]
