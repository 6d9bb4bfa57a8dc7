"""Translated Python means what Python means. It may trap instead, and must where Python raises."""

import hashlib
import math
from collections import Counter
from fractions import Fraction
from itertools import chain, combinations, islice
from random import Random
from statistics import fmean

import pytest

from tablerules._base import arena
from tablerules._base.randomness import Stream
from tests.support.translated import compare

pytestmark = pytest.mark.needs("wasmtime")


def arithmetic(op, a, b):
    if op < 5:
        return a + b if op == 0 else a - b if op == 1 else a * b if op == 2 else a // b if op == 3 else a % b
    if op < 9:
        return -a if op == 5 else abs(a) if op == 6 else math.floor(a) if op == 7 else math.ceil(a)
    return a < b, a <= b, a == b, a != b, a > b, a >= b, bool(a), min(a, b), max(a, b), int(a)


def bitwise(a, b, by):
    return a & b, a | b, a ^ b, ~a, a << by, a >> by, 1 << by, a >> by & 1, a == b, bool(a), (a & b) == (b & a), a < b


def near_powers(rng, most):
    return rng.choice([1, -1]) * (1 << rng.randrange(most)) + rng.randrange(-2, 3)


@pytest.mark.slow
def test_modest_numbers_and_fractions_never_trap():
    rng = Random(1)
    numbers = [*range(-4, 5), 10**9, -(10**9), 2**29, 2**30, *(Fraction(n, 6) for n in (-7, -3, 1, 4, 9)), None, "a"]
    cases = [(rng.randrange(10), rng.choice(numbers), rng.choice(numbers)) for _ in range(3000)]
    assert [case for case in compare(arithmetic, cases) if "a" not in case] == []


@pytest.mark.slow
def test_numbers_near_each_power_of_two_are_right_or_trap():
    rng = Random(2)
    cases = [(rng.randrange(10), near_powers(rng, 70), near_powers(rng, 70)) for _ in range(4000)]
    assert 0 < len(compare(arithmetic, cases)) < len(cases) / 3


def test_sets_of_bits_of_any_width():
    rng = Random(3)
    numbers = [near_powers(rng, 200) for _ in range(200)] + [rng.getrandbits(n) for n in range(1, 200)]
    assert compare(bitwise, [(*rng.choices(numbers, k=2), rng.randrange(130)) for _ in range(3000)]) == []


def sequences(items, low, high):
    cut = items[:low] + items[high:]
    return (
        cut,
        items[low:high],
        items[high:low:-1],
        items[::2],
        items * 2,
        low in items,
        items.count(low),
        (*items, low),
    )


def indexed(items, at):
    return items[at], items.index(at)


def test_slices_and_searches():
    rng = Random(4)
    lists = [kind(rng.choices(range(-3, 9), k=size)) for kind in (tuple, list) for size in (0, 1, 2, 7, 8, 9, 17, 40)]
    ends = range(-45, 45)
    assert compare(sequences, [(rng.choice(lists), *rng.choices(ends, k=2)) for _ in range(1500)]) == []
    assert compare(indexed, [(items, at) for items in lists for at in (*range(-10, 10), None)]) == []


def ordering(items):
    by_first = sorted(items, key=lambda each: each[0])
    return sorted(items), by_first, sorted(items, key=lambda each: each[0], reverse=True), max(items), min(items)


def test_sorting_is_stable():
    rng = Random(5)
    firsts = [lambda: rng.randrange(5), rng.random, lambda: rng.choice(["a", "ab", "b", "é", ""])]
    cases = [([(first(), at) for at in range(size)],) for first in firsts for size in (0, 1, 2, 31, 32, 33, 65, 200)]
    assert compare(ordering, cases) == []


def tables(keys, other):
    places = {}
    for at, key in enumerate(keys):
        places.setdefault(key, []).append(at)
    gone, held = places.pop(other, None), set(keys)
    found = (
        [key in places for key in keys],
        other in held,
        len(held),
        held.isdisjoint([other]),
        held == set(keys + keys),
    )
    return list(places.items()), gone, list(Counter(keys).values()), found, len(held | {other})


def test_dicts_and_sets():
    rng = Random(6)
    keys = [*range(-2, 70), None, "a", "bc", (1, 2), (1, (2, "a")), (), Fraction(1, 2), 2**70]
    assert compare(tables, [(rng.choices(keys, k=size), rng.choice(keys)) for size in range(120)]) == []


def lazily(size, taken, stop):
    def counting():
        for first in range(size):
            if first % 2:
                yield from ((first, second) for second in range(first))
            else:
                yield (first, 1 // (stop - first))

    made = iter(counting())
    some = list(islice(made, taken))
    return some, next(made, None), list(combinations(range(size), taken)), list(chain.from_iterable(some))


def test_generators_go_no_further_than_they_are_asked():
    assert compare(lazily, [(size, taken, stop) for size in range(7) for taken in range(6) for stop in (2, 4, 9)]) == []


def sums(numbers):
    return math.fsum(numbers), fmean(numbers), math.sqrt(abs(numbers[0])), numbers[0] / 3, int(numbers[0] * 1e-3)


def test_floats_agree_to_the_last_bit():
    rng = Random(7)
    cases = [
        ([rng.uniform(-1, 1) * 2.0 ** rng.randrange(-60, 60) for _ in range(rng.randrange(30))],) for _ in range(300)
    ]
    ties = [([1.0, 2.0**-53, sign * 2.0**-110],) for sign in (1, 0, -1)] + [([1e16, 1.0, -1e16, 3],)]
    assert compare(sums, cases + ties) == []


def chance(text, seed):
    rng = Stream(seed)
    draws = [rng.random(), rng.getrandbits(60), rng.getrandbits(7), rng.random()]
    return hashlib.blake2b(text.encode()).digest(), draws, " ".join(f"{seed} \t{text}".split())


def test_digests_generators_and_texts():
    assert compare(chance, [(("a b" * 50)[:n], n - 9) for n in range(129)]) == []


def churning(passes):
    kept = [(), ()]
    since = arena.mark()
    for number in range(passes):
        waste = list(range(1000))
        kept[number % 2] = (number, tuple(waste[number % 900 :][:3]), Fraction(number, 7), number / 2, kept[0][:1])
        arena.keep(since, kept, None)
    return kept


def hoarding(passes):
    return sum(len(list(range(1000))) for _ in range(passes))


def test_memory_is_given_back_and_is_limited():
    assert compare(churning, [(20_000,)]) == []
    assert compare(hoarding, [(100,), (20_000,), (100,)]) == [(20_000,)]


def unknown(flag):
    return f"{1.5:.2f}" if flag else "fine"


@pytest.mark.parametrize(("flag", "missed"), [(0, []), (1, [(1,)])])
def test_what_cannot_be_translated_traps_only_if_it_is_reached(flag, missed):
    assert compare(unknown, [(flag,)]) == missed
