"""`plugins`, `new plugin`, and the other commands on a plugin's phase. Real installs are tested by .ci/installs."""

import ast
import json
import runpy
import sys

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from tablerules._apps.cli import cli
from tests.support.paths import ROOT
from tests.support.plugin_kit import write

AUCTION = ROOT / "plugins/tablerules-auction/src/tablerules_auction"
SAME = """\
    from pathlib import Path
    from tablerules.plugin import Function, hookimpl
    __version__ = "2.0"
    @hookimpl
    def tablerules_functions():
        return {"same": Function(len, ("cards",), "number")}
    @hookimpl
    def tablerules_rulesets():
        return [Path(__file__).parent]
    """


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path / "home"))


def run(*words, code=0, input=""):
    result = CliRunner().invoke(cli, list(map(str, words)), input=input)
    assert result.exit_code == code, result.output
    return result


@pytest.fixture
def auction(monkeypatch):
    monkeypatch.syspath_prepend(AUCTION.parent)
    path = write("tablerules-auction.py", "from tablerules_auction import *\n__version__ = '0.2.0'\n")
    return lambda *words, **more: run(*words, "--plugin", path, "--no-plugins", **more)


def test_plugins_lists_what_each_adds(auction):
    bundled, given = json.loads(auction("plugins", "--json").stdout)
    assert (bundled["origin"], "roll_off" in bundled["adds"]["phases"]) == ("bundled", True)
    assert (given["version"], given["skipped"], given["problems"]) == ("0.2.0", False, [])
    assert given["adds"] == {
        **{
            "phases": ["auction.open_bid", "auction.sealed_bid"],
            "steps": ["auction.patron"],
            "functions": ["auction.collection"],
        },
        **{"bots": ["auction.share"], "observers": ["auction.ledger"]},
        **{"games": ["going-gone", "under-the-hammer"], "variants": ["first-turn-auction"], "decks": []},
    }
    assert "  games:     going-gone, under-the-hammer\n" in auction("plugins").stdout


def test_plugins_shows_clashes_and_those_skipped():
    for name in ("one", "two"):
        write(f"{name}/{name}.py", SAME), write(f"{name}/g.yaml", "format: 1\ngame: twice\n")
    write("bad.py", "1 / 0\n")
    words = ["plugins", "--no-plugins", "--plugin", "one/one.py", "--plugin", "two/two.py", "--plugin", "bad.py"]
    _, one, two, bad = json.loads(run(*words, "--json").stdout)
    assert one["problems"][0] == two["problems"][0] and "`same` is claimed" in one["problems"][0]
    assert "the game `twice` is also in the plugin `two`" in one["problems"][1]
    assert bad["skipped"] and "ZeroDivisionError" in bad["problems"][0]
    assert run(*words).output.count("ZeroDivisionError") == 1


def test_every_command_knows_a_plugins_phase(auction):
    listed = {each["id"]: each for each in json.loads(auction("list", "--json").stdout)}
    assert "going-gone" in listed and "first-turn-auction" in listed["pig"]["variants"]
    assert "The highest bidder pays that bid" in " ".join(auction("rules", "going-gone").stdout.split())
    assert "sale/use" in auction("show", "going-gone", "--flow").stdout
    assert "* after sell: fee" in auction("show", "under-the-hammer", "--flow").stdout
    played = auction(
        *("play", "going-gone", "--seats", "Mia=human,auction.share", "--set", "lots=1", "--stack", "KH"),
        *("--observe", "auction.ledger", "--save", "sale.save"),
        input="bid 99\nbid 8\n",
    )
    assert all(words in played.output for words in ("from 0 to 30", "Sold to Mia for 8", "Ledger: sale 1 made 8")), (
        played.output
    )
    assert json.loads(auction("replay", "sale.save", "--json").stdout)["scores"] == [35, 30]
    assert json.loads(auction("simulate", "going-gone", "--games", 20, "--jobs", 1, "--json").stdout)["unfinished"] == 0
    wrong = write("wrong.yaml", (AUCTION / "rulesets/going-gone.yaml").read_text("utf-8").replace("purse:", "prse:"))
    assert "did you mean `purse`" in auction("check", wrong, code=1).output


def test_the_schema_knows_a_plugins_settings(auction):
    schema = Draft202012Validator(json.loads(auction("schema").stdout))

    def fits(settings):
        step = {"use": "auction.sealed_bid", "with": settings}
        return [schema.is_valid({"format": 1, "game": "g", "phases": {"game": each}}) for each in (step, [step])]

    assert (fits({"purse": "a", "winner": "b"}), fits({"purse": "a"})) == ([True, True], [False, False])


def test_the_example_plugin_imports_only_what_is_public():
    nodes = [node for path in AUCTION.glob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert {name for name in modules if name.partition(".")[0] == "tablerules"} == {"tablerules.plugin"}


@pytest.mark.slow(but=["tablerules-me-tablerules_me"])
@pytest.mark.parametrize(
    ("name", "package"), [("Lucky Dip", "tablerules_lucky_dip"), ("tablerules-me", "tablerules_me")]
)
def test_a_new_plugin_passes_its_own_tests(tmp_path, monkeypatch, name, package):
    run("new", "plugin", name)
    monkeypatch.syspath_prepend(tmp_path / name / "src")
    try:
        found = runpy.run_path(f"{name}/tests/test_{package}.py")
        assert [test() for key, test in found.items() if key.startswith("test_")] == [None, None]
    finally:
        sys.modules.pop(package, None)


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("mine", 1, "already there"),
        ("pig", 2, "already a game"),
        ("7up", 2, "a letter first"),
        ("tablerules", 2, "can't be the name"),
        ("{{x}}", 2, "can't be the name"),
        ("no/where", 2, "no folder"),
    ],
)
def test_new_plugin_refuses_and_writes_nothing(tmp_path, name, code, words):
    kept = write("mine/README.md", "Mine.")
    assert words in run("new", "plugin", name, code=code).output
    assert (sorted(tmp_path.rglob("*")), kept.read_text("utf-8")) == ([kept.parent, kept], "Mine.")
