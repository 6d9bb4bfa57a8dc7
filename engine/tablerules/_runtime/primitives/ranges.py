"""Choosing a whole number from a range that may be far too wide to list."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from tablerules._base import limits
from tablerules._base.errors import IllegalMove
from tablerules._runtime.primitives.functions import whole

__translated__ = True  # To WebAssembly: see docs/native.md.

_WHOLE = re.compile(r"-?([0-9]+|[0-9]{1,3}(,[0-9]{3})+)")
_SEARCH = 10_000
"""How many numbers are put to a move's condition, to tell a player which will do."""


class NumberRange:
    """The `ChoiceSpace` of the whole numbers from `low` to `high`."""

    def __init__(self, low: Any, high: Any) -> None:
        self.low, self.high = whole(low, "the start of a range"), whole(high, "the end of a range")

    def __bool__(self) -> bool:
        return self.low <= self.high

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.low, self.high + 1))

    def __str__(self) -> str:
        return f"{self.low} to {self.high}" if self.low < self.high else str(self.low)

    def count(self) -> int:
        return max(0, self.high - self.low + 1)

    def pick(self, index: int) -> int:
        return self.low + index

    def extremes(self) -> list[Any]:
        return [self.low, self.high] if self else []

    def read(self, text: str) -> int:
        if not self:
            raise IllegalMove("There is no number to choose now.")
        is_whole = len(text) <= limits.DIGITS and _WHOLE.fullmatch(text)
        if is_whole and self.low <= (number := int(text.replace(",", ""))) <= self.high:
            return number
        wanted = f"a whole number from {self}" if self.low < self.high else str(self)
        raise IllegalMove(f"Choose {wanted}" + (f", not `{text[:60]}`." if text else "."))

    def following(
        self, parts: Sequence[str], allowed: Callable[[Any], bool] | None, racing: bool
    ) -> Iterator[tuple[str, range, bool]]:
        """What may come next in a move that is built a part at a time: each unbroken stretch of `allowed` numbers.

        Only so many numbers are tried. Those past them follow as one stretch.
        """
        if parts or not self:
            return
        untried = min(self.low + _SEARCH, self.high + 1) if allowed else self.low
        for will_do, numbers in groupby(range(self.low, untried), allowed):
            if will_do:
                stretch = list(numbers)
                yield str(stretch[0]), range(stretch[0], stretch[-1] + 1), True
        if untried <= self.high:
            yield str(untried), range(untried, self.high + 1), allowed is None

    def climb(self, start: int, is_better: Callable[[int, int], bool]) -> int:
        """Hill climbing from `start`, with a step that halves each time. If there is one peak, this finds it."""
        step = self.count()
        while step > 1:
            step = (step + 1) // 2
            for number in (start - step, start + step):
                if self.low <= number <= self.high and is_better(number, start):
                    start = number
        return start
