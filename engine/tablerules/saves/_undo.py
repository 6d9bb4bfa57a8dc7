"""The notice in the log that an undo went back past something that players had seen, such as a roll or a card."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablerules._base.text import listed
from tablerules._runtime.model.slots import SITE
from tablerules._runtime.state.state import State, position_of
from tablerules._runtime.visibility import knowledge
from tablerules.plugin import Event

_WORDS = {"roll": "a roll", "cards": "a card", "answer": "a sealed answer", "secret": "a secret"}


def undo_event(states: Sequence[State]) -> Event | None:
    """The "undo" event for going back from the last of these states to the first, or None if nothing was revealed."""
    found = {kind for before, after in pairwise(states) for kind in _revealed(before, after)}
    if not found:
        return None
    seen, moves = [kind for kind in _WORDS if kind in found], len(states) - 1
    taken = "A move was" if moves == 1 else f"{moves} moves were"
    text = f"{taken} taken back, after {listed(_WORDS[kind] for kind in seen)} had been seen."
    return Event("undo", text, None, {"moves": moves, "seen": seen})


def _revealed(before: State, after: State) -> Iterator[str]:
    """The kinds of hidden information that one move revealed, as keys of `_WORDS`."""
    v = position_of(before).v
    site = position_of(before).program.sites[v[SITE]]
    if site.mode != "one" and len(before.actors) == 1 and site.is_sealed(v):
        yield "answer"
    everyone = position_of(before).program.setup.everyone
    past = position_of(after).past
    for each in past.happenings if past else ():
        if each.kind == "roll":
            yield "roll"
        elif each.kind == "reveal" and not each.secrets:
            yield "secret"
        for secret in each.secrets:
            if any(secret.seats & everyone & ~knowledge.knowers(v, card) for card in secret.cards):
                yield "cards"
