"""A seat's vector has what the seat can see, and nothing else."""

from random import Random

import numpy as np
import pytest

import tablerules
from tablerules._ai.learning.observation import ViewEncoder
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.state.state import position_of
from tablerules._runtime.visibility import knowledge
from tests.support.paths import ROOT

REALM = str(ROOT / "tests/apps/rulesheet/inputs/realm.yaml")


def seen(game, state, seat):
    encoder = ViewEncoder(compiled(game), len(state.view(seat)["players"]))
    return {name: x for name, x in zip(encoder.labels, encoder.vector(position_of(state).v, seat), strict=True) if x}


def leaks(name, moves=40):
    """How often a seat's vector changes when all that it can't see is dealt afresh."""
    game, rng, found = tablerules.load(name), Random(1), 0
    state, players = game.start(seed=3, log=False), compiled(game).count(None)
    encoders = [ViewEncoder(compiled(game), players, summary) for summary in (False, True)]
    for _ in range(moves):
        now, seat = position_of(state), rng.randrange(players)
        other = now.sample(seat, rng)
        found += any(not np.array_equal(each.vector(now.v, seat), each.vector(other.v, seat)) for each in encoders)
        if not state.actors:
            break
        state.play(state.random_move(rng, state.actors[0]), state.actors[0])
    return found


@pytest.mark.parametrize("name", ["hearts", "golf", "liars-dice", "cribbage", "wichita", REALM])
def test_what_a_seat_cannot_see_changes_nothing(name):
    assert leaks(name) == 0


def test_a_planted_leak_is_noticed(monkeypatch):
    encode = ViewEncoder.sparse
    monkeypatch.setattr(ViewEncoder, "sparse", lambda self, v, seat, known: encode(self, v, seat, [1] * 52))
    assert leaks("hearts", 5) > 0


def test_the_cells_say_what_the_view_says():
    game = tablerules.load("crazy-eights")
    state = game.start(3, seed=1)
    cells, view = seen(game, state, 1), state.view(1)
    assert {name.split()[-1] for name in cells if name.startswith("me.hand has")} == set(view["players"][1]["hand"])
    assert cells["me+1.hand size"] == len(view["players"][2]["hand"])
    assert cells["stock size"] == len(view["table"]["stock"])
    assert cells[f"discards depth {view['table']['discards'][-1]}"] == cells["seat is 2"] == 1
    assert not [name for name in cells if name.startswith(("me+1.hand has", "me+2.hand has", "stock has"))]


def test_a_deck_builder_knows_what_each_player_owns_though_it_is_face_down():
    game = tablerules.load(REALM)
    state = game.start(seed=1)
    cells, v = seen(game, state, 0), position_of(state).v
    assert knowledge.known_to(v, 0).bit_count() < len(compiled(game).builds.setup(2).faces) - 10
    assert [cells[f"{who} owns {card}"] for who in ("me", "me+1") for card in ("Copper", "Estate")] == [7, 3, 7, 3]
