"""Which parts of a house rule come up in a game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from tablerules._base import limits
from tablerules._compiler.ir.ir import Part
from tablerules._compiler.loader.game import Game
from tablerules._runtime.model.slots import SITE, WORK
from tablerules._runtime.state.state import State, position_of
from tablerules.lab._playing import play_stepwise

_MOVES_TRIED = 30
_MOVES_WATCHED = 10_000


def watch(game: Game, seats: Sequence[str], seed: int) -> tuple[Counter[Part], set[str]]:
    """Play one game, and give how often each part came up and the names of the moves that were ever legal."""
    counts: Counter[Part] = Counter()
    legal: set[str] = set()

    def look(state: State, seat: int) -> None:
        # A rule that only says which moves are legal comes up when they are listed, whichever the bot then takes.
        v = position_of(state).v
        for offer in position_of(state).program.sites[v[SITE]].offered(v, seat):
            v[WORK] = limits.WORK
            if list(islice(offer.rule.legal(v, seat), 1 if offer.rule.space else _MOVES_TRIED)):
                legal.add(offer.rule.name)

    play_stepwise(game, seats, seed, look, counts, _MOVES_WATCHED)
    return counts, legal
