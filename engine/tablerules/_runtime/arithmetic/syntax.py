"""The parser and printer for typed arithmetic, whose syntax tree is a `Chain`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any, NamedTuple

from tablerules._base import limits
from tablerules._base.text import printable
from tablerules._base.value_types import SUIT_LETTERS
from tablerules._runtime.arithmetic.model import Kind, NotArithmetic

if TYPE_CHECKING:
    from lark import Lark

__translated__ = True  # To WebAssembly: see docs/native.md.


class Chain(NamedTuple):
    """Terms worked from left to right. The first term's sign is always `+`."""

    links: tuple[tuple[str, Term], ...]


Term = str | Chain

_PLAIN = SUIT_LETTERS | str.maketrans("×·÷−–[]{}", "**/--()()")
_SIGN_WORDS = {"PLUS": "+", "MINUS": "-", "TIMES": "*", "OVER": "/", "DIVIDED BY": "/", "EQUALS": "=", "MAKES": "="}
_LOOSE_SUIT = re.compile(r"\b(\w+)\s+([SHDC])(?=X|\b)")


def fold(text: str) -> str:
    """Text with one spelling for each letter, sign and suit."""
    return text.translate(_PLAIN).upper()


def is_word(text: str) -> bool:
    """Whether it is all letters and digits, and so can stand between signs."""
    return bool(re.fullmatch(r"\w+", text))


def parse(text: str, known: Collection[str]) -> tuple[Chain, str]:
    """Parse text into a chain, with a chain inside for each bracket, and the total that it is said to make, if any.

    `known` holds the folded words for the items.
    """
    from lark import UnexpectedCharacters, UnexpectedToken

    check_limits(fold(text))
    text = _LOOSE_SUIT.sub(lambda m: m[1] + m[2] if m[1] + m[2] in known else m[0], fold(text))
    text = re.sub(
        rf"(?<=[\s)])({'|'.join(_SIGN_WORDS)})\b", lambda m: m[0] if m[0] in known else _SIGN_WORDS[m[0]], text
    )
    if "X" in text:
        # An x multiplies, unless it is a letter of an item's own word.
        spared = sorted((word for word in known if "X" in word), key=len, reverse=True)
        text = re.sub("|".join([*map(re.escape, spared), "X"]), lambda m: m[0] if m[0] in spared else "*", text)
    try:
        return _parser().parse(text)  # type: ignore[return-value]
    except UnexpectedCharacters as error:
        hint = ": only whole numbers can be written" if error.char in ".," else ""
        raise NotArithmetic(f"has `{printable(error.char)}`, which is no part of this arithmetic{hint}") from None
    except UnexpectedToken as error:
        raise NotArithmetic(_misplaced(text, error.token)) from None


def check_limits(text: str) -> None:
    """Refuses text that is too long, or whose brackets are too deep or don't pair up."""
    if len(text) > limits.FORMULA_LENGTH:
        raise NotArithmetic(f"is too long: the limit is {limits.FORMULA_LENGTH:,} characters")
    depth = 0
    for bracket in re.findall(r"[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            raise NotArithmetic("closes a bracket that was never opened")
        if depth > limits.FORMULA_DEPTH:
            raise NotArithmetic(f"is too deep: the limit is {limits.FORMULA_DEPTH} brackets inside each other")
    if depth:
        raise NotArithmetic("opens a bracket that is never closed")


def _misplaced(text: str, token: Any) -> str:
    if token.type == "$END":
        return f"ends too soon: a number must follow `{text.rstrip()[-1]}`" if text.strip() else "is empty"
    if token == "=" and text.count("=") > 1:
        return "has more than one `=`"
    return f"needs a number before `{token}`"


@cache
def _parser() -> Lark:
    from lark import Lark, Transformer

    class Build(Transformer[Any, Any]):
        chain = staticmethod(_chain)
        answer = staticmethod(_answer)

    grammar = resources.files("tablerules.grammars").joinpath("arithmetic.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="answer", parser="lalr", lexer="basic", transformer=Build())


def _chain(parts: list[Any]) -> Chain:
    found: list[tuple[str, Term]] = []
    sign = "+"
    for part in parts:
        if getattr(part, "type", "") == "SIGN":
            sign = str(part)
            continue
        term = part if isinstance(part, Chain) else str(part)
        if not sign and isinstance(term, str) and isinstance(found[-1][1], str):
            raise NotArithmetic(f"needs a sign, such as +, before `{term[:20]}`")
        if not sign and found[-1][0] == "/":
            ways = [*found, ("*", term)], [*found[:-1], ("/", Chain((("+", found[-1][1]), ("*", term))))]
            one, other = (write(arrange(Chain(tuple(way)), True)) for way in ways)
            raise NotArithmetic(f"could mean `{one}` or `{other}`: say which")
        found, sign = [*found, (sign or "*", term)], ""
    return Chain(tuple(found))


def _answer(sides: list[Chain]) -> tuple[Chain, str]:
    if len(sides) == 1:
        return sides[0], ""
    for working, total in (sides, sides[::-1]):
        if re.fullmatch(r"[0-9]+(/[0-9]+)?", said := write(total)):
            return working, said
    raise NotArithmetic("must have just its total on one side of `=`")


def links(term: Term) -> tuple[tuple[str, Term], ...]:
    return term.links if isinstance(term, Chain) else (("+", term),)


def join(left: Term, sign: str, right: Term) -> Chain:
    return Chain((*links(left), (sign, right)))


def words(term: Term) -> Iterator[str]:
    """The words, from left to right."""
    waiting = [term]
    while waiting:
        each = waiting.pop()
        if isinstance(each, str):
            yield each
        else:
            waiting += [inner for _, inner in reversed(each.links)]


def arrange(term: Term, precedence: bool) -> Term:
    """The typed term without idle brackets and, with `precedence`, with each product as a chain of its own."""
    if isinstance(term, str):
        return term
    parts: list[tuple[str, Term]] = []
    for sign, typed in term.links:
        inner = arrange(typed, precedence)
        if precedence and sign in "*/":
            parts[-1] = parts[-1][0], join(parts[-1][1], sign, inner)
        else:
            parts.append((sign, inner))
    return parts[0][1] if len(parts) == 1 else Chain((*links(parts[0][1]), *parts[1:]))


def ordered(term: Term, kind: Callable[[str], Kind]) -> Chain:
    """The term with the plain sum that opens it in one order: what is added, then what is taken, highest first."""
    parts = links(term)
    run = next((at for at, (sign, each) in enumerate(parts) if sign in "*/" or isinstance(each, Chain)), len(parts))
    return Chain((*sorted(parts[:run], key=lambda link: (link[0], kind(str(link[1])))), *parts[run:]))


def write(term: Term, spelt: Iterator[str] | None = None) -> str:
    """Text that means this term under the usual precedence. `spelt` gives other words to write, in turn."""
    return _write(term, spelt)[0]


def _write(term: Term, spelt: Iterator[str] | None) -> tuple[str, str]:
    """The text, and the last sign that it works."""
    if isinstance(term, str):
        return next(spelt) if spelt else term, ""
    text, last = _write(term.links[0][1], spelt)
    for sign, inner in term.links[1:]:
        right, its_last = _write(inner, spelt)
        if sign in "*/" and last in ("+", "-"):
            text = f"({text})"
        if its_last in ("+", "-") or (its_last and sign in "*/"):
            right = f"({right})"
        text, last = text + sign + right, sign
    return text, last
