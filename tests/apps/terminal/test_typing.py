"""Moves as people type them."""

from functools import cache

import pytest

import tablerules
from tablerules import IllegalMove

load = cache(tablerules.load)
EIGHTS = (
    "crazy-eights",
    {"stacks": [["8C", "2S", "2H", "3S", "10H", "4S", "8D", "5S", "QH", "6S", "7C", "7H", "9C", "9S", "5H"]]},
)
SUIT = (*EIGHTS, "play 8C")
PILE = ("wichita", {"rolls": [6, 6, 1, 1, 5, 5], "stacks": [["7H", "3S", "10D", "QC", "2C"]]}, "roll", "draw 5")
CODE = ("find-the-code", {"players": 1, "stacks": [["M24", "M4", "M3", "M2"]]})
FARKLE = ("farkle", {"rolls": [1, 1, 5, 2, 2, 2]}, "roll")
CARD = ("yahtzee", {"rolls": [1, 2, 3, 5, 5]}, "roll")
BIDS = ("liars-dice", {"players": 3})
FISH = ("go-fish", {"names": ["Ann", "Benjamin"], "stacks": [["KH", "2C", "7D"]]})
HEARTS = ("hearts", {"stacks": [["2C", "3D", "3H", "3S", "10H", "4D", "4H", "4S", "QS"]]})


def after(case, typed):
    name, how, *moves = case
    state = load(name).start(seed=1, **how)
    for move in (*moves, typed):
        state.play(move, 0)
    return state.history[-1][1]


@pytest.mark.parametrize(
    ("case", "move", "ways"),
    [
        (PILE, "pile 7+3", ["pile 7+3 = 10", "pile 10=7+3", "pile 7+3=", "pile 7 plus 3 equals 10", "pile 7 3"]),
        (PILE, "pile Q-2", ["pile queen minus two", "pile Q♣ − 2 = 10"]),
        (PILE, "pile 10", ["pile T", "pile TD", "pile ten"]),
        (CODE, "claim 4*(3+3)", ["claim 4(3+3)", "claim 4*(3+3) = 24", "claim 4[3+3]", "claim 4 times (3+3)"]),
        (CODE, "claim (2+2)*(3+3)", ["claim (2+2)(3+3)"]),
        (FARKLE, "keep 1 1 5", ["keep 115", "keep115", "keep 5 11", "keep two 1s and 5", "keep 2x1, 5"]),
        (FARKLE, "keep 2 2 2", ["keep three twos", "keep 3 2's"]),
        (FARKLE, "keep 1 1 2 2 2 5", ["keep all"]),
        (CARD, "keep", ["keep none"]),
        (CARD, "score fives", ["score 5", "score 5s", "score five", "score fi"]),
        (CARD, "score three-of-a-kind", ["score 3 of a kind"]),
        (CARD, "score small-straight", ["score small", "score sm str", "score ss"]),
        (SUIT, "name hearts", ["name h", "name ♥", "name heart", "NAME ♡"]),
        (EIGHTS, "play 10H", ["play TH", "play t♥", "play 10 h", "play ♥10", "play the ten of hearts"]),
        (EIGHTS, "play QH", ["play queen", "play Queen Hearts"]),
        (BIDS, "bid 3 5", ["bid 35", "bid three fives", "bid 3x5", "bid 3 5s"]),
        (BIDS, "bid 11 5", ["bid 115"]),
        (FISH, "ask 2 K", ["ask ben for kings", "ask Benjamin king"]),
        (FISH, "ask 2 7", ["ask 2 7s", "ask 27", "ask b sevens"]),
        (HEARTS, "pass 2C 10H QS", ["pass 2cthqs", "pass 2♣10♥Q♠", "pass 2 of clubs, TH and the queen of spades"]),
    ],
)
def test_each_way_makes_the_same_move(case, move, ways):
    assert [sorted(after(case, way).split()) for way in ways] == [sorted(move.split())] * len(ways)


@pytest.mark.parametrize(
    ("case", "typed", "reason"),
    [
        (CARD, "score three", "could mean `score threes` or `score three-of-a-kind`"),
        (CODE, "claim 4/2(3+3)", "could mean `4/2*(3+3)` or `4/(2*(3+3))`"),
        (CODE, "claim 4(3+3) = 25", "makes 24, as it should, and not 25"),
        (CODE, "claim 4*6 = 12+12", "just its total"),
        (PILE, "pile 7+2 = 10", "makes 9, not 10"),
        (PILE, "pile 2(3+2)", "too often"),
        (PILE, "pile 3(7+2)", "multiplies"),
        (FARKLE, "keep 12", "must score"),
        (FARKLE, "keep 111", "no `111`"),
        (EIGHTS, "play 8S", "not one of your choices"),
        (EIGHTS, "play TS", "not one of your choices"),
        (EIGHTS, "play nine of clubs", "Follow the suit"),
    ],
)
def test_what_is_no_one_move_is_refused_with_the_reason(case, typed, reason):
    with pytest.raises(IllegalMove) as refusal:
        after(case, typed)
    assert reason in str(refusal.value)
