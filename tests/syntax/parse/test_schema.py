import re
import urllib.request
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tablerules import RulesetError
from tablerules._compiler.checker.verbs import VERBS
from tablerules._syntax.parse.document import read_document
from tablerules._syntax.parse.files import make_source, read_source
from tablerules._syntax.parse.schema import load_schema, validate
from tablerules._syntax.parse.settings import settings

ROOT = Path(__file__).parents[3]
GAME = "format: 1\ngame: g\n"
VARIANT = "format: 1\nvariant: v\nof: g\n"
STEPS = GAME + "phases:\n  game:\n"


def read(text):
    return read_document(make_source("f", text))


def keys_of(schema):
    """Every key that any part of the schema defines, with its definition."""
    if isinstance(schema, dict):
        yield from {**schema.get("properties", {}), **schema.get("patternProperties", {})}.items()
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from keys_of(part)


def test_the_schema_is_a_schema():
    Draft202012Validator.check_schema(load_schema(VERBS))


def test_every_key_has_a_description():
    keys = list(keys_of(load_schema(VERBS)))
    assert len(keys) > 150
    for key, definition in keys:
        while "description" not in definition and "$ref" in definition:
            path, definition = definition["$ref"].split("/")[1:], load_schema(VERBS)
            for part in path:
                definition = definition[part]
        assert len(definition.get("description", "")) > 10, key


def test_the_schema_and_the_manual_have_the_same_keys():
    manual = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
    in_code = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", manual))))
    keys = {key for key, _ in keys_of(load_schema(VERBS)) if key.isidentifier()}
    assert keys - in_code == set()
    tables = re.findall(r"^\| (?:key|verb|choice) \|.*\n((?:\|.*\n)+)", manual, re.MULTILINE)
    documented = {
        key for table in tables for row in table.splitlines() for key in re.findall(r"`(\w+)", row.split("|")[1])
    }
    assert len(documented) > 80
    assert documented - keys == set()


def test_the_lists_of_keys_in_the_schema_agree():
    definitions = load_schema(VERBS)["$defs"]
    assert {*definitions["verb"]["enum"], "then", "else"} == set(definitions["stepKeys"]["dependentSchemas"])
    for schema in (load_schema(VERBS), definitions["stepKeys"], definitions["choice"]):
        listed = {key for part in schema["dependentSchemas"].values() for key in part["propertyNames"]["enum"]}
        assert listed == set(schema["properties"])


def test_the_bundled_files_are_valid():
    paths = sorted((ROOT / "rulesets").rglob("*.yaml"))
    assert paths
    found = []
    for path in paths:
        found += validate(read_document(read_source(path), found), VERBS)
    assert [str(fault) for fault in found] == []


