"""Time what a person waits for: a default `compare` of each bundled variant, and a `hint` in each bundled game.

Run it as `python -m tests.benchmarks.waits`, on a quiet machine. Nothing is found ready in a cache.
"""

import argparse
import json
import os
from pathlib import Path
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
FIRST_GAMES = ("thousands", "wichita", "crazy-polish-poker", "find-the-code")


def measured(name, processor, jobs):
    """A default `compare` of a variant with its game."""
    words = ["compare", name.partition("+")[0], name, "--json", *["--jobs", str(jobs)] * bool(jobs)]
    output, succeeded, seconds, megabytes = run(*words, processor=processor)
    assert succeeded, f"{name} failed"
    result = json.loads(output)
    found = {"name": name, "bot": result["auto"]["bot"], "games": result["games"], "points": 100 * result["precision"]}
    return found | {"seconds": seconds, "playing": result["timing"]["seconds"], "megabytes": megabytes}


def compare_table(names, args):
    """Print a row for each name as it is measured. Those in the file `--keep` are not measured again."""
    kept = args.keep.read_text(encoding="utf-8").splitlines() if args.keep and args.keep.exists() else []
    found = {each["name"]: each for each in map(json.loads, kept)}
    print(markdown([["`compare`", "bot", "games", "known to", "time", "memory"], ["---", "---", *["---:"] * 4]]))
    for name in names:
        if name not in found:
            found[name] = measured(name, args.processor, args.jobs)
            if args.keep:
                args.keep.write_text("".join(json.dumps(each) + "\n" for each in found.values()), encoding="utf-8")
        row = "`{name}`|`{bot}`|{games:,}|{points:.1f} points|{seconds:.1f} s|{megabytes:.0f} MB".format(**found[name])
        print(markdown([row.split("|")]), flush=True)
    rows = [found[name] for name in names]
    times, first = [each["seconds"] for each in rows], [each for each in rows if each["name"].startswith(FIRST_GAMES)]
    print(f"\nOf {len(rows)}, the median takes {median(times):.1f} s and the slowest {max(times):.1f} s.")
    for points in (5, 2):
        known = [sum(each["points"] <= points for each in some) for some in (rows, first)]
        print(f"{known[0]} are known to {points} points, with {known[1]} of the first four games' {len(first)}.")
    print()


def variants_of(games, named):
    """Those named, and those of the games named; or else every bundled variant."""
    names = [f"{game['id']}+{variant}" for game in games for variant in game["variants"]]
    usual = [name for name in names if name.startswith("pig+") or not name.endswith(FOR_ANY_GAME)]
    return (names if named else usual) + [name for name in named if "+" in name]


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
    parser.add_argument("games", nargs="*", help="games, or GAME+VARIANT; by default, every bundled game")
    parser.add_argument("--only", choices=["compare", "hint"], help="measure one table")
    parser.add_argument("--hints", type=int, default=5, help="how many to time in each game")
    parser.add_argument("--processor", action="store_true", help="time `compare` by the processor, not by the clock")
    parser.add_argument("--jobs", type=int, help="for `compare`; by default, one a core")
    parser.add_argument("--keep", type=Path, help="a file of the rows so far, so that a run can be taken up again")
    args = parser.parse_args()
    games = [game for game in json.loads(run("list", "--json")[0]) if game["id"] in args.games or not args.games]
    if args.only != "hint":
        compare_table(variants_of(games, args.games), args)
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
