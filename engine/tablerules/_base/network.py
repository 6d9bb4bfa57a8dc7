"""The forward pass of the `learned` bot's network, which the native back end replaces by `core/network.wat`.

It has one hidden layer of gated linear units: a move's score is the sum, over the units, of `max(0, a) * g`, where `a`
and `g` are both linear in the features of the view and of the move. All weights and features are whole numbers, and
every sum is exact in a float. So the order of additions makes no difference, and both engines give the same score.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

UNITS = 32
WEIGHT_ONE = 1 << 28
"""What stands for 1 in `a` and `g`."""
SCORE_ONE = 1 << 24
"""What stands for 1 in a score."""
_COARSER = 2.0**-16
_LARGEST = 2.0**22


def gated_scores(
    weights: array[float], columns: Sequence[int], shared: Sequence[int], moves: Sequence[Sequence[int]]
) -> list[int]:
    """The score of each move.

    `shared` and each of the `moves` is a sparse vector, in which a cell's index is followed by its amount. `columns`
    gives each cell's row of `weights`, or 0 if it has none. Row 0 is the bias, and a row has every `a`, then every `g`.
    """
    import numpy as np

    matrix = np.frombuffer(weights).reshape(-1, 2 * UNITS)
    dense = np.zeros((1 + len(moves), len(matrix)))
    for sparse, row in zip((shared, *moves), dense, strict=True):
        row += np.bincount([columns[cell] for cell in sparse[::2]], sparse[1::2], len(matrix))
    dense[:, 0], dense[0, 0] = 0, 1
    sums = dense @ matrix
    coarse = np.floor((sums[1:] + sums[0]) * _COARSER).clip(-_LARGEST, _LARGEST)
    return (coarse[:, :UNITS].clip(0) * coarse[:, UNITS:]).sum(axis=1).astype(np.int64).tolist()
