"""Each shortcut that the translator takes gives Python's result, on the values that make it take its slow path too."""

import math
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from tests.support.translated import compare, executable, planted

pytestmark = pytest.mark.needs("wasmtime")
WORTHS, RED, NOTHING = [5, 0, 7, 7], frozenset({1, 3, 63}), frozenset()
SUITS = {"red": RED, "none": NOTHING}


def sifting(items, wanted, least):
    """Worked out eagerly, the later operands would trap on `None` and on what is beyond the table."""
    kept = None
    return (
        [x for x in items if x is None or x == wanted or x > 3 or WORTHS[x] >= least],
        [x for x in items if x in RED and x != wanted or not x],
        [x for x in items if x == 0 or (kept if kept is not None else (kept := len(items) > 30))],
    )


def test_a_filter_without_branches():
    rng, values = Random(1), [None, 0, 1, 2, 3, 9, 63, 64, Fraction(9, 2)]
    lists = [[rng.choice(values) for _ in range(size)] for size in (0, 1, 5, 14, 15, 40)]
    assert compare(sifting, list(product(lists, [2, Fraction(9, 2), "a", (1,)], [6, Fraction(1, 2)]))) == []


def growing(first):
    items = list(first)
    for each in items:
        if each > 0:
            items += (each - 1,)
    return items, tuple(items) + (None,), [7] * len(items), [x * y for x in items for y in items]


def test_a_list_that_grows_while_it_is_looped_over():
    assert compare(growing, [((),), ((1,),), ((20, 3),)]) == []


def sorting(keys):
    return sorted(keys), sorted(range(len(keys)), key=keys.__getitem__, reverse=True), len(set(keys))


def test_sorting_by_rank_and_by_insertion():
    rng = Random(2)
    among = [range(64), range(65), range(-1, 40), [*range(20)] * 2, [*range(40), 0.5]]
    assert compare(sorting, [(rng.sample(each, size),) for each in among for size in (0, 3, 4, 13, 32, 33, 40)]) == []


def overlapping(items, others):
    found = [SUITS[word].isdisjoint(items) for word in ("red", "none", "".join(["r", "ed"]))]
    return found, RED.isdisjoint(items), NOTHING.isdisjoint(items), set(others).isdisjoint(items)


def test_sets_as_bitmasks():
    lists = [(), (0,), (63,), (65, 67, 127), (-1, -63), (None, "a", 3), (61, 62), ((1,), 2)]
    assert compare(overlapping, list(product(lists, lists))) == []


def small_sums(number):
    return str(number), [math.comb(number % 18, taken) for taken in range(18)]


def test_digits_and_binomials():
    assert compare(small_sums, [(n,) for n in (*range(-11, 12), 10**18, 2**62 - 1, -(2**62))]) == []


COUNTING = """
    from functools import lru_cache

    @lru_cache
    def bulky(number):
        return [0] * 1000

    def times_found(first):
        for number in [first, *range(first, first + 1500)]:
            found = bulky(number)
            found[0] += 1
        return bulky(first)[0]
"""


def test_a_full_store_of_remembered_results_is_emptied_between_calls(tmp_path, monkeypatch):
    """What is added to a result shows only if that result was the remembered one."""
    compiled = executable(planted(COUNTING, tmp_path, monkeypatch).times_found)
    assert [compiled(first) for first in (0, 10_000, 0)] == [1, 1, 1]
