from random import Random

import pytest

import tablerules
from tablerules._runtime.state.state import position_of
from tablerules_plugins import mcts


def winners(game, names, seed):
    state, rng = game.start(len(names), seed, log=False), Random(seed)
    bots = [tablerules.bot(game, name) for name in names]
    while not state.over:
        seat = state.actors[0]
        state.play(bots[seat].choose(state.window(seat), rng), seat)
    return state.winners


def choice(game, state, name="mcts:40", seed=0):
    seat = state.actors[0]
    return str(tablerules.bot(game, name).choose(state.window(seat), Random(seed)))


@pytest.mark.slow
def test_it_beats_random_at_thousands():
    game, seatings = tablerules.load("thousands"), (["mcts:100", "random"], ["random", "mcts:100"])
    assert sum(winners(game, seatings[seed % 2], seed) == [seed % 2] for seed in range(14)) > 0.7 * 14


@pytest.mark.parametrize("name", ["thousands", "pig", "crazy-eights", "hearts", "liars-dice"])
def test_its_choice_owes_nothing_to_hidden_cards_or_future_dice(name):
    game = tablerules.load(name, options={"target": 1} if name == "hearts" else {})
    state, rng = game.start(seed=1), Random(1)
    state.play_out(rng, 2)
    while len(list(state.moves(state.actors[0]))) < 2:
        state.play_out(rng, 1)
    others = [state.sample(state.actors[0], Random(deal)) for deal in range(2)]
    assert all(position_of(other).v != position_of(state).v for other in others)
    # With so few iterations the choice is mostly luck, so any leak would show.
    choices = [[choice(game, each, "mcts:8", seed) for seed in range(5)] for each in (state, *others)]
    assert choices[0] == choices[1] == choices[2]


def test_it_cannot_call_a_hidden_die(build):
    game = build("""
        game: call
        players: 1
        table: {die: {dice: d2, seen_by: nobody}, called: 0}
        phases:
          game:
            - roll: die
            - {ask: first(players), moves: {call: {choose: {n: {one_of: [1, 2]}}, do: [set: called = n]}}}
        winner: called == die
    """)
    assert 30 < sum(bool(winners(game, ["mcts:10"], seed)) for seed in range(100)) < 70


def test_it_looks_ahead_to_the_best_reply(build):
    game = build("""
        game: nim
        players: 2
        table: {left: 7}
        phases:
          game: [{turns: turn, until: left == 0}]
          turn: [ask: me]
        moves:
          take: {during: turn, choose: {n: {one_of: 1 to 3}}, if: n <= left, do: [set: left -= n]}
        winner: me == current
    """)
    assert [choice(game, game.start(), "mcts:400", seed) for seed in range(3)] == ["take 3"] * 3


@pytest.mark.parametrize(("winner", "best"), [("highest", "take 9"), ("lowest", "take 1")])
def test_scores_stand_in_for_a_long_game_whichever_way_it_is_won(build, winner, best):
    game = build(f"""
        game: long
        players: 2
        player: {{points: {{start: 5}}}}
        phases:
          game:
            - {{turns: opening, times: 1}}
            - {{turns: waiting, times: {2 * mcts.PLAYOUT}}}
          opening: [ask: me]
          waiting: [ask: me]
        moves:
          take: {{during: opening, choose: {{n: {{one_of: [1, 5, 9]}}}}, do: [set: me.points = n]}}
          wait: {{during: waiting}}
        score: me.points
        winner: {winner}
    """)
    assert [choice(game, game.start(), "mcts:12", seed) for seed in range(4)] == [best] * 4


def test_it_moves_in_a_game_that_never_ends(build):
    game = build("""
        game: endless
        players: 2
        phases: {game: [turns: [{ask: me, moves: {left: {do: []}, right: {do: []}}}]]}
    """)
    assert choice(game, game.start()) in ("left", "right")


def test_it_bids_sensibly_in_a_sealed_ask_of_three(build):
    game = build("""
        game: bids
        players: 3
        player: {bid: 0}
        phases:
          game: [{ask: players, sealed: true, moves: {bid: {choose: {n: {one_of: 1 to 3}}, do: [set: me.bid = n]}}}]
        score: me.bid
    """)
    assert winners(game, ["mcts:60"] * 3, 0) == [0, 1, 2]
    assert choice(game, game.start(), "mcts:60") == "bid 3"


def test_it_plays_races():
    assert winners(tablerules.load("find-the-code"), ["mcts:4", "random"], 0)


def test_it_looks_at_a_few_of_millions_of_moves(build):
    game = build("""
        game: many
        players: 1
        table: {stock: {pile: standard, seen_by: all}, taken: 0}
        phases:
          game:
            - ask: first(players)
              moves: {take: {choose: {cards: {some_of: stock}}, do: [set: taken = len(cards)]}}
        winner: taken % 2 == 0
    """)
    assert winners(game, ["mcts:40"], 0) == [0]


@pytest.mark.parametrize("name", ["mcts:0", "mcts:", "mcts:many", "mcts:-3"])
def test_a_bad_setting_says_what_to_type(name):
    with pytest.raises(tablerules.RulesetError, match="as in `mcts:100`"):
        tablerules.bot(tablerules.load("pig"), name)
