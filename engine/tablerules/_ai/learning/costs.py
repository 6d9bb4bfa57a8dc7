"""Counting the learner's work without a clock, so that one seed gives one bot.

The unit is about a microsecond of one core with the native engine. The factors were fitted to the bundled games, where
the count is within a factor of two of the time.
"""

from __future__ import annotations

from typing import NamedTuple

from tablerules._ai.learning.games import GameRecords
from tablerules._ai.learning.self_play import STEPPED, VIEWED, WEIGHED

STEPS_IN_A_UNIT = 10
"""A step is about a microsecond of Python."""
_FOR_A_GAME = 5.0
_FOR_A_CELL = 0.003


class Costs(NamedTuple):
    """What it takes, in one game, to make a move, to encode a view, and to score one more move."""

    move: float
    view: float
    candidate: float

    @classmethod
    def of(cls, price: float, cells: int, term_steps: float, is_native: bool) -> Costs:
        """`price` is the steps in one of the strategy's moves, and `term_steps` those of the terms for one choice."""
        move = 0.1 + price / (STEPS_IN_A_UNIT if is_native else 1)
        return cls(move, move + 1 + cells / 100 + term_steps / 50, 1.1)

    def of_games(self, played: GameRecords) -> float:
        totals = played.rows.sum(axis=0)
        moves = self.move * totals[STEPPED] + self.view * totals[VIEWED] + self.candidate * totals[WEIGHED]
        return float(moves + _FOR_A_GAME * len(played.rows) + _FOR_A_CELL * played.columns.size)


def of_descent(examples: int, inputs: int, rows: int) -> float:
    """The cost of the gradient for some examples, each with so many inputs in all, in so many rows."""
    return examples * (0.3 + 0.4 * rows + 0.008 * inputs)
