"""The default folder for saves, names for new ones, and the note of which was played last."""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from tablerules._base.folders import expanded, home
from tablerules._compiler.loader.game import Game
from tablerules.saves._format import SUFFIX


def _folder() -> Path:
    return home() / "saves"


def _note() -> Path:
    return _folder() / "last.txt"


def new_path(game: Game) -> Path:
    """A name that no file has yet, in the user's folder of saves."""
    name = "".join(char if can_be_named(char) else "-" for char in re.sub(r"[^\w-]", "-", game.id)[:50])
    return unused_path(_folder() / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}{SUFFIX}")


def can_be_named(name: str) -> bool:
    """Whether the system can encode this as a file name. A locale that isn't UTF-8 lacks some letters."""
    try:
        return b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


def absolute_path(path: str | os.PathLike[str]) -> Path:
    """The absolute path, with `~` expanded."""
    return expanded(path).absolute()


def unused_path(path: Path) -> Path:
    """This path if no file has it, or else the first free one with a number added."""
    paths = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in paths if not os.path.lexists(each))


def last_path() -> Path | None:
    """The save that was played last, wherever it is. If that has gone, the newest in the folder of saves."""
    with contextlib.suppress(OSError, ValueError):
        noted = Path(os.fsdecode(_note().read_bytes()))
        if noted.is_file():
            return noted
    return next(iter(recent_paths()), None)


def recent_paths(others: Iterable[str] = ()) -> list[Path]:
    """The files in the folder of saves, and these `others`, that are there and not empty, newest first."""
    paths, found = set(map(Path, others)), []
    with contextlib.suppress(OSError):
        paths.update(_folder().glob("*" + SUFFIX))
    for path in paths:
        with contextlib.suppress(OSError):
            if (status := path.stat()).st_size:
                found.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def note_last(path: Path) -> None:
    """Record the path for `last_path`. The game is safe without that, so a failure to write it is ignored.

    It is written in place. To empty or replace a file makes some disks flush it, and a server does this at every move.
    """
    note = _note()
    with contextlib.suppress(OSError):
        if not note.is_file():
            note.parent.mkdir(parents=True, exist_ok=True)
            note.touch()
        with note.open("r+b", buffering=0) as file:
            file.truncate(file.write(os.fsencode(path)))
