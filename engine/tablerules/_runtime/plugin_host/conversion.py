"""Values on their way between the slots and a plugin."""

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


def outward(v: Slots, value: Any, kind: Type) -> Any:
    """A value as a plugin gets it."""
    if value is None:
        return None
    if kind == PILE:
        return outward(v, v[value], CARDS)
    if kind.item is not None:
        found = tuple(outward(v, item, kind.item) for item in value)
        return dict(zip(kind.keys, found, strict=True)) if kind.keys else found
    if kind == CARD:
        face = v[SETUP].faces[value]
        return Card(face.name, {"counts_as": face.counts_as, **face.attributes}, value)
    return value


def inward(v: Slots, value: Any, kind: Type) -> Any:
    """A plugin's value as the slots hold it, once it is seen to be of the right type."""
    if value is None:
        return None
    if kind.keys and kind.item is not None:
        if not isinstance(value, Mapping) or value.keys() != set(kind.keys):
            raise PlayFault(f"{reprlib.repr(value)} is not a dict with just the keys {listed(kind.keys)}")
        return tuple(inward(v, value[key], kind.item) for key in kind.keys)
    if kind.item is not None and isinstance(value, set | frozenset):
        raise PlayFault("a set has no fixed order, and one seed must give one game; give a sorted list")
    if kind.item is not None and isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return short(v, tuple(inward(v, item, kind.item) for item in value))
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
    """A seat, where `None` will not do."""
    if type(value) is not int or not 0 <= value < v[SETUP].players:
        raise PlayFault(f"{reprlib.repr(value)} is not a seat: the seats are 0 to {v[SETUP].players - 1}")
    return value


def cards_of(v: Slots, cards: Any) -> tuple[int, ...]:
    found = inward(v, cards, CARDS)
    if found is None or None in found:
        raise PlayFault("None is not a card")
    return found
