"""Sends what a plugin prints to standard error, since standard output may be JSON that a program is reading.

`contextlib.redirect_stdout` would take every thread's output with it, and bots run plugins' code while a table draws.
"""

from __future__ import annotations

import sys
import threading
from typing import Any


class _Router:
    """Stands in for `sys.stdout` while any thread is inside a plugin, and gives each thread its own stream."""

    def __init__(self, stdout: Any) -> None:
        self.usual = stdout

    def __getattr__(self, name: str) -> Any:
        return getattr(sys.stderr if threading.get_ident() in _inside else self.usual, name)


class _PrintsToStderr:
    """A context manager that may be nested, and entered by several threads at once."""

    def __enter__(self) -> None:
        with _lock:
            if not _inside:
                sys.stdout = _Router(sys.stdout)
            _inside.append(threading.get_ident())

    def __exit__(self, *_: object) -> None:
        with _lock:
            _inside.remove(threading.get_ident())
            if not _inside and isinstance(sys.stdout, _Router):
                sys.stdout = sys.stdout.usual


_inside: list[int] = []
_lock = threading.RLock()
prints_to_stderr = _PrintsToStderr()
