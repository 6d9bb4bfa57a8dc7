"""Sharing out what the players have staked, as a main pot and side pots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tablerules._base.errors import PlayFault
from tablerules._base.text import listed
from tablerules._runtime.model.slots import EVENTS, SETUP, Slots, spend
from tablerules._runtime.primitives import things
from tablerules._runtime.primitives.functions import bounded
from tablerules._runtime.visibility import events
from tablerules._runtime.visibility.events import who

__translated__ = True  # To WebAssembly: see docs/native.md.


@dataclass
class Pot:
    """A main pot or side pot.

    With no `winners`, nobody contested it, and each of the `payers` takes back `amount`.
    """

    amount: Any
    winners: list[int]
    payers: list[int]

    def shares(self) -> dict[int, Any]:
        """What each seat gets. What can't be split evenly goes to the first winner."""
        if not self.winners:
            return dict.fromkeys(self.payers, self.amount)
        each, odd = divmod(self.amount, len(self.winners))
        return {seat: bounded(each + (0 if at else odd)) for at, seat in enumerate(self.winners)}


def pots(staked: Sequence[Any], ranked: Sequence[Sequence[int]]) -> list[Pot]:
    """Divide the stakes into a main pot and side pots, and find the winners of each.

    A player can win from each other only as much as they staked. Pots with the same winners are split as one.
    """
    found: list[Pot] = []
    levels = sorted({0, *staked})
    for below, level in zip(levels, levels[1:], strict=False):
        payers = [seat for seat, stake in enumerate(staked) if stake >= level]
        # wasm: the next statement uses this up.
        able = ([seat for seat in equals if staked[seat] >= level] for equals in ranked)
        winners = next((seats for seats in able if seats), []) if len(payers) > 1 else []
        if winners and found and found[-1].winners == winners:
            found[-1].amount += (level - below) * len(payers)
        else:
            found.append(Pot((level - below) * (len(payers) if winners else 1), winners, payers))
    return found


def best_first(among: Sequence[int], ranks: Sequence[Any], highest: bool) -> list[list[int]]:
    """The seats in order of merit, with equals together."""
    equals: dict[Any, list[int]] = {}
    for seat, rank in dict(zip(among, ranks or [0] * len(among), strict=True)).items():
        equals.setdefault(rank, []).append(seat)
    return [equals[rank] for rank in sorted(equals, reverse=highest)]


def award(
    v: Slots, stakes: int, purses: int, won: int, among: Sequence[int], ranks: Sequence[Any], highest: bool
) -> None:
    """Pay the pots to the best ranked of `among`, and clear the stakes.

    `stakes` and `purses` are the first seat's slots. With no `ranks`, all of `among` are equal.
    """
    seats = range(v[SETUP].players)
    spend(v, 20 * len(seats) ** 2)
    staked = [v[stakes + seat] for seat in seats]
    if None in (*staked, *among, *ranks) or min(staked) < 0:
        raise PlayFault("a stake must be 0 or more, and no stake, player or rank may be `none`", "none")
    gains, winners = [0] * len(seats), [False] * len(seats)
    for number, pot in enumerate(pots(staked, best_first(among, ranks, highest))):
        for seat, share in pot.shares().items():
            gains[seat] += share
        for seat in pot.winners:
            winners[seat] = True
        if v[EVENTS] is not None:
            _tell(v, pot, number)
    v[won] = tuple([seat for seat in seats if winners[seat]])
    for seat in seats:
        things.reset(v, stakes + seat, 0)
        if gains[seat]:
            things.assign(v, purses + seat, bounded(v[purses + seat] + gains[seat]))


def _tell(v: Slots, pot: Pot, number: int) -> None:
    names, several = listed(map(who, pot.winners or pot.payers)), len(pot.winners or pot.payers) > 1
    if pot.winners:
        text = f"{names} {'split' if several else 'wins'} {'a side' if number else 'the'} pot of {pot.amount}."
    else:
        text = f"{names} {'each take' if several else 'takes'} back {pot.amount}."
    events.record(v, "say", None, text, pot=number)
