"""The recording is worth something only if it notices. Each test breaks the engine, and a recorded game must fail."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import tablerules
from tablerules._compiler.checker import builtins
from tablerules._compiler.checker.standings import Standings
from tablerules._compiler.checker.verbs import VERBS
from tablerules._runtime.primitives import things
from tablerules._syntax.merge.ruleset import Ruleset
from tests.support import recording

FOLDER = Path(__file__).parent / "release-0.1"
GAMES = recording.recorded(FOLDER)
LANGUAGE = json.loads((FOLDER / "language.json").read_text(encoding="utf-8"))
VERB_NAMES = [*LANGUAGE["schema"]["$defs"]["verb"]["enum"], "if"]


def notices(*names, using=""):
    """Whether any recorded game of these fails. `using` passes over those whose file lacks that text."""
    for key, record in GAMES.items():
        name = key.partition(".")[0]
        game = name.partition("+")[0]
        if name in names and using in (FOLDER / "rulesets" / game / f"{game}.yaml").read_text(encoding="utf-8"):
            try:
                recording.replay(recording.load(FOLDER, name, record["options"]), record)
            except (recording.Differs, tablerules.RulesetError):
                return True
    return False


def test_with_nothing_planted_nothing_is_noticed():
    assert not notices("sums", "order+mean")


@pytest.mark.parametrize("name", ["sums", "shuffles", "order", "kuhn-poker"])
def test_winners_inverted(monkeypatch, name):
    ranked = Standings._ranked
    monkeypatch.setattr(Standings, "_ranked", lambda *args: (found := ranked(*args)) and (found[0], not found[1]))
    assert notices(name)


def test_a_verb_removed(monkeypatch):
    monkeypatch.delitem(VERBS, "perform")
    with pytest.raises((tablerules.RulesetError, KeyError, StopIteration)):
        recording.load(FOLDER, "order")


@pytest.mark.parametrize("verb", VERB_NAMES)
def test_a_verb_that_does_nothing(monkeypatch, verb):
    monkeypatch.setitem(VERBS, verb, replace(VERBS[verb], check=lambda step: []))
    assert notices(*recording.SMALL, using=f"{verb}:")


@pytest.mark.parametrize("function", ["reverse", "digits"])
def test_a_function_removed(monkeypatch, function):
    monkeypatch.delitem(builtins.FUNCTIONS, function)
    assert notices("sums")


@pytest.mark.parametrize(("one", "other"), [("floor", "ceil"), ("reverse", "sorted"), ("first", "top"), ("any", "all")])
def test_a_function_that_gives_another_s_answer(monkeypatch, one, other):
    monkeypatch.setitem(builtins.FUNCTIONS, one, builtins.FUNCTIONS[other])
    assert notices("sums")


def test_pick_drawing_differently(monkeypatch):
    below = things.below
    monkeypatch.setattr(things, "below", lambda v, stream, bound: bound - 1 - below(v, stream, bound))
    assert notices("shuffles")


def test_a_variant_ignored(monkeypatch):
    monkeypatch.setattr(Ruleset, "_apply", lambda *_: None)
    assert notices("order+mean")
