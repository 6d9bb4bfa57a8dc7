"""Fitting the network, by least squares, to how much better or worse than the others each tried move turned out.

Only the differences within one choice are fitted. So the network need not learn who is winning, and the luck that the
branches share is no noise to it. This is the network of `_base.network`, in floats.
"""

from __future__ import annotations

from array import array
from typing import NamedTuple

import numpy as np

from tablerules._ai.learning.critic import Critic
from tablerules._ai.learning.descent import Adam, Scaler
from tablerules._ai.learning.games import Array, GameRecords
from tablerules._ai.learning.self_play import (
    BRANCH,
    CHOICE,
    IS_USUAL,
    KIND,
    KIND_OF_ASK,
    LEAF,
    MERITS,
    SEAT,
    WINNERS_THEN,
)
from tablerules._ai.learning.utility import Utility
from tablerules._base.network import UNITS, WEIGHT_ONE

_BATCH = 256
_PRIOR = 50
_GATE_SCALE = 0.1
"""The gates' weights are scaled down by this, since each step moves every one of them the same way."""
_WEIGHT_DECAY = 0.1
_CLOSE, _LEAST_WEIGHT = 0.2, 0.1
"""A move's error counts for less the further it is behind the best, since it matters only which is best."""
_FEW_INPUTS = 40
"""Where results are noisy, a view with more columns than this is scaled down, or the network would fit the noise."""


class Choices(NamedTuple):
    """Some choices: the view of each, and for each move that was tried its features and its result for the chooser.

    Every choice has room for the same number of moves. `tried` is 1 for those that it has, and `usual` for the
    strategy's. `kinds` are those of the asks.
    """

    views: Array
    moves: Array
    results: Array
    tried: Array
    usual: Array
    kinds: Array

    def narrowed(self, of_view: Array, of_move: Array, most: int) -> Choices:
        """With only these columns, and room for fewer moves."""
        results, tried, usual = (each[:, :most] for each in (self.results, self.tried, self.usual))
        return Choices(self.views[:, of_view], self.moves[:, :most, of_move], results, tried, usual, self.kinds)

    def some(self, indexes: Array | slice) -> Choices:
        return Choices(*(each[indexes] for each in self))


def choices_in(
    played: GameRecords, widths: tuple[int, int], most: int, utility: Utility, critic: Critic | None
) -> Choices:
    """The choices of some games. `widths` are those of a view and of a move, and `most` moves of each are kept."""
    _, heads, columns = played
    chosen, branches, leaves = (np.flatnonzero(heads[:, KIND] == kind) for kind in (CHOICE, BRANCH, LEAF))
    worths = np.zeros((len(heads), heads.shape[1] - MERITS))
    worths[branches] = utility.of(heads[branches, WINNERS_THEN], heads[branches, MERITS:])
    if critic:
        worths[leaves - 1] = critic.values(heads[leaves], columns[leaves])
    firsts = np.searchsorted(branches, chosen)
    tried = np.arange(most) < np.diff(firsts, append=len(branches))[:, None]
    at = branches[firsts[:, None] + np.arange(most) * tried]
    results = worths[at, heads[chosen, SEAT, None]]
    parts = columns[chosen, : widths[0]], columns[at, : widths[1]], results, tried, heads[at, IS_USUAL] * tried
    return Choices(*(each.astype(np.float32, copy=False) for each in (*parts, heads[chosen, KIND_OF_ASK])))


def _centred(values: Array, weights: Array) -> Array:
    """Each value's distance from the weighted mean of its row, times its weight."""
    return (values - (values * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)) * weights


