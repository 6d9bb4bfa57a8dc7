"""Who knows what, in views, logs, refusals, samples and bots."""

import random

import pytest

import tablerules

TABLE = """
game: g
players: 3
decks: {pack: {from: standard, packs: PACKS}}
table: {stock: {pile: pack}, down: {pile: empty}, up: {pile: empty, seen_by: all}}
player: {hand: {pile: empty}, code: {start: 0, seen_by: owner, one_of: 0 to 9}}
phases:
  game:
    - shuffle: stock
    - {deal: 3, from: stock, to: players.hand}
    - repeat: [ask: first(players)]
moves:
  bury: {during: game, choose: {card: {one_of: me.hand}}, do: [{move: card, to: down}]}
  play: {during: game, choose: {card: {one_of: me.hand}}, do: [{move: card, to: up}]}
  give: {during: game, choose: {card: {one_of: me.hand}}, do: [{move: card, to: me.left.hand}]}
  show: {during: game, choose: {card: {one_of: me.hand}}, do: [reveal: card]}
  peek: {during: game, choose: {card: {one_of: me.left.hand}}, do: [{reveal: card, to: me}]}
  think: {during: game, secret: true, choose: {n: {one_of: 0 to 9}}, do: [set: me.code = n]}
  flash: {during: game, do: [reveal: "me.hand[1]"]}
  mix: {during: game, do: [{move: up, to: stock}, shuffle: stock]}
"""


@pytest.fixture
def start(build):
    def start(*moves, packs=1, top=("AS", "2H", "3D", "KS", "5H", "6D", "QS", "8H", "9D")):
        state = build(TABLE.replace("PACKS", str(packs))).start(seed=1, stacks=[top])
        for move in moves:
            state.play(move)
        return state

    return start


def known(state, seat, owner):
    return [card for card in state.view(seat)["players"][owner]["hand"] if card]


def last_move(state, seat):
    return [event.text for event in state.log(seat) if event.kind == "move"][-1]


def test_a_move_names_a_card_only_to_those_who_see_it(start):
    assert [last_move(start("bury AS"), seat)[10:] for seat in range(3)] == ["bury AS", "bury ?", "bury ?"]
    assert [last_move(start("give AS"), seat)[10:] for seat in range(3)] == ["give AS", "give AS", "give ?"]
    assert last_move(start("play AS"), None) == "Player 1: play AS"


def test_the_giver_remembers_and_the_others_lose_track(start):
    state = start("show KS")
    assert known(state, 2, 0) == ["KS"]
    state.play("give AS")
    assert (known(state, 0, 1), known(state, 1, 0), known(state, 2, 0), known(state, 2, 1)) == (["AS"], ["KS"], [], [])


def test_a_known_card_is_not_told_from_its_twin(start):
    state = start("flash", "play AS", packs=2, top=["AS", "2H", "3D", "AS", "5H", "6D", "QS"])
    assert (known(state, 0, 0), known(state, 1, 0)) == (["AS", "QS"], [])


def test_an_unseen_card_is_chosen_by_position(start):
    state = start()
    assert [str(move) for move in state.moves() if move.name == "peek"] == ["peek 1", "peek 2", "peek 3"]
    refusals = set()
    for guess in ("5H", "7H"):
        with pytest.raises(tablerules.IllegalMove) as refused:
            state.play(f"peek {guess}")
        refusals.add(str(refused.value).replace(guess, ""))
    assert len(refusals) == 1
    state.play("peek 2")
    assert (known(state, 0, 1), known(state, 2, 1)) == (["5H"], [])


def test_a_secret_choice_is_hidden_and_guessed_afresh(start):
    state = start("think 7")
    assert [state.view(seat)["players"][0]["code"] for seat in range(3)] == [7, None, None]
    assert not any("7" in event.text for event in state.log(1))
    assert len({state.sample(1, random.Random(seed)).view(0)["players"][0]["code"] for seed in range(30)}) > 5


def test_a_sample_after_a_reshuffle_does_not_hold_the_true_hands(start):
    state = start("play AS", "mix")
    assert len({tuple(known(state.sample(1, random.Random(seed)), 0, 0)) for seed in range(10)}) == 10


def test_a_samples_log_holds_only_what_its_seat_saw(start):
    sample = start("bury AS").sample(1, random.Random(1))
    assert not any("AS" in event.text for seat in range(3) for event in sample.log(seat))
    assert sample.history == []


def test_a_strategy_that_peeks_sees_only_a_guess(build):
    extra = "bots: {sensible: {think: {best: -abs(n - top(stock).value)}}}"
    game = build(TABLE.replace("PACKS", "1") + extra)
    hands = ["AS", "2H", "3D", "KS", "5H", "6D", "QS", "8H", "9D"]
    chosen = [
        [str(tablerules.bot(game).choose(state.window(0), random.Random(seed))) for seed in range(10)]
        for state in (game.start(seed=1, stacks=[[*hands, card]]) for card in ("2C", "7C"))
    ]
    assert chosen[0] == chosen[1]
    assert len(set(chosen[0])) > 2


def test_telling_a_secret_is_warned_of(build):
    game = build(
        "kuhn-poker", "variant: v\nof: kuhn-poker\ntriggers: {t: {after: bet, do: [set: pot += top(stock).value]}}\n"
    )
    assert ["`stock`, which is hidden" in str(warning) for warning in game.warnings] == [True]
