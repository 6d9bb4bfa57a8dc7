"""Running the learner's games natively where that can be done, on several threads, with the result as arrays."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tablerules import _wasm
from tablerules._ai.learning import self_play
from tablerules._ai.learning.player import Network
from tablerules._ai.learning.self_play import (
    BUSY_TERM,
    MERITS,
    PLAYED,
    RECORDS,
    WON,
    Exploration,
    Rules,
    Schedule,
    row_width,
)
from tablerules._base.errors import RulesetError
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._wasm.errors import Trapped

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable

Array = np.ndarray[Any, Any]
_MOST_CELLS = 4_000_000
_FEW_FAULTS = 3


class GameRecords(NamedTuple):
    """A row for each of some games, and the start and the columns of each record, as `self_play` lays them out."""

    rows: Array
    heads: Array
    columns: Array


def joined(parts: Sequence[GameRecords]) -> GameRecords:
    return parts[0] if len(parts) == 1 else GameRecords(*map(np.concatenate, zip(*parts, strict=True)))


class _FailedTerm(Exception):
    """A term had no value. Its argument is the term's cell."""


class GameRunner:
    """Plays games of one ruleset for the learner. The results depend neither on the engine nor on the threads.

    A game in which the rules fail counts as unfinished, and teaches nothing. If many do, the fault is raised.
    """

    def __init__(self, game: CompiledGame, rules: Rules, key: Hashable, threads: Executor, jobs: int) -> None:
        self._game, self._rules, self._key, self._threads, self._jobs = game, rules, ("learning", key), threads, jobs
        self.dropped: list[int] = []
        self._games, self._faults = 0, list[RulesetError]()
        self._players = rules.plain_program.setup.players
        self._records = 3_000.0
        """How many a game has, by which room is made for them."""

    def _executable(self) -> Executable | None:
        rules = self._rules

        def entry(out: list[int], network: Network, schedule: Schedule, first: int, games: int) -> None:
            self_play.play(rules, out, False, network, schedule, first, games)

        classes = (Network, Schedule, Exploration)
        return _wasm.executable_for(self._game, rules.plain_program, self._key, lambda: (entry, {}), classes)

    def play(self, network: Network, schedule: Schedule, numbers: range) -> GameRecords:
        """Play the schedule's games that have these numbers. If a term fails, it is dropped and they begin again."""
        while True:
            try:
                return self._play(
                    network._replace(dropped_terms=(*network.dropped_terms, *self.dropped)), schedule, numbers
                )
            except _FailedTerm as failed:
                self.dropped += failed.args

    def _play(self, network: Network, schedule: Schedule, numbers: range) -> GameRecords:
        parts, native = [], self._executable()
        if native and not native.is_cross_checked:
            first = network, schedule, numbers[0]
            both = partial(self._one, native, *first), partial(self._listed, *first)
            _wasm.attempt(native, *both, f"a game of {self._game.name} for the learner")
            native.is_cross_checked, native = True, self._executable()
        if native is None:
            parts = [self._in_python(network, schedule, number) for number in numbers]
        else:
            size = -(-len(numbers) // self._jobs)
            shards = [numbers[at : at + size] for at in range(0, len(numbers), size)]
            for some, trapped in (self._threads.map if len(shards) > 1 else map)(
                partial(self._natively, native, network, schedule), shards
            ):
                parts += some
                _wasm.note(native, _wasm.NativeUse(sum(len(each.rows) for each in some), trapped))
        played, self._games = joined(parts), self._games + len(numbers)
        if len(self._faults) > _FEW_FAULTS + self._games // 20:
            raise min(self._faults, key=str)
        if schedule.exploration:
            self._records = played.rows[:, RECORDS].mean()
        return played

    def _natively(
        self, native: Executable, network: Network, schedule: Schedule, numbers: range
    ) -> tuple[list[GameRecords], int]:
        """The games, and how many of them trapped, and so were played again in Python."""
        parts, trapped = [], 0
        while numbers:
            parts.append(self._until_trapped(native, network, schedule, numbers))
            if not len(parts[-1].rows):
                parts[-1] = self._until_trapped(native, network, schedule, numbers[:1], roomy=True)
            if not len(parts[-1].rows):
                parts[-1], trapped = self._in_python(network, schedule, numbers[0]), trapped + 1
            numbers = numbers[len(parts[-1].rows) :]
        return parts, trapped

    def _until_trapped(
        self, native: Executable, network: Network, schedule: Schedule, numbers: range, roomy: bool = False
    ) -> GameRecords:
        """As many of the games as end before one traps, or finds no more room."""
        record = schedule.exploration.record_width if schedule.exploration else 0
        games = max(1, min(len(numbers), int(_MOST_CELLS / (row_width(self._players) + record * self._records))))
        room = min(3 * _MOST_CELLS, record * (_MOST_CELLS if roomy else int((1.1 * games + 3) * self._records + 500)))
        filled = native.filled(games * row_width(self._players) + room, network, schedule, numbers[0], games)
        return self._split(np.frombuffer(filled, np.int64), games, schedule, 1)

    def _one(self, native: Executable, network: Network, schedule: Schedule, number: int) -> list[Any]:
        played = self._until_trapped(native, network, schedule, range(number, number + 1))
        if not len(played.rows):
            raise Trapped
        return [each.tolist() for each in played]

    def _listed(self, network: Network, schedule: Schedule, number: int) -> list[Any]:
        return [each.tolist() for each in self._in_python(network, schedule, number)]

    def _in_python(self, network: Network, schedule: Schedule, number: int) -> GameRecords:
        out = [0] * row_width(self._players)
        try:
            with faults_explained():
                self_play.play(self._rules, out, True, network, schedule, number, 1)
        except Exception as error:
            if out[BUSY_TERM]:
                raise _FailedTerm(out[BUSY_TERM]) from None
            if not isinstance(error, RulesetError):
                raise
            self._faults.append(error)
            out[PLAYED], out[WON], out[RECORDS] = 1, -1, 0
        return self._split(np.array(out, np.int64), 1, schedule, 0)

    def _split(self, cells: Array, games: int, schedule: Schedule, tag_bits: int) -> GameRecords:
        first = games * row_width(self._players)
        rows = cells[:first].reshape(games, -1) >> tag_bits
        if rows[0, BUSY_TERM]:
            raise _FailedTerm(int(rows[0, BUSY_TERM]))
        rows = rows[rows[:, PLAYED] > 0]
        head = MERITS + self._players
        width, count = schedule.exploration.record_width if schedule.exploration else head, rows[:, RECORDS].sum()
        records = cells[first : first + count * width].reshape(count, width)
        columns = records[:, head:].astype(np.float32)
        columns *= 0.5**tag_bits
        return GameRecords(rows, records[:, :head] >> tag_bits, columns)
