"""Crashes, full disks, other writers and damaged files."""

import errno
import json
import os
import subprocess
import sys

import pytest

from tablerules import saves
from tablerules._compiler.loader.game import compiled
from tablerules.saves import _format
from tests.support.paths import ROOT
from tests.support.saved_games import make_save, new_match, play_on, position


@pytest.mark.slow
def test_a_save_cut_at_any_byte_has_every_whole_line(path):
    make_save("pig", path, 6)
    data = path.read_bytes()
    header = data.index(b"\n")
    for size in range(header):
        with pytest.raises(saves.SaveError, match="first line"):
            _format.decoded(path, data[:size])
    whole = saves.read(path)
    for size in range(header, len(data) + 1):
        path.write_bytes(data[:size])
        made = data[: size + 1].count(b"\n") - 1
        if size % 10 == 0:
            assert saves.read(path).moves == whole.moves[:made]
            assert path.read_bytes() == data[:size]
        match = saves.resume(path)
        assert match.moves == whole.moves[:made]
        for seat, text in whole.moves[made:]:
            match.play(text, seat)
        assert path.read_bytes() == data


PLAYER = """
import sys
from tests.support.saved_games import new_match, play_on
match = new_match("pig", options={"target": 100000})
match.save(sys.argv[1])
while True:
    print(len(play_on(match, 1, len(match.moves)).moves), flush=True)
"""


@pytest.mark.parametrize("wait_for", [1, 40])
def test_a_killed_process_has_saved_every_move_that_it_showed(wait_for, path):
    command = [sys.executable, "-c", PLAYER, str(path)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            shown = [process.stdout.readline() for _ in range(wait_for)]
        finally:
            process.kill()
        shown += process.stdout.readlines()
    match, unbroken = saves.resume(path), new_match("pig", options={"target": 100000})
    assert len(match.moves) >= int(shown[-1]) >= wait_for
    for made in range(len(match.moves)):
        play_on(unbroken, 1, made)
    assert position(play_on(match, 10).state) == position(play_on(unbroken, 10).state)


def test_a_full_disk_is_reported_once_and_the_file_catches_up(path):
    resource = pytest.importorskip("resource")
    match, errors, limits = new_match("pig"), [], resource.getrlimit(resource.RLIMIT_FSIZE)
    match.save(path, on_error=errors.append)
    full = path.stat().st_size + 50
    resource.setrlimit(resource.RLIMIT_FSIZE, (full, limits[1]))
    try:
        play_on(match, 5)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (path.stat().st_size, len(match.moves), len(saves.read(path).moves)) == (full, 5, 1)
    assert [(error.errno, error.filename) for error in errors] == [(errno.EFBIG, str(path))]
    match.close()
    assert saves.read(path).moves == match.moves


def test_a_folder_that_cannot_be_written_does_not_stop_play(tmp_path):
    blocked, match, errors = tmp_path / "folder", new_match("pig"), []
    blocked.write_bytes(b"")
    with pytest.raises(saves.SaveError, match="can't be saved"):
        match.save(blocked / "a.jsonl")
    match.save(blocked / "a.jsonl", on_error=errors.append)
    play_on(match, 3)
    blocked.unlink()
    play_on(match, 1)
    assert (len(errors), saves.read(blocked / "a.jsonl").moves) == (1, match.moves)


def test_each_move_is_synced_and_a_failure_is_a_warning_by_default(path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.EIO, "Input/output error")

    match = new_match("pig")
    match.save(path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.warns(RuntimeWarning, match="Input/output error"):
        match.play("hold")


def test_a_save_that_is_deleted_during_play_comes_back_whole(path):
    match = new_match("pig")
    match.save(path)
    play_on(match, 3)
    path.unlink()
    assert play_on(match, 1).moves == saves.read(path).moves


def test_another_file_is_overwritten_only_when_asked(path):
    path.write_bytes(b"shopping")
    match = new_match("pig")
    with pytest.raises(saves.SaveError, match="already a file"):
        match.save(path)
    with pytest.raises(saves.SaveError, match="is a folder"):
        match.save(path.parent, overwrite=True)
    assert (path.read_bytes(), match.path) == (b"shopping", None)
    match.save(path, overwrite=True)
    play_on(match, 2).save(path)
    assert saves.read(path).moves == match.moves


def test_two_who_resume_one_file_each_keep_their_game(path):
    make_save("pig", path, 4)
    errors = []
    first, second = (saves.resume(path, on_error=errors.append) for _ in range(2))
    for _ in range(2):
        first.play("roll")
        second.play("hold")
    assert (first.path, second.path) == (path, path.with_name("friday-2.jsonl"))
    assert [str(second.path) in error.strerror for error in errors] == [True]
    assert [saves.read(match.path).moves for match in (first, second)] == [first.moves, second.moves]


def test_a_match_that_was_read_or_closed_writes_nothing(path):
    closed = make_save("pig", path, 2)
    before = path.read_bytes()
    for match in (closed, saves.read(path)):
        play_on(match, 2).close()
    assert path.read_bytes() == before


def test_the_last_played_is_found_wherever_it_is(path, home):
    match = new_match("pig")
    assert saves.last_path() is None
    match.save(usual := saves.new_path(match.game))
    assert (usual.parent, saves.last_path()) == (home / "saves", usual)
    assert saves.new_path(match.game) != usual
    make_save("pig", path, 1)
    assert saves.last_path() == path
    saves.resume(usual)
    assert saves.last_path() == usual
    saves.resume(path)
    path.unlink()
    assert saves.last_path() == usual


def edited(path, number, **changes):
    lines = path.read_bytes().splitlines(keepends=True)
    lines[number - 1] = json.dumps({**json.loads(lines[number - 1]), **changes}).encode() + b"\n"
    return b"".join(lines)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda path: b"", "is missing"),
        (lambda path: b"game: pig\n", "not a saved game"),
        (lambda path: bytes(range(256)), "not a saved game"),
        (lambda path: b"[" * 100_000, "not a saved game"),
        (lambda path: edited(path, 1, format=2), "newer format"),
        (lambda path: edited(path, 1, seats=[]), "can't be set up: pig is for"),
        (lambda path: edited(path, 1, options={"colour": 1}), "no option `colour`"),
        (lambda path: edited(path, 1, rulesets=[{"name": "x.yaml", "text": "a: ["}]), "rules in .* can't be used"),
        (lambda path: edited(path, 3, move="fly"), "(?s):3: .*no move `fly`.*first 2 lines"),
        (lambda path: edited(path, 3, seat=7), ":3: "),
        (lambda path: edited(path, 3, undo=5), ":3: "),
        (lambda path: edited(path, 3, rolled=[4]), ":3: .*`rolled`"),
        (lambda path: path.read_bytes().replace(b'{"n": 2', b'{"n" 2'), ":3: .*can't be read"),
        (lambda path: path.read_bytes() + path.read_bytes().splitlines()[-1], ":6: .*repeated"),
    ],
)
def test_damage_is_named_and_the_file_is_left_alone(damage, words, path):
    make_save("pig", path, 4)
    path.write_bytes(data := damage(path))
    with pytest.raises(saves.SaveError, match=words):
        saves.resume(path)
    assert path.read_bytes() == data


