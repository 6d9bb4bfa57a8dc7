"""A Dask cluster as an executor.

Whatever goes to the cluster is a string of bytes for `pickle.loads`, which makes the call as it reads them. So the
scheduler needs nothing of ours, and a worker that lacks something raises an ordinary exception instead of dying.
"""

from __future__ import annotations

import asyncio
import hashlib
import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tablerules._base.errors import Fault, RulesetError, UsageError
from tablerules._base.shell import install_command
from tablerules._base.text import listed
from tablerules._compiler.loader.game import Game, compiled
from tablerules._syntax.registry import Registry, RegistrySpec, discovery
from tablerules.saves._format import Seat
from tablerules.saves._plugins import plugins_needed

PATIENCE_SECONDS: float = 15
_HINT = "each worker needs this version of tablerules, and the plugins that the games and bots use"
_NO_SCHEDULER = "the Dask scheduler stopped answering"

Kit = dict[str, str]
"""What a process plays with: each plugin by name, with its version."""


@contextmanager
def connected(address: str, games: Sequence[Game], bots: Sequence[str] = ()) -> Iterator[tuple[Executor, int]]:
    """The cluster whose scheduler is at this address, and how many batches it can play at once.

    If the cluster fails later, the executor's futures end with a `BrokenExecutor` that says why.
    """
    try:
        from distributed import Client
    except ImportError:
        hint = f"install it with: {install_command('dask[distributed]')} (it is the extra `cluster` of tablerules)"
        raise UsageError(Fault("--cluster needs Dask", hint=hint)) from None
    with _quietly():
        try:
            client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            hint = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
            raise UsageError(Fault(f"no Dask scheduler answers at `{address}`", hint=hint)) from error
        cluster = _Cluster(client, games, bots)
        try:
            yield cluster, cluster.start(address)
        finally:
            cluster.shutdown()


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask logs a traceback for each thing that we say in one line."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado.application")]
    levels = [each.level for each in loggers]
    for each in loggers:
        each.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for each, level in zip(loggers, levels, strict=True):
            each.setLevel(level)


class _RemoteCall:
    """A function call that is made when it is unpickled."""

    def __init__(self, function: Callable[..., Any], *args: Any) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class _WorkerMismatch(Exception):
    """A worker lacks a plugin, or has another version. The message is worded to follow the worker's name."""


def _kit(spec: RegistrySpec) -> Kit:
    """The plugins that this process has, with versions. A file may have no version, so its digest stands for one."""
    files = [each for each in spec.plugins if isinstance(each, Path)]
    if lost := [str(each) for each in files if not each.is_file()]:
        raise _WorkerMismatch(f"has no file {listed(lost)}")
    kit = {each.distribution or each.name: each.version or "" for each in Registry.from_spec(spec).plugins}
    return kit | {each.stem: f"(digest {hashlib.sha256(each.read_bytes()).hexdigest()[:8]})" for each in files}


_vetted: list[tuple[RegistrySpec, Kit]] = []


def _vet(spec: RegistrySpec, wanted: Kit) -> None:
    """On a worker, raise `_WorkerMismatch` unless it has the wanted version of each plugin."""
    here = _kit(spec)
    for name, version in wanted.items():
        if name not in here:
            raise _WorkerMismatch(f"lacks the plugin `{name}`")
        if here[name] != version:
            raise _WorkerMismatch(f"has {name} {here[name]}, and this computer has {version}")


def _vetted_call(spec: RegistrySpec, wanted: Kit, call: bytes) -> tuple[Any, Exception | None]:
    """On a worker, make a pickled call, and give its result and its exception, one of which is None.

    The worker may have joined since the others were checked, so it is checked first. This raises only if it is unfit.
    """
    if (spec, wanted) not in _vetted:
        _vet(spec, wanted)
        _vetted[:] = [(spec, wanted)]
    try:
        return pickle.loads(call), None
    except Exception as error:
        return None, error


def _lack(error: BaseException) -> str:
    """What is wrong with a worker on which `_vet` could not be called, or raised."""
    if isinstance(error, ModuleNotFoundError):
        return f"lacks the package `{(error.name or '?').partition('.')[0]}`"
    if isinstance(error, AttributeError | ImportError):
        return "has another version of tablerules"
    return str(error) if isinstance(error, _WorkerMismatch) else f"can't be used: {error}"


