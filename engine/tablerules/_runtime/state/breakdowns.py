"""Score breakdowns: each change of a score, with the parts that it is made of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from tablerules._runtime.state.position import EventHistory, Position

Piece = str | int
"""A card's name, or the face of a die."""
Kind = Literal["routine", "play", "settlement", "result"]


@dataclass(frozen=True)
class BreakdownPart:
    """One part of a change of score, such as a single fifteen, with the cards or dice behind it."""

    label: str
    value: Any
    cards: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class BreakdownRow:
    """The parts that are alike, as a table shows them: "two fifteens", their value, and the cards of each."""

    label: str
    value: Any
    groups: tuple[tuple[Piece, ...], ...] = ()


@dataclass(frozen=True)
class Breakdown:
    """One change of a seat's score. Its `parts` add up to the `change`, and so do its `rows`.

    | kind         | is                                                                  |
    |--------------|---------------------------------------------------------------------|
    | `routine`    | a tick that nobody would stop for: a bet, a hand that shrinks       |
    | `play`       | points scored while play goes on: a peg, a bank, a box              |
    | `settlement` | the scoring that ends a deal, a round or the game                   |
    | `result`     | no change, but the whole of a final score, so `change` is `total`   |
    """

    seat: int
    change: Any
    total: Any
    parts: tuple[BreakdownPart, ...]
    at: int
    """How many of the move's raw events came before it."""
    text: str = ""
    """All of it in one line, which doesn't say whose it is."""
    rows: tuple[BreakdownRow, ...] = ()
    kind: Kind = "play"
    reason: str = ""
    """What was being scored, if the ruleset says: "the crib"."""
    round: int = 0
    """Which deal, round or game of a series it belongs to, from 1; 0 before the first."""
    round_name: str = "round"
    seats: tuple[int, ...] = ()
    """The seat and any partners who have the very same breakdown, so that a table can show it once."""


def of_move(position: Position, readers: int, past: EventHistory | None = None) -> list[Breakdown]:
    """The breakdowns of the move that led to a position, or of an earlier link, as all the `readers` may know them."""
    return []


def of_game(position: Position, readers: int) -> list[Breakdown]:
    """Every breakdown so far, oldest first. Each seat's changes add up to its score."""
    return [each for past in reversed(list(position.pasts())) for each in of_move(position, readers, past)]


def of_result(position: Position, readers: int) -> list[Breakdown]:
    """Once the game is over, the whole of each score that is a formula of the table."""
    return []