def test_no_value_of_the_wrong_kind_gives_a_traceback(path):
    make_save("thousands", path, 1)
    sound, refused = path.read_bytes(), 0
    for number, line in enumerate(map(json.loads, sound.splitlines()), 1):
        deck_first = line.get("rulesets", [])[::-1]
        for key in line:
            for value in (None, -1, "x", [None], [["x"]], {"target": [{}]}, [{"name": "", "text": ""}], deck_first):
                path.write_bytes(sound)
                path.write_bytes(edited(path, number, **{key: value}))
                try:
                    saves.read(path)
                except saves.SaveError:
                    refused += 1
    assert refused > 80


def test_a_save_that_an_editor_has_resaved_still_opens(path):
    match = make_save("pig", path, 3)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert play_on(saves.resume(path), 2).moves == play_on(match, 2).moves == saves.read(path).moves


PLUGIN = """
from pathlib import Path
from tablerules.plugin import Step, hookimpl

__version__ = "VERSION"
Path(__file__).with_suffix(".ran").touch()

class Nothing(Step):
    def run(self, table):
        pass

@hookimpl
def tablerules_steps():
    return {"acme.nothing": Nothing()}
"""
VARIANT = (
    "format: 1\nvariant: ours\nof: pig\ntriggers:\n  idle:\n    after: roll/roll\n    do:\n      - use: acme.nothing\n"
)


def test_a_plugin_is_named_but_never_run_by_a_save(tmp_path, path):
    plugin, variant, ran = tmp_path / "acme.py", tmp_path / "ours.yaml", tmp_path / "acme.ran"
    plugin.write_text(PLUGIN.replace("VERSION", "1.0"), encoding="utf-8")
    variant.write_text(VARIANT, encoding="utf-8")
    match = play_on(new_match(str(variant), plugins=[plugin]), 5)
    match.save(path)
    before = path.read_bytes()
    assert json.loads(before.splitlines()[0])["plugins"] == [{"name": "acme", "version": "1.0"}]
    assert b"acme.py" not in before
    plugin.write_text(PLUGIN.replace("VERSION", "2.0"), encoding="utf-8")
    ran.unlink()
    with pytest.raises(saves.SaveError, match=r"(?s)needs the plugin `acme` 1\.0.*--plugin"):
        saves.resume(path)
    assert (ran.exists(), path.read_bytes()) == (False, before)
    again = saves.resume(path, plugins=[plugin])
    assert again.moves == match.moves
    assert "`acme` 2.0 is here" in str(again.game.warnings[-1])
    new_match("pig", plugins=[plugin]).save(path, overwrite=True)
    assert json.loads(path.read_bytes())["plugins"] == []


@pytest.mark.parametrize("held", [b"shopping", b'{"format": 1, "other": 1}\n', None])
def test_overwriting_leaves_nothing_of_the_old_file(held, path, tmp_path):
    match = make_save("pig", tmp_path / "clean.jsonl", 2)
    wanted = match.path.read_bytes()
    path.write_bytes(held or wanted + b"and more\n")
    match.save(path, overwrite=True)
    assert path.read_bytes() == wanted


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE", str(tmp_path / "profile"))
    with pytest.raises(saves.SaveError, match="no saved game"):
        saves.read("~friday.jsonl")
    match = make_save("pig", "~friday.jsonl", 2)
    assert saves.read("~friday.jsonl").moves == match.moves


def test_letters_that_the_locale_lacks_do_not_stop_a_game_being_saved(tmp_path, monkeypatch):
    game = new_match("pig").game
    renamed = tmp_path / "renamed.yaml"
    renamed.write_text(compiled(game).recipe.sources[0].text.replace("game: pig", "game: cochón"), encoding="utf-8")
    match = new_match(str(renamed))
    monkeypatch.setattr(os, "fsencode", lambda name: os.fspath(name).encode("ascii"))
    for name in ("café.jsonl", "a\0b.jsonl"):
        with pytest.raises(saves.SaveError, match="character that this system doesn't allow"):
            match.save(tmp_path / name)
    match.save(saves.new_path(match.game))
    assert match.path.name.startswith("coch-n-") and match.path.is_file()
