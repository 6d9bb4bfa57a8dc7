"""A slip in a variant is told at the variant's own line, and none of its lines is lost."""

import json
import re
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft202012Validator

import tablerules
from tablerules import saves
from tablerules._apps.cli import cli
from tablerules._base.errors import Source
from tablerules._compiler.checker.verbs import VERBS
from tablerules._compiler.loader.game import compiled
from tablerules._compiler.loader.recipe import Recipe
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import plain
from tablerules._syntax.parse.schema import load_schema
from tests.support.paths import RULESETS

GAME = """\
format: 1
game: own
players: 2
options: {target: 20}
table:
  die: {dice: d6}
  note: {holds: number, start: }
player: {banked: 0}
phases:
  game:
    - turns: turn
      until: me.banked >= target
  turn:
    - ask: me
moves:
  roll:
    during: turn
    do:
      - roll: die
      - set: me.banked += die
  bet:
    during: turn
    choose:
      stake: {one_of: 1 to 3}
    do:
      - set: note = stake
      - set: me.banked += stake
score: me.banked
winner: highest
bots:
  sensible:
    - bet: {if: stake == 1, best: stake}
    - roll: true
"""


@pytest.fixture(autouse=True)
def _beside_a_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.yaml").write_text(GAME, encoding="utf-8")


def variant(text):
    Path("ours.yaml").write_text(f"format: 1\nvariant: ours\nof: own\n{text}\n", encoding="utf-8")
    return "ours.yaml"


def checked(text):
    run = CliRunner().invoke(cli, ["check", variant(text), "--json", "--no-plugins"], catch_exceptions=False)
    return json.loads(run.stdout)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("moves:\n  roll:\n    if:", "if"),
        ("moves:\n  bet:\n    choose:\n      stake:\n        one_of:", "one_of"),
        ("steps:\n  game/turns:\n    until:", "until"),
        ("steps:\n  game/turns:\n    times:", "times"),
        ("rules:\n  can_win:", "can_win"),
        ("rules:\n  can_win:\n    cases:\n      otherwise:", "otherwise"),
        ("score:", "score"),
        ("winner:\n  lowest:", "lowest"),
        ("bots:\n  sensible:\n    bet:\n      best:", "best"),
        ("examples:\n  e:\n    expect:", "expect"),
    ],
)
def test_an_empty_formula_is_a_fault_wherever_it_is(text, key):
    assert [(each["message"], each["severity"]) for each in checked(text)] == [(f"`{key}` is empty", "error")]


def test_only_an_empty_condition_stops_a_released_file_from_loading_and_its_saves_still_open():
    assert "is empty" in str(tablerules.load(variant("steps:\n  game/turns:\n    while:")).warnings[0])
    with pytest.raises(tablerules.RulesetError, match="`if` is empty"):
        tablerules.load(variant("moves:\n  bet:\n    if:"))
    sources = tuple(Source(name, Path(name).read_text(encoding="utf-8")) for name in ("own.yaml", "ours.yaml"))
    saves.Match(tablerules.Game(Recipe(sources)), [saves.Seat(name, "human") for name in "ab"]).save("old.jsonl")
    assert list(map(str, saves.read("old.jsonl").state.moves())) == ["roll"]


def test_an_empty_section_has_nothing_in_it():
    names = [
        "rulings",
        "options",
        "decks",
        "dice",
        "table",
        "player",
        "rules",
        "phases",
        "moves",
        "triggers",
        "bots",
        "examples",
        "layout",
        "steps",
    ]
    text = "\n".join(f"{name}:" for name in names)
    assert checked(f"{text}\nneeds:") == []
    assert Draft202012Validator(load_schema(VERBS)).is_valid(yaml.safe_load(Path(variant(text)).read_text("utf-8")))


@pytest.mark.parametrize("text", ["options:\n  target:700", "phases:\n  turn:\n    - ask:me"])
def test_a_colon_with_no_space(text):
    assert [each["message"] for each in checked(text)] == ["a colon needs a space after it"]


@pytest.mark.parametrize("written", ["5_000", "5,000", "5 000", "5'000", "5e3", "5k"])
def test_a_number_that_is_not_in_plain_digits(written):
    (fault,) = checked(f"options:\n  target: {written}")
    assert (fault["file"], fault["line"]) == ("ours.yaml", 5)
    assert fault["hint"].startswith("write plain digits")
    assert ("5000" in fault["hint"]) == written.endswith("000")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("bots:\n  sensible:\n    - roll: true\n    - bet: {best: [base, stake]}", 7),
        ("score: me.banked\nmoves:\n  bet:\n    choose:\n      stake: {one_of: [red, blue]}", 8),
        ("moves:\n  bet:\n    about: Bet.\n    choose:\n      stake: remove", 8),
        ("options: {target: 30}\nphases:\n  turn: remove", 6),
        ("table:\n  die: {pile: empty}", 5),
        ("score: len(base)", 4),
    ],
)
def test_a_line_of_the_game_that_a_variant_breaks_is_told_at_the_variant(text, line):
    assert [(each["file"], each["line"]) for each in checked(text)] == [("ours.yaml", line)]


