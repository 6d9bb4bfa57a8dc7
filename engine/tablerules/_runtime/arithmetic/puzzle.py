"""`Puzzle`, the entry point of the arithmetic solver."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from tablerules._runtime.arithmetic.judge import Judge
from tablerules._runtime.arithmetic.model import Arithmetic, Equation, Operand
from tablerules._runtime.arithmetic.operands import Operands
from tablerules._runtime.arithmetic.search import EquationSearch, WrittenAnswer, search, shortest

__translated__ = True  # To WebAssembly: see docs/native.md.


class Puzzle:
    """A target to make from some items, as a lazy collection of its answers.

    It lists each combination of labels once. A search that would pass the work limit raises `PlayFault`.
    """

    def __init__(self, setup: Arithmetic, items: Sequence[Operand], target: int | Fraction) -> None:
        self.setup, self.items, self.target = setup, tuple(items), target
        self._ratio = target.numerator, target.denominator

    @cached_property
    def _hand(self) -> Operands:
        return Operands(self.items)

    @cached_property
    def _search(self) -> EquationSearch:
        return search(self.setup, self._hand.stock, self._ratio)

    @cached_property
    def _shortest(self) -> tuple[WrittenAnswer, ...]:
        stock = self._hand.stock
        # With reuse it is all one how many there are of a kind, so more puzzles share an answer.
        found = shortest(self.setup, tuple((kind, 1) for kind, _ in stock) if self.setup.reuse else stock, self._ratio)
        return (found,) if found else ()

    def _answer(self, spelt: WrittenAnswer) -> Equation:
        return Equation(spelt.text, self._hand.used(spelt.labels), len(spelt.labels))

    def __bool__(self) -> bool:
        return bool(self._shortest) if self.setup.shortest else self._search.any

    def count(self) -> int:
        """How many answers are listed, without listing them."""
        return len(self._shortest) if self.setup.shortest else self._search.tally.count

    def __iter__(self) -> Iterator[Equation]:
        for spelt in self._shortest if self.setup.shortest else self._search:
            yield self._answer(spelt)

    def pick(self, index: int) -> Equation:
        """The answer at this place in the list, without listing those before it."""
        if not 0 <= index < self.count():
            raise IndexError(f"there is no answer {index} among {self.count()}")
        if self.setup.shortest:
            return self._answer(self._shortest[index])
        return self._answer(self._search.spell(self._search.tally.pick(index)))

    def largest(self) -> Equation | None:
        """A listed answer with the most items."""
        found = next(iter(self._shortest), None) if self.setup.shortest else self._search.largest
        return self._answer(found) if found else None

    def judge(self, text: str) -> Equation:
        """The answer that this text is, listed or not. Raises `NotArithmetic` or `Wrong`."""
        return Judge(self.setup, self._hand, self._ratio).answer(text)
