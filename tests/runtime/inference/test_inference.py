"""A sample agrees with all that its seat has seen, and owes nothing to what it hasn't."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

import tablerules
from tablerules._runtime.inference import trail
from tablerules._runtime.state.state import position_of


def hands(state):
    return [state.view(seat)["players"][seat]["hand"] for seat in range(state.players)]


def sampled(state, seat=0, number=400):
    window, rng = state.window(seat), Random(1)
    return [hands(window.sample(rng)) for _ in range(number)]


def ranks(hand):
    return [card[:-1] for card in hand]


@pytest.mark.parametrize(("seed", "log"), [(2, True), (4, False), (5, False)])
def test_nobody_is_given_a_suit_that_they_have_shown_to_be_out_of(seed, log):
    state, rng, out = tablerules.load("hearts").start(seed=seed, log=log), Random(seed), set()
    for _ in range(4 + 34):
        seat, led = state.actors[0], state.view(0)["table"]["led"]
        state.play(move := state.random_move(rng, seat), seat)
        if led and str(move)[-1] != led[0].upper():
            out.add((seat, led[0].upper()))
    unseen = {card[-1] for hand in hands(state)[1:] for card in hand}
    assert any(seat and suit in unseen for seat, suit in out), "there is something to get wrong"
    samples = sampled(state)
    assert not any((seat, card[-1]) in out for each in samples for seat, hand in enumerate(each) for card in hand)
    assert len({str(each) for each in samples}) > 20


def test_nothing_is_lost_by_going_back_only_to_the_last_deal(monkeypatch):
    def told():
        state, rng = tablerules.load("hearts").start(seed=2, log=False), Random(2)
        for _ in range(56 + 40):
            state.play(state.random_move(rng, state.actors[0]))
        hands = position_of(state).told(0)
        return {pile: (hand.places, hand.needs) for pile, hand in hands.items()}, position_of(state).trail

    found, last = told()
    for _ in range(45):
        last = last.earlier
    assert not last.hands, "the first deal was not read"
    monkeypatch.setattr(trail.Trail, "deals_afresh", lambda *_: False)
    assert found == told()[0]
    assert len({place for places, _ in found.values() for place in places}) > 1, "something was inferred"


@pytest.mark.parametrize(("variants", "book"), [([], 4), (["pairs"], 2)])
def test_a_rank_asked_for_is_kept_and_none_is_left_with_whoever_was_asked(variants, book):
    state, rng, checked = tablerules.load("go-fish", variants).start(3, seed=4, log=False), Random(4), 0
    for _ in range(16):
        asker, move = state.actors[0], state.random_move(rng)
        _, rival, rank = str(move).split()
        state.play(move)
        true = hands(state)
        for each in sampled(state, number=25) if all(true) else ():
            assert (rank in ranks(each[asker])) == (rank in ranks(true[asker]))
            assert rank not in ranks(each[int(rival) - 1])
            assert all(max(Counter(ranks(hand)).values()) < book for hand in each)
            checked += 1
    assert checked >= 200


TINY = """
game: tiny
players: 2
decks: {pack: {each: {rank: [1, 2, 3], suit: [red, blue]}, cards: {4R: {rank: 4, suit: red}}}}
table: {stock: {pile: pack}, up: {pile: empty, seen_by: all}}
player: {hand: {pile: empty}, down: {pile: empty}, note: {start: 0, seen_by: owner, one_of: 0 to 4}}
phases:
  game:
    - shuffle: stock
    - {deal: 1, from: stock, to: first(players).hand}
    - {deal: 3, from: stock, to: top(players).hand}
    - repeat: [ask: top(players)]
moves:
  play: {during: game, choose: {card: {one_of: me.hand}}, do: [{move: card, to: up}]}
  bury: {during: game, choose: {card: {one_of: me.hand}}, do: [{move: card, to: me.down}]}
  draw: {during: game, do: [{deal: 1, from: stock, to: me.hand}]}
  deny: {during: game, choose: {n: {one_of: 1 to 4}}, if: n not in me.hand.rank}
  claim: {during: game, choose: {n: {one_of: me.hand.rank}}}
  knock: {during: game, if: sum(me.hand.rank) % 2 == 0}
  check: {during: game, do: [{say: A four., if: 4 in me.hand.rank}]}
  shed: {during: game, do: [{move: c for c in me.hand if c.rank == 2, to: up}]}
  muse: {during: game, do: [{set: me.note = 1, if: 4 in me.hand.rank}]}
  either: {during: game, do: [{say: Hm., if: 4 in me.hand.rank}, {say: Hm., if: 4 not in me.hand.rank}]}
  think: {during: game, secret: true, choose: {n: {one_of: me.hand.rank}}, do: [set: me.note = n]}
  hint: {during: game, if: me.note in me.hand.rank}
  peer: {during: game, do: [let: r = top(stock).rank, {say: Ah., if: r in me.hand.rank}]}
  swap: {during: game, do: [{exchange: me.hand, with: me.down}]}
