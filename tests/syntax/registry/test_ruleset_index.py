"""Finding rulesets by id, with PyYAML as the judge of what a header says."""

import json
import sys
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest
import yaml

from tablerules._base.errors import RulesetError, UsageError
from tablerules._base.folders import home
from tablerules._syntax.registry import Registry, RulesetIndex, user_folder
from tablerules._syntax.registry.headers import sniff
from tablerules.plugin import hookimpl

HEADER = {
    "format": 1,
    "rules": {"game": "inner", "of": "inner", "title": "It's {inner}, # really"},
    "variant": "café-rules",
    "of": ["pig", "thousands"],
    "title": 'Ours: the "best", #1',
    "players": "2-4",
    "about": "Some long words that a writer will have to fold over more than one line. " * 2 + "It's so.",
}


class Supplier:
    def __init__(self, *paths):
        self.paths = paths

    @hookimpl
    def tablerules_rulesets(self):
        return self.paths


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path / "home"))


def put(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def ruleset_index(*plugins, folders=()):
    return RulesetIndex(Registry.load(plugins, installed=False), folders)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_headers_in_every_style(encoding, end):
    block = yaml.dump(HEADER, allow_unicode=True, sort_keys=False)
    texts = [
        block,
        "# game: comment\n\n%YAML 1.1\n--- # start\n" + block + "...\n",
        "".join("  " + line for line in block.splitlines(keepends=True)),
        yaml.dump(HEADER),
        yaml.dump(HEADER, default_style='"'),
        yaml.dump(HEADER, default_flow_style=True),
        "--- " + yaml.dump(HEADER, default_flow_style=True).replace("1,", "1, # a comment, {it's\n", 1),
        json.dumps(HEADER, separators=(",", ":")),
        json.dumps(HEADER, indent=2),
    ]
    for text in texts:
        assert yaml.safe_load(text) == HEADER
        header = sniff(text.replace("\n", end).encode(encoding))
        assert (header.kind, header.id, header.of) == ("variant", "café-rules", ("pig", "thousands")), text
        assert [header.title, header.players, header.about] == [HEADER[key] for key in ("title", "players", "about")]
        assert "variant" in text.split("\n")[header.line - 1]


@pytest.mark.parametrize(
    "text",
    [
        "game: mine # ours",
        "Game: mine",
        "game:\xa0mine",
        "game:mine",
        "game: “mine”",
        "game: 'mine\nrules: {",
        "game: &id mine",
        "game:\n  mine\n",
        " format: 1\ngame: mine",
        "about: Note: this\ngame: mine\n\trules: [",
        "title: " + "[" * 500 + "\ngame: mine",
    ],
)
def test_an_odd_or_broken_file_is_still_found(text):
    put("x.YML", text)
    assert ruleset_index().game("mine").source().name == "x.YML"


def test_every_bundled_header_is_what_yaml_says():
    entries = {entry.name: entry for entry in ruleset_index().entries}
    root = Path(str(files("tablerules.rulesets")))
    paths = list(root.rglob("*.yaml"))
    assert len(paths) == len(entries) > 0
    for path in paths:
        entry = entries[path.relative_to(root).as_posix()]
        full = yaml.load(path.read_text("utf-8"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        of = full.get("of", [])
        assert (entry.id, list(entry.of)) == (full[entry.kind], [of] if isinstance(of, str) else of)
        assert (entry.title, entry.about) == (full.get("title", ""), " ".join(full.get("about", "").split()))
    assert ruleset_index().variant("bust", "thousands").source().name == "thousands/bust.yaml"


def test_unrelated_files_are_passed_over():
    before = ruleset_index().entries
    for number, text in enumerate(
        [
            b"",
            bytes(range(256)) * 50,
            b"\xff\xfe\x00",
            "services:\n  game: mine\n",
            "- game: mine\n",
            "game:\n  width: 3\n",
            "game: [a, b]\ndeck:\n",
            "{" * 200_000,
            "{" + '"a\\' * 100_000,
            " " * 500_000,
            "a: b\n" * 600_000,
        ]
    ):
        put(f"{number}.yaml", text)
    put("below/game.yaml", "game: mine")
    put("._game.yaml", "game: mine")
    put("game.txt", "game: mine")
    Path("folder.yaml").mkdir()
    assert ruleset_index(folders=[Path("gone")]).entries == before


def test_a_file_that_is_too_big_is_found_and_then_refused():
    put("big.yaml", "game: mine\n" + "# padding\n" * 200_000)
    entry = ruleset_index().game("mine")
    with pytest.raises(RulesetError, match="too big"):
        entry.source()


def test_every_place_is_searched_and_a_file_counts_once(tmp_path):
    put("a.yaml", "game: a")
    put(tmp_path / "beside/b.yaml", "game: b")
    put(user_folder() / "c/c.yaml", "game: c")
    put(tmp_path / "plugin/d/d.yaml", "game: d")
    with zipfile.ZipFile(tmp_path / "plugin.zip", "w") as archive:
        archive.writestr("games/f.yaml", "deck: f")
    plugin = Supplier(tmp_path / "plugin", put(tmp_path / "e.yaml", "game: e"), zipfile.Path(tmp_path / "plugin.zip"))
    found = ruleset_index(plugin, folders=[tmp_path / "beside", Path("../beside"), tmp_path / "here"])
    assert [found.game(id).source().text for id in "abcdE"] == [f"game: {id}" for id in "abcde"]
    assert [each.id for each in found.games() if not each.bundled] == list("abcde")
    assert found.deck("f").source().text == "deck: f"
    assert found.deck("a") is None


def test_variant_ids_are_scoped_by_game():
    put("1.yaml", "variant: fast\nof: any")
    put("2.yaml", "variant: fast\nof: [a, b]")
    put("3.yaml", "variant: fast\nof: c")
    put("4.yaml", "variant: lost")
    found = ruleset_index()
    assert [found.variant("fast", game).name for game in "abcd"] == ["2.yaml", "2.yaml", "3.yaml", "1.yaml"]
    assert [each.name for each in found.variants("c") if not each.bundled] == ["3.yaml"]
    assert found.variant("lost", "a").name == "4.yaml"


def test_nothing_displaces_a_bundled_file(tmp_path):
    strays = ["game: pig", "deck: standard", "variant: bust\nof: [thousands, mine]"]
    for number, text in enumerate(strays):
        put(f"{number}.yaml", text)
        put(tmp_path / f"plugin/{number}.yaml", text.replace(", mine", ""))
    found = ruleset_index(Supplier(tmp_path / "plugin"))
    assert found.game("pig").bundled and found.deck("standard").bundled and found.variant("bust", "thousands").bundled
    assert found.variant("bust", "mine").name == "2.yaml"
    assert [each.by.id for each in found.shadowed] == ["pig", "standard", "bust"] * 2
    assert str(found.shadowed[3].warning()).startswith("0.yaml:1:1: warning: `pig` is the id of a bundled game")


def test_a_bundled_variant_of_any_game_yields_only_for_other_games(tmp_path, monkeypatch):
    put(tmp_path / "bundle/g.yaml", "game: g")
    put(tmp_path / "bundle/v.yaml", "variant: v\nof: any")
    monkeypatch.setattr("tablerules_plugins.files", lambda package: tmp_path / "bundle")
    put("1.yaml", "variant: v\nof: g")
    put("2.yaml", "variant: v\nof: mine")
    found = ruleset_index()
    assert [found.variant("v", game).name for game in ("g", "mine", "other")] == ["v.yaml", "2.yaml", "v.yaml"]
    assert [each.entry.name for each in found.shadowed] == ["1.yaml"]


def test_two_files_with_one_id_are_both_named():
    put("one.yaml", "format: 1\ngame: mine")
    other = put(user_folder() / "two.yaml", "game: mine")
    found = ruleset_index()
    with pytest.raises(RulesetError) as raised:
        found.game("mine")
    assert "one.yaml:2:1" in str(raised.value) and f"{other}:1:1" in str(raised.value)
    assert [each.id for each in found.games()].count("mine") == 1


@pytest.mark.parametrize(
    ("ids", "words"),
    [
        (["thousnds"], "did you mean `thousands`?"),
        (["swap"], "is a variant, not a game"),
        (["bsut", "thousands"], "did you mean `bust`?"),
        (["once-each", "pig"], "is a variant of `find-the-code`, not of `pig`"),
        (["once-eahc", "pig"], "did you mean `once-each`? That is a variant of another game"),
        (["pig", "thousands"], "is a game, not a variant"),
    ],
)
def test_an_unknown_id(ids, words):
    with pytest.raises(UsageError) as raised:
        ruleset_index().game(*ids) if len(ids) == 1 else ruleset_index().variant(*ids)
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("platform", "variable", "folder"),
    [
        ("linux", None, "~/.local/share"),
        ("linux", "XDG_DATA_HOME", "~/data"),
        ("darwin", None, "~/Library/Application Support"),
        ("win32", "APPDATA", "~/data"),
    ],
)
def test_the_usual_data_folder(monkeypatch, platform, variable, folder):
    for name in ("TABLERULES_HOME", "XDG_DATA_HOME", "APPDATA"):
        monkeypatch.setenv(name, "~/data" if name == variable else "")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = home()
    assert found == Path(folder).expanduser() / "tablerules"
