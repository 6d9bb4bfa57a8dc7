"""What is measured of each game, as a column of exact numbers."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tablerules._runtime.model.setup import bits
from tablerules._runtime.model.teams import Sides
from tablerules.lab._confidence_intervals import Moments
from tablerules.lab._games import Array, GameResults
from tablerules.lab._plan import Plan

_GRAIN = 10**12


class Column(NamedTuple):
    """A number for each game, to be divided by the `unit`. It counts only in the games that are `valid`."""

    values: Array
    valid: Array
    unit: int = 1

    def moments(self) -> Moments:
        values = self.values[self.valid]
        if values.dtype == object or not len(values) or len(values) * int(np.abs(values).max()) ** 2 >= 1 << 63:
            return Moments.of(values.tolist(), self.unit)
        values, unit = values.astype(np.int64), self.unit
        total, squares = Fraction(int(values.sum()), unit), Fraction(int(values @ values), unit * unit)
        low, high = Fraction(int(values.min()), unit), Fraction(int(values.max()), unit)
        return Moments(len(values), total, squares, int(np.count_nonzero(values)), low, high)


def columns(plan: Plan, teams: Sides, games: GameResults, numbers: range) -> dict[str, Column]:
    """Every metric of these games but skill, by name. `numbers` are their places in the run."""
    players, done, scores = plan.players, games.finished, games.scores
    if not games.are_whole:
        # Sums of unlike fractions would grow without end.
        scores = np.frompyfunc(lambda score: Fraction(round(score * _GRAIN), _GRAIN), 1, 1)(scores)
    (shares, unit), each = win_shares(games), np.arange(len(numbers))
    found: dict[str, Column] = {}
    for seat in range(players):
        found[f"seat_{seat + 1}_win_rate"] = Column(shares[:, seat], done, unit)
        found[f"seat_{seat + 1}_mean_score"] = Column(scores[:, seat], done)
    for place, team in enumerate(teams, 1):
        found[f"team_{place}_win_rate"] = Column(shares[:, team].sum(axis=1), done, unit)
        found[f"team_{place}_mean_score"] = Column(scores[:, team].sum(axis=1), done, len(team))
    for name in dict.fromkeys(plan.seats) if len(set(plan.seats)) > 1 else ():
        places = [seat for seat, bot in enumerate(plan.seats) if bot == name]
        taken = sum(shares[each, (seat + (each + numbers.start) * plan.rotate) % players] for seat in places)
        found[f"bot_{name}_win_rate"] = Column(taken, done, unit * len(places))
    tied = games.winners & games.winners - 1 != 0
    for team in teams:
        tied &= games.winners != bits(team)
    found |= {
        "starter_win_rate": Column(shares[each, games.starters], done & (games.starters >= 0), unit),
        "tie_rate": Column(tied.astype(np.int64), done),
        "no_winner_rate": Column((games.winners == 0).astype(np.int64), done),
        "mean_moves": Column(games.moves, done),
        "mean_score": Column(scores.sum(axis=1), done, players),
        "score_spread": Column(scores.max(axis=1) - scores.min(axis=1), done),
        "unfinished_rate": Column((~done).astype(np.int64), np.ones(len(done), bool)),
    }
    if plan.leads:
        found |= {"lead_changes": Column(games.changes, done), "comeback_rate": Column(games.comebacks, done)}
    return found


def skill(games: GameResults, numbers: range) -> Column:
    """The skilled bot's share of the win, less the share of one of the random bots that it played against."""
    (shares, unit), each, players = win_shares(games), np.arange(len(numbers)), games.players
    gaps = shares[each, (each + numbers.start) % players] * players - shares.sum(axis=1)
    return Column(gaps, games.finished, unit * (players - 1))


def win_shares(games: GameResults) -> tuple[Array, int]:
    """Each seat's share of each game's win as a whole number, and the number that stands for a whole win."""
    unit, won = math.lcm(*range(1, games.players + 1)), games.won()
    won = won if unit < 1 << 31 else won.astype(object)
    return won * (unit // np.maximum(won.sum(axis=1), 1))[:, None], unit
