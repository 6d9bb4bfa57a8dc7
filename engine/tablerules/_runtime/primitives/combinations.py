"""Finding sets, runs, flushes and sums among some cards, and the split into them that leaves least over."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import Any

from tablerules._base.errors import PlayFault
from tablerules._runtime.model.setup import Setup, bits
from tablerules._runtime.model.slots import SETUP, Slots, spend
from tablerules._runtime.primitives.functions import afford, whole

__translated__ = True  # To WebAssembly: see docs/native.md.

Cards = Sequence[int]
_MOST_BITS = 1_000


class Combination(tuple[Any, ...]):
    """Cards in the order in which they are laid down. It equals any list of the same cards, whatever their order."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and len(other) == len(self) and all(map(other.__contains__, self))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(frozenset(self))


Found = tuple[Combination, ...]


class CardTables:
    """Lookup tables by card token, built once for a game: rank, suit, values, wildness, and bitmasks for runs."""

    def __init__(self, setup: Setup) -> None:
        faces = setup.faces
        # wasm: the setup is a constant, so Python builds these tables while compiling.
        self.wild = frozenset(card for card, face in enumerate(faces) if face.read("wild") is True)
        self.rank = [face.rank for face in faces]
        self.suit = [face.read("suit") for face in faces]
        self.values = [face.counts_as for face in faces]
        by_value = sorted(range(len(faces)), key=lambda card: (faces[card].counts_as[:1], faces[card].order))
        self.order = {card: place for place, card in enumerate(by_value)}
        plain = {face.order: face.counts_as for card, face in enumerate(faces) if card not in self.wild}
        self.all_values = sorted({value for values in plain.values() for value in values}, reverse=True)
        """What a wild card may count as, highest first."""
        self.all_highs = sorted({max(values) for values in plain.values() if values}, reverse=True)
        # Each value has a bit, beside that of the next value if there is one, and each suit its own stretch of them.
        places, at = dict[int, int](), 0
        for value in self.all_values:
            at = places[value] = at + 1 + (value + 1 not in places)
        suits = {suit: number * (at + 1) for number, suit in enumerate(dict.fromkeys(self.suit))}
        is_small = len(suits) * at < _MOST_BITS
        self.steps = [bits(places[x] for x in each if x in places) if is_small else 0 for each in self.values]
        self.suit_steps = [steps << suits[suit] for steps, suit in zip(self.steps, self.suit, strict=True)]
        self.has_steps = is_small

    def run_candidates(self, cards: Cards, steps: list[int], least: int) -> Cards:
        """Filter out, by bitmasks, cards that can be in no run of `least` cards. Usually that is all of them."""
        if not (self.has_steps and self.wild.isdisjoint(cards)) or None in cards:
            return cards
        starts = 0
        for card in cards:
            starts |= steps[card]
        for _ in range(1, least):
            starts &= starts >> 1
        if not starts:
            return ()
        for _ in range(1, least):
            starts |= starts << 1
        return [card for card in cards if steps[card] & starts]

    def split_wild(self, v: Slots, cards: Cards) -> tuple[list[int], list[int]]:
        """The plain cards and the wild ones, each once, in an order that owes nothing to how they are held."""
        spend(v, 10 * len(cards))
        if None in cards:
            raise PlayFault("there is no card here: the formula gives `none`", "none")
        # wasm: no two cards have the same place in `order`.
        plain = sorted(set(cards), key=self.order.__getitem__)
        if self.wild.isdisjoint(plain):
            return plain, []
        return [card for card in plain if card not in self.wild], [card for card in plain if card in self.wild]


card_tables = lru_cache(maxsize=16)(CardTables)


def _sizes(v: Slots, sizes: Sequence[Any], cards: Cards) -> list[int]:
    """The wanted sizes that so many cards can reach, smallest first."""
    spend(v, len(sizes) + len(cards))
    return (_usual_sizes if len(sizes) < 20 else _sorted_sizes)(tuple(sizes), len(cards))


