"""`tablerules replay`."""

import json
import re

import pytest
from click.testing import CliRunner

import tablerules
from tablerules._apps.cli import cli
from tablerules._compiler.loader.game import compiled
from tablerules.testing._examples import Examples
from tablerules.testing._files import FilesUnderTest
from tests.support.saved_games import make_save, new_match, play_on


def replay(*args, code=0):
    result = CliRunner().invoke(cli, ["replay", *map(str, args)])
    assert result.exit_code == code, result.output
    return result.output if code else result.stdout


def test_json_has_the_moves_and_the_result(path):
    match = make_save("thousands", path)
    shown = json.loads(replay(path, "--json"))
    assert list(zip(shown["movers"], shown["moves"], strict=True)) == match.moves
    assert (shown["over"], shown["scores"], shown["winners"]) == (True, match.state.scores, match.state.winners)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_seat_is_shown_only_what_it_saw(flags, path):
    match = make_save("hearts", path, 2)

    def cards(*more):
        return set(re.findall(r"\b(?:10|[2-9AJQK])[SHDC]\b", replay(path, *flags, *more)))

    hands = [set(match.state.view(seat)["players"][seat]["hand"]) for seat in range(len(match.seats))]
    assert cards("--seat", 2) == cards("--seat", "tom") == hands[1]
    assert cards() == set().union(*hands)


def test_the_trace_gives_the_line_of_each_step_and_trigger(path):
    match = make_save("crazy-polish-poker+roll-again+doubles-reroll", path, 40)
    sources = {source.name: source.lines for source in compiled(match.game).recipe.sources}
    found = re.findall(r"^ +(\S+):(\d+): (step|trigger) (.*)$", replay(path, "--trace"), re.MULTILINE)
    assert {kind for _, _, kind, _ in found} == {"step", "trigger"}
    for file, line, kind, name in found:
        if kind == "trigger" or name.endswith("/roll"):
            assert name.split("/")[-1] in sources[file][int(line) - 1]


def passes(example, game, tmp_path):
    file = tmp_path / "pasted.yaml"
    file.write_text(f"format: 1\nvariant: pasted\nof: {game}\n{example}", encoding="utf-8")
    examples = Examples(FilesUnderTest.of(tablerules.load(file)))
    (result,) = (each for each in examples.run() if each.file == "pasted")
    return result.faults == () or str(result)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("pig", {"options": {"target": "9"}, "rolls": [6, 6]}),
        ("pig", {"own_dice": max}),
        ("pig+head-start", {"options": {"head-start": "0,20"}}),
        ("thousands+bust+swap", {"stacks": [["M5", "M12"]]}),
        ("find-the-code", {}),
        ("kuhn-poker", {"seed": 0}),
        ("wichita", {}),
        ("hearts", {}),
    ],
)
def test_the_example_passes_when_pasted(name, table, path, tmp_path):
    match = play_on(new_match(name, **table), 8)
    match.undo()
    play_on(match, 40, 1).save(path)
    assert passes(replay(path, "--example"), match.game.id, tmp_path) is True


def test_the_example_passes_in_the_file_of_the_variant_that_was_played(path, tmp_path):
    file, text = tmp_path / "ours.yaml", "format: 1\nvariant: ours\nof: pig\noptions:\n  target: {default: 7}\n"
    file.write_text(text, encoding="utf-8")
    assert make_save(str(file), path).state.over
    file.write_text(text + replay(path, "--example"), encoding="utf-8")
    results = Examples(FilesUnderTest.of(tablerules.load(file))).run()
    assert [each.faults for each in results if each.file == "ours"] == [()]


def test_the_example_fails_when_the_game_goes_differently(path, tmp_path):
    make_save("thousands", path)
    assert "players[0].score" in passes(replay(path, "--example").replace("seed: 1", "seed: 2"), "thousands", tmp_path)


def test_mistakes_get_a_message(path):
    assert "no game has been saved" in replay(code=2)
    assert "no saved game" in replay(path, code=1)
    make_save("pig", path, 3)
    assert "The game is not over" in replay()
    assert "1 (Mia), 2 (Tom) and 3 (Zoë)" in replay("--seat", 0, code=2)
    assert "secrets" in replay("--seat", 1, "--trace", code=2)


def test_a_save_cannot_send_control_codes_to_the_terminal(path):
    make_save("pig", path, 3)
    path.write_bytes(path.read_bytes().replace(b"Mia", rb"\u001b]0;Mia\u0007"))
    assert r"\x1b]0;Mia\x07" in replay(path)
