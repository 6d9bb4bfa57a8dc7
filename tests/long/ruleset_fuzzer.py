"""Spoils bundled rulesets at random. Each must be played, or plainly refused.

Run it as `python -m tests.long.ruleset_fuzzer FIRST_SEED LAST_SEED`.
"""

import faulthandler
import random
import sys
import time
import traceback
from collections import Counter

from tests.support.ruleset_mutator import mutant, survive

if __name__ == "__main__":
    counts = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        files = mutant(random.Random(seed))
        began = time.process_time()
        faulthandler.dump_traceback_later(120, exit=True)
        try:
            counts[survive(files)] += 1
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            counts["bugs"] += 1
            print(f"seed {seed}: {error!r:.200} at {frame.filename}:{frame.lineno}", flush=True)
        if (spent := time.process_time() - began) > 5:
            print(f"seed {seed}: slow, {spent:.0f} s", flush=True)
    print(dict(counts))
