"""The learner's games are the same natively, records and all, and nothing in them is left untranslated."""

import numpy as np
import pytest

import tablerules
from tablerules import _wasm
from tablerules._ai.bots.learned import tried
from tablerules._ai.learning import survey, trials
from tablerules._ai.learning.self_play import MERITS, Exploration, Schedule
from tablerules._compiler.loader.game import compiled

pytestmark = [pytest.mark.needs("wasmtime"), pytest.mark.slow]


@pytest.mark.parametrize("name", ["golf", "yahtzee"])
def test_a_game_that_branches_is_recorded_alike_on_both_engines(name, monkeypatch):
    for module, limit, value in ((survey, "_MOST_GAMES", 1), (survey, "_TRIAL_STEPS", 0), (trials, "_MOST_GAMES", 0)):
        monkeypatch.setattr(module, limit, value)
    with _wasm.running(_wasm.NATIVE) as use, tried(compiled(tablerules.load(name)), 2, 1) as game:
        view, cells = game.features.view_size, len(game.features.labels)
        plan = Exploration(view, MERITS + 2 + cells, 3, game.to_the_deal, 0, 4, 2)
        asked = game.blank, Schedule("a test", [3], 1, False, 8, plan), range(1)
        native = game.runner.play(*asked)
        assert (use.engine, use.replayed) == ("native", 0)
        with _wasm.running(_wasm.PYTHON):
            python = game.runner.play(*asked)
    assert native.columns.any()
    assert all(map(np.array_equal, native, python))
