"""What the runner puts on a screen, and what it does without asking."""

from random import Random

import pytest

import tablerules
from tablerules import IllegalMove, saves
from tablerules._apps.session import menu, screens
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.seats import seats_for

DEAL = [["8C", "2S", "2H", "3S", "10H", "4S", "8D", "5S", "AH", "6S", "7C", "7H", "9C", "9S", "5H"]]
GAME = """
    game: small
    players: 2
    table:
      stock: {pile: standard}
      row: {pile: empty, seen_by: all}
      die: {dice: d6}
      secret: {start: 3, seen_by: nobody}
    player: {hand: {pile: empty}, cup: {dice: 2d6, seen_by: owner}, points: 0}
    phases:
      game: [{shuffle: stock}, {deal: 3, from: stock, to: players.hand}, {each: [roll: me.cup]}, {turns: turn}]
      turn: %s
      gamble: [{roll: die}, {set: me.points += die}]
    moves: %s
    score: me.points
    winner: highest
"""


def started(game, seats="A=human,B=human", *moves, **how):
    game = tablerules.load(game) if isinstance(game, str) else game
    runner = Runner(game, seats_for(game, None, seats), None).start(1, **how)
    for move in moves:
        runner.play(runner.now.actors[0], move)
    return runner


def settled(runner):
    while job := runner.waiting().job:
        runner.take(job())
    return runner


def shown(runner, seat=0):
    return screens.screen(runner, [seat], [seat])


def test_yahtzee_shows_each_boxs_worth_the_subtotal_and_the_rolls_left():
    runner = started("yahtzee", "A=human,B=human", "roll", rolls=[3, 3, 3, 5, 5] * 2 + [6] * 5 + [3] * 9)
    worth = shown(runner).board.players[0].items[0].gains
    assert [worth[box] for box in ("ones", "threes", "full-house", "chance")] == ["+0", "+9", "+25", "+19"]
    assert shown(runner).menu.left == ("keep: 2 left this turn",)
    assert not any(move.startswith("keep") for move in shown(runner).menu.gains)
    for move in ("score threes", "roll", "score full-house", "roll", "keep 6"):
        runner.play(runner.now.actors[0], move)
    one, other = shown(runner, 0).board.players
    assert {item.label: item.text for item in one.items}["Upper total"] == "9" and not other.items[0].gains
    assert shown(runner).menu.left == ("keep: 1 left this turn",)


@pytest.mark.parametrize("name", ["thousands", "shut-the-box", "pig", "farkle"])
def test_a_move_scores_what_was_forecast(name):
    runner, rng, checked = started(name), Random(1), 0
    while runner.made < 40 and runner.now.actors:
        seat, state = runner.now.actors[0], runner.match.state
        for text, gain in screens.moves(runner, seat).gains.items():
            after = state.copy()
            after.play(text)
            label, _, change = gain.rpartition(" ")
            old, new = (each.view(seat)["table"][label] if label else each.scores[seat] for each in (state, after))
            assert new - old == int(change)
            checked += 1
        runner.play(seat, str(state.random_move(rng)))
    assert checked > 3


@pytest.mark.parametrize(
    ("steps", "gain"),
    [
        ("set: me.points += sum(me.hand.value)", "+6"),
        ("set: me.points += len(me.left.hand) + sum(me.cup)", "+10"),
        ("set: me.points += 1 + 0 * top(stock).value", None),
        ("{set: me.points += 1, if: AS not in me.left.hand}", None),
        ("{set: me.points += 1, if: sum(me.left.cup) > 2}", None),
        ("set: me.points += secret", None),
        ("{set: me.points += 1}, run: gamble", None),
    ],
)
def test_nothing_is_forecast_that_rests_on_chance_or_a_secret(build, steps, gain):
    game = build(GAME % ("[ask: me]", f"{{go: {{during: turn, do: [{steps}]}}}}"))
    runner = started(game, stacks=[["AH", "KS", "2H", "KC", "3H", "KD"]], rolls=[3, 4, 5, 6])
    assert screens.moves(runner, 0).gains.get("go") == gain


def test_hearts_shows_the_target_the_points_taken_and_every_gift():
    runner = settled(started("hearts", "sensible"))
    log = screens.log(runner, runner.watchers)
    assert "Bot 1 gives 3 cards to Bot 4." in log and not any("takes 6 cards" in line for line in log)
    runner, rng = started("hearts", "human,human,human,human"), Random(1)
    while runner.made < 44:
        seat = runner.now.actors[0]
        runner.play(seat, str(runner.match.state.random_move(rng, seat)))
    taken = [player["taken"] for player in runner.now.view(0)["players"]]
    costs = [sum(13 if card == "QS" else card.endswith("H") for card in cards) for cards in taken]
    board = shown(runner).board
    assert [player.items[-1].text for player in board.players] == list(map(str, costs)) and any(costs)
    assert "target: 100" in board.options


def test_whoever_loses_a_die_is_named():
    runner = started("liars-dice", "A=human,B=human", "bid 9 6", "challenge", rolls=[2] * 10)
    assert any(line.startswith("A loses a die") for line in shown(runner, 1).story)
    assert [player.change for player in shown(runner, 1).board.players] == ["-1", ""]


def test_a_die_that_came_up_blank_is_not_drawn_as_unrolled():
    runner = started(tablerules.load("pig+card-dice", options={"blank": True}), rolls=[0])
    assert shown(runner).board.shared[0].pieces[0].kind == "no die"
    runner.play(0, "roll")
    assert shown(runner).board.shared[0].pieces[0].text == "0"


