"""Finding the successors of a great many states at once, by memoizing each step on what it reads.

A state is a row of codes: one for its stop, and one for the value of each slot that is live there. A step mostly reads
only a few of those, so it is run once for each different set of values that it reads, and what it wrote is then copied
into every row that has them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

import numpy as np

from tablerules import _wasm
from tablerules._ai.solver import step_runner
from tablerules._ai.solver.arrays import Array, GrowingArray, KeyIndex, spans
from tablerules._ai.solver.problem import QUICK
from tablerules._ai.solver.step_runner import StepResults
from tablerules._ai.solver.transitions import DEAD, UNCHANGED, WORK_A_RUN, Stop, TransitionModel, zobrist_key
from tablerules._runtime.model.setup import bits
from tablerules._runtime.model.slots import Slots

_MOST_PATTERNS = 12
_MOST_ROWS = 2_000


class RunBudget(Protocol):
    """Limits how many times the compiled game may be run."""

    @property
    def runs_left(self) -> float: ...

    def count_runs(self, runs: float) -> None:
        """Charge these runs. If that leaves none, allow more or refuse the game."""


@dataclass
class _MemoTable:
    """A memo table for one stop, keyed by some columns.

    For each set of their values it has the step's result, or -1 if the step read more than those.
    """

    columns: frozenset[int]
    seen: KeyIndex = field(default_factory=KeyIndex)
    results: GrowingArray = field(default_factory=lambda: GrowingArray(np.int32))


class BatchExpander:
    """Encodes states as rows of codes, and computes their successors from memoized results."""

    def __init__(self, stops: TransitionModel, allowance: RunBudget) -> None:
        self._stops, self._allowance, self.width = stops, allowance, len(stops.columns) + 1
        self.values: list[Any] = [None]
        """By code."""
        self._codes: dict[tuple[int, Any], int] = {}
        self._facts: list[tuple[int, float, bool, int]] = [(0, 0, False, -1)]
        self._zobrist_keys, self._sizes = GrowingArray(np.uint64), GrowingArray(np.float32)
        self._passing, self._winner = GrowingArray(np.bool_), GrowingArray(np.int8)
        self._patterns: dict[int, list[_MemoTable]] = {}
        self._owners, self._firsts, self._counts = GrowingArray(np.int8), GrowingArray(np.int64), GrowingArray(np.int64)
        self._odds, self._writes = GrowingArray(np.float64), GrowingArray(np.int32, self.width)

    def row(self, stop: Stop, v: Slots) -> Array:
        """Encode one state, as an array of one row."""
        row = [self._code(-1, stop), *self._stops.template(stop)]
        for slot in self._stops.live(stop):
            row[self._stops.column_of[slot]] = self._code(slot, v[slot])
        self._file()
        return np.array([row], np.int32)

    def slots(self, row: Array) -> tuple[Stop, Slots]:
        """Decode one row."""
        v, codes = self._stops.blank[:], row.tolist()
        for slot in self._stops.live(stop := self.values[codes[0]]):
            v[slot] = self.values[codes[self._stops.column_of[slot]]]
        return stop, v

    def keys(self, rows: Array, columns: Any = slice(None)) -> Array:
        """The Zobrist hash of each row, or of some of its columns."""
        total = np.zeros(len(rows), np.uint64)
        for column in np.arange(self.width)[columns]:
            total += self._zobrist_keys.all.take(rows[:, column])
        return total

    def sizes(self, rows: Array) -> Array:
        """The largest magnitude in each row, among the numbers that may grow without limit."""
        return self._sizes.all[rows].max(axis=1)

    def winners(self, rows: Array) -> Array:
        """For each row, the seat that has won outright, or -1."""
        return self._winner.all[rows[:, 0]]

    def step(self, rows: Array, most: int) -> tuple[Array, Array, Array] | None:
        """For each row, who chooses, how many ways on it has, and its result; or None if that is over `most` ways."""
        results = self._results_for(rows)
        counts = self._counts.all[results]
        return None if len(rows) > 1 and counts.sum() > most else (self._owners.all[results], counts, results)

    def successors(self, rows: Array, results: Array) -> tuple[Array, Array]:
        """The odds of each way on, and the row that it comes to once all that is certain has happened."""
        counts = self._counts.all[results]
        ways = spans(self._firsts.all[results], counts)
        after = self._written(np.repeat(rows, counts, axis=0), ways)
        return self._odds.all[ways], self.passed(after)

    def passed(self, rows: Array) -> Array:
        """Advance each row, in place, through its `pass` stops, where there is neither choice nor chance."""
        while len(passing := np.flatnonzero(self._passing.all[rows[:, 0]])):
            some = rows[passing]
            results = self._results_for(some)
            rows[passing] = self._written(some, self._firsts.all[results])
        return rows

    def _written(self, rows: Array, ways: Array) -> Array:
        writes = self._writes.all.take(ways, axis=0)
        return np.where(writes == UNCHANGED, rows, writes)

    def _results_for(self, rows: Array) -> Array:
        results = np.empty(len(rows), np.int32)
        for code in np.flatnonzero(np.bincount(rows[:, 0])).tolist():
            waiting = np.flatnonzero(rows[:, 0] == code)
            patterns = self._patterns.setdefault(code, [_MemoTable(frozenset())])
            for pattern in patterns:  # It grows meanwhile, until every row has been seen to.
                found = results[waiting] = self._looked_up(pattern, patterns, rows.take(waiting, axis=0))
                if not len(waiting := waiting[found < 0]):
                    break
        self._file()
        return results

    def _looked_up(self, pattern: _MemoTable, patterns: list[_MemoTable], rows: Array) -> Array:
        numbers, new = pattern.seen.number(self.keys(rows, [0, *pattern.columns]))
        waiting, allowed = rows[new], bits(pattern.columns)
        while len(waiting):
            ran = self._run(waiting[:_MOST_ROWS], allowed)
            self._allowance.count_runs(ran.work / WORK_A_RUN)
            waiting, results = waiting[len(ran.reads) :], np.array(ran.results, np.int32)
            pattern.results.extend(np.where(results < 0, -1, results + self._owners.size))
            self._file_results(ran)
            for read in dict.fromkeys(each for each in ran.reads if each & ~allowed):
                if all(read & ~bits(each.columns) for each in patterns[patterns.index(pattern) + 1 :]):
                    is_last = len(patterns) >= _MOST_PATTERNS
                    patterns.append(
                        _MemoTable(frozenset(at for at in range(1, self.width) if is_last or read >> at & 1))
                    )
        return pattern.results.all[numbers]

    def _run(self, rows: Array, allowed: int) -> StepResults:
        """Run the step for the first few rows, natively if that is possible and worth compiling for."""
        stops, values = self._stops, {code: self.values[code] for code in np.unique(rows).tolist()}
        args = rows.ravel().tolist(), values, allowed, int(self._allowance.runs_left * WORK_A_RUN) + 1

        def make() -> tuple[Callable[..., Any], _wasm.Fields]:
            def entry(cells: Any, values: Any, allowed: int, most_work: int) -> StepResults:
                return step_runner.run(stops, cells, values, allowed, most_work)

            return entry, step_runner.invariant_fields(stops)

        is_long = stops.problem.budget != QUICK  # Else it would be over before it was compiled.
        is_long = is_long and not stops.plugins.count  # They are watched, which only Python does.
        executable = is_long and _wasm.executable_for(stops.problem.game, stops.program, "walk", make, [Stop], True)
        in_python = partial(step_runner.run, stops, *args)
        what = f"a step in solving {stops.problem.game.name}"
        return _wasm.attempt(executable, partial(executable, *args), in_python, what) if executable else in_python()

    def _file_results(self, ran: StepResults) -> None:
        codes = np.array([DEAD, *(self._code(slot, value) for slot, value in ran.written), UNCHANGED], np.int32)
        counts = np.array(ran.counts, np.int64)
        self._owners.extend(ran.owners)
        self._firsts.extend(self._odds.size + np.cumsum(counts) - counts)
        self._counts.extend(counts)
        self._odds.extend(ran.odds)
        self._writes.extend(codes[np.array(ran.writes, np.int32)].reshape(-1, self.width))

    def _code(self, slot: int, value: Any) -> int:
        """Intern a slot's value, and give its code. Slot -1 holds the stop."""
        value = self._stops.tidied(slot, value)
        if (code := self._codes.get((slot, value))) is None:
            code = self._codes[slot, value] = len(self.values)
            self.values.append(value)
            kind, by_share = value.kind if slot < 0 else "", self._stops.problem.goal is None
            size = float(min(abs(value or 0), 10**35)) if self._stops.grows(slot) else 0
            wins = kind == "end" and by_share and len(self._stops.problem.seats) > 1 and 1 in value.at
            self._facts.append((zobrist_key(slot, value), size, kind == "pass", value.at.index(1) if wins else -1))
        return code

    def _file(self) -> None:
        """Move what has been found since the last time into the arrays."""
        for index, array in enumerate((self._zobrist_keys, self._sizes, self._passing, self._winner)):
            array.extend(np.array([facts[index] for facts in self._facts], array.all.dtype))
        self._facts = []
