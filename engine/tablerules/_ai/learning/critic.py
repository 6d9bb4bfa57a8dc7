"""The critic, which judges the position at the start of a turn, so that a rollout can stop there.

It is a perceptron with one hidden layer and a linear shortcut. It gives every seat's value as a correction to the
potential, and learns by TD(λ) along the games that were played. Only training uses it.
"""

from __future__ import annotations

import numpy as np

from tablerules._ai.learning.descent import Adam, Scaler
from tablerules._ai.learning.games import Array, GameRecords
from tablerules._ai.learning.self_play import KIND, MERITS, RECORDS, SEAT, TURN, WINNERS_THEN
from tablerules._ai.learning.utility import Utility

_HIDDEN = 64
_BATCH = 128
_REPLAYS = 4
_OLD_BATCHES = 3
_AVERAGED_STEPS = 30


class Critic:
    """Learns the values of views like these first `views`."""

    def __init__(self, views: Array, players: int, utility: Utility, rng: np.random.Generator) -> None:
        self._scaler, self._utility, self._rng = Scaler(views), utility, rng
        self._width, self._distances = views.shape[1], np.arange(players)
        inputs = self._width + players
        first = rng.normal(0, 0.7 / np.sqrt(inputs), (inputs, _HIDDEN))
        outputs = np.zeros((_HIDDEN, players)), np.zeros((inputs, players)), np.zeros(players)
        self._adam = Adam(first, np.zeros(_HIDDEN), *outputs)
        self._recent: list[tuple[Array, Array]] = []

    def _inputs(self, heads: Array, columns: Array) -> tuple[Array, Array]:
        """The inputs for some records, and the potentials. Seats are counted from the one that is asked."""
        potentials = self._from_asked(self._utility.of(heads[:, WINNERS_THEN], heads[:, MERITS:]), heads)
        views = self._scaler.scaled(columns[:, : self._width])
        return np.hstack([views, 3 * potentials.astype(np.float32)]), potentials

    def _from_asked(self, by_seat: Array, heads: Array, way: int = 1) -> Array:
        seats = (self._distances + way * heads[:, SEAT, None]) % len(self._distances)
        return np.take_along_axis(by_seat, seats, axis=1)

    @staticmethod
    def _forward(weights: list[Array], inputs: Array) -> tuple[Array, Array]:
        first, bias, second, shortcut, constant = weights
        hidden = np.maximum(inputs @ first + bias, 0)
        return 0.2 * (hidden @ second) + 0.05 * (inputs @ shortcut) + constant, hidden

    def values(self, heads: Array, columns: Array) -> Array:
        """Each seat's value at these records."""
        inputs, potentials = self._inputs(heads, columns)
        return self._from_asked(potentials + self._forward(self._adam.average, inputs)[0], heads, -1)

    def learn(self, played: GameRecords, rate: float, decay: float) -> int:
        """Learn from the turns of these games and of the last few, with `decay` for λ. Gives how many it went over."""
        at = np.flatnonzero(played.heads[:, KIND] == TURN)
        if not len(at):
            return 0
        heads, columns = played.heads[at], played.columns[at]
        games = np.repeat(np.arange(len(played.rows)), played.rows[:, RECORDS])[at]
        values = self.values(heads, columns)
        ahead = np.where(np.append(np.diff(games) == 0, False), np.arange(1, len(at) + 1), -1)
        errors = np.where(ahead[:, None] < 0, self._utility.of_games(played.rows)[games], values[ahead]) - values
        inputs, potentials = self._inputs(heads, columns)
        targets = self._from_asked(values + discounted(errors, ahead, decay), heads) - potentials
        self._recent = [*self._recent[-_OLD_BATCHES:], (inputs, targets.astype(np.float32))]
        inputs, targets = map(np.concatenate, zip(*self._recent, strict=True))
        steps = 1 + _REPLAYS * len(at) // _BATCH
        for _ in range(steps):
            some = self._rng.integers(len(inputs), size=_BATCH)
            self._adam.step(self._gradients(inputs[some], targets[some]), rate, 0, _AVERAGED_STEPS)
        return steps * _BATCH

    def _gradients(self, inputs: Array, targets: Array) -> list[Array]:
        values, hidden = self._forward(self._adam.arrays, inputs)
        errors = (values - targets) / len(inputs)
        back = (hidden > 0) * (errors @ self._adam.arrays[2].T)
        return [inputs.T @ back, back.sum(axis=0), hidden.T @ errors, inputs.T @ errors, errors.sum(axis=0)]


def discounted(errors: Array, ahead: Array, decay: float) -> Array:
    """For each row, the sum of it and of those that follow by `ahead`, each counting `decay` times the one before.

    -1 ends a chain. It is worked out by pointer jumping, which doubles the length of every partial sum at each pass.
    """
    while decay > 1e-6 and (ahead >= 0).any():
        errors = errors + np.where(ahead[:, None] < 0, 0, decay * errors[ahead])
        ahead, decay = np.where(ahead < 0, -1, ahead[ahead]), decay * decay
    return errors
