"""The bundled strategies mind the variants that they are played with."""

from random import Random

import pytest

import tablerules
from tablerules import lab


def moves_of(state, game, seed):
    """Play on with `sensible`, giving each move and its seat before it is made."""
    bot, rng = tablerules.bot(game), Random(seed)
    while state.actors:
        seat = state.actors[0]
        move = bot.choose(state.window(seat), rng)
        yield seat, str(move)
        state.play(move, seat)


@pytest.mark.parametrize("name", ["thousands+bust+swap", "thousands+bust+swap+nasty"])
def test_a_swap_never_ends_over_the_target(name):
    game, swaps = tablerules.load(name), 0
    for seed in range(40):
        state = game.start(players=2, seed=seed)
        swappers = [seat for seat, move in moves_of(state, game, seed) if move.startswith("swap")]
        assert all(state.scores[seat] <= 1000 for seat in swappers)
        swaps += len(swappers)
    assert swaps > 10


def test_the_eights_do_not_go_round_for_ever():
    result = lab.simulate("crazy-eights+draw-until-playable", players=7, games=600)
    assert result["unfinished"] == 0


def test_with_equal_turns_the_last_player_does_not_hold_to_lose():
    game, chases = tablerules.load("pig+equal-turns", options={"target": 30}), 0
    for seed in range(60):
        state = game.start(players=2, seed=seed)
        held = [(seat, state.scores[0]) for seat, move in moves_of(state, game, seed) if move == "hold"]
        if held[-1][0] == 1 and held[-1][1] >= 30:
            chases += 1
            assert list(state.winners) == [1]
    assert chases


def test_partners_do_not_duck_their_rivals_into_the_moon():
    game, deals = tablerules.load("hearts+partnerships", options={"target": 1}), []
    lab.simulate(game, seats=["sensible", "random"] * 2, games=200, each_game=deals.append)
    assert sum(deal["scores"][0] == 52 for deal in deals) < 40


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games", "least"), [("crazy-eights", 2000, 0.6), ("go-fish", 200, 0.55)])
def test_skill_shows(name, games, least):
    result = lab.simulate(name, seats=["sensible", "random"], rotate=True, games=games)
    assert result["bots"][0]["win_rate_ci"][0] > least
