from random import Random

import pytest

import tablerules
from tablerules._ai.bots.hints import advise
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.state.state import position_of

CARELESS = """
    variant: careless
    of: thousands
    needs: [bust, swap]
    rules:
      bots_avoid(ending): false
"""
# The big shuffle keeps these games from being solved, so that it is the search that is tested.
BIG = "stock: {pile: standard}"


def choice(game, state, name="strong:10", seed=0):
    seat = state.actors[0]
    return str(tablerules.bot(game, name).choose(state.window(seat), Random(seed)))


def advice(game, state, effort=30, seed=0):
    return advise(compiled(game), position_of(state), state.actors[0], Random(seed), effort)


def won(game, names, seed):
    state, rng = game.start(len(names), seed, log=False), Random(seed)
    bots = [tablerules.bot(game, name) for name in names]
    while not state.over:
        seat = state.actors[0]
        state.play(bots[seat].choose(state.window(seat), rng), seat)
    return state.winners


@pytest.mark.parametrize("name", ["strong:1", "mcts:2", "mcts"])
def test_a_certain_win_is_taken(name):
    game = tablerules.load("pig")
    state = game.start(rolls=[6] * 16 + [4])
    for move in ["roll"] * 16 + ["hold", "hold", "roll"]:
        state.play(move)
    assert {choice(game, state, name, seed) for seed in range(20)} == {"hold"}


@pytest.mark.parametrize("name", ["strong:1", "mcts:2"])
def test_a_certain_win_is_taken_for_a_team(build, name):
    game = build(f"""
        game: sides
        players: 4
        teams: 2
        table: {{{BIG}, taken: 0}}
        phases:
          game:
            - shuffle: stock
            - {{ask: first(players), moves: {{take: {{choose: {{n: {{one_of: 1 to 40}}}}, do: [set: taken = n]}}}}}}
        winner: me.seat == (1 if taken == 17 or top(stock).suit != hearts else 2)
        bots: {{sensible: {{take: n == 4}}}}
    """)
    assert {choice(game, game.start(), name, seed) for seed in range(3)} == {"take 17"}


def test_a_small_game_is_played_and_hinted_by_its_solution(build):
    game = build("""
        game: nim
        players: 2
        table: {left: 22}
        phases: {game: [{turns: [ask: me], until: left == 0}]}
        moves: {take: {during: game, choose: {n: {one_of: 1 to 3}}, if: n <= left, do: [set: left -= n]}}
        winner: me == current
    """)
    told = advice(game, game.start())
    assert choice(game, game.start(), "strong:1") == str(told.move) == "take 2"
    assert told.reason.startswith("With best play it wins 100 more games in 100 than `take ")


def test_a_win_two_moves_away_is_taken_against_the_strategy(build):
    game = build(f"""
        game: lock
        players: 2
        table: {{{BIG}, a: 0, b: 0}}
        phases:
          game:
            - shuffle: stock
            - {{ask: first(players), moves: {{left: {{choose: {{n: {{one_of: 1 to 5}}}}, do: [set: a = n]}}}}}}
            - {{ask: first(players), moves: {{right: {{choose: {{n: {{one_of: 1 to 5}}}}, do: [set: b = n]}}}}}}
        winner: (me.seat == 1) == (a == 2 and b == 4 or top(stock).suit == hearts)
        bots: {{sensible: {{left: {{best: n}}, right: {{best: n}}}}}}
    """)
    assert all(won(game, ["strong:1", "random"], seed) == [0] for seed in range(5))


@pytest.mark.parametrize("strategy", ["bots: {sensible: {resign: true}}", "bots: {sensible: {open: true}}", ""])
def test_it_takes_a_slim_chance_over_a_certain_loss(build, strategy):
    game = build(f"""
        game: slim
        players: 2
        table: {{{BIG}, lucky: false}}
        phases:
          game:
            - shuffle: stock
            - ask: first(players)
              moves:
                resign: {{do: []}}
                open: {{do: [{{ask: top(players), moves: {{strike: {{do: []}}, miss: {{do: [set: lucky = true]}}}}}}]}}
                gamble: {{do: [set: lucky = top(stock).rank == A]}}
        winner: (me.seat == 1) == lucky
        {strategy}
    """)
    assert {choice(game, game.start(), "strong:1", seed) for seed in range(5)} == {"gamble"}


@pytest.mark.parametrize("name", ["thousands", "crazy-eights", "hearts", "liars-dice", "golf", "go-fish"])
def test_it_owes_nothing_to_hidden_cards_or_future_dice(name):
    game = tablerules.load(name)
    state, rng = game.start(seed=1), Random(1)
    state.play_out(rng, 6)
    while len(list(state.moves(state.actors[0]))) < 2:
        state.play_out(rng, 1)
    others = [state.sample(state.actors[0], Random(deal)) for deal in range(2)]
    assert all(position_of(other).v != position_of(state).v for other in others)
    # The margin is a sum over every playout, so any leak would move it.
    told = [advice(game, each, 10) for each in (state, *others)]
    assert len({(str(each.move), str(each.next_best), each.margin, each.doubt) for each in told}) == 1
    assert len({choice(game, each) for each in (state, *others)}) == 1


