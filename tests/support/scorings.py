"""Reading a game's score breakdowns, and holding that they add up."""

import json
from fractions import Fraction
from random import Random

from tablerules._runtime.state import breakdowns
from tablerules._runtime.state.state import position_of

NAMES = ["Ann", "Bob", "Cy", "Di"]


def last_move(state, seat=None):
    now = position_of(state)
    return breakdowns.of_move(now, now.readers(seat))


def lines(state, seat=None):
    return [each.text for each in last_move(state, seat)]


def played(game, seed, most, players=None):
    """A game after so many moves, made in turn by its last strategy and at random."""
    from tablerules._ai.bots import StrategyBot

    state, rng = game.start(players, seed=seed), Random(seed)
    bot = StrategyBot(game.strategies[-1] if game.strategies and seed % 2 == 0 else "random")
    while not state.over and len(state.history) < most:
        seat = rng.choice(state.actors)
        state.play(bot.choose(state.window(seat), rng), seat)
    return state


def check_adds_up(state, seat):
    """Hold the promises of `State.breakdowns`, from its JSON alone. Returns the breakdowns."""
    found, totals = state.breakdowns(seat), [0] * state.players
    assert json.loads(json.dumps(found)) == found
    for each in found:
        assert list(each) == ["seat", "change", "total", "parts"]
        assert each["parts"] and all(list(part) == ["label", "value", "cards"] for part in each["parts"]), each
        assert all(part["label"] and "\ue000" not in part["label"] for part in each["parts"]), each
        assert sum(Fraction(part["value"]) for part in each["parts"]) == Fraction(each["change"]), each
        totals[each["seat"]] += Fraction(each["change"])
        assert totals[each["seat"]] == Fraction(each["total"]), each
    assert totals == state.scores
    return found
