"""Features that relate a chosen card or word to the cards that a seat knows of, such as "higher in the same suit".

A relation is a set of cards for each card, which comes from the deck's attributes. A group is a set of cards in play,
such as the seat's hand, or all that it hasn't seen. Both are bit masks, and a feature counts the cards in both.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from tablerules._ai.learning.cells import FEW_FACES, UNIT, Sparse, put
from tablerules._base.value_types import NUMBER
from tablerules._compiler.checker.model import Model
from tablerules._runtime.model.setup import Face, Setup, bits
from tablerules._runtime.model.slots import Slots
from tablerules._runtime.primitives.things import in_sight
from tablerules._runtime.visibility import knowledge

__translated__ = True  # To WebAssembly: see docs/native.md.

_MOST_RELATIONS = 7
_MOST_GROUPS = 10
_MOST_CARDS = 220
_Test = Callable[[Face, Face], bool]


class CardRelations:
    """Counts the cards of each group that stand in each relation to a card, or that have a word as an attribute."""

    def __init__(self, model: Model, setup: Setup) -> None:
        faces = setup.faces if len(setup.faces) <= _MOST_CARDS else []
        tests = _tests(model, faces)
        self._related = [
            [bits([at for at, other in enumerate(faces) if test(face, other)]) for test in tests.values()]
            for face in setup.faces
        ]
        self._having: dict[Any, int] = {}
        for card, face in enumerate(faces):
            for name, value in face.attributes.items():
                if model.attributes[name][0] != NUMBER:
                    self._having[value] = self._having.get(value, 0) | 1 << card
        groups = [_groups(setup, seat) for seat in range(setup.players)]
        self._group_piles = [list(each.values()) for each in groups]
        self._every_card = bits(range(len(faces)))
        worded = [spot for spot in setup.spots.values() if spot.thing.type.kind in ("text", "label")]
        self._word_spots = [spot for spot in worded if spot.owner is None]
        self.word_labels = [f"cards {name}" for name in ("unseen", *groups[0])]
        self.card_labels = [f"matches {spot.thing.name}" for spot in self._word_spots]
        self.card_labels += [f"{test} {group}" for group in ("unseen", *groups[0]) for test in tests]

    def groups_for(self, v: Slots, seat: int) -> list[int]:
        """The cards that the seat doesn't know, and then those that it knows to be in each group of piles."""
        known = knowledge.known_to(v, seat)
        found = [self._every_card & ~known]
        for piles in self._group_piles[seat]:
            cards = 0
            for pile in piles:
                cards |= bits(v[pile])
            found.append(cards & known)
        return found

    def words_for(self, v: Slots, seat: int) -> list[int]:
        """For each of the table's variables that holds a word, such as a suit, the cards that have it."""
        return [self._having.get(v[spot.slot], 0) if in_sight(v, spot, seat) else 0 for spot in self._word_spots]

    def relate_card(self, row: Sparse, at: int, card: int, words: list[int], groups: list[int]) -> None:
        for having in words:
            put(row, at, UNIT * (having >> card & 1))
            at += 1
        related = self._related[card]
        for group in groups:
            if group:
                for index, cards in enumerate(related):
                    put(row, at + index, UNIT * (cards & group).bit_count())
            at += len(related)

    def relate_word(self, row: Sparse, at: int, word: Any, groups: list[int]) -> None:
        if having := self._having.get(word, 0):
            for index, group in enumerate(groups):
                put(row, at + index, UNIT * (having & group).bit_count())


def _tests(model: Model, faces: Sequence[Face]) -> dict[str, _Test]:
    """The relations, by name. Each attribute that sorts the cards into kinds gives some, with the first number."""
    if len({face.order for face in faces}) <= FEW_FACES:
        return {}  # Each face has cells of its own.
    number = next((name for name, (kind, _) in model.attributes.items() if kind == NUMBER), "")

    def size(face: Face) -> Any:
        return face.attributes.get(number) or 0

    def fixes(first: Callable[[Face], Any], second: Callable[[Face], Any]) -> bool:
        return len({(first(face), second(face)) for face in faces}) == len({first(face) for face in faces})

    def within(name: str, gaps: Callable[[Any], bool]) -> _Test:
        return lambda one, other: one.read(name) == other.read(name) and gaps(size(other) - size(one))

    tests: dict[str, _Test] = {"higher": within("", lambda gap: gap > 0)}
    kept: list[Callable[[Face], Any]] = []
    for name in (name for name, (kind, _) in model.attributes.items() if kind != NUMBER):
        read = _reader(name)
        if any(fixes(earlier, read) for earlier in kept):  # As a colour is fixed by a suit.
            continue
        kept.append(read)
        if fixes(read, size):
            tests[f"same {name}"] = within(name, lambda gap: True)
        else:
            tests[f"higher of its {name}"] = within(name, lambda gap: gap > 0)
            tests[f"lower of its {name}"] = within(name, lambda gap: gap < 0)
            tests[f"next above in its {name}"] = within(name, lambda gap: gap == 1)
            tests[f"next below in its {name}"] = within(name, lambda gap: gap == -1)
    return dict(list(tests.items())[:_MOST_RELATIONS])


def _reader(name: str) -> Callable[[Face], Any]:
    return lambda face: face.read(name)


def _groups(setup: Setup, seat: int) -> dict[str, list[int]]:
    """The piles of each group, by its name: each of the table's, the seat's own, its partners' and its rivals'."""
    team = setup.teams[seat % len(setup.teams)] if setup.teams else (seat,)
    found: dict[str, list[int]] = {}
    for thing in (each for each in setup.things if each.kind == "pile"):
        owners = ["my", *["partner's"] * bool(setup.teams), "rivals'"] if thing.per_player else ["the"]
        found |= {f"in {owner} {thing.name}": [] for owner in owners}
    for spot in (setup.spots[slot] for slot in setup.piles):
        is_mine = spot.thing.slot_of(seat, setup.players) == spot.thing.slot + (spot.owner or 0)
        owner = "the" if spot.owner is None else "my" if is_mine else "partner's" if spot.owner in team else "rivals'"
        found[f"in {owner} {spot.thing.name}"].append(spot.slot)
    return dict(list(found.items())[:_MOST_GROUPS])
