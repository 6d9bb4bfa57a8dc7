"""`check_plugin` against planted offenders, and against honest plugins that look like them."""

import logging
import os
import random
import secrets
import sys
import time
from functools import cache

import pytest

from tablerules.plugin import Ask, Function, Number, Phase
from tablerules.testing import check_plugin
from tests.support.plugin_kit import Plugin, ruleset, step, write

BIDS = []
LOG = logging.getLogger(__name__)
OWN = random.Random(1)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def alone_in_the_package(monkeypatch):
    """State is looked for in every module of a plugin's package, which here would be all the tests that there are."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "tests" and name != __name__]:
        monkeypatch.delitem(sys.modules, name)


class Honest(Phase):
    def start(self, table):
        self.slip(table)
        return Ask({seat: {"bid": Number(0, 3)} for seat in table.seats}, "settle", sealed=True)

    def settle(self, table):
        LOG.debug("settling for %s", squared(table.players))
        table.shuffle("stock")
        table.say(f"{[answer.value for answer in table.answers.values()]} and {table.roll('dice')}")

    def slip(self, table):
        pass


@cache
def squared(n):
    return n * n


def slipping(slip, **attributes):
    return type("Slipping", (Honest,), {"slip": slip, **attributes})()


class OneByOne(Phase):
    """Takes sealed bids seat by seat. `tell` is what it does with each before the next seat bids."""

    things = {"table": {"high": 0}, "player": {"bid": {"start": 0, "seen_by": "owner"}}}

    def __init__(self, tell):
        self.tell = tell

    def start(self, table):
        return Ask({0: {"bid": Number(0, 3)}}, "note", sealed=True)

    def note(self, table):
        ((seat, answer),) = table.answers.items()
        table.set("bid", answer.value, seat)
        if seat + 1 == table.players:
            return table.say(f"{[table.get('bid', each) for each in table.seats]}")
        most = self.tell(table, seat, answer.value) or 3
        return Ask({seat + 1: {"bid": Number(0, most)}}, "note", sealed=True)


class TwoRounds(Honest):
    def settle(self, table):
        super().settle(table)
        return Ask({seat: {"bid": Number(0, 3)} for seat in table.seats}, "slip", sealed=True)


def check(it, steps="- use: acme.it", **others):
    check_plugin(Plugin(it=it, **others), ruleset(steps), plays=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    "it",
    [Honest(), TwoRounds(), OneByOne(lambda table, seat, bid: table.say(f"You bid {bid}.", to=[seat]))],
    ids=["honest", "two rounds", "one by one"],
)
def test_honest_phases_pass(it):
    check(it)


def counter():
    calls = 0

    def slip(self, table):
        nonlocal calls
        calls += 1

    return slip


@pytest.mark.slow(but=["it7-its own randomness"])
@pytest.mark.parametrize(
    ("it", "words"),
    [
        (slipping(lambda self, table: setattr(self, "seats", table.seats)), "keeps state in `self.seats"),
        (slipping(lambda self, table: setattr(type(self), "n", 1)), "keeps state in `Slipping.n`"),
        (slipping(lambda self, t: self.deep["a"].add(1), deep={"a": set()}), r"keeps state in `Slipping.deep\['a'\]`"),
        (slipping(lambda self, table: BIDS.append(1)), r"keeps state in `BIDS\["),
        (slipping(counter()), "keeps state in .*calls"),
        (slipping(lambda self, table: random.random()), "its own randomness"),
        (slipping(lambda self, table: OWN.choice([1, 2])), "its own randomness"),
        (slipping(lambda self, table: random.Random(7).shuffle([1, 2])), "its own randomness"),
        (slipping(lambda self, table: secrets.randbelow(6)), "its own randomness"),
        (slipping(lambda self, table: os.urandom(1)), "its own randomness"),
        (slipping(lambda self, table: table.say(time.perf_counter_ns())), "two different things"),
        (slipping(lambda self, table: {}["x"]), "KeyError"),
        (OneByOne(lambda table, seat, bid: table.say(f"A bid of {bid}.")), "sealed answer early: seat 1"),
        (OneByOne(lambda table, seat, bid: table.set("high", bid)), "sealed answer early"),
        (OneByOne(lambda table, seat, bid: table.reveal("bid", seat=seat)), "sealed answer early"),
        (OneByOne(lambda table, seat, bid: bid + 1), "sealed answer early"),
    ],
)
def test_offending_phases_are_caught(it, words):
    with pytest.raises(AssertionError, match=f"`acme.it`.*{words}"):
        check(it)


def test_steps_and_functions_are_watched_too():
    with pytest.raises(AssertionError, match="`acme.it` uses its own randomness"):
        check(step(lambda table: random.random()))
    with pytest.raises(AssertionError, match="`acme.it` keeps state in `BIDS"):
        check(Function(lambda: BIDS.append(0) or 1, (), "number"), "- set: side_pot = acme.it()")


@pytest.mark.slow
def test_what_never_ran_is_not_passed():
    with pytest.raises(AssertionError, match="`acme.idle` never ran"):
        check(Honest(), idle=Honest())


class Restless:
    def choose(self, window, rng):
        return f"bid {BIDS.append(0) or len(BIDS) % 4}" if len(list(window.moves())) > 1 else "finish"


@pytest.mark.slow
def test_bots_and_observers_are_tried():
    with pytest.raises(AssertionError, match="`acme.bot` played two ways(.|\n)*`acme.eye` raised ZeroDivisionError"):
        check(Honest(), bots={"acme.bot": lambda setting: Restless()}, observers={"acme.eye": lambda: lambda e: 1 / 0})


def test_a_plugin_that_is_skipped_or_whose_example_fails_does_not_pass():
    with pytest.raises(AssertionError, match="was skipped, because importing it raised"):
        check_plugin(write("unfit.py", "1 / 0\n"))
    with pytest.raises(AssertionError, match="the example `wrong` fails"):
        check_plugin(Plugin(it=Honest()), ruleset(more="examples:\n  wrong: {expect: [over]}\n"), plays=1)
