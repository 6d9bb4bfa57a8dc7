"""Typed arithmetic: what is accepted, and the reason given for the rest."""

import random
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablerules._runtime.arithmetic import Arithmetic, NotArithmetic, Operand, Puzzle, Wrong
from tests.support.arithmetic_oracle import ALL, CODE, ONCE, PILES, cards, faces

NAMES = "AS AH 2S 3S 4S 5H 5D 6S 10D QS KS KH"
HAND = cards(NAMES)
WILD = cards(NAMES + " JK JK", high=True, triple=True)
FACES = faces(6, 4, 1, 1, 2)


@pytest.mark.parametrize(
    ("total", "typed", "text"),
    [
        (10, "10", "10"),
        (10, "5+5", "5+5"),
        (10, "2+3+5", "5+3+2"),
        (10, "Q-2", "Q-2"),
        (10, "5*K", "5*K"),
        (8, "10-A-A", "10-A-A"),
        (2, "(5+3)/K/K", "(5+3)/K/K"),
        (2, "5+3/K/K", "(5+3)/K/K"),
        (6, "Q/K", "Q/K"),
        (6, "3*K", "3*K"),
        (2, " ( (3 + 5) ÷ k ) / K ", "(5+3)/K/K"),
        (10, "q − 2", "Q-2"),
        (10, "5xk", "5*K"),
        (10, "5 × K♠\ufe0f", "5*KS"),
        (10, "5 ♥ X k", "5H*K"),
        (10, "5+5d", "5+5"),
        (10, "2+(5+3)", "5+3+2"),
        (7, "10-A-2", "10-2-A"),
    ],
)
def test_legal_piles(total, typed, text):
    puzzle = Puzzle(PILES, HAND, total)
    answer = puzzle.judge(typed)
    assert answer.text == text
    assert puzzle.judge(text) == answer


@pytest.mark.parametrize(
    ("total", "typed", "reason"),
    [
        (10, "4+5", "makes 9, not 10"),
        (8, "10+2-4", "mixes adding and subtracting"),
        (2, "5/K", "makes 5/2, not 2"),
        (6, "6*K/K", "mixes doubling and halving"),
        (6, "K*3", "has a king first"),
        (6, "2*3", "multiplies plain cards"),
        (2, "6/3", "divides plain cards"),
        (2, "K*K", "has no total for a king"),
        (2, "K", "has no total for a king"),
        (8, "3*K+2", "has a king before the total is made"),
        (8, "2+(3*K)", "has a king before the total is made"),
        (8, "6+K", "K is only for doubling or halving: write *K or /K"),
        (7, "10-(5-2)", "brackets that change the order"),
        (8, "4+4", "uses 4 too often: there is only one"),
        (10, "5H+5H", "uses 5H too often"),
        (11, "J", "uses J, which is not there"),
        (10, "2-Q", "makes -10, not 10"),
    ],
)
def test_refused_piles(total, typed, reason):
    with pytest.raises(Wrong, match=re.escape(reason)):
        Puzzle(PILES, HAND, total).judge(typed)


def test_a_name_picks_that_very_card_and_a_label_takes_what_is_left():
    hand = cards("5H 5D 5S")
    assert [Puzzle(PILES, hand, 5).judge(name).used for name in ("5H", "5D", "5♠")] == [(0,), (1,), (2,)]
    assert Puzzle(PILES, hand, 10).judge("5+5D").used == (0, 1)


@pytest.mark.parametrize(
    ("total", "typed"), [(2, "A-Q"), (7, "JK"), (9, "3*K"), (9, "a*k*k"), (0, "JK-JK"), (7, "A/K")]
)
def test_cards_count_as_whatever_works(total, typed):
    assert Puzzle(PILES, WILD, total).judge(typed).text == typed.upper()


@pytest.mark.parametrize(
    ("total", "typed", "reason"), [(12, "2*K*K", "makes 8 or 18, not 12"), (3, "JK+Q", "can't make 3, whatever")]
)
def test_cards_of_several_values_can_still_miss(total, typed, reason):
    with pytest.raises(Wrong, match=reason):
        Puzzle(PILES, WILD, total).judge(typed)


def test_an_x_inside_a_name_does_not_multiply():
    items = [Operand("six", "six", (6,)), *faces(2)]
    assert Puzzle(ONCE, items, 12).judge("Six x 2").text == "six*2"


def test_cards_that_share_a_label_but_not_a_value_go_by_name():
    puzzle = Puzzle(Arithmetic(), [Operand("Q", "QS", (13,)), Operand("Q", "QH", (12,))], 13)
    assert [answer.text for answer in puzzle] == ["QS"]
    with pytest.raises(Wrong, match="could be QH or QS"):
        puzzle.judge("Q")


def test_without_brackets_the_work_goes_from_left_to_right():
    assert Puzzle(Arithmetic(ALL), faces(2, 3, 4), 20).judge("2+3*4").text == "(3+2)*4"
    assert Puzzle(Arithmetic(ALL, brackets=True), faces(2, 3, 4), 14).judge("2+3*4").text == "2+3*4"
    with pytest.raises(Wrong, match="makes 20 from left to right, not 14"):
        Puzzle(Arithmetic(ALL), faces(2, 3, 4), 14).judge("2+3*4")


