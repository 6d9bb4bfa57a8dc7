"""A sheet never states a rule that a variant has replaced, even if the variant has no prose of its own."""

import re

import pytest

import tablerules
from tablerules._apps.authoring.showing import merged
from tests.support.sheets import as_stated, sheet

GAME = """
    game: toss
    title: Toss
    about: BLURB Roll until a 1.
    players: 2-4
    rulings:
      ones: {about: RULING-BUST A bust on your first roll still ends the turn., depends_on: [bust, roll]}
      seats: {about: RULING-SEATS Sit anywhere., depends_on: [gentle]}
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
HOLDERS = "BLURB RULING-SEATS"


def variant(body, name="ours"):
    return f"variant: {name}\nof: toss\n{body}\n"


def test_untouched_prose_is_all_there(build):
    text = sheet(build(GAME))
    assert [mark for mark in re.findall(r"BLURB|[A-Z]+-[A-Z]+", GAME) if mark not in text] == []
    assert "How our table differs" not in text
    assert "house rule" not in text


@pytest.mark.parametrize(
    ("body", "gone", "said", "kept"),
    [
        ("rules: {bust: die == 2}", f"RULE-BUST ROLL-PROSE RULING-BUST {HOLDERS}", "If the die is 2", "HOLD-PROSE"),
        (
            "rules: {worth: {cases: {die == 6: 9}}}",
            f"RULE-WORTH ROLL-PROSE 17 {HOLDERS}",
            "is 9 if the die is 6",
            "HOLD-PROSE",
        ),
        ("rules: {worth: base * 2}", "RULE-WORTH ROLL-PROSE", "then multiply by 2", "HOLD-PROSE"),
        ("steps: {roll/end: [{set: stake /= 2}]}", "RULE-BUST ROLL-PROSE RULING-BUST", "divide the stake by 2", "TIP"),
        ("steps: {roll/if: []}", "RULE-BUST ROLL-PROSE RULING-BUST BLURB", "Roll the die.", "HOLD-PROSE"),
        ("steps: {roll/set: {set: stake += base + 8}}", "ROLL-PROSE", "the worth plus 8", "HOLD-PROSE"),
        ("steps: {roll/roll: {if: stake < 9}}", "ROLL-PROSE", "If the stake is less than 9, roll", "HOLD-PROSE"),
        ("steps: {game/turns: {until: remove, rounds: 3}}", "GAME-PROSE BLURB", "three turns each", "ROLL-PROSE"),
        ("moves: {hold: {do: [{end: turn}]}}", f"HOLD-PROSE {HOLDERS}", "The turn ends at once", "ROLL-PROSE"),
        ("moves: {hold: {do: [{set: stake *= 2}, base]}}", "HOLD-PROSE", "Multiply the stake by 2.", "ROLL-PROSE"),
        (
            "moves: {boast: remove}",
            f"BOAST-PROSE `boast TURN-PROSE {HOLDERS}",
            "There is no move “boast”",
            "ROLL-PROSE",
        ),
        ("moves: {boast: {choose: {some: {at_most: remove}}}}", "CHOICE-PROSE", "one or more", "TIP"),
        ("triggers: {tip: remove}", "TIP-PROSE HOLD-PROSE", "Add the stake to your points", "ROLL-PROSE"),
        ("steps: {tip/set: {set: me.points -= 4}}", "TIP-PROSE", "ake 4 from your points", "ROLL-PROSE"),
        ("winner: lowest", "WINNER-PROSE BLURB highest", "The lowest score wins", "ROLL-PROSE"),
        ("winner: {lowest: abs(me.points - target)}", "WINNER-PROSE", "gap between your points and 50", "ROLL-PROSE"),
        ("score: base * 2", "WINNER-PROSE BLURB", "Your score is your points times 2", "ROLL-PROSE"),
        ("dice: {d6: {faces: [2, 4, 6]}}", "RULE-BUST ROLL-PROSE", "One die marked 2, 4 and 6", "HOLD-PROSE"),
        ("options: {target: 80}", "GAME-PROSE", "80, where the usual is 50", "RULING-SEATS"),
        ("triggers: {fee: {after: roll, do: [{set: stake -= 5}]}}", "RULING-BUST", "take 5 from", "ROLL-PROSE"),
    ],
)
def test_outdated_prose_goes_or_is_marked_and_the_new_rule_is_told(build, body, gone, said, kept):
    text = sheet(build(GAME, variant(body)))
    assert [each for each in gone.split() if each in as_stated(text)] == []
    assert said in text
    assert kept in as_stated(text)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("moves: {hold: {if: stake > 9}}", "Only if the stake is more than 9. [house rule: ours]"),
        ("triggers: {fee: {before: hold, do: [{set: stake -= 5}]}}", "take 5 from the stake. [house rule: ours]"),
        ("triggers: {fee: {before: hold/end, do: [{set: stake -= 5}]}}", "take 5 from the stake. [house rule: ours]"),
    ],
)
def test_what_is_added_to_a_move_is_told_beside_its_prose(build, body, said):
    text = sheet(build(GAME, variant(body)))
    assert said in text[text.index("HOLD-PROSE Bank the stake.") : text.index("`boast")]


def test_a_ruling_is_only_the_usual_one_under_any_house_rule_unless_that_vouches_for_it(build):
    assert "Usually: RULING-SEATS" in sheet(build(GAME, variant("winner: lowest")))
    assert "Usually: RULING-SEATS" in sheet(build(GAME, gentle=True))
    assert "RULING-SEATS" in as_stated(sheet(build(GAME, target=60)))
    assert "Usually: RULING-SEATS" in sheet(build(GAME.replace("Sit anywhere", "Sit at 50"), target=60))
    assert "RULING-SEATS" in as_stated(sheet(build(GAME, variant("winner: lowest\nrulings: {seats: base}"))))


def test_depends_on_must_name_something(build):
    with pytest.raises(tablerules.RulesetError, match="`depends_on` names `bsut`(.|\n)*did you mean `bust`"):
        build(GAME.replace("depends_on: [bust, roll]", "depends_on: [bsut]"))


def test_a_variant_may_say_the_prose_again(build):
    text = sheet(build(GAME, variant("rules: {bust: die == 2}\nmoves: {roll: {about: NEW-PROSE}}")))
    assert "`roll`: NEW-PROSE." in text


def test_a_variants_own_prose_goes_when_a_later_one_replaces_it(build):
    first = variant("about: FIRST-PROSE\nrules: {bust: {is: die == 2, about: FIRST-RULE}}", "first")
    assert "FIRST-PROSE" in sheet(build(GAME, first))
    text = sheet(build(GAME, first, variant("after: [first]\nrules: {bust: die == 3}", "second")))
    assert "FIRST-" not in as_stated(text)
    assert "die is 2" not in text
    assert "If the die is 3" in text


def test_options_set_at_the_table(build):
    text = sheet(build(GAME, target=75))
    assert "Target: 75, where the usual is 50." in text
    assert "First to 50" not in as_stated(text)
    assert "GAME-PROSE First to 75." in sheet(build(GAME.replace("First to 50", "First to {target}"), target=75))
    assert "777" not in sheet(build(GAME, variant("triggers: {tip: remove}")))
    text = sheet(build(GAME, gentle=True))
    assert "HOLD-PROSE" not in text
    assert "Add 777 to your points." in text


def test_a_line_of_the_log_goes_with_what_it_names(build):
    game = GAME.replace("- roll: die", "- roll: die\n          - {say: SAY-PROSE, depends_on: [bust]}")

    def log(*more):
        state = build(game, *more).start(seed=1)
        state.play("roll")
        return [event.text for event in state.log()]

    assert "SAY-PROSE" in log()
    assert "SAY-PROSE" in log(variant("winner: lowest"))
    assert "SAY-PROSE" not in log(variant("rules: {bust: die == 2}"))


def test_a_change_to_a_phase_that_a_sentence_stands_for_is_told_with_its_condition(build):
    game = GAME.replace("then: [{end: turn}]", "then: lose").replace(
        "      turn:\n", "      lose: [{end: turn}]\n      turn:\n"
    )
    text = sheet(build(game, variant("phases: {lose: [{set: me.points -= 2}, base]}")))
    assert "ROLL-PROSE" not in as_stated(text)
    assert re.search(r"(?i)take 2 from your points", text)


def test_a_step_that_is_taken_out_is_named(build):
    assert "leave out this: add the worth to the stake." in sheet(build(GAME, variant("steps: {roll/set: []}")))


def test_the_merged_ruleset_is_shown_without_outdated_prose(build):
    text = "\n".join(merged(build(GAME, variant("rules: {bust: die == 2}"))))
    assert [each for each in ("BLURB", "RULING-BUST", "ROLL-PROSE") if each in text] == []
    assert "HOLD-PROSE" in text


def test_a_step_whose_prose_is_outdated_is_never_taken_for_bookkeeping(build):
    assert "If the card is a heart, from now on, hearts are broken." in sheet(build("hearts", queen_breaks=False))


def test_a_rules_sentence_is_marked_when_all_that_used_it_is_replaced(build):
    body = "variant: ours\nof: hearts\nsteps: {round/each: [each: [set: me.points -= round_score]]}\n"
    assert "shoots the moon" in sheet(build("hearts"))
    assert "shoots the moon" not in as_stated(sheet(build("hearts", body)))


def test_a_sentence_on_a_rule_that_builds_on_base_is_joined_to_the_earlier_one(build):
    text = sheet(build(GAME, variant("rules: {worth: {about: A 5 is worth 50., cases: {die == 5: 50}}}")))
    assert "A 5 is worth 50. Apart from that, the usual rule holds: RULE-WORTH A 6 is worth 17." in text
    overlaid = variant("rules: {worth: {about: A 6 is worth 9., cases: {die == 6: 9}}}")
    assert "17" not in as_stated(sheet(build(GAME, overlaid)))


def test_an_empty_about_keeps_a_helper_off_the_sheet(build):
    game = GAME.replace("        about: HOLD-PROSE Bank the stake.\n", "")
    assert "Stake: Starts at 0 each turn." in sheet(build(game))
    assert "Stake:" not in sheet(build(game.replace("resets: turn}", "resets: turn, about: ''}")))


def test_base_with_no_earlier_sentence_is_no_sentence(build):
    assert "base" not in sheet(build(GAME, variant("score: {about: base}\nrulings: {fresh: base}"))).lower()


def test_rules_that_only_bots_use_are_left_out(build):
    assert "4321" not in sheet(build(GAME))
    assert "4321" in sheet(build(GAME, variant("moves: {hold: {if: hunch}}")))


def test_a_bundle_names_each_rule_that_it_switches_on(build):
    one, two = variant("title: Low\nwinner: lowest", "one"), variant("title: Twos\nrules: {bust: die == 2}", "two")
    text = sheet(build(GAME, variant("title: Ours\nneeds: [one, two]"), one, two))
    differences = text[text.index("How our table differs") :]
    assert "Ours. It switches on Low and Twos." in differences
    assert "The lowest score wins" in differences
    assert "the die is 2" in differences
