"""Stores a table's keys and port, so that its links still work when its game is resumed.

A save must not hold them, so they are kept in a private file in the user's own folder.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from tablerules._apps.web.seating import Chair, Seating
from tablerules._base.folders import home


@dataclass
class SavedLinks:
    """What a resumed table needs besides its save: the seating with its keys, and how it was served."""

    seating: Seating
    port: int
    lan: bool
    open_hands: bool
    auto: bool
    public_origin: str = ""
    save: str = ""
    """The save's absolute path, which `keep` fills in."""
    began: float = 0
    """When the links were first kept, which orders the games of one table."""


def _file(save: Path) -> Path:
    """Where a save's links are kept.

    The name is a hash of the save's path and first line, so another game that is put there gets no keys.
    """
    with save.open("rb") as file:
        digest = hashlib.sha256(os.fsencode(save.resolve()) + b"\0" + file.readline())
    return home() / "links" / f"{digest.hexdigest()[:32]}.json"


def keep(save: Path, kept: SavedLinks) -> None:
    """Write a save's links atomically, to a file that only this user can read, or raise `OSError`."""
    path = _file(save)
    earlier = _read(path)
    kept = replace(kept, save=str(save.resolve()), began=earlier.began if earlier else time.time())
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        json.dump(asdict(kept), file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def recall(save: Path) -> SavedLinks | None:
    """Read a save's links, or give None for a game that was not served from this file, by this user."""
    try:
        return _read(_file(save))
    except OSError:
        return None


def every() -> list[SavedLinks]:
    """The links of each served game whose save is known."""
    return [kept for kept in map(_read, (home() / "links").glob("*.json")) if kept and kept.save]


def _read(path: Path) -> SavedLinks | None:
    try:
        found = json.loads(path.read_text(encoding="utf-8"))
        seating = found.pop("seating")
        return SavedLinks(Seating([Chair(**each) for each in seating.pop("chairs")], **seating), **found)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None