def _sorted_sizes(sizes: tuple[Any, ...], most: int) -> list[int]:
    return sorted({int(size) for size in sizes if 0 < whole(size, "the size of a combination") <= most})


_usual_sizes = lru_cache(maxsize=512)(_sorted_sizes)


def _grouped(cards: Iterable[int], by: Sequence[Any]) -> Iterable[list[int]]:
    """A card that lacks the attribute is in no group."""
    groups: dict[Any, list[int]] = {}
    for card in cards:
        groups.setdefault(by[card], []).append(card)
    groups.pop(None, None)
    return groups.values()


def _alike(v: Slots, cards: Cards, sizes: Sequence[Any], by: Sequence[Any]) -> Found:
    pack, wanted, found = card_tables(v[SETUP]), _sizes(v, sizes, cards), list[Combination]()
    if wanted and len(cards) < 20 and pack.wild.isdisjoint(cards) and None not in cards:
        kinds, least = [by[card] for card in cards], wanted[0]
        cards = [card for card in cards if kinds.count(by[card]) >= least]
    if not (wanted and cards):
        return ()
    plain, wild = pack.split_wild(v, cards)
    for group in (*_grouped(plain, by), []):
        group += wild
        for size in wanted:
            if size > len(group):
                break
            afford(v, comb(len(group), size), 5 + size)
            found += map(Combination, combinations(group, size))
            afford(v, len(found), 0)
    return tuple(dict.fromkeys(found) if wild else found)


def sets(v: Slots, cards: Cards, sizes: Sequence[Any]) -> Found:
    """Every combination of cards of one rank, in these sizes. Wild cards fit any."""
    return _alike(v, cards, sizes, card_tables(v[SETUP]).rank)


def flushes(v: Slots, cards: Cards, sizes: Sequence[Any]) -> Found:
    """Every combination of cards of one suit, in these sizes. Wild cards fit any."""
    return _alike(v, cards, sizes, card_tables(v[SETUP]).suit)


def runs(v: Slots, cards: Cards, sizes: Sequence[Any]) -> Found:
    """Every combination of cards with consecutive values, in these sizes. Wild cards fit anywhere."""
    pack, wanted = card_tables(v[SETUP]), _sizes(v, sizes, cards)
    if not (wanted and (cards := pack.run_candidates(cards, pack.steps, wanted[0]))):
        return ()
    plain, wild = pack.split_wild(v, cards)
    return _runs(v, [plain], wild, wanted)


def suit_runs(v: Slots, cards: Cards, sizes: Sequence[Any]) -> Found:
    """Every run whose cards are of one suit, in these sizes."""
    pack, wanted = card_tables(v[SETUP]), _sizes(v, sizes, cards)
    if not (wanted and (cards := pack.run_candidates(cards, pack.suit_steps, wanted[0]))):
        return ()
    plain, wild = pack.split_wild(v, cards)
    return _runs(v, [*_grouped(plain, pack.suit)] or [[]], wild, wanted)


def _runs(v: Slots, groups: list[list[int]], wild: list[int], sizes: list[int]) -> Found:
    pack, found = card_tables(v[SETUP]), dict[Combination, None]()
    for group in groups:
        if len(group) + len(wild) < sizes[0]:
            continue
        holding: dict[int, list[int]] = {value: [] for value in pack.all_values} if wild else {}
        for card in group:
            for value in pack.values[card]:
                holding.setdefault(value, []).append(card)
        spend(v, 5 * len(holding))
        # From the top down, so that of two ways to lay the same cards, a wild one is put at the high end.
        for start in sorted(holding, reverse=bool(wild)):
            if start + sizes[0] - 1 not in holding:
                continue
            growing: list[tuple[int, ...]] = [()]
            for size in range(1, sizes[-1] + 1):
                if (fitting := holding.get(start + size - 1)) is None or not growing:
                    break
                afford(v, len(growing) * (len(fitting) + len(wild)), 5 + size)
                growing = [(*run, card) for run in growing for card in (*fitting, *wild) if card not in run]
                if len(wild) > 1:
                    growing = list(dict.fromkeys(map(Combination, growing)))
                if size in sizes:
                    found.update(dict.fromkeys(map(Combination, growing)))
                    afford(v, len(found), 0)
    return tuple(found)


