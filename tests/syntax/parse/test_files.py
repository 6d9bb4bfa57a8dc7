import codecs
import unicodedata
from importlib import resources
from pathlib import Path

import pytest

from tablerules._base.errors import RulesetError
from tablerules._base.limits import FILE_BYTES
from tablerules._syntax.parse.document import read_document
from tablerules._syntax.parse.files import make_source, read_source
from tablerules._syntax.parse.nodes import plain

CLEAN = "title: Café 骰子\nabout: |\n  one\n  two\nlist:\n  - 1\n"
VALUE = {"title": "Café 骰子", "about": "one\ntwo\n", "list": [1]}
SAVED = {
    "utf-8": CLEAN.encode(),
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "text with a mark": "\ufeff" + CLEAN,
    "utf-16 le": codecs.BOM_UTF16_LE + CLEAN.encode("utf-16-le"),
    "utf-16 be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows": CLEAN.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "trailing blanks": CLEAN.replace("\n", " \t \n"),
    "no last newline": CLEAN.rstrip(),
    "document marks": f"---\n{CLEAN}...\n",
    "dashes at both ends": f"---\n{CLEAN}---\n",
    "separate accents": unicodedata.normalize("NFD", CLEAN),
}


def only_fault(read, *arguments):
    with pytest.raises(RulesetError) as caught:
        read(*arguments)
    (fault,) = caught.value.faults
    return fault


@pytest.mark.parametrize("how", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(how):
    assert plain(read_document(make_source("f", SAVED[how]))) == VALUE


def test_windows_1252_is_named_at_its_first_character():
    fault = only_fault(make_source, "f", "a: 1\r\ntitle: Café\r\n".encode("cp1252"))
    assert (str(fault.place), "Windows-1252" in fault.message) == ("f:2:11", True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (CLEAN.encode("utf-16-le"), "UTF-16"),
        (CLEAN.encode("utf-16")[:-1], "not UTF-16"),
        (b"{\\rtf1\\ansi", "not plain text"),
        ("a: e" + "\u0301\u0316" * 100, "accents"),
        ("é" * (FILE_BYTES // 2 + 1), "1,000,000 bytes"),
    ],
    ids=["no mark", "cut short", "rich text", "stacked accents", "too many bytes"],
)
def test_what_is_not_text_is_refused_by_name(data, words):
    assert words in only_fault(make_source, "f", data).message


def test_paths_and_packaged_files(tmp_path):
    path = tmp_path / "our rules.yml"
    path.write_bytes(b"a: 1\n")
    assert (read_source(path).name, read_source(path, "short").name) == (str(path), "short")
    assert "$schema" in read_source(resources.files("tablerules.rulesets") / "schema.json").text
    assert "no file" in only_fault(read_source, tmp_path / "absent.yaml").message
    assert "folder" in only_fault(read_source, tmp_path).message
    assert "can't be read" in only_fault(read_source, Path("a\0b")).message


def test_a_forbidden_file(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", refuse)
    assert "permission" in only_fault(read_source, Path("f.yaml")).message


def test_the_size_limit_is_exact(tmp_path):
    path = tmp_path / "big.yaml"
    path.write_bytes(b"#" * FILE_BYTES)
    assert len(read_source(path).text) == FILE_BYTES
    path.write_bytes(b"#" * (FILE_BYTES + 1))
    assert "too big" in only_fault(read_source, path).message
