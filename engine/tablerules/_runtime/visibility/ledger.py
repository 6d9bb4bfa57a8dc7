"""The ledger of one move: snapshots of the game wherever something led towards a score.

Taking them is all that play pays for breakdowns, which are worked out of them only when somebody asks. The traced build
keeps them only if its events are collected in a `Ledger`, so a search or a replay, which gives it a list, pays nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from tablerules._runtime.model.slots import COUNTS, CURRENT, EVENTS, SETUP, Slots
from tablerules._runtime.visibility.events import RawEvent


@dataclass(slots=True, eq=False)
class Entry:
    """One run of a statement, whose `site` is the compiler's. `at` is how many of the move's events came before it.

    An assignment has its `slot` and the new `value`. Any other statement has all the slots `after` it.
    """

    site: Any
    before: Slots
    slot: int | None
    at: int
    round: int
    value: Any = None
    after: Slots | None = None
    reasons: tuple[tuple[str, Slots, Slots], ...] = ()
    """For each change that a plugin gave words for: those, and the slots before and after it."""

    def slots_after(self) -> Slots:
        """A copy of the slots as the statement left them."""
        v = (self.after or self.before)[:]
        if self.slot is not None:
            v[self.slot] = self.value
        return v


class Ledger(list[RawEvent]):
    """A move's events, with its entries and the round that the game has reached.

    A sample's first ledger has a `witness`: a bit for the seat through whose eyes all earlier ones must be read.
    """

    __slots__ = ("breakdowns", "earlier", "entries", "lap", "round", "witness")

    def __init__(self, earlier: Ledger | None = None, witness: int = 0) -> None:
        self.entries: list[Entry] = []
        self.witness = witness
        self.round: int = earlier.round if earlier is not None else 0
        self.lap: int = earlier.lap if earlier is not None else -1
        """Where rounds are laps of the table, a bit for each seat that has had its turn in this one."""
        is_blank = earlier is not None and not (earlier.entries or earlier.witness)
        self.earlier: Ledger | None = earlier.earlier if earlier is not None and is_blank else earlier
        self.breakdowns: dict[Any, Any] | None = None
        """What has been worked out of it, by its readers."""


def _snapshot(v: Slots) -> Slots:
    kept = v[:]
    kept[EVENTS] = kept[COUNTS] = None
    return kept


def open_entry(v: Slots, site: object, slot: int | None) -> None:
    """Note that a statement is about to run. `slot` is the one that it sets, if it is an assignment."""
    if isinstance(ledger := v[EVENTS], Ledger):
        ledger.entries.append(Entry(site, _snapshot(v), slot, len(ledger), ledger.round))


def close_entry(v: Slots) -> None:
    """Note what the statement did."""
    if isinstance(ledger := v[EVENTS], Ledger):
        entry = ledger.entries[-1]
        if entry.slot is None:
            entry.after = _snapshot(v)
        else:
            entry.value = v[entry.slot]
            if not entry.site.scores and entry.value == entry.before[entry.slot] and entry.slot in v[SETUP].spots:
                ledger.entries.pop()  # A variable that stays as it was explains nothing, and snapshots take room.


@contextmanager
def giving_reason(v: Slots, words: str) -> Iterator[None]:
    """Note the words, if there are any, for what a plugin changes inside the `with`."""
    entries = ledger.entries if words and isinstance(ledger := v[EVENTS], Ledger) else []
    before = _snapshot(v) if entries else v
    yield
    if entries:
        entries[-1].reasons += ((words, before, _snapshot(v)),)


def begin_round(v: Slots) -> None:
    if isinstance(ledger := v[EVENTS], Ledger):
        ledger.round += 1


def begin_turn(v: Slots) -> None:
    """In a game that is nothing but turns, a round begins when the turn comes back to somebody."""
    if isinstance(ledger := v[EVENTS], Ledger):
        if ledger.lap >> v[CURRENT] & 1:
            ledger.round, ledger.lap = ledger.round + 1, 0
        ledger.lap |= 1 << v[CURRENT]