"""
REST = ["1B", "2R", "2B", "3R", "3B", "4R"]


def worlds(game, moves):
    """Every deal in which the moves can be made, sorted by what the first seat then has seen."""
    found = {}
    for order in permutations(REST, 3 + moves.count("draw")):
        state = game.start(seed=1, stacks=[["1R", *order]])
        try:
            for move in moves:
                state.play(move.format(*ranks(hands(state)[1])) if "{" in move else move)
        except tablerules.IllegalMove:
            continue
        found.setdefault(str((state.view(0), [event.text for event in state.log(0)])), []).append(state)
    return list(found.values())


@pytest.mark.slow(but=["check"])
@pytest.mark.parametrize(
    "moves",
    ["deny 2", "claim 2, claim 3", "knock", "check", "shed", "muse", "either", "think {0}, hint", "deny 2, draw"]
    + ["claim 3, draw, deny 4", "knock, play 4R", "deny 3, swap, swap"],
)
def test_samples_are_the_deals_that_look_the_same_each_as_often(build, moves):
    for alike in worlds(build(TINY), moves.split(", ")):
        true = Counter(str(hands(state)) for state in alike)
        samples = sampled(alike[0], number=600)
        drawn = Counter(map(str, samples))
        assert drawn.keys() == true.keys()
        # Chance alone puts about 0.07 between 600 samples and the truth.
        assert sum(abs(drawn[each] / 600 - true[each] / len(alike)) for each in true) / 2 < 0.12
        assert all(sampled(state, number=3) == samples[:3] for state in alike[:: len(alike) // 6 + 1])


@pytest.mark.parametrize("moves", ["deny 2, draw, play 3R", "claim 3, draw, play 2B", "deny 4, draw, play 1B, draw"])
def test_it_is_not_known_whether_a_card_that_is_played_is_the_one_drawn(build, moves):
    (alike,) = worlds(build(TINY), moves.split(", "))
    samples = sampled(alike[0])
    assert set(map(str, samples)) == {str(hands(state)) for state in alike}
    assert all(sampled(state, number=3) == samples[:3] for state in alike[::5])


def test_a_formula_that_needs_another_secret_too_teaches_nothing(build):
    game, found = build(TINY), set()
    for order in permutations(REST[:5], 4):
        state = game.start(seed=1, stacks=[["1R", *order]])
        state.play("peer")
        found.add(str(sampled(state, number=3)))
    assert len(found) == 1


def test_a_card_that_leaves_unseen_may_have_been_any(build):
    game, found = build(TINY), []
    for buried in ("3R", "2B"):
        state = game.start(seed=1, stacks=[["1R", "3R", "2B", "1B"]])
        for move in ("claim 3", "deny 4", f"bury {buried}"):
            state.play(move)
        found.append(sampled(state, number=100))
    assert found[0] == found[1]
    assert {card for each in found[0] for card in each[1]} == set(REST) - {"4R"}


def test_a_card_that_was_shuffled_back_is_not_in_a_hand_that_has_drawn_nothing_since(build):
    game = build(TINY + "  mix: {during: game, do: [{move: up, to: stock}, shuffle: stock]}\n")
    state = game.start(seed=1, stacks=[["1R", "3R", "2B", "1B"]])
    state.play("play 3R")
    state.play("mix")
    assert not any("3R" in each[1] for each in sampled(state, number=50))


def test_another_seat_in_a_sample_learns_nothing_from_the_true_past(build):
    game = build(TINY.replace("repeat: [ask: top(players)]", "turns: [ask: me]"))
    found = []
    for second in ("2B", "3B"):
        state = game.start(seed=1, stacks=[["1R", second, "4R", "1B"]])
        state.play("deny 2")
        state.play("muse")
        found.append(sampled(state.sample(0, Random(1)), seat=1, number=10))
    assert found[0] == found[1]


def test_real_dice_are_not_asked_for_again(build):
    asked = []
    game = build(TINY.replace("table: {", "table: {die: {dice: d6}, ") + "  roll: {during: game, do: [roll: die]}\n")
    state = game.start(seed=1, rolls=lambda faces: asked.append(faces) or 3)
    state.play("roll")
    sampled(state, number=1)
    assert len(asked) == 1


def test_a_long_game_keeps_only_its_last_moves(build, monkeypatch):
    monkeypatch.setattr(trail, "KEPT", 5)
    state = build(TINY).start(seed=1, stacks=[["1R", "3R", "2B", "1B"]], log=False)
    for moves in (["muse"] * 7 + ["deny 4"] + ["muse"] * 4, *[["muse"] * 4] * 4):
        for move in moves:
            state.play(move)
        assert not any("4R" in each[1] for each in sampled(state, number=30)), "what a seat has worked out, it keeps"
    state = build(TINY).start(seed=1, stacks=[["1R", "3R", "2B", "1B"]], log=False)
    for move in ["deny 4"] + ["muse"] * 12:
        state.play(move)
    assert any("4R" in each[1] for each in sampled(state, number=30))
