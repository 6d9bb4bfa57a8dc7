"""Move generation for the learner: every legal move where there are few, and a bounded number where there are many."""

from __future__ import annotations

from itertools import islice
from random import Random
from typing import Any

from tablerules._ai.learning.features import MoveCells, worked_out
from tablerules._base.value_types import NUMBER
from tablerules._runtime.model.slots import Slots
from tablerules._runtime.primitives.choices import ChoiceSpace, Selections
from tablerules._runtime.primitives.moves import MoveRule, Values, draw, random_sample

__translated__ = True  # To WebAssembly: see docs/native.md.

MOST = 32
"""Ways to make one kind of move."""
_BY_RANK = 20
_MOST_SELECTIONS = 600
_MOST_NUMBERS = 16
_MOST_OTHERS = 3
"""From a space such as `arithmetic`, where each takes a search to find."""
_MOST_BEFORE = 8


def ways_to_make(rule: MoveRule, v: Slots, seat: int, rng: Random) -> list[Values]:
    """Legal ways to make a move's choices: all of them, unless the last choice has too many values to list."""
    if rule.ready and not rule.ready(v, seat):
        return []
    befores = rule.listed(v, seat)
    if not rule.space:
        return befores
    found: list[Values] = []
    for before in befores if len(befores) <= _MOST_BEFORE else random_sample(rng, befores, _MOST_BEFORE):
        for last in _some_of(rule.space(v, seat, *before), rule, rng):
            if rule.accepts is None or rule.accepts(v, seat, *before, last):
                found.append((*before, last))
    return found or list(islice(rule.legal(v, seat), 1))


def _some_of(space: ChoiceSpace, rule: MoveRule, rng: Random) -> list[Any]:
    """Values from a space. Those of a wide range of numbers are a ladder, whose steps double."""
    is_number = rule.types[-1] == NUMBER
    most = _MOST_NUMBERS if is_number else _MOST_SELECTIONS if isinstance(space, Selections) else _MOST_OTHERS
    found = list(islice(space, most + 1))
    if len(found) <= most or most == _MOST_OTHERS:
        return found
    count = space.count()
    if is_number:
        return [space.pick(index) for index in dict.fromkeys([0, *[(count - 1) >> 5 - at for at in range(6)]])]
    return list(dict.fromkeys([*space.extremes(), *[space.pick(draw(rng, count)) for _ in range(MOST)]]))


def shortlisted(ways: list[Values], cells: MoveCells | None, v: Slots, seat: int, rng: Random) -> list[Values]:
    """No more than `MOST` of the ways: those that the strategy ranks highest, and some others at random."""
    if len(ways) <= MOST:
        return ways
    if cells is None or cells.ranker is None:
        return random_sample(rng, ways, MOST)
    ranker = cells.ranker
    ranked = sorted(ways, key=lambda values: -worked_out(ranker, v, seat, values))
    return ranked[:_BY_RANK] + random_sample(rng, ranked[_BY_RANK:], MOST - _BY_RANK)
