"""Solutions on the disk, by the content of what was solved. A cache that can't be read or written is no error."""

from __future__ import annotations

import json
from io import BytesIO
from typing import Any

from tablerules._ai.solver.problem import Problem
from tablerules._base.disk_cache import DiskCache, key_of
from tablerules._base.folders import home
from tablerules._compiler.loader.digest import content_digest

_MOST_BYTES = 500_000_000


def name_of(problem: Problem) -> str:
    """The cache key: a digest of the game's content, and the seats, aim and budget."""
    game = problem.game
    in_the_aim = [("functions", name) for name in game.registry.names("functions")] if problem.aim else []
    return key_of(content_digest(game, also=in_the_aim), problem.seats, problem.aim, problem.budget, game.model.size)


def _store() -> DiskCache:
    return DiskCache(home() / "solutions", _MOST_BYTES)


def read(name: str) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """A cached solution's facts and arrays, or None."""
    if (data := _store().read(name)) is None:
        return None
    import numpy as np

    with np.load(BytesIO(data)) as file:
        arrays = dict(file)
    return json.loads(arrays.pop("facts").tobytes()), arrays


def write(name: str, facts: dict[str, Any], arrays: dict[str, Any]) -> None:
    """Store a solution."""
    import numpy as np

    np.savez(file := BytesIO(), facts=np.frombuffer(json.dumps(facts).encode(), np.uint8), **arrays)
    _store().write(name, file.getvalue())
