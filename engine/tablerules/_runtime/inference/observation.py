"""Replays one move as one seat saw it, to infer constraints on the hands that the seat can't see.

The replay takes a snapshot (a "look") of the slots each time that cards move, and each time that a step is about to
work out a formula that reads hidden cards. That the move was legal is one more such formula. `probing` turns each
formula's value into constraints, which then follow the cards from snapshot to snapshot. A step's formula counts only if
the seat could tell its value, which is tested by replaying the move with other cards in the hand.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NamedTuple

from tablerules._base import limits
from tablerules._base.value_types import CARD
from tablerules._runtime.inference import probing
from tablerules._runtime.inference.hand_constraints import Cards, HandConstraints, HandPredicate, RequiredFace
from tablerules._runtime.model.setup import Setup, bits, bits_of
from tablerules._runtime.model.slots import ACTORS, COUNTS, DICE_STREAM, EVENTS, ROLLS, SITE, WORK, Slots
from tablerules._runtime.primitives.answers import cards_in, commit
from tablerules._runtime.primitives.moves import MoveRule, Offer, Placeholder, Values, has_legal_move
from tablerules._runtime.primitives.program import Program
from tablerules._runtime.visibility import events
from tablerules._runtime.visibility.events import Consulted, RawEvent
from tablerules._runtime.visibility.knowledge import known_to, pile_of

Made = tuple[int, Offer, Values]
_MOST_LOOKS = 1_000
_MOST_UNKNOWN = 500


class _Snapshot(NamedTuple):
    """A snapshot of the slots during a replay, with the formula about to be worked out or the shuffle just made."""

    v: Slots
    consulted: Consulted | None = None
    shuffled: bool = False


class Replay(list[RawEvent]):
    """A move played again: the list of its events, with snapshots of the slots in `looks`.

    For a counterfactual replay, the cards in `swaps` change places at the look numbered `swap_at`.
    """

    def __init__(self, program: Program, v: Slots, made: Made | None, swap_at: int = -1, swaps: Any = None) -> None:
        self.program, self.before, self.made = program, v, made
        self.looks: list[_Snapshot] = []
        self.v, self._swap_at, self._swaps, self._piles = v[:], swap_at, swaps, program.setup.piles
        # Real dice must not be asked for again.
        self.v[EVENTS], self.v[COUNTS], self.v[ROLLS] = self, None, () if callable(v[ROLLS]) else v[ROLLS]
        program.run(self.v, commit(self.v, program.sites[v[SITE]], *made) if made else program.start)
        self._look()
        self.v[EVENTS] = None
        events.settle(self)

    def append(self, happening: RawEvent) -> None:
        super().append(happening)
        if happening.kind in ("cards", "reveal", "shuffle"):
            self._look(None, happening.kind == "shuffle")

    def consult(self, consulted: Consulted) -> None:
        """Take a snapshot before a formula reads hidden cards. `events.consult` calls this."""
        for pile in self._piles if len(self.looks) == self._swap_at else ():
            self.v[pile] = tuple([self._swaps.get(card, card) for card in self.v[pile]])
        self._look(consulted)

    def _look(self, consulted: Consulted | None = None, shuffled: bool = False) -> None:
        if len(self.looks) <= _MOST_LOOKS:
            self.looks.append(_Snapshot(self.v[:], consulted, shuffled))
            self.looks[-1].v[EVENTS] = None

    def visible_events(self, seat: int) -> list[Any]:
        """What the seat sees happen, leaving out which cards they are."""
        told = [(each.kind, *each.tell(1 << seat)) for each in self if each.audience >> seat & 1]
        return [self.v[ACTORS]] + [
            {**data, "cards": len(data["cards"])} if kind != "roll" and "cards" in data else text
            for kind, text, data in told
        ]


class MoveObserver:
    """Updates one seat's constraints on the hidden hands across one replayed move.

    `hands` is what the seat could tell before the move, by pile. A replay with no move is of the game's setting up.
    """

    def __init__(self, replay: Replay, seat: int, hands: dict[int, HandConstraints]) -> None:
        program, v = replay.program, replay.before
        self._replay, self._program, self._seat, self._before, self._made = replay, program, seat, v, replay.made
        self._faces, self._known = program.setup.faces, known_to(v, seat)
        self._held = {pile: v[pile] for pile in program.setup.hands if not program.setup.sight[pile] >> seat & 1}
        self._hands, self._early = {}, 0
        for pile, cards in self._held.items():
            hand, size = hands.get(pile, HandConstraints()), (bits_of(cards) & ~self._known).bit_count()
            self._hands[pile] = hand if len(hand.places) == size else HandConstraints((-1,) * size)
        self._passing: dict[int, HandConstraints] = {}
        """Whole hands that are on their way to another player, by their cards."""
        self._glimpsed: dict[int, int] = {}
        """For a card outside the hands, the faces that it may have."""
        self._choices = _choices(program)
        self._open = set[int]()
        """Of the slots that hold choices, those that the seat has just been told."""

    def after(self) -> dict[int, HandConstraints]:
        """The constraints after the move, by pile. There are none if it rolled real dice or was too long to follow."""
        replay = self._replay
        rolled = callable(self._before[ROLLS]) and replay.v[DICE_STREAM] != self._before[DICE_STREAM]
        if rolled or len(replay.looks) > _MOST_LOOKS:
            return {}
        knowns = [known_to(look.v, self._seat) for look in replay.looks]
        if self._made:
            self._learn_from_move(replay, knowns, *self._made)
        for at, look in enumerate(replay.looks):
            self._early &= ~knowns[at]
            self._follow(look.v, knowns[at] | self._early)
            if look.shuffled:
                self._passing, self._glimpsed, self._early = {}, {}, 0
            if look.consulted:
                self._learn_from_step(replay, at, look.consulted, knowns[at + 1])
        return self._hands

    def _faces_of(self, cards: Any) -> int:
        return bits(self._faces[card].order for card in cards)

    def _follow(self, v: Slots, known: int) -> None:
        """Bring the hands up to date with cards that have been seen, forgotten or moved."""
        before, self._known = self._known, known
        if known == before and all(v[pile] is cards for pile, cards in self._held.items()):
            return
        faces, gains = self._faces, {}
        unseen = _faces_among(self._program.setup, ~known)
        for pile, cards in self._held.items():
            hand, held = self._hands[pile], bits_of(cards)
            kept = held & ~before
            if v[pile] is cards and not held & (known ^ before):
                gains[pile] = 0
                continue
            forgotten = [card for card in cards if (before & ~known) >> card & 1]
            for card in sorted((c for c in cards if (known & ~before) >> c & 1), key=lambda card: faces[card].order):
                kept ^= 1 << card
                if twins := [other for other in forgotten if faces[other] is faces[card]]:
                    forgotten.remove(twins[0])  # It might as well have been the copy that was known.
                    kept |= 1 << twins[0]
                else:
                    hand = hand.without(card, 1 << faces[card].order)
            now = bits_of(v[pile]) & ~known
            if not forgotten and kept and not kept & now:
                self._passing[kept], hand, kept = hand, HandConstraints(), 0
            elif forgotten or kept & ~now:
                kept = now & held
                hand = HandConstraints((hand.faces | self._faces_of(forgotten),) * kept.bit_count())
            self._hands[pile], self._held[pile], gains[pile] = hand, v[pile], now & ~kept
        for pile, gained in gains.items():
            hand, coming = self._hands[pile], self._passing.get(gained)
            if coming is None:
                cards = (card for card in v[pile] if gained >> card & 1)
                coming = HandConstraints(tuple(sorted(self._glimpsed.pop(card, -1) for card in cards)))
            if coming.places or not hand.places:
                hand = hand._replace(places=hand.places + coming.places) if hand.places else coming
            self._hands[pile] = hand.only(unseen)
            self._passing = {cards: each for cards, each in self._passing.items() if not cards & gained}

    def _learn_from_move(self, replay: Replay, knowns: list[int], mover: int, offer: Offer, values: Values) -> None:
        v, rule = self._before, offer.rule
        site = self._program.sites[v[SITE]]
        if site.question or site.is_sealed(v):
            return
        chosen = [card for cards in map(cards_in, values, rule.types) for card in cards]
        in_text = {part.choice for part in rule.parts if isinstance(part, Placeholder)} >= set(range(len(values)))
        told = next((each for each in replay if each.kind == "move"), None)
        is_open = (
            told is not None
            and all(secret.seats >> self._seat & 1 for secret in told.secrets)
            and in_text
            and all(any(known >> card & 1 for known in (self._known, *knowns)) for card in chosen)
        )
        self._open = set(offer.slots) if is_open else set()
        if is_open and self._sees_early(v, chosen):
            self._learn(v, partial(_is_legal, rule, mover, values), (rule.name, rule.chooses_cards or values), ())
        else:
            self._learn(v, lambda slots: has_legal_move(slots, mover, rule), rule.name, ())

    def _sees_early(self, v: Slots, cards: Sequence[int]) -> bool:
        """Take note of cards that are about to be shown; but not if one can't be told from a copy that is known."""
        if self._program.setup.twins:
            known = (card for held in self._held.values() for card in held if self._known >> card & 1)
            if self._faces_of(cards) & self._faces_of(known):
                return False
        self._early |= bits(cards) & ~self._known
        self._follow(v, self._known | self._early)
        return True

    def _learn_from_step(self, replay: Replay, at: int, consulted: Consulted, known_next: int) -> None:
        v, kind = replay.looks[at].v, consulted.type

        def value(slots: Slots) -> Any:
            found = consulted.formula(slots)
            return sorted(cards_in(found, kind)) if kind.holds(CARD) else found

        def shows(swaps: dict[int, int]) -> bool:
            # From as early as may be, since an earlier step may have done the same for just the other hands.
            first, piles = at, [pile_of(v, card) for card in swaps]
            for earlier in reversed(range(at)):
                look = replay.looks[earlier]
                if look.shuffled or any(card not in look.v[pile] for card, pile in zip(swaps, piles, strict=True)):
                    break
                first = earlier if look.consulted else first
            other = Replay(self._program, self._before, self._made, first, swaps)
            return other.visible_events(self._seat) != replay.visible_events(self._seat)

        v[WORK] = limits.WORK
        true = value(v)
        if not kind.holds(CARD) or (not bits(true) & ~(known_next | self._known) and self._sees_early(v, true)):
            self._learn(v, lambda slots: value(slots) == true, consulted.place, consulted.secret_slots, shows)

    def _learn(
        self,
        v: Slots,
        formula: Callable[[Slots], bool],
        source: Hashable,
        secret_slots: Sequence[int],
        shows: Callable[[dict[int, int]], bool] | None = None,
    ) -> None:
        """Add the constraints that follow from the formula having been true.

        With `shows`, that counts only if the move looks different with other cards.
        """
        faces, known = self._faces, self._known
        if len(faces) - known.bit_count() > _MOST_UNKNOWN:
            return
        blind = probing.mask_hidden(v, self._seat, known, self._choices.union(secret_slots) - self._open)
        if not (looked := probing.first_hidden_read(formula, blind)):
            return
        pile, card = looked
        in_hand = pile in self._hands
        hand = self._hands[pile] if in_hand else HandConstraints((self._glimpsed.get(card, -1),))
        size, possible = len(hand.places), hand.faces
        beside = bits_of(v[pile]) & known
        if any((p.source, p.oldest, p.beside, p.gone) == (source, size, beside, ()) for p in hand.predicates):
            return
        test = probing.HandTest(formula, blind, pile, None if in_hand else v[pile].index(card))
        cards = [each for each in range(len(faces)) if not known >> each & 1 and possible >> faces[each].order & 1]
        # A formula teaches nothing if it needs more than one pile's secrets, fails on some hand, or is too dear to try.
        with suppress(Exception):
            found = probing.deduce(test.probe, sorted(cards, key=lambda each: faces[each].order), size, faces)
            if found is None:
                return
            true = [each for each in v[pile] if not known >> each & 1] if in_hand else [card]
            if shows and not all(
                shows(_swaps(test.holds, true, other)) for other in {found.failing[0], found.failing[-1]}
            ):
                return
            hand = hand.only(~found.barred)
            if found.wanted and all(need.faces & ~found.wanted for need in hand.needs):
                hand = hand._replace(needs=(*hand.needs, RequiredFace(size, found.wanted)))
            if found.more:
                others = [each for each in hand.predicates if each.source != source]
                # Each costs time in every sample. An older one says no more than this, if cards have only been drawn.
                others += [p for p in hand.predicates if p.source == source and (p.gone or p.beside != beside)][-2:]
                hand = hand._replace(
                    predicates=(*others, HandPredicate(size, test.holds, source, beside, test.usual_work))
                )
            if in_hand:
                self._hands[pile] = hand
            else:
                self._glimpsed[card] = hand.faces


