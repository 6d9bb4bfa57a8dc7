"""`tablerules simulate` and `tablerules compare`."""

import base64
import csv
import json
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tablerules import lab
from tablerules.lab import _budget, _records
from tests.support.command_line import run
from tests.support.requirements import needs_libraries


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def labels(line):
    result = json.loads(run(f"compare {line} --games 3 --json").stdout)
    return [result["base"]["label"], *(each["label"] for each in result["comparisons"])]


@pytest.mark.slow
def test_by_default_only_the_timing_differs(monkeypatch):
    monkeypatch.setattr(_budget, "_BUDGET", 200_000)
    monkeypatch.setattr(_budget, "_LONG_BUDGET", 200_000)
    first, second = (json.loads(run("compare thousands thousands+bust --json").stdout) for _ in range(2))
    assert first.pop("timing") != second.pop("timing")
    assert first == second
    assert first["comparisons"][0]["game"] == "thousands+bust"
    assert {"name", "base", "value", "difference_ci", "significant"} < set(first["comparisons"][0]["metrics"][0])
    quick, slow = (json.loads(run(f"simulate {game} --json").stdout)["games"] for game in ("kuhn-poker", "golf"))
    assert quick > 20 * slow


@pytest.mark.slow
def test_a_comparison_answers_in_words():
    text = " ".join(run("compare thousands thousands+swap --games 150").stdout.split())
    assert "Is it fair? No seat has a clear edge, but one could still be up to" in text
    assert "The bots also play by new lines, from swap." in text
    assert "What changed? Games are longer" in text
    assert "Skill counts for more" in text
    assert "move swap swap, line" in text
    assert "Seat 1 has an edge" in run("compare pig --sweep target=2 --games 200").stdout


@pytest.mark.slow(but=["pig pig pig-expected5"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("pig --sweep target=50..100:25", ["pig", "pig target=50", "pig target=75"]),
        ("pig --set target=5 --sweep target=9,7", ["pig target=5", "pig target=9", "pig target=7"]),
        ("thousands thousands+bust --sweep target=900", ["thousands", "thousands+bust target=900"]),
        ("thousands thousands+bust --with swap", ["thousands+swap", "thousands+bust+swap"]),
        ("pig kuhn-poker --set target=9", ["pig target=9", "kuhn-poker"]),
        ("pig pig pig", ["pig", "pig (2)", "pig (3)"]),
    ],
)
def test_which_games_are_compared(line, expected):
    assert labels(line) == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("compare pig", "pig pig+VARIANT"),
        ("compare pig pig --set targt=5", "did you mean `target`"),
        ("compare pig --sweep target", "option=50,100,150"),
        ("compare pig --sweep target=1..999999999999", "from 1 to 50 values"),
        ("compare pig --sweep target=0,5", "at least 1"),
        ("compare hearts kuhn-poker", "no number of players suits"),
        ("simulate pig --seats human,random", "only bots"),
        ("simulate pig --seats sensibel", "did you mean `sensible`"),
        ("simulate pig --seats random,random --players 3", "2 seats named, for 3 players"),
        ("simulate pig --players 11", "2 to 10 players"),
        ("simulate pig --games 0", "--games"),
        ("simulate pig --csv missing/games.csv", "no folder"),
        ("simulate pig --html mine.yaml", "named like a ruleset"),
        ("simulate pig --csv out --jsonl out", "a file of their own"),
    ],
)
def test_wrong_usage(line, said):
    assert said in run(line, 2).stderr


@pytest.mark.parametrize(("module", "flag"), [("matplotlib", "--html a.html"), ("distributed", "--cluster unused")])
def test_a_missing_extra_is_named(monkeypatch, module, flag):
    monkeypatch.setitem(sys.modules, module, None)
    assert "pip install" in run(f"simulate pig {flag}", 2).stderr


def test_each_game_is_written_and_can_be_played_again():
    run("simulate pig --games 20 --seats sensible,random --rotate --seed 3 --csv games.csv --jsonl games.jsonl")
    rows = list(csv.DictReader(Path("games.csv").read_text("utf-8").splitlines()))
    games = list(map(json.loads, Path("games.jsonl").read_text("utf-8").splitlines()))
    assert [[int(row["score_1"]), int(row["score_2"])] for row in rows] == [game["scores"] for game in games]
    assert (len(rows), rows[0]["starter"], games[0]["starter"]) == (20, "1", 0)
    run(f"play pig --seats {','.join(games[7]['bots'])} --seed {games[7]['seed']} --save again.json")
    again = json.loads(run("replay again.json --json").stdout)
    assert (again["scores"], len(again["moves"])) == (games[7]["scores"], games[7]["moves"])


def test_a_spreadsheet_gets_no_formulas(tmp_path):
    record = {"game": "=1+1", "seed": 1, "finished": True, "moves": 2, "starter": None}
    with (tmp_path / "games.csv").open("w", encoding="utf-8", newline="") as file:
        _records.CsvWriter(file)(record | {"bots": ["@a", "b"], "scores": ["5/2", -3], "winners": [0, 1]})
    assert (tmp_path / "games.csv").read_text("utf-8").splitlines()[1] == "'=1+1,1,1,2,,'@a,2.5,0.5,b,-3,0.5,1"


def test_a_fault_says_how_to_see_it_again():
    variant = "format: 1\nvariant: odd\nof: pig\ntitle: Odd\nrules:\n  bust: base or 1 / (me.banked - 43) == 9\n"
    Path("my odd.yaml").write_text(variant, encoding="utf-8")
    told = run("simulate 'my odd.yaml' --games 500 --set target=90", 1).stderr
    assert re.match("my odd.yaml:6:.* divides by zero", told)
    assert "divides by zero" in run(told.partition("to see it again: tablerules")[2], 1).stderr


def test_ctrl_c_prints_what_there_is(monkeypatch):
    def stop(self, done, total):
        if done > 20:
            raise KeyboardInterrupt

    monkeypatch.setattr("tablerules._apps.cli.lab._ProgressReporter.__call__", stop)
    assert "Stopped early." in run("simulate pig --games 1000000 --jobs 1", 130).stdout


@pytest.mark.slow
def test_the_report_is_one_file_in_which_text_stays_text():
    needs_libraries("matplotlib")
    run("simulate pig --games 1 --html report.html")
    assert Path("report.html").read_text("utf-8").count("<img") == 2
    result, label = lab.compare("thousands", "thousands+bust", games=30), "<b>$\\x$&豚"
    result["comparisons"][0]["label"] = result["comparisons"][0]["simulation"]["label"] = label
    page = lab.as_html(result)
    assert "&lt;b&gt;" in page
    assert not re.search("<b>|<script|https?:", page)
    pictures = [ElementTree.fromstring(base64.b64decode(each)) for each in re.findall('base64,([^"]+)', page)]
    assert len(pictures) == 4
    assert all(label in "".join(picture.itertext()) for picture in pictures)


def test_a_plugins_bot_can_stand_for_skill():
    result = json.loads(run("simulate kuhn-poker --games 20 --seats random --skill mcts:5 --json").stdout)
    assert (result["skill"], result["watched"]) == ("mcts:5", 0)
    assert result["skill_gap_ci"][0] < result["skill_gap"] < result["skill_gap_ci"][1]
