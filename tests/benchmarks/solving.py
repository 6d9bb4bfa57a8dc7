"""Time `solve`, and hold its values against programs written for one game each. It takes about three minutes.

Run it as `python -m tests.benchmarks.solving`, on a quiet machine. Each command is a process with an empty cache.
"""

import json
from functools import cache
from itertools import combinations

from tests.support.measuring import hardware, markdown, run


def pig(target):
    """The first player's chance. Each pair of banks is iterated by itself, from the highest total down."""
    start = {}

    def turn(mine, theirs):
        bust, worth = 1 - start.get((theirs, mine), 0.5), [1.0] * (target - mine + 6)
        for stake in reversed(range(target - mine)):
            hold = 1 - start.get((theirs, mine + stake), 0.5)
            worth[stake] = max(hold, (bust + sum(worth[stake + 2 : stake + 7])) / 6)
        return worth[0]

    for total in reversed(range(2 * target - 1)):
        for mine in range(max(0, total - target + 1), total // 2 + 1):
            change = 1
            while change > 1e-12:
                before = start.get((mine, total - mine), 2)
                for banks in ((total - mine, mine), (mine, total - mine)):
                    start[banks] = turn(*banks)
                change = abs(start[mine, total - mine] - before)
    return start[0, 0]


@cache
def shut_the_box(tiles=tuple(range(1, 10))):
    if not tiles:
        return 1
    some = [each for size in range(1, 5) for each in combinations(tiles, size)]

    def after(roll):
        left = (tuple(tile for tile in tiles if tile not in each) for each in some if sum(each) == roll)
        return max(map(shut_the_box, left), default=0)

    two = sum(after(roll) * (6 - abs(roll - 7)) for roll in range(2, 13)) / 36
    return max(two, sum(map(after, range(1, 7))) / 6) if tiles[-1] <= 6 else two


@cache
def thousands(stock=(9,) * 6, room=(3, 3, 3), total=0):
    """The mean miss, with nine cards of each face."""
    if not any(room):
        return abs(total - 1000)
    miss = 0
    for face, cards in enumerate(stock):
        rest = (*stock[:face], cards - 1, *stock[face + 1 :])
        miss += cards * min(
            thousands(rest, (*room[:row], room[row] - 1, *room[row + 1 :]), total + worth * (face + 1))
            for row, worth in enumerate((100, 10, 1))
            if room[row]
        )
    return miss / sum(stock)


SOLVED = [
    ("pig", lambda: pig(100), 1e-6),
    ("pig --set target=40", lambda: pig(40), 1e-6),
    ("shut-the-box --players 1 --aim empty(me.tiles)", shut_the_box, 1e-6),
    ("thousands --players 1 --aim -abs(total-target)", lambda: -thousands(), 1e-6),
    ("kuhn-poker --aim me.score", lambda: -1 / 18, 1e-4),
    ("leduc-poker --aim me.score", lambda: -0.0856, 1e-4),
]


def main():
    rows = [["`solve`", "value", "states", "time", "memory"], ["---", *["---:"] * 4]]
    found = []
    for command, *_ in SOLVED:
        output, _, seconds, megabytes = run("solve", *command.split(), "--json")
        result = json.loads(output)
        found.append(result["values"][0])
        rows.append(
            [f"`{command}`", f"{found[-1]:.6f}", f"{result['states']:,}", f"{seconds:.1f} s", f"{megabytes:.0f} MB"]
        )
    refusals = []
    for game in json.loads(run("list", "--json")[0]):
        if game["id"] not in ("pig", "kuhn-poker", "leduc-poker"):
            _, solved, seconds, megabytes = run("solve", game["id"])
            refusals += [] if solved else [(seconds, megabytes, game["id"])]
    slowest, memory = max(refusals), max(megabytes for _, megabytes, _ in refusals)
    rows.append(
        [f"the slowest of {len(refusals)} refusals, `{slowest[2]}`", "", "", f"{slowest[0]:.1f} s", f"{memory:.0f} MB"]
    )
    print(markdown(rows), hardware(), sep="\n\n", flush=True)
    # These come last, since a process is measured with the memory of the one that started it.
    for value, (command, expected, within) in zip(found, SOLVED, strict=True):
        assert abs(value - expected()) < within, f"{command} gives {value}, not {expected()}"
    print("Every value agrees.")


if __name__ == "__main__":
    main()
