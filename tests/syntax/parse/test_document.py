from dataclasses import replace

import pytest
import yaml

from tablerules._base.errors import RulesetError
from tablerules._base.limits import NESTING, NODES
from tablerules._syntax.parse.document import read_document
from tablerules._syntax.parse.files import make_source
from tablerules._syntax.parse.nodes import plain


def read(text, warnings=None):
    return read_document(make_source("f", text), warnings)


def faults(text):
    with pytest.raises(RulesetError) as caught:
        read(text)
    return caught.value.faults


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *[(text, text) for text in ("on", "off", "yes", "no", "3:2", "2026-13-45", "1.5", "0x10", "1_0", "+2", "٣")],
        ("010", 10),
        ("-7", -7),
        ("9" * 100, 10**100 - 1),
        ("true", True),
        ("False", False),
        ("null", None),
        ("~", None),
        ("", None),
        ("'5'", "5"),
        ('"true"', "true"),
        ("[c for c in me.hand]", "[c for c in me.hand]"),
        ("[max(c, 2) for c in me.hand]", "[max(c, 2) for c in me.hand]"),
        ("[min(a, 'x #y', b), 2]", "[min(a, 'x #y', b), 2]"),
        ("[min(a,  # why (not)\n  b)]", "[min(a,  \n  b)]"),
        (">-\n  Règle\xa0: un", "Règle\xa0: un"),
        ("[c for c in x if c in [J, Q]]", "[c for c in x if c in [J, Q]]"),
        ("[over, seats == [1, [2]] , a[0] > b[1]]", ["over", "seats == [1, [2]]", "a[0] > b[1]"]),
        ("[{a: [1]}, b[0], c: [2], [d[1]]]", [{"a": [1]}, "b[0]", {"c": [2]}, ["d[1]"]]),
        ("[len(a), len(b)]", ["len(a)", "len(b)"]),
        ("[play for keeps]", ["play for keeps"]),
        ("['c for c in x']", ["c for c in x"]),
        ("{a: , 'b':1}", {"a": None, "b": 1}),
    ],
)
def test_values(written, value):
    found = plain(read(f"key: {written}\n")["key"])
    assert (found, type(found)) == (value, type(value))


def test_keys_are_text_and_quoting_is_remembered():
    document = read("on: K\n7: 'K'\ntrue: >\n  K\n")
    assert {key: node.quoted for key, node in document.entries.items()} == {"on": False, "7": True, "true": False}


def test_anchors_and_merge_keys_agree_with_pyyaml_and_share_no_node():
    text = "a: &a {x: [1], y: 2}\nb: &b {y: 3, z: 4}\nc: {y: 5, <<: *a}\nd: {<<: [*a, *b]}\ne: *a\n"
    document = read(text)
    assert plain(document) == yaml.safe_load(text)
    assert len({id(document[key]["x"].items[0]) for key in "acde"}) == 4
    assert len({id(document[key].keys["x"]) for key in "acde"}) == 4


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        ("a: {number: min(a, b)}", "1:20", "comma ends the value"),
        ("a: {about: Points, before bonus, or after.}", "1:20", "in quotes"),
        ("a: {b, c: 1}", "1:5", "name that holds a comma"),
        ("a: {b:1}", "1:6", "`b: 1`"),
        ("a:1\nb: 2", "1:2", "`a: 1`"),
        ("a: 1\nb:2\nc: 3", "2:2", "`b: 2`"),
        ("if: ! done", "1:5", "`not done`"),
        ("if: !done", "1:5", "`not done`"),
        ("if: !empty(x) and y[0]", "1:5", "`not done`"),
        ("a: !!python/object/apply:os.getcwd []", "1:4", "`!`"),
        ("about: Note: this", "1:12", '"Note: this"'),
        ("if: 'K' in ranks", "1:8", "\"'K' in ranks\""),
        ('if: "K" in ranks', "1:8", "'\"K\" in ranks'"),
        ("a:\n  - say: {me} rolls", "2:10", '"{me} rolls"'),
        ("say: {me}", "1:6", '"{me}"'),
        ("say: {me}: hello", "1:6", '"{me}: hello"'),
        ("a: {one_of: me.grid[0]}", "1:20", "holds `[`"),
        ("is: [a, b] + c", "1:5", '"[a, b] + c"'),
        ("is: [[1] + a, b]", "1:5", "if it is a list"),
        ("steps:\n  */roll:\n    count: 1", "2:3", '"*/roll":'),
        ("after: */roll", "1:8", '"*/roll"'),
        ("after: [deal, */roll]", "1:15", '"*/roll"'),
        ("about: `x` is good", "1:8", "needs quotes"),
        ("about: *bold*", "1:8", '"*bold*"'),
        ("if: > 3", "1:5", "needs quotes"),
        ("do: - roll", "1:5", "next line"),
        ("a: 'x\nb: 2\nc: 'y'", "1:4", "never closed"),
        ("a: 'x\nb: 2", "1:4", "never closed"),
        ("about: 'It's mine'", "1:12", "matching quote"),
        ('a: "C:\\qq"', "1:4", "backslash"),
        ("a: [1, 2\nb: 3", "1:4", "not closed"),
        ("a: [1,\n  2,\nb:\n  - 3", "1:4", "not closed"),
        ("a: [1,, 2]", "1:7", "extra comma"),
        ("a:\n\tb: 1", "2:1", "tab"),
        ("a:\n  b: 1\n c: 2", "3:2", "line up"),
        ("a:\n  - b: 1\n  c: 2", "3:3", "line up"),
        ("a: 1\n  b: 2", "2:3", "indented under"),
        ("a: 1\nmoves\nb: 2", "2:1", "no colon"),
        ("if: a and\nb\nc: 2", "2:1", "no colon"),
        ("a:\n\xa0\xa0b: 1", "2:1", "non-breaking space"),
        ("a\xa0: 1", "1:2", "non-breaking space"),
        ("a:\xa01", "1:3", "non-breaking space"),
        ("a:\n  -\xa0b", "2:4", "non-breaking space"),
        ("about: “Note: this”", "1:8", "straight quotes"),
        ("a: b\x1b[0m", "1:5", "U+001B"),
        ('a: "\\ud800"', "1:4", "half a character"),
        ('a: "\\UFFFFFFFF"', "1:7", "too large"),
        ("a: 1\n---\nb: 2", "2:1", "second document"),
        ("# nothing", "1:1", "empty"),
        ("- a", "1:1", "`format: 1`"),
        ("[a]: 1", "1:1", "must be a name"),
        ("a: &name 1\nb: *nmae", "2:4", "did you mean `name`"),
        ("a: &a [*a]", "1:8", "no such value"),
        ("a: {<<: 3}", "1:5", "`<<: *name`"),
        ("a: " + "9" * 101, "1:4", "100 digits"),
    ],
)
def test_a_slip_gets_its_place_and_a_hint(text, where, words):
    (fault,) = faults(text)
    assert str(fault.place) == f"f:{where}"
    assert words in f"{fault.message} {fault.hint}"


