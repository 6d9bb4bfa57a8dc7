"""A plugin ends the game, offers moves that strategies name and tables draw, and hides its bookkeeping."""

from random import Random

import pytest

import tablerules
from tablerules import RulesetError
from tablerules._apps.rulesheet import rules_sheet
from tablerules._apps.session import menu
from tablerules._apps.session.boards import board
from tablerules._apps.session.layout import Layout
from tablerules._runtime.state.state import position_of
from tablerules.plugin import Ask, MoveKind, Number, OneOf, SomeOf
from tablerules.testing import check_conformance
from tests.support.plugin_kit import game_of, phase, said, step, texts

MOVES = {
    "bid": MoveKind("Offer some coins.", "amount", "number"),
    "give": MoveKind("Give up two cards.", "cards", "cards"),
    "show": MoveKind("", "card", "card"),
    "blame": MoveKind("", "victim", "player"),
    "pass": MoveKind("Do nothing."),
}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def market(moves=MOVES):
    def start(table):
        hand = table.get("hand", 0)
        offers = {"bid": Number(1, 9), "give": SomeOf(hand, 2, 2), "show": OneOf(hand), "blame": OneOf([1])}
        return Ask({0: offers | {"pass": None}}, then="done")

    def done(table):
        if table.answers[0].move == "give":
            table.move(table.answers[0].value, "shown")

    made = phase(start=start, done=done)
    made.moves = moves
    return made


def test_a_step_ends_the_game_with_its_own_winners():
    more = "triggers:\n  last: {after: game, do: [say: Over.]}\n"
    state = game_of(step(lambda table: table.end_game([1])), "- use: acme.it\n- say: Never.", more).start(3)
    assert (state.over, list(state.winners)) == (True, [1])
    assert "Over." in said(state) and "Never." not in said(state)


def test_a_phase_ends_the_game_and_leaves_the_result_to_the_ruleset():
    def done(table):
        table.set("coins", 9, 2)
        table.end_game()
        return Ask({0: {"more": None}}, then="done")

    for log in (True, False):
        state = game_of(phase(start=lambda table: Ask({0: {"go": None}}, then="done"), done=done)).start(3, log=log)
        state.play("go")
        assert (state.over, list(state.winners)) == (True, [2])


def test_each_game_of_a_series_is_ended_afresh():
    ends = step(lambda table: table.end_game([1]))
    assert list(game_of(ends, variants=["best-of"]).start().winners) == [1]
    with pytest.raises(RulesetError, match="already over"):
        game_of(ends, more="series: {times: 1, after_game: [use: acme.it]}\n").start()


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("bid: {best: -abs(amount - me.coins)}", "bid 5"),
        ("show: {best: card.value}", "show KS"),
        ("give: {best: -sum(cards.value)}", "give 2H 7H"),
        ("{bid: amount > 9, blame: victim != me}", "blame 2"),
        ("pass: true", "pass"),
    ],
)
def test_a_strategy_names_a_plugins_moves(line, move):
    game = game_of(market(), more=f"bots:\n  sensible:\n    {line}\n")
    for log in (True, False):
        state = game.start(2, stacks=[["2H", "3C", "KS", "4C", "7H"]], log=log)
        assert {str(tablerules.bot(game).choose(state.window(0), Random(seed))) for seed in range(5)} == {move}


def test_tables_and_the_sheet_know_the_moves():
    game = game_of(market())
    state = game.start(2, stacks=[["2H", "3C", "KS", "4C", "7H"]], names=["Ann", "Bob"])
    now = position_of(state)
    assert [(each.form, each.about) for each in menu.groups(now, 0)][:2] == [
        ("bid AMOUNT", "Offer some coins."),
        ("give CARDS", "Give up two cards."),
    ]
    assert [(part.kind, part.owner) for part in menu.progress(now, 0, ["blame"]).following] == [("player", 1)]
    assert {part.card for part in menu.progress(now, 0, ["give", "KS"]).following} == {"2H", "7H"}
    assert "`bid AMOUNT`: Offer some coins." in rules_sheet(game)
    assert len([text for text in texts(state) if text.startswith("give")]) == 3
    state.play("give ks 2h")
    assert sorted(state.view(1)["table"]["shown"]) == ["2H", "KS"]
    check_conformance(game, games=5)


def test_an_offer_must_be_as_declared():
    with pytest.raises(RulesetError, match="offers `bid` with a Number, but its `moves` says that it takes a card"):
        game_of(market({"bid": MoveKind("", "card", "card")})).start()
    with pytest.raises(ValueError, match="`holds` one of"):
        MoveKind("", "amount", "int")


def test_bookkeeping_stays_off_the_screen():
    things = {"table": {"pot": 3, "laps": 1}, "layout": {"laps": {"hide": True}}}
    game = game_of(phase(things, start=lambda table: None))
    drawn = [item.thing for item in board(Layout(game, ["Ann", "Bob"]), position_of(game.start(2)), [0], 0).shared]
    assert "acme.it.pot" in drawn and "acme.it.laps" not in drawn
    with pytest.raises(RulesetError, match="no thing called `lap`"):
        game_of(phase(things | {"layout": {"lap": {"hide": True}}}, start=lambda table: None))
