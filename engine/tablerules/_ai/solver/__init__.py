"""Exact values and best play, for any game that is small enough.

Start at `solving`, which takes a `Problem` and picks the method. A game of perfect information becomes a graph of
states (`transitions`, `state_graph`), which is solved by `value_iteration`. A game with secrets becomes a tree with
information sets (`game_tree`), which is solved by CFR+ (`cfr`). `symmetry` and `lazy_shuffle` shrink the game first.
`plugin_steps` finds what plugins use of the table, and `trials` plays a few games to refuse the hopeless quickly.

This package may import all that `_ai` may, but not `_ai.bots`. NumPy is imported only once a game may be small enough.
"""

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
