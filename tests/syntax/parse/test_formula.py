import ast
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablerules._base.errors import Place, RulesetError, Source
from tablerules._syntax.parse.document import read_document
from tablerules._syntax.parse.files import make_source
from tablerules._syntax.parse.formula import parse_assignment, parse_formula, parse_signature, parse_template
from tablerules._syntax.parse.nodes import Scalar


def scalar(text):
    """The text as a block scalar, so that its columns are its offsets plus one."""
    return Scalar(text, text, Place(Source("f", f"|\n{text}")))


def shape(term):
    if term.kind in ("name", "literal"):
        return term.value if term.kind == "name" else repr(term.value)
    return f"({' '.join([term.value or term.kind, *map(shape, term.args)])})"


def slip(parse, text):
    with pytest.raises(RulesetError) as caught:
        parse(scalar(text))
    (fault,) = caught.value.faults
    return fault.place.column, f"{fault.message} {fault.hint}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("order or total and index in notes", "(or order (and total (in index notes)))"),
        ("iffy if forty else elsewhere", "(choice forty iffy elsewhere)"),
        ("a or b or c", "(or a b c)"),
        ("x in 1 to n + 1", "(in x (to 1 (+ n 1)))"),
        ("1 < a <= 3", "(and (< 1 a) (<= a 3))"),
        ("not a not in b", "(not (not in a b))"),
        ("card == 10D or card == 2C", "(or (== card 10D) (== card 2C))"),
        ("dé + 骰子 + पासा", "(+ (+ dé 骰子) पासा)"),
        ('[true, False, none, None, null, \'a "b\', "", 010,]', "(list True False None None None 'a \"b' '' 10)"),
        ("p.holds(K, 2).x[0]", "(index (x (holds p K 2)) 0)"),
        ("c for c in a if c for d in b if d if e", "(each c (c a) (if c) (d b) (if d) (if e))"),
        ("[a if b else c for c in d]", "(each (choice b a c) (c d))"),
        ("sum(c for c in a)", "(sum (each c (c a)))"),
        ("f() + []", "(+ (f) (list))"),
        ("+2", "2"),
    ],
)
def test_shapes(text, expected):
    assert shape(parse_formula(scalar(text))) == expected


def test_decimals_are_exact():
    assert parse_formula(scalar("0.1")).value == Fraction(1, 10)
    assert type(parse_formula(scalar("2.0")).value) is int


def test_terms_span_their_text():
    text = " (a + b) * f(c.d, [1])[0] "
    spans = [text[term.start : term.end] for term in parse_formula(scalar(text)).walk()]
    assert spans == [text.strip(), "(a + b)", "a", "b", "f(c.d, [1])[0]", "f(c.d, [1])", "c.d", "c", "[1]", "1", "0"]


SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.USub: "-"}
SYMBOLS |= {ast.Not: "not", ast.And: "and", ast.Or: "or", ast.Eq: "==", ast.LtE: "<=", ast.In: "in"}
SYMBOLS |= {ast.NotIn: "not in"}


def python_shape(node):
    def group(head, *args):
        return f"({' '.join([head, *map(python_shape, args)])})"

    match node:
        case ast.BinOp():
            return group(SYMBOLS[type(node.op)], node.left, node.right)
        case ast.UnaryOp():
            return group(SYMBOLS[type(node.op)], node.operand)
        case ast.BoolOp():
            return group(SYMBOLS[type(node.op)], *node.values)
        case ast.IfExp():
            return group("choice", node.test, node.body, node.orelse)
        case ast.Subscript():
            return group("index", node.value, node.slice)
        case ast.Compare():
            sides = [node.left, *node.comparators]
            links = [group(SYMBOLS[type(op)], *sides[at : at + 2]) for at, op in enumerate(node.ops)]
            return links[0] if len(links) == 1 else f"(and {' '.join(links)})"
    return ast.unparse(node)


