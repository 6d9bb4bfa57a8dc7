"""Moves out of turn, doing a step again, and play-offs."""

import pytest

import tablerules
from tablerules.testing import check_conformance

RACE = """
game: race
players: 3
table: {die: {dice: d6}, last: {holds: player}}
player: {points: 0}
phases:
  game:
    - {turns: turn, until: me.points >= 3}
  turn: [ask: me]
moves:
  step: {during: turn, do: [set: me.points += 1]}
  rush: {during: turn, do: [again: must]}
  grab: {out_of_turn: true, limit: twice per game, if: me != current, do: [set: me.points += 2, set: last = current]}
score: me.points
winner: highest
"""
TAKES = RACE.replace("out_of_turn: true", "out_of_turn: true, takes_turn: true")


def played(game, *moves, **more):
    state = game.start(seed=1, **more)
    for move in moves:
        seat, _, text = move.rpartition(": ")
        state.play(text, int(seat) - 1 if seat else None)
    return state


def test_a_move_out_of_turn_leaves_the_order_alone(build):
    game = build(RACE)
    assert played(game, "step").actors == (1, 2)
    assert played(game, "step", "2: pass").actors == (2,)
    assert played(game, "step", "2: pass", "3: pass").actors == (1,)
    state = played(game, "step", "3: grab")
    assert (state.actors, state.scores, state.view(0)["table"]["last"]) == ((1,), [1, 0, 2], 0)
    assert played(game, "rush", "3: grab").actors == (0,)


def test_a_move_that_takes_the_turn_is_tested_and_may_be_answered(build):
    game = build(TAKES)
    state = played(game, "rush", "2: grab")
    assert (state.actors, state.view(0)["table"]["last"]) == ((0, 2), 1)
    assert played(game, "rush", "2: grab", "1: pass", "3: pass").actors == (2,)
    assert played(game, "step", "2: grab", "1: grab").winners == [0]


def test_nobody_is_asked_once_the_turns_are_over_or_in_another_phase(build):
    assert played(build(RACE.replace(">= 3", ">= 1")), "step").over
    two = RACE.replace("    - {turns", "    - {turns: turn, times: 1}\n    - run: late\n  late:\n    - {turns")
    game = build(two.replace("out_of_turn: true", "out_of_turn: late"))
    assert [played(game, *["step"] * number).actors for number in (1, 2)] == [(1,), (0, 2)]


@pytest.mark.slow
def test_being_asked_out_of_turn_shows_nobodys_cards(build):
    jump = """
    variant: v
    of: crazy-eights
    moves:
      jump:
        out_of_turn: true
        takes_turn: true
        choose: {card: {one_of: me.hand}}
        if: card.rank == top(discards).rank
        do: [{perform: play, with: {card: card}}]
    """
    assert check_conformance(build("crazy-eights", jump), games=2, players=3) == []


AGAIN = "variant: v\nof: pig\nmoves: {more: {during: turn, do: [STEP]}}\n"


def test_redo_does_a_step_as_the_house_rules_have_left_it(build):
    doubled = "variant: w\nof: pig\nsteps: {roll/set stake: {set: stake += 2 * base}}\n"
    game = build("pig", AGAIN.replace("STEP", "redo: roll/set stake"), doubled)
    assert played(game, "roll", "more", rolls=[5]).view(0)["table"]["stake"] == 20


@pytest.mark.parametrize("step", ["step", "roll/roll"])
def test_redo_goes_on_while_its_condition_holds(build, step):
    game = build(
        "pig", f"variant: v\nof: pig\ntriggers: {{t: {{after: roll/roll, do: [{{redo: {step}, while: die < 3}}]}}}}\n"
    )
    stakes = [played(game, "roll", rolls=rolls).view(0)["table"]["stake"] for rolls in ([1, 2, 1, 4], [3, 6])]
    assert stakes == [4, 3]


OFF = """
game: off
players: 4
table: {die: {dice: d6}, champion: {holds: player}}
phases:
  game:
    - {play_off: [roll: die], HOW, for_winner: [set: champion = me]}
    - {ask: first(players), optional: true}
"""


@pytest.mark.parametrize(
    ("how", "rolls", "champion"),
    [
        ("highest: die", [2, 5, 3, 1], 1),
        ("highest: die", [5, 2, 5, 5, 1, 3, 3, 2, 4], 3),
        ("lowest: die", [5, 2, 2, 6, 4, 3], 2),
        ("highest: '[die, me.seat]'", [6, 6, 6, 1], 2),
        ("highest: die, among: 'top(players, 2)'", [4, 1], 2),
        ("highest: die, among: 'top(players, 1)'", [], 3),
        ("highest: die, among: 'top(players, 0)'", [], None),
    ],
)
def test_a_play_off_goes_on_among_those_who_tie(build, how, rolls, champion):
    game = build(OFF.replace("HOW", how))
    for log in (True, False):
        left = rolls[::-1]
        state = game.start(rolls=lambda _, left=left: left.pop(), log=log)
        assert (state.view(0)["table"]["champion"], left) == (champion, [])


@pytest.mark.slow(but=["texts6-no step has the address"])
@pytest.mark.parametrize(
    ("texts", "words"),
    [
        ([OFF.replace("HOW, ", "")], "needs one of `highest` and `lowest`"),
        ([OFF.replace("HOW", "highest: me")], "a number"),
        ([OFF.replace("HOW", "highest: 1")], "never to end"),
        ([RACE.replace("out_of_turn", "takes_turn")], "`takes_turn` needs `out_of_turn`"),
        ([RACE.replace("out_of_turn: true", "out_of_turn: gaem")], "did you mean `game`"),
        (["pig", AGAIN.replace("STEP", "redo: roll")], "use `run` or `perform`"),
        (["pig", AGAIN.replace("STEP", "redo: roll/rol")], "no step has the address"),
        (["pig", AGAIN.replace("STEP", "redo: more/redo")], "itself again for ever"),
    ],
)
def test_a_slip_is_explained(build, texts, words):
    with pytest.raises(tablerules.RulesetError, match=words):
        build(*texts).start()
