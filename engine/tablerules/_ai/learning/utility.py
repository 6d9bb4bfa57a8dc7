"""What the learner plays for: the win, and a little for the lead in whatever `winner` ranks the players by.

A game that is not over has a potential instead: the utility to be expected if only the standings were known. That is
how a deal of a long game is judged.
"""

from __future__ import annotations

import numpy as np

from tablerules._ai.learning.games import Array
from tablerules._ai.learning.self_play import GAME_MERITS, WON
from tablerules._runtime.model.setup import Setup

_FOR_THE_LEAD = 0.15
"""What a lead of one standard deviation is worth, beside 1 for the win."""


class Utility:
    """The worth of results and standings to each seat. Its scale is set by the `rows` of some first games."""

    def __init__(self, setup: Setup, rows: Array, has_standings: bool) -> None:
        seats, sides = np.arange(setup.players), len(setup.teams) or setup.players
        rivals = (seats[:, None] % sides != seats % sides).astype(float)
        self._seats, self._side_size, self._has_standings = seats, setup.players / sides, has_standings
        self._to_leads = np.eye(setup.players) - rivals / rivals.sum(axis=0).clip(1)
        leads, shares = rows[:, GAME_MERITS:] @ self._to_leads, self.shares(rows[:, WON])
        self._centre, self._spread = leads.mean(), leads.std() or 1.0
        # Where the winner is a condition, the score may have nothing to do with it.
        is_ranked = not shares.std() or (self.leads(rows[:, GAME_MERITS:]) * shares).mean() > 0.2 * shares.std()
        self._for_lead = is_ranked * (1.0 if sides == 1 else _FOR_THE_LEAD)

    def leads(self, merits: Array) -> Array:
        """Each seat's merit less the mean of its rivals', in standard deviations of that at the end of a game."""
        return (merits @ self._to_leads - self._centre) / self._spread

    def shares(self, winners: Array) -> Array:
        """Each seat's share of the win, given a bit for each winner. An unfinished game has none."""
        won = (winners[:, None].clip(0) >> self._seats) & 1
        return won / won.sum(axis=1, keepdims=True).clip(1)

    def wins(self, winners: Array) -> tuple[Array, Array]:
        """For each seat, its side's share of the win, and the mean of its rivals' sides'."""
        own = self._side_size * self.shares(winners)
        return own, own - own @ self._to_leads

    def of(self, winners: Array, merits: Array) -> Array:
        """Each seat's utility in some games, or its potential in those whose `winners` are -1."""
        is_over = winners[:, None] >= 0
        leads = self.leads(merits) * (is_over | self._has_standings)
        odds = np.exp((leads * bool(self._for_lead)).clip(-30, 30))
        shares = np.where(is_over, self.shares(winners), odds / odds.sum(axis=1, keepdims=True))
        return self._side_size * shares + self._for_lead * leads

    def of_games(self, rows: Array) -> Array:
        """Each seat's utility in these games. Nobody wins one that had to be cut short."""
        merits = rows[:, GAME_MERITS:]
        lead = self._for_lead * self.leads(merits) * ((rows[:, WON, None] >= 0) | self._has_standings)
        return self._side_size * self.shares(rows[:, WON]) + lead
