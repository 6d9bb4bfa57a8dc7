"""A solved game: its values, and how to play it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, ClassVar, TypeVar

from tablerules._ai.solver.game_tree import information_set_key
from tablerules._ai.solver.transitions import CHANCE, Stop, TransitionModel
from tablerules._runtime.model.slots import SITE, Slots
from tablerules._runtime.state.position import LegalMove, Position

if TYPE_CHECKING:
    from tablerules._ai.solver.arrays import Array

T = TypeVar("T")
EQUAL = 1e-7
"""Worths that differ by less than this part of their size are equal: they are kept to about seven figures."""
_MOST_UNKNOWN = 60


@dataclass
class Solution:
    """The value of a game under best play, and a policy that achieves it to within `error`.

    `values` has a number for each payoff. `rivals` is whether two seats both choose, and one's gain is the other's
    loss. `horizon` is the largest number followed, if play can go past it.
    """

    values: Sequence[float]
    states: int
    error: float
    rivals: bool
    horizon: int | None
    needs_log: ClassVar[bool] = False

    def things_that_matter(self, position: Position) -> set[str] | None:
        """The names of the variables, piles and dice that are live in this position, if known."""
        return None

    def worths(self, position: Position, seat: int) -> list[tuple[LegalMove, float]] | None:
        """Each legal move, with what it is worth to the seat. None where that isn't known, as with secrets."""
        return None

    def favourites(self, position: Position, seat: int) -> list[tuple[LegalMove, float]] | None:
        """The moves of best play, each with a weight. None in a position that the solution doesn't cover."""
        raise NotImplementedError

    def choose(self, position: Position, seat: int, rng: Random) -> LegalMove | None:
        found = self.favourites(position, seat)
        return rng.choices([move for move, _ in found], [weight for _, weight in found])[0] if found else None


@dataclass
class PerfectInformationSolution(Solution):
    """A lookup table of state values. Moves are judged by the states that they lead to.

    `keys` are the states' hashes, sorted, and `table` has a row of each seat's worth for each.
    """

    stops: TransitionModel
    keys: Array
    table: Array

    def things_that_matter(self, position: Position) -> set[str] | None:
        spots = position.program.setup.spots
        return {spots[slot].thing.name for slot in self.stops.live(Stop("ask", position.v[SITE])) if slot in spots}

    def worths(self, position: Position, seat: int) -> list[tuple[LegalMove, float]] | None:
        ways = self._ways(position, seat)
        known = self._known(ways, seat)
        return known if len(known) == len(ways) else None

    def favourites(self, position: Position, seat: int) -> list[tuple[LegalMove, float]] | None:
        known = self._known(self._winning(self._ways(position, seat), seat), seat)
        most = max((worth for _, worth in known), default=0)
        return [(move, 1.0) for move, worth in known if worth >= most - EQUAL * abs(most)]

    def _ways(self, position: Position, seat: int) -> list[tuple[LegalMove, Stop, Slots]]:
        v, site = self.stops.from_play(position.v), position.v[SITE]
        offers = dict(zip(position.site.offers, self.stops.program.sites[site].offers, strict=True))
        return [
            (move, *self._passed(*self.stops.after(v[:], site, seat, offers.get(move.offer, move.offer), move.values)))
            for move in position.legal(seat)
        ]

    def _known(self, ways: list[tuple[LegalMove, Stop, Slots]], seat: int) -> list[tuple[LegalMove, float]]:
        found = ((move, self._worths(stop, v, iter(range(1, _MOST_UNKNOWN)))) for move, stop, v in ways)
        return [(move, worths[seat]) for move, worths in found if worths]

    def _winning(self, ways: list[tuple[T, Stop, Slots]], seat: int) -> list[tuple[T, Stop, Slots]]:
        """The ways that win outright for this seat if any does, and else all of them."""
        by_share = seat != CHANCE and self.stops.problem.goal is None
        return [way for way in ways if by_share and way[1].kind == "end" and way[1].at[seat] == 1] or ways

    def _passed(self, stop: Stop, v: Slots) -> tuple[Stop, Slots]:
        while stop.kind == "pass":
            _, stop, v = next(self.stops.branches(stop, v.copy)[1])
        return stop, v

    def _worths(self, stop: Stop, v: Slots, allowed: Iterator[int]) -> Sequence[float] | None:
        """Each seat's value of a state, from the table or by a short expectimax search.

        Where somebody has passed over a win, play has left the graph, and is followed until it comes back. If that
        takes more states than are `allowed`, the answer is None.
        """
        if stop.kind == "end":
            return stop.at
        key = self.keys.dtype.type(self.stops.key(stop, v))
        if (at := int(self.keys.searchsorted(key))) < len(self.keys) and self.keys[at] == key:
            return self.table[at].tolist()
        if not next(allowed, 0):
            return None
        owner, branches = self.stops.branches(stop, v.copy)
        ways = [(odds, *self._passed(onward, after)) for odds, onward, after in branches]
        found = []
        for odds, onward, after in self._winning(ways, owner):
            if (worths := self._worths(onward, after, allowed)) is None:
                return None
            found.append([odds * each for each in worths[: self.stops.problem.players]])
        return list(map(sum, zip(*found, strict=True))) if owner == CHANCE else max(found, key=lambda each: each[owner])


@dataclass
class ImperfectInformationSolution(Solution):
    """A mixed strategy: `odds` has the odds of each move, by its text, in each information set."""

    odds: Mapping[str, Mapping[str, float]]
    needs_log: ClassVar[bool] = True

    def favourites(self, position: Position, seat: int) -> list[tuple[LegalMove, float]] | None:
        moves = {move.text(): move for move in position.legal(seat)}
        odds = self.odds.get(information_set_key(position, seat, list(moves)))
        return [(moves[text], each) for text, each in odds.items()] if odds else None
