"""The solver against brute force, on small rulesets put together at random."""

from random import Random

import pytest

import tablerules
from tablerules import lab
from tablerules._ai.solver import symmetry
from tests.support.every_world import at_random, shares, values, worlds
from tests.support.small_games import CARDS, ruleset


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))

    def load(text):
        (tmp_path / "small.yaml").write_text(text, encoding="utf-8")
        return tablerules.load(tmp_path / "small.yaml")

    return load


def both(game, seed):
    """What the solver and brute force give, for one of several kinds of question."""
    players, seats, aim = [(2, None, None), (1, None, "me.score"), (2, "best,random", None), (3, None, None)][seed % 4]
    payoffs = (lambda state: state.scores) if aim else shares
    expected = values(worlds(game, players, CARDS, (1, 2), 3), payoffs, {1: at_random} if seats else {})
    return lab.solve(game, players=players, seats=seats, aim=aim), [float(each) for each in expected]


@pytest.mark.slow(but=["12"])
@pytest.mark.parametrize("seed", range(16))
def test_open_games_have_the_values_that_brute_force_gives(load, seed):
    solved, expected = both(load(ruleset(seed)), seed)
    assert solved["values"] == pytest.approx(expected, abs=1e-9)
    assert solved["error"] < 1e-9


ORDERED = """
format: 1
game: small
players: 1
decks: {few: {cards: {A1: {value: 1}, B1: {value: 1}, C2: {value: 2}, D3: {value: 3}}}}
table: {stock: {pile: few}, row: {pile: empty, seen_by: all}}
phases: {game: [shuffle: stock, {deal: 2, from: stock, to: row}, ask: first(players)]}
moves: {stay: {during: game}}
score: SCORE
winner: highest
"""


def test_dropping_an_order_that_is_read_is_caught(load, monkeypatch):
    assert lab.solve(load(ORDERED.replace("SCORE", "top(row).value")))["values"] == pytest.approx([7 / 4])
    monkeypatch.setattr(symmetry, "_BLIND_TO_ORDER", {*symmetry._BLIND_TO_ORDER, symmetry.functions.top})
    assert lab.solve(load(ORDERED.replace("SCORE", "0 + top(row).value")))["values"][0] > 2


def test_cards_and_orders_that_nothing_tells_apart_make_one_state(load):
    sizes = [
        lab.solve(load(ORDERED.replace("SCORE", score)))["states"]
        for score in ("sum(row.value)", "sum(row.value) + (B1 in row)", "digits(row.value) + (B1 in row)")
    ]
    # The deal; then each pair of values, each pair of cards, each in order; then each score.
    assert sizes == [1 + 4 + 4, 1 + 6 + 3, 1 + 12 + 8]


SECRETS = """
format: 1
game: small
players: 2
decks: {few: {cards: {A1: {value: 1}, B1: {value: 1}, C2: {value: 2}, D3: {value: 3}}}}
table: {stock: {pile: few}}
player: {hand: {pile: empty}, cup: {dice: d2, seen_by: owner}, stake: 1}
phases:
  game:
    - shuffle: stock
    - {deal: 1, from: stock, to: players.hand}
    - roll: players.cup
    - {ask: players, sealed: true}
    - each: [{ask: me, optional: true, moves: [raise]}]
moves:
  raise: {during: game, do: [set: me.stake += 1]}
  stay: {during: game}
rules: {might: top(me.hand).value + me.cup}
score: (me.might - me.left.might) * me.stake * me.left.stake
bots: {sensible: {raise: might > 3, stay: true, pass: true}}
"""


@pytest.mark.parametrize("seat", [0, 1])
def test_the_best_reply_in_a_game_with_secrets_is_that_of_brute_force(load, seat):
    game, seats = load(SECRETS), ["sensible"] * 2
    seats[seat] = "best"

    def sensible(state, seat):
        return [str(tablerules.bot(game).choose(state.window(seat), Random(0)))]

    expected = values(worlds(game, 2, CARDS, (1, 2), 2), lambda state: state.scores, {1 - seat: sensible}, seat)
    assert lab.solve(game, seats=seats, aim="me.score")["values"] == pytest.approx([float(each) for each in expected])
