"""Measuring a network against the strategy, or against random play, on seeds that are kept for that."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from tablerules._ai.learning.cells import UNIT
from tablerules._ai.learning.costs import Costs
from tablerules._ai.learning.games import Array, GameRunner
from tablerules._ai.learning.player import Network
from tablerules._ai.learning.self_play import GAME_MERITS, WON, Schedule
from tablerules._ai.learning.utility import Utility

_FEWEST_DEALS = 4
_MOST_DEALS = 20_000
_SETTLED = 4
"""Standard errors, after which a match that only has to find the winner may stop."""


class MatchResult(NamedTuple):
    """What the network did in each deal, which it played from every seat; or alone, and then the rival did too.

    `wins` has its share and its rival's, and for one who plays alone `scores` has the same of what they are ranked by.
    `edges` are how much more utility it had than the rival.
    """

    wins: Array
    scores: Array
    edges: Array
    unfinished: int
    work: float

    @property
    def evidence(self) -> float:
        """By how many standard errors it leads."""
        error = self.edges.std() / math.sqrt(len(self.edges))
        return float(self.edges.mean() / (error + 1e-9))


class Referee(NamedTuple):
    """Holds matches in one game, cutting short any game that passes `most_moves`."""

    runner: GameRunner
    utility: Utility
    costs: Costs
    players: int
    most_moves: int
    highest_wins: bool

    def match(self, network: Network, seeds: str, at_random: bool, work: float, until_settled: bool) -> MatchResult:
        """Play for about this much work. The network has one seat, and the rival all the others."""
        tables = [1 << seat for seat in range(self.players)] if self.players > 1 else [1, 0]
        schedule, each = Schedule(seeds, tables, len(tables), at_random, self.most_moves), len(tables)
        parts, deals, spent, more = [], 0, 0.0, _FEWEST_DEALS
        while True:
            played = self.runner.play(network, schedule, range(deals * each, (deals + more) * each))
            parts.append(played.rows)
            deals, spent = deals + more, spent + self.costs.of_games(played)
            result = self._result(np.concatenate(parts), spent)
            more = min(3 * deals, _MOST_DEALS - deals, int(deals * (work - spent) / spent))
            if more <= deals // 10 or (until_settled and deals > 50 and abs(result.evidence) > _SETTLED):
                return result

    def _result(self, rows: Array, work: float) -> MatchResult:
        players, unfinished = self.players, int((rows[:, WON] < 0).sum())
        (own, rivals), utilities = self.utility.wins(rows[:, WON]), self.utility.of_games(rows)
        if players == 1:
            scores = rows[:, GAME_MERITS].reshape(-1, 2) / (UNIT if self.highest_wins else -UNIT)
            return MatchResult(own.reshape(-1, 2), scores, utilities[::2, 0] - utilities[1::2, 0], unfinished, work)
        its = np.arange(len(rows)), np.arange(len(rows)) % players
        wins = np.column_stack([own[its], rivals[its]]).reshape(-1, players, 2).mean(axis=1)
        edges = (utilities[its] - utilities.mean(axis=1)).reshape(-1, players).mean(axis=1)
        return MatchResult(wins, np.zeros((0, 2)), edges, unfinished, work)
