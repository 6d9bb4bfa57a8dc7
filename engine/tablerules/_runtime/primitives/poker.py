"""The best poker hand in any number of cards, as a list of numbers by which hands compare."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from tablerules._runtime.model.slots import SETUP, Slots, spend
from tablerules._runtime.primitives.combinations import CardTables, card_tables

__translated__ = True  # To WebAssembly: see docs/native.md.

NAMES = (
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush"),
    *("full house", "four of a kind", "straight flush", "five of a kind"),
)
HIGH, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, FIVE = range(1, 11)
Rank = tuple[int, ...]


def poker_name(v: Slots, cards: Sequence[int]) -> str:
    return NAMES[poker_rank(v, cards)[0] - 1]


def poker_rank(v: Slots, cards: Sequence[int]) -> Rank:
    """The kind of hand, from 1, and then the values that break ties. A card with no value takes no part."""
    pack = card_tables(v[SETUP])
    plain, wild = pack.split_wild(v, cards)
    plain = [card for card in plain if pack.values[card]]
    spare = len(wild) if pack.all_values else 0
    spend(v, 100 + (len(plain) + 10) * (len(pack.all_values) if spare else 10))
    found = [_matched(pack, plain, spare)]
    if len(plain) + spare >= 5:
        if (top := _straight(pack, plain, spare)) is not None:
            found.append((STRAIGHT, top))
        for suit, held in Counter(map(pack.suit.__getitem__, plain)).items():
            if held + spare >= 5 and suit is not None:
                found.append(_suited(pack, [card for card in plain if pack.suit[card] == suit], spare))
    return max(found)


def _matched(pack: CardTables, plain: list[int], spare: int) -> Rank:
    """The best that can be made of equal values. Wild cards always do most good in the largest group."""
    held = Counter([max(pack.values[card]) for card in plain])
    if not held and not spare:
        return (HIGH,)
    size, value = max((min(5, held[value] + spare), value) for value in (pack.all_highs if spare else held))
    rest = sorted((other for other in held.elements() if other != value), reverse=True)
    pair = next((other for other in rest if held[other] > 1), None)
    if size == 3 and pair is not None:
        return (FULL_HOUSE, value, pair)
    if size == 2 and pair is not None:
        return (TWO_PAIR, value, pair, *[other for other in rest if other != pair][:1])
    return ((HIGH, PAIR, THREE, FOUR, FIVE)[size - 1], value, *rest[: 5 - size])


def _straight(pack: CardTables, plain: list[int], spare: int) -> int | None:
    """The top of the highest five values in a row."""
    held = {value for card in plain for value in pack.values[card]}
    for top in pack.all_values if spare else sorted(held, reverse=True)[:-4]:
        wanted = range(top - 4, top + 1)
        if len(held.intersection(wanted)) + spare < 5 or not set(wanted).issubset(pack.all_values):
            continue
        # One card may count as several of the five, and can fill only one of the places.
        filled = {0}
        for card in plain:
            places = [1 << top - value for value in pack.values[card] if value in wanted]
            filled |= {some | place for some in filled for place in places}
        if max(map(int.bit_count, filled)) + spare >= 5:
            return top
    return None


def _suited(pack: CardTables, suited: list[int], spare: int) -> Rank:
    if (top := _straight(pack, suited, spare)) is not None:
        return (STRAIGHT_FLUSH, top)
    values = [max(pack.values[card]) for card in suited]
    values += [value for value in pack.all_highs if value not in values][:spare]
    return (FLUSH, *sorted(values, reverse=True)[:5])
