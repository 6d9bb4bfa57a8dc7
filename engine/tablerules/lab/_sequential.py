"""Sequential sampling: playing on until every rate's confidence interval is narrow enough.

The run stops only after whole stages, whose sizes come from the figures so far and never from the clock. An interval
narrows with the square root of the games, which says how many more are needed.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from tablerules.lab._confidence_intervals import Interval

_LEAST = 20
_MOST_GROWTH = 16
_SPARE = 1.03
"""A stage that falls just short costs another."""


def even_games(points: float) -> int:
    """About how many games it takes to know an even chance to within this many points."""
    return math.ceil((98 / points) ** 2)


def first_stage(points: float) -> int:
    return max(_LEAST, even_games(points) // 10)


def next_stage(result: dict[str, Any], points: float) -> int:
    """How many games there should be in all; as many as there are, if that is enough."""
    games, short = result["games"], 100 * reach(result) / points
    return games if short <= 1 else math.ceil(games * min(_MOST_GROWTH, short * short * _SPARE))


def reach(result: dict[str, Any]) -> float:
    """The furthest that any rate's interval, or that of a change in one, goes from its figure."""
    found = [max(value - ends[0], ends[1] - value) for value, ends in _rates(result) if ends and value is not None]
    return max(found, default=0.0)


def _rates(result: dict[str, Any]) -> Iterator[tuple[float | None, Interval]]:
    comparisons = result.get("comparisons", ())
    for run in (result.get("base", result), *(each["simulation"] for each in comparisons)):
        for figures in (run, *run["seats"], *run["bots"]):
            yield from ((figures[name], figures[f"{name}_ci"]) for name in figures if name.endswith("_rate"))
    for metric in (metric for each in comparisons for metric in each["metrics"]):
        if metric["name"].endswith("_rate"):
            yield metric["difference"], metric["difference_ci"]
