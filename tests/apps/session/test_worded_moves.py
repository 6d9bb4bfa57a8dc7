"""The log of a move whose words leave out, or already tell, what happens to its cards or dice."""

import re

import pytest

import tablerules
from tablerules._apps.session import screens
from tablerules._apps.session.runner import Runner
from tablerules._apps.session.seats import seats_for
from tablerules._apps.session.story import story


def told(name, seats, stack, moves, without=""):
    game = tablerules.load(name)
    runner = Runner(game, seats_for(game, len(seats.split(",")), seats), None).start(1, stacks=[stack.split()])
    for text in moves:
        runner.play(runner.now.actors[0], text)
    return story([each for each in screens.events_of(runner, [0], runner.made) if each.kind != without], runner.layout)


@pytest.mark.parametrize(
    ("move", "line"),
    [("hit", "Mia hits and takes 2H."), ("double", "Mia doubles and takes 2H."), ("split", "Mia splits 8S 8C.")],
)
def test_a_card_that_is_taken_is_not_made_the_object_of_the_verb(move, line):
    assert told("blackjack", "Mia=human", "8S 9D 8C 9C 2H 3H", ["bet 5", move])[0] == line


def test_the_card_that_leaves_is_not_told_as_the_one_that_came():
    stack = "AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KH"
    game = "golf", "Mia=human,Ben=human", stack, ["flip 1", "flip 2", "flip 1", "flip 2", "take", "swap 1"]
    assert told(*game) == ["Mia swaps a card in (KH) and puts AC on the discards."]
    # A scene leaves out what was turned up.
    assert told(*game, without="reveal") == ["Mia swaps a card in and puts AC on the discards."]


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("dreidel", r"spins (nun|gimel|hey|shin)", "rolls"),
        ("rolling-stone", r"picks up \w", r"picks up \("),
        ("fe-fi-fo-fum", r"plays \w", r"shows (\w+) and plays \1"),
    ],
)
def test_one_deed_is_told_once(name, wanted, unwanted):
    game = tablerules.load(name)
    runner = Runner(game, seats_for(game, 4, "human,human,human,human"), None).start(1)
    while runner.now.actors and runner.made < 12:
        runner.play(runner.now.actors[0], str(next(runner.match.state.moves())))
    events = [each for move in range(runner.made + 1) for each in screens.events_of(runner, [0], move)]
    log = " ".join(story(events, runner.layout))
    assert re.search(wanted, log) and not re.search(unwanted, log)