def test_it_cannot_call_a_hidden_card(build):
    game = build(f"""
        game: call
        players: 1
        table: {{{BIG}, high: false}}
        phases:
          game:
            - shuffle: stock
            - {{ask: first(players), moves: {{high: {{do: [set: high = true]}}, low: {{do: []}}}}}}
        winner: high == (top(stock).suit in [hearts, spades])
    """)
    assert 15 < sum(bool(won(game, ["strong:1"], seed)) for seed in range(60)) < 45


def test_it_needs_no_strategy(build):
    game = build("thousands", "variant: bare\nof: thousands\nbots: {sensible: remove}")
    assert not game.strategies
    seatings = (["strong:5", "random"], ["random", "strong:5"])
    assert sum(won(game, seatings[seed % 2], seed) == [seed % 2] for seed in range(20)) >= 14


def test_it_keeps_to_the_strategy_where_nothing_is_better(build):
    game = build(f"""
        game: any
        players: 2
        table: {{{BIG}, taken: 0}}
        phases:
          game:
            - {{ask: first(players), moves: {{take: {{choose: {{n: {{one_of: 1 to 9}}}}, do: [set: taken = n]}}}}}}
            - shuffle: stock
        winner: (me.seat == 1) == (top(stock).suit == hearts)
        bots: {{sensible: {{take: n == 4}}}}
    """)
    assert {choice(game, game.start(), seed=seed) for seed in range(8)} == {"take 4"}


def test_it_looks_at_a_few_of_millions_of_moves(build):
    game = build("""
        game: many
        players: 1
        table: {stock: {pile: standard, seen_by: all}, taken: 0}
        phases:
          game:
            - shuffle: stock
            - ask: first(players)
              moves: {take: {choose: {cards: {some_of: stock}}, do: [set: taken = len(cards)]}}
        winner: taken % 7 == 0
    """)
    assert won(game, ["strong:5"], 0) == [0]


def test_it_moves_in_a_game_that_never_ends(build):
    game = build("""
        game: endless
        players: 2
        phases: {game: [turns: [{ask: me, moves: {left: {do: []}, right: {do: []}}}]]}
    """)
    assert choice(game, game.start()) in ("left", "right")


@pytest.mark.parametrize("name", ["find-the-code", "crazy-eights+last-card", "shut-the-box"])
def test_it_plays_races_and_alone(name):
    game = tablerules.load(name)
    assert won(game, ["strong:2"] * game.players[0], 0)


@pytest.mark.slow
def test_a_hint_never_swaps_a_safe_total_into_a_bust(build):
    game, tempted = build("thousands+bust+swap", CARELESS), 0
    sensible = tablerules.bot(game)
    for seed in range(15):
        state, rng = game.start(seed=seed, log=False), Random(seed)
        while not state.over:
            seat = state.actors[0]
            move = sensible.choose(state.window(seat), rng)
            if move.name == "swap" and state.scores[seat] <= 1000:
                careless, hinted = state.copy(), state.copy()
                careless.play(move)
                tempted += careless.scores[seat] > 1000
                hinted.play(advice(game, state).move)
                assert hinted.scores[seat] <= 1000
            state.play(move)
    assert tempted > 2


def test_a_hint_gives_the_margin_within_its_doubt(build):
    game = build(f"""
        game: suits
        players: 2
        table: {{{BIG}, wide: false}}
        phases:
          game:
            - {{ask: first(players), moves: {{narrow: {{do: []}}, wide: {{do: [set: wide = true]}}}}}}
            - shuffle: stock
        winner: (me.seat == 1) == (top(stock).suit != hearts if wide else top(stock).suit == hearts)
        bots: {{sensible: {{narrow: true}}}}
    """)
    told = advice(game, game.start(), 200)
    assert (str(told.move), str(told.next_best)) == ("wide", "narrow")
    assert abs(told.margin - 0.5) < told.doubt < 0.15
    assert told.reason.startswith("It wins about ") and "more games in 100 than `narrow`" in told.reason


@pytest.mark.parametrize("name", ["strong:0", "strong:", "strong:many", "strong:-3"])
def test_a_bad_effort_says_what_to_type(name):
    with pytest.raises(tablerules.RulesetError, match="strong:50"):
        tablerules.bot(tablerules.load("pig"), name)


def test_a_strategy_of_the_same_name_hides_it(build):
    game = build("pig", "variant: own\nof: pig\nbots: {strong: {hold: true}}")
    assert choice(game, game.start(), "strong") == "hold"
