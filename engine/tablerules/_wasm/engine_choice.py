"""Which engine the current run uses, Python or native, and counts of what ran natively."""

from __future__ import annotations

import multiprocessing
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tablerules._base.errors import Fault, UsageError
from tablerules._wasm.interrupts import relayed

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable

AUTO, PYTHON, NATIVE = ENGINES = ("auto", "python", "native")
HOW_TO_GET_IT = 'install tablerules with its extra `fast`: in a clone, pip install ".[fast]"'
_PATIENCE = 20
_PATIENT_SECONDS, _MOST_MARSHALLING = 0.1, 4


@dataclass
class NativeUse:
    """What the native engine has done in one run, or what one executable has done in all of them."""

    ran: int = 0
    """How many games or decisions were begun natively."""
    replayed: int = 0
    """How many of those trapped, and were done again in Python."""
    compiling: float = 0
    """Seconds of work that is done only once: compiling, and the cross-check against Python."""
    in_module: float = 0
    marshalling: float = 0
    """For an executable, the seconds of its own work, and of copying values for its call-outs."""
    insisted_on: bool = False
    """Whether the user asked for `native`, so that a game which can't be compiled is an error."""
    mismatch: str = ""
    """If the cross-check found that the engines differ, what they differed on."""

    def add(self, other: NativeUse) -> None:
        self.ran, self.replayed = self.ran + other.ran, self.replayed + other.replayed
        self.compiling += other.compiling
        self.mismatch = self.mismatch or other.mismatch

    @property
    def engine(self) -> str:
        return NATIVE if self.ran else PYTHON

    @property
    def is_futile(self) -> bool:
        """Whether so nearly everything traps that Python alone would be faster."""
        return self.replayed > _PATIENCE + 0.9 * self.ran

    @property
    def calls_out_too_often(self) -> bool:
        """Whether copying costs more than native code saves, as in a game that is nearly all a plugin's phase."""
        return self.marshalling > _PATIENT_SECONDS + _MOST_MARSHALLING * self.in_module


_current: ContextVar[NativeUse | None] = ContextVar("native_use", default=None)


@contextmanager
def running(engine: str) -> Iterator[NativeUse]:
    """Run the games and bots inside the `with` on that engine. `auto` is native wherever it can be."""
    if engine == NATIVE and not is_installed():
        raise UsageError(Fault("the native engine is not installed", hint=HOW_TO_GET_IT))
    use = NativeUse(insisted_on=engine == NATIVE)
    token = _current.set(use if engine != PYTHON and is_installed() else None)
    try:
        with relayed():
            yield use
    finally:
        _current.reset(token)


def current_use() -> NativeUse | None:
    """The counts of the enclosing `running`, or None if Python is to do the work."""
    use = _current.get()
    return None if use is None or use.mismatch else use


def is_chosen() -> bool:
    """Whether there is an enclosing `running`, on either engine."""
    return _current.get(False) is not False


def is_in_use() -> bool:
    return current_use() is not None


def is_installed() -> bool:
    return find_spec("wasmtime") is not None


@cache
def loading_failure() -> str:
    """Why wasmtime can't be loaded, or an empty string. Where it has no wheel, pip installs one for another system.

    The user is told once, and not again by each worker.
    """
    try:
        import wasmtime  # noqa: F401
    except (ImportError, OSError, RuntimeError) as error:
        reason = f"wasmtime is installed, but doesn't load on this machine ({error})"
        if multiprocessing.parent_process() is None and not ((use := _current.get()) and use.insisted_on):
            warnings.warn(f"{reason}, so games are played in Python", RuntimeWarning, stacklevel=1)
        return reason
    return ""


def note(executable: Executable, more: NativeUse) -> None:
    """Add to the counts of the executable, and of the current run."""
    for use in filter(None, (_current.get(), executable.use)):
        use.add(more)


def refusal(reason: str) -> UsageError:
    """The error for `--engine native` when something can run only in Python."""
    return UsageError(Fault(reason, hint="leave out --engine, and Python will do that part"))