class _Cluster(Executor):
    """An executor over a Dask client, which checks the workers and fails its futures if the cluster is lost."""

    def __init__(self, client: Any, games: Sequence[Game], bots: Sequence[str]) -> None:
        self._client, self._spec = client, compiled(games[0]).registry.spec
        used = {
            each["name"] for game in games for each in plugins_needed(game, [Seat("", bot.strip()) for bot in bots])
        }
        used.add(discovery.bundled().info.name)
        self._wanted = {name: version for name, version in _kit(self._spec).items() if name in used}
        self._waiting: dict[Future[Any], Any] = {}
        self._broken = ""
        self._closed = threading.Event()

    def _ask(self, method: Callable[..., Any], *args: Any, **flags: Any) -> Any:
        """Call the client with a timeout. Dask would wait for ever on a scheduler that is frozen or cut off."""
        return self._client.sync(method, *args, **flags, callback_timeout=2 * PATIENCE_SECONDS)

    def start(self, address: str) -> int:
        """Check every worker, and give the number of their threads."""
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise UsageError(Fault("the cluster has no workers", hint=f"start some: dask worker {address}")) from None
        probe = pickle.dumps(_RemoteCall(_vet, self._spec, self._wanted))
        try:
            answers = self._ask(self._client.run, pickle.loads, probe, on_error="return")
            threads = sum(self._ask(self._client.nthreads).values())
        except OSError as error:
            raise RulesetError(_NO_SCHEDULER) from error
        unfit: dict[str, list[str]] = {}
        for worker, answer in sorted(answers.items()):
            if isinstance(answer, BaseException):
                unfit.setdefault(_lack(answer), []).append(worker)
        if unfit:
            raise RulesetError(*(Fault(f"{_workers(some)} {why}", hint=_HINT) for why, some in unfit.items()))
        threading.Thread(target=self._watch, daemon=True).start()
        return max(1, threads)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        assert not kwargs
        call = pickle.dumps(_RemoteCall(_vetted_call, self._spec, self._wanted, pickle.dumps(_RemoteCall(fn, *args))))
        future = Future[Any]()
        self._waiting[future] = None
        try:
            self._waiting[future] = remote = self._client.submit(pickle.loads, call, pure=False)
            remote.add_done_callback(lambda done: self._settle(future, done))
        except Exception:
            self._break(_NO_SCHEDULER)
        if self._broken:
            self._break(self._broken)
        return future

    def _settle(self, future: Future[Any], remote: Any) -> None:
        try:
            result, error = remote.result(2 * PATIENCE_SECONDS)
        except (Exception, asyncio.CancelledError) as failure:
            return self._break(_why(failure) if remote.status == "error" else _NO_SCHEDULER)
        self._waiting.pop(future, None)
        with suppress(InvalidStateError):  # It has been cancelled, or the cluster has been given up.
            future.set_exception(error) if error else future.set_result(result)
        return None

    def _watch(self) -> None:
        """A watchdog: give the cluster up if the scheduler stops answering, or long has no workers."""
        staffed = time.monotonic()
        while not self._closed.wait(PATIENCE_SECONDS / 15):
            try:
                if self._ask(self._client.nthreads):
                    staffed = time.monotonic()
            except (Exception, asyncio.CancelledError):
                return self._break(_NO_SCHEDULER)
            if time.monotonic() - staffed > 2 * PATIENCE_SECONDS:
                return self._break("all the cluster's workers have gone")
        return None

    def _break(self, reason: str) -> None:
        self._broken = self._broken or reason
        for future in list(self._waiting):
            with suppress(InvalidStateError):
                future.set_exception(BrokenExecutor(self._broken))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        with suppress(Exception):
            self._client.close(timeout=2)


def _why(error: BaseException) -> str:
    from distributed import KilledWorker

    if isinstance(error, KilledWorker):
        return "the cluster's workers kept dying on one batch of games"
    return f"a worker that has joined the cluster {_lack(error)}"


def _workers(addresses: list[str]) -> str:
    others = f", like {len(addresses) - 1} more," if addresses[1:] else ""
    return f"the worker {addresses[0]}{others}"
