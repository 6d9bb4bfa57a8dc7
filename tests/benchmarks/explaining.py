"""Time `tablerules explain` of each bundled variant. It should take under 5 s in the median, and 20 s at most.

Run it as `python -m tests.benchmarks.explaining`, on a quiet machine. It exits with 1 if either is missed.
"""

import argparse
import json
import sys
from pathlib import Path
from statistics import median

from tests.benchmarks.waits import FOR_ANY_GAME
from tests.support.measuring import hardware, markdown, run

MEDIAN, MOST = 5, 20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default, every bundled game")
    parser.add_argument("--processor", action="store_true", help="time by the processor, not by the clock")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write each report here, to be read")
    args = parser.parse_args()
    games = [game for game in json.loads(run("list", "--json")[0]) if game["id"] in args.games or not args.games]
    stacks = [
        f"{game['id']}+{variant}"
        for game in games
        for variant in game["variants"]
        if variant not in FOR_ANY_GAME or game["id"] == "pig"
    ]
    print(markdown([["`explain`", "lines", "time", "memory"], ["---", *["---:"] * 3]]))
    times, lengths = [], []
    for stack in stacks:
        report, succeeded, seconds, megabytes = run("explain", stack, processor=args.processor)
        assert succeeded, f"{stack} failed"
        times.append(seconds)
        lengths.append(len(report.splitlines()))
        print(markdown([[f"`{stack}`", str(lengths[-1]), f"{seconds:.1f} s", f"{megabytes:.0f} MB"]]), flush=True)
        if args.keep:
            (args.keep / f"{stack}.txt").write_text(report, encoding="utf-8")
    print(f"\n{len(times)} variants: {median(times):.1f} s in the median and {max(times):.1f} s at most;")
    print(f"{median(lengths):.0f} lines in the median and {max(lengths)} at most. {hardware()}")
    sys.exit(median(times) >= MEDIAN or max(times) > MOST)


if __name__ == "__main__":
    main()
