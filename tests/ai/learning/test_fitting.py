"""The arithmetic of learning, against slower ways to the same numbers."""

from array import array
from random import Random

import numpy as np
import pytest

from tablerules._ai.learning import regression
from tablerules._ai.learning.critic import discounted
from tablerules._ai.learning.regression import Choices, Regression
from tablerules._base.network import SCORE_ONE, UNITS, gated_scores
from tests.support.translated import executable, planted


def random_layer(seed):
    rng = Random(seed)
    weights = [rng.randint(-(1 << 26), 1 << 26) for _ in range(7 * 2 * UNITS)]

    def sparse():
        return [x for _ in range(rng.randrange(6)) for x in (rng.randrange(9), rng.choice([16, -40, 3, 1 << 20]))]

    return weights, [0, 1, 2, 3, 0, 4, 5, 6, 6], sparse(), [sparse() for _ in range(4)]


def in_whole_numbers(weights, columns, shared, move):
    pairs = [(columns[cell], x) for cell, x in zip((shared + move)[::2], (shared + move)[1::2], strict=True)]
    sums = [weights[at] + sum(x * weights[row * 2 * UNITS + at] for row, x in pairs if row) for at in range(2 * UNITS)]
    held = [max(-(1 << 22), min(1 << 22, each >> 16)) for each in sums]
    return sum(max(0, held[at]) * held[UNITS + at] for at in range(UNITS))


def test_scores_are_exactly_what_whole_numbers_give():
    for seed in range(30):
        weights, columns, shared, moves = random_layer(seed)
        expected = [in_whole_numbers(weights, columns, shared, move) for move in moves]
        assert gated_scores(array("d", weights), columns, shared, moves) == expected


@pytest.mark.needs("wasmtime")
def test_scores_are_the_same_natively(tmp_path, monkeypatch):
    source = (
        "from tablerules._base.network import gated_scores\ndef scored(a, b, c, d): return gated_scores(a, b, c, d)"
    )
    scored = executable(planted(source, tmp_path, monkeypatch).scored)
    for seed in range(30):
        weights, columns, shared, moves = random_layer(seed)
        expected = [in_whole_numbers(weights, columns, shared, move) for move in moves]
        assert scored(array("d", weights), columns, shared, moves) == expected


def test_discounted_sums_follow_each_chain():
    errors, ahead = np.random.default_rng(1).normal(size=(12, 2)), np.array([1, 2, 3, 4, 5, 6, -1, -1, 9, 10, 11, -1])

    def summed(at):
        return 0 if at < 0 else errors[at] + 0.7 * summed(ahead[at])

    assert np.allclose(discounted(errors, ahead, 0.7), [summed(at) for at in range(12)])


def noisy_choices(count, rng):
    """A move is worth its first column where the view's first is high, and else the opposite. Luck is shared."""
    views, moves = 16.0 * rng.integers(0, 9, (count, 3)), 16.0 * rng.integers(0, 5, (count, 3, 2))
    truth = np.sign(views[:, :1] - 70) * moves[:, :, 0]
    results = truth + rng.normal(0, 20, truth.shape) + rng.normal(0, 1000, (count, 1))
    parts = views, moves, results, np.ones((count, 3)), np.zeros((count, 3)), np.zeros(count)
    return Choices(*(each.astype(np.float32) for each in parts)), truth


@pytest.fixture(scope="module")
def fitted():
    rng = np.random.default_rng(0)
    choices, _ = noisy_choices(3000, rng)
    model = Regression(choices, 3000, True, rng)
    model.add(model.scaled(choices))
    model.fit(60_000, 3000, 5e-3, 0.9)
    return model, *noisy_choices(300, rng)


def test_it_finds_the_best_move_through_the_luck_that_moves_share(fitted):
    model, choices, truth = fitted
    best = model.scores(model.scaled(choices)).argmax(axis=1)
    assert (truth[np.arange(300), best] == truth.max(axis=1)).mean() > 0.9


def test_the_stored_weights_score_raw_features_as_training_did(fitted):
    model, choices, _ = fitted
    for view, moves, expected in zip(
        choices.views[:20], choices.moves, model.scores(model.scaled(choices)), strict=False
    ):
        shared = [x for cell, amount in enumerate(view) for x in (cell, int(amount))]
        rows = [[x for cell, amount in enumerate(move, 3) for x in (cell, int(amount))] for move in moves]
        found = gated_scores(model.weight_matrix(), [1, 2, 3, 4, 5], shared, rows)
        assert np.array(found) / SCORE_ONE == pytest.approx(expected, abs=0.01)


def test_the_gradient_is_the_slope_of_the_squared_error(fitted, monkeypatch):
    monkeypatch.setattr(regression, "_CLOSE", 1e9)  # Every move then has one weight.
    model, choices, _ = fitted
    batch, weights = model.scaled(choices), [each.astype(float) for each in model._adam.arrays]

    def loss():
        errors = model._forward(weights, batch)[0] - batch.results
        return ((errors - errors.mean(axis=1, keepdims=True)) ** 2).sum() / 2 / len(errors)

    for each, gradient in zip(weights, model._gradients(batch), strict=True):
        at, before = np.abs(gradient).argmax(), loss()
        each.flat[at] += 1e-6
        scale = regression._GATE_SCALE / (1 + regression._LEAST_WEIGHT)
        assert (loss() - before) / 1e-6 == pytest.approx(scale * gradient.flat[at], rel=0.02)
