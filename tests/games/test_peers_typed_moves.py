"""Moves as people type them, random moves, and a hand too big to list."""

import random
from collections import Counter

import pytest

import tablerules
from tests.support.peers.wichita import RANKS, piles, ranks_of, totals


def wichita(hand, total):
    """The first seat has drawn these cards, over several turns, and may lay piles for this total."""
    low = max(1, total - 6)
    turns = [[1, 1]] * (len(hand) - low) + [[low, total - low]]
    rolls, stack = [6, 6, 1, 1], []
    for dice, card in zip(turns[:-1], hand, strict=False):
        rolls += [*dice, 1, 1]
        stack += [card, ["9", "J", "7"][len(stack) // 2 % 3]]
    state = tablerules.load("wichita").start(2, 0, rolls + turns[-1], [stack + hand[len(turns) - 1 :]])
    for move in ["roll", "draw 1", "done"] * 2 * (len(turns) - 1) + ["roll", f"draw {low}"]:
        state.play(move)
    return state


def held(state):
    return Counter(state.view(0)["players"][0]["hand"])


def laid_by(state, text):
    before = held(state)
    state.play(text)
    return sorted((before - held(state)).elements())


HANDS = {
    10: ["10H", "5H", "5S", "2C", "3D", "QS", "KH", "4C"],
    8: ["10H", "AS", "AD", "2C", "4C"],
    2: ["5H", "3D", "KH", "KS", "4C"],
    6: ["QS", "KH", "KS", "3D", "6C", "2C"],
}


@pytest.mark.parametrize(
    ("total", "text", "ranks"),
    [
        (10, "pile 10", "10"),
        (10, "pile 5+5", "5 5"),
        (10, "pile 2+3+5", "2 3 5"),
        (10, "pile Q-2", "2 Q"),
        (10, "pile 5*K", "5 K"),
        (8, "pile 10-A-A", "10 A A"),
        (2, "pile (5+3)/K/K", "3 5 K K"),
        (2, "pile 5+3/K/K", "3 5 K K"),
        (6, "pile Q/K", "K Q"),
        (6, "pile 3*K", "3 K"),
    ],
)
def test_the_legal_piles_of_the_table(total, text, ranks):
    assert [card[:-1] for card in laid_by(wichita(HANDS[total], total), text)] == ranks.split()


@pytest.mark.parametrize(
    ("total", "text", "reason"),
    [
        (10, "pile 4+5", "makes 9"),
        (8, "pile 10+2-4", "mixes adding and subtracting"),
        (2, "pile 5/K", "makes 5/2"),
        (6, "pile 6*K/K", "mixes doubling and halving"),
        (6, "pile K*3", "first"),
        (6, "pile 2*3", "multipl"),
    ],
)
def test_the_refused_piles_of_the_table(total, text, reason):
    state = wichita(HANDS[total], total)
    before = state.view(0)
    with pytest.raises(tablerules.IllegalMove, match=reason):
        state.play(text)
    assert state.view(0) == before


@pytest.mark.parametrize(
    ("total", "text", "cards"),
    [
        (10, "  PILE  q  -  2 ", "2C QS"),
        (10, "pile Q−2", "2C QS"),
        (10, "pile q♠-2♣", "2C QS"),
        (10, "pile\t5s + 3 + 2C", "2C 3D 5S"),
        (10, "pile 3+5♥+2", "2C 3D 5H"),
        (10, "pile 5H×K", "5H KH"),
        (10, "pile 5S x k", "5S KH"),
        (10, "pile 5sXkh", "5S KH"),
        (6, "pile 3xKS", "3D KS"),
        (6, "pile Q ÷ K♠", "KS QS"),
    ],
)
def test_a_pile_may_be_typed_in_many_ways(total, text, cards):
    assert laid_by(wichita(HANDS[total], total), text) == cards.split()


def after(name, moves, **table):
    state = tablerules.load(name).start(1, 0, **table)
    for move in moves:
        state.play(move)
    return state


CODE = {"stacks": [["M25", "M6", "M4", "M1", "M7", "M2"]]}


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("claim 6*4+1", 6),
        ("claim (4+1)*(4+1)", 6),
        (" CLAIM 6 × 4 + 1", 6),
        ("claim 6x4+2−1", 6),
        ("claim 6÷(1÷4)+1", 6),
        ("claim 5*5", 0),
        ("claim 26-1", 0),
        ("claim 6/(1-1)", 0),
    ],
)
def test_claims(text, score):
    state = after("find-the-code", [text], **CODE)
    assert (state.scores, len(state.history)) == ([score], 1)


