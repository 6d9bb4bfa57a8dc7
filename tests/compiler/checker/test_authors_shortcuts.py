"""`leader`, `dealt_in`, `pot_winners`, `gained`, `pay`, `can` with choices, and `rest` in an example."""

import random

import pytest

import tablerules
from tablerules import lab
from tablerules._apps.rulesheet import rules_sheet
from tablerules.testing import check_examples

CHIPS = """
    game: chips
    players: 3
    options: {{start: {{default: 10, per_player: true}}}}
    table: {{pot: 0, noted: {{holds: player}}}}
    player: {{chips: {{start: me.start}}}}
    phases:
      game: [{{turns: [ask: me], rounds: 1}}]
    moves:
      go: {{during: game, do: [{steps}]}}
    score: me.chips
"""
BOUNTY = """
    variant: bounty
    of: texas-holdem
    triggers:
      bounty:
        after: round/award
        do: [{each: [{pay: 5, from: dealt_in.stack, to: me.stack}], among: pot_winners}]
"""
DOUBLE = """
    variant: double
    of: gin-rummy
    triggers:
      double:
        after: round
        do: [each: [{set: "me.points += gained(me.points, round)"}]]
"""


def after_one_move(build, steps, start):
    state = build(CHIPS.format(steps=steps), start=start).start()
    state.play("go")
    return state


@pytest.mark.parametrize(("start", "seat"), [((1, 5, 2), 1), ((5, 5, 2), None), ((0, 0, 0), None)])
def test_the_leader_is_nobody_on_a_tie(build, start, seat):
    assert after_one_move(build, "set: noted = leader", start).view(0)["table"]["noted"] == seat


def test_a_game_of_teams_has_no_leader(build):
    with pytest.raises(tablerules.RulesetError, match="no one player is the `leader`"):
        build("spades", "variant: x\nof: spades\nrules: {can_win: me == leader}\n")


def test_a_rulesets_own_words_and_rules_keep_the_new_names(build):
    game = build("""
        game: own
        players: 1
        rules:
          roles: [leader, dealt_in]
          gained(a, b): a * b
        phases: {game: [{ask: first(players), optional: true, moves: {go: {do: []}}}]}
        score: gained(position(roles, dealt_in), 10 + position(roles, leader))
    """)
    assert game.start().scores == [22]


@pytest.mark.parametrize(
    ("step", "chips", "pot"),
    [
        ("{pay: 4, from: me.chips, to: pot}", [6, 3, 7], 4),
        ("{pay: 5, from: others.chips, to: me.chips}", [18, 0, 2], 0),
        ("{pay: 5, from: players.chips, to: me.chips}", [18, 0, 2], 0),
        ("{pay: -5, from: me.chips, to: pot}", [10, 3, 7], 0),
        ("{pay: 5, from: pot, to: me.chips}", [10, 3, 7], 0),
        ("{pay: 9, from: leader.chips, to: me.left.chips}", [1, 12, 7], 0),
        ("{pay: me.chips // 2, from: players.chips, to: pot}", [5, 0, 2], 13),
    ],
)
def test_a_player_pays_what_they_can(build, step, chips, pot):
    state = after_one_move(build, step, (10, 3, 7))
    assert (state.scores, state.view(0)["table"]["pot"]) == (chips, pot)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{pay: 1, from: noted, to: pot}", "needs a variable that holds a number"),
        ("{pay: 1, from: pot, to: others.chips}", "only one can be paid"),
        ("{set: 'pot = gained(3, game)'}", "needs a variable that holds a number"),
        ("{set: 'pot = gained(pot, gme)'}", "gme"),
        ("{set: pot = len(pot_winners)}", "uses `award`"),
        ("{set: pot = can(go(1))}", "`go` has 0 choices"),
    ],
)
def test_a_misuse_is_named(build, step, message):
    with pytest.raises(tablerules.RulesetError, match=message):
        build(CHIPS.format(steps=step))


def test_those_who_folded_pay_the_winner_of_the_pot(build):
    state = build("texas-holdem", BOUNTY, deals=1).start(3, seed=1)
    plain = tablerules.load("texas-holdem", options={"deals": 1}).start(3, seed=1)
    for each in (state, plain):
        each.play("fold")
        each.play("fold")
    (winner,) = plain.winners
    assert [a - b for a, b in zip(state.scores, plain.scores, strict=True)] == [
        10 if seat == winner else -5 for seat in range(3)
    ]


def test_a_deal_scores_double_without_its_formulas(build):
    state = build("gin-rummy", DOUBLE, target=1000).start(seed=2)
    usual = tablerules.load("gin-rummy", options={"target": 1000})
    plain = usual.start(seed=2)
    bot, rng, scores = tablerules.bot(usual, "sensible"), random.Random(1), set()
    while len(scores) < 4:
        (seat,) = plain.actors
        move = str(bot.choose(plain.window(seat), rng))
        for each in (state, plain):
            each.play(move)
        assert state.scores == [2 * each for each in plain.scores]
        scores.add(tuple(plain.scores))


def test_both_engines_agree(build):
    pytest.importorskip("wasmtime")
    step = "{pay: 3, from: dealt_in.chips, to: me.chips}, {set: 'pot += gained(me.chips, go) + (me == leader)'}"
    game = build(CHIPS.format(steps=step + ", set: me.chips += pot"))
    native, python = (lab.simulate(game, games=3, engine=each) for each in ("native", "python"))
    assert native.pop("timing")["replayed"] == 0
    del python["timing"]
    assert native == python


def test_a_move_can_lean_on_anothers_condition_and_its_reason(build):
    lean = """
        variant: lean
        of: crazy-eights
        moves:
          toss:
            during: turn
            choose: {card: {one_of: me.hand}}
            if: can(play(card))
            do: [{perform: play, with: {card: card}}]
        examples:
          refused:
            at: turn
            given: {discards: [5H], suit: hearts, me.hand: [9C, 9H, 2D]}
            play: [{refuse: toss 9C, because: Follow the suit}, toss 9H]
    """
    game = build("crazy-eights", lean)
    check_examples(game)
    assert "can make the move “play” with the card" in rules_sheet(game, width=1000)


def test_an_example_gives_the_rest_of_the_cards(build):
    moon = """
        variant: moon
        of: hearts
        examples:
          all of them:
            at: trick
            given: {tricks: 12, me.taken: rest, me.hand: [AH], me.left.hand: [2C], me.left.left.hand: [3C],
                    me.right.hand: [4C]}
            play: [expect: len(me.taken) == 48, play AH, play 2C, play 3C, play 4C]
            expect: "players.score == [0, 26, 26, 26]"
    """
    check_examples(build("hearts", moon))
    with pytest.raises((AssertionError, tablerules.RulesetError), match="only once"):
        check_examples(build("hearts", moon.replace("[4C]", "[4C, rest]")))


def test_a_variant_adds_a_key_to_a_sheet_with_base(build):
    game = build("yahtzee", "variant: more\nof: yahtzee\nrules: {lower: [base, two-pair]}\n")
    assert list(game.start().view(0)["players"][0]["card"])[-2:] == ["chance", "two-pair"]
