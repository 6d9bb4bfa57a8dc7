"""The list, the count and the picks, against brute force and published values."""

import random
import re
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, islice, product

import pytest

from tablerules._base.errors import PlayFault
from tablerules._runtime.arithmetic import Arithmetic, Operand, Puzzle
from tests.support.arithmetic_oracle import ALL, CODE, ONCE, PACK, PILES, apply, brute_force, cards, faces


def labels(answer):
    return tuple(sorted(re.findall(r"\w+", answer.text)))


def worked(text):
    """Python's own reading of the text."""
    return eval(re.sub(r"\d+", r"Fraction(\g<0>)", text), {"Fraction": Fraction})


def agrees(setup, items, target):
    """Checks every question against brute force, and gives the number of right combinations."""
    expected, puzzle = brute_force(setup, items, target), Puzzle(setup, items, target)
    answers = list(puzzle)
    assert bool(puzzle) == bool(expected)
    if setup.shortest:
        assert [answer.size for answer in answers] == sorted(map(len, expected))[:1]
        assert set(map(labels, answers)) <= expected
    else:
        assert sorted(map(labels, answers)) == sorted(expected)
    assert [puzzle.pick(index) for index in range(puzzle.count())] == answers
    if answers:
        assert puzzle.largest() in answers
        assert puzzle.largest().size == max(answer.size for answer in answers)
    else:
        assert puzzle.largest() is None
    for answer in answers:
        assert puzzle.judge(answer.text) == answer
        held = tuple(sorted(items[index].label for index in answer.used))
        assert set(held) == set(labels(answer)) if setup.reuse else held == labels(answer)
    turned = items[::-1]
    assert [(answer.text, sorted(turned[i].name for i in answer.used)) for answer in Puzzle(setup, turned, target)] == [
        (answer.text, sorted(items[i].name for i in answer.used)) for answer in answers
    ]
    return len(expected)


@pytest.mark.parametrize(("high", "jokers", "triple"), list(product([False, True], repeat=3)))
def test_piles_agree_with_brute_force(high, jokers, triple):
    chance = random.Random(f"{high}{jokers}{triple}")
    deck = PACK + ["KS", "AS", "AH", "KH"] + ["JK"] * 6 * jokers
    hands = [cards(chance.sample(deck, chance.randint(0, 8)), high, triple) for _ in range(30)]
    assert sum(agrees(PILES, hand, chance.randint(0, 12)) for hand in hands) > 30


@pytest.mark.parametrize(
    "operators", [names for size in (1, 2, 3, 4) for names in combinations(ALL, size)], ids="-".join
)
def test_every_setup_agrees_with_brute_force(operators):
    chance = random.Random(str(operators))
    pool = faces(0, 0, 1, 2, 2, 3, 4, 6) + cards("AS KS KH", high=True, triple=True)
    pool += [Operand("T", "T", (), ("third", "double")), Operand("N", "N", (-2,)), Operand("B", "B", (10**6,))]
    found = 0
    for mix, brackets, reuse, shortest, _ in product(*[[False, True]] * 4, range(3)):
        most = 3 if reuse else chance.choice([None, None, 2, 3])
        setup = Arithmetic(operators, mix, brackets, reuse, most, chance.choice([1, 1, 2]), shortest)
        target = chance.choice([0, 0, 1, 2, 3, 4, 6, 8, 12, -2, Fraction(1, 2)])
        found += agrees(setup, chance.sample(pool, 3 if reuse else 4), target)
    assert found > 20


def test_longer_mixed_sums_agree_with_brute_force():
    chance, setup = random.Random(1), Arithmetic(("add", "subtract"))
    hands = [cards(chance.sample([*PACK, "JK"], 7), high=True, triple=True) for _ in range(8)]
    assert sum(agrees(setup, hand, chance.randint(0, 12)) for hand in hands) > 100


def test_forms_that_overlap_are_listed_once():
    puzzle = Puzzle(PILES, cards("5H 3S KD"), 4)
    assert puzzle.count() == 1
    assert puzzle.judge("(5+3)/K").used == puzzle.judge("(5-3)*K").used == puzzle.pick(0).used


@pytest.mark.parametrize("index", [-1, 1])
def test_a_pick_outside_the_list_is_refused(index):
    with pytest.raises(IndexError):
        Puzzle(PILES, cards("5H"), 5).pick(index)


def test_make_24_has_the_published_number_of_solvable_hands():
    setup = Arithmetic(ALL, brackets=True, least=4, most=4)
    answers = [
        next(iter(Puzzle(setup, faces(*hand), 24)), None) for hand in combinations_with_replacement(range(1, 14), 4)
    ]
    assert (sum(answer is not None for answer in answers), len(answers)) == (1362, 1820)
    assert {(worked(answer.text), answer.size) for answer in answers if answer} == {(24, 4)}


