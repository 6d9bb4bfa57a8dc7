"""Crash-safe writing of a save, which is an append-only log.

Every write locks the file where that is possible, reads it, appends what it lacks, and syncs it to disk. So one rule
covers a move, a write that failed half way, and a file that was deleted. If the file holds anything but a prefix of the
record, it is somebody else's now: it is not touched, and the game goes on in a new file beside it.
"""

from __future__ import annotations

import contextlib
import errno
import os
import secrets
import sys
import warnings
from collections.abc import Callable
from io import FileIO
from pathlib import Path

from tablerules.saves._folder import can_be_named, note_last, unused_path

OnError = Callable[[OSError], None]


def contents(path: Path) -> bytes:
    """A file's bytes. Anything but an ordinary file is an `OSError`."""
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
    """Keeps one file up to date with a match's record.

    `replaceable` is what the file holds now, if that may be written over. The record is in UTF-8, and the file in
    `encoding`. `on_error` hears of failures, which by default are warnings.
    """

    def __init__(
        self, path: Path, on_error: OnError | None, replaceable: bytes | None = None, encoding: str = "utf-8"
    ) -> None:
        self.path, self._encoding = path, encoding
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

    def holds(self, data: bytearray) -> bool:
        """Whether the file holds exactly this record."""
        try:
            return contents(self.path) == self._encoded(data)
        except OSError:
            return False

    def _encoded(self, data: bytearray) -> bytes | bytearray:
        return data if self._encoding == "utf-8" else data.decode().encode(self._encoding)

    def write(self, data: bytearray) -> None:
        """Bring the file up to date, or raise `OSError`. If something else has written to it, move to a new path."""
        if len(data) == self._written:
            return
        first = self.path
        while not self._extend(self._encoded(data)):
            self.path = unused_path(first)
        self._written, self._replaceable, self._failing = len(data), None, False
        note_last(self.path)
        if self.path != first:
            reason = f"Something else has written to it, so this game is now saved in {self.path}"
            self._on_error(OSError(errno.EBUSY, reason, str(first)))

    def _extend(self, data: bytes | bytearray) -> bool:
        """Append what the file lacks. False, with nothing written, if it holds something else."""
        _refuse_odd(self.path)
        if not self.path.parent.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            _create(Path(os.path.realpath(self.path)), data)
        with self.path.open("a+b", buffering=0) as file:
            _lock(file.fileno())
            file.seek(0)
            held = file.read()
            if not data.startswith(held):
                if held != self._replaceable:
                    return False
                pairs = enumerate(zip(held, data, strict=False))
                held = held[: next((at for at, (old, new) in pairs if old != new), len(data))]
                file.truncate(len(held))
            try:
                _write(file, data[len(held) :])
            except BaseException:
                if not held:  # An empty file can be used again, but half a header would be in the way.
                    file.truncate(0)
                raise
        return True


def _create(path: Path, data: bytes | bytearray) -> None:
    """Create a file atomically: it appears whole or not at all. One that takes its name meanwhile is left alone."""
    draft = path.with_name(f".tablerules-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb", buffering=0) as file:
            _write(file, data)
        try:
            os.link(draft, path)
        except OSError:  # Not every disk has links.
            if not path.exists():
                draft.rename(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _write(file: FileIO, data: bytes | bytearray) -> None:
    while data:
        data = data[file.write(data) :]
    _sync(file.fileno())


def _sync(descriptor: int) -> None:
    """Flush a file to the disk.

    On macOS, `fsync` leaves the data in the drive's cache, so `F_FULLFSYNC` is tried first. Some disks there lack it.
    """
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _lock(descriptor: int) -> None:
    """Take an exclusive advisory lock, until the file is closed.

    Where there are no locks, the lines' numbers give away two writes at one instant.
    """
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX)


def _sync_folder(folder: Path) -> None:
    """Flush a folder, since a new file's name must reach the disk too. Not every system can open a folder."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
