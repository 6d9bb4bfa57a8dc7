"""One solver, set up by data, for making a number from cards or dice: it judges, counts, picks and lists."""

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
