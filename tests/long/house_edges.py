"""Measure Blackjack's house edge against its `sensible`, beside the published figures.

Run it as `python -m tests.long.house_edges --deals 1000000`. It fails if a published figure is outside its interval.

The figures are from Blackjack Review's chart of rule variations (blackjackreview.com/wp/blackjack-rule-variations):
0.56% for six packs and standing on soft 17, less 0.14% for doubling after a split, and then each rule's change.
Every table is dealt the same shoes, so a rule's change is measured far more closely than the edge itself.

`--quick` plays the table of tests/support/blackjack.py, which a test holds equal to the ruleset. It is some ten
times as fast, and the edge needs millions of deals.
"""

import argparse
import sys
from math import sqrt
from random import Random
from statistics import fmean, stdev

import tablerules
from tests.support.blackjack import a_deal

EDGE = 0.42
CHANGES = {"hit-soft-17": 0.20, "surrender": -0.08, "six-to-five": 1.36}
ROUNDING = 0.02
"""How far published charts differ from each other."""


def losses(house_rules, deals, seed):
    """What one player loses in each deal, in hundredths of the bet."""
    game = tablerules.load("blackjack", house_rules, options={"deals": 1})
    sensible, rng = tablerules.bot(game), Random(seed)
    for deal in range(deals):
        state = game.start(1, f"{seed}/{deal}", log=False)
        state.play("bet 10")
        while not state.over:
            state.play(sensible.choose(state.window(0), rng))
        yield -10 * float(state.scores[0])


def quick_losses(house_rules, deals, seed):
    shoe, rng = [min(rank, 10) for rank in range(1, 14)] * 24, Random(seed)
    for _ in range(deals):
        yield -100 * float(a_deal(rng.sample(shoe, 40), house_rules)[1])


def agrees(name, values, published):
    mean, doubt = fmean(values), 1.96 * stdev(values) / sqrt(len(values))
    print(f"{name}: {mean:+.2f}% ± {doubt:.2f} (published {published:+.2f}%)", flush=True)
    return abs(mean - published) <= doubt + ROUNDING


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000_000, help="deals for the edge itself")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--quick", action="store_true", help="play the written-out table, not the ruleset")
    args = parser.parse_args()
    play = quick_losses if args.quick else losses
    plain = list(play([], args.deals, args.seed))
    results = [agrees("house edge", plain, EDGE)]
    for name, change in CHANGES.items():
        changed = play([name], args.deals // 4, args.seed)
        results.append(agrees(name, [new - old for new, old in zip(changed, plain, strict=False)], change))
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
