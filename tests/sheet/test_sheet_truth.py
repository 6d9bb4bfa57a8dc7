"""A sheet never states a rule that a variant has replaced, even if the variant has no prose of its own."""

import json
import re
from importlib import resources

import pytest
import yaml

from tablerules._sheet import rules_sheet

GAME = """
    game: toss
    title: Toss
    about: BLURB Roll until a 1.
    players: 2-4
    rulings:
      ones: RULING-BUST A bust on your first roll still ends the turn.
      seats: RULING-SEATS Sit anywhere.
    options:
      target: {default: 50, about: Points that win.}
      gentle: {default: false}
    table:
      die: {dice: d6}
      stake: {start: 0, resets: turn}
    player:
      points: 0
    rules:
      bust: {is: die == 1, about: RULE-BUST A 1 loses the stake.}
      worth:
        about: RULE-WORTH A 6 is worth 17.
        cases:
          die == 6: 17
          otherwise: die
      hunch: stake > 4321
    phases:
      game:
        about: GAME-PROSE First to 50.
        do:
          - {turns: turn, until: me.points >= target}
      turn:
        about: TURN-PROSE Roll, then hold.
        do:
          - repeat: [{ask: me}]
    moves:
      roll:
        about: ROLL-PROSE Roll and add it, unless you bust.
        during: turn
        do:
          - roll: die
          - {if: bust, then: [{end: turn}]}
          - set: stake += worth
      hold:
        about: HOLD-PROSE Bank the stake.
        during: turn
        do:
          - set: me.points += stake
          - {set: me.points += 777, if: gentle}
          - end: turn
      boast:
        about: BOAST-PROSE Name a number.
        during: turn
        choose:
          some: {some_of: 1 to 4, at_most: 2, about: CHOICE-PROSE Two at most.}
    triggers:
      tip: {about: TIP-PROSE Holding earns a tip., after: hold, do: [{set: me.points += 3}]}
    score: me.points
    winner: {is: highest, about: WINNER-PROSE Most points wins.}
    bots:
      sensible: {hold: hunch, roll: true}
"""
HOLDERS = "BLURB GAME-PROSE TURN-PROSE"


def variant(body, name="ours"):
    return f"variant: {name}\nof: toss\n{body}\n"


def sheet(game):
    return rules_sheet(game, width=10_000)


def test_untouched_prose_is_all_there(build):
    text = sheet(build(GAME))
    assert [mark for mark in re.findall(r"BLURB|[A-Z]+-[A-Z]+", GAME) if mark not in text] == []
    assert "How our table differs" not in text
    assert "house rule" not in text


@pytest.mark.parametrize(
    ("body", "gone", "said", "kept"),
    [
        ("rules: {bust: die == 2}", f"RULE-BUST ROLL-PROSE RULING-BUST {HOLDERS}", "If the die is 2", "HOLD-PROSE"),
        ("rules: {worth: {cases: {die == 6: 9}}}", f"RULE-WORTH ROLL-PROSE 17 {HOLDERS}", "is 6: 9", "RULING-SEATS"),
        ("rules: {worth: base * 2}", "RULE-WORTH ROLL-PROSE", "usual value times 2", "HOLD-PROSE"),
        ("steps: {roll/end: [{set: stake /= 2}]}", "RULE-BUST ROLL-PROSE RULING-BUST", "divide the stake by 2", "TIP"),
        ("steps: {roll/if: []}", "RULE-BUST ROLL-PROSE RULING-BUST BLURB", "Roll the die.", "HOLD-PROSE"),
        ("steps: {roll/set: {set: stake += base + 8}}", "ROLL-PROSE", "the worth plus 8", "HOLD-PROSE"),
        ("steps: {roll/roll: {if: stake < 9}}", "ROLL-PROSE", "If the stake is less than 9, roll", "HOLD-PROSE"),
        ("steps: {game/turns: {until: remove, rounds: 3}}", "GAME-PROSE BLURB", "3 times round", "ROLL-PROSE"),
        ("moves: {hold: {do: [{end: turn}]}}", f"HOLD-PROSE {HOLDERS}", "The turn ends at once", "ROLL-PROSE"),
        ("moves: {boast: remove}", f"BOAST-PROSE `boast {HOLDERS}", "Removes the move “boast”", "ROLL-PROSE"),
        ("moves: {boast: {choose: {some: {at_most: remove}}}}", "CHOICE-PROSE BOAST-PROSE", "one or more", "TIP"),
        ("triggers: {tip: remove}", "TIP-PROSE HOLD-PROSE", "Add the stake to your points", "ROLL-PROSE"),
        ("steps: {tip/set: {set: me.points -= 4}}", "TIP-PROSE HOLD-PROSE", "ake 4 from your points", "ROLL-PROSE"),
        ("winner: lowest", "WINNER-PROSE BLURB highest", "The lowest score wins", "ROLL-PROSE"),
        ("winner: {lowest: abs(me.points - target)}", "WINNER-PROSE", "gap between your points and 50", "ROLL-PROSE"),
        ("dice: {d6: {faces: [2, 4, 6]}}", "RULE-BUST ROLL-PROSE", "1 die marked 2, 4 and 6", "HOLD-PROSE"),
        ("options: {target: 80}", "GAME-PROSE", "80, where the usual is 50", "ROLL-PROSE"),
    ],
)
def test_replaced_prose_goes_and_the_new_rule_is_told(build, body, gone, said, kept):
    text = sheet(build(GAME, variant(body)))
    assert [each for each in gone.split() if each in text] == []
    assert said in text
    assert kept in text


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("moves: {hold: {if: stake > 9}}", "Only if the stake is more than 9. [house rule: ours]"),
        ("moves: {hold: {do: [{set: stake *= 2}, base]}}", "Multiply the stake by 2. [house rule: ours]"),
        ("triggers: {fee: {before: hold, do: [{set: stake -= 5}]}}", "take 5 from the stake. [house rule: ours]"),
        ("triggers: {fee: {before: hold/end, do: [{set: stake -= 5}]}}", "take 5 from the stake. [house rule: ours]"),
    ],
)
def test_prose_that_is_built_on_is_qualified(build, body, said):
    text = sheet(build(GAME, variant(body)))
    assert "HOLD-PROSE Bank the stake. (But see the house rule “ours”.)" in text
    assert said in text


