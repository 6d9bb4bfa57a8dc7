"""What a command needn't import, and that a later run says what the first said, whatever became of the cache."""

import os
import subprocess
import sys

import pytest

SLOW_TO_IMPORT = {"yaml", "jsonschema", "lark", "numpy", "wasmtime", "rich", "jinja2", "tablerules._compiler"}
GAME = "format: 1\ngame: ours\nplayers: 2\nplayer: {score: 0}\nphases: {game: [{set: %s += 1}]}\n"


@pytest.fixture
def run(tmp_path):
    def run(*words):
        """Its exit status and output, and the slow modules that it imported."""
        command = [sys.executable, "-X", "importtime", "-m", "tablerules", *words]
        env = os.environ | {"TABLERULES_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        return (done.returncode, done.stdout), imported & SLOW_TO_IMPORT

    return run


def test_help_imports_no_command(run):
    (status, said), imported = run("--help")
    assert (status, "simulate" in said, imported) == (0, True, set())


@pytest.mark.slow
@pytest.mark.parametrize(("words", "needs"), [("list", set()), ("check hearts", {"tablerules._compiler"})])
def test_a_second_run_parses_nothing(run, words, needs):
    first, imported = run(*words.split())
    assert first[0] == 0
    assert "yaml" in imported
    assert run(*words.split()) == (first, needs)


@pytest.mark.slow
def test_an_edited_file_is_read_again_and_a_damaged_cache_is_made_again(run, tmp_path):
    said = []
    for name in ("score", "scare"):
        (tmp_path / "ours.yaml").write_text(GAME % name, encoding="utf-8")
        said.append(run("check", "ours.yaml")[0])
    assert ["`scare`" in text for _, text in said] == [False, True]
    assert (files := list((tmp_path / "cache").glob("*/*")))
    for file in files:
        file.write_bytes(file.read_bytes().replace(b"scare", b"score"))
    assert run("check", "ours.yaml")[0] == said[1]
