"""The evaluation function: how well each seat stands, by whatever the ruleset's `winner` ranks the players."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tablerules._base import limits
from tablerules._compiler.codegen.linking import CompilationUnit
from tablerules._compiler.ir.ir import Routine
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules._runtime.model.setup import Setup
from tablerules._runtime.model.slots import WINNERS, WORK, Slots

__translated__ = True  # To WebAssembly: see docs/native.md.


class Evaluator:
    """Gives each seat a merit in any position, by compiling the formula by which the winner is chosen.

    A game that is won by a condition, and not by the highest or lowest of something, is not `ranked`, and has no
    merits.
    """

    def __init__(self, game: CompiledGame, setup: Setup) -> None:
        ranking = game.formulas.standings.ranking()
        self.ranked = ranking is not None
        if ranking:
            functions = [Routine([], each, None) for each in ranking]
            self._merits, self._able = CompilationUnit(functions).load(setup).linked(functions)

    def merits(self, v: Slots) -> list[float] | None:
        """A number for each seat, of which more is better. None if there is none, or it has no value just now."""
        if not self.ranked:
            return None
        v[WORK] = limits.WORK
        try:
            return [float(each) for each in self._merits(v)]
        except Exception:  # The rules ask for it only at the end, so it need make no sense before.
            return None

    def final(self, v: Slots) -> list[float] | None:
        """The merits of a finished game, with -inf for those who can't win; None if they did not decide it."""
        merits = self.merits(v)
        if merits is None:
            return None
        able = self._able(v)
        merits = [merit if seat in able else -math.inf for seat, merit in enumerate(merits)]
        top = max(merits)
        return merits if all(merits[seat] == top for seat in v[WINNERS]) else None


def win_share(winners: Sequence[int], seat: int) -> float:
    """The seat's part of the win, which is split evenly among the winners."""
    return 1 / len(winners) if seat in winners else 0.0


def likely_share(merits: Sequence[float], seat: int, scale: float) -> float:
    """The share of the wins that goes with these merits (a softmax), if luck has still to move them by `scale`."""
    top = max(merits)
    if top == -math.inf:
        return 0.0
    # The floor keeps a hopeless seat above one that can't win at all.
    weights = [_exp(max((merit - top) / scale, -20)) if merit > -math.inf else 0.0 for merit in merits]
    return weights[seat] / math.fsum(weights)


def _exp(power: float) -> float:
    """Approximate `exp` by arithmetic alone. The last bit of `math.exp` differs by machine, and so would a move."""
    small = power / 64.0
    found = 1.0 + small * (1.0 + small * (0.5 + small / 6.0))
    for _ in range(6):
        found *= found
    return found
