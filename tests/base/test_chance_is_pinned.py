"""Saved games depend on every draw, so these values may never change."""

import copy
import pickle
from collections import Counter
from hashlib import blake2b
from itertools import permutations

import pytest

from tablerules._base import randomness

STREAM = 1


def fresh(seed):
    return [randomness.seed_bytes(seed), 0, None, 0, None]


def draws(seed, bound, number):
    v = fresh(seed)
    return [randomness.below(v, STREAM, bound) for _ in range(number)]


def shuffled(v, size):
    items = list(range(size))
    randomness.shuffle(v, 3, items)
    return items


def test_draws_are_as_they_always_were():
    assert draws(7, 6, 20) == [0, 3, 4, 5, 1, 2, 5, 4, 0, 2, 2, 4, 5, 4, 5, 5, 0, 1, 1, 1]
    assert draws("seven", 100, 8) == [19, 0, 89, 55, 34, 64, 54, 54]
    assert draws(7, 1000, 6) == [667, 339, 620, 482, 278, 628]
    assert draws(7, 10**12, 2) == [799728090061, 605521320070]
    assert draws(7, 6, 500)[-10:] == [4, 0, 4, 3, 3, 2, 4, 0, 1, 1]


def test_shuffles_are_as_they_always_were():
    v = fresh(7)
    assert shuffled(v, 10) == [6, 7, 3, 8, 0, 1, 5, 4, 2, 9]
    assert shuffled(v, 52)[:10] == [44, 17, 4, 31, 19, 18, 25, 35, 26, 50]
    assert shuffled(v, 300)[:10] == [273, 222, 204, 15, 69, 263, 59, 238, 131, 201]
    assert v[3] == 453


def test_a_bot_s_generator_is_the_same_on_every_machine():
    assert randomness.generator(7, "race").random() == 0.2718439728339428


@pytest.mark.parametrize("neighbours", [False, True])
def test_a_bot_s_draws_are_even_and_owe_nothing_to_the_last_or_to_the_next_seed_s(neighbours):
    rng, count = randomness.Stream(1), 72_000
    draws = [randomness.Stream(seed).random() if neighbours else rng.random() for seed in range(count)]
    pairs = Counter((int(6 * a), int(6 * b)) for a, b in zip(draws[::2], draws[1::2], strict=True))
    # With 35 degrees of freedom, chi-squared is over 67 one time in a thousand.
    assert len(pairs) == 36 and sum((times - 1000) ** 2 / 1000 for times in pairs.values()) < 67


def test_a_bot_s_generator_can_do_all_that_python_s_can():
    rng = randomness.generator(7, "bot 0")
    twins = [copy.copy(rng), pickle.loads(pickle.dumps(rng)), rng]
    found = [(each.sample(range(99), 5), each.randrange(10**30), each.gauss(), each.randbytes(3)) for each in twins]
    assert found[0] == found[1] == found[2] and found[0][1] > 10**25


def test_a_stream_is_the_bytes_of_its_digests():
    expected = b"".join(blake2b(f"7/{STREAM}/{block}".encode()).digest() for block in range(3))
    assert bytes(draws(7, 256, len(expected))) == expected


@pytest.mark.parametrize("size", [0, 1, 2, 3, 52, 64, 65, 255, 256, 257, 258, 600])
def test_a_shuffle_is_fisher_yates_on_bounded_draws(size):
    quick, slow = fresh(size), fresh(size)
    for _ in range(3):
        items = list(range(size))
        for last in range(size - 1, 0, -1):
            other = randomness.below(slow, 3, last + 1)
            items[last], items[other] = items[other], items[last]
        assert shuffled(quick, size) == items
        assert quick == slow


def feed(monkeypatch, data):
    """Make the stream these bytes, and then zeros."""
    monkeypatch.setattr(
        randomness, "_digest", lambda seed, stream, block: data[64 * block : 64 * block + 64].ljust(64, b"\0")
    )


@pytest.mark.parametrize(("size", "bounds"), [(1, range(1, 257)), (2, [257, 40_000])])
def test_every_value_comes_from_equally_many_inputs(monkeypatch, size, bounds):
    data = b"".join(number.to_bytes(size, "big") for number in range(256**size))
    feed(monkeypatch, data)
    for bound in bounds:
        v, seen = fresh(0), Counter()
        while True:
            value = randomness.below(v, STREAM, bound)
            if v[STREAM] > len(data):
                break
            seen[value] += 1
        assert seen == dict.fromkeys(range(bound), 256**size // bound)


def test_every_order_is_about_as_likely():
    v, each = fresh("orders"), 500
    seen = Counter(tuple(shuffled(v, 4)) for _ in range(24 * each))
    # 49.7 is the 0.1% point of chi-squared with 23 degrees of freedom.
    assert sum((seen[order] - each) ** 2 / each for order in permutations(range(4))) < 49.7
