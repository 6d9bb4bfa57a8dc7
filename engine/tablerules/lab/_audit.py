"""Whether a strategy still understands the game after a house rule.

Every rule of thumb gives something away. So a move is stale only if it loses clearly and materially more than it did in
the other game, or if it is new and the strategy has no line for it.

The test has two stages. Every move gets a cheap first look, and only the suspects get a longer one, in which the extra
loss must reach more standard errors.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tablerules._ai.bots.monte_carlo import PairedDifferences
from tablerules._compiler.loader.compiled import CompiledGame
from tablerules.lab._census import Census, take_census
from tablerules.lab._confidence_intervals import ALPHA, t_critical
from tablerules.lab._losses import Judge, Loss, Losses
from tablerules.lab._positions import describe_position

_FIRST_LOOK = 1_500_000
"""Steps, for all of a game's moves."""
_SECOND_LOOK = 3_000_000
"""For each move that looks stale."""
_SUSPECT = 1.3
_CLEAR = 2.6
"""Standard errors."""
_MATERIAL = 0.03
"""Of one player's share of the wins in a game."""
_WORSE = 1.5
"""Times the loss in the other game."""


class StaleMove(NamedTuple):
    """A finding of the audit: a move that the strategy misplays, or has no line for."""

    move: str
    has_line: bool
    loss: float
    """Each time, as a share of the wins, or `in_points` for a lone player."""
    loss_ci: list[float]
    in_points: bool
    example: str


class AuditSubject:
    """One strategy's census in one game, with the losses that have been measured so far."""

    def __init__(self, game: CompiledGame, players: int, strategy: str, care: float) -> None:
        self._game, self._players, self._strategy, self._care = game, players, strategy, care
        self._losses: dict[tuple[str, Judge], Losses] = {}

    @cached_property
    def census(self) -> Census:
        """It is taken only if needed. The first game's seldom is."""
        return take_census(self._game, self._players, self._strategy, self._care)

    @cached_property
    def asks(self) -> list[frozenset[str]]:
        """The names of the moves that may be offered together. Only play shows what a plugin's phase offers."""
        sites = self._game.program(self._players, False).sites
        written = ([*site.declared, *(each.rule for each in site.offers)] for site in sites)
        met = self.census.by_ask if any(site.question for site in sites) else ()
        return [*met, *(frozenset(rule.name for rule in rules) for rules in written)]

    @property
    def names(self) -> set[str]:
        """The names of all the game's moves."""
        return set[str]().union(*self.asks)

    def losses(self, move: str, judge: Judge) -> Losses:
        return self._losses.setdefault((move, judge), Losses(self.census, self.census.by_move[move], judge))


def audit(now: AuditSubject, before: AuditSubject, judges: tuple[Judge, Judge], care: float) -> list[StaleMove]:
    """What is stale `now` and was not `before`. `judges` are for those two games, and `care` scales the work."""
    census, found = now.census, dict[str, StaleMove]()
    each, second = care * _FIRST_LOOK / max(1, len(census.by_move)), care * _SECOND_LOOK
    for move, met in census.unadvised(before.asks):
        found[move] = _described(move, False, Losses(census, met, judges[0]).within(each), now)
    for move in _misplayed(now, before, judges, each, second):
        losses = now.losses(move, judges[0]).within(second)
        # Where the loss is from passing over a new move, that is the one whose line needs mending.
        missed: dict[str, float] = defaultdict(float)
        for loss in losses:
            missed[loss.better.offer.rule.name if loss.better else move] += loss.size
        better, old = max(missed, key=missed.__getitem__), before.names
        name = better if better not in old and (move in old or better in found) else move
        found.setdefault(name, _described(name, True, losses, now))
    return sorted(found.values(), key=lambda each: -each.loss)


def _misplayed(
    now: AuditSubject, before: AuditSubject, judges: tuple[Judge, Judge], first: float, second: float
) -> Iterator[str]:
    """The names of the moves that lose significantly more `now` than `before`, at both looks."""
    made, cost_model = list(now.census.by_move), now.census.cost_model
    material = _MATERIAL * (3 * cost_model.spread if cost_model.plays_for_points else 1)

    def is_worse(move: str, steps: float, errors: float) -> bool:
        loss, variance = now.losses(move, judges[0]).in_a_game(steps)
        if loss < max(material, errors * math.sqrt(variance)):
            return False
        earlier = list(before.census.by_move)
        # A new move is held against those that it replaced.
        for old in [move] if move in earlier else [each for each in earlier if each not in made]:
            was, more = before.losses(old, judges[1]).in_a_game(steps)
            if loss < _WORSE * was:
                return False
            loss, variance = loss - max(0, was), variance + more
        return loss >= max(material, errors * math.sqrt(variance))

    return (move for move in made if is_worse(move, first, _SUSPECT) and is_worse(move, second, _CLEAR))


def _described(move: str, has_line: bool, losses: Sequence[Loss], now: AuditSubject) -> StaleMove:
    cost_model, sizes = now.census.cost_model, PairedDifferences([each.size for each in losses])
    span = cost_model.spread if cost_model.plays_for_points else 1
    count = len(losses)
    reach = (t_critical(ALPHA, count - 1) * sizes.error or 3 * span / count) if count > 1 else span
    worst = max(losses, key=lambda each: each.size)
    example = (
        f"{describe_position(worst.met.position, worst.met.move.seat, worst.things)} It plays `{worst.met.move.text()}`"
    )
    example += f", where `{worst.better.text()}` is better." if worst.better and worst.size > 0 else "."
    most = math.inf if cost_model.plays_for_points else max(1, abs(sizes.mean))
    interval = [max(-most, sizes.mean - reach), min(most, sizes.mean + reach)]
    return StaleMove(move, has_line, sizes.mean, interval, cost_model.plays_for_points, example)