def card_sums(v: Slots, cards: Cards, total: Any) -> Found:
    """Every combination of the cards whose values can add up to the total (subset sum)."""
    pack = card_tables(v[SETUP])
    plain, wild = pack.split_wild(v, cards)
    values = [pack.values[card] for card in plain] + [pack.all_values] * len(wild)
    return tuple(map(Combination, _sums(v, plain + wild, values, total)))


def number_sums(v: Slots, numbers: Sequence[Any], total: Any) -> tuple[tuple[Any, ...], ...]:
    """Every selection of the numbers that adds up to the total. Equal numbers count apart, as two fives do."""
    return tuple(_sums(v, numbers, [(number,) for number in numbers], total))


def _sums(v: Slots, items: Sequence[Any], values: Sequence[Sequence[Any]], total: Any) -> list[tuple[Any, ...]]:
    most = total - sum(min([0, *each]) for each in values)
    ways: list[tuple[tuple[Any, ...], set[Any]]] = [((), {0})]
    for item, worths in zip(items, values, strict=True):
        afford(v, len(ways), 10 * len(worths) ** 2 + len(ways[-1][0]))
        # wasm: the next statement uses this up.
        grown = (
            (taken, {made + more for made in so_far for more in worths if made + more <= most})
            for taken, so_far in ways
        )
        ways += [((*taken, item), made) for taken, made in grown if made]
    return [taken for taken, made in ways[1:] if total in made]


def best_split(v: Slots, cards: Cards, among: Sequence[Cards], costs: Sequence[Any] | None) -> tuple[Cards, ...]:
    """Combinations that share no card and leave the least cost over; of equal splits, one that leaves fewest cards.

    This is weighted set packing, as in finding the least deadwood in rummy. It is solved exactly, by dynamic
    programming over bitmasks of the cards used.
    """
    if costs is not None and len(costs) != len(cards):
        raise PlayFault(f"there are {len(cards)} cards to split, and {len(costs)} costs: give one for each card")
    if not among:
        return ()
    pack = card_tables(v[SETUP])
    plain, wild = pack.split_wild(v, cards)
    cost = dict(zip(cards, [sum(pack.values[card][:1]) for card in cards] if costs is None else costs, strict=True))
    bit = {card: 1 << at for at, card in enumerate(plain + wild)}
    by_first: dict[int, list[tuple[int, Any, Cards]]] = {}
    for some in among:
        spend(v, 5 + 5 * len(some))
        if some and all(map(bit.__contains__, some)):
            mask = sum(map(bit.__getitem__, set(some)))
            by_first.setdefault(mask & -mask, []).append((mask, sum(map(cost.__getitem__, set(some))), some))
    # Card by card, the best that can be laid for each set of later cards that this uses up.
    best: dict[int, tuple[Any, int, tuple[Cards, ...]]] = {0: (0, 0, ())}
    for first in sorted(by_first):
        afford(v, len(best), 10 + 10 * len(by_first[first]))
        ways, best = list(best.items()), {}
        ways += [
            (used | mask, (saved + worth, number + len(some), (*laid, some)))
            for used, (saved, number, laid) in ways
            for mask, worth, some in by_first[first]
            if not used & mask
        ]
        for used, way in ways:
            later = used & -2 * first
            if later not in best or way[:2] > best[later][:2]:
                best[later] = way
    return max(best.values(), key=lambda way: way[:2])[2]


def left_over(v: Slots, cards: Cards, among: Sequence[Cards], costs: Sequence[Any] | None) -> tuple[int, ...]:
    """The cards that `best_split` leaves in no combination: the deadwood."""
    laid = {card for some in best_split(v, cards, among, costs) for card in some}
    return tuple([card for card in cards if card not in laid])