@pytest.mark.parametrize(
    ("name", "table", "moves", "typed", "meant"),
    [
        ("yahtzee", {"rolls": [3, 5, 1, 3, 2]}, ["roll"], "KEEP  5 3   3", "keep 3 3 5"),
        ("yahtzee", {"rolls": [3, 5, 1, 3, 2]}, ["roll"], "Score Full-House", "score full-house"),
        ("shut-the-box", {"rolls": [4, 5]}, ["roll"], "shut 8 1", "shut 1 8"),
        (
            "thousands+swap",
            {"stacks": [["M5", "M2"]]},
            ["place hundreds", "place ones"],
            "swap ONES 2 hundreds 5",
            "swap hundreds 5 ones 2",
        ),
    ],
)
def test_order_case_and_spacing_do_not_matter(name, table, moves, typed, meant):
    assert after(name, [*moves, typed], **table).history[-1] == (0, meant)


@pytest.mark.parametrize(
    "make",
    [
        lambda: wichita(["5", "5", "2", "3", "Q", "K", "K", "4", "A", "6"], 6),
        lambda: after("yahtzee", ["roll"], rolls=[3, 3, 3, 5, 1]),
        lambda: after("thousands+swap", ["place hundreds", "place ones", "place ones", "place tens"]),
        lambda: after("find-the-code", [], **CODE),
    ],
    ids=["piles", "kept dice", "swaps", "claims"],
)
def test_a_random_move_is_uniform_over_the_list(make):
    state, rng = make(), random.Random(1)
    listed, each = [str(move) for move in state.moves()], 60
    drawn = Counter(str(state.random_move(rng)) for _ in range(each * len(listed)))
    assert len(listed) > 1
    assert sorted(drawn) == sorted(listed)
    chi_squared, freedom = sum((count - each) ** 2 / each for count in drawn.values()), len(listed) - 1
    assert chi_squared < freedom + 5 * (2 * freedom) ** 0.5


def big_hand(name="wichita", seed=0):
    """Of eight players, the first draws six cards a turn for twelve turns, and the rest one."""
    rolls = [6, 6, *[1, 1] * 7, *[6, 6, *[1, 1] * 7] * 11, 6, 4]
    state = tablerules.load(name).start(8, seed, rolls)
    for move in ["roll", "draw 6", "done", *["roll", "draw 1", "done"] * 7] * 11 + ["roll", "draw 6"]:
        state.play(move)
    assert held(state).total() == 72
    return state


@pytest.mark.slow
def test_a_hand_of_72_cards_is_played_without_listing_its_piles():
    """It has millions of piles, so a test that listed them would not end."""
    state, rng = big_hand(), random.Random(1)
    ranks = Counter(card[:-1] for card in held(state).elements())
    sensible = tablerules.bot(tablerules.load("wichita"), "sensible")
    typed = next(iter(piles(["Q", "2", "K", "3", "7", "5"], 10).values()))
    assert set(ranks) == set(RANKS)
    for move in (next(state.moves()), state.random_move(rng), typed, sensible.choose(state.window(0), rng)):
        laid = tuple(sorted(card[:-1] for card in laid_by(state.copy(), move)))
        if str(move).startswith("pile"):
            assert laid == ranks_of(str(move))
            assert 10 in totals(laid, ())
        else:
            assert (str(move), laid) == ("match", ("4", "6"))
    while str(move := sensible.choose(state.window(0), rng)) != "done":
        state.play(move)
    assert [str(move) for move in state.moves()] == ["done"]
