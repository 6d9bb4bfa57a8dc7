"""The types of formulas, and how their plain values are written.

At run time a card is a token, a player a seat, a pile the slot that holds it, and a list a tuple. All of those but the
list are ints, so only a formula's type says how to show its value.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

__translated__ = True  # To WebAssembly: see docs/native.md.

Slots = list[Any]
"""The state of a game in play. The native back end indexes a variable with this annotation directly."""
SUIT_LETTERS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f")
"""Turns typed suit symbols into the letters in cards' names."""


@dataclass(frozen=True)
class Type:
    """The static type of a formula. `item` is the element type of a list or sheet, and `keys` are a sheet's keys."""

    kind: str
    item: Type | None = None
    keys: tuple[Any, ...] = ()

    def __str__(self) -> str:
        if self.item is None:
            return _NAMES[self.kind][0]
        return f"a {self.kind} of {_NAMES[self.item.kind][1]}" if self.item != NONE else "a list"

    def holds(self, other: Type) -> bool:
        """Whether this is the other type, or a list or sheet that contains it at any depth."""
        return self == other or (self.item is not None and self.item.holds(other))


_NAMES = {
    "number": ("a number", "numbers"),
    "flag": ("true or false", "flags"),
    "text": ("a word", "words"),
    "label": ("a word or number", "words or numbers"),
    "card": ("a card", "cards"),
    "player": ("a player", "players"),
    "pile": ("a pile", "piles"),
    "none": ("nothing", "nothing"),
    "list": ("a list", "lists"),
    "sheet": ("a sheet", "sheets"),
}

NUMBER = Type("number")
FLAG = Type("flag")
TEXT = Type("text")
LABEL = Type("label")
"""A number or a word, as a rank is."""
CARD = Type("card")
PLAYER = Type("player")
PILE = Type("pile")
NONE = Type("none")


def list_of(item: Type) -> Type:
    return Type("list", item)


NUMBERS = list_of(NUMBER)
CARDS = list_of(CARD)
PLAYERS = list_of(PLAYER)

_SINGULAR = {"number": NUMBER, "flag": FLAG, "text": LABEL, "card": CARD, "player": PLAYER}
NAMED_TYPES = _SINGULAR | {f"{name}s": list_of(item) for name, item in _SINGULAR.items()}
"""The types that a ruleset's `holds` and a plugin's function can name."""


def common(a: Type, b: Type) -> Type | None:
    """The narrowest type that covers both (their join), or None if there is none. `none` fits any type."""
    if a == b or b == NONE:
        return a
    if a == NONE:
        return b
    if {a, b} <= {NUMBER, TEXT, LABEL}:
        return LABEL
    if a.kind == b.kind == "list" and a.item and b.item:
        item = common(a.item, b.item)
        return list_of(item) if item else None
    return None


def type_of(value: Any) -> Type:
    """The type of a plain value: a flag, number, word or list of them."""
    if isinstance(value, tuple):
        item = NONE
        for each in value:
            item = common(item, type_of(each)) or LABEL
        return list_of(item)
    # wasm: only the checker and plugins ask this, in Python.
    if isinstance(value, bool):
        return FLAG
    return NONE if value is None else TEXT if isinstance(value, str) else NUMBER


def with_flags(value: Any, kind: Type) -> Any:
    """WebAssembly gives flags back as 1 and 0, so the ruleset's type says which to turn into `True` and `False`."""
    if value is None or not kind.holds(FLAG):
        return value
    return tuple(with_flags(each, kind.item) for each in value) if kind.item else bool(value)


def plain_json(value: Any) -> Any:
    """A plain value as JSON has it: a fraction is text."""
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    return [plain_json(item) for item in value] if isinstance(value, tuple | list) else value


def plain_text(value: Any) -> str:
    """A plain value as people read and type it."""
    # wasm: native callers write a flag by its type in the ruleset, before they come to this.
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def in_order(value: Any) -> tuple[int, Any]:
    """A sort key under which numbers, words and `none` can be mixed."""
    return (2, 0) if value is None else (1, value) if isinstance(value, str) else (0, value)
