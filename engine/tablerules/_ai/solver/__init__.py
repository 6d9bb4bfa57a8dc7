"""Exact values and best play, for any game that is small enough. NumPy is imported only once one may be."""

from tablerules._ai.solver.problem import BEST, FULL, QUICK, Budget, Problem, Progress, TooLarge
from tablerules._ai.solver.solutions import EQUAL, Solution
from tablerules._ai.solver.solving import solution, solved

__all__ = [
    "BEST",
    "EQUAL",
    "FULL",
    "QUICK",
    "Budget",
    "Progress",
    "Problem",
    "Solution",
    "TooLarge",
    "solution",
    "solved",
]
