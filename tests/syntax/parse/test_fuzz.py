"""Whatever is read gives a result or a `RulesetError` that can be shown, and nothing else."""

import json
from contextlib import contextmanager

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tablerules._base.errors import Place, RulesetError, Source
from tablerules._compiler.checker.verbs import VERBS
from tablerules._syntax.parse.document import read_document
from tablerules._syntax.parse.files import make_source
from tablerules._syntax.parse.formula import parse_assignment, parse_formula, parse_signature, parse_template
from tablerules._syntax.parse.nodes import Scalar, plain
from tablerules._syntax.parse.schema import load_schema, validate

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)

YAML_PIECES = [
    *"[]{},:-?#&*!|>'\"%@`\\ \t\n\xa0\ufeffé1",
    ": ",
    "- ",
    "\n  ",
    "\na: ",
    "<<: ",
    "&a ",
    "*a",
    "---",
    "...",
]
FORMULA_PIECES = [*"()[]{},.+-*/%<>=!'\" \n\xa0é×01a_", "10D", "==", "+=", "true", "f(", "{{"]
FORMULA_PIECES += [f" {word} " for word in ("a", "and", "or", "not", "in", "to", "if", "else", "for", "is")]
SAMPLE = """\
format: 1
game: g
about: >
  Some words.
table: {a: &a {start: 0}, b: {<<: *a}}
moves:
  m:
    text: "m {a}"
    choose: {c: {one_of: [c for c in a]}}
    do:
      - if: a == 'x'
        then: [{end: m}]
"""


def soup(pieces):
    return st.lists(st.sampled_from(pieces), max_size=14).map("".join)


@contextmanager
def refusal_allowed():
    try:
        yield
    except RulesetError as error:
        assert error.faults and str(error)
        for place in (fault.place for fault in error.faults if fault.place):
            assert 1 <= place.column <= len(place.source.lines[place.line - 1]) + 1


def load(data):
    with refusal_allowed():
        if faults := validate(read_document(make_source("f", data), []), VERBS):
            raise RulesetError(*faults)


@seeded
@given(st.binary(max_size=30) | st.text(max_size=30) | soup(YAML_PIECES).map("a: {}".format) | soup(YAML_PIECES))
def test_any_file(data):
    load(data)


@seeded
@given(st.integers(0, len(SAMPLE)), st.integers(0, 4), st.lists(st.sampled_from(YAML_PIECES), max_size=3))
def test_a_damaged_file(at, cut, pieces):
    load(SAMPLE[:at] + "".join(pieces) + SAMPLE[at + cut :])


@seeded
@given(soup(FORMULA_PIECES) | st.text(max_size=10))
def test_any_formula(text):
    for parse in (parse_formula, parse_assignment, parse_template, parse_signature):
        with refusal_allowed():
            parse(Scalar(text, text, Place(Source("f", f"|\n{text}"))))


KEYS = st.sampled_from(
    ["about", "if", "then", "do", "ask", "deal", "to", "with", "use", "moves", "choose", "one_of", "x"]
)
DATA = st.recursive(
    st.sampled_from([0, 1, True, None, "", "x", "5", "base", "remove"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@seeded
@given(st.sampled_from(sorted(load_schema(VERBS)["properties"])), DATA, st.booleans())
def test_there_is_a_fault_exactly_when_the_schema_refuses(section, data, named):
    whole = {"format": 1, "variant": "v", "of": "g", section: {"name": data} if named else data}
    assert bool(validate(read_document(make_source("f", json.dumps(whole))), VERBS)) != (
        Draft202012Validator(load_schema(VERBS)).is_valid(whole)
    )


@settings(seeded, max_examples=200)
@given(st.text("ab '\"\\\n\t#:é", max_size=30), st.sampled_from([None, "'", '"', "|", ">"]))
def test_text_that_pyyaml_writes_is_read_back_with_its_places(text, style):
    text = f"{text}X"
    written = yaml.dump({"key": text}, default_style=style, width=10, allow_unicode=True)
    document = read_document(make_source("f", written))
    assert plain(document) == {"key": text}
    place = document["key"].place_at(len(text) - 1)
    assert place.source.lines[place.line - 1][place.column - 1] == "X"
