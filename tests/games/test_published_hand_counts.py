"""How many poker and cribbage hands there are of each kind, by the rulesets' own formulas.

Hands that differ only in suits that can't matter are alike, so one of each class is scored, and counted for all of it.
"""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod

import pytest

import tablerules
from tablerules._base import limits
from tablerules._compiler.codegen.linking import CompilationUnit
from tablerules._compiler.ir.ir import Routine
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.model.slots import SETUP, WORK
from tablerules._runtime.state.state import position_of
from tablerules._syntax.parse import access
from tablerules.testing._formulas import SCOPE

JACK = 10


def formula_of(name, text, *piles):
    """A function of what the first seat's piles hold, each card as its rank from 0 and its suit from 0."""
    game = tablerules.load(name)
    inside, v = compiled(game), position_of(game.start(2, log=False)).v[:]
    place = inside.ruleset.document.place
    function = Routine([SCOPE.player], inside.formulas.value(access.synthetic(text, place), SCOPE), place)
    code, slots = (
        CompilationUnit([function]).load(v[SETUP]).linked(function),
        [inside.model.things[each].slot for each in piles],
    )

    def worked_out(*held):
        v[WORK] = limits.WORK
        for slot, cards in zip(slots, held, strict=True):
            v[slot] = tuple([13 * suit + rank for rank, suit in cards])
        return code(v, 0)

    return worked_out


def test_the_nine_kinds_of_poker_hand():
    strength = formula_of("texas-holdem", "strength", "hand")
    hands = Counter()
    for ranks in combinations_with_replacement(range(13), 5):
        ways = prod(comb(4, number) for number in Counter(ranks).values())
        flushes = 4 * (len(set(ranks)) == 5)
        if ways:
            hands[strength([(rank, at % 4) for at, rank in enumerate(ranks)])] += ways - flushes
        if flushes:
            hands[strength([(rank, 0) for rank in ranks])] += flushes
    kinds = [sum(number for rank, number in hands.items() if rank[0] == kind) for kind in range(1, 10)]
    assert kinds == [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
    assert sum(kinds) == 2_598_960
    assert len(hands) == 7_462


@cache
def suit_classes(sizes, jack, match):
    """For groups of equal ranks, the suits of a hand and starter of each class, and how many are in that class.

    `jack` and `match` say which group is of jacks, and which has the starter's rank.
    """
    found = {}
    for groups in product(*(combinations(range(4), size) for size in sizes)):
        suits = [suit for group in groups for suit in group]
        for starter in set(range(4)) - set(() if match is None else groups[match]):
            kind = (len(set(suits)) == 1, len({*suits, starter}) == 1, jack is not None and starter in groups[jack])
            found.setdefault(kind, [suits, starter, 0])[2] += 1
    return list(found.values())


@pytest.mark.slow
def test_the_scores_of_all_cribbage_hands():
    by_rank = cache(formula_of("cribbage", "combined(me.hand)", "hand"))
    by_suit = formula_of("cribbage", "flush(me.hand) + nob(me.hand)", "hand", "starter")
    worth = formula_of("cribbage", "worth(me.hand)", "hand", "starter")
    hands = Counter()
    for ranks, cut in product(combinations_with_replacement(range(13), 4), range(13)):
        groups = Counter(ranks)
        where = [list(groups).index(rank) if rank in groups else None for rank in (JACK, cut)]
        five = tuple((rank, at % 4) for at, rank in enumerate(sorted([*ranks, cut])))
        for suits, starter, number in suit_classes(tuple(groups.values()), *where):
            cards = list(zip(ranks, suits, strict=True)), [(cut, starter)]
            score = by_rank(five) + by_suit(*cards)
            # The whole formula is slower than its parts, so it is worked out only for the high hands and some others.
            hands[worth(*cards) if score > 16 or cut == 4 else score] += number
    assert hands.total() == 12_994_800
    assert [hands[score] for score in (29, 28, 27, 26, 25, 24, 19, 0)] == [4, 76, 0, 0, 0, 3_680, 0, 1_009_008]
