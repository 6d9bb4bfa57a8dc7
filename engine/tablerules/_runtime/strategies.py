"""The bots that a ruleset writes for itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from tablerules import _limits
from tablerules._runtime import sampling
from tablerules._runtime.moves import Formula, MoveRule, Offer, Site, Values, draw, pick
from tablerules._runtime.slots import WORK, Slots

_MOST_LOOKED_AT = 300
_SAMPLE = 40


@dataclass
class Line:
    """One line of a strategy, for one move. If it `guesses`, it reads something hidden and so runs on a sample."""

    rule: MoveRule
    holds: Formula | None
    best: Formula | None
    guesses: bool
    favourites: Formula | None = None
    """`holds` and `best` in one loop: of what the move's `lister` gave, those that tie for best."""


class Strategy:
    """A strategy's lines, sorted out by the asks that offer their moves."""

    def __init__(self, lines: Sequence[Line], sites: Sequence[Site]) -> None:
        self._sites, self._plans = sites, []
        for site in sites:
            offers = {offer.rule: offer for offer in site.offers}
            self._plans.append([(line, line.rule, offers[line.rule]) for line in lines if line.rule in offers])

    def choose(self, rng: Random, v: Slots, site: Site, seat: int) -> tuple[Offer, Values]:
        guess = listed = None
        for line, rule, offer in self._plans[site.number]:
            if rule.ready and not rule.ready(v, seat):
                continue
            if not (rule.types or line.guesses):
                if line.holds is None or line.holds(v, seat):
                    return offer, ()
                continue
            if line.favourites:
                if rule is not listed:
                    listed, found = rule, _some(rule.ways(v, seat), rng)
                tied = line.favourites(v, seat, found)
            elif candidates := _candidates(rule, v, seat, rng):
                if line.guesses:
                    guess = guess or sampling.sample(v, self._sites, seat, rng)
                tied = _favourites(line, candidates, guess if guess and line.guesses else (v, None), seat)
            else:
                tied = []
            v[WORK] = _limits.WORK
            if tied:
                chosen = tied[draw(rng, len(tied)) if len(tied) > 1 else 0]
                return offer, (chosen,) if line.favourites and len(rule.types) == 1 else chosen
        return pick(v, site, seat, rng)


def _favourites(
    line: Line, found: list[Values], table: tuple[Slots, sampling.Renaming | None], seat: int
) -> list[Values]:
    """Those that tie for best, judged on the true table or on a sample."""
    v, renamed = table
    top: Any = None
    tied: list[Values] = []
    for values in found:
        judged = tuple(map(renamed, values, line.rule.types)) if renamed else values
        if line.holds is None or line.holds(v, seat, *judged):
            worth = line.best(v, seat, *judged) if line.best else 0
            if not tied or worth > top:
                top, tied = worth, [values]
            elif worth == top:
                tied.append(values)
    return tied


def _some(found: list[Any], rng: Random) -> list[Any]:
    return found if len(found) <= _MOST_LOOKED_AT else rng.sample(found, _MOST_LOOKED_AT)


def _candidates(rule: MoveRule, v: Slots, seat: int, rng: Random) -> list[Values]:
    found = rule.listed(v, seat)
    if rule.space:
        before, found = found, []
        for values in before if len(before) <= _SAMPLE else rng.sample(before, _SAMPLE):
            space = rule.space(v, seat, *values)
            count = space.count()
            if count <= _MOST_LOOKED_AT:
                some = list(space)
            else:
                some = [*space.extremes(), *(space.pick(draw(rng, count)) for _ in range(_SAMPLE))]
            found += [(*values, last) for last in some if not rule.accepts or rule.accepts(v, seat, *values, last)]
        found = found or list(islice(rule.legal(v, seat), 1))
    return _some(found, rng)
