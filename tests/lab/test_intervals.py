"""The intervals, against published values and against exact coverage."""

import math
import random
from fractions import Fraction

import pytest

from tablerules.lab._confidence_intervals import Moments, of_difference, of_mean, of_rate, t_critical


def wins(count, games):
    return Moments.of([1] * count + [0] * (games - count))


@pytest.mark.parametrize(
    ("alpha", "freedom", "printed"),
    [
        (0.05, 1, 12.706),
        (0.05, 2, 4.303),
        (0.05, 5, 2.571),
        (0.05, 30, 2.042),
        (0.01, 9, 3.250),
        (0.001, 120, 3.373),
        (0.05, 1000, 1.962),
        (0.001, 1000, 3.300),
    ],
)
def test_students_t_matches_the_tables(alpha, freedom, printed):
    assert t_critical(alpha, freedom) == pytest.approx(printed, abs=0.0006)


def test_a_rate_has_wilsons_interval():
    assert of_rate(wins(81, 263)) == pytest.approx([0.2553, 0.3662], abs=0.0001)


def test_a_rate_of_nothing_has_the_exact_interval():
    assert of_rate(wins(0, 20))[0] == 0
    assert of_rate(wins(0, 20))[1] == pytest.approx(0.1684, abs=0.0001)
    assert of_rate(wins(20, 20)) == pytest.approx([0.8316, 1], abs=0.0001)


@pytest.mark.parametrize("games", [1, 2, 5, 20, 100, 300])
def test_exact_coverage_of_rates(games):
    intervals = [of_rate(wins(count, games)) for count in range(games + 1)]
    covered = [
        sum(
            math.comb(games, count) * rate**count * (1 - rate) ** (games - count)
            for count, (low, high) in enumerate(intervals)
            if low <= rate <= high
        )
        for rate in [0.0005, 0.0017, 0.005, *(step / 50 for step in range(1, 50))]
    ]
    assert min(covered) > 0.92
    assert sum(covered) / len(covered) > 0.947


def test_shared_wins_narrow_the_interval_and_still_cover():
    rng, covered = random.Random(1), 0
    for _ in range(1000):
        low, high = of_rate(Moments.of(rng.choices([0, 1, 2], [2, 7, 1], k=100), 2))
        covered += low <= 0.45 <= high
        assert high - low < 0.16
    assert 935 <= covered <= 975


def test_games_that_are_all_alike_never_give_certainty():
    for interval in (
        of_rate(Moments.of([1] * 50, 2)),
        of_mean(Moments.of([18] * 50)),
        of_difference(wins(0, 50), 0.05, 1),
    ):
        assert interval[1] - interval[0] > 0.05
    assert of_mean(Moments.of([18])) is None
    assert of_rate(Moments()) is None


@pytest.mark.parametrize(("games", "up", "down"), [(10, 0.2, 0.2), (30, 0.05, 0), (200, 0.01, 0.01), (200, 0.3, 0.2)])
def test_paired_differences_cover(games, up, down):
    rng, missed = random.Random(2), 0
    for _ in range(1000):
        low, high = of_difference(Moments.of(rng.choices([1, -1, 0], [up, down, 1 - up - down], k=games)), 0.05, 1)
        missed += not low <= up - down <= high
    assert missed <= 65


def test_sums_are_the_same_however_they_are_cut():
    values = [Fraction(n * n % 17 - 5, 3) for n in range(40)]
    for cut in range(41):
        assert Moments.of(values[:cut], 7).plus(Moments.of(values[cut:], 7)) == Moments.of(values, 7)
