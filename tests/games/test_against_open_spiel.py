"""Hearts and Kuhn poker, move by move beside OpenSpiel's."""

import random
from itertools import combinations

import pytest

import tablerules
from tests.support.requirements import library

pytestmark = pytest.mark.needs("pyspiel")
DIRECTIONS = ["Left", "Right", "Across", "No Pass"]


def actions(peer):
    return {peer.action_to_string(action).replace("T", "10"): action for action in peer.legal_actions()}


def play_a_deal(state, peer, rng):
    while not peer.is_terminal() and state.view(0)["phase"] == "passing":
        seat = peer.current_player()
        hand = actions(peer)
        listed = {frozenset(str(move).split()[1:]) for move in state.moves(seat)}
        assert listed == set(map(frozenset, combinations(hand, 3)))
        passed = rng.sample(sorted(hand), 3)
        state.play("pass " + " ".join(passed), seat)
        for card in passed:
            peer.apply_action(hand[card])
        if seat == 3:
            break
    while not peer.is_terminal():
        legal = actions(peer)
        assert state.actors == (peer.current_player(),)
        assert sorted(map(str, state.moves())) == sorted(f"play {card}" for card in legal)
        card = rng.choice(sorted(legal))
        state.play(f"play {card}")
        peer.apply_action(legal[card])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "parameters"),
    [
        ("hearts", {}, {}),
        ("hearts", {"queen_breaks": False}, {"qs_breaks_hearts": False}),
        ("hearts+jack-of-diamonds", {}, {"jd_bonus": True}),
    ],
)
def test_hearts(name, options, parameters):
    game, theirs = (
        tablerules.load(name, options={"target": 10_000, **options}),
        library("pyspiel").load_game("hearts", parameters),
    )
    rng, moons = random.Random(1), 0
    pack = [rank + suit for rank in ["A", *map(str, range(2, 11)), *"JQK"] for suit in "CDHS"]
    deals = [rng.sample(pack, 52) for _ in range(120)]
    # Random deals seldom shoot the moon, so in some the first seat holds all the high cards.
    for deal in deals[3::12]:
        deal.sort(key=lambda card: (card[0] not in "AKQ", card != "JH"))
        high, rest = deal[:13], rng.sample(deal[13:], 39)
        deal[:] = [card for index in range(13) for card in (high[index], *rest[3 * index : 3 * index + 3])]
    state = game.start(4, stacks=deals, log=False)
    for number, deal in enumerate(deals):
        peer, before = theirs.new_initial_state(), state.scores
        peer.apply_action(actions(peer)[DIRECTIONS[number % 4]])
        for card in deal:
            peer.apply_action(actions(peer)[card])
        play_a_deal(state, peer, rng)
        points = [now - was for now, was in zip(state.scores, before, strict=True)]
        assert points == [26 - result for result in peer.returns()]
        moons += sum(points) > 26
    assert moons


def test_kuhn_poker():
    game, theirs, rng = tablerules.load("kuhn-poker"), library("pyspiel").load_game("kuhn_poker"), random.Random(1)
    for _ in range(200):
        deal = rng.sample(range(3), 2)
        state, peer = game.start(stacks=[["JQK"[card] for card in deal]]), theirs.new_initial_state()
        for card in deal:
            peer.apply_action(card)
        while not peer.is_terminal():
            words = ["fold", "call"] if 1 in peer.history()[2:] else ["check", "bet"]
            assert state.actors == (peer.current_player(),)
            assert sorted(map(str, state.moves())) == sorted(words[action] for action in peer.legal_actions())
            action = rng.choice(peer.legal_actions())
            state.play(words[action])
            peer.apply_action(action)
        assert state.over
        assert state.scores == peer.returns()