def test_a_huge_faulty_line_is_refused():
    assert faults("a: `" + '\\"' * 200_000)[0].place.column == 4


def test_a_key_given_twice_names_both_lines():
    (fault,) = faults("a: 1\nb: 2\n'a': 3\n")
    assert (fault.place.line, fault.also.line) == (3, 1)


def test_one_run_reports_every_fault():
    text = "a: 1\na: 2\nb: Note: this\nfine: 1\nc: 'K' in x\nd: {me} rolls\n*/roll: 1\ne: ! x\n"
    assert [fault.place.line for fault in faults(text)] == [2, 3, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("about: Rule #2", True),
        ("about: #1 rule", True),
        ("about: “Hello”", True),
        ("about: Rule  # why", False),
        ("about: 'Rule #2'", False),
        ("target: 5 #why", False),
        ("about: Règle\xa0; un", False),
    ],
)
def test_warnings(line, warned):
    warnings = []
    read(line, warnings)
    assert [fault.warning for fault in warnings] == [True] * warned


def test_limits_are_exact():
    def nested(levels):
        return "a: " + "[" * (levels - 1) + "]" * (levels - 1)

    read(nested(NESTING))
    assert "40 levels" in faults(nested(NESTING + 1))[0].message
    assert "40 levels" in faults(nested(500))[0].message

    def repeated(extra):
        """The top, two keys and two lists, then 98 items and 200 copies of their list."""
        return f"a: &a [{'1,' * 98}]\nb: [{'*a,' * 200}{'1,' * extra}]"

    spare = NODES - (5 + 98 + 200 * 99)
    read(repeated(spare))
    assert "20,000" in faults(repeated(spare + 1))[0].message


def test_aliases_cannot_get_round_the_limits():
    laughs = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))
    assert "20,000" in faults(laughs)[0].message
    deep = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60))
    assert "40 levels" in faults(deep)[0].message
    assert "too much text" in faults(f"a: &a {'x' * 10_000}\nb: [{'*a,' * 200}]")[0].message


@pytest.mark.parametrize(
    "written",
    [
        "a + b + X + c",
        "a +\n    b\n\n  + X",
        "\n  a +\n  X",
        "&anchor a + X",
        "'it''s ''so''\n   X'",
        '"a\\tb \\"c\\" \\u00e9\\x20 \\\n  \\ d\\\\ X"',
        ">-  # X\n  a +\n\n    b + X\n",
        "|2\n   a\n  # b\n  X\n",
        "[f(a,  \n   X)]",
        "é\xa0骰 X",
    ],
)
def test_place_at_finds_a_character_in_any_style(written):
    text = f"first: 1\nkey: {written}\nlast: 2\n"
    scalar = replace(read(text)["key"])
    before = make_source("f", text).text.rpartition("X")[0].split("\n")
    place, after = (scalar.place_at(scalar.text.index("X") + step) for step in (0, 1))
    assert (place.line, place.column) == (len(before), len(before[-1]) + 1)
    assert (after.line, after.column) == (place.line, place.column + 1)
