"""Values that others have published, reproduced by driving the rulesets."""

import math
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations

import pytest

import tablerules

FACES = range(1, 7)


def throws(dice):
    """Each different throw, with its chance."""
    for faces in combinations_with_replacement(FACES, dice):
        orders = math.factorial(dice) // math.prod(map(math.factorial, Counter(faces).values()))
        yield faces, Fraction(orders, 6**dice)


class Dice:
    """Dice that show whatever they are told to next, in every copy of a game."""

    def __init__(self):
        self.coming = []

    def __call__(self, faces):
        return self.coming.pop(0)

    def after(self, state, move, faces=()):
        self.coming, state = list(faces), state.copy()
        state.play(move)
        assert not self.coming
        return state


def test_one_hold_at_20_turn_of_pig_is_worth_8_1418():
    game, dice, rng = tablerules.load("pig"), Dice(), random.Random(0)
    sensible, known = tablerules.bot(game), {}

    def mean(state):
        if state.actors != (0,):
            return Fraction(state.scores[0])
        stake = state.view(0)["table"]["stake"]
        if stake not in known:
            move = str(sensible.choose(state.window(0), rng))
            outcomes = [[face] for face in FACES] if move == "roll" else [[]]
            known[stake] = sum(mean(dice.after(state, move, faces)) for faces in outcomes) / len(outcomes)
        return known[stake]

    assert mean(game.start(2, rolls=dice, log=False)) == Fraction(492303203, 60466176)


def test_best_play_shuts_the_box_0_097614_of_the_time():
    dice, known = Dice(), {}
    totals = {total: ((total // 2, total - total // 2), Fraction(6 - abs(7 - total), 36)) for total in range(2, 13)}
    outcomes = {"roll": list(totals.values()), "roll one": list(throws(1))}

    def chance(state):
        if state.over:
            return Fraction(state.scores == [0])
        view = state.view(0)
        if view["phase"] == "shutting":
            return max(chance(dice.after(state, move)) for move in state.moves())
        tiles = tuple(view["players"][0]["tiles"])
        if tiles not in known:
            known[tiles] = max(
                sum(p * chance(dice.after(state, move, faces)) for faces, p in outcomes[str(move)])
                for move in state.moves()
            )
        return known[tiles]

    assert round(float(chance(tablerules.load("shut-the-box").start(1, rolls=dice, log=False))), 6) == 0.097614


def test_five_of_a_kind_within_three_rolls():
    dice, known = Dice(), {}

    def chance(state):
        faces = state.view(0)["table"]["dice"]
        face, alike = Counter(faces).most_common(1)[0]
        keeps = sum(move.name == "keep" for move in state.moves()) > 0
        if alike == 5 or not keeps:
            return Fraction(dice.after(state, "score yahtzee").scores[0], 50)
        key = (alike, state.view(0)["used"]["keep"][0])
        if key not in known:
            move = "keep " + f"{face} " * alike
            known[key] = sum(p * chance(dice.after(state, move, throw)) for throw, p in throws(5 - alike))
        return known[key]

    start = tablerules.load("yahtzee").start(1, rolls=dice, log=False)
    assert sum(p * chance(dice.after(start, "roll", throw)) for throw, p in throws(5)) == Fraction(347897, 7558272)


@pytest.mark.parametrize(("number", "blanks"), [(1, 4), (2, 16), (3, 60), (4, 204), (5, 600), (6, 1080)])
def test_the_chance_of_no_score_in_farkle(number, blanks):
    dice = Dice()
    state = tablerules.load("farkle").start(2, rolls=dice, log=False)
    if number < 6:
        state = dice.after(dice.after(state, "roll", [1] * 6), "keep " + "1 " * (6 - number))
    farkles = sum(p for throw, p in throws(number) if dice.after(state, "roll", throw).actors == (1,))
    assert farkles == Fraction(blanks, 6**number)


def test_random_kuhn_poker_pays_the_first_player_an_eighth():
    def mean(state):
        if state.over:
            return Fraction(state.scores[0])
        moves = list(state.moves())
        return sum(mean(Dice().after(state, move)) for move in moves) / len(moves)

    game = tablerules.load("kuhn-poker")
    assert sum(mean(game.start(stacks=[deal])) for deal in permutations("JQK", 2)) / 6 == Fraction(1, 8)


def test_holding_at_20_wins_0_5347_for_the_first_player():
    """Exactly, by asking the ruleset what one turn does from each score, and solving the chain."""
    dice, rng = Dice(), random.Random(0)

    @cache
    def turn(banked):
        game = games[banked]
        sensible, waiting, ends = tablerules.bot(game), {0: [game.start(2, rolls=dice, log=False), 1.0]}, Counter()
        while waiting:
            state, chance = waiting.pop(min(waiting))
            move = str(sensible.choose(state.window(0), rng))
            outcomes = [[face] for face in FACES] if move == "roll" else [[]]
            for faces in outcomes:
                after = dice.after(state, move, faces)
                if after.actors == (0,):
                    waiting.setdefault(after.view(0)["table"]["stake"], [after, 0])[1] += chance / len(outcomes)
                else:
                    ends[after.scores[0]] += chance / len(outcomes)
        return ends

    # With 20 or more to go a turn is the same from any score, so only the last 20 need a game of their own.
    games = {banked: tablerules.load("pig", options={"target": 100 - banked}) for banked in (0, *range(81, 100))}
    wins = {}
    for total in range(198, -1, -1):
        for mine in range(max(0, total - 99), min(99, total) + 1):
            theirs = total - mine

            def gains(a, b):
                ends = turn(a if a > 80 else 0)
                return ends[0], sum(p * (1 if a + n >= 100 else 1 - wins[b, a + n]) for n, p in ends.items() if n)

            (my_bust, my_gain), (their_bust, their_gain) = gains(mine, theirs), gains(theirs, mine)
            wins[mine, theirs] = (my_gain + my_bust * (1 - their_gain - their_bust)) / (1 - my_bust * their_bust)
    assert round(wins[0, 0], 4) == 0.5347
