"""Feature encoding: writing a value of any of a ruleset's types into a fixed number of cells.

What is written is a sparse vector: a flat list of whole numbers, in which each cell's index is followed by an amount to
add to that cell. A word or a seat is one-hot, and a list is a bag: the sum of its items.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from tablerules._base.value_types import NUMBER, Type, in_order, plain_text
from tablerules._compiler.checker.model import Model
from tablerules._compiler.ir import traversal
from tablerules._runtime.model.setup import Setup

__translated__ = True  # To WebAssembly: see docs/native.md.

Sparse = list[int]
Known = Sequence[int]
"""For each card, whether the viewer knows it."""
UNIT = 16
"""What is written for 1. Amounts are whole, so that both engines add them alike, and this keeps some of a fraction."""
LARGEST = 1 << 30
FEW_FACES = 20
"""With no more kinds of card than this, each is told apart even in a summary."""
_SMALL_NUMBERS = 15
_MOST_WORDS = 200


def amount_of(number: Any) -> int:
    """A number in whole parts of a `UNIT`, clipped to a range that can't overflow."""
    if type(number) is int and -LARGEST < number < LARGEST:
        return number * UNIT
    return math.floor(max(-LARGEST, min(LARGEST, number)) * UNIT)


def put(row: Sparse, cell: int, amount: int) -> None:
    """Add an amount to one cell."""
    if amount:
        row.append(cell)
        row.append(amount)


class Codec:
    """How the values of one type are written. This one writes a flag, as 0 or 1. `labels` has a name for each cell."""

    def __init__(self, labels: Sequence[str] = ("",)) -> None:
        self.labels, self.cell_count = list(labels), len(labels)

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        """Write a value that is not None, from the cell `at` on, for one seat."""
        put(row, at, UNIT if value else 0)


