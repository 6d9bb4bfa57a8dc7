"""A plugin's moves get what a ruleset's get: several choices, triggers, `can`, `layout` and a place on the sheet."""

import re
from random import Random

import pytest
from click.testing import CliRunner

import tablerules
from tablerules._apps.cli import cli
from tablerules._apps.rulesheet import rules_sheet
from tablerules._apps.session import menu
from tablerules._runtime.state.state import position_of
from tablerules.plugin import Ask, MoveKind, Number, OneOf, Phase, SomeOf, Then
from tests.support.plugin_kit import game_of, phase, ruleset, said, step, texts, write
from tests.support.web_rig import Client, Served


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Bids(Phase):
    """Each seat in turn, or all at once, may bid its coins. The pot is the last bid."""

    moves = {"bid": MoveKind("Offer coins.", "amount", "number"), "pass": MoveKind("Offer none.")}

    def __init__(self, sealed=False):
        self.sealed = sealed

    def start(self, table, seat=0):
        seats = table.seats if self.sealed else [seat]
        offers = {
            each: {"bid": Number(table.args.get("least", 1), table.get("coins", each)), "pass": None} for each in seats
        }
        return Ask(offers, then="heard", sealed=self.sealed)

    def heard(self, table):
        for answer in table.answers.values():
            table.set("side-pot", answer.value or table.get("side-pot"))
        return Then("start", max(table.answers) + 1) if max(table.answers) + 1 < table.players else None


def told(state):
    return [text for text in said(state) if text.startswith("*")]


WATCHING = """
triggers:
  one: {before: bid, do: [say: "* {me.seat} offers {amount} over {side_pot}"]}
  two: {after: bid, do: [say: "* {me.seat} offered {amount}, so {side_pot}"]}
  three: {after: pass, do: [set: me.coins += 1]}
"""


def test_triggers_fire_round_the_phases_method_with_the_mover_and_the_choices():
    state = game_of(Bids(), more=WATCHING).start(3)
    for move in ("bid 2", "pass", "bid 4"):
        state.play(move)
    assert told(state) == ["* 1 offers 2 over 0", "* 1 offered 2, so 2", "* 3 offers 4 over 2", "* 3 offered 4, so 4"]
    assert state.scores == [5, 6, 5]
    log = said(state)
    assert log.count("Player 1: bid 2") == 1 and log.index("Player 1: bid 2") < log.index("* 1 offers 2 over 0")


def test_after_a_sealed_ask_they_fire_in_seat_order():
    state = game_of(Bids(sealed=True), more=WATCHING).start(3)
    for seat, move in [(2, "bid 4"), (1, "pass"), (0, "bid 2")]:
        assert told(state) == []
        state.play(move, seat)
    assert told(state) == ["* 1 offers 2 over 0", "* 3 offers 4 over 0", "* 1 offered 2, so 4", "* 3 offered 4, so 4"]


def test_a_trigger_may_ask_before_the_phase_hears_the_answer():
    more = "triggers:\n  sure: {before: bid, do: [{ask: me, moves: {really: {do: [set: me.coins -= amount]}}}]}"
    state = game_of(Bids(), more=more).start(2)
    state.play("bid 3")
    for each in (state.sample(1, Random(0)), state):
        each.play("really")
        assert (each.scores, each.view(0)["table"]["side-pot"], list(each.actors)) == ([2, 5], 3, [1])


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_phase_that_a_trigger_ends_starts_afresh(when):
    more = f"triggers:\n  stop: {{{when}: pass, do: [end: main]}}\n  again: {{after: main, do: [use: acme.it]}}"
    state = game_of(Bids(), more=more.replace("stop: {", "stop: {during: main, if: side_pot == 0, ")).start(2)
    state.play("pass")
    assert list(state.actors) == [0]
    state.play("bid 2")
    assert (list(state.actors), said(state).count("Player 1: pass")) == ([1], 1)


def test_the_rulesets_own_move_hides_a_plugins_from_triggers():
    more = "moves:\n  bid: {}\ntriggers:\n  one: {after: bid, do: [say: '* ours']}"
    state = game_of(Bids(), "- use: acme.it\n- {ask: first(players), moves: [bid]}", more).start(2)
    for move in ("bid 1", "bid 1", "bid"):
        assert told(state) == []
        state.play(move)
    assert told(state) == ["* ours"]


