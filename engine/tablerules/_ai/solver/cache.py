"""Solutions on the disk, by the content of what was solved. A cache that can't be read or written is no error."""

from __future__ import annotations

import contextlib
import json
import os
import zipfile
from hashlib import blake2b
from pathlib import Path
from typing import Any

from tablerules._ai.solver.problem import Problem
from tablerules._syntax.registry import discovery, home

_FORMAT = 2
_MOST_BYTES = 500_000_000


def name_of(problem: Problem) -> str:
    """The cache key: a digest of the rules, options, versions, seats, aim and budget."""
    game = problem.game
    plugins = [(each.name, each.version) for each in game.registry.plugins if not each.bundled]
    options = {name: option.value for name, option in game.model.options.items()}
    texts, version = [source.text for source in game.recipe.sources], discovery.bundled().info.version
    facts = (_FORMAT, version, plugins, texts, options, problem.seats, problem.aim, problem.budget, game.model.size)
    return blake2b(repr(facts).encode("utf-8", "replace"), digest_size=16).hexdigest()


def _path(name: str) -> Path:
    return home() / "solutions" / f"{name}.npz"


def read(name: str) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """A cached solution's facts and arrays, or None if it is missing or unreadable."""
    import numpy as np

    try:
        with np.load(_path(name)) as file:
            arrays = dict(file)
        facts = json.loads(arrays.pop("facts").tobytes())
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return None
    with contextlib.suppress(OSError):
        _path(name).touch()
    return facts, arrays


def write(name: str, facts: dict[str, Any], arrays: dict[str, Any]) -> None:
    """Store a solution atomically, and evict the least recently used if the cache is then too large."""
    import numpy as np

    path = _path(name)
    part = path.with_suffix(f".{os.getpid()}.part")
    try:
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with part.open("wb") as file:
                np.savez(file, facts=np.frombuffer(json.dumps(facts).encode(), np.uint8), **arrays)
            part.replace(path)
            _trim(path.parent)
    finally:
        with contextlib.suppress(OSError):
            part.unlink()


def _trim(folder: Path) -> None:
    size = 0
    for path in sorted(folder.glob("*.npz"), key=lambda path: -path.stat().st_mtime):
        if (size := size + path.stat().st_size) > _MOST_BYTES:
            path.unlink()
