"""Score breakdowns: each change of a score, with the parts that it is made of."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from tablerules._base.value_types import plain_json
from tablerules._runtime.model.slots import SETUP, Slots
from tablerules._runtime.state.position import EventHistory, Position
from tablerules._runtime.visibility import knowledge
from tablerules._runtime.visibility.ledger import Ledger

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
    past = past or position.past
    for later in position.pasts():
        readers |= later.witness
        if later is past:
            return _read(position, later, readers)
    return []


def within_series(position: Position, readers: int) -> list[Breakdown]:
    """In a series that has its own score, the last move's scorings in the game being played. None is routine."""
    past = position.past
    return _read(position, past, readers, "within_series") if past else []


def of_game(position: Position, readers: int) -> list[Breakdown]:
    """Every breakdown so far, oldest first. Each seat's changes add up to its score."""
    found = []
    for past in position.pasts():
        readers |= past.witness
        found.append(_read(position, past, readers))
    return [each for some in reversed(found) for each in some]


def of_result(position: Position, readers: int) -> list[Breakdown]:
    """Once the game is over, the whole of each score that is a formula of the table."""
    for past in () if position.actors else position.pasts():
        readers |= past.witness
        if not past.witness:
            return _read(position, past, readers, "of_result")
    return []


def _read(position: Position, past: EventHistory, readers: int, method: str = "of_move") -> list[Breakdown]:
    ledger = past.happenings
    if not isinstance(ledger, Ledger) or not ledger.entries:
        return []
    if readers and method != "of_result" and all(_is_open(each.before) for each in ledger.entries if each.site.scores):
        readers = position.program.setup.everyone  # So one reading serves a whole table.
    key = (method, readers, tuple(position.names))
    if ledger.breakdowns is None:
        ledger.breakdowns = {}
    if key not in ledger.breakdowns:
        ledger.breakdowns[key] = getattr(ledger.entries[0].site.accountant, method)(position, ledger, readers)
    return list(ledger.breakdowns[key])


def _is_open(v: Slots) -> bool:
    """Whether no seat knows anything that another doesn't."""
    setup = v[SETUP]
    if any(thing.kind != "pile" and not thing.sight.public for thing in setup.things):
        return False
    return len({knowledge.known_to(v, seat) for seat in range(setup.players)}) == 1


def as_json(position: Position, readers: int) -> list[dict[str, Any]]:
    """The game's breakdowns and then its result's, as `State.breakdowns` gives them.

    A result changes nothing, so its last part takes off what has been counted already.
    """
    results = [
        replace(each, change=0, parts=(*each.parts, BreakdownPart("counted already", -each.total)))
        for each in of_result(position, readers)
    ]
    return [
        {
            "seat": each.seat,
            "change": plain_json(each.change),
            "total": plain_json(each.total),
            "parts": [
                {"label": part.label, "value": plain_json(part.value), "cards": list(part.cards)} for part in each.parts
            ],
        }
        for each in (*of_game(position, readers), *results)
    ]