def test_a_variant_may_say_the_prose_again(build):
    text = sheet(build(GAME, variant("rules: {bust: die == 2}\nmoves: {roll: {about: NEW-PROSE}}")))
    assert "`roll`: NEW-PROSE." in text


def test_a_variants_own_prose_goes_when_a_later_one_replaces_it(build):
    first = variant("about: FIRST-PROSE\nrules: {bust: {is: die == 2, about: FIRST-RULE}}", "first")
    assert "FIRST-PROSE" in sheet(build(GAME, first))
    text = sheet(build(GAME, first, variant("after: [first]\nrules: {bust: die == 3}", "second")))
    assert "FIRST-" not in text
    assert "die is 2" not in text
    assert "If the die is 3" in text


def test_options_set_at_the_table(build):
    text = sheet(build(GAME, target=75))
    assert "Target: 75, where the usual is 50." in text
    assert "are at least 75" in text
    assert "First to 50" not in text
    assert "777" not in sheet(build(GAME, variant("triggers: {tip: remove}")))
    text = sheet(build(GAME, gentle=True))
    assert "HOLD-PROSE" not in text
    assert "Add 777 to your points." in text


def test_rules_that_only_bots_use_are_left_out(build):
    assert "4321" not in sheet(build(GAME))
    assert "4321" in sheet(build(GAME, variant("moves: {hold: {if: hunch}}")))


def test_a_bundle_names_each_rule_that_it_switches_on(build):
    one, two = variant("title: Low\nwinner: lowest", "one"), variant("title: Twos\nrules: {bust: die == 2}", "two")
    text = sheet(build(GAME, variant("title: Ours\nneeds: [one, two]"), one, two))
    opening = text[: text.index("What you need")]
    assert "Ours. It switches on Low and Twos." in opening
    assert "The lowest score wins" in opening
    assert "the die is 2" in opening


@pytest.mark.parametrize("name", ["pig", "thousands", "crazy-eights", "shut-the-box", "farkle"])
def test_redefining_any_bundled_rule_drops_its_prose_and_that_of_the_moves_that_name_it(build, name):
    written = yaml.safe_load(resources.files("tablerules.rulesets").joinpath(name, f"{name}.yaml").read_text("utf-8"))
    before, tried = sheet(build(name)), 0
    for key, rule in written["rules"].items():
        rule = dict(rule) if isinstance(rule, dict) else {"is": rule}
        named = re.compile(rf"\b{key.partition('(')[0]}\b")
        moves = [move for move in written["moves"].values() if named.search(str([move.get("if"), move.get("do")]))]
        old = [text[:25] for text in (rule.pop("about", ""), *(move["about"] for move in moves)) if text]
        text = sheet(build(name, f"variant: anew\nof: {name}\nrules: {json.dumps({key: rule})}\n"))
        # A ruling may begin with the same words, and it too is about the rule.
        assert [each for each in old if each in text and before.count(each) == 1 and len(each) == 25] == [], key
        tried += sum(each in before for each in old)
    assert tried
