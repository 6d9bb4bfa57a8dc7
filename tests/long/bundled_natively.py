"""Plays every bundled game and variant on both engines: `python -m tests.long.bundled_natively [NAME ...]`."""

import sys

from tests.support import freezing
from tests.support.both_engines import check_bundled
from tests.support.paths import RULESETS

if __name__ == "__main__":
    for name in sys.argv[1:] or freezing.rulesets(RULESETS):
        check_bundled(name)
        print(name, flush=True)