def test_a_game_that_is_faulty_by_itself_keeps_the_blame():
    Path("own.yaml").write_text(GAME.replace("score: me.banked", "score: len(me.banked)"), encoding="utf-8")
    assert [each["file"] for each in checked("player: {banked: 5}")] == ["own.yaml"]


OLD, ROLL = {"bet": {"if": "stake == 1", "best": "stake"}}, {"roll": {"if": True}}
TWO, THREE = {"bet": {"if": "stake == 2"}}, {"bet": {"if": "stake == 3"}}


@pytest.mark.parametrize(
    ("lines", "merged"),
    [
        ("[bet: stake == 2, bet: stake == 3]", [{"bet": {"if": "stake == 2", "best": "stake"}}, THREE, ROLL]),
        ("[bet: stake == 2, base]", [TWO, OLD, ROLL]),
        ("[bet: stake == 2, base, bet: stake == 3]", [TWO, OLD, ROLL, THREE]),
        ("[bet: remove, bet: stake == 2, bet: stake == 3]", [TWO, THREE, ROLL]),
    ],
)
def test_every_line_of_a_strategy_is_kept_in_order(lines, merged):
    game = tablerules.load(variant(f"bots:\n  sensible: {lines}"))
    assert [plain(each) for each in access.items(compiled(game).ruleset.section("bots")["sensible"])] == merged


def test_a_loop_goes_round_as_often_as_the_warning_says_and_no_more():
    def looping(times):
        return f"steps:\n  roll/roll:\n    - base\n    - repeat: [set: note = 1]\n      times: {times}"

    (warning,) = checked(looping(100_000))
    most = int(re.search(r"about ([\d,]+) times", warning["message"])[1].replace(",", ""))
    assert most > 50_000, "as the manual says"
    assert checked(looping(most - 50)) == []
    tablerules.load("ours.yaml").start(seed=1).play("roll")
    with pytest.raises(tablerules.RulesetError, match="10,000,000 units"):
        tablerules.load(variant(looping(most + 50))).start(seed=1).play("roll")


def test_arithmetic_that_a_variant_makes_too_wide_is_blamed_on_it_before_and_in_play(monkeypatch):
    text = "format: 1\nvariant: ours\nof: wichita\nmoves: {pile: {choose: {cards: {\n  operators: [add, multiply]}}}}"
    Path("ours.yaml").write_text(text, encoding="utf-8")
    game = tablerules.load("ours.yaml")
    assert [(each.place.source.name, each.place.line) for each in game.warnings] == [("ours.yaml", 5)]
    monkeypatch.setattr(
        "tablerules._runtime.arithmetic.model.WorkMeter.refill", lambda meter: setattr(meter, "left", 1)
    )
    state = game.start(seed=1, rolls=[6, 6], stacks=[["6H", "6S", "2C", "3D", "4H", "9S"]])
    with pytest.raises(tablerules.RulesetError, match=r"^ours\.yaml:5:\d+: .* too many possibilities"):
        state.play("roll")
        state.play(next(state.moves()))
        list(state.moves())


def test_a_phase_that_only_seems_to_take_an_argument():
    text = "phases:\n  pay(n): [set: me.banked += 1]\ntriggers:\n  wages: {after: roll, do: [run: pay(n)]}"
    assert [(each["line"], each["severity"]) for each in checked(text)] == [(5, "error")]
    assert "no argument reaches it" in str(tablerules.load("ours.yaml").warnings[0])
    assert checked(text.replace("+= 1", "+= n").replace("run: pay(n)", "run: pay(2)")) == []


def test_max_of_a_list_and_a_number_says_how_to_write_it():
    (fault,) = checked("score: max(players.banked, 0)")
    assert "max(max(list), 0)" in fault["hint"]


def test_a_seat_as_a_key_fits_the_schema_though_an_editor_reads_it_as_a_number():
    validator = Draft202012Validator(load_schema(VERBS))
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    files = RULESETS.glob("*/*.yaml")
    with_numbers = [path for path in files if re.search(r"^ +- \d+: ", path.read_text("utf-8"), re.MULTILINE)]
    assert len(with_numbers) >= 3
    assert [path for path in with_numbers if not validator.is_valid(yaml.load(path.read_text("utf-8"), loader))] == []
