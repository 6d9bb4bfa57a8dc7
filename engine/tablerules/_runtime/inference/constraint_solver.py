"""Rearranges shuffled cards to satisfy what is known of the hands, by local search.

Rejection sampling would seldom hit a deal that fits. So a repair pass swaps cards at random until each place has an
allowed card and each need is met. Repair favours some deals, so a few sweeps of a Markov chain of swaps that keep those
constraints then bring it nearer to uniform. Last, hands that fail an arbitrary test are mixed again. Every loop is
bounded, so the result may still break a constraint.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from tablerules._runtime.inference.hand_constraints import Cards

__translated__ = True  # To WebAssembly: see docs/native.md.

_SWEEPS = 3
_PATIENCE = 100
_MOST_WORK = 125_000
"""For the tests of one deal."""


class ConstraintSolver:
    """The constraints on which unknown card lies in which place, and the search for a deal that meets them.

    `allowed` has, for each place, the cards that may lie there; `options` lists them, where anything is known.

    Each of `needs` is some places and some cards, one of which lies in one of them. Each of `tests` is some places, a
    test of their cards, and the work that it costs.
    """

    def __init__(
        self,
        allowed: dict[int, frozenset[int]],
        options: dict[int, list[int]],
        needs: Sequence[tuple[range, list[int]]],
        tests: Sequence[tuple[range, Callable[[Cards], bool], int]],
    ) -> None:
        self._allowed, self._options, self._tests = allowed, options, tests
        self._needs = [(places, cards) for places, cards in needs if cards]
        self._needs_of: dict[int, list[tuple[range, list[int]]]] = {}
        for need in self._needs:
            for card in need[1]:
                self._needs_of.setdefault(card, []).append(need)

    def arrange(self, cards: list[int], rng: Random) -> int:
        """Reorder the cards in place: repair broken constraints, and then mix. What can't be repaired is left.

        Gives the work that went on tests.
        """
        where, random = [0] * (max(cards) + 1), rng.random
        for place, card in enumerate(cards):
            where[card] = place
        self._repair(cards, where, random)
        self._mix(list(self._options) * _SWEEPS, cards, where, random)
        unsure, work = list(self._tests), 0
        for _ in range(_PATIENCE):
            failing = [places for places, holds, _ in unsure if not holds(tuple(cards[places.start : places.stop]))]
            work += sum([test[2] for test in unsure])
            if not failing or work > _MOST_WORK:
                break
            before = cards[:]
            self._mix([place for places in failing for place in places], cards, where, random)
            unsure = [test for test in self._tests if test[0] in failing or any(before[i] != cards[i] for i in test[0])]
        return work

    def _repair(self, cards: list[int], where: list[int], random: Callable[[], float]) -> None:
        allowed, options = self._allowed, self._options
        waiting = list(options)
        for _ in range(_PATIENCE * len(waiting)):
            if waiting:
                place = waiting.pop()
                if cards[place] in allowed[place]:
                    continue
                card = options[place][int(random() * len(options[place]))]
            else:
                unmet = [need for need in self._needs if not any(where[card] in need[0] for card in need[1])]
                if not unmet:
                    return
                places, wanted = unmet[int(random() * len(unmet))]
                card = wanted[int(random() * len(wanted))]
                fitting = [place for place in places if card in allowed[place]]
                place = fitting[int(random() * len(fitting))]
            other, old = where[card], cards[place]
            cards[place], cards[other], where[card], where[old] = card, old, place, other
            waiting.append(other)

    def _mix(self, places: list[int], cards: list[int], where: list[int], random: Callable[[], float]) -> None:
        """Try a random swap at each place. Each is as likely as its reverse, so this tends to a uniform deal."""
        allowed, options, needs_of = self._allowed, self._options, self._needs_of
        for place in places:
            choices = options[place]
            card, old = choices[int(random() * len(choices))], cards[place]
            other = where[card]
            if old not in allowed[other]:
                continue
            where[card], where[old] = place, other
            if needs_of and (old in needs_of or card in needs_of) and self._breaks(where, old, card):
                where[card], where[old] = other, place
            else:
                cards[place], cards[other] = card, old

    def _breaks(self, where: list[int], *moved: int) -> bool:
        for card in moved:
            for places, wanted in self._needs_of.get(card, ()):
                for each in wanted:
                    if where[each] in places:
                        break
                else:
                    return True
        return False
