"""Measure games that use a plugin or `arithmetic`, natively and in Python, and print their tables of docs/speed.md.

Run it from a clone as `python -m tests.benchmarks.calling_out`. Both engines play the same games, new ones in each
round, and compiling is left out.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import tablerules
from tablerules.plugin import Function, hookimpl
from tablerules_plugins.roll_off import RollOff
from tests.benchmarks.bench_players import by_simulate
from tests.benchmarks.benchmark import figure, ratio
from tests.support.measuring import hardware, markdown
from tests.support.paths import ROOT

SCORES = {
    "pig": ("me.banked * 2 + 1", "acme.odd(me.banked)", 20_000),
    "yahtzee": ("sum(me.card) + bonus + me.extra", "acme.total(x for x in me.card) + bonus + me.extra", 200),
}
"""For a game, a score in YAML, the same by a plugin's function, and how many games to play."""


class FirstMove:
    def __init__(self, setting):
        pass

    def choose(self, window, rng):
        return next(iter(window.moves()))


class Acme:
    @hookimpl
    def tablerules_functions(self):
        return {
            "acme.odd": Function(lambda number: number * 2 + 1, ("number",), "number"),
            "acme.total": Function(lambda boxes: sum(filter(None, boxes)), ("numbers",), "number"),
        }

    @hookimpl
    def tablerules_phases(self):
        return {"acme.roll_off": type("TheirRollOff", (RollOff,), {})()}

    @hookimpl
    def tablerules_bots(self):
        return {"acme.first": FirstMove}


def with_rule(name, rule=""):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "ours.yaml")).write_text(f"format: 1\nvariant: ours\nof: {name}\n{rule}\n", "utf-8")
        return tablerules.load(name, [path] * bool(rule), plugins=[Acme()])


def rates(sides, games, rounds):
    """Each side's moves a second in each round. A side is a game, its seats and an engine, and they take turns."""
    found = [[] for _ in sides]
    for seed in range(rounds + 1):
        for own, (game, seats, engine) in zip(found, sides, strict=True):
            moves, seconds = by_simulate(game, 2, games if seed else 1, seed, seats, engine)
            own += [moves / max(seconds, 1e-9)] * bool(seed)  # The first pays for compiling.
    return found


def engines_table(rounds, scale):
    sys.path.append(str(ROOT / "plugins" / "tablerules-auction" / "src"))
    import tablerules_auction

    theirs = "phases: {choose_starter: {use: acme.roll_off, with: {dice: dice}}}"
    cases = {
        "Crazy Polish Poker": (with_rule("crazy-polish-poker"), "sensible", 1_000),
        "Wichita": (with_rule("wichita"), "sensible", 40),
        "Find the Code": (with_rule("find-the-code"), "sensible", 500),
        "Crazy Polish Poker, with a third party's roll-off": (with_rule("crazy-polish-poker", theirs), "sensible", 500),
        "Crazy Eights, against a third party's bot": (with_rule("crazy-eights"), "sensible,acme.first", 20),
        "Going, Gone, which is all a plugin's phase": (
            tablerules.load("going-gone", plugins=[tablerules_auction]),
            "sensible",
            100,
        ),
    }
    rows = [["`sensible`, moves a second", "native", "Python", "native against Python"], ["---", *["---:"] * 3]]
    for name, (game, seats, games) in cases.items():
        native, python = rates([(game, seats, each) for each in ("native", "python")], 1 + int(games * scale), rounds)
        rows.append([name, figure(native), figure(python), ratio(native, python)])
    return rows


def functions_table(rounds, scale):
    rows = [
        ["a score, natively", "by a plugin's function", "in YAML", "the one against the other"],
        ["---", *["---:"] * 3],
    ]
    for name, (*scores, games) in SCORES.items():
        sides = [(with_rule(name, f"score: {score}"), "sensible", "native") for score in scores]
        plain, plugged = rates(sides, 1 + int(games * scale), rounds)
        rows.append([f"`{name}`: `{scores[1]}`", figure(plugged), figure(plain), ratio(plugged, plain)])
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scale", type=float, default=1, help="How many times the usual number of games to play.")
    flags = parser.parse_args()
    print(hardware())
    with mock.patch("tablerules.lab._tally._count_parts"):  # It is Python's work on either engine.
        for table in (engines_table, functions_table):
            print(markdown(table(flags.rounds, flags.scale)), end="\n\n", flush=True)
