"""Gradient descent in NumPy: standardizing the inputs, and the Adam optimizer."""

from __future__ import annotations

import numpy as np

from tablerules._ai.learning.games import Array


class Scaler:
    """Standardizes columns by their mean and spread in a first batch. Rare values are kept from looming too large."""

    def __init__(self, columns: Array) -> None:
        self.mean = columns.mean(axis=0, dtype=np.float64).astype(np.float32)
        gaps = np.abs(columns - self.mean)
        spread = np.maximum(np.sqrt((gaps * gaps).mean(axis=0)), gaps.max(axis=0) / 3)
        self.factor = 1 / np.where(spread > 0, spread, np.float32(16))

    def scaled(self, columns: Array) -> Array:
        found = columns - self.mean
        found *= self.factor
        return found

    def folded(self, weights: Array) -> tuple[Array, Array]:
        """The weights that do the same to the raw columns, and what they add to the bias."""
        raw = weights.astype(np.float64) * self.factor[:, None]
        return raw, -self.mean.astype(np.float64) @ raw


class Adam:
    """The Adam optimizer, for some `arrays`. They are views of one, so that a step is a few operations in all.

    It also keeps an exponential moving `average` of them, which has less of the noise of the last few steps.
    """

    def __init__(self, *arrays: Array) -> None:
        self._flat = np.concatenate([each.ravel() for each in arrays]).astype(np.float32)
        self._averaged, self._steps = self._flat.copy(), 0
        self._mean, self._square = np.zeros_like(self._flat), np.zeros_like(self._flat)
        ends = np.cumsum([each.size for each in arrays])[:-1]
        self.arrays, self.average = (
            [part.reshape(each.shape) for part, each in zip(np.split(flat, ends), arrays, strict=True)]
            for flat in (self._flat, self._averaged)
        )

    def step(self, gradients: list[Array], rate: float, decay: float, memory: float) -> None:
        """`decay` shrinks the weights, in proportion to the `rate`. The average is of about `memory` steps."""
        gradient = np.concatenate([each.ravel() for each in gradients])
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.005 * (gradient * gradient - self._square)
        unbiased = (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        self._flat *= 1 - rate * decay
        self._flat -= rate * unbiased * self._mean / (np.sqrt(self._square) + 1e-7)
        self._averaged += (self._flat - self._averaged) / min(memory, 1 + self._steps / 4)
