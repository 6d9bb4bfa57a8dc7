"""Running the step from each of some rows, to find what it reads and writes. Both back ends run this very code."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tablerules._ai.solver.transitions import DEAD, Stop, TransitionModel
from tablerules._base import limits
from tablerules._runtime.model.slots import WORK, Slots, TrackedSlots

__translated__ = True  # To WebAssembly: see docs/native.md.

_MOST_WAYS = 10_000
"""After so many, the rest of the rows are left for another time, which bounds the memory."""


class StepResults(NamedTuple):
    """What one step read and wrote, for each of the first few rows.

    A result is who chooses and some ways on, each with its odds and its writes. Rows with equal results share one.
    """

    reads: list[int]
    """For each row, a bit for each column that it read."""
    results: list[int]
    """For each row, the number of its result, or -1 if it read a column that wasn't allowed."""
    owners: list[int]
    counts: list[int]
    odds: list[float]
    writes: list[int]
    """A cell for each column of each way: `DEAD`, `UNCHANGED`, or the place of its new value in `written`, from 1."""
    written: list[tuple[int, Any]]
    """Slots with values. A stop is in slot -1."""
    work: int


def run(
    stops: TransitionModel, cells: Sequence[int], values: Mapping[int, Any], allowed: int, most_work: int
) -> StepResults:
    """Run the step from each row in turn, until the rows, the work allowed or the room for results run out.

    `cells` are those of one row after another, and `allowed` has a bit for each column that a step may read.
    """
    runner, ran = _StepRunner(stops, values, most_work), StepResults([], [], [], [], [], [], [], 0)
    numbers: dict[Any, int] = {}
    width = len(stops.columns) + 1
    for first in range(0, len(cells), width):
        owner, ways = runner.ways_from(cells[first : first + width])
        if runner.work > most_work:
            break
        ran.reads.append(runner.read)
        key = (owner, tuple(ways), tuple([int(odds * 2.0**60) for odds in ways.values()]))
        ran.results.append(-1 if runner.read & ~allowed else numbers.setdefault(key, len(numbers)))
        if len(numbers) > len(ran.owners):
            ran.owners.append(owner)
            ran.counts.append(len(ways))
            ran.odds.extend(ways.values())
            for writes in ways:
                ran.writes.extend(writes)
        if runner.ways > _MOST_WAYS:
            break
    return ran._replace(written=list(runner.written), work=runner.work)


def invariant_fields(stops: TransitionModel) -> dict[tuple[type, str], Any]:
    """The fields that have only one value while `run` runs, which the native back end compiles as constants."""
    return {
        (_StepRunner, "stops"): stops,
        (TransitionModel, "problem"): stops.problem,
        (TransitionModel, "program"): stops.program,
    }


class _StepRunner:
    """Runs a step on slots that are fetched from a row on demand, and records the columns read and written."""

    def __init__(self, stops: TransitionModel, values: Mapping[int, Any], most_work: int) -> None:
        self.stops, self._values, self._most_work = stops, values, most_work
        self.written: dict[tuple[int, Any], int] = {}
        self._templates: dict[Stop, list[int]] = {}
        self._row: Sequence[int] = ()
        self._made: list[Any] = []
        self.read = self.work = self.ways = 0

    def ways_from(self, row: Sequence[int]) -> tuple[int, dict[tuple[int, ...], float]]:
        """Who chooses in this row, and the odds of each different set of writes."""
        self._row, self.read, ways = row, 0, dict[tuple[int, ...], float]()
        self._made.clear()
        owner, branches = self.stops.branches(self._values[row[0]], self._fresh)
        for odds, stop, v in branches:
            self.ways += 1
            self.work += self.stops.work_a_run + sum([limits.WORK - each.get(WORK, limits.WORK) for each in self._made])
            self._made.clear()
            if self.work > self._most_work:
                break
            writes = self._writes(stop, v)
            ways[writes] = ways.get(writes, 0.0) + odds
        return owner, ways

    def _fresh(self) -> Slots:
        self._made.append(v := TrackedSlots(self.stops.usual, self._fetch))
        return v  # type: ignore[return-value]

    def _fetch(self, slot: int) -> Any:
        column = self.stops.column_of[slot]
        if not column or self._row[column] == DEAD:
            return self.stops.blank[slot]
        self.read |= 1 << column
        return self._values[self._row[column]]

    def _writes(self, stop: Stop, slots: Any) -> tuple[int, ...]:
        stops, written = self.stops, self.written
        if stop not in self._templates:
            self._templates[stop] = [written.setdefault((-1, stop), len(written) + 1), *stops.template(stop)]
        writes = self._templates[stop][:]
        for slot, held in slots.items():
            if (column := stops.column_of[slot]) and writes[column]:
                old = self._values[self._row[column]]
                if not (self.read >> column & 1 and (held is old or _is_same(held, old))):
                    writes[column] = written.setdefault((slot, stops.tidied(slot, held)), len(written) + 1)
        return tuple(writes)


def _is_same(one: Any, other: Any) -> bool:
    """Equality that minds order. A combination equals its cards in any order, but a later step may care."""
    return tuple(one) == tuple(other) if isinstance(one, tuple) and isinstance(other, tuple) else one == other
