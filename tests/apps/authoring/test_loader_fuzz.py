"""Whatever is in a file, it gives a game or a `RulesetError`, and the two builds of a game agree."""

import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tablerules._apps.authoring.error_recovery import RecoveredFile
from tablerules._base.errors import Source
from tablerules._compiler.checker.builtins import FUNCTIONS
from tests.support.ruleset_mutator import mutant, survive

NAMES = "me players others current n flag pile die dice me.hand me.count stock none true K hearts 0 1 3 -2 [] base"
OPERATORS = "+ - * / // % == != < >= in to and or"
MEMBERS = "rank value suit hand count left seat score owner position pile counts_as"


def _compound(part):
    def of(shape, *choices):
        parts = [st.sampled_from(each) if isinstance(each, list) else each for each in choices]
        return st.builds(shape.format, *parts)

    return st.one_of(
        of("({} {} {})", part, OPERATORS.split(), part),
        of("{}({})", sorted(FUNCTIONS), part),
        of("{}({}, {})", ["count", "position", "top", "first", "min"], part, part),
        of("({}).{}", part, MEMBERS.split()),
        of("({})[{}]", part, part),
        of("({} if {} else {})", part, part, part),
        of("[{}, {}]", part, part),
        of("[{} for n in {}]", part, part),
        of("(not {})", part),
    )


formulas = st.recursive(st.sampled_from(NAMES.split()), _compound, max_leaves=3)
piles = st.sampled_from(["pile", "stock", "me.hand", "players.hand"])
steps = st.one_of(
    st.builds("set: {} {} {}".format, st.sampled_from(["n", "flag", "dice"]), st.sampled_from(["=", "+="]), formulas)
    .map(lambda text: text.split(": "))
    .map(lambda parts: {parts[0]: parts[1]}),
    formulas.map(lambda formula: {"say": f"It is {{{formula}}}."}),
    st.fixed_dictionaries({"if": formulas, "then": st.just([{"roll": "dice"}])}),
    st.fixed_dictionaries({"move": formulas, "to": piles}),
    st.fixed_dictionaries({"deal": formulas, "from": piles, "to": piles}),
    st.fixed_dictionaries({"for": st.just("x"), "in": formulas, "do": st.just([{"say": "Now {x}."}])}),
    st.fixed_dictionaries({"win": formulas}),
    st.fixed_dictionaries({"reveal": formulas}),
    formulas.map(lambda formula: {"ask": "me", "moves": {"pick": {"choose": {"x": {"one_of": formula}}}}}),
    formulas.map(lambda formula: {"ask": "me", "moves": {"pick": {"choose": {"x": {"some_of": formula}}}}}),
)


def game_with(step):
    first = [{"shuffle": "stock"}, {"deal": 3, "from": "stock", "to": "players.hand"}, {"roll": "dice"}]
    things = {"n": 2, "flag": False, "pile": {"pile": "empty"}, "die": {"dice": "d6"}, "dice": {"dice": "3d6"}}
    cards = {"each": {"rank": [2, "K"], "suit": ["hearts", "clubs"], "value": [1, 5]}}
    document = {
        **{"format": 1, "game": "g", "players": 2, "decks": {"small": cards}},
        "table": {**things, "stock": {"pile": "small"}},
        "player": {"hand": {"pile": "empty"}, "count": 1},
        "phases": {"game": [*first, {"turns": [step], "rounds": 2}]},
        "score": "n + me.count",
    }
    return [Source("g.yaml", json.dumps(document))]


@settings(max_examples=120, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(steps)
def test_any_formula_in_any_step(step):
    assert survive(game_with(step), moves=3) in ("refused", "faulted", "played")


def test_the_game_round_the_step_is_sound():
    assert survive(game_with({"say": "Hello."})) == "played"


@pytest.mark.slow
def test_spoilt_bundled_files():
    outcomes = {survive(mutant(random.Random(seed)), moves=5) for seed in range(60)}
    assert {"refused", "played"} <= outcomes


def test_a_step_with_several_faults_is_cut_out_once():
    text = "format: 1\ngame: g\nplayers: 2\nphases:\n  game:\n    - say: Hello\n    - {qqq: 1, zzzz: 2, wwwww: 3}\n"
    recovered = RecoveredFile(Source("g.yaml", text))
    assert len(recovered.faults) == 3 and recovered.layer
