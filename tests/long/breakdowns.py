"""Plays every bundled game and variant to its end, holding that each seat's breakdowns add up.

    python -m tests.long.breakdowns [GAME[+VARIANT]...]

It prints one breakdown of each shape that came up, to be read as a card player would.
"""

import re
import sys

import tablerules
from tablerules._runtime.state import breakdowns
from tablerules._runtime.state.state import position_of
from tablerules._syntax.registry import Registry, RulesetIndex
from tests.support.scorings import check_adds_up, played

SEEDS, MOST_MOVES, MOST_SHOWN = 2, 600, 8


def bundled():
    shelf = RulesetIndex(Registry.load(installed=False))
    for game in (entry.id for entry in shelf.entries if entry.bundled and entry.kind == "game"):
        yield game
        yield from (f"{game}+{entry.id}" for entry in shelf.variants(game) if entry.bundled)


def main(names):
    for name in names or bundled():
        game, *variants = name.split("+")
        try:
            loaded, shapes = tablerules.load(game, variants), {}
        except tablerules.RulesetError:  # A variant for any game needs dice, or a roll.
            continue
        for seed in range(SEEDS):
            state = played(loaded, seed, MOST_MOVES)
            check_adds_up(state, seed % state.players)
            now = position_of(state)
            for each in breakdowns.of_game(now, now.readers(None)) + breakdowns.of_result(now, now.readers(None)):
                shapes.setdefault((each.kind, *(re.sub(r"-?\d+", "", row.label) for row in each.rows)), each)
        print(name, *(f"  {each.kind:10} {each.text}" for each in list(shapes.values())[:MOST_SHOWN]), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