def test_what_a_later_step_does_is_not_put_down_to_the_move(build):
    game = build(GAME % ("[ask: me, {deal: 1, from: stock, to: me.hand}]", "{pass: {during: turn}}"))
    runner = started(game, "A=human,B=human", "pass", stacks=[[*"234567", "9D"]])
    assert screens.log(runner, [0])[-1] == "A passes and draws 9D."


def test_a_choice_in_order_keeps_the_order_typed_and_lists_each_order_once(build):
    lay = "{lay: {during: turn, choose: {c: {some_of: %s, in_order: true}}, do: [%s]}}"
    runner = started(
        build(GAME % ("[ask: me]", lay % ("me.hand", "{move: c, to: row}"))), stacks=[["KS", "2C", "JS", "3C", "9S"]]
    )
    runner.play(0, "lay KS JS 9S")
    assert runner.now.view(0)["table"]["row"] == ["KS", "JS", "9S"]
    state = build(GAME % ("[ask: me]", lay % ("'[1, 1, 2]'", ""))).start()
    rows = ["1", "2", "1 1", "1 2", "2 1", "1 1 2", "1 2 1", "2 1 1"]
    assert [str(move) for move in state.moves()] == [f"lay {row}" for row in rows]
    rng = Random(1)
    assert {str(state.random_move(rng)) for _ in range(99)} == {f"lay {row}" for row in rows}


def test_copies_of_a_card_are_alike_by_name_as_the_manual_says(build):
    say = "[{say: '{same(row)} {first(row) == top(row)} {same(row.name)} {first(row).name == top(row).name}'}, ask: me]"
    text = GAME.replace("pile: standard", "pile: two").replace(
        "players: 2", "players: 2\n    decks: {two: {from: standard, packs: 2}}"
    )
    runner = started(
        build(text % (f"[{{deal: 2, from: stock, to: row}}, {say[1:]}", "{go: {during: turn}}")),
        stacks=[[*"234567", "KS", "KS"]],
    )
    assert screens.log(runner, [0])[-1] == "no no yes yes"


def test_a_list_of_dice_is_keyed_by_letters_and_a_number_that_could_be_either_says_so():
    now = started("wichita", "human,human", "roll", rolls=[6, 6, 1, 1, 4, 1]).now
    assert menu.menu(now, 0).short == {"a": "draw 4", "b": "draw 1"}
    assert [menu.resolve_move(now, 0, line) for line in ("A", "1", "4")] == ["draw 4", "draw 1", "draw 4"]
    with pytest.raises(IllegalMove, match="`draw 2` is not one of"):
        menu.resolve_move(now, 0, "2")
    assert menu.resolve_move(now, 0, "2", by_number=True) == "draw 1"
    with pytest.raises(IllegalMove, match="could mean `draw 1` or `draw 4`"):
        menu.resolve_move(now, 0, "1", by_number=True)


def test_a_letter_that_means_a_choice_is_no_key(build):
    game = build(GAME % ("[ask: me]", """{go: {during: turn, choose: {way: {one_of: "[7, 'b', 'cave']"}}}}"""))
    assert menu.menu(started(game).now, 0).short == {"a": "go 7", "d": "go b", "e": "go cave"}


def test_a_bare_rank_that_fits_two_cards_says_which_where_suits_matter():
    now = started("crazy-eights", stacks=DEAL).now
    for line in ("play 8", "play eight", "eight"):
        with pytest.raises(IllegalMove, match="could mean `play 8C` or `play 8D`"):
            menu.resolve_move(now, 0, line, suits_matter=True)
    assert menu.resolve_move(now, 0, "play 10", suits_matter=True) == "play 10H"
    assert now.read("play 8", 0).text() == "play 8C"


def test_auto_makes_only_forced_moves_and_undo_goes_back_past_them():
    runner = started("yahtzee")
    runner.auto = True
    assert settled(runner).match.moves == [(0, "roll")]
    runner.play(0, "score chance")
    assert settled(runner).match.moves[1:] == [(0, "score chance"), (1, "roll")]
    runner.undo()
    assert settled(runner).match.moves == [(0, "roll")]


def test_an_optional_race_asks_nobody_who_can_only_pass(build, tmp_path):
    turn = "[{ask: players, race: true, optional: true}]"
    game = build(GAME % (turn, "{snap: {during: turn, if: AS in me.hand, do: [set: me.points += 1]}}"))
    runner = settled(started(game, stacks=[["2C", "AS"]], save=tmp_path / "game.jsonl"))
    assert runner.waiting().people == (1,)
    runner.play(1, "snap")
    assert saves.read(tmp_path / "game.jsonl").moves == [(0, "pass"), (1, "snap")]
    assert not any("pass" in line for line in screens.log(runner, [0, 1]))


def test_the_keyboard_changes_hands_only_for_a_secret():
    runner = started("golf", "A=human,B=human", "flip 1", "flip 2", "flip 1", "flip 2")
    assert not screens.has_secrets(runner, 0)
    runner.play(0, "draw")
    assert screens.has_secrets(runner, 0) and not screens.has_secrets(runner, 1)
    for move in ("discard", "flip 3"):
        runner.play(0, move)
    assert not screens.has_secrets(runner, 0) and not screens.has_secrets(runner, 1)


def test_open_hands_shows_the_hands_and_not_the_stock():
    runner = started("crazy-eights", stacks=DEAL)
    assert screens.has_secrets(runner, 0)
    runner.open_hands = True
    board = screens.screen(runner, [0, 1], [0]).board
    assert not screens.has_secrets(runner, 0)
    assert {piece.card for piece in board.players[1].items[0].pieces} == set(DEAL[0][1:14:2])
    assert {piece.card for piece in board.held[0].pieces} == set(DEAL[0][:14:2])
    assert [piece.kind for piece in board.shared[0].pieces] == ["back"]
