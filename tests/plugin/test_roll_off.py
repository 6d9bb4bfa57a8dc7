"""The roll-off, on a table that rolls what it is told to."""

from collections import Counter
from itertools import cycle, product

import pytest

from tablerules.plugin import PlayFault
from tablerules_plugins.roll_off import RollOff


class FakeTable:
    args = {"dice": "bones"}

    def __init__(self, seats, rolls):
        self.seats, self.rolls = seats, iter(rolls)
        self.rolled, self.said, self.values = [], [], {}

    def roll(self, name, seat=None, *, by=None):
        assert name == "bones"
        self.rolled.append(by)
        return next(self.rolls)

    def set(self, name, value, seat=None):
        self.values[name] = value

    def say(self, text, to=None):
        self.said.append(text)

    def name(self, seat):
        return f"<{seat}>"


def roll_off(seats, rolls):
    table = FakeTable(seats, rolls)
    then = RollOff().start(table)
    while then:
        then = getattr(RollOff(), then.method)(table, *then.args)
    return table


def test_only_those_tied_for_highest_roll_again():
    table = roll_off([0, 1, 3, 4], [(4, 5), (6, 1), (3, 6), (5, 4), (1, 1), (2, 2), (1, 3), (1, 1), (1, 2)])
    assert table.rolled == [0, 1, 3, 4, 0, 3, 4, 3, 4]
    assert table.values == {"next_player": 4}
    assert table.said == ["<0>, <3> and <4> tie with 9.", "<3> and <4> tie with 4.", "<4> starts."]


def test_no_seat_is_favoured():
    starters = Counter()
    for rolls in product([1, 2], repeat=9):
        table = roll_off([0, 1, 2], cycle([*rolls, 3, 4, 5]))
        if len(table.rolled) <= 7:
            starters[table.values["next_player"]] += 1
    assert starters[0] == starters[1] == starters[2] > 0


def test_dice_that_can_only_tie_leave_it_to_seat_order():
    table = roll_off([1, 2], [1] * 1000)
    assert table.values == {"next_player": 1}
    assert "seat order decides" in table.said[-2]


def test_faces_must_be_numbers():
    with pytest.raises(PlayFault, match="`bones` are not all numbers"):
        roll_off([0, 1], [("skull", 2)])