@pytest.mark.parametrize(("typed", "size"), [("6*4+1", 3), ("(4+1)*(4+1)", 4), ("1+4/(1/6)", 4)])
def test_right_claims(typed, size):
    assert Puzzle(CODE, FACES, 25).judge(typed).size == size


@pytest.mark.parametrize(
    ("setup", "typed", "reason"),
    [
        (CODE, "5*5", "uses 5, which is not there"),
        (CODE, "24+1", "digits can't be run together"),
        (CODE, "6/(1-1)", "division by zero"),
        (CODE, "6*4", "makes 24, not 25"),
        (CODE, "9" * 1999, "not there"),
        (ONCE, "(4+1)*(4+1)", "uses 4 too often"),
        (Arithmetic(ALL, brackets=True, least=4), "6*4+1", "too few"),
        (Arithmetic(ALL, brackets=True, most=2), "6*4+1", "the most allowed is 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_wrong_claims(setup, typed, reason):
    with pytest.raises(Wrong, match=reason):
        Puzzle(setup, FACES, 25).judge(typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("6*", "ends too soon"),
        ("-1+6", "needs a number before `-`"),
        ("2 3", "needs a sign"),
        ("1 2", "needs a sign"),
        ("1.5", "only whole numbers"),
        ("6**2", "needs a number"),
        ("()", "needs a number"),
        (" ", "is empty"),
        ("(6", "never closed"),
        ("6)", "never opened"),
        ("5+hello", "uses HELLO"),
        ("6\x1b", r"has `\x1b`"),
        ("1+" * 1000 + "1", "too long"),
        ("(" * 101 + "1" + ")" * 101, "too deep"),
        ("6*" * 900 + "6", "too large"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_text_that_is_no_arithmetic(typed, reason):
    with pytest.raises(NotArithmetic, match=re.escape(reason)):
        Puzzle(CODE, FACES, 25).judge(typed)


def test_the_longest_and_deepest_texts_are_judged():
    assert Puzzle(CODE, FACES, 1000).judge("+".join("1" * 1000)).size == 1000
    assert Puzzle(CODE, FACES, 101).judge("1+1*(" * 100 + "1" + ")" * 100).size == 201


def test_too_many_wild_cards_are_refused_rather_than_worked_out():
    with pytest.raises(NotArithmetic, match="too many ways"):
        Puzzle(CODE, cards("JK"), 7).judge("+".join(["(JK/JK+JK/JK)"] * 9))


def test_values_agree_with_python():
    chance = random.Random(5)

    def expression(depth):
        if not depth or chance.random() < 0.2:
            return chance.choice("01246")
        text = expression(depth - 1) + chance.choice("+-*/") + expression(depth - 1)
        return f"({text})" if chance.random() < 0.5 else text

    def worked(text):
        return eval(re.sub(r"\d", r"Fraction(\g<0>)", text), {"Fraction": Fraction})

    shown = faces(0, 1, 2, 4, 6)
    for text in (expression(4) for _ in range(300)):
        try:
            value = worked(text)
        except ZeroDivisionError:
            with pytest.raises(Wrong, match="division by zero"):
                Puzzle(CODE, shown, 1).judge(text)
            continue
        answer = Puzzle(CODE, shown, value).judge(text)
        assert worked(answer.text) == value
        assert Puzzle(CODE, shown, value).judge(answer.text) == answer
        with pytest.raises(Wrong, match=f"makes {value}, not"):
            Puzzle(CODE, shown, value + 1).judge(text)


WORDS = st.sampled_from(["1", "2", "4", "6", "0", "12", "K", "kh", "A", "JK", "5♥", "Q"])
SIGNS = st.sampled_from("+-*/x×÷−")
SUMS = st.builds(lambda first, rest: first + "".join(map("".join, rest)), WORDS, st.lists(st.tuples(SIGNS, WORDS)))
SOUND = SUMS | st.builds("({}){}({}{}({}))".format, SUMS, SIGNS, SUMS, SIGNS, SUMS)
JUMBLED = st.lists(WORDS | SIGNS | st.sampled_from("() .²٣ß\0\n")).map("".join)


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(SOUND | JUMBLED | st.text(), st.sampled_from([1, 1, 1, 30, 400]))
def test_any_text_is_answered_or_refused_with_a_short_reason(text, times):
    text = "+".join([text] * times)
    for setup, items in [(PILES, WILD), (CODE, FACES), (ONCE, WILD), (Arithmetic(ALL, reuse=True, most=4), WILD)]:
        puzzle = Puzzle(setup, items, 6)
        try:
            answer = puzzle.judge(text)
        except (NotArithmetic, Wrong) as refusal:
            assert 0 < len(str(refusal)) < 1000
            assert not re.search("[\0-\x1f\x7f-\x9f]", str(refusal))
        else:
            assert puzzle.judge(answer.text) == answer
