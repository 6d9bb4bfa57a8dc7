"""The conformance test at length, on every bundled game and variant. It is too slow for the suite.

python tests/soak.py [GAMES] [FIRST_SEED]
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import tablerules
from tablerules._registry import Registry, Shelf
from tablerules.testing._conformance import conformance

WATCHED = 10
"""Moves watched one by one at the start of each game, as well as its last few."""
FOR_ANY_GAME = ("pig", "shut-the-box", "thousands")


def names():
    shelf = Shelf(Registry.load(installed=False))
    for game in (each.id for each in shelf.games() if each.bundled):
        yield game
        for variant in shelf.variants(game):
            if variant.bundled and (game in variant.of or game in FOR_ANY_GAME):
                yield f"{game}+{variant.id}"


def main(games=1000, seed=0):
    failed = False
    with ProcessPoolExecutor() as pool:
        for name in names():
            try:
                game = tablerules.load(name, installed_plugins=False)
            except tablerules.RulesetError as error:
                print(f"{name}: refused: {error.faults[0].message}")
                continue
            report = conformance(game, games, seed=seed, mapper=pool.map, watched=WATCHED, counted=False)
            print(f"{name}: {report.games} games, {len(report.problems)} problems", flush=True)
            for problem in report.problems.values():
                print(problem)
                failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
