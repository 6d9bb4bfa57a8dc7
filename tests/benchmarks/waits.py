"""Time what a person waits for: a default `compare` of each bundled variant, and a `hint` in each bundled game.

Run it as `python -m tests.benchmarks.waits`, on a quiet machine. Nothing is found ready in a cache.
"""

import argparse
import json
import os
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import tablerules
from tablerules._ai.bots.hints import advise
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.state.state import position_of
from tests.support.measuring import hardware, markdown, run

FOR_ANY_GAME = ("best-of", "card-dice", "mulligan")
"""These are timed only with Pig, unless games are named."""


def compare_row(game, variant, processor):
    output, succeeded, seconds, megabytes = run("compare", game, f"{game}+{variant}", "--json", processor=processor)
    assert succeeded, f"{game}+{variant} failed"
    result = json.loads(output)
    stale = ", ".join(f"`{each['move']}`" for each in result["auto"]["stale"])
    played = [f"`{result['auto']['bot']}`", f"{result['games']:,}"]
    return [f"`{game}+{variant}`", stale, *played, f"{seconds:.1f} s", f"{megabytes:.0f} MB"]


def hint_row(name, hints):
    """At choices spread through one game. The first pays for the trial games, and for trying the solver."""
    game, rng, choices = tablerules.load(name), Random(0), []
    state, sensible = game.start(seed=1), tablerules.bot(game)
    while not state.over:
        seat = state.actors[0]
        if len(list(zip(state.moves(seat), range(2), strict=False))) > 1:
            choices.append((position_of(state), seat))
        state.play(sensible.choose(state.window(seat), rng), seat)
    times = []
    for position, seat in choices[:: max(1, len(choices) // hints)][:hints]:
        began = process_time()
        advise(compiled(game), position, seat, rng)
        times.append(process_time() - began)
    figures = [f"{each:.2f} s" for each in (times[0], median(times), max(times))] if times else ["no choices", "", ""]
    return [game.title, *figures]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default, every bundled game")
    parser.add_argument("--only", choices=["compare", "hint"], help="measure one table")
    parser.add_argument("--hints", type=int, default=5, help="how many to time in each game")
    parser.add_argument("--processor", action="store_true", help="time `compare` by the processor, not by the clock")
    args = parser.parse_args()
    games = [game for game in json.loads(run("list", "--json")[0]) if game["id"] in args.games or not args.games]
    if args.only != "hint":
        print(markdown([["`compare`", "stale", "bot", "games", "time", "memory"], [*["---"] * 3, *["---:"] * 3]]))
        times = []
        for game in games:
            for variant in game["variants"]:
                if args.games or game["id"] == "pig" or variant not in FOR_ANY_GAME:
                    print(markdown([row := compare_row(game["id"], variant, args.processor)]), flush=True)
                    times.append(float(row[-2].removesuffix(" s")))
        print(f"\nOf {len(times)}, the median takes {median(times):.1f} s and the slowest {max(times):.1f} s.\n")
    if args.only != "compare":
        print(markdown([["`hint`", "the first", "median", "slowest"], ["---", *["---:"] * 3]]))
        with TemporaryDirectory() as home:
            os.environ["TABLERULES_HOME"] = home
            for game in games:
                print(markdown([hint_row(game["id"], args.hints)]), flush=True)
        print()
    print(hardware())


if __name__ == "__main__":
    main()
