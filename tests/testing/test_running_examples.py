"""Examples, and the `test` command, as an author meets them."""

from textwrap import indent

import pytest
from click.testing import CliRunner

import tablerules
from tablerules._apps.cli import cli
from tablerules.testing import _checks, _examples, check_examples, run_examples
from tablerules.testing._examples import example_faults

GAME = """\
format: 1
game: small
players: 2-3
options: {size: 3}
table:
  stock: {pile: standard}
  shown: {pile: empty, seen_by: all}
  cup: {dice: 3d6}
  kept: {dice: 0d6}
  last: {start: none, holds: card}
player:
  hand: {pile: empty}
  points: 0
  sheet: {keys: [ones, twos], start: none, holds: number}
rules:
  low(card): {is: card.value < 10, about: Only low cards.}
phases:
  game:
    - shuffle: stock
    - deal: size
      from: stock
      to: players.hand
    - ask: players
      sealed: true
      moves: {ready: {do: [{set: me.points += 1}]}}
    - turns: turn
      rounds: 2
  turn:
    - ask: me
moves:
  play:
    during: turn
    choose: {card: {one_of: me.hand}}
    if: low(card)
    do:
      - move: card
        to: shown
  roll:
    during: turn
    limit: once per game
    do:
      - roll: cup
      - set: me.points += sum(cup)
  tidy:
    during: turn
    if: empty(stock)
    do: [{gather: stock}]
score: me.points
"""
FIRST_LINE = GAME.count("\n") + 3


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path / "home"))

    def write(name, text):
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
        return f"{name}.yaml"

    return write


@pytest.fixture
def example(folder, monkeypatch):
    """Writes a game with one example, each of whose positions must have every card and die."""
    start = _examples._Example._start

    def checked(*args):
        state = start(*args)
        _checks.check_pieces(state)
        return state

    monkeypatch.setattr(_examples._Example, "_start", checked)
    return lambda text: folder("small", f"{GAME}examples:\n  it:\n{indent(text, '    ')}\n")


def variant(folder, id, text, of="small"):
    return folder(id, f"format: 1\nvariant: {id}\nof: {of}\n{text}\n")


@pytest.mark.slow(but=["text13"])
@pytest.mark.parametrize(
    "text",
    [
        "play: [2: ready, 1: ready]\nexpect: [me.seat == 1, me.points == 1, not over]",
        "players: 3\noptions: {size: 5}\nexpect: [len(players) == 3, len(stock) == 37]",
        "stacks: [[AS, KH, 2]]\nexpect: [AS in me.hand.name, KH in me.left.hand.name, 2 in me.hand.rank]",
        "at: turn\nrolls: [1, 2, 4]\nplay: [roll]\nexpect: [me.seat == 2, me.right.points == 7]",
        "at: turn\nturn: 3\nplayers: 3\nexpect: [me.seat == 3, current == me, next_player.seat == 1]",
        "at: game\nturn: 2\nstacks: [[AS]]\nplay: [ready, ready]\nexpect: [me.seat == 2]",
        "at: turn\nplayers: 3\ngiven: {next_player: me.right}\nplay: [roll]\nexpect: me.seat == 3",
        "at: turn\ngiven: {me.hand: [K, K, K], me.left.hand: [KS]}\n"
        "expect: [len(me.hand) == 3, KS not in me.hand.name, len(stock) == 48]",
        "given: {shown: [2C, 3C], me.hand: []}\nexpect: [top(shown) == 3C, top(shown).face_up, empty(me.hand)]",
        "given: {shown: 'top(stock, 2)', last: top(shown)}\nexpect: [len(shown) == 2, last == top(shown)]",
        "given: {last: Q, me.hand: [QD]}\nexpect: [last == QD, not last.face_up]",
        "given:\n  me.sheet[twos]: 6\nexpect:\n  - me.sheet[twos] == 6\n  - me.sheet[ones] == none",
        "given: {kept: [5, 5], cup: [2]}\nexpect: [sum(kept) == 10, sum(cup) == 2]",
        "at: turn\ngiven: {stock: [], me.hand: [2]}\nplay:\n  - expect: empty(shown) and empty(stock)\n  - tidy\n"
        "expect: len(stock) == 52",
        "at: turn\ngiven: {me.hand: [KS, 2]}\nplay:\n  - refuse: play KS\n    because: only LOW\n  - play 2",
        "given: {me.hand: [2], me.left.hand: [3]}\nplay: [ready, ready, roll, roll, play 2, play 3]\n"
        "expect: [over, me.seat == 1, min(1, 2) == 1]",
    ],
)
def test_a_true_example_passes(example, text):
    path = example(text)
    check_examples(path)
    assert example_faults(tablerules.load(path)) == []


@pytest.mark.slow(but=["given: {cup: [7]}-0-18-no face 7"])
@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("expect: [not over, len(me.hand) == me.points]", 0, 24, "`len(me.hand)` is 3; `me.hand` is ["),
        ("expect: [max(1, 2) == 2, me.seat == me.points]", 0, 30, "`me.seat` is 1; `me.points` is 0"),
        ("given: {shown: [2C]}\nexpect: empty(shown)", 1, 13, "`empty(shown)` is false: `shown` is [2C]"),
        ("play:\n  - roll", 1, 9, "`roll` is refused"),
        ("play:\n  - refuse: ready", 1, 17, "should be refused"),
        ("play:\n  - refuse: roll\n    because: purple", 1, 17, "doesn't say `purple`"),
        ("given: {me.hand: [K, K, K, K, K]}", 0, 22, "no such card left"),
        ("given: {cup: [7]}", 0, 18, "no face 7"),
        ("expect: top(shown) == 2C", 0, 13, "empty"),
    ],
)
def test_a_false_example_says_where_and_why(example, text, line, column, message):
    path = example(text)
    ((found,),) = (result.faults for result in run_examples(path))
    assert str(found.place) == f"small.yaml:{FIRST_LINE + line}:{column}"
    assert message in found.message
    assert example_faults(tablerules.load(path)) == []
    with pytest.raises(AssertionError, match="small: the example `it` fails"):
        check_examples(path)


