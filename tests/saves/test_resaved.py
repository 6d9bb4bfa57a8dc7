"""Saves that an editor has written again, and the first moments of a new one."""

import errno
import os
import subprocess
import sys

import pytest

import tablerules
from tablerules import saves
from tablerules.saves import _journal
from tablerules.saves._match import is_fully_saved

SEATS = [saves.Seat("Zoë", "human"), saves.Seat("Tom", "human")]
FORMS = {
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n \t\n")).encode(),
    "a mark and a blank line": lambda text: ("\r\n" + text).encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "PowerShell's": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 cut short": lambda text: (text + '{"n": 3').encode("utf-16")[:-1],
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
}


def begun():
    return saves.Match(tablerules.load("pig"), SEATS, 1, rolls=[6, 5, 4])


@pytest.fixture
def path(tmp_path):
    match = begun()
    match.save(tmp_path / "game.jsonl")
    match.play("roll")
    match.play("hold")
    return match.path


@pytest.mark.parametrize("form", FORMS)
def test_it_is_read_and_goes_on_in_the_same_file(path, form):
    path.write_bytes(FORMS[form](path.read_text(encoding="utf-8")))
    match = saves.resume(path)
    match.play("roll")
    match.play("hold")
    assert match.path == path and is_fully_saved(match)
    assert saves.read(path).state.scores == [6, 5]


def test_a_damaged_line_has_the_number_that_an_editor_shows(path):
    path.write_text(path.read_text(encoding="utf-8").replace("\n", "\n\n").replace('"hold"}', '"x"}'), encoding="utf-8")
    with pytest.raises(saves.SaveError, match=r"game\.jsonl:5: "):
        saves.read(path)


@pytest.mark.parametrize("empty", [False, True], ids=["a new file", "an empty file"])
def test_a_first_write_that_fails_leaves_the_name_free(tmp_path, monkeypatch, empty):
    def half(file, data):
        file.write(data[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "new" / "game.jsonl"
    path.parent.mkdir()
    if empty:
        path.touch()
    with monkeypatch.context() as patch, pytest.raises(saves.SaveError, match="No space"):
        patch.setattr(_journal, "_write", half)
        begun().save(path)
    assert [each.stat().st_size for each in path.parent.iterdir()] == [0] * empty
    begun().save(path)
    assert saves.read(path).moves == []


def test_a_program_killed_in_its_first_write_leaves_no_file_of_that_name(tmp_path):
    code = """
import os, tablerules
from tablerules import saves
saves._journal._write = lambda file, data: (file.write(data[:100]), os._exit(9))
saves.Match(tablerules.load("pig"), [saves.Seat("a", "human"), saves.Seat("b", "human")]).save("game.jsonl")
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 9
    assert not list(tmp_path.glob("*.jsonl"))


def test_a_disk_without_links(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    begun().save(tmp_path / "new" / "game.jsonl")
    assert [each.name for each in (tmp_path / "new").iterdir()] == ["game.jsonl"]


def test_on_macos_the_drive_is_told_to_flush(path, monkeypatch):
    fcntl, calls, match = pytest.importorskip("fcntl"), [], saves.resume(path)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: calls.append(command))
    match.play("roll")
    assert calls == [51]
