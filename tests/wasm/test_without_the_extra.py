"""Without `fast`, everything runs in Python, and a long run says once how to get it."""

import json
import sys

import pytest
from click.testing import CliRunner

from tablerules._apps.cli import cli
from tablerules.lab import _engines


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