@pytest.mark.parametrize(
    "body",
    [
        "needs: [a, b]",
        "options: {target: 30, gone: remove, x: {per_player: yes}}",
        "moves: {a: remove, b: {choose: {c: {reuse: false, modifiers: {K: [base, triple]}}, d: remove}}}",
        "phases: {turn: [base, {end: turn, if: x}], other: {about: New words.}, gone: remove}",
        "steps: {game/deal: {to: x}, '*/roll': [base, {say: hi}], a/set: []}",
        "rules:\n  f(a):\n    cases: {a == 1: [x, y], otherwise: null}",
        "triggers: {t: {after: [roll, {change: me.hand}]}}",
        "bots: {a: {roll: true}, b: [{play: {if: x, best: y}}, {play: {best: z}}], c: remove}",
    ],
)
def test_a_variant_may_give_any_part(body):
    assert validate(read(VARIANT + body), VERBS) == []


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        ("game: g", "1:1", "needs `format`"),
        ("Format: 1\ngame: g", "1:1", "did you mean `format`"),
        ("format: 1\nGAME: g", "2:1", "did you mean `game`"),
        ("format: 1", "1:1", "`game: NAME`"),
        ("format: '1'\ngame: g", "1:9", "remove the quotes"),
        ("format: true\ngame: g", "1:9", "must be `1`"),
        ("format: 2\ngame: g\nnew_key: 1", "1:9", "upgrade"),
        ("format: 1\nvariant: v", "1:1", "needs `of`"),
        ("format: 1\ngame: my game", "2:7", "letters, digits and hyphens"),
        ("format: 1\ngame: “g”", "2:7", "curly quotes"),
        (GAME + "deck: d", "3:1", "both a game and a deck"),
        (GAME + "needs: [a]", "3:1", "goes with `variant`"),
        (GAME + "players: 2 to 4", "3:10", "`2-10`"),
        (GAME + "players: '4'", "3:10", "remove the quotes"),
        (GAME + "options: {a: '4'}", "3:14", "remove the quotes"),
        (GAME + "options: {a: {default: 1.5}}", "3:24", "whole number"),
        (GAME + "series:", "3:1", "is empty"),
        (GAME + "table: {a: {seen_by: ALL}}", "3:22", "did you mean `all`"),
        (GAME + "table: {a: {strat: 0}}", "3:13", "did you mean `start`"),
        (GAME + "moves: {m: {free: maybe}}", "3:19", "`true` or `false`"),
        (GAME + "moves: {m: {set: a = 1}}", "3:13", "under `do`"),
        (GAME + "moves: {m: {limit: once}}", "3:20", "`once per game`"),
        (GAME + "moves: {m: {do: [{ask: me, during: x}]}}", "3:28", "indented too far"),
        (GAME + "moves: {m: {choose: {c: {one_of: a, count: 2}}}}", "3:37", "goes with `some_of`"),
        (GAME + "moves: {m: {choose: {c: {one_of: a, some_of: a}}}}", "3:37", "can't be both"),
        (GAME + "examples: {e: {rolls: 3}}", "3:23", "`[3]`"),
        (STEPS + "  - rol: dice", "5:5", "did you mean `roll`"),
        (STEPS + "  - juggle: dice", "5:5", "shuffle, deal, move"),
        (STEPS + "  - until: x", "5:5", "`repeat` or `turns`"),
        (STEPS + "  - {}", "5:5", "no verb"),
        (STEPS + "  - roll", "5:5", "`roll: dice`"),
        (STEPS + "  - if: x", "5:5", "nothing to do"),
        (STEPS + "  - if: x\n    than: y", "6:5", "did you mean `then`"),
        (STEPS + "  - else: x", "5:5", "has no `if`"),
        (STEPS + "  - roll: dice\n    set: a = 1", "6:5", "two verbs, `roll` and `set`"),
        (STEPS + "  - deal: 1\n    among: x", "6:5", "goes with `each`"),
        (STEPS + "  - deal: 1\n    form: x", "6:5", "did you mean `from`"),
        (STEPS + "  - if: x\n    end: a\n    else: b", "7:5", "under `then`"),
        (STEPS + "  - repeat:\n      ask: me", "6:7", "`- ask: ...`"),
        (STEPS + "  - again: Must", "5:12", "did you mean `must`"),
        (STEPS + "  - use: x\n    with: y", "6:11", "`key: value`"),
    ],
)
def test_a_fault_gets_its_place_and_a_hint(text, where, words):
    (fault,) = validate(read(text), VERBS)
    assert str(fault.place) == f"f:{where}"
    assert words in f"{fault.message} {fault.hint}"


def test_every_fault_is_reported_in_order():
    text = GAME + "titel: x\nplayers: many\nabuot: y\nphases:\n  game:\n  - rol: a\n  - again: never\n"
    assert [fault.place.line for fault in validate(read(text), VERBS)] == [3, 4, 5, 8, 9]


def test_the_deepest_file_allowed_is_checked():
    assert validate(read(STEPS + "    " + "[{repeat: " * 18 + "[]" + "}]" * 18), VERBS) == []


PLUGIN = {
    "type": "object",
    "required": ["dice"],
    "additionalProperties": False,
    "properties": {"dice": {"type": "string"}, "times": {"type": "integer", "minimum": 1}, "never": False},
}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("dice: d", []),
        ("times: 0", ["`with` needs `dice`", "`times` must be at least 1"]),
        ("dise: d", ["`dise` is not a key of `with`"]),
        ("dice: [d]", ["`dice` must be text"]),
    ],
)
def test_a_plugins_settings(text, said):
    assert [fault.message for fault in validate_against(PLUGIN, read(text), "`with`")] == said


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "nonsense"},
        {"$ref": "#"},
        {"$ref": "#/absent"},
        {"$ref": "https://example.invalid/schema.json"},
        {"patternProperties": {"(": {}}},
        None,
    ],
)
def test_a_broken_plugin_schema_is_a_fault_and_fetches_nothing(schema, monkeypatch):
    fetched = []
    monkeypatch.setattr(urllib.request, "urlopen", lambda *arguments, **_: fetched.append(arguments))
    (fault,) = validate_against(schema, read("a: 1"), "`with`")
    assert ("is broken" in fault.message, fetched) == (True, [])


def validate_against(schema, node, what):
    try:
        settings(schema, node, what)
    except RulesetError as error:
        return list(error.faults)
    return []
