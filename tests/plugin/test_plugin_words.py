"""What a plugin's parts are called on the sheet and in breakdowns, and where its printing goes."""

import json
import sys
import threading

import pytest
from click.testing import CliRunner

import tablerules
from tablerules._apps.cli import cli
from tablerules._apps.rulesheet import rules_sheet
from tablerules.plugin import Function
from tablerules.testing import check_plugin
from tests.support.plugin_kit import Plugin, game_of, ruleset, step, write

pytestmark = pytest.mark.usefixtures("no_worked_turn")
ADDING = "- {deal: 2, from: stock, to: shown}\n- set: first(players).coins += acme.it(shown)"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def worth(**words):
    return Function(lambda cards: sum(card["value"] for card in cards), ("cards",), "number", **words)


def sheet(game):
    return " ".join(rules_sheet(game).split())


def lines(game):
    """The parts of the first seat's last change of score, with the king and the two dealt face up."""
    state = game.start(2, stacks=[["3C", "4C", "5C", "6C", "7C", "8C", "KH", "2S"]])
    found = [each for each in state.breakdowns() if each["seat"] == 0][-1]
    return [(part["label"], part["value"], *part["cards"]) for part in found["parts"]]


@pytest.mark.parametrize(
    "words, told",
    [
        ({}, "the result of “it” for the shown"),
        ({"title": "pip count"}, "the pip count of the shown"),
        ({"says": "every pip in {0}", "about": "A king has 13"}, "every pip in the shown"),
        ({"says": "every pip in {0}", "about": "A king has 13", "title": "pips"}, "Pips: A king has 13."),
    ],
)
def test_a_function_has_its_own_words_on_the_sheet(words, told):
    assert told in sheet(game_of(worth(**words), ADDING))


def test_a_flags_words_are_a_clause_and_a_name_like_a_built_in_ones_is_not_taken_for_it():
    odd = Function(lambda n: n % 2 == 1, ("number",), "flag", says="{0} is odd")
    steps = "- {set: first(players).coins += acme.len(shown), if: not acme.it(side_pot)}"
    told = sheet(game_of(odd, steps, len=worth()))
    assert "it is not so that the side pot is odd" in told and "the result of “len” for the shown" in told


@pytest.mark.parametrize("says", ["{1}", "{cards}", "{"])
def test_words_that_do_not_fit_the_arguments_are_refused(says):
    with pytest.raises(ValueError, match=r"may have \{0\} in braces"):
        worth(says=says)


def by_suit(cards):
    return [(card["suit"], card["value"], [card]) for card in cards]


def test_a_function_has_its_own_lines_in_a_breakdown():
    assert lines(game_of(worth(title="pips"), ADDING)) == [("pips", 15, "2S", "KH")]
    assert lines(game_of(worth(parts=by_suit), ADDING)) == [("hearts", 13, "KH"), ("spades", 2, "2S")]


@pytest.mark.parametrize("parts", [lambda cards: [("all", 1)], lambda cards: 1 / 0, lambda cards: [(15, "all")]])
def test_wrong_parts_give_way_to_one_line_and_are_caught_by_the_check(parts):
    assert lines(game_of(worth(parts=parts, title="pips"), ADDING)) == [("pips", 15, "2S", "KH")]
    with pytest.raises(AssertionError, match="`acme.it`"):
        check_plugin(Plugin(it=worth(parts=parts)), ruleset(ADDING), plays=1)


def test_a_functions_lines_tell_nothing_of_hidden_cards():
    game = game_of(worth(parts=by_suit), "- each: [set: me.coins += acme.it(me.hand)]")
    state = game.start(2, seed=1)
    shown = [[p for b in state.breakdowns(seat) if b["seat"] == 0 for p in b["parts"] if p["cards"]] for seat in (0, 1)]
    assert shown[0] and not shown[1]


def test_a_step_says_why_a_score_changed():
    def pay(table):
        for amount, why in [(3, "a good start"), (1, ""), (-2, "tax")]:
            table.set("coins", table.get("coins", 0) + amount, 0, why=why)

    assert lines(game_of(step(pay))) == [("a good start", 3), ("tax", -2), ("it", 1)]


NOISY = """
from tablerules.plugin import Function, Step, hookimpl
print("imported")
class Loud(Step):
    def describe(self, args): print("described")
    def run(self, table): print("ran")
class Bot:
    def __init__(self, setting): print("made")
    def choose(self, window, rng): return print("chose") or window.random_move(rng)
@hookimpl
def tablerules_steps(): return print("hooked") or {"acme.it": Loud()}
@hookimpl
def tablerules_functions(): return {"acme.f": Function(lambda: print("called") or 1, (), "number")}
@hookimpl
def tablerules_bots(): return {"acme.bot": Bot}
"""


def test_what_a_plugin_prints_goes_to_standard_error():
    game = [str(ruleset("- use: acme.it\n- set: side_pot = acme.f()")), "--plugin", str(write("noisy.py", NOISY))]
    flags = ["--games", "2", "--jobs", "1", "--seats", "acme.bot", "--engine", "python", "--json"]
    result = CliRunner().invoke(cli, ["simulate", *game, *flags])
    assert json.loads(result.stdout)["unfinished"] == 0
    assert {"imported", "hooked", "ran", "called", "made", "chose"} <= set(result.stderr.split())
    result = CliRunner().invoke(cli, ["rules", *game])
    assert "described" in result.stderr and "described" not in result.stdout


def test_another_thread_keeps_its_output_meanwhile(capsys):
    def run(table):
        print("inside")
        (other := threading.Thread(target=print, args=["outside"])).start()
        other.join()
        raise ValueError

    before = sys.stdout
    with pytest.raises(tablerules.RulesetError):
        game_of(step(run)).start(2)
    assert (tuple(capsys.readouterr()), sys.stdout) == (("outside\n", "inside\n"), before)