class NumberCodec(Codec):
    """Writes that there is a number, and the number. Each of the first `small` whole numbers has a cell of its own."""

    def __init__(self, small: int) -> None:
        super().__init__(["is set", "", *(f"is {number}" for number in range(small))])
        self._small = small

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        amount = amount_of(value)
        put(row, at, UNIT)
        put(row, at + 1, amount)
        if 0 <= amount < UNIT * self._small:
            put(row, at + 2 + amount // UNIT, UNIT)


class WordCodec(Codec):
    """Writes a word as one-hot in a vocabulary. A number, such as a rank, is written as a number too."""

    def __init__(self, words: Sequence[Any]) -> None:
        super().__init__(["is something else", "as a number", *(f"is {word}" for word in words)])
        self._cell_of_word = {word: cell for cell, word in enumerate(words, 2)}

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        put(row, at + self._cell_of_word.get(value, 0), UNIT)
        if not isinstance(value, str):
            put(row, at + 1, amount_of(value))


class SeatCodec(Codec):
    """Writes a player as one-hot, by how many seats to the left of the viewer they sit."""

    def __init__(self, players: int) -> None:
        super().__init__([f"is {whose(distance)}" for distance in range(players)])

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        put(row, at + (value + self.cell_count - seat) % self.cell_count, UNIT)


class CardCodec(Codec):
    """Writes a card, if it is known: as one-hot by its face, or `by_attributes`, which takes fewer cells."""

    def __init__(self, model: Model, setup: Setup, by_attributes: bool) -> None:
        faces = {face.order: face for face in sorted(setup.faces, key=lambda face: face.order)}
        labels: dict[str, int] = {}
        written: dict[int, Sparse] = {order: [] for order in faces}
        for order, face in faces.items():
            parts = [] if by_attributes and len(faces) > FEW_FACES else [(face.name, UNIT)]
            for name, (kind, values) in model.attributes.items() if by_attributes else ():
                if (value := face.attributes.get(name)) is not None and kind == NUMBER:
                    parts.append((name, amount_of(value)))
                elif value is not None and len(values) <= FEW_FACES < len(faces):
                    parts.append((f"{name} {plain_text(value)}", UNIT))
            for label, amount in parts:
                put(written[order], labels.setdefault(label, len(labels)), amount)
        super().__init__(list(labels))
        self._by_card = [written[face.order] for face in setup.faces]

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        if known[value]:
            self.encode_known(row, at, value, 1)

    def encode_known(self, row: Sparse, at: int, card: int, times: int) -> None:
        own = self._by_card[card]
        for index in range(0, len(own), 2):
            row.append(at + own[index])
            row.append(own[index + 1] * times)


class PileCodec(Codec):
    """Writes which pile is meant: its name as one-hot, whether it is the viewer's, and its number in a row."""

    def __init__(self, setup: Setup) -> None:
        names = list(dict.fromkeys(setup.spots[slot].thing.name for slot in setup.piles))
        super().__init__(["is mine", "number", *(f"is {name}" for name in names)])
        spots = (setup.spots[slot] for slot in setup.piles)
        self._by_slot = {spot.slot: (names.index(spot.thing.name), spot.owner, spot.number) for spot in spots}

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        index, owner, number = self._by_slot[value]
        put(row, at, UNIT if owner == seat else 0)
        put(row, at + 1, UNIT * number)
        put(row, at + 2 + index, UNIT)


class BagCodec(Codec):
    """Writes a list's length, and the sum of its items."""

    def __init__(self, inner: Codec) -> None:
        super().__init__(["length", *(f"total {label}" for label in inner.labels)])
        self._inner = inner

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        put(row, at, UNIT * len(value))
        for each in value:
            if each is not None:
                self._inner.encode(row, at + 1, each, seat, known)


class SheetCodec(Codec):
    """Writes each entry of a sheet into cells of its own."""

    def __init__(self, keys: Sequence[Any], inner: Codec) -> None:
        super().__init__([f"{plain_text(key)} {label}" for key in keys for label in inner.labels])
        self._inner, self._stride = inner, inner.cell_count

    def encode(self, row: Sparse, at: int, value: Any, seat: int, known: Known) -> None:
        for each in value:
            if each is not None:
                self._inner.encode(row, at, each, seat, known)
            at += self._stride


class Codecs:
    """The `Codec` for each type, in one game. In a `summary`, cards are written by their attributes."""

    def __init__(self, model: Model, setup: Setup, summary: bool) -> None:
        self.card = CardCodec(model, setup, summary)
        self._plain: dict[str, Codec] = {"card": self.card, "player": SeatCodec(setup.players)}
        self._plain["pile"] = PileCodec(setup)
        self._plain["text"] = self._plain["label"] = WordCodec(vocabulary(model, setup))

    def of_type(self, kind: Type, is_small: bool = False) -> Codec:
        """`is_small` says that a number is likely to name something, as a die's face does, more than to count."""
        if kind.item is not None and kind.keys:
            return SheetCodec(kind.keys, self.of_type(kind.item))
        if kind.item is not None:
            return BagCodec(self.of_type(kind.item, is_small=True))
        if kind == NUMBER:
            return NumberCodec(_SMALL_NUMBERS if is_small else 0)
        return self._plain.get(kind.kind) or Codec()


def whose(distance: int) -> str:
    """What a label calls the player who sits so many seats to the viewer's left."""
    return f"me+{distance}" if distance else "me"


def vocabulary(model: Model, setup: Setup) -> list[Any]:
    """The words that a variable or a choice may hold, as far as the ruleset's text tells."""
    words = [*model.words.values(), *(face for die in setup.dice for face in die.faces if isinstance(face, str))]
    # wasm: they are sorted below.
    words += [value for kind, values in model.attributes.values() if kind != NUMBER for value in values]
    words += [value for thing in setup.things for value in (*thing.possible, setup.initial[thing.slot])]
    formulas = [each for statement in traversal.in_play(model.program) for each in traversal.formulas_of(statement)]
    words += [
        part.value for part in traversal.subexpressions(formulas) if part.op == "const" and part.type.kind == "text"
    ]
    ranks = {face.rank for face in setup.faces}
    found = {word for word in words if isinstance(word, str) or (type(word) is int and word in ranks)}
    # wasm: no two words have the same key.
    return sorted(found, key=in_order)[:_MOST_WORDS]