def test_a_misspelt_move_is_told_the_plugins():
    with pytest.raises(tablerules.RulesetError, match="did you mean `bid`"):
        game_of(Bids(), more="triggers:\n  one: {after: bidd, do: [say: hello]}")


def test_can_goes_by_what_is_on_offer_or_else_by_how_the_phase_would_begin():
    steps = "- set: top(players).coins = 0\n- each: [say: '* {1 * can(bid)} {1 * can(bid(6))}']\n- use: acme.it"
    more = "triggers:\n  one: {before: pass, if: can(bid(5)), do: [say: '* {me.seat} could have']}"
    state = game_of(Bids(sealed=True), steps, more).start(2)
    assert told(state) == ["* 1 0", "* 0 0"]
    for seat in (0, 1):
        state.play("pass", seat)
    assert told(state)[2:] == ["* 1 could have"]


def test_can_changes_nothing_and_never_looks_at_the_dice():
    def begins(first):
        made = phase(start=lambda table: (first(table), Ask({0: {"bid": None}}, then="end"))[1], end=lambda _: None)
        made.moves = {"bid": MoveKind()}
        return game_of(made, "- {ask: first(players), if: first(players).can(bid), moves: {go: {}}}\n- use: acme.it")

    state = begins(lambda table: (table.set("side-pot", 9), table.say("* early"))).start(2)
    assert (texts(state), state.view(0)["table"]["side-pot"], told(state)) == (["go"], 0, [])
    with pytest.raises(tablerules.RulesetError, match="`can.bid.` has no answer before `acme.it` begins, which rolls"):
        begins(lambda table: table.roll("dice")).start(2)


def test_a_strategy_can_ask_what_else_is_on_offer():
    game = game_of(Bids(), more="bots:\n  sensible:\n    pass: can(bid(5))\n    bid: true")
    assert str(tablerules.bot(game).choose(game.start(2).window(0), Random(0))) == "pass"


def giving(offer, kind=None):
    def done(table):
        for answer in table.answers.values():
            table.say(f"* {answer.value}")

    made = phase(start=lambda table: Ask({0: {"give": offer(table)}}, then="done"), done=done)
    made.moves = {"give": kind} if kind else {}
    return made


def test_a_move_may_have_several_choices_which_are_answered_by_name():
    kind = MoveKind(choices={"amount": "number", "friend": "player"}, text="give {friend} just {amount}")
    made = giving(lambda _: {"amount": Number(1, 2), "friend": OneOf([1, 2])}, kind)
    more = "bots:\n  sensible:\n    give: {best: amount - friend.seat}"
    game = game_of(made, more=more)
    state = game.start(3, names=["Ann", "Bo", "Cy"])
    assert texts(state) == ["give 2 just 1", "give 2 just 2", "give 3 just 1", "give 3 just 2"]
    assert str(tablerules.bot(game).choose(state.window(0), Random(0))) == "give 2 just 2"
    with pytest.raises(tablerules.IllegalMove, match="from 1 to 2"):
        state.play("give Cy just 3")
    state.play("give Cy just 2")
    assert told(state) == ["* {'friend': 2, 'amount': 2}"]


def test_choices_of_every_kind_combine_in_any_order():
    choices = {"n": Number(1, 2), "some": SomeOf(["a", "b"], 1, 2), "one": OneOf(["x", "y"])}
    state = game_of(giving(lambda _: choices)).start(2)
    assert set(texts(state)) == {f"give {n} {some} {one}" for n in "12" for some in ("a", "b", "a b") for one in "xy"}
    assert texts(game_of(giving(lambda _: {**choices, "one": OneOf([])})).start(2)) == ["finish"]


