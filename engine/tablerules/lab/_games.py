"""The endings of some games, as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from tablerules.lab import _game_loop

Array = Any
Ending = tuple[tuple[int, ...] | None, tuple[Any, ...], int, int | None]
"""The winners, or None if the game was left unfinished; the scores; the number of moves; and who had the first turn."""
_ROOMY = 1 << 31
"""Larger numbers are kept as Python's own, so that no sum of them can overflow."""


class GameResults:
    """The results of some games, decoded from the rows of `_game_loop`. Each array has an item or a row a game."""

    def __init__(self, cells: Sequence[int] | Array, players: int, watched: int = 0) -> None:
        try:
            table = np.asarray(cells, np.int64)
        except OverflowError:
            table = np.array(cells, object)
        if len(table) and not -_ROOMY < table.min() <= table.max() < _ROOMY:
            table = table.astype(object)
        table, self.chosen = np.hsplit(
            table.reshape(-1, _game_loop.width(players, watched)), [_game_loop.width(players)]
        )
        self.players = players
        self.winners, self.starters = table[:, _game_loop.WON], table[:, _game_loop.STARTED].astype(np.int64)
        self.moves, self.finished = table[:, _game_loop.PLAYED] - 1, self.winners >= 0
        self.changes, self.comebacks, self.led = (
            table[:, at] for at in (_game_loop.CHANGES, _game_loop.COMEBACK, _game_loop.LED)
        )
        self.scores, under = np.split(table[:, _game_loop.SCORES :], 2, axis=1)
        self.are_whole = bool((under == 1).all())
        if not self.are_whole:
            self.scores = np.frompyfunc(_number, 2, 1)(self.scores.astype(object), under.astype(object))

    def won(self) -> Array:
        """A matrix of games by seats, with 1 where the seat is among the winners."""
        seats = np.arange(self.players).astype(self.winners.dtype)
        return np.maximum(self.winners, 0)[:, None] >> seats & 1

    def differ_from(self, other: GameResults) -> Array:
        """Whether each game ended with other winners, scores or length than its pair."""
        return (self.winners != other.winners) | (self.moves != other.moves) | (self.scores != other.scores).any(axis=1)

    def seats_in(self, winners: int) -> tuple[int, ...]:
        return tuple([seat for seat in range(self.players) if winners >> seat & 1])

    def endings(self) -> list[Ending]:
        columns = (each.tolist() for each in (self.winners, self.scores, self.moves, self.starters))
        return [
            (None if winners < 0 else self.seats_in(winners), tuple(scores), moves, None if starter < 0 else starter)
            for winners, scores, moves, starter in zip(*columns, strict=True)
        ]


def _number(numerator: int, denominator: int) -> int | Fraction:
    return numerator if denominator == 1 else Fraction(numerator, denominator)


def counts(values: Array) -> dict[Any, int]:
    """How often each value occurs."""
    found, times = np.unique(values, return_counts=True)
    return dict(zip(found.tolist(), times.tolist(), strict=True))
