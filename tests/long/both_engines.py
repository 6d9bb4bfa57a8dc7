"""Plays spoiled rulesets on both engines: `python -m tests.long.both_engines FIRST_SEED LAST_SEED`."""

import sys
from collections import Counter

from tests.support.both_engines import mutant

if __name__ == "__main__":
    seen = Counter()
    for number in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        try:
            seen[found := mutant(number)] += 1
        except AssertionError:
            seen[found := "DIFFERENT"] += 1
        if found not in ("native", "a fault"):
            print(number, found, flush=True)
    print(dict(seen))
    sys.exit(bool(seen["DIFFERENT"]))
