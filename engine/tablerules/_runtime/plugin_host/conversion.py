"""Converts values between their form in the slots and the form that a plugin sees, checking those that come in."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from tablerules._base.errors import PlayFault
from tablerules._base.text import listed
from tablerules._base.value_types import CARD, CARDS, FLAG, LABEL, NUMBER, PILE, PLAYER, TEXT, Type
from tablerules._runtime.model.slots import SETUP, Slots
from tablerules._runtime.primitives.functions import bounded, short
from tablerules.plugin import Card
from tablerules.plugin._asking import token_of

_PLAIN = {kind.kind for kind in (NUMBER, TEXT, LABEL, PLAYER)}
"""The kinds of value that a plugin sees just as they are."""


def to_plugin(v: Slots, value: Any, kind: Type) -> Any:
    """Convert a value from the slots for a plugin: a token becomes a `Card`, a pile its cards, and a sheet a dict."""
    if value is None or kind.kind in _PLAIN:
        return value
    if kind == PILE:
        return to_plugin(v, v[value], CARDS)
    if kind.item is not None:
        found = tuple(value if kind.item.kind in _PLAIN else (to_plugin(v, item, kind.item) for item in value))
        return dict(zip(kind.keys, found, strict=True)) if kind.keys else found
    if kind == CARD:
        face = v[SETUP].faces[value]
        return Card(face.name, {"counts_as": face.counts_as, **face.attributes}, value)
    return bool(value) if kind == FLAG else value  # Natively, a flag is 1 or 0.


def from_plugin(v: Slots, value: Any, kind: Type) -> Any:
    """Convert a plugin's value for the slots. Raises `PlayFault` if it is not of this type."""
    if value is None:
        return None
    if kind.keys and kind.item is not None:
        if not isinstance(value, Mapping) or value.keys() != set(kind.keys):
            raise PlayFault(f"{reprlib.repr(value)} is not a dict with just the keys {listed(kind.keys)}")
        return tuple(from_plugin(v, value[key], kind.item) for key in kind.keys)
    if kind.item is not None and isinstance(value, set | frozenset):
        raise PlayFault("a set has no fixed order, and one seed must give one game; give a sorted list")
    if kind.item is not None and isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return short(v, tuple(from_plugin(v, item, kind.item) for item in value))
    if kind == CARD and isinstance(value, Card) and 0 <= token_of(value) < len(v[SETUP].faces):
        return token_of(value)
    if kind in (NUMBER, LABEL) and isinstance(value, int | Fraction) and not isinstance(value, bool):
        return bounded(int(value) if isinstance(value, int) else value)
    if kind in (NUMBER, LABEL) and isinstance(value, float):
        raise PlayFault(f"{value!r} is a float, and numbers must be exact; use `//` or a Fraction")
    if kind == PLAYER:
        return seat_of(v, value)
    if isinstance(value, bool) if kind == FLAG else kind in (TEXT, LABEL) and isinstance(value, str):
        return value
    raise PlayFault(f"{reprlib.repr(value)} is not {kind}")


def seat_of(v: Slots, value: Any) -> int:
    """Check that a plugin's value is a seat, and return it. `None` is refused."""
    if type(value) is not int or not 0 <= value < v[SETUP].players:
        raise PlayFault(f"{reprlib.repr(value)} is not a seat: the seats are 0 to {v[SETUP].players - 1}")
    return value


def cards_of(v: Slots, cards: Any) -> tuple[int, ...]:
    """Check that a plugin's value is a list of cards, and return their tokens."""
    found = from_plugin(v, cards, CARDS)
    if found is None or None in found:
        raise PlayFault("None is not a card")
    return found
