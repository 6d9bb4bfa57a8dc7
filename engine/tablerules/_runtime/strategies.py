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


def choose(
    lines: Sequence[Line], v: Slots, sites: Sequence[Site], site: Site, seat: int, rng: Random
) -> tuple[Offer, Values]:
    offers = {offer.rule: offer for offer in site.offered(v, seat)}
    guess = None
    for line in lines:
        rule = line.rule
        if rule not in offers or (rule.ready and not rule.ready(v, seat)):
            continue
        found = _candidates(rule, v, seat, rng)
        seen, judged = v, found
        if line.guesses and found:
            guess = guess or sampling.sample(v, sites, seat, rng)
            seen, judged = guess[0], [tuple(map(guess[1], values, rule.types)) for values in found]
        top: Any = None
        tied: list[Values] = []
        for values, as_judged in zip(found, judged, strict=True):
            if line.holds is None or line.holds(seen, seat, *as_judged):
                worth = line.best(seen, seat, *as_judged) if line.best else 0
                if not tied or worth > top:
                    top, tied = worth, [values]
                elif worth == top:
                    tied.append(values)
        v[WORK] = _limits.WORK
        if tied:
            return offers[rule], tied[draw(rng, len(tied)) if len(tied) > 1 else 0]
    return pick(v, site, seat, rng)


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
    return found if len(found) <= _MOST_LOOKED_AT else rng.sample(found, _MOST_LOOKED_AT)
