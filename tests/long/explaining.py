"""Run `explain` as a user would on each house rule that is known to play wrongly, for the seeds given.

`python -m tests.long.explaining 0 1 2` says which cases were missed, and replays all that were found.
"""

import sys

from tablerules._apps.explain.search import explain
from tests.support.explaining import MUST_SHOW, house_rules, missing, replay_every_case


def main():
    missed = 0
    for seed in map(int, sys.argv[1:] or ["0"]):
        for stack, wanted in MUST_SHOW.items():
            game = house_rules(stack)
            report = explain(game, seed=seed)
            replay_every_case(game, report)
            lacking = missing(report, wanted)
            missed += len(lacking)
            print(stack, seed, f"misses {lacking}" if lacking else "ok", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
