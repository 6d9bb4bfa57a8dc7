"""Finds what a formula's value implies about a hidden hand, by black-box testing of the formula on other hands.

The formula runs on slots in which all else that the seat can't see raises `HiddenRead` when read, so no secret can get
into the answer. The results are fitted to two simple shapes, "none of these faces" and "at least one of these".
Whatever those don't explain is kept as a test to run on each sample.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple, NoReturn

from tablerules._base import randomness
from tablerules._base.errors import PlayFault
from tablerules._runtime.inference.hand_constraints import Cards
from tablerules._runtime.model.setup import Face, Setup, bits, bits_of
from tablerules._runtime.model.slots import DICE_STREAM, SETUP, SHUFFLE_STREAM, WORK, Slots
from tablerules._runtime.primitives.answers import cards_in
from tablerules._runtime.primitives.things import in_sight

_WORK = 200_000
_MOST_WORK = 600_000
"""For all the hands that one formula is tried on."""
_CALL_WORK = 250
_RUN = 4
"""Every so many cards that are neighbours, by suit or by rank, are tried together."""


class HiddenRead(Exception):
    """Raised when a formula reads something hidden. If that is a card, the arguments are its pile and the card."""


class _FaceDownCard:
    """A card that can be counted, and told from the known ones, but not read."""

    __slots__ = ("_where",)

    def __init__(self, *where: int) -> None:
        self._where = where

    def __index__(self) -> NoReturn:
        raise HiddenRead(*self._where)

    __hash__ = __index__


class _Hidden(_FaceDownCard):
    """A stand-in for a hidden value, which raises `HiddenRead` even when compared."""

    def __eq__(self, other: object = None) -> NoReturn:
        raise HiddenRead

    __bool__ = __hash__ = __eq__


class Deduction(NamedTuple):
    """What a formula's value implies about some unknown cards.

    They have none of the `barred` faces, and one of the `wanted` if there are any. `more` is set if that is not the
    whole of it. `failing` has the hands that were tried and failed.
    """

    barred: int
    wanted: int
    more: bool
    failing: list[Cards]


def mask_hidden(true: Slots, seat: int, known: int, secret_slots: Iterable[int]) -> Slots:
    """A copy of the slots in which all that the seat can't see raises `HiddenRead` when read."""
    v, setup = true[:], true[SETUP]
    hidden = [randomness.SEED, DICE_STREAM, SHUFFLE_STREAM, *(slot for slot in secret_slots if slot not in setup.spots)]
    hidden += [slot for slot, kind in setup.typed_slots if bits(cards_in(v[slot], kind)) & ~known]
    for slot, spot in setup.spots.items():
        if spot.thing.kind != "pile":
            hidden += [] if in_sight(true, spot, seat) else [slot]
        elif not spot.sight >> seat & 1:
            v[slot] = _face_down(setup, slot, v[slot], known & bits_of(v[slot]))
    for slot in hidden:
        v[slot] = _Hidden()
    return v


@lru_cache(maxsize=256)
def _face_down(setup: Setup, pile: int, cards: Cards, known: int) -> tuple[Any, ...]:
    """The pile with a `_FaceDownCard` for each unknown card. Cached, since most piles outlast a move."""
    if setup.spots[pile].thing.is_hand:
        cards = tuple(sorted(cards, key=lambda card: setup.faces[card].order if known >> card & 1 else 1 << 60))
    return tuple([card if known >> card & 1 else _FaceDownCard(pile, card) for card in cards])


def first_hidden_read(formula: Callable[[Slots], Any], blind: Slots) -> tuple[int, ...]:
    """The pile of the first unknown card that the formula reads, and that card; or nothing."""
    try:
        formula(_fresh(blind))
    except Exception as error:
        return error.args if isinstance(error, HiddenRead) else ()
    return ()


class HandTest:
    """A formula as a test of all the unknown cards in a hand, or of one card in another pile."""

    def __init__(self, formula: Callable[[Slots], bool], blind: Slots, pile: int, card: int | None) -> None:
        self._formula, self._blind, self._pile, lying = formula, blind, pile, blind[pile]
        self._under = tuple(each for each in lying if type(each) is int) if card is None else lying[:card]
        self._over = () if card is None else lying[card + 1 :]
        self._work = self._probes = 0

    @property
    def usual_work(self) -> int:
        """The mean work of a test, going by the probes so far."""
        return _CALL_WORK + self._work // max(1, self._probes)

    def holds(self, cards: Cards) -> bool:
        return self._run(_fresh(self._blind), cards)

    def probe(self, cards: Cards) -> bool:
        """As `holds`, but it raises `PlayFault` once the formula has proved too dear to learn from."""
        v = _fresh(self._blind)
        found = self._run(v, cards)
        self._work, self._probes = self._work + _WORK - v[WORK], self._probes + 1
        if self._work > _MOST_WORK or v[WORK] < 0:
            raise PlayFault("this is too long to try on other hands", "endless")
        return found

    def _run(self, v: Slots, cards: Cards) -> bool:
        v[self._pile] = self._under + cards + self._over
        try:
            return self._formula(v)
        except PlayFault:
            return False


def _fresh(blind: Slots) -> Slots:
    v = blind[:]
    v[WORK] = _WORK
    return v


def deduce(holds: Callable[[Cards], bool], cards: Sequence[int], size: int, faces: Sequence[Face]) -> Deduction | None:
    """Deduce what is true of `size` of these cards, given that they pass the test. None if all hands tried pass."""
    tried = {hand: holds(hand) for hand in _runs(cards, size, faces)}
    if all(tried.values()):
        return None
    # Hands of one card suggest a simple account of it, which stands unless a hand of the full size says otherwise.
    alone = bits(faces[card].order for card in cards if tried.get((card,)) or (size > 1 and holds((card,))))
    barred, wanted = (~alone, 0) if size == 1 or holds(()) else (0, alone)
    allowed = [card for card in cards if not barred >> faces[card].order & 1]
    tried |= {hand: holds(hand) for hand in _runs(allowed, size, faces) if hand not in tried}
    face = {card: 1 << faces[card].order for card in cards}.__getitem__
    held = {hand: reduce(or_, map(face, hand), 0) for hand in tried}
    foretold = {hand: not held[hand] & barred and bool(held[hand] & (wanted or -1)) for hand in tried}
    failing = [hand for hand, passed in tried.items() if not passed]
    if len(allowed) < size or any(passed and not foretold[hand] for hand, passed in tried.items()):
        return Deduction(0, 0, True, failing)
    return Deduction(barred, wanted, any(foretold[hand] for hand in failing), failing)


def _runs(cards: Sequence[int], size: int, faces: Sequence[Face]) -> Iterable[Cards]:
    for row in (list(cards), sorted(cards, key=lambda card: str(faces[card].rank))) if len(cards) >= size else ():
        ring = row + row
        yield from (tuple(ring[at : at + size]) for at in range(0, len(row), max(1, size - _RUN + 1)))