@pytest.mark.parametrize(
    "offer, words",
    [
        (Number(1, 2), "a Number as `amount`, but its `moves` says that it takes a number as `amount` and a player as"),
        ({"amount": Number(1, 2), "fiend": OneOf([1])}, "a OneOf as `fiend`, but"),
        ({"amount": 3}, "map names to a Number, OneOf or SomeOf"),
    ],
)
def test_choices_that_are_not_those_declared_are_a_fault(offer, words):
    with pytest.raises(tablerules.RulesetError, match=words):
        game_of(giving(lambda _: offer, MoveKind(choices={"amount": "number", "friend": "player"}))).start(2)


def test_too_many_combinations_are_refused_and_not_listed():
    with pytest.raises(tablerules.RulesetError, match="too long"):
        game_of(giving(lambda _: {"a": Number(1, 10**12), "b": Number(1, 2)})).start(2)


@pytest.mark.parametrize("text", ["{a} first", "go", "go {a} {a}", "go {b}", "go {a} {"])
def test_a_text_has_a_word_and_each_choice_once(text):
    with pytest.raises(ValueError, match="each choice once in braces"):
        MoveKind("", "a", "number", text=text)


def test_an_ask_of_one_seat_is_no_race_and_its_range_is_told():
    now = position_of(game_of(Bids()).start(2))
    assert not menu.is_race(now)
    assert [group.bounds for group in menu.groups(now, 0)] == ["1 to 5", ""]
    racing = phase(start=lambda _: Ask({0: {"snap": None}, 1: {}}, then="end"), end=lambda _: None)
    assert menu.is_race(position_of(game_of(racing).start(2)))


def test_then_goes_on_within_one_call_and_passes_only_plain_values():
    counting = step(lambda table: Then("again", 3))
    counting.again = lambda table, left: (table.set("side-pot", left), Then("again", left - 1) if left > 1 else None)[1]
    more = "triggers:\n  one: {after: {change: side_pot}, do: [say: '* {side_pot}']}"
    assert told(game_of(counting, more=more).start(2)) == ["* 1"]
    with pytest.raises(TypeError, match="only numbers, texts"):
        Then("again", [1])
    with pytest.raises(tablerules.RulesetError, match="seems never to end"):
        game_of(step(lambda table: Then("run"))).start(2)


def test_the_sheet_tells_a_trigger_with_its_move_even_under_a_phases_own_sentence(no_worked_turn):
    told = " ".join(rules_sheet(game_of(Bids(), "about: Coins are bid.\ndo: [use: acme.it]", WATCHING)).split())
    assert "`bid AMOUNT`: Offer coins." in told and "`pass`: Offer none. Then, add 1 to your coins." in told


BIDS = """
from tablerules.plugin import hookimpl
from tests.plugin.test_named_moves import Bids
tablerules_phases = hookimpl(lambda: {"acme.it": Bids()})
"""


@pytest.mark.needs("starlette")
def test_a_table_has_the_layouts_words_for_a_move_and_previews_its_score():
    more = "layout:\n  bid: {button: 'Stake {amount}'}\ntriggers:\n  one: {after: bid, do: [set: me.coins -= amount]}"
    with Served(files=[ruleset(more=more)], plugins=[write("bids.py", BIDS)]) as served:
        client = Client(served.table("trial", "Mia=human,Ben=human").seats[0])
        play = client.until(lambda frame: "turn" in frame["play"])["play"]
        client.close()
    assert (play["race"], play["turn"]["buzzer"], play["turn"]["gains"]["bid 2"]) == ("", False, "-2")
    assert ["Stake ", ""] in [way.get("around") for way in play["turn"]["ways"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule, words",
    [
        ("triggers: {fee: {before: bid, if: amount > 2, do: [set: me.coins -= 1]}}", "Coins: lower than usual"),
        ("steps: {main/use: {with: {least: 2}}}", "Now Player . may not play `bid 1`|`bid` is refused"),
    ],
)
def test_explain_compares_a_house_rule_at_a_plugins_ask(rule, words):
    files = ruleset(), write("ours.yaml", f"format: 1\nvariant: ours\nof: trial\n{rule}")
    flags = ["--plugin", str(write("bids.py", BIDS)), "--players", "2"]
    assert re.search(words, CliRunner().invoke(cli, ["explain", "+".join(map(str, files)), *flags]).output)
