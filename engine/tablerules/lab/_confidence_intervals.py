"""Exact running sums, and the confidence intervals that can be drawn from them.

Rates get Wilson's score interval, and means and paired differences get Student's t. `alpha` is the chance that an
interval may miss. Every interval allows for something rare that the games played happened not to show, so none has no
width, however alike those games were.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

Exact = int | Fraction
Interval = list[float] | None
ALPHA = 0.05


class Moments(NamedTuple):
    """Summary statistics of a column of numbers. They are exact, and so the same however the column was cut up."""

    n: int = 0
    total: Exact = 0
    squares: Exact = 0
    nonzero: int = 0
    low: Exact = 0
    high: Exact = 0

    @classmethod
    def of(cls, values: Sequence[Exact], unit: int = 1) -> Moments:
        """Sum up some values. Each stands for `value / unit`, which keeps fractions out of the long sums."""
        if not values:
            return cls()
        total, squares = Fraction(sum(values), unit), Fraction(sum(map(mul, values, values)), unit * unit)
        low, high = Fraction(min(values), unit), Fraction(max(values), unit)
        return cls(len(values), total, squares, len(values) - values.count(0), low, high)

    def plus(self, other: Moments) -> Moments:
        if not (self.n and other.n):
            return self if self.n else other
        return Moments(
            self.n + other.n,
            self.total + other.total,
            self.squares + other.squares,
            self.nonzero + other.nonzero,
            min(self.low, other.low),
            max(self.high, other.high),
        )

    def thinned(self, alike: int) -> Moments:
        """The sums for values that come in runs of so many that are `alike`, with each run counted once."""
        n = -(-self.n // alike)
        part = Fraction(n, self.n or 1)
        return self._replace(n=n, total=self.total * part, squares=self.squares * part)

    @property
    def mean(self) -> float | None:
        return float(Fraction(self.total, self.n)) if self.n else None

    @property
    def scatter(self) -> float:
        """The sum of the squared distances from the mean."""
        return float(self.squares - Fraction(self.total**2, self.n))

    @property
    def span(self) -> float:
        return float(self.high - self.low)


def of_rate(sums: Moments, alpha: float = ALPHA) -> Interval:
    """Wilson's interval, for values from 0 to 1. Shared wins vary less than whole ones, so they count as more games."""
    if sums.mean is None:
        return None
    n, rate, z = sums.n, sums.mean, _normal(alpha)
    # One more game at each extreme keeps a few alike games from passing as many.
    worth = n * (n * rate * (1 - rate) + 0.5) / (sums.scatter + 0.5)

    def lowest(rate: float, total: Exact) -> float:
        bound = (rate + z * z / (2 * worth) - z * math.sqrt(rate * (1 - rate) / worth + (z / (2 * worth)) ** 2)) / (
            1 + z * z / worth
        )
        if 0 < total <= 3:  # Wilson's bound is too near for something seen so few times; this is Poisson's, or less.
            bound = min(bound, (alpha / 2 * math.gamma(total + 1)) ** (1 / total) / n)
        return max(0.0, min(bound, rate * (alpha / 2) ** (1 / n)))

    return [lowest(rate, sums.total), 1 - lowest(1 - rate, n - sums.total)]


def of_mean(sums: Moments, alpha: float = ALPHA, span: float = 0, extra: float = 0) -> Interval:
    """Student's interval, but wide enough for a game that is `span` away and too rare to have been seen."""
    if sums.mean is None or sums.n < 2:
        return None
    usual = t_critical(alpha, sums.n - 1) * math.sqrt((sums.scatter + extra) / (sums.n - 1) / sums.n)
    reach = max(usual, math.log(1 / alpha) * (max(span, sums.span) or 1) / sums.n)
    return [sums.mean - reach, sums.mean + reach]


def of_difference(differences: Moments, alpha: float, span: float) -> Interval:
    """The confidence interval for the mean difference between paired games.

    As in Bonett and Price's interval, one more pair is taken to have differed each way.
    """
    typical = float(differences.squares / differences.nonzero) if differences.nonzero else 0
    return of_mean(differences, alpha, span, 2 * typical)


def _normal(alpha: float) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


@lru_cache(maxsize=256)
def t_critical(alpha: float, freedom: int) -> float:
    """The two-sided critical value of Student's t: the one that is passed, either way, with chance `alpha`.

    It is found by bisection, or by an expansion for many degrees of freedom. SciPy would be a large import for one
    number.
    """
    if freedom > 200:
        z = _normal(alpha)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < 1 - alpha else (low, middle)
    return math.sqrt(freedom) * math.tan(high)


def _within(angle: float, freedom: int) -> float:
    """The chance that |t| is under `sqrt(freedom) * tan(angle)`, by the finite series for whole degrees of freedom."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, series = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series
