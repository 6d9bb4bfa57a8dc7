"""How scores and lengths are spread, from a count of each value."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, count
from typing import Any

from tablerules.lab._confidence_intervals import Exact

PERCENTILES = {"lowest": 0, "p10": 10, "p25": 25, "median": 50, "p75": 75, "p90": 90, "highest": 100}
_MOST_BARS = 25


def counted(counts: Mapping[Exact, int]) -> Counter[float]:
    """Round each value of a frequency table to four figures, so that the table doesn't grow with the run."""
    found: Counter[float] = Counter()
    for value, times in counts.items():
        found[_plain(value if type(value) is int and abs(value) < 10_000 else float(f"{float(value):.4g}"))] += times
    return found


def distribution(counts: Counter[float]) -> dict[str, Any] | None:
    """The percentiles and histogram of a frequency table.

    A percentile is the least value that at least that share don't exceed, so it is one that came up.
    """
    if not counts:
        return None
    values = sorted(counts)
    so_far = list(accumulate(counts[value] for value in values))
    marks = {name: values[bisect_left(so_far, Fraction(so_far[-1] * at, 100))] for name, at in PERCENTILES.items()}
    return marks | {"histogram": _bars(counts)}


def _bars(counts: Counter[float]) -> list[dict[str, float]]:
    exact = {Fraction(str(value)): times for value, times in counts.items()}
    low, high = min(exact), max(exact)
    is_whole = all(value.denominator == 1 for value in exact)
    first = 0 if is_whole or low == high else math.floor(math.log10((high - low) / _MOST_BARS))
    widths = (step * Fraction(10) ** power for power in count(first) for step in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < _MOST_BARS)
    bars: Counter[int] = Counter()
    for value, times in exact.items():
        bars[value // width] += times
    return [
        {"from": _plain(bar * width), "to": _plain((bar + 1) * width), "count": bars[bar]}
        for bar in range(low // width, high // width + 1)
    ]


def _plain(value: Exact | float) -> float:
    return int(value) if value == int(value) else float(value)
