"""What a puzzle is made of: its set-up, its items, and the answers and refusals that it gives."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tablerules._base import limits
from tablerules._base.errors import PlayFault
from tablerules._base.text import listed

__translated__ = True  # To WebAssembly: see docs/native.md.

MODIFIERS: dict[str, Fraction] = {
    "double": Fraction(2),
    "halve": Fraction(1, 2),
    "triple": Fraction(3),
    "third": Fraction(1, 3),
    "quadruple": Fraction(4),
    "quarter": Fraction(1, 4),
}
OPERATORS = ("add", "subtract", "multiply", "divide")
SIGNS = dict(zip(OPERATORS, "+-*/", strict=True))


@dataclass(frozen=True)
class Arithmetic:
    """The arithmetic that a move allows. Modifier cards come last, and act on the whole total."""

    operators: tuple[str, ...] = ("add",)
    mix: bool = True
    """If false, an answer has one kind of operator and one kind of modifier."""
    brackets: bool = False
    """Free brackets and the usual precedence. Without them an answer is worked from left to right."""
    reuse: bool = False
    most: int | None = None
    """The most items in an answer. Here and in `least`, modifier cards count, and so does each reuse."""
    least: int = 1
    shortest: bool = False
    """List only one answer, with the fewest items. Every right one is still accepted."""

    def problem(self) -> str | None:
        """Why this set-up can never be searched, and which key to add or change."""
        if unknown := [name for name in self.operators if name not in OPERATORS]:
            return f"`{unknown[0]}` is not an operator; `operators` may hold {listed(OPERATORS)}"
        if not self.operators:
            return f"`operators` is empty; give it one or more of {listed(OPERATORS)}"
        if self.least < 1:
            return "`at_least` must be 1 or more"
        if self.most is not None and self.most < self.least:
            return f"`at_most` must be {self.least} or more, or nothing can be an answer"
        if self.reuse and self.most is None and not self.shortest:
            return "with `reuse` the list of answers may have no end; add `at_most: 4`, say, or `list: shortest`"
        return None

    @cached_property
    def signs(self) -> str:
        return "".join(sign for name, sign in SIGNS.items() if name in self.operators)


class Operand(NamedTuple):
    """A card or a die."""

    label: str
    """How an answer writes it."""
    name: str
    """Also accepted when typed, and then picks this very item."""
    values: tuple[int, ...]
    """What it may count as. Those of a modifier card are ignored."""
    modifiers: tuple[str, ...] = ()


class Equation(NamedTuple):
    """A right answer. Judging its `text` gives the same answer again."""

    text: str
    used: tuple[int, ...]
    """Indexes into the items, rising, each once."""
    size: int
    """How many items it writes, with modifier cards and each reuse."""


class NotArithmetic(Exception):
    """Typed text that can't be read as arithmetic. The reason reads on from the text: "`6*` ends too soon"."""


class Wrong(Exception):
    """Well-formed arithmetic that is not an answer. The reason reads on from the text: "`4+5` makes 9, not 10"."""


class Kind(NamedTuple):
    """Items that an answer can't tell apart. Kinds sort into the order in which a sum writes them."""

    order: int
    label: str
    values: tuple[int, ...]
    modifiers: tuple[str, ...]


Stock = tuple[tuple[Kind, int], ...]
"""Kinds in order, each with how many there are."""


class WorkMeter:
    """Counts the work of one search, in the units of the work limit."""

    def __init__(self, setup: Arithmetic) -> None:
        self.setup, self.left = setup, limits.WORK

    def refill(self) -> None:
        self.left = limits.WORK

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise self.too_much()

    def too_much(self) -> PlayFault:
        """The fault to raise when a search passes the limit, with advice on how to narrow it."""
        setup = self.setup
        remedy = "add `at_most: 4`, say" if setup.most is None else f"make `at_most` less than {setup.most}"
        other = "" if setup.shortest else ", or add `list: shortest`"
        return PlayFault(f"this arithmetic has too many possibilities to search; {remedy}{other}")
