"""Measure how fast games are played, and print the tables of docs/speed.md.

Run it as `python -m tests.benchmarks.benchmark`, on a quiet machine. It needs the `dev` extra, for its peers.
"""

import argparse
import os
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, product
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from unittest import mock

import tablerules
from tablerules import rulesets
from tablerules.lab import simulate
from tests.benchmarks import bench_players as players
from tests.benchmarks import bench_poker as poker
from tests.benchmarks import bench_release as release
from tests.support.measuring import hardware, markdown, run

NATIVE, PYTHON = "random seats, native", "random seats, Python"
LOOP, DRIVEN = "OpenSpiel's C++ loop", "OpenSpiel, driven from Python"
ENGINES = ("native", "python")
TABLES = ("memory", "speed", "bots", "release", "start", "compiling", "poker", "jobs", "wichita")
WICHITA_HAND = 72
BIG_DRAW = """
format: 1
variant: big-draw
of: wichita
moves:
  match: remove
  draw-more: remove
steps:
  draw/deal:
    deal: {hand}
"""


def contenders(match):
    """By name, functions of a number of games and a seed."""
    import pyspiel

    ours, theirs = tablerules.load(match.ours, options=match.options), pyspiel.load_game(match.theirs)
    assert theirs.num_players() == match.players
    found = {
        NATIVE: partial(players.by_simulate, ours, match.players),
        LOOP: partial(players.by_open_spiel_loop, theirs),
        PYTHON: partial(players.by_simulate, ours, match.players, engine="python"),
        DRIVEN: partial(players.by_open_spiel, theirs),
        "`State`, a move at a time": partial(players.by_state, ours, match.players),
    }
    return found | ({"hand-written Python": players.by_hand} if match.ours == "pig" else {})


def rates(plays, rounds, seconds):
    """Each contender's moves a second in each round. They take turns, so that a slow spell falls on all alike."""
    sizes = {}
    for name, play in plays.items():
        play(1, 0)  # This one pays for compiling.
        sizes[name] = 1
        while play(sizes[name], 0)[1] < seconds * 0.7:
            sizes[name] *= 2
    found = {name: [] for name in plays}
    for seed in range(1, rounds + 1):
        for name, play in plays.items():
            moves, taken = play(sizes[name], seed)
            found[name].append(moves / max(taken, 1e-9))
    return found


def figure(values):
    return f"{float(f'{median(values):.3g}'):,.0f}"


def ratio(ours, theirs):
    each = [own / other for own, other in zip(ours, theirs, strict=True)]
    return f"**{median(each):.2f}x** ({min(each):.2f} to {max(each):.2f})"


def heading(first, matches):
    return [[first, *(match.title for match in matches)], ["---", *["---:"] * len(matches)]]


def speed_table(rounds, seconds):
    columns = [rates(contenders(match), rounds, seconds) for match in players.MATCHES]
    rows = [[name, *(figure(each[name]) if name in each else "" for each in columns)] for name in columns[0]]
    rows.append(["native against the C++ loop", *(ratio(each[NATIVE], each[LOOP]) for each in columns)])
    rows.append(["Python against OpenSpiel from Python", *(ratio(each[PYTHON], each[DRIVEN]) for each in columns)])
    return heading("players' moves a second", players.MATCHES) + rows


def bots_table(rounds, seconds):
    """Gin Rummy has no row for `mcts`, which may put off knocking for thousands of moves."""
    rows = heading("moves a second", players.MATCHES)
    for bot in ("sensible", "mcts:100"):
        columns = []
        for match in players.MATCHES:
            game = tablerules.load(match.ours, options=match.options)
            plays = {
                each: partial(players.by_simulate, game, match.players, seats=bot, engine=each) for each in ENGINES
            }
            columns.append(None if (bot, match.ours) == ("mcts:100", "gin-rummy") else rates(plays, rounds, seconds))
        rows.append([f"`{bot}`, native", *(figure(each["native"]) if each else "" for each in columns)])
        rows.append(["against Python", *(ratio(each["native"], each["python"]) if each else "" for each in columns)])
    return rows


def release_table(peer, rounds, seconds):
    """Both sides play in a process of their own."""
    rows = heading(f"against release {release.version_of(peer)}", players.MATCHES)
    with release.serving(sys.executable) as ours, release.serving(peer) as theirs:
        for engine, seats in product(ENGINES, ("random", "sensible")):
            rows.append([f"`{seats}`, {engine.replace('python', 'Python')}"])
            for match in players.MATCHES:
                plays = {side: partial(side, match, seats=seats, engine=engine) for side in (ours, theirs)}
                rows[-1].append(ratio(*rates(plays, rounds, seconds).values()))
    return rows


def compiling_table():
    """The extra time that a run's first game takes: with an empty cache, and then for the same game loaded again."""

    def first_game(name):
        game, taken = tablerules.load(name), []
        for engine in ("python", "native", "native"):
            taken.append(players.by_simulate(game, None, 1, 0, "sensible", engine)[1])
        return taken[1] - taken[2]

    names = sorted(x.stem for x in Path(rulesets.__file__).parent.glob("*/*.yaml") if x.stem == x.parent.name)
    with TemporaryDirectory() as cache, mock.patch.dict(os.environ, TABLERULES_CACHE=cache):
        simulate("kuhn-poker", games=1, seats="random")  # This reads the engine's own source, which all games share.
        times = {name: (first_game(name), first_game(name)) for name in names}
    slowest = max(times, key=times.get)
    return [
        ["compiling a game natively", "first run", "later runs"],
        ["---", "---:", "---:"],
        [f"the median of {len(times)}", *(f"{median(each):.2f} s" for each in zip(*times.values(), strict=True))],
        [f"the slowest, `{slowest}`", *(f"{each:.2f} s" for each in times[slowest])],
    ]


