"""Calling an executable with Python as the fallback, and as a check on its first result.

The tests compare the engines on the bundled games, but a user's ruleset may reach code in a way that none of those
does. So each executable's first cheap call is done in Python too. If the results differ the user is warned, and the
rest of the run is in Python.
"""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tablerules._wasm.engine_choice import NativeUse, note
from tablerules._wasm.errors import Trapped

if TYPE_CHECKING:
    from tablerules._wasm.executable import Executable

T = TypeVar("T")
CHEAP_SECONDS = 0.02
"""Of processor time, natively. Python takes about fifteen times as long, which is still less than compiling took."""


def attempt(executable: Executable, natively: Callable[[], T], in_python: Callable[[], T], what: str) -> T:
    """The result of `natively`, or of `in_python` if that traps or is found wrong. `what` names it in the warning."""
    began = time.thread_time()
    try:
        found = natively()
    except Trapped:
        note(executable, NativeUse(ran=1, replayed=1))
    else:
        if executable.is_cross_checked or time.thread_time() - began > CHEAP_SECONDS:
            note(executable, NativeUse(ran=1))
            return found
        return _compared(executable, found, in_python, what)
    return in_python()


def _compared(executable: Executable, found: T, in_python: Callable[[], T], what: str) -> T:
    began = time.perf_counter()
    try:
        expected = in_python()
    except Exception:
        _distrust(executable, what)
        raise
    executable.is_cross_checked = True
    note(executable, NativeUse(ran=int(found == expected), compiling=time.perf_counter() - began))
    if found != expected:
        _distrust(executable, what)
    return expected


def _distrust(executable: Executable, what: str) -> None:
    note(executable, NativeUse(mismatch=what))
    warn_of(what)


def warn_of(mismatch: str) -> None:
    """Tell the user that the engines differed. Python's default filter shows each such warning once in a process."""
    message = (
        f"the native engine and Python disagree on {mismatch}, so this run goes on in Python. "
        "Unless a plugin takes chance from elsewhere than the table, or keeps something between calls, "
        "that is a bug in tablerules: please report it, with the ruleset"
    )
    warnings.warn(message, RuntimeWarning, stacklevel=1)
