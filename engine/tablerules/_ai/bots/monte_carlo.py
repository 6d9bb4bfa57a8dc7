"""Flat Monte Carlo search: weighing the moves of one decision by rollouts (also called playouts).

Every move is played out on the same samples, so most of the luck cancels (common random numbers). The worse half is
dropped after each round (successive halving). The best of many looks better than it is (selection bias), so it is then
tested again on fresh samples.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from tablerules._ai.bots.cost_model import CostModel
from tablerules._ai.bots.evaluation import likely_share, win_share
from tablerules._ai.bots.rollouts import Rollouts
from tablerules._ai.bots.samples import Sample, Samples
from tablerules._base import arena
from tablerules._base.errors import IllegalMove, RulesetError
from tablerules._runtime.model.slots import ACTORS, MOVES, WINNERS, Slots
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.state.position import LegalMove

__translated__ = True  # To WebAssembly: see docs/native.md.

_SAMPLE_STEPS = 100
_PLAYOUT_STEPS = 30
_FEWEST = 3
"""Samples in a round."""
_MOST = 400
_MOST_RIVALS = 32


class Outcome(NamedTuple):
    """The result of one rollout, for the seat that is searching.

    `worth` is the seat's share of the wins, or for a lone player the points. `guide` is that with less noise.
    """

    worth: float
    guide: float


@dataclass
class PairedDifferences:
    """By how much one move did better than another, on each sample."""

    values: list[float] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return fmean(self.values) if self.values else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        count, mean = len(self.values), self.mean
        scatter = math.fsum([(each - mean) * (each - mean) for each in self.values])
        return math.sqrt(scatter / (count - 1) / count) if count > 1 else math.inf

    @property
    def is_evidence(self) -> bool:
        """Whether the mean is enough standard errors above 0 to change moves: a one-sided test.

        A few samples must show more, since most rivals are in truth worse.
        """
        return bool(self.values) and self.mean > (0.9 + 6 / len(self.values)) * self.error + 1e-13

    @property
    def is_beyond_doubt(self) -> bool:
        """As `is_evidence`, but enough to give up something that is sure."""
        return bool(self.values) and self.mean > (2.5 + 6 / len(self.values)) * self.error + 1e-13


class MonteCarloSearch:
    """Compares one decision's moves by rollouts, within a budget.

    `steps` is the budget, and `left` what remains of it. It is charged for each sample and each move played, and never
    by the clock.
    """

    def __init__(self, cost_model: CostModel, samples: Samples, usual: LegalMove, steps: float) -> None:
        self._cost_model, self._samples, self._seat, self.left = cost_model, samples, usual.seat, steps
        self._playouts = Rollouts(cost_model.program, cost_model.strategy, cost_model.evaluator)
        self._horizon = cost_model.horizon
        # A first playout shows how much is left to luck, and so how far a near miss may stand in for a win.
        first = samples.kept(0)
        self.left -= samples.steps_spent
        ended = self._played(first, usual)
        self._ahead: int = max(1, ended[MOVES] - first.position.v[MOVES]) if ended else 1
        self._cost = _PLAYOUT_STEPS + (self._ahead + 1) * cost_model.price

    @property
    def playouts_left(self) -> int:
        return max(0, int(self.left / (self._cost + _SAMPLE_STEPS / 2)))

    def allow(self, playouts: int, most: float) -> float:
        """Set the budget to pay for about this many rollouts, but to at most `most` steps, and return it."""
        self.left = min(most, playouts * (self._cost + _SAMPLE_STEPS / 2))
        return self.left

    def shorten(self, playouts: int) -> None:
        """Stop playouts early enough for the budget to pay for this many."""
        if self.playouts_left < playouts and self._cost_model.evaluator.ranked:
            self._ahead = max(10, int(max(0, self.left) / playouts / self._cost_model.price))
            self._horizon = self._horizon._replace(moves=self._ahead)
            self._cost = _PLAYOUT_STEPS + self._ahead * self._cost_model.price

    def best_rival(
        self, usual: LegalMove, rivals: Sequence[LegalMove], part: float, hopeful: bool
    ) -> tuple[LegalMove, PairedDifferences]:
        """Find the best rival by successive halving, and give it with its lead over the usual move.

        It spends this `part` of what is left of the budget. Unless `hopeful`, it gives up as soon as none looks able to
        beat the usual move.
        """
        playouts = int(part * self.playouts_left)
        stop_at = self.left * (1 - part)
        field = [(move, PairedDifferences()) for move in rivals[: max(2, min(_MOST_RIVALS, playouts // (3 * _FEWEST)))]]
        for rounds in range(max(2, (len(field) - 1).bit_length()), 0, -1):
            affordable = (self.left - stop_at) / (self._cost + _SAMPLE_STEPS / 2) / rounds / (len(field) + 1)
            for done in range(1, max(_FEWEST, min(_MOST, int(affordable))) + 1):
                if outcomes := self._outcomes([usual, *(move for move, _ in field)]):
                    for (_, gaps), outcome in zip(field, outcomes[1:], strict=True):
                        gaps.values.append(outcome.guide - outcomes[0].guide)
                if done % 8 == 0 and not hopeful:
                    if all(_is_beaten(gaps) for _, gaps in field):
                        return field[0][0], PairedDifferences()
                    field = [each for each in field if not _is_beaten(each[1])]
                if done >= _FEWEST and self.left < stop_at:
                    break
            field.sort(key=lambda each: -each[1].mean)
            field = field[: (len(field) + 1) // 2]
        return field[0]

    def duel(
        self, move: LegalMove, other: LegalMove, settled: float = math.inf, part: float = 1
    ) -> tuple[PairedDifferences, PairedDifferences]:
        """Compare two moves on fresh samples, and give the first one's lead in worth and by the guide.

        It spends this `part` of what is left of the budget, but stops once either leads by `settled` standard errors.
        """
        worth, guide, stop_at = PairedDifferences(), PairedDifferences(), self.left * (1 - part)
        for done in range(1, 5 * _MOST + 1):
            if outcomes := self._outcomes([move, other]):
                worth.values.append(outcomes[0].worth - outcomes[1].worth)
                guide.values.append(outcomes[0].guide - outcomes[1].guide)
            if (done >= _FEWEST and self.left < stop_at) or (
                done % 16 == 0 and abs(guide.mean) > settled * guide.error
            ):
                break
        return worth, guide

    def _outcomes(self, moves: Sequence[LegalMove]) -> list[Outcome]:
        """Roll out each move on one fresh sample. The list is empty if the rules fail in any."""
        outcomes: list[Outcome] = []
        spent = self._samples.steps_spent
        since, sample = arena.mark(), self._samples.fresh()
        self.left -= _SAMPLE_STEPS + self._samples.steps_spent - spent
        for move in moves:
            before = arena.mark()
            if (ended := self._played(sample, move)) is None:
                return []
            outcomes.append(self._judged(ended))
            arena.keep(before, self, outcomes)
        arena.keep(since, self, outcomes)
        return outcomes

    def _played(self, sample: Sample, move: LegalMove) -> Slots | None:
        """The slots at the end of one rollout, or None if the rules fail. It is charged to the budget."""
        v: Slots = sample.position.v[:]
        try:
            with faults_explained(sample.position.site.place):
                self._playouts.play(v, sample.same(move)[1:], sample.luck, self._horizon)
        except (RulesetError, IllegalMove):  # A fault is for the real game to report, if it gets there.
            self.left -= 100_000
            return None
        self.left -= _PLAYOUT_STEPS + (v[MOVES] - sample.position.v[MOVES]) * self._cost_model.price
        return v

    def _judged(self, v: Slots) -> Outcome:
        """Score the end of a rollout: by the winners if the game is over, and else by the merits."""
        cost_model, seat, players = self._cost_model, self._seat, self._cost_model.program.setup.players
        merits = cost_model.evaluator.merits(v) if v[ACTORS] else cost_model.evaluator.final(v)
        won = 1 / players if v[ACTORS] else win_share(v[WINNERS], seat)
        if merits is None:
            return Outcome(cost_model.usual_merit if cost_model.plays_for_points else won, won)
        if players == 1:
            points = merits[0] if merits[0] > -math.inf else cost_model.usual_merit - 3 * cost_model.spread
            guide = (points - cost_model.usual_merit) / cost_model.spread
            return (
                Outcome(points, guide)
                if cost_model.plays_for_points
                else Outcome(won, won + 0.05 * _squashed(guide / 3))
            )
        if v[ACTORS]:
            to_come = max(0.2, 1 - v[MOVES] / cost_model.length)
            chance = likely_share(merits, seat, 0.55 * cost_model.spread * math.sqrt(to_come))
            return Outcome(chance, chance)
        blur = self._ahead / (self._ahead + 10)
        near = likely_share(merits, seat, 0.4 * cost_model.spread * math.sqrt(self._ahead / cost_model.length))
        return Outcome(won, (1 - blur) * won + blur * near)


def _squashed(number: float) -> float:
    """Map any number smoothly to between -1 and 1."""
    return number / math.sqrt(1.0 + number * number)


def _is_beaten(gaps: PairedDifferences) -> bool:
    """Whether a rival is clearly worse than the usual move, or never different from it."""
    return gaps.mean < -2 * gaps.error or (len(gaps.values) >= 24 and not any(gaps.values))