def memory_table(seconds):
    rows = [["`simulate pig --seats random --jobs 1`", "time", "memory"], ["---", "---:", "---:"]]
    for games in (10_000, round(10_000_000 * seconds)):
        _, _, taken, megabytes = run("simulate", "pig", "--seats", "random", "--jobs", "1", "--games", str(games))
        rows.append([f"{games:,} games", f"{taken:.0f} s", f"{megabytes:.0f} MB"])
    return rows


def poker_table(rounds, seconds):
    found = rates(poker.contenders(), rounds, seconds)
    ratios = [ours / peer for ours, peer in zip(found[poker.OURS], found[poker.PEER], strict=True)]
    return [
        ["players' moves a second", "Texas Hold'em"],
        ["---", "---:"],
        *([name, f"{round(median(each), -2):,.0f}"] for name, each in found.items()),
        ["Python against pokerkit", f"**{median(ratios):.1f}x** ({min(ratios):.1f} to {max(ratios):.1f})"],
    ]


def bare_loop(passes):
    total = 0
    for number in range(passes):
        total += number & 7
    return total


def wall_clock(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def jobs_table(rounds, games):
    """Both sides pay for starting their processes."""

    def bare(jobs):
        if jobs == 1:
            return bare_loop(2 * passes)
        with ProcessPoolExecutor(jobs) as pool:
            return list(pool.map(bare_loop, [passes] * jobs))

    def ours(jobs):
        return simulate(game, games=games, seats="random", jobs=jobs)

    game, passes = tablerules.load("pig"), 40 * games
    gains = [
        [wall_clock(partial(work, 1)) / wall_clock(partial(work, 2)) for work in (ours, bare)] for _ in range(rounds)
    ]
    return [
        ["two jobs against one", "gain"],
        ["---", "---:"],
        [f"`simulate`, {games:,} games of Pig", f"{median(own for own, _ in gains):.2f}x"],
        ["a bare Python loop", f"{median(loop for _, loop in gains):.2f}x"],
        ["`simulate`'s share of that", f"**{median(own / loop for own, loop in gains):.2f}**"],
    ]


def wichita_table(deals, hand=WICHITA_HAND):
    with TemporaryDirectory() as folder:
        variant = Path(folder, "big-draw.yaml")
        variant.write_text(BIG_DRAW.format(hand=hand), encoding="utf-8")
        game = tablerules.load("wichita", [variant])
    sensible = tablerules.bot(game)
    tasks = {
        "list the first 20 moves": lambda state, rng: [str(move) for move in islice(state.moves(), 20)],
        "pick a move at random": lambda state, rng: state.random_move(rng),
        "choose as `sensible`": lambda state, rng: sensible.choose(state.window(state.actors[0]), rng),
    }
    rows = [[f"a Wichita hand of {hand} cards", "median", "slowest", "most memory"], ["---", *["---:"] * 3]]
    for number, (name, task) in enumerate(tasks.items()):
        # No deal is used twice, so that nothing is found ready in a cache.
        times, peaks = [], []
        for deal in range(deals):
            state, start = _with_hand(game, f"time {number} {deal}", hand), process_time()
            task(state, Random(deal))
            times.append(1000 * (process_time() - start))
            state = _with_hand(game, f"memory {number} {deal}", hand)
            tracemalloc.start()
            task(state, Random(deal))
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
        rows.append([name, f"{median(times):.1f} ms", f"{max(times):.1f} ms", f"{max(peaks):.1f} MB"])
    return rows


def _with_hand(game, seed, hand):
    state = game.start(8, seed, log=False)  # Eight players use four packs.
    for _ in ("roll", "draw"):
        state.play(next(state.moves()))
    seat = state.actors[0]
    assert len(state.view(seat)["players"][seat]["hand"]) == hand
    return state


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, action="append", help="measure this table; repeatable")
    parser.add_argument("--peer", metavar="PYTHON", help="the Python of an install of another release, to measure too")
    parser.add_argument("--rounds", type=int, default=5, help="turns that each contender takes")
    parser.add_argument("--seconds", type=float, default=1.0, help="about how long each turn is")
    args = parser.parse_args()
    if "release" in (args.only or ()) and not args.peer:
        parser.error("the table `release` needs --peer")
    tables = {
        "memory": partial(memory_table, args.seconds),  # First, as a process is measured with its parent's memory.
        "speed": partial(speed_table, args.rounds, args.seconds),
        "bots": partial(bots_table, args.rounds, args.seconds),
        "release": partial(release_table, args.peer, args.rounds, args.seconds),
        "start": partial(release.start_up_table, args.peer, args.rounds),
        "compiling": compiling_table,
        "poker": partial(poker_table, args.rounds, args.seconds),
        "jobs": partial(jobs_table, min(args.rounds, 3), round(2_000_000 * args.seconds)),
        "wichita": partial(wichita_table, 4 * args.rounds),
    }
    for name, table in tables.items():
        if name in (args.only or TABLES) and (args.peer or name != "release"):
            print(markdown(table()), end="\n\n", flush=True)
    print(hardware())


if __name__ == "__main__":
    main()
