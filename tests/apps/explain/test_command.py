"""The command `tablerules explain`: how it takes a game, its JSON, and its examples."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import tablerules
from tablerules._apps.cli import cli
from tablerules._apps.explain import search
from tablerules.testing import run_examples

STRICT = """\
format: 1
variant: strict
of: pig
options: {least: 8}
moves: {roll: {if: stake < 10}, hold: {if: stake >= least and stake != 13}}
triggers: {six: {after: roll, if: die == 6, do: [set: me.banked -= 1]}}
"""


@pytest.fixture(autouse=True)
def _a_short_search_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(search, "WORK", 150_000)
    Path("strict.yaml").write_text(STRICT, encoding="utf-8")


def run(*words):
    return CliRunner().invoke(cli, words)


def differences(*words):
    return json.loads(run("explain", *words, "--json").stdout)["differences"]


def test_each_difference_in_the_json_has_its_words_and_its_replay():
    found = differences("strict.yaml", "--players", "3", "--set", "least=6")
    assert {each["kind"] for each in found} == {"moves", "effect", "never_before", "dead_end", "edge"}
    assert found[0]["kind"] == "dead_end"
    for each in found:
        assert each["name"]
        assert each["text"].startswith(each["heading"])
        assert 0 < each["share"] <= 1
        assert each["replay"]["players"] == 3


def test_a_game_is_taken_in_any_of_the_usual_ways():
    assert differences("strict.yaml") == differences("pig+strict") == differences("pig", "--with", "strict")
    assert differences("strict.yaml", "--seed", "1") != differences("strict.yaml")


def test_with_no_variant_an_option_is_the_house_rule():
    assert "The game ends where it usually goes on" in run("explain", "pig", "--set", "target=20").output
    assert "There is no house rule to compare" in " ".join(run("explain", "pig").output.split())


def test_a_plugin_s_function_can_be_part_of_the_rule():
    Path("twice.py").write_text(
        "from tablerules.plugin import Function, hookimpl\n\n\n@hookimpl\ndef tablerules_functions():\n"
        "    return {'twice.of': Function(lambda n: 2 * n, ('number',), 'number')}\n",
        encoding="utf-8",
    )
    variant = "format: 1\nvariant: double\nof: pig\nsteps: {roll/set stake: {set: stake += twice.of(die)}}\n"
    Path("double.yaml").write_text(variant, encoding="utf-8")
    assert "Stake: higher than usual" in run("explain", "double.yaml", "--plugin", "twice.py").output


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [["strict.yaml", "--set", "least=6"], ["pig+strict.yaml+bump"], ["crazy-eights+quiet.yaml+last-card"]],
    ids=["options", "a stack", "a race"],
)
def test_the_examples_pass_when_they_are_pasted_in(words):
    Path("quiet.yaml").write_text("format: 1\nvariant: quiet\nof: any\nabout: No change.\n", encoding="utf-8")
    examples = run("explain", *words, "--examples").stdout
    home = Path(examples.splitlines()[0].removeprefix("# For "))
    home.write_text(home.read_text(encoding="utf-8") + examples, encoding="utf-8")
    results = [each for each in run_examples(tablerules.load(words[0])) if each.file == home.stem]
    assert len(results) == examples.count("    seed: ") > 1
    assert [str(each) for each in results if not each.passed] == []


@pytest.mark.slow
def test_one_seed_gives_one_report_in_any_process():
    imports = "from tablerules._apps import cli; from tablerules._apps.explain import search"
    code = f"{imports}; search.WORK = 200_000; cli.main()"
    command = [sys.executable, "-c", code, "explain", "strict.yaml+bump", "--json"]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": each}) for each in "12")
    assert first == second


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--players", "11"], "is for 2 to 10 players"), (["--json", "--examples"], "not both")],
)
def test_a_bad_request_is_refused_with_its_cause(words, message):
    result = run("explain", "strict.yaml", *words)
    assert result.exit_code == 2
    assert message in result.output
