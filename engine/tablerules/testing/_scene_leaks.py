"""Tests for leaks through scenes: the table inside a move may show a seat no more than the move's log does."""

from __future__ import annotations

from typing import Any

from tablerules._runtime.model.setup import bits
from tablerules._runtime.primitives.things import in_sight
from tablerules._runtime.state.moments import Moment, moments, seen_by
from tablerules._runtime.state.position import Position
from tablerules._runtime.visibility import knowledge
from tablerules.testing._checks import InvariantError, check_same

_KIND = "leak in a scene"


def check_shown(before: Position, after: Position, seat: int, text: str) -> None:
    """Check that each card, die and value in a seat's scenes is one that it knew before, or was shown in it."""
    assert after.past is not None
    setup = before.program.setup
    for moment in seen_by(moments(before, after), 1 << seat):
        told, v = after.past.happenings[: moment.until], moment.table.v
        secrets = [secret for each in told for secret in each.secrets if secret.seats >> seat & 1]
        known = knowledge.known_to(before.v, seat) | bits(card for secret in secrets for card in secret.cards)
        said = " ".join(each.tell(1 << seat)[0] for each in told if each.kind == "say" and each.audience >> seat & 1)
        # Copies of a card can't be told apart, and a `say` shows the cards that it names.
        names = {face.name for card, face in enumerate(setup.faces) if known >> card & 1 or face.name in said}
        shown = knowledge.known_to(v, seat)
        odd = [face.name for card, face in enumerate(setup.faces) if shown >> card & 1 and face.name not in names]
        revealed = [each.tell(0)[1] for each in told if each.kind == "reveal" and each.audience >> seat & 1]
        for spot in setup.spots.values():
            if spot.thing.kind != "pile" and in_sight(v, spot, seat) and not in_sight(before.v, spot, seat):
                is_told = any((data.get("thing"), data["owner"]) == (spot.thing.name, spot.owner) for data in revealed)
                odd += [] if is_told or v[spot.slot] == () else [f"`{spot.thing.name}`"]
        if odd:
            raise InvariantError(_KIND, f"a scene of `{text}` shows seat {seat + 1} {odd[0]}, which it has not seen")


def check_alike(plays: list[tuple[Position, Position]], seat: int, text: str) -> None:
    """Check that a move, played in two deals that look the same to a seat, gives it the same scenes."""
    ours, theirs = ([_as_seen(each, seat) for each in seen_by(moments(*play), 1 << seat)] for play in plays)
    message = f"a scene of `{text}` depends on what seat {seat + 1} can't see and is not shown"
    check_same(ours, theirs, _KIND, message)


def _as_seen(moment: Moment, seat: int) -> dict[str, Any]:
    view, setup = moment.table.view(seat), moment.table.program.setup
    # Cards that leave a hidden hand together lie in the order in which they were held, which a sample doesn't keep.
    for things in (view["table"], *view["players"]):
        for name in (each.name for each in setup.things if each.kind == "pile" and each.sight.public and not each.row):
            if name in things:
                things[name] = sorted(things[name], key=str)
    # Who has won is told to all, whatever decided it.
    return {"kind": moment.kind, "whose": moment.seat, "name": moment.name, **view, "winners": None}
