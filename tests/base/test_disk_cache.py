"""Whatever is done to a cache, it gives what was written or nothing."""

import os
import sys
from pathlib import Path

import pytest

from tablerules._base import disk_cache
from tablerules._base.disk_cache import DiskCache, digest_of_sources, key_of
from tablerules._base.folders import cache_home

posix = pytest.mark.skipif(sys.platform == "win32", reason="owners and modes")


@pytest.fixture
def cache(tmp_path):
    made = DiskCache(tmp_path / "a" / "cache", 5 * 4096, holds_code=sys.platform != "win32")
    made.write("key", b"data")
    assert made.read("key") == b"data"
    return made


def only_file(cache):
    [file] = cache.folder.iterdir()
    return file


def test_every_flipped_bit_and_every_cut_is_noticed(cache):
    file = only_file(cache)
    whole = file.read_bytes()
    flipped = [(int.from_bytes(whole) ^ 1 << bit).to_bytes(len(whole)) for bit in range(8 * len(whole))]
    for damaged in [*flipped, *(whole[:length] for length in range(len(whole))), whole + b"\0"]:
        file.write_bytes(damaged)
        assert cache.read("key") is None
    cache.write("key", b"again")
    assert cache.read("key") == b"again"


def test_an_entry_under_another_name_is_not_found(cache):
    only_file(cache).rename(cache.folder / "other.cached")
    assert cache.read("other") is None


@posix
@pytest.mark.parametrize("make", [Path.mkdir, lambda path: os.mkfifo(path, 0o600)])
def test_what_is_no_file_is_not_read(cache, make):
    (file := only_file(cache)).unlink()
    make(file)
    assert cache.read("key") is None
    cache.write("key", b"data")
    assert only_file(cache) == file


def test_a_folder_that_cannot_be_made_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    cache = DiskCache(tmp_path / "file" / "cache", 10_000)
    cache.write("key", b"data")
    assert cache.read("key") is None


@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_a_write_that_fails_part_way_leaves_the_old_entry_and_nothing_else(cache, monkeypatch, error):
    def fail(key, data):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr(disk_cache, "_checksum", fail)
        try:
            cache.write("key", b"new")
        except KeyboardInterrupt:
            assert error is KeyboardInterrupt
    assert (only_file(cache).name, cache.read("key")) == ("key.cached", b"data")


def test_the_least_recently_used_are_evicted_and_no_other_files(cache):
    (cache.folder / "letter.txt").write_bytes(bytes(50_000))
    for age, key in enumerate(["key", "b", "c", "d", "e"]):
        cache.write(key, b"data")
        os.utime(cache.folder / f"{key}.cached", (age, age))
    assert cache.read("key")
    cache.write("f", bytes(5_000))
    cache.write("too-large", bytes(cache.most_bytes))
    assert sorted(each.stem for each in cache.folder.iterdir()) == ["d", "e", "f", "key", "letter"]


@posix
@pytest.mark.parametrize("bit", [0o020, 0o002])
@pytest.mark.parametrize("which", ["folder", "file"])
def test_code_is_not_read_from_where_others_can_write(cache, which, bit):
    path = cache.folder if which == "folder" else only_file(cache)
    path.chmod(path.stat().st_mode | bit)
    assert cache.read("key") is None
    assert cache._replace(holds_code=False).read("key") == b"data"


@posix
def test_code_is_neither_read_from_nor_written_to_another_users_folder(cache, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: cache.folder.stat().st_uid + 1)
    assert cache.read("key") is None
    cache.write("more", b"data")
    assert only_file(cache).name == "key.cached"


@posix
def test_what_it_writes_is_private_whatever_the_umask(tmp_path):
    cache, before = DiskCache(tmp_path / "cache", 10_000, holds_code=True), os.umask(0)
    try:
        cache.write("key", b"data")
    finally:
        os.umask(before)
    assert cache.read("key") == b"data"


def test_a_key_goes_by_the_facts_and_by_the_engines_source(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    digests = set()
    for name, text in [("a.py", "1"), ("a.py", "2"), ("inner/b.wat", "1"), ("inner/b.wat", "2")]:
        (tmp_path / name).write_text(text, encoding="utf-8")
        digests.add(digest_of_sources(str(tmp_path)))
    assert len(digests) == 4
    before = key_of("pig", 1)
    assert before == key_of("pig", 1) != key_of("pig", True)
    monkeypatch.setattr(disk_cache, "digest_of_sources", lambda _: b"edited")
    monkeypatch.setattr(disk_cache, "engine_digest", disk_cache.engine_digest.__wrapped__)
    assert key_of("pig", 1) != before


@pytest.mark.parametrize(
    ("platform", "variables", "folder"),
    [
        ("linux", {}, "~/.cache/tablerules"),
        ("linux", {"XDG_CACHE_HOME": "~/c"}, "~/c/tablerules"),
        ("linux", {"XDG_CACHE_HOME": "relative"}, "~/.cache/tablerules"),
        ("darwin", {}, "~/Library/Caches/tablerules"),
        ("win32", {"LOCALAPPDATA": "~/c"}, "~/c/tablerules"),
        ("linux", {"TABLERULES_HOME": "~/h", "XDG_CACHE_HOME": "~/c"}, "~/h/cache"),
        ("linux", {"TABLERULES_HOME": "~/h", "TABLERULES_CACHE": "~/c"}, "~/c"),
    ],
)
def test_the_cache_folder(monkeypatch, platform, variables, folder):
    for name in ("TABLERULES_HOME", "TABLERULES_CACHE", "XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, variables.get(name, ""))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = cache_home()
    assert found == Path(folder).expanduser()
