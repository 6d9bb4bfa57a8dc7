"""A house rule that makes an exception from a distance leaves no false sentence, and a sheet says who starts."""

import pytest

import tablerules
from tests.support.sheets import as_stated, sheet

pytestmark = pytest.mark.usefixtures("no_worked_turn")
FIRST_TO_BANK = "The first to bank the target wins."
UNTIL_BANKED = "until someone has banked 100"


def pig(build, trigger):
    return sheet(build("pig", f"variant: ours\nof: pig\ntriggers: {{it: {trigger}}}\n"))


def test_a_new_way_to_set_what_ends_the_game_outdates_the_aim_and_the_loop(build):
    text = pig(build, "{after: hold, if: me.banked > target, do: [set: me.banked = 50]}")
    assert FIRST_TO_BANK not in as_stated(text)
    assert UNTIL_BANKED not in as_stated(text)
    assert "Bank your stake and end your turn." in as_stated(text)


def test_a_trigger_that_changes_nothing_leaves_the_loop_s_sentence(build):
    text = pig(build, "{after: hold, do: [say: Well held.]}")
    assert UNTIL_BANKED in as_stated(text)


def test_a_variable_that_is_set_before_a_loop_leaves_the_loop_s_sentence(build):
    assert UNTIL_BANKED in as_stated(pig(build, "{before: game, do: [each: [set: me.banked = 5]]}"))


def test_reversing_play_outdates_going_left(build):
    text = pig(build, "{after: roll, if: die == 6, do: [set: reversed = not reversed]}")
    assert "going left" not in as_stated(text)
    assert "the direction of play turns round" in text


def test_only_the_outermost_loop_that_a_house_rule_ends_says_so(build):
    text = pig(build, "{after: roll, if: die == 5, do: [end: turn]}")
    assert "until you hold or lose the stake" not in as_stated(text)
    assert UNTIL_BANKED in as_stated(text)
    text = pig(build, "{after: roll, if: stake == 18, do: [win: me]}")
    assert UNTIL_BANKED not in as_stated(text)
    assert "until you hold or lose the stake" in as_stated(text)
    assert "But a house rule can name the winner outright." in text


@pytest.mark.parametrize(
    ("name", "false", "true"),
    [
        ("president+twos-clear", "Take turns until all the others", "Take turns until twos are played"),
        ("president+revolution", "Threes are lowest", "Each deal starts with threes lowest"),
        ("crazy-eights+skip-and-reverse", "going left, until", "going left at first"),
        ("shut-the-box+digital", "The lowest sum left open wins", "The lowest score wins"),
        ("thousands+bust", "as close to the target as you can", "A total over 1000 can't win"),
        ("yahtzee+mulligan", "up to three times a turn", "Throw the dice that you have just rolled again"),
        ("blackjack+hit-soft-17", "stands on any 17", "stands on any other 17"),
        ("texas-holdem+short-deck", "full house, flush", "flush, full house"),
        ("hearts+partnerships", "someone has 100", "two partners have 100"),
        ("golf+power-jack", "Not even you may look", "Only a jack lets you look"),
        ("wichita+no-bonus-for-match", "emptied your hand, and the stock", "but not by a match"),
        ("euchre+stick-the-dealer", "2. `name SUIT`", "If you are the dealer: `name SUIT`"),
        ("texas-holdem", "play starts on the dealer's left", "Each new deal passes to the left"),
        ("president", "play starts on the dealer's left.", "dealer's left unless a rule here says otherwise."),
    ],
)
def test_a_bundled_sheet_keeps_to_its_own_rules(name, false, true):
    text = sheet(tablerules.load(name))
    assert false not in as_stated(text)
    assert true in text


def test_the_aim_of_a_game_is_not_passed_off_as_that_of_the_match():
    assert "That is one game of a match." in sheet(tablerules.load("pig+best-of"))
    assert "match" not in sheet(tablerules.load("pig"))


GAME = """
    game: g
    players: 3
    options: {late: false}
    table: {die: {dice: d6}}
    phases: {game: [%s]}
    moves: {go: {do: []}}
    score: 0
"""
ASK = "[{ask: me, moves: [go]}]"
TURNS = f"{{turns: {ASK}, rounds: 1, about: Once round.}}"
LAST = "set: 'next_player = players[2]'"
UNLESS = "Player 1 has the first turn unless a rule here says otherwise."


@pytest.mark.parametrize(
    ("steps", "said", "seats"),
    [
        (TURNS, "Player 1 has the first turn.", {0}),
        (f"{{{LAST}, if: late}}, {TURNS}", "Player 1 has the first turn.", {0}),
        (f"roll: die, {{{LAST}, if: die > 3}}, {TURNS}", UNLESS, {0, 2}),
        (f"set: next_player = next_player.left, {TURNS}", UNLESS, {1}),
        (f"{{{LAST}}}, {TURNS}", None, {2}),
        (f"{{pick: next_player, among: players}}, {TURNS}", None, {0, 1, 2}),
        (TURNS.replace("rounds", "from: first(players).right, rounds"), "The first turn goes to the player", {2}),
        (TURNS.replace("rounds", "among: 'players - [first(players)]', rounds"), "Turns go round from player 1.", {1}),
        (f"{{deals: [{TURNS}], times: 2}}", "The first dealer sits on the right of player 1.", {0}),
        (f"each: {ASK}", "Players go in seat order, from player 1.", {0}),
    ],
)
def test_who_starts_is_told_as_it_is_played(build, steps, said, seats):
    game = build(GAME % steps)
    text = sheet(game)
    assert {game.start(3, seed).actors[0] for seed in range(20)} == seats
    assert said in text if said else "player 1" not in text.lower()