def test_a_position_with_no_move_fails(example):
    (result,) = run_examples(example("at: turn\ngiven: {me.hand: [K]}\nplay: [roll, roll]"))
    assert "no legal move" in str(result)


def test_all_the_faults_of_an_example_are_found_without_running_it(example):
    text = "at: trun\ngiven: {me.hnad: [2], shown: [2Z], size: 4}\nplay: [3: roll]\nexpect: [me.pionts == 1, sheet]"
    report = "\n".join(map(str, example_faults(tablerules.load(example(text)))))
    for words in ("`turn`?", "`hand`?", "no card `2Z`", "`size` can't be set", "no seat 3", "`points`?", "`me.sheet`"):
        assert words in report


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("players: 9", "not 9"),
        ("options: {sise: 1}", "`size`"),
        ("with: nothing", "no variant `nothing`"),
        ("game: nothing", "no game `nothing`"),
        ("turn: 2", "`turn` needs `at`"),
    ],
)
def test_a_wrong_table_is_a_fault_with_a_place(example, text, words):
    (found,) = example_faults(tablerules.load(example(text)))
    assert found.place.line == FIRST_LINE
    assert words in str(found)


def test_each_file_is_tried_on_its_own_game_even_when_the_files_are_gone(example, folder, tmp_path):
    example("expect: len(me.hand) == 3")
    variant(folder, "big", "options: {size: 5}\nexamples: {it: {expect: len(me.hand) == 5 and me.points == 0}}")
    both = "  both: {with: big, expect: len(me.hand) == 5 and me.points == 9}"
    variant(folder, "rich", f"player: {{points: 9}}\nexamples:\n  it: {{expect: len(me.hand) == 3}}\n{both}")
    game = tablerules.load("small+big+rich", options={"size": 1})
    for path in tmp_path.glob("*.yaml"):
        path.unlink()
    results = [(result.file, result.name, result.passed) for result in run_examples(game)]
    assert results == [("small", "it", True), ("big", "it", True), ("rich", "it", True), ("rich", "both", True)]


def test_no_examples_is_no_pass(folder):
    with pytest.raises(AssertionError, match="has no examples"):
        check_examples(folder("small", GAME))


def run(*words):
    return CliRunner().invoke(cli, ["test", *words])


def test_the_command_exits_by_what_it_found(example):
    passed = run(example("expect: not over"), "--games", "0")
    assert (passed.exit_code, passed.stdout) == (0, "small: 1 of 1 example passed\n")
    assert run(example("expect: over"), "--games", "0").exit_code == 1
    assert run("no-such-game").exit_code == 2
    assert run("pig", "--players", "99").exit_code == 2


def test_a_variant_of_any_game_is_tried_on_its_examples_games(folder):
    text = "rules: {can_win: base}\nexamples: {it: {game: pig, expect: not over}}"
    result = run(variant(folder, "ours", text, of="any"), "--games", "1")
    assert result.exit_code == 0, result.output
    assert "ours: 1 of 1 example passed\npig+ours: no problems in 1 game by bots" in result.stdout


@pytest.mark.slow
def test_combinations_tell_a_refusal_from_a_failure(folder):
    folder("small", GAME.replace("    limit: once per game\n", ""))
    variant(folder, "five", "rules:\n  low(card): card.value < 5")
    variant(folder, "six", "rules:\n  low(card): card.value < 6")
    refused = run("small", "--combinations", "--games", "1")
    assert refused.exit_code == 0, refused.output
    (line,) = (line for line in refused.stdout.splitlines() if line.startswith("small+five+six is refused"))
    assert "five.yaml:5:" in line
    assert "six.yaml:5:" in line
    variant(folder, "five", "moves: {play: {if: base and me.points > 99}}")
    variant(folder, "six", "options: {size: 20}\nmoves: {roll: {if: me.points > 99}}")
    failed = run("small", "--combinations", "--games", "1")
    assert failed.exit_code == 1
    assert "small+five+six fails\ndead end" in failed.stdout
    assert "small+six fails" not in failed.stdout


@pytest.mark.slow
def test_more_jobs_give_the_same_report():
    one, two = (run("kuhn-poker", "--games", "12", "--jobs", jobs) for jobs in "12")
    assert (two.exit_code, two.stdout) == (0, one.stdout)


RESETTING = """
game: small
players: 2
table: {money: {start: 0, resets: turn}}
player: {points: 0}
phases:
  game: [{turns: turn, rounds: 1}]
  turn: [set: money += 3, set: me.points += 1, perform: peek, ask: me]
moves:
  peek: {during: turn, limit: twice per turn}
score: me.points
winner: highest
examples:
  it: {at: turn, given: GIVEN, expect: [EXPECTED, "gained(me.points, turn) == 1", used(peek) == 1]}
rules: {lately: "gained(me.points, turn)"}
layout: {lately: {is: lately}}
"""


@pytest.mark.parametrize(
    ("given", "expected"),
    [("{}", "money == 3"), ("{money: 4}", "money == 7"), ("{me.points: 9}", "me.points == 10")],
)
def test_at_resets_what_its_phase_does_unless_that_is_given(build, given, expected):
    [result] = run_examples(build(RESETTING.replace("GIVEN", given).replace("EXPECTED", expected)))
    assert result.passed, str(result)
