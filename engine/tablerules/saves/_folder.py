"""Where saves go when nobody says, and which was played last."""

from __future__ import annotations

import contextlib
import os
import re
import time
from itertools import count
from pathlib import Path

from tablerules._compiler.loader.game import Game
from tablerules._syntax.registry import discovery, home
from tablerules.saves._format import SUFFIX


def _folder() -> Path:
    return home() / "saves"


def _note() -> Path:
    return _folder() / "last.txt"


def new_path(game: Game) -> Path:
    """A name that no file has yet, in the user's folder of saves."""
    name = "".join(char if can_be_named(char) else "-" for char in re.sub(r"[^\w-]", "-", game.id)[:50])
    return unused(_folder() / f"{name}-{time.strftime('%Y%m%d-%H%M%S')}{SUFFIX}")


def can_be_named(name: str) -> bool:
    """Outside UTF-8, a locale has no file names with letters that it lacks."""
    try:
        return b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


def in_full(path: str | os.PathLike[str]) -> Path:
    return discovery.expanded(path).absolute()


def unused(path: Path) -> Path:
    """This path, or else one with a number added."""
    paths = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in paths if not os.path.lexists(each))


def last_path() -> Path | None:
    """The save that was played last, wherever it is. If that has gone, the newest in the folder of saves."""
    with contextlib.suppress(OSError, ValueError):
        noted = Path(os.fsdecode(_note().read_bytes()))
        if noted.is_file():
            return noted
    found = []
    with contextlib.suppress(OSError):
        for path in _folder().glob("*" + SUFFIX):
            with contextlib.suppress(OSError):
                if (status := path.stat()).st_size:
                    found.append((status.st_mtime_ns, path))
    return max(found)[1] if found else None


def note_last(path: Path) -> None:
    """The game is safe without this note, so a failure to write it is not worth a message."""
    wanted = os.fsencode(path)
    with contextlib.suppress(OSError):
        if not (_note().is_file() and _note().read_bytes() == wanted):
            _folder().mkdir(parents=True, exist_ok=True)
            draft = _note().with_suffix(".new")
            draft.write_bytes(wanted)
            draft.replace(_note())