def test_every_code_is_reached_from_any_faces_within_twelve_numbers():
    sizes = set()
    for shown in [*combinations(range(1, 7), 1), *combinations(range(7), 2), (1, 2, 3, 4, 6)]:
        for code in range(1, 56):
            answer = Puzzle(CODE, faces(*shown), code).pick(0)
            assert worked(answer.text) == code
            assert set(map(int, labels(answer))) <= set(shown)
            sizes.add(answer.size)
    assert max(sizes) == 12


@pytest.mark.parametrize(("shown", "depth"), [((1,), 12), ((6,), 7), ((0, 5), 6), ((4, 6), 5), ((1, 2, 4, 6), 4)])
def test_a_claim_with_reuse_has_the_fewest_numbers(shown, depth):
    levels = {1: set(map(Fraction, shown))}
    for size in range(2, depth + 1):
        levels[size] = set().union(*(apply(ALL, levels[cut], levels[size - cut]) for cut in range(1, size)))
    for code in range(1, 56):
        fewest = min((size for size, made in levels.items() if code in made), default=depth + 1)
        assert min(Puzzle(CODE, faces(*shown), code).pick(0).size, depth + 1) == fewest


@pytest.mark.parametrize("shown", [(6, 4, 1, 1, 2), (0, 5, 5, 3, 3), (1, 1, 1, 1, 2)])
def test_a_claim_without_reuse_has_the_fewest_numbers(shown):
    assert sum(agrees(ONCE, faces(*shown), code) for code in range(1, 56, 2)) > 0


@pytest.mark.parametrize(
    ("setup", "shown"),
    [
        (CODE, (0, 0, 0)),
        (CODE, ()),
        (replace(CODE, operators=("add", "subtract", "multiply")), (2, 6)),
        (replace(CODE, operators=("add", "multiply")), (4, 5)),
    ],
)
def test_what_reuse_can_never_reach_has_no_answer(setup, shown):
    assert not Puzzle(setup, faces(*shown), 7)


def test_a_large_count_agrees_with_counting_by_sums():
    hand = cards(random.Random(2).sample(PACK * 4, 72))
    ways = [1] + [0] * 1000
    for value in range(1, 13):
        held = sum(item.values == (value,) for item in hand)
        ways = [sum(ways[total - n * value] for n in range(held + 1) if n * value <= total) for total in range(1001)]
    kings = sum(item.label == "K" for item in hand)
    expected = sum(ways[11 * 2**n] for n in range(min(kings, 6) + 1))
    assert Puzzle(Arithmetic(mix=False), hand, 11).count() == expected > 10**6


@pytest.mark.parametrize("wild", [False, True])
def test_seventy_two_cards_are_answered_without_listing(wild):
    chance = random.Random(3)
    hand = cards(chance.sample(PACK * 4, 72 - 8 * wild) + ["JK"] * 8 * wild, high=wild, triple=wild)
    tracemalloc.start()
    try:
        puzzle = Puzzle(PILES, hand, 12)
        picks = [puzzle.pick(chance.randrange(puzzle.count())) for _ in range(20)]
        answers = [*islice(puzzle, 20), *picks, puzzle.largest()]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert puzzle.count() > 10**6
    assert peak < 20_000_000
    assert all(puzzle.judge(answer.text) == answer for answer in answers)
    assert answers[-1].size == max(answer.size for answer in answers)


@pytest.mark.slow(but=["setup0-items0-24-add `at_most"])
@pytest.mark.parametrize(
    ("setup", "items", "target", "key"),
    [
        (Arithmetic(ALL, brackets=True), cards(PACK), 24, "add `at_most"),
        (Arithmetic(ALL, reuse=True, most=10**9), faces(1, 2), 24, "make `at_most` less"),
        (replace(CODE, operators=("multiply", "divide")), faces(2, 3), 7, "add `at_most"),
        (Arithmetic(reuse=True), faces(1), 3, "list: shortest"),
        (Arithmetic(), faces(-1), 3, "can't be written"),
    ],
)
def test_a_search_that_cannot_be_done_says_what_to_change(setup, items, target, key):
    with pytest.raises(PlayFault, match=key):
        Puzzle(setup, items, target).count()


@pytest.mark.parametrize(
    ("setup", "key"),
    [
        (Arithmetic(("power",)), "operators"),
        (Arithmetic(()), "operators"),
        (Arithmetic(least=0), "at_least"),
        (Arithmetic(least=3, most=2), "at_most"),
        (Arithmetic(reuse=True), "at_most"),
    ],
)
def test_a_faulty_setup_names_its_key(setup, key):
    assert f"`{key}" in setup.problem()


def test_sound_setups_have_no_problem():
    assert {setup.problem() for setup in (PILES, CODE, ONCE, Arithmetic(), Arithmetic(reuse=True, most=3))} == {None}
