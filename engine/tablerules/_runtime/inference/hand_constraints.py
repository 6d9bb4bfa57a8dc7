"""What one seat can tell of the cards that it doesn't know in another's hand.

Cards go by their faces here, a bit for each, so that nothing depends on which card is truly where.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import reduce
from operator import or_
from typing import NamedTuple

__translated__ = True  # To WebAssembly: see docs/native.md.

Cards = tuple[int, ...]


class RequiredFace(NamedTuple):
    """The constraint that at least one of the hand's `oldest` cards has one of these faces."""

    oldest: int
    faces: int


class HandPredicate(NamedTuple):
    """A constraint of any other shape, kept as a test to run on candidate cards.

    It held of the hand when that was its `oldest` cards, and those that have `gone` since.
    """

    oldest: int
    holds: Callable[[Cards], bool]
    source: Hashable
    beside: int
    """The known cards that the hand held then."""
    work: int = 0
    """What one test costs."""
    gone: Cards = ()

    def passes(self, cards: Cards) -> bool:
        try:
            return self.holds(self.gone + cards)
        except Exception:  # For these cards it needs other secrets too, so nothing speaks against them.
            return True


class HandConstraints(NamedTuple):
    """All that one seat has inferred of the unknown cards in one hand.

    `places` has the faces that each unknown card may have, in the order in which they came to the hand.
    """

    places: tuple[int, ...] = ()
    needs: tuple[RequiredFace, ...] = ()
    predicates: tuple[HandPredicate, ...] = ()

    @property
    def faces(self) -> int:
        return reduce(or_, self.places, 0)

    def only(self, faces: int) -> HandConstraints:
        """The constraints, with every place narrowed to these faces."""
        return HandConstraints(tuple([place & faces for place in self.places]), self.needs, self.predicates)

    def in_any_order(self) -> HandConstraints:
        """The weaker constraints that hold whatever order the cards came in."""
        size = len(self.places)
        predicates = tuple(each for each in self.predicates if each.oldest == size)
        return HandConstraints(
            (self.faces,) * size, tuple(RequiredFace(size, need.faces) for need in self.needs), predicates
        )

    def without(self, card: int, face: int) -> HandConstraints:
        """The constraints on the other cards, once this one has been seen.

        Any place that fits may have held it, so only what is true whichever did is kept.
        """
        fits = [at for at, place in enumerate(self.places) if place & face]
        if not fits:
            return HandConstraints((-1,) * (len(self.places) - 1))
        # Take the oldest. If it was a later one, each card before it moves up to the next place that fits.
        places = list(self.places)
        for older, newer in zip(fits, fits[1:], strict=False):
            places[newer] |= places[older]
        del places[fits[0]]
        needs = [need for need in self.needs if need.oldest <= fits[0]]
        needs += [
            RequiredFace(next((at for at in fits if at >= need.oldest), need.oldest - 1), need.faces)
            for need in self.needs
            if need.oldest > fits[0] and not need.faces & face
        ]
        predicates = [each for each in self.predicates if each.oldest <= fits[0]]
        predicates += [
            each._replace(oldest=each.oldest - 1, gone=(*each.gone, card))
            for each in self.predicates
            if each.oldest > max(fits[-1], 1)
        ]
        return HandConstraints(tuple(places), tuple(needs), tuple(predicates))
