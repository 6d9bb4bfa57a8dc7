"""Playing a move again from the position before it, to see the table between its events.

Ordinary play keeps only the slots that a move ends with, and pays nothing for this.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from tablerules._base import limits
from tablerules._base.errors import IllegalMove, PlayFault, RulesetError
from tablerules._runtime.model.slots import ACTORS, COUNTS, EVENTS, ROLLS, WINNERS, WORK, Slots
from tablerules._runtime.primitives.answers import commit
from tablerules._runtime.state.position import Position
from tablerules._runtime.visibility.events import RawEvent

_MOST_EVENTS = 5000
"""A move with more events than this is not looked into."""


@dataclass(frozen=True)
class Round:
    """A loop whose passes may be the rounds of a game, and what players call one.

    It `is_sure` if the language says so, as of `deals` and a series. It `lays_afresh` if each pass gathers, shuffles or
    rolls before anybody's turn.
    """

    name: str
    lays_afresh: bool = False
    is_sure: bool = False


@dataclass(slots=True, eq=False)
class Still(Position):
    """The table part of the way through a move. It is only to be looked at: nobody is asked, and its scores are set."""

    standing: tuple[Any, ...] = ()

    def scores(self) -> list[Any]:
        return list(self.standing)


class Retake(list[RawEvent]):
    """A move played again: its events, with the slots as they were after each in `slots`.

    `rounds` has each end of a round: how many events came before it, its loop, and the slots then.
    """

    def __init__(self, before: Position, after: Position) -> None:
        assert after.past and after.past.move
        self.before, self.after = before, after
        self.slots: list[Slots] = []
        self.rounds: list[tuple[int, Round, Slots]] = []
        happenings, (seat, text) = after.past.happenings, after.past.move
        move, v = before.read(text, seat), before.v[:]
        self._v = v
        v[EVENTS], v[COUNTS] = self, None
        if callable(v[ROLLS]):  # Real dice must not be asked for again.
            v[ROLLS] = tuple(face for each in happenings if each.kind == "roll" for face in each.tell(0)[1]["faces"])
        before.program.run(v, commit(v, before.site, seat, move.offer, move.values))

    @classmethod
    def of(cls, before: Position, after: Position) -> Retake | None:
        """The retake of the move between two positions. None if it is too long, or a plugin plays it otherwise."""
        if not (after.past and after.past.move) or len(after.past.happenings) > _MOST_EVENTS:
            return None
        try:
            retake = cls(before, after)
        except (PlayFault, RulesetError, IllegalMove):
            return None
        return retake if [each.kind for each in retake] == [each.kind for each in after.past.happenings] else None

    def append(self, happening: RawEvent) -> None:
        super().append(happening)
        self.slots.append(self._copy())

    def round_ends(self, ended: Round) -> None:
        """The compiled game calls this, through `_compiler/checker/rounds.py`."""
        self.rounds.append((len(self), ended, self._copy()))

    def _copy(self) -> Slots:
        v = self._v[:]
        v[EVENTS] = None
        return v

    def until(self, events: int) -> Slots:
        """The slots once so many events had happened."""
        return self.slots[events - 1] if events else self.before.v

    def scores(self, v: Slots) -> tuple[Any, ...]:
        """The scores in these slots. A score needn't have a value in the middle of a move; then it is as it was."""
        v = v[:]
        v[WORK] = limits.WORK
        try:
            return tuple(self.before.program.scores(v))
        except (PlayFault, RulesetError, ArithmeticError, TypeError, AttributeError, LookupError):
            return tuple(self.before.scores())

    def still(self, v: Slots, scored: Slots | None = None) -> Still:
        """The table in these slots, with the scores and any winners of `scored` if that is later."""
        v, scored = v[:], scored or v
        v[ACTORS], v[WINNERS] = (), scored[WINNERS] or ()
        return Still(self.before.program, v, self.before.names, self.before.past, standing=self.scores(scored))