FORMS = [f"{{}} {op} {{}}" for op in ("+", "-", "*", "/", "//", "%", "and", "or", "==", "<=", "in", "not in")]
FORMS += ["-{}", "not {}", "({})", "{} if {} else {}", "a[{}]"]
FORMULAS = st.recursive(
    st.sampled_from(["a", "order", "7"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner, inner),
    max_leaves=20,
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(FORMULAS)
def test_operators_bind_as_in_python(text):
    try:
        expected = python_shape(ast.parse(text, mode="eval").body)
    except SyntaxError:
        with pytest.raises(RulesetError):
            parse_formula(scalar(text))
    else:
        assert shape(parse_formula(scalar(text))) == expected


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("a = 1", 3, "`==`"),
        ("a === 1", 3, "write `==`"),
        ("a => 1", 3, "`>=`"),
        ("a =< 1", 3, "`<=`"),
        ("a <> 1", 3, "`!=`"),
        ("a > = 1", 3, "no space"),
        ("a && b", 3, "`and`"),
        ("a || b", 3, "`or`"),
        ("a and !b", 7, "`not`"),
        ("a AND b", 3, "`and`"),
        ("NOT a", 1, "`not`"),
        ("a ** 2", 3, "no powers"),
        ("1..6", 2, "`1 to 6`"),
        ("a × 2", 3, "`*`"),
        ("a x 2", 3, "`*`"),
        ("2(a)", 2, "`*`"),
        ("a == 10♦", 8, "`10D`"),
        ("a == “b”", 6, "straight quotes"),
        ("a ==\xa0b", 5, "non-breaking space"),
        ("a == 'b", 6, "never closed"),
        ("f(a, g(b)", 2, "never closed"),
        ("f(a]", 4, "write `)`"),
        ("a)", 2, "closes nothing"),
        ("a if b", 3, "no `else`"),
        ("f(a if b)", 5, "no `else`"),
        ("if a then b", 1, "`a if condition else b`"),
        ("a ? b : c", 3, "`a if condition else b`"),
        ("a is none", 3, "`==`"),
        ("a not b", 3, "`not in`"),
        ("a +", 3, "stops after `+`"),
        ("a and", 3, "stops after `and`"),
        ("a > 1 and < 5", 11, "say again"),
        ("me.", 3, "follow the dot"),
        ("a.to", 2, "meaning of its own"),
        ("1, 2", 2, "square brackets"),
        ("max(c for c in a, 0)", 17, "brackets of its own"),
        ("c for c of a", 9, "then `in`"),
        ("c for a, b in x", 8, "one name"),
        ("c for c in a where c", 14, "write `if`"),
        ("a += 1", 3, "`set`"),
        ("all done", 5, "between `all` and `done`"),
        ("{a}", 1, "no braces"),
        ("", 1, "missing"),
        ("9" * 101, 1, "100 digits"),
    ],
)
def test_a_mistake_gets_its_place_and_a_hint(text, column, words):
    found, said = slip(parse_formula, text)
    assert (found, words in said) == (column, True), said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a" * 2001, "2,000 characters"),
        ("+".join("1" * 101), "100 levels"),
        ("-" * 1999 + "1", "100 levels"),
        ("[" * 1000 + "]" * 1000, "100 levels"),
        ("a" + " for a in b" * 150, "100 levels"),
        ("1<(" * 40 + "1" + ")<1" * 40, "too many comparisons"),
    ],
    ids=["long", "sum", "signs", "lists", "loops", "chains"],
)
def test_limits(text, words):
    assert words in slip(parse_formula, text)[1]


def test_the_limits_admit_what_is_just_inside():
    for text in ("a" * 2000, "+".join("1" * 100), "<".join("1" * 1000), "(" * 999 + "1" + ")" * 999):
        assert parse_formula(scalar(text)).end == len(text)


def test_a_fault_in_a_folded_formula_is_on_its_own_line():
    document = read_document(make_source("f", "is: >\n  a and\n  b = 2\n"))
    with pytest.raises(RulesetError, match="f:3:5"):
        parse_formula(document["is"])


@pytest.mark.parametrize("operator", ["=", "+=", "-=", "*=", "/="])
def test_assignments(operator):
    found = parse_assignment(scalar(f"me.sheet[box]{operator}-a == b"))
    assert (shape(found.target), found.operator) == ("(index (sheet me) box)", operator)
    assert shape(found.value) == "(== (- a) b)"


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("a == 1", 3, "write `=`"),
        ("a", 2, "`total += 1`"),
        ("a to 5", 3, "`total += 1`"),
        ("a + 1", 3, "`total += 1`"),
        ("a++", 2, "`+= 1`"),
        ("f(a) = 1", 1, "can't be set"),
        ("a =", 3, "stops after"),
        ("a = 1; b = 2", 6, "step of its own"),
    ],
)
def test_faulty_assignments(text, column, words):
    found, said = slip(parse_assignment, text)
    assert (found, words in said) == (column, True), said


def test_templates():
    text = "{me}'s {{roll}} is {a + 1}{'}'}."
    pieces = parse_template(scalar(text))
    written = [each if isinstance(each, str) else [text[each.start : each.end]] for each in pieces]
    assert written == [["me"], "'s {roll} is ", ["a + 1"], ["'}'"], "."]
    assert text[pieces[2].args[1].start] == "1"
    assert [slip(parse_template, each)[0] for each in ("a {b", "a } b", "ab {c = 1}", "a {}")] == [3, 3, 7, 4]


def test_signatures():
    assert parse_signature(scalar("bust")) == parse_signature(scalar("bust()")) == ("bust", ())
    assert parse_signature(scalar("full-house (a,b )")) == ("full-house", ("a", "b"))
    faulty = ("f(a, a)", "f(a,)", "f(in)", "my rule", "f(a", "2x")
    assert [slip(parse_signature, each)[0] for each in faulty] == [6, 5, 3, 1, 1, 1]