@lru_cache(maxsize=16)
def _choices(program: Program) -> frozenset[int]:
    return frozenset(slot for site in program.sites for offer in site.offers for slot in offer.slots)


@lru_cache(maxsize=256)
def _faces_among(setup: Setup, cards: int) -> int:
    return sum([face for face, copies in _copies(setup) if copies & cards])


@lru_cache(maxsize=16)
def _copies(setup: Setup) -> list[tuple[int, int]]:
    """A bit for each face, with a bit for each card that has it."""
    found: dict[int, int] = {}
    for card, face in enumerate(setup.faces):
        found[1 << face.order] = found.get(1 << face.order, 0) | 1 << card
    return list(found.items())


def _is_legal(rule: MoveRule, seat: int, values: Values, v: Slots) -> bool:
    if (rule.ready and not rule.ready(v, seat)) or (rule.accepts and not rule.accepts(v, seat, *values)):
        return False
    if not rule.candidates:
        return True
    listed, found = values[:-1] if rule.space else values, rule.candidates(v, seat)
    return any(set(each) == set(listed) for each in found) if rule.pairs else listed in found


def _swaps(holds: Callable[[Cards], bool], true: list[int], failing: Cards) -> dict[int, int]:
    """A small set of swaps of cards, found greedily, after which the true hand fails the test."""
    going, coming = [card for card in true if card not in failing], [card for card in failing if card not in true]
    swaps = dict(zip(going, coming, strict=True))
    for card in going:
        fewer = {old: new for old, new in swaps.items() if old != card}
        swaps = swaps if holds(tuple([fewer.get(each, each) for each in true])) else fewer
    return swaps | {new: old for old, new in swaps.items()}
