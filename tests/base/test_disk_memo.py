"""A memoized function gives in a later run what it gave in the first, and its table stays bounded."""

import atexit
from pathlib import Path

import pytest

from tablerules._base import disk_memo
from tablerules._base.disk_memo import memoized_on_disk


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Gives the function as a new process would have it, its calls, and what that process does as it ends."""

    def start():
        monkeypatch.setenv("TABLERULES_CACHE", str(tmp_path))
        calls, ending = [], []

        @memoized_on_disk()
        def halves(text):
            calls.append(text)
            return [text[: 10 // len(text)], text]

        with monkeypatch.context() as patch:
            patch.setattr(atexit, "register", ending.append)
            halves("first")
        return halves, calls, ending[0]

    return start


def test_two_processes_add_to_one_table_and_a_third_works_out_nothing(start):
    (one, _, end_one), (other, _, end_other) = start(), start()
    one("abcde"), other("vwxyz"), end_one(), end_other()
    third, calls, _ = start()
    third("abcde").clear()
    assert (third("abcde"), third("vwxyz"), calls) == (["ab", "abcde"], ["vw", "vwxyz"], [])


def test_what_is_raised_is_not_remembered(start):
    halves, calls, _ = start()
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            halves("")
    assert calls == ["first", "", ""]


def test_a_full_table_drops_the_least_recently_used(start, monkeypatch):
    monkeypatch.setattr(disk_memo, "_TABLE_BYTES", 1000)
    halves, _, end = start()
    for number in range(50):
        halves(str(number)), halves("first")
    end()
    halves, calls, _ = start()
    halves("49"), halves("0")
    assert calls == ["0"]


@pytest.mark.skipif(not Path("/dev/null").exists(), reason="modes")
def test_pickles_are_not_read_from_a_folder_that_others_can_write(start, tmp_path):
    start()[2]()
    assert start()[1] == []
    (tmp_path / "parsed").chmod(0o777)
    assert start()[1] == ["first"]
