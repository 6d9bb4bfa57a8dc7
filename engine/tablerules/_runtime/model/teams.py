"""Who is on whose side. Teams sit in turn round the table, so a seat's team is its number modulo theirs."""

from __future__ import annotations

from dataclasses import dataclass

from tablerules._runtime.model.slots import SETUP, Slots

__translated__ = True  # To WebAssembly: see docs/native.md.

Sides = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Teams:
    """How a ruleset divides the seats into teams. With no `number`, there are as many as make pairs."""

    number: int | None

    def count(self, players: int) -> int:
        return (players + 1) // 2 if self.number is None else self.number

    def sides(self, players: int) -> Sides:
        return tuple(tuple(range(first, players, self.count(players))) for first in range(self.count(players)))


def team_of(v: Slots, seat: int) -> tuple[int, ...]:
    sides: Sides = v[SETUP].teams
    return sides[seat % len(sides)]


def partner(v: Slots, seat: int) -> int:
    """The next of the team to the left, which in a team of one is the seat itself."""
    number = len(v[SETUP].teams)
    return seat + number if seat + number < v[SETUP].players else seat % number


def opponents(v: Slots, seat: int) -> tuple[int, ...]:
    players, number = v[SETUP].players, len(v[SETUP].teams)
    return tuple([each % players for each in range(seat, seat + players) if each % players % number != seat % number])


def captains(v: Slots) -> tuple[int, ...]:
    """The first seat of each team."""
    return tuple(range(len(v[SETUP].teams)))


def with_their_teams(v: Slots, seats: tuple[int, ...]) -> tuple[int, ...]:
    """These seats and all their team-mates."""
    sides: Sides = v[SETUP].teams
    return seats if seats in sides else tuple(sorted({each for seat in seats for each in team_of(v, seat)}))
