"""The conformance test at length, on every bundled game with each variant, and with random pairs and triples of them.

python -m tests.long.soak [GAMES] [FIRST_SEED] [STACKS]

Each ruleset gets GAMES games, half with the fewest players and half with the most. One in three is played by the
ruleset's strategy and the rest at random. Each game gets STACKS pairs and as many triples.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from random import Random

import tablerules
from tablerules._syntax.registry import Registry, RulesetIndex
from tablerules.testing._conformance import conformance

WATCHED = 10
"""Moves watched one by one at the start of each game, as well as its last few."""


def names(stacks, rng):
    ruleset_index = RulesetIndex(Registry.load(installed=False))
    for game in (each.id for each in ruleset_index.games() if each.bundled):
        variants = [each.id for each in ruleset_index.variants(game) if each.bundled and load(f"{game}+{each.id}")]
        for size in range(4):
            found = list(combinations(variants, size))
            some = found if size < 2 else rng.sample(found, min(stacks, len(found)))
            yield from ("+".join([game, *each]) for each in some)


def load(name):
    """None for variants that clash, or that don't suit the game."""
    try:
        return tablerules.load(name, installed_plugins=False)
    except tablerules.RulesetError:
        return None


def soak(games, seed, name):
    if (game := load(name)) is None:
        return f"{name}: refused", []
    players = sorted({game.players[0], game.players[-1]})
    report = conformance(game, games, players, seed, watched=WATCHED, counted=False)
    return f"{name}: {report.games} games, {len(report.problems)} problems", list(map(str, report.problems.values()))


def main(games=120, seed=0, stacks=3):
    failed = False
    with ProcessPoolExecutor() as pool:
        for line, problems in pool.map(partial(soak, games, seed), names(stacks, Random(seed))):
            print(line, *problems, sep="\n", flush=True)
            failed |= bool(problems)
    return failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