class Regression:
    """The network in training, and a replay buffer with `room` for so many choices. The `first` set its scales.

    A score of 1 is the usual spread of the results at that kind of ask, so that a bid doesn't drown a card's play.
    """

    def __init__(self, first: Choices, room: int, is_noisy: bool, rng: np.random.Generator) -> None:
        self._rng, self._room, self.count = rng, room, 0
        self._view_scaler, self._move_scaler = Scaler(first.views), Scaler(first.moves[first.tried > 0])
        if is_noisy:
            self._view_scaler.factor *= min(1, _FEW_INPUTS / max(1, first.views.shape[1]))
        squares, kinds = (_centred(first.results, first.tried) ** 2).sum(axis=1), first.kinds.astype(int)
        self._unit = float(np.sqrt(squares.sum() / first.tried.sum())) or 1.0
        # Each kind's spread is drawn towards that of all, as if by some more choices.
        spreads = np.bincount(kinds, squares) + _PRIOR * self._unit**2
        self._units = np.sqrt(spreads / (np.bincount(kinds, first.tried.sum(axis=1)) + _PRIOR))
        self._buffer = Choices(*(np.empty((room, *each.shape[1:]), np.float32) for each in first))
        weights = [np.zeros((each.shape[-1], 2 * UNITS)) for each in (first.views, first.moves)]
        for each, size in zip(weights, (0.5, 0.7), strict=True):
            each[:, :UNITS] = rng.normal(0, size / np.sqrt(max(1, len(each))), (len(each), UNITS))
        self._adam = Adam(*weights, np.concatenate([np.full(UNITS, 0.3), np.zeros(UNITS)]))

    def weight_matrix(self) -> array[float]:
        """The averaged weights, for the raw columns, as `gated_scores` takes them."""
        of_view, of_move, bias = self._adam.average
        (of_view, first), (of_move, second) = self._view_scaler.folded(of_view), self._move_scaler.folded(of_move)
        matrix = np.vstack([bias + first + second, of_view, of_move])
        matrix[:, UNITS:] *= _GATE_SCALE
        return array("d", np.round(matrix * WEIGHT_ONE).clip(-(2.0**44), 2.0**44).tobytes())

    def scaled(self, choices: Choices) -> Choices:
        views, moves = self._view_scaler.scaled(choices.views), self._move_scaler.scaled(choices.moves)
        units = np.append(self._units, self._unit)[choices.kinds.astype(int).clip(max=len(self._units))]
        results = _centred(choices.results, choices.tried) / units[:, None].astype(np.float32)
        return choices._replace(views=views, moves=moves, results=results)

    def add(self, scaled: Choices) -> None:
        """Put choices in the buffer, in place of the oldest if it is full."""
        places = np.arange(self.count, self.count + len(scaled.views)) % self._room
        for kept, new in zip(self._buffer, scaled, strict=True):
            kept[places] = new
        self.count += len(places)

    def fit(self, choices: int, window: int, rate: float, passes: float) -> int:
        """Take steps on about so many choices, drawn from the newest `window`, and give just how many.

        The weights are averaged over the steps of so many `passes` through the window.
        """
        steps, memory = 1 + choices // _BATCH, 1 + passes * window / _BATCH
        for _ in range(steps):
            ages = self._rng.integers(min(self.count, self._room, window), size=_BATCH)
            batch = self._buffer.some((self.count - 1 - ages) % self._room)
            self._adam.step(self._gradients(batch), rate, _WEIGHT_DECAY, memory)
        return steps * _BATCH

    @staticmethod
    def _forward(weights: list[Array], batch: Choices) -> tuple[Array, Array, Array]:
        """The scores, and each unit's two factors."""
        of_view, of_move, bias = weights
        count, most, width = batch.moves.shape
        sums = (batch.moves.reshape(count * most, width) @ of_move).reshape(count, most, 2 * UNITS)
        sums += (batch.views @ of_view + bias)[:, None]
        units, gates = np.maximum(sums[:, :, :UNITS], 0), sums[:, :, UNITS:]
        return np.einsum("nku,nku->nk", units, gates) * _GATE_SCALE, units, gates

    def scores(self, scaled: Choices) -> Array:
        return self._forward(self._adam.average, scaled)[0]

    def _gradients(self, batch: Choices) -> list[Array]:
        """The gradient of the squared error, by backpropagation."""
        scores, units, gates = self._forward(self._adam.arrays, batch)
        behind = (scores - (scores - 1e4 * (1 - batch.tried)).max(axis=1, keepdims=True)).clip(-30 * _CLOSE, 0)
        weights = batch.tried * (_LEAST_WEIGHT + np.exp(behind / _CLOSE))
        errors = _centred(scores - batch.results, weights)
        back = np.concatenate([gates * (units > 0), units], axis=2)
        back *= (errors / len(errors))[:, :, None]
        shared, count = np.einsum("nku->nu", back), errors.size
        of_move = batch.moves.reshape(count, -1).T @ back.reshape(count, -1)
        return [batch.views.T @ shared, of_move, shared.sum(axis=0)]


def gains(scores: Array, choices: Choices, caution: float) -> Array:
    """For each choice, how much better than the strategy's move the one with the highest score turned out."""
    best = (scores + caution * choices.usual - 1e9 * (1 - choices.tried)).argmax(axis=1)
    usual = np.where(choices.usual.any(axis=1, keepdims=True), choices.usual, choices.tried)
    return choices.results[np.arange(len(best)), best] - (choices.results * usual).sum(axis=1) / usual.sum(axis=1)
