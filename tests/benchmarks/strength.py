"""Measure how well each bot plays each bundled game, and print the table of docs/bots.md.

Run it as `python -m tests.benchmarks.strength`. It takes about five minutes on two cores. How many games are played is
reckoned from their moves and never from the clock, so it prints the same table on any machine.
"""

import argparse
import math
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib.resources import files
from statistics import fmean, stdev
from time import process_time

import tablerules
from tablerules import _wasm
from tablerules._ai.bots.strong import EFFORT
from tablerules._ai.solver import solution
from tablerules._compiler.loader.game import compiled
from tablerules.lab._census import take_census
from tablerules.lab._confidence_intervals import ALPHA, t_critical
from tablerules.lab._playing import play_games
from tests.support.measuring import markdown

STEPS = 600_000_000
"""For the whole table. A step is about a microsecond."""
MATCHES = {("sensible", "random"): 0.05, ("strong", "sensible"): 0.75, ("mcts:100", "sensible"): 0.2}
"""A bot, its rivals, and their part of the steps."""
SHORTER = {
    "blackjack": {"deals": 3},
    "texas-holdem": {"deals": 3},
    "farkle": {"target": 2000},
    "golf": {"holes": 1},
    "hearts": {"target": 1},
    "liars-dice": {"dice_each": 3},
    "wichita": {"round_limit": 1},
}
"""A whole match of these takes a searching bot so long that too few could be played to show anything.

So does one of any other game that has the option `deals`, which is set to 1.
"""
FEWEST_DEALS = 4
MOST_DEALS = 1_000


def bundled():
    folders = files("tablerules.rulesets").iterdir()
    return sorted(each.name for each in folders if each.is_dir() and (each / f"{each.name}.yaml").is_file())


@cache
def shorter(name):
    return SHORTER.get(name) or ({"deals": 1} if "deals" in tablerules.load(name).options else {})


@cache
def loaded(name):
    return tablerules.load(name, options=shorter(name))


def is_solved(game, players):
    try:
        return bool(solution(game, players))
    except tablerules.RulesetError:
        return False


def deal_steps(name, bot):
    """For one deal, played once with the bot in each seat."""
    game = compiled(loaded(name))
    players = game.count(None)
    census = take_census(game, players, "sensible")
    choices, cost_model = census.times(sum(map(len, census.by_move.values()))), census.cost_model
    playout = min(400, cost_model.length / 2) * cost_model.price
    thinking = 0 if bot == "sensible" else 100 * (150 + playout / 2)
    if bot == "strong":
        thinking = 1_000 if is_solved(game, players) else 750 * EFFORT
    return players * (100 + cost_model.length * cost_model.price + choices * thinking)


def measured(name, bot, rival, steps):
    """The bot's share of the wins in each deal. It takes each seat in turn, with the same dice and shuffles."""
    game, began = loaded(name), process_time()
    players, deals = compiled(game).count(None), min(MOST_DEALS, round(steps / deal_steps(name, bot)))
    if deals < FEWEST_DEALS and bot != "strong":
        return [], players
    seeds, shares = range(max(deals, FEWEST_DEALS)), []
    for seat in range(players):
        seats = [bot if other == seat else rival for other in range(players)]
        with _wasm.running(_wasm.AUTO):
            ended = play_games(game, seats, False, seeds, 0).endings()
        shares.append([1 / players if not won else (seat in won) / len(won) for won, *_ in ended])
    found = [fmean(each) for each in zip(*shares, strict=True)]
    print(f"{name}, {bot}: {cell(found, players)} in {process_time() - began:.0f} s", file=sys.stderr, flush=True)
    return found, players


def cell(shares, players):
    if not shares:
        return "too slow"
    mean, count = fmean(shares), len(shares)
    # Deals that are all alike must not pass for certainty.
    reach = max(t_critical(ALPHA, count - 1) * stdev(shares) / math.sqrt(count), 3 / players / count)
    figure = f"{mean:.0%}" if abs(mean - 1 / players) <= reach else f"**{mean:.0%}**"
    return f"{figure} ± {100 * reach:.0f} ({count * players:,})"


def table(names, matches, steps, run=map):
    """`steps` is for each game."""
    tasks = [(name, bot, rival, steps * MATCHES[bot, rival]) for name in names for bot, rival in matches]
    results = iter(run(measured, *zip(*tasks, strict=True)))
    rows = [["game", "even", *(f"`{bot}` against `{rival}`" for bot, rival in matches)]]
    rows.append(["---", *["---:"] * (len(matches) + 1)])
    for name in names:
        row = [next(results) for _ in matches]
        options = "".join(f", `{option}={value}`" for option, value in shorter(name).items())
        rows.append([loaded(name).title + options, f"{1 / row[0][1]:.0%}", *(cell(*each) for each in row)])
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default, every bundled game for two or more")
    parser.add_argument("--only", choices=[bot for bot, _ in MATCHES], help="measure one bot")
    parser.add_argument("--times", type=float, default=1, help="play this many times as long")
    parser.add_argument("--jobs", type=int, default=2, help="processes to use")
    args = parser.parse_args()
    everything = [name for name in bundled() if loaded(name).players[-1] > 1]
    matches = [match for match in MATCHES if args.only in (None, match[0])]
    with ProcessPoolExecutor(args.jobs) as pool:
        print(markdown(table(args.games or everything, matches, args.times * STEPS / len(everything), pool.map)))


if __name__ == "__main__":
    main()
