"""Keeping a file level with a record that only grows.

Every write looks at what the file holds, and adds what it lacks. So one rule covers a move, a write that failed half
way, and a file that was deleted. If the file holds anything else, it is somebody else's now, and is not touched.
"""

from __future__ import annotations

import contextlib
import errno
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

from tablerules.saves._folder import can_be_named, note_last, unused

OnError = Callable[[OSError], None]


def contents(path: Path) -> bytes:
    _refuse_odd(path)
    return path.read_bytes()


def _refuse_odd(path: Path) -> None:
    if not can_be_named(str(path)):
        raise OSError(errno.EINVAL, "Its name has a character that this system doesn't allow", str(path))
    # Reading a pipe or a device may never end.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "It is a folder" if path.is_dir() else "It is not an ordinary file", str(path))


def _warn(error: OSError) -> None:
    warnings.warn(f"saving the game to {error.filename}: {error.strerror}", RuntimeWarning, stacklevel=2)


class Journal:
    """`replaceable` is what the file holds now, if that may be written over."""

    def __init__(self, path: Path, on_error: OnError | None, replaceable: bytes | None = None) -> None:
        self.path = path
        self._on_error, self._replaceable = on_error or _warn, replaceable
        self._written = 0
        self._failing = False

    def keep(self, data: bytearray) -> None:
        """Bring the file up to date if that can be done. A run of failures is reported once."""
        try:
            self.write(data)
        except OSError as error:
            told, self._failing = self._failing, True
            if not told:
                self._on_error(OSError(error.errno, error.strerror or str(error), str(self.path)))

    def write(self, data: bytearray) -> None:
        if len(data) == self._written:
            return
        first = self.path
        while not self._extend(data):
            self.path = unused(first)
        self._written, self._replaceable, self._failing = len(data), None, False
        note_last(self.path)
        if self.path != first:
            reason = f"Something else has written to it, so this game is now saved in {self.path}"
            self._on_error(OSError(errno.EBUSY, reason, str(first)))

    def _extend(self, data: bytearray) -> bool:
        _refuse_odd(self.path)
        if not self.path.parent.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a+b") as file:
            _lock(file.fileno())
            file.seek(0)
            held = file.read()
            if not data.startswith(held):
                if held != self._replaceable:
                    return False
                pairs = enumerate(zip(held, data, strict=False))
                held = held[: next((at for at, (old, new) in pairs if old != new), len(data))]
                file.truncate(len(held))
            file.write(data[len(held) :])
            file.flush()
            os.fsync(file.fileno())
        if not held:
            _sync_folder(self.path.parent)
        return True


def _lock(descriptor: int) -> None:
    """Until the file is closed. Where there are no locks, the lines' numbers give away two writes at one instant."""
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)


def _sync_folder(folder: Path) -> None:
    """A new file's name must reach the disk too. Not every system can open a folder."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
