"""YAML that the standard allows and PyYAML doesn't, and the edge of the limit on nesting."""

import pytest

from tablerules import RulesetError
from tablerules._base import limits
from tablerules._syntax.parse.document import read_document
from tablerules._syntax.parse.files import make_source
from tablerules._syntax.parse.nodes import plain


def read(text):
    return plain(read_document(make_source("ours.yaml", text)))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: [{say: Again?}]", [{"say": "Again?"}]),
        ("a: {say: Again ? Really??, to: me}", {"say": "Again ? Really??", "to": "me"}),
        ("a: [Who?, 'Me?']", ["Who?", "Me?"]),
        ("a: {? b : c}", {"b": "c"}),
        ("a:\t50", 50),
        ("a: \t 50\t# fifty", 50),
        ("a:\t{b:\t1,\tc: [1,\t2]}", {"b": 1, "c": [1, 2]}),
        ("a: x\t+\t1", "x\t+\t1"),
        ("a: 'x\ty?'", "x\ty?"),
        ("a: |\n  x\ty?\n", "x\ty?\n"),
    ],
)
def test_question_marks_and_tabs_between_words(text, value):
    assert read(text) == {"a": value}


@pytest.mark.parametrize(("text", "hint"), [("a:\n\tb: 1", "two for each level"), ("a:\n  -\tb: 1", "after the dash")])
def test_a_tab_that_would_set_the_indent_is_refused(text, hint):
    with pytest.raises(RulesetError, match=hint):
        read(text)


@pytest.mark.parametrize("inside", ["1", "*one"])
def test_the_limit_on_nesting_is_exact(inside):
    def nested(levels):
        return f"one: &one 1\na: {'[' * (levels - 1)}{inside}{']' * (levels - 1)}"

    assert read(nested(limits.NESTING))
    with pytest.raises(RulesetError, match="the limit is 40 levels"):
        read(nested(limits.NESTING + 1))
