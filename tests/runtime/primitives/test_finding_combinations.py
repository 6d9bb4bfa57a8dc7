"""Sets, runs, flushes, sums, splits and poker hands, against brute force that knows nothing of how they are found."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from tablerules._base.errors import PlayFault
from tablerules._runtime.model.setup import Face
from tablerules._runtime.model.slots import FIRST_FREE, SETUP, WORK
from tablerules._runtime.primitives import combinations as found
from tablerules._runtime.primitives import poker, pots

SUITS = "CDHS"


class Deck:
    """Some packs of the ranks from 1 to `top`, and the slots that the functions want."""

    def __init__(self, top=13, ace=(1,), jokers=0, packs=1, wild_rank=None):
        faces = [
            Face(
                f"{rank}{suit}",
                {"rank": rank, "suit": suit, "wild": rank == wild_rank},
                ace if rank == 1 else (rank,),
                at,
            )
            for at, (suit, rank) in enumerate(product(SUITS, range(1, top + 1)))
        ]
        self.plain = [face for face in faces if not face.attributes["wild"]]
        self.faces = faces * packs + [Face("JK", {"rank": "JK", "wild": True}, (0,), len(faces))] * jokers

    @property
    def v(self):
        return [self if slot == SETUP else 10**7 if slot == WORK else None for slot in range(FIRST_FREE)]

    initial = v

    def hand(self, rng, size, wild=2):
        """With few enough wild cards for brute force."""
        while True:
            cards = rng.sample(range(len(self.faces)), size)
            if sum(self.faces[card].attributes["wild"] for card in cards) <= wild:
                return tuple(cards)

    def readings(self, cards):
        """Each list of plain faces that the cards may stand for."""
        tame = [self.faces[card] for card in cards if not self.faces[card].attributes["wild"]]
        return ([*tame, *more] for more in combinations_with_replacement(self.plain, len(cards) - len(tame)))


def alike(faces, attribute):
    return len({face.attributes[attribute] for face in faces}) == 1


def in_a_row(faces):
    return any(
        sorted(values) == list(range(min(values), min(values) + len(faces)))
        for values in product(*(face.counts_as for face in faces))
    )


DECKS = {
    "plain": Deck(6),
    "aces high or low": Deck(5, ace=(6, 1)),
    "two packs": Deck(4, packs=2),
    "jokers": Deck(4, ace=(1, 5), jokers=3),
    "wild twos": Deck(5, wild_rank=2),
}
KINDS = {
    found.sets: lambda faces: alike(faces, "rank"),
    found.flushes: lambda faces: alike(faces, "suit"),
    found.runs: in_a_row,
    found.suit_runs: lambda faces: alike(faces, "suit") and in_a_row(faces),
}


def brute_force(deck, hand, sizes, test):
    every = (some for size in sizes for some in combinations(sorted(hand), size))
    return sorted(some for some in every if any(map(test, deck.readings(some))))


def listed(some):
    return sorted(tuple(sorted(each)) for each in some)


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_each_combination_is_found_once_however_the_hand_is_held(deck):
    rng, seen = Random(1), Counter()
    for _ in range(25):
        hand, sizes, total = deck.hand(rng, rng.randint(4, 7)), rng.sample(range(1, 6), 3), rng.randint(3, 15)
        for function, test in KINDS.items():
            ours = function(deck.v, hand, sizes)
            assert listed(ours) == brute_force(deck, hand, sizes, test)
            assert [*map(list, ours)] == [*map(list, function(deck.v, hand[::-1], sizes))]
            seen[function] += any(len(some) > 2 for some in ours)

        def adds_up(faces, total=total):
            return total in map(sum, product(*(face.counts_as for face in faces)))

        assert listed(found.card_sums(deck.v, hand, total)) == brute_force(deck, hand, range(1, 8), adds_up)
    assert all(seen[function] for function in KINDS)


def test_sums_of_numbers_count_equal_ones_apart():
    rng, v = Random(1), Deck().v
    for _ in range(100):
        numbers, total = [rng.randint(-3, 6) for _ in range(7)], rng.randint(-2, 12)
        every = [some for size in range(1, 8) for some in combinations(numbers, size) if sum(some) == total]
        assert sorted(found.number_sums(v, numbers, total)) == sorted(every)


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_no_split_leaves_less_than_the_best(deck):
    rng = Random(2)
    for _ in range(60):
        hand = deck.hand(rng, 11)
        cost = {card: rng.randint(0, 10) for card in hand}
        melds = found.sets(deck.v, hand, [3, 4]) + found.suit_runs(deck.v, hand, range(3, 12))
        hand = hand[1:]  # Those that need this card must be passed over.

        @cache
        def least(left, melds=melds, cost=cost):
            return min(
                [(sum(map(cost.get, left)), len(left))] + [least(left - set(m)) for m in melds if left >= set(m)]
            )

        costs = [cost[card] for card in hand]
        split, left = (each(deck.v, hand, melds, costs) for each in (found.best_split, found.left_over))
        assert (sum(map(cost.get, left)), len(left)) == least(frozenset(hand))
        assert sorted([*left, *(card for meld in split for card in meld)]) == sorted(hand)
        assert split == found.best_split(deck.v, hand[::-1], melds, costs[::-1])


def five_card_rank(faces):
    highs = Counter(max(face.counts_as) for face in faces)
    order = sorted(highs, key=lambda value: (highs[value], value), reverse=True)
    shape = tuple(highs[value] for value in order)
    ranks = [({(5,): 10, (4, 1): 8, (3, 2): 7, (3, 1, 1): 4, (2, 2, 1): 3, (2, 1, 1, 1): 2}.get(shape, 1), *order)]
    for values in product(*(face.counts_as for face in faces)):
        if len(set(values)) == 5 and max(values) - min(values) == 4:
            ranks.append((9 if alike(faces, "suit") else 5, max(values)))
    if alike(faces, "suit"):
        ranks.append((6, *sorted(highs.elements(), reverse=True)))
    return max(ranks)


@pytest.mark.parametrize(
    ("deck", "hands"),
    [
        (Deck(13, (14, 1)), 400),
        (Deck(7, (8, 1)), 400),
        (Deck(6, (7, 1), packs=2), 300),
        (Deck(8, (9, 1), jokers=5), 80),
    ],
)
def test_the_best_poker_hand_is_the_best_of_every_five(deck, hands):
    rng = Random(3)
    for _ in range(hands):
        hand = deck.hand(rng, rng.randint(5, 7))
        ranks = (
            (rank, faces)
            for five in combinations(hand, 5)
            for faces in deck.readings(five)
            if (rank := five_card_rank(faces))
        )
        # A wild card in a flush is one that the suit lacks.
        best = max(rank for rank, faces in ranks if rank[0] != 6 or len(deck.faces) % 4 == 0 or len(set(rank[1:])) == 5)
        assert poker.poker_rank(deck.v, hand) == best


@pytest.mark.slow
def test_too_many_combinations_are_a_fault_and_no_hang():
    deck = Deck(packs=8, jokers=30)
    cards = tuple(range(len(deck.faces)))
    for function in KINDS:
        with pytest.raises(PlayFault):
            function(deck.v, cards, range(1, 14))
    with pytest.raises(PlayFault):
        found.card_sums(deck.v, cards, 40)
    with pytest.raises(PlayFault):
        found.best_split(deck.v, cards[:200], found.flushes(deck.v, cards[:200], [2]), None)


def test_pots_pay_what_each_chip_would_win_alone():
    rng = Random(4)
    for _ in range(500):
        # Every stake is a multiple of 60, so that there are no odd chips.
        units = [rng.randint(0, 5) for _ in range(6)]
        rank = {seat: rng.randint(1, 3) for seat in rng.sample(range(6), rng.randint(1, 6))}
        expected, paid = Counter(), Counter()
        for payer, chip in ((seat, chip) for seat in range(6) for chip in range(1, units[seat] + 1)):
            able = [seat for seat in rank if units[seat] >= chip]
            winners = [seat for seat in able if rank[seat] == max(map(rank.get, able))] or [payer]
            expected.update(dict.fromkeys(winners, 60 // len(winners)))
        best_first = [[seat for seat in rank if rank[seat] == each] for each in (3, 2, 1)]
        for pot in pots.pots([60 * each for each in units], best_first):
            paid.update(pot.shares())
        assert paid == expected
