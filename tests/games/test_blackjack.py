"""Blackjack and its `sensible`, deal by deal beside a written-out table and basic-strategy chart."""

from collections import Counter
from random import Random

import pytest

import tablerules
from tests.support.blackjack import a_deal


@pytest.mark.slow
@pytest.mark.parametrize("house_rules", [[], ["hit-soft-17", "surrender", "six-to-five"]], ids=["plain", "house"])
def test_every_first_two_cards_against_every_card_of_the_house(house_rules):
    game, rng, seen = tablerules.load("blackjack", house_rules, options={"deals": 1}), Random(1), Counter()
    sensible = tablerules.bot(game)
    for first, up, second in ((a, up, b) for a in range(1, 11) for b in range(a, 11) for up in range(1, 11)):
        for _ in range(4 if first == second else 1):
            # Pairs are often dealt again, to try splitting up to the limit.
            more = [first if first == second and rng.random() < 0.3 else rng.randint(1, 10) for _ in range(32)]
            shoe = [first, up, second, *more]
            state = game.start(1, stacks=[["A" if card == 1 else card for card in shoe]], log=False)
            moves, won = a_deal(shoe, house_rules)
            state.play("bet 10")
            for move in moves:
                assert str(sensible.choose(state.window(0), rng)) == move, shoe
                state.play(move)
            assert state.over
            assert state.scores == [10 * won]
            seen.update([*moves, moves.count("split")])
    assert seen[3] and seen["double"] and bool(seen["surrender"]) == bool(house_rules)
