"""A run checks its first native result against Python's, and on a difference warns and goes on in Python."""

import ast
import math
from concurrent.futures import ThreadPoolExecutor

import pytest

import tablerules
from tablerules import lab
from tablerules._wasm import cross_check, operators
from tablerules.lab import _batches
from tablerules.lab._tally import Tally
from tests.support.caches import clear_caches

pytestmark = pytest.mark.needs("wasmtime")
WARNING = "the native engine and Python disagree on .*, so this run goes on in Python"


@pytest.fixture(autouse=True)
def _all_is_cheap(monkeypatch):
    monkeypatch.setattr(cross_check, "CHEAP_SECONDS", math.inf)


@pytest.fixture
def miscompiled(monkeypatch, build):
    """A game in which `>=` is translated as `>`, which changes every result."""
    monkeypatch.setitem(operators._ORDERS, ast.GtE, "gt")
    return build("""
        game: steps
        players: 2
        table: {die: {dice: d2}}
        player: {points: 0}
        phases:
          game: [{turns: turn, times: 4}]
          turn: [roll: die, ask: me]
        moves:
          up: {during: turn, do: [{set: me.points += die, if: me.points >= 0}]}
          wait: {during: turn, do: [{set: me.points += 1, if: die >= 2 and me.points >= 0}]}
        score: me.points
        winner: highest
    """)


def without_timing(result):
    return result.pop("timing")["engine"], result


def test_a_difference_is_warned_of_in_every_run_and_python_gives_the_result(miscompiled):
    expected = without_timing(lab.simulate(miscompiled, games=9, seats="random", engine="python"))
    for engine in ("auto", "native"):
        with pytest.warns(RuntimeWarning, match=WARNING):
            assert without_timing(lab.simulate(miscompiled, games=9, seats="random", engine=engine)) == expected


@pytest.mark.slow
def test_a_bots_decision_is_checked_too(miscompiled, monkeypatch):
    expected = without_timing(lab.simulate(miscompiled, games=3, seats="mcts:8", engine="python"))
    monkeypatch.setattr("tablerules._wasm.executable.Executable.__call__", lambda *_: ((), 0))
    with pytest.warns(RuntimeWarning, match="disagree on a bot's move in steps"):
        assert without_timing(lab.simulate(miscompiled, games=3, seats="mcts:8")) == expected


def test_the_solver_is_checked_too(miscompiled, monkeypatch, tmp_path):
    expected = without_timing(lab.solve(miscompiled, engine="python"))
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))
    clear_caches()
    monkeypatch.setattr("tablerules._wasm.executable.Executable.__call__", lambda *_: ())
    with pytest.warns(RuntimeWarning, match=WARNING):
        assert without_timing(lab.solve(miscompiled)) == expected


def test_what_other_workers_played_natively_is_dropped(monkeypatch):
    """Only the worker that has the first game sees a difference."""
    play, add, ran = _batches.play_batch, Tally.add, []

    def differing(plan, numbers):
        batch = play(plan, numbers)
        batch.tally.use.mismatch = "the first game" if 0 in numbers else ""
        return batch

    monkeypatch.setattr(_batches, "play_batch", differing)
    monkeypatch.setattr(Tally, "add", lambda total, tally: (ran.append(tally.use.ran), add(total, tally)))
    with ThreadPoolExecutor(1) as threads, pytest.warns(RuntimeWarning, match=WARNING):
        assert lab.simulate("pig", games=40, executor=threads, jobs=2)["games"] == 40
    assert sum(ran) == 1


@pytest.mark.parametrize(("cheap", "checked"), [(math.inf, 1), (-1, 0)])
def test_only_the_first_game_is_checked_and_only_if_it_is_cheap(monkeypatch, cheap, checked):
    monkeypatch.setattr(cross_check, "CHEAP_SECONDS", cheap)
    compared, calls = cross_check._compared, []
    monkeypatch.setattr(cross_check, "_compared", lambda *args: (calls.append(args), compared(*args))[1])
    timing = lab.simulate(tablerules.load("pig"), games=20, jobs=1)["timing"]
    assert (len(calls), timing["engine"], timing["replayed"]) == (checked, "native", 0)
