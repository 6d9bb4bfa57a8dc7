"""Kinds of move that no card player would make, and that bots once made."""

from random import Random

import pytest

import tablerules
from tablerules import lab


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
