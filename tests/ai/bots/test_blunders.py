"""Kinds of move that no card player would make, and that bots once made."""

from random import Random

import pytest

import tablerules
from tablerules import lab
from tablerules._compiler.loader.game import compiled


def choices(game, state, name="sensible", times=20):
    """What the bot plays here, over several seeds."""
    seat, bot = state.actors[0], tablerules.bot(game, name)
    return {str(bot.choose(state.window(seat), Random(seed))) for seed in range(times)}


def challenge(build, ask, lines):
    return build(f"""
        game: challenge
        players: 2
        table: {{bluffing: false, called: false}}
        phases: {{game: [{{{ask}, moves: [call, sneer]}}]}}
        moves:
          call: {{do: [set: called = true]}}
          sneer: {{if: me.seat == 2, do: []}}
        winner: (me.seat == 1) == (called == bluffing)
        bots: {{sensible: {{{lines}}}}}
    """)


@pytest.mark.parametrize(
    ("ask", "lines", "expected"),
    [
        ("ask: first(players), optional: true", "call: bluffing", {"pass"}),
        ("ask: players, race: true, optional: keep", "call: bluffing", {"keep"}),
        ("ask: top(players)", "call: bluffing", {"sneer"}),
        ("ask: top(players), optional: true", "call: bluffing", {"sneer", "pass"}),
        ("ask: first(players), optional: true", "sneer: true", {"call", "pass"}),
        ("ask: top(players)", "call: bluffing, sneer: bluffing", {"call", "sneer"}),
    ],
)
def test_a_move_that_its_lines_turn_down_is_made_only_for_want_of_another(build, ask, lines, expected):
    game = challenge(build, ask, lines)
    assert choices(game, game.start()) == expected


@pytest.mark.parametrize(
    "engine", ["python", pytest.param("native", marks=[pytest.mark.needs("wasmtime"), pytest.mark.slow])]
)
def test_the_lab_and_the_solver_agree_that_it_passes(build, engine):
    game = challenge(build, "ask: first(players), optional: true", "call: bluffing")
    assert lab.solve(game, seats=["sensible"], engine=engine)["values"] == [1, 0]
    played = lab.simulate(game, seats=["sensible"], games=40, engine=engine)
    assert [seat["win_rate"] for seat in played["seats"]] == [1, 0]
    assert not played["timing"]["replayed"]


def dealt(game, hands, then, moves=()):
    """A game in which the seats get these hands, the stock begins with `then`, and these moves have been made."""
    cards = [card for lap in zip(*map(str.split, hands), strict=True) for card in lap]
    state = game.start(len(hands), 0, stacks=[cards + then.split()], log=False)
    for move in moves:
        state.play(move)
    return state


@pytest.mark.parametrize(
    ("hand", "turned_up", "bids", "bid"),
    [
        ("AS 3H", "2S", (1, 0), 2),
        ("KS 3H", "AS", (1, 0), 2),
        ("AS KS", "2S", (1, 0), 2),
        ("4S 3H", "2S", (1, 0), 0),
        ("AS 3H", "2S", (0, 0), 1),
    ],
)
def test_oh_hell_bids_no_fewer_tricks_than_it_must_take(hand, turned_up, bids, bid):
    game = tablerules.load("oh-hell", options={"cards": 2})
    state = dealt(game, ["5C 6C", "7C 8C", hand], turned_up, [f"bid {each}" for each in bids])
    assert choices(game, state) == {f"bid {bid}"}


@pytest.mark.parametrize("left", ["JK 9S KH", "JK 2C KH", "JK JK 8S", "JK 10S 8S", "JK 9C JC"])
def test_rummy_goes_out_by_way_of_a_joker(left):
    game, (*held, drawn) = tablerules.load("rummy+wild-jokers", options={"deals": 1}), left.split()
    hands = [" ".join(["JS QS KS 4C 5C 6C 7C 8C", *held]), "2D 4D 6D 8D 10D QD AH 3H 5H 7H"]
    start = dealt(game, hands, f"9H {drawn}", ["draw", "meld JS QS KS", "meld 4C 5C 6C 7C 8C"])
    for seed in range(10):
        state, rng = start.copy(), Random(seed)
        while state.actors == (0,):
            state.play(tablerules.bot(game).choose(state.window(0), rng))
        assert state.winners == [0]


@pytest.mark.parametrize(
    ("hand", "deals", "move"), [("AS 9D", 20, "call"), ("7S 2D", 20, "fold"), ("7S 2D", 1, "call")]
)
def test_holdem_calls_an_all_in_with_a_good_hand_or_when_folding_loses_the_game(hand, deals, move):
    game = tablerules.load("texas-holdem", options={"deals": deals})
    assert choices(game, dealt(game, [hand, "3C 4C"], "", ["all in"])) == {move}


@pytest.mark.slow
def test_holdem_beats_random_play_over_three_deals():
    game = tablerules.load("texas-holdem", options={"deals": 3})
    result = lab.simulate(game, seats=["sensible", "random"], rotate=True, games=400, engine="python")
    assert result["bots"][0]["win_rate_ci"][0] > 0.5


@pytest.mark.parametrize(("rolls", "move"), [([6, 6, 6, 1], "mulligan"), ([6, 6, 6, 2], "pass"), ([2, 1], "pass")])
def test_a_mulligan_is_saved_for_a_bad_roll_that_matters(rolls, move):
    game = tablerules.load("pig+mulligan")
    state = game.start(rolls=rolls)
    for each in ["roll", "pass"] * (len(rolls) - 1) + ["roll"]:
        state.play(each)
    assert choices(game, state) == {move}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    "pig farkle shut-the-box yahtzee crazy-polish-poker liars-dice dreidel left-center-right wichita".split(),  # noqa: SIM905
)
def test_each_dice_game_takes_one_of_the_mulligan_s_lines(name):
    lines = compiled(tablerules.load(f"{name}+mulligan")).model.strategies["sensible"]
    # Wichita's line makes sense wherever there are dice and a stock, though it never holds in Crazy Polish Poker.
    assert sum(line.rule.name == "mulligan" for line in lines) == 1 + (name == "crazy-polish-poker")


def test_a_game_that_takes_none_of_them_still_has_no_strategy(build):
    own = "game: own\nplayers: 2\ntable: {cube: {dice: d6}}\nphases: {game: [roll: cube]}\nwinner: cube == me.seat"
    assert not build(own, "mulligan").strategies


def test_a_lone_line_of_a_variant_for_any_game_must_make_sense(build):
    with pytest.raises(tablerules.RulesetError, match="steak"):
        build("pig", "variant: slip\nof: any\nbots: {sensible: {hold: steak > 5}}")
