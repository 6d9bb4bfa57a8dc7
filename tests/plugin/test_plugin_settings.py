"""A plugin's settings follow JSON Schema, and a hook that would never be called is reported."""

import functools
from fractions import Fraction
from types import SimpleNamespace

import pytest
from jsonschema import Draft202012Validator

import tablerules
from tablerules._apps.authoring.schema import full_schema
from tablerules._syntax.registry import Registry
from tablerules.plugin import Step, hookimpl

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_4 = "http://json-schema.org/draft-04/schema#"


def plugin(seen, **schemas):
    def step(schema):
        return type("Note", (Step,), {"schema": schema, "run": lambda _, table: seen.append(table.args["x"])})()

    return SimpleNamespace(tablerules_steps=hookimpl(lambda: {name: step(each) for name, each in schemas.items()}))


def given(tmp_path, written, schema, **top):
    path, seen = tmp_path / "ours.yaml", []
    steps = f"phases:\n  game:\n    - use: note\n      with:\n        x: {written}\n    - base\n"
    path.write_text(f"format: 1\nvariant: ours\nof: pig\n{steps}", encoding="utf-8")
    tablerules.load(path, plugins=[plugin(seen, note={"properties": {"x": schema}, **top})]).start(seed=1)
    return seen[-1]


@pytest.mark.parametrize(
    ("written", "schema", "value"),
    [
        ("1.5", {"type": "number", "maximum": 2}, Fraction(3, 2)),
        ("0.1", {"enum": [0.1, 0.2]}, Fraction(1, 10)),
        ("2.0", {"type": "integer"}, 2),
        ("yes", {"type": "boolean"}, True),
        ("no", {"anyOf": [{"type": "boolean"}, {"type": "integer"}]}, False),
        ("yes", {"type": "string"}, "yes"),
        ("1.5", {}, "1.5"),
    ],
)
def test_text_is_read_as_the_schema_wants(tmp_path, written, schema, value):
    found = given(tmp_path, written, schema)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("written", "schema", "said"),
    [
        ("2.5", {"type": "number", "maximum": 2}, "at most 2"),
        ("1.5", {"type": "integer"}, "a whole number"),
        ("'1.5'", {"type": "number"}, "must be a number"),
    ],
)
def test_a_setting_that_does_not_fit(tmp_path, written, schema, said):
    with pytest.raises(tablerules.RulesetError, match=said):
        given(tmp_path, written, schema)


def test_a_schema_is_read_by_its_own_draft(tmp_path):
    pair = {"items": [{"type": "string"}, {"type": "number"}]}
    assert list(given(tmp_path, "[a, 0.5]", pair, **{"$schema": DRAFT_7})) == ["a", Fraction(1, 2)]
    with pytest.raises(tablerules.RulesetError, match="item 2 of `x` must be a number"):
        given(tmp_path, "[a, b]", pair, **{"$schema": DRAFT_7})
    with pytest.raises(tablerules.RulesetError, match="ours.yaml:8"):
        given(tmp_path, "2", {"maximum": 2, "exclusiveMaximum": True}, **{"$schema": DRAFT_4})


@pytest.mark.parametrize("bad", [{"type": "numbr"}, {"$ref": "#/$defs/lost"}, {"default": {1}}, {"pattern": 3}])
def test_a_broken_schema_is_named_at_once_and_spoils_nothing_else(bad):
    old = {"$schema": DRAFT_7, "dependencies": {"a": ["b"]}}
    registry = Registry.load([plugin([], bad=bad, old=old)], quietly=True)
    assert ["the step `bad`" in str(each) for each in registry.problems] == [True]
    schema = full_schema(registry)
    Draft202012Validator.check_schema(schema)

    def fits(name, **settings):
        document = {"format": 1, "game": "g", "phases": {"game": [{"use": name, "with": settings}]}}
        return Draft202012Validator(schema).is_valid(document)

    assert (fits("bad"), fits("old", a=1, b=1), fits("old", a=1), fits("roll_off")) == (True, True, False, False)


@pytest.mark.parametrize("name", ["tablerules_bots", "my_bots"])
def test_a_hook_under_a_cache_is_called_or_reported(name):
    hook = hookimpl(specname="tablerules_bots")(functools.cache(lambda: {"mine": print}))
    registry = Registry.load([SimpleNamespace(**{name: hook}, tablerules_steps=hookimpl(lambda: {}))], quietly=True)
    # Some versions of pluggy find it.
    assert "mine" in registry.names("bots") or f"`{name}` would never be called" in str(registry.problems[0])
