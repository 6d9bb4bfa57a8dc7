"""What helps a player to hold a hand: which of its cards are new, and the ways to sort it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tablerules._apps.session.runner import Runner
from tablerules._runtime.model.setup import Face, Thing
from tablerules._runtime.state.state import position_of
from tablerules.saves._match import points

_LOOKED_BACK = 40
"""The most moves for which a card stays new."""


@dataclass(frozen=True)
class HandAids:
    """The names of a hand's `new` cards, and of all its cards as sorted `by_rank` and `by_suit`."""

    new: Sequence[str]
    by_rank: Sequence[str]
    by_suit: Sequence[str]


def hand_aids(runner: Runner, seat: int) -> Mapping[str, HandAids]:
    """The aids for each of the seat's hands that has cards, by its name."""
    now, found = runner.now, {}
    setup = now.program.setup
    for thing in setup.things:
        if thing.is_hand and not thing.row and (cards := now.v[thing.slot_of(seat, setup.players)]):
            faces = sorted((setup.faces[card] for card in cards), key=_by_rank)
            by_suit = sorted(faces, key=lambda face: runner.layout.suit_places[face.name])
            new = sorted(setup.faces[card].name for card in _new_cards(runner, seat, thing))
            found[thing.name] = HandAids(new, [face.name for face in faces], [face.name for face in by_suit])
    return found


def _by_rank(face: Face) -> tuple[int, int]:
    return max(face.counts_as, default=0), face.order


def _new_cards(runner: Runner, seat: int, hand: Thing) -> set[int]:
    """The cards that have joined a hand since its player last chose a move. A hand that is dealt afresh has none."""
    every, slot = points(runner.match), hand.slot_of(seat, len(runner.names))
    held = kept = set(runner.now.v[slot])
    for at in range(runner.made, max(0, runner.made - _LOOKED_BACK), -1):
        after, before = position_of(every[at].state), set(position_of(every[at - 1].state).v[slot])
        if not before.issuperset(after.v[slot]):
            travels = (each for each in (after.past.happenings if after.past else ()) if each.kind == "cards")
            if {secret.cards[0] for each in travels for secret in each.secrets}.issuperset(after.v[slot]):
                break
            kept = kept & before
        if after.past and after.past.move and after.past.move[0] == seat:
            break
    return held - kept
