"""Cutting a run into batches, playing them here or on other processes, and handing them back in order."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import lru_cache

from tablerules import _wasm
from tablerules._base.errors import RulesetError
from tablerules._compiler.loader.game import compiled
from tablerules.lab._plan import Plan
from tablerules.lab._tally import Batch, play_batch

BATCH_SECONDS = 0.15
LONG_RUN_SECONDS = 1.5
"""A run with less than this still to do would be over about when other processes were ready to help."""
_LARGEST_BATCH = 20_000
_QUEUED = 3
"""Batches for each worker, so that none waits for its next."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _BatchSizer:
    """Sizes batches by how long the last took. Results don't depend on where the cuts fall."""

    def __init__(self, numbers: range, jobs: int) -> None:
        self.left, self._jobs, self._size, self._seconds_each = numbers, jobs, 1, 0.0

    def cut(self) -> range:
        size = max(1, min(self._size, len(self.left) // (2 * self._jobs - 1)))
        numbers, self.left = self.left[:size], self.left[size:]
        return numbers

    def timed(self, batch: Batch) -> Batch:
        self._seconds_each = max(batch.seconds, 1e-6) / len(batch.numbers)
        self._size = min(_LARGEST_BATCH, 8 * len(batch.numbers), int(BATCH_SECONDS / self._seconds_each))
        return batch

    @property
    def is_long(self) -> bool:
        """Whether enough is left to be worth starting workers.

        The first few games also pay for compiling and for filling caches, so they are no guide unless slow.
        """
        return (self.left.start > 50 or self._seconds_each > 0.1) and len(
            self.left
        ) * self._seconds_each > LONG_RUN_SECONDS


class Crew:
    """What plays a run's batches: the caller's executor, or worker processes that last from one stage to the next."""

    def __init__(self, executor: Executor | None, jobs: int) -> None:
        self.executor, self.jobs = executor, jobs
        self._plan: Plan | None = None
        self._pool: _WorkerPool | None = None

    def is_ready_for(self, plan: Plan) -> bool:
        return self._plan is plan

    def pool(self, plan: Plan, games: int) -> _WorkerPool:
        if self._pool is None or not self.is_ready_for(plan):
            self.close()
            self._plan, self._pool = plan, _WorkerPool(plan, min(self.jobs - 1, games))
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.stop()
        self._plan = self._pool = None


def in_order(plan: Plan, stage: range, crew: Crew, so_far: _wasm.NativeUse) -> Generator[Batch, None, None]:
    """Play the stage's games. `so_far` is what the run has done before this stage.

    Once any process has found that the engines differ, the later batches are dropped and are played in Python.
    """
    mismatch = so_far.mismatch
    while stage:
        plan = replace(plan, engine=_wasm.PYTHON) if mismatch else plan
        executor = crew.executor
        batches = on_executor(plan, stage, executor, crew.jobs) if executor else on_this_machine(plan, stage, crew)
        with closing(batches):
            for batch in batches:
                stage = stage[len(batch.numbers) :]
                yield batch
                if mismatch := batch.tally.use.mismatch:
                    _wasm.warn_of(mismatch)  # A worker's own warning may be on another machine.
                    break


def on_executor(plan: Plan, stage: range, executor: Executor, jobs: int) -> Generator[Batch, None, None]:
    """Play these games on the caller's executor, and yield the batches in order."""
    sizer, packed = _BatchSizer(stage, jobs), pickle.dumps(plan)
    waiting: deque[Future[Batch]] = deque()
    try:
        while sizer.left or waiting:
            while sizer.left and len(waiting) < _QUEUED * jobs:
                waiting.append(executor.submit(_play_packed, packed, sizer.cut()))
            _await(waiting[0])
            yield sizer.timed(waiting.popleft().result())
    finally:
        for future in waiting:
            future.cancel()


def on_this_machine(plan: Plan, stage: range, crew: Crew) -> Generator[Batch, None, None]:
    """Play these games here, with worker processes if the run proves long, and yield the batches in order.

    This process is one of the jobs. It plays while the others start, and plays again whatever they fail to.
    """
    jobs, sizer = crew.jobs, _BatchSizer(stage, crew.jobs)
    while sizer.left and not (crew.is_ready_for(plan) or (jobs > 1 and sizer.is_long)):
        yield sizer.timed(play_batch(plan, sizer.cut()))
    if not sizer.left:
        return
    waiting: deque[tuple[range, Future[Batch]]] = deque()
    workers = crew.pool(plan, len(sizer.left))
    while sizer.left or waiting:
        while sizer.left and sum(not each.done() for _, each in waiting) < _QUEUED * workers.ready():
            numbers = sizer.cut()
            waiting.append((numbers, workers.submit(numbers)))
        if sizer.left and len(waiting) < 4 * _QUEUED * jobs:
            numbers, own = sizer.cut(), Future[Batch]()
            try:
                own.set_result(play_batch(plan, numbers))
            except RulesetError as error:  # An earlier batch may have a fault too, and the first is to be told.
                own.set_exception(error)
            waiting.append((numbers, own))
        else:
            _await(waiting[0][1])
        while waiting and waiting[0][1].done():
            numbers, future = waiting.popleft()
            yield sizer.timed(play_batch(plan, numbers) if future.exception() else future.result())


class _WorkerPool:
    """Worker processes that play batches. If they can't be started, or be sent the game, none is ever ready."""

    def __init__(self, plan: Plan, count: int) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._started: list[Future[None]] = []
        self._others = set(multiprocessing.active_children())
        with suppress(OSError, NotImplementedError, pickle.PicklingError, TypeError, AttributeError, RulesetError):
            self._packed, count = pickle.dumps(plan), min(count, 61) if os.name == "nt" else count
            self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _settle_in)
            # New processes inherit this, so Ctrl-C doesn't make those that are still starting print tracebacks.
            with _interrupts_handled_by(signal.SIG_IGN):
                self._started = [self._pool.submit(_prepare, self._packed) for _ in range(count)]
        self._own = set(multiprocessing.active_children()) - self._others

    def ready(self) -> int:
        """How many workers have started and compiled the games."""
        return sum(each.done() and not each.exception() for each in self._started)

    def submit(self, numbers: range) -> Future[Batch]:
        assert self._pool
        try:
            return self._pool.submit(_play_packed, self._packed, numbers)
        except BrokenExecutor as error:
            self._started, failed = [], Future[Batch]()
            failed.set_exception(error)
            return failed

    def stop(self) -> None:
        """Terminate the workers. Nothing that they are doing is wanted, and one slow game could take minutes."""
        for process in self._own:
            process.terminate()
        if self._pool:
            self._pool.shutdown()


def _await(future: Future[Batch]) -> None:
    """Wait for a future by polling, since on Windows Ctrl-C can't end a wait that has no time limit."""
    while not future.done():
        wait([future], 0.2)


@contextmanager
def _interrupts_handled_by(handler: object) -> Iterator[None]:
    before = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or before is None:
        yield
        return
    signal.signal(signal.SIGINT, handler)  # type: ignore[arg-type]
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off until the end, so that the totals and the games written out always agree."""
    caught = []
    with _interrupts_handled_by(lambda *_: caught.append(True)):
        yield
    if caught:
        signal.raise_signal(signal.SIGINT)


def _settle_in() -> None:
    """Set up a worker to ignore Ctrl-C, and to exit when its parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Plan:
    return pickle.loads(packed)


def _prepare(packed: bytes) -> None:
    plan = _unpacked(packed)
    for game in plan.rulesets:
        compiled(game).program(plan.players, False)


def _play_packed(packed: bytes, numbers: range) -> Batch:
    return play_batch(_unpacked(packed), numbers)
