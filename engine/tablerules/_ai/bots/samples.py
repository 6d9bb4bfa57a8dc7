"""Determinizations for one decision: samples of the deals and dice that one seat can't rule out."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from tablerules._base import limits
from tablerules._runtime.inference import determinization
from tablerules._runtime.model.slots import WORK
from tablerules._runtime.state.position import LegalMove, Position

__translated__ = True  # To WebAssembly: see docs/native.md.

_WORK_A_STEP = 50


class Sample(NamedTuple):
    """One determinization: a position, in the plain build, that agrees with all that the seat knows.

    `renamed` maps the true game's cards to this one's. `luck` seeds whatever is left to the bots' own chance.
    """

    position: Position
    renamed: determinization.Renaming
    luck: int

    def same(self, move: LegalMove) -> LegalMove:
        """Translate a move of the true game into this sample."""
        position, rule = self.position, move.offer.rule
        if position.site.question:
            return position.read(move.text(), move.seat)
        values = tuple(map(self.renamed, move.values, rule.types)) if rule.chooses_cards else move.values
        return LegalMove(position.v, move.seat, move.offer, values)


class Samples:
    """Draws determinizations of one position, for one seat.

    A search learns of the true game only through these, and through its seat's own moves.
    """

    def __init__(self, now: Position, seat: int, rng: Random) -> None:
        self._now, self._seat, self._rng = now.plain(), seat, rng
        self._kept: list[Sample] = []
        self.steps_spent = 0
        """What it has cost so far to make the samples fit what the seat has inferred."""

    def fresh(self) -> Sample:
        """A new sample, independent of all the others."""
        now = self._now
        v, renamed = now.dealt(self._seat, self._rng)
        self.steps_spent += (limits.WORK - v[WORK]) // _WORK_A_STEP
        return Sample(Position(now.program, v, now.names), renamed, self._rng.getrandbits(31))

    def kept(self, number: int) -> Sample:
        """The sample with this number, which is cached for the checks that may share their samples."""
        while len(self._kept) <= number:
            self._kept.append(self.fresh())
        return self._kept[number]
