"""Without `fast`, everything runs in Python, and a long run says once how to get it."""

import json
import sys
from functools import cache

import pytest
from click.testing import CliRunner

import tablerules
from tablerules import lab
from tablerules._apps.cli import cli
from tablerules._wasm import compiling
from tablerules.lab import _engines
from tests.support.caches import clear_caches


@pytest.fixture(autouse=True)
def _no_wasmtime(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))


def run(*words):
    return CliRunner().invoke(cli, words)


@pytest.mark.parametrize(
    "command", ["simulate pig --games 9", "compare pig pig+bump --games 9", "solve pig --set target=6"]
)
def test_python_plays_unless_native_is_insisted_on(command):
    done = run(*command.split(), "--json")
    assert (json.loads(done.stdout)["timing"]["engine"], done.stderr) == ("python", "")
    refused = run(*command.split(), "--engine", "native")
    assert refused.exit_code and "extra `fast`" in refused.stderr


def test_the_advice_is_given_once_and_only_where_it_would_help(monkeypatch):
    monkeypatch.setattr(_engines, "_LONG", 0)
    commands = ["pig --engine python", "pig", "pig"]
    said = ["extra `fast`" in run("simulate", *each.split(), "--games", "2").stderr for each in commands]
    assert said == [False, True, False]


@pytest.mark.parametrize("error", ["OSError('no such library')", "RuntimeError('unsupported architecture')"])
def test_a_wasmtime_for_another_system_leaves_the_work_to_python_and_that_is_said_once(error, tmp_path, monkeypatch):
    (tmp_path / "wasmtime.py").write_text(f"raise {error}", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "wasmtime")
    monkeypatch.setattr(compiling, "loading_failure", cache(compiling.loading_failure.__wrapped__))
    clear_caches()
    with pytest.warns(RuntimeWarning, match="doesn't load on this machine .*, so games are played in Python") as said:
        results = [lab.simulate("pig", games=9), lab.solve(tablerules.load("pig", options={"target": 6}))]
    assert len(said) == 1 and [each["timing"]["engine"] for each in results] == ["python"] * 2
    assert "doesn't load on this machine" in run("simulate", "pig", "--engine", "native").stderr
