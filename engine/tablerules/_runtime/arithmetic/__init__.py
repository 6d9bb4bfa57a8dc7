"""A solver for puzzles in which a target number is made from cards or dice, as in the game of 24.

An `Arithmetic` says which operators, brackets and modifier cards are allowed. Start with `puzzle.py`: a `Puzzle` checks
a typed answer (`syntax`, `judge`), and counts, lists or picks among all answers (`search`). `stepwise` offers the next
card or sign to somebody who builds an answer by taps. All numbers are exact. It may import `_runtime.model`, `plugin`
and `_base`.
"""

from tablerules._runtime.arithmetic.model import (
    MODIFIERS,
    OPERATORS,
    Arithmetic,
    Equation,
    NotArithmetic,
    Operand,
    Wrong,
)
from tablerules._runtime.arithmetic.puzzle import Puzzle
from tablerules._runtime.arithmetic.stepwise import Stepwise

__all__ = [
    "MODIFIERS",
    "OPERATORS",
    "Equation",
    "Operand",
    "NotArithmetic",
    "Puzzle",
    "Arithmetic",
    "Stepwise",
    "Wrong",
]
