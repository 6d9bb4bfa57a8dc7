"""The bots that play while differences are looked for. They are meant to get everywhere, and not to win."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any

from tablerules._ai.bots.cost_model import CountingSlots
from tablerules._ai.bots.strategies import DEFAULT, chooser
from tablerules._apps.explain.legality import some_moves
from tablerules._apps.explain.recording import RecordedGame
from tablerules._base import limits
from tablerules._base.errors import RulesetError
from tablerules._runtime.model.slots import ACTORS, COUNTS, SETUP, WORK, Slots
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.primitives.moves import draw, pick
from tablerules._runtime.state.position import LegalMove

STYLES = (0.03, 1.0, 0.15, 0.5)
"""For one game after another, the share of its moves that are made at random and not by the game's own strategy."""
_METERED = 16
"""One choice in so many has its work measured, and the rest are taken to cost the same."""


class Players:
    """Chooses moves in one game, and charges it for the work of choosing."""

    def __init__(self, game: RecordedGame, rng: Random) -> None:
        self._game, self._rng = game, rng
        self._choices = Counter[tuple[int, int, bool]]()
        self._prices: dict[tuple[int, int, bool], float] = {}

    def choose(self, v: Slots, style: float, counts: Counter[Any] | None = None) -> LegalMove:
        """A move for one of those who are asked. Raises `RulesetError` if the moves can't be listed."""
        game, rng = self._game, self._rng
        seat, at_random = v[ACTORS][draw(rng, len(v[ACTORS]))], rng.random() < style
        site = game.site(v)
        if at_random and len(offers := site.offered(v, seat)) > 1 and rng.random() < 0.7:
            # One kind of move may have thousands of ways, and would crowd out the others.
            moves = some_moves(game, v, seat, offers[draw(rng, len(offers))], rng)[0]
            if moves:
                return moves[draw(rng, len(moves))]
        key = (v[SETUP].players, site.number, at_random)
        times = self._choices[key]
        self._choices[key] += 1
        slots = CountingSlots(v) if times % _METERED == 0 else v[:]
        slots[WORK], slots[COUNTS] = limits.WORK, counts
        try:
            with faults_explained(site.place):
                choose = chooser(game.program(key[0]), "random" if at_random else DEFAULT, rng)
                offer, values = choose(slots, site, seat)
        except RulesetError:
            # A strategy may fail under a house rule that it wasn't written for, which is no dead end for a person.
            slots[WORK] = limits.WORK
            with faults_explained(site.place):
                offer, values = pick(slots, site, seat, rng)
        if isinstance(slots, CountingSlots):
            price = self._prices.get(key, 0.0)
            self._prices[key] = price + (slots.steps - price) / (1 + times // _METERED)
        game.work += 12 + 2.5 * self._prices[key]
        return LegalMove(v, seat, offer, values)
