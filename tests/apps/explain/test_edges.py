"""The mistakes that authors really make are each shown by a case that the short report tells in full."""

import re

import pytest

from tablerules._apps.explain import reports
from tablerules._apps.explain.search import explain
from tests.support.explaining import replay_every_case

VETERAN = "triggers: {veteran: {after: hold, if: me.banked >= 20, do: [set: me.banked += 5]}}"
RICHEST = "steps: {game/turns: {rounds: 10}}\noptions: {starting_coins: 1}\nwinner: me.coins == max(players.coins)"
MISTAKES = {
    "an offer is taken over with hot dice": (
        "farkle",
        """
        table: {left_over: 0, offered: 0}
        moves:
          piggyback:
            during: turn
            if: offered > 0 and stake == 0
            do: [set: stake = offered, set: offered = 0, {deal: 6 - left_over, from: dice, to: aside}, perform: roll]
        triggers: {offer: {before: bank, do: [set: offered = stake, set: left_over = 6 - len(aside)]}}
        """,
        r"`offer`, where `len\(aside\)` is 0\.\n.*`keep [\d ]+`, then `bank`",
    ),
    "dice that were never rolled are not counted": (
        "farkle",
        """
        triggers:
          handicap: {before: turn, if: me.banked > 300, do: [{deal: 2, from: dice, to: aside}]}
          bonus: {before: bank, do: [set: stake += 10 * len(aside)]}
        """,
        r"`bonus`, where `len\(aside\)` leaves out dice that show no face\.\n.*The group has 2 more",
    ),
    "a new winner needn't be still in": (
        "dreidel",
        RICHEST,
        r"(?s)`winner` no longer looks at `not me.out`.*A player who is out wins.*Player \d is out",
    ),
    "the last roll loses the last chip": (
        "left-center-right",
        """
        table: {alone: false}
        steps: {game/turns: {until: len(with_chips) <= 1 and alone}}
        triggers: {was_alone: {before: roll, do: [set: alone = len(with_chips) == 1]}}
        """,
        r"(?s) 1\. Everybody wins.*scores are 0, 0 and 0.*whoever moved last doesn't win\.\n[^\n]*from 0 to \d",
    ),
    "dice are counted after one is taken away": (
        "liars-dice",
        """
        triggers:
          regain: {after: lose_a_die, if: showing(bid_face) == bid_count, do: [{deal: 1, from: lost, to: bidder.cup}]}
        """,
        r"first:\n\n 1\. `regain` reads `showing\(bid_face\)` after.*\n.*\n.*Before `lose_a_die/deal`.* was \d",
    ),
    "a theft is worked out again after it": (
        "pig",
        """
        triggers:
          steal:
            after: roll
            if: die == 6
            do: [{set: "me.left.banked -= min(5, me.left.banked)"}, {set: "me.banked += min(5, me.left.banked)"}]
        """,
        r"first:\n\n 1\. `steal` reads `min\(5, me.left.banked\)` after",
    ),
    "a move's choice is compared with what it has set": (
        "crazy-eights",
        "triggers: {switch: {after: play, if: card.suit != suit, do: [{deal: 1, from: stock, to: me.next.hand}]}}",
        r"`card.suit != suit` is false\.\n.*Before `play/set suit`, `suit` was \w+, which would have made it true",
    ),
    "a threshold is met exactly": (
        "pig",
        VETERAN,
        r"`me.banked` is 20, so `me.banked >= 20` is true.*\n *`veteran` runs",
    ),
    "a bonus is paid for holding nothing": ("pig", VETERAN, r"`veteran`, where `stake` is 0\.\n.*\n.*`veteran` runs"),
    "a move's minimum is off by one": (
        "farkle",
        "moves: {bank: {if: base and stake > 300}}",
        r"`stake` is 300, so `stake > 300` is false\.\n.*to play `roll`\.",
    ),
    "a tie decides inside a rule that a usual step uses": (
        "pig",
        "rules: {bust: base or die > 5}",
        r"`die` is 5, so `die > 5` is false",
    ),
    "the first of equals is taken": (
        "pig",
        "triggers: {tax: {after: hold, do: [{let: top = highest(p.banked for p in players)}, set: top.banked += 1]}}",
        r"`tax`, where there is a tie for `highest",
    ),
    "one die is a double": (
        "shut-the-box",
        """
        player: {tiles: {start: 1 to 6}}
        triggers: {doubles: {after: shut, if: same(dice), do: [set: "me.tiles -= [6]"]}}
        """,
        r"`dice` is a single die\.\n.*`roll one`.*`same\(dice\)` is true",
    ),
    "two places along is oneself": (
        "dreidel",
        "triggers: {gift: {after: spin, if: spinner == gimel, do: [{pay: 1, from: me.coins, to: me.left.left.coins}]}}",
        r"`me.left.left` is the same player as `me`",
    ),
    "a new rule forgets the wild cards": (
        "crazy-eights",
        "rules: {playable(card): card.suit == suit or card.rank == top(discards).rank or card.rank == J}",
        r"\d\. `playable` no longer looks at `wild\(card\)`",
    ),
}


def report_on(build, game, changes, effort=0.15):
    loaded = build(game, f"variant: ours\nof: {game}\n" + re.sub(r"(?m)^ {8}", "", changes))
    report = explain(loaded, loaded.players[0], effort=effort)
    replay_every_case(loaded, report)
    return report, reports.as_text(report, 400)


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_shown(build, mistake):
    game, changes, pattern = MISTAKES[mistake]
    report, text = report_on(build, game, changes)
    assert re.search(pattern, text), text
    assert len(reports.as_text(report, 110).splitlines()) <= 70


def test_a_tie_that_decides_nothing_is_no_edge(build):
    never = "triggers: {odd: {after: roll, if: stake < 0 and die >= 3, do: [set: stake += 1]}}"
    assert "two sides" not in report_on(build, "pig", never, 0.05)[1]


def test_what_was_just_rolled_is_not_read_late(build):
    six = "triggers: {six: {after: roll, if: die == 6, do: [set: me.banked += 1]}}"
    assert [case.kind for case in report_on(build, "pig", six, 0.05)[0].cases if case.way == "late"] == []


@pytest.mark.parametrize(
    "changes",
    ["winner: base and me.coins > 0", "rules: {can_win: not me.out}\nwinner: highest"],
    ids=["base", "can_win"],
)
def test_a_condition_that_is_kept_some_other_way_is_no_omission(build, changes):
    assert "no longer looks" not in report_on(build, "dreidel", changes, 0.03)[1]


@pytest.mark.slow
def test_a_helper_variable_never_leads_and_a_game_that_would_have_ended_is_not_compared(build):
    _, text = report_on(
        build,
        "left-center-right",
        """
        table: {alone: 0}
        steps: {game/turns: {until: len(with_chips) == 0 or (len(with_chips) == 1 and alone == 1)}}
        triggers: {was_alone: {before: roll, do: [set: alone = len(with_chips)]}}
        """,
    )
    assert "own variable" not in text.partition("Also")[0]
    assert not re.search(r"Usually the game ends, and Players", text)
