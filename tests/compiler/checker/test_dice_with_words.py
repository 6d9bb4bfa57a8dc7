import pytest

from tablerules import IllegalMove, RulesetError, saves
from tablerules._apps.rulesheet import rules_sheet
from tablerules._apps.session.own_dice import OwnDice
from tablerules.testing import check_conformance

GAME = """
game: claws
players: 2
dice:
  monster: {faces: [1, 2, claw, claw, Heart]}
table:
  dice: {dice: 3 monster}
  kept: {dice: 0 monster}
  plain: {dice: 0d6}
  one: {dice: monster}
player:
  cup: {dice: 2 monster, seen_by: owner}
  hits: 0
phases:
  game:
    - roll: players.cup
    - {turns: [ask: me], rounds: 2}
moves:
  roll:
    during: game
    do:
      - gather: dice
      - roll: dice
      - roll: one
      - set: me.hits += count(dice, claw) + (one == Heart)
      - ask: me
        moves:
          keep:
            choose: {face: {one_of: dice}}
            do: [{roll: dice, except: face}, {move: face, from: dice, to: kept}]
score: me.hits
"""


def test_words_are_rolled_counted_chosen_and_moved(build):
    for log in (True, False):
        state = build(GAME).start(rolls=[1, 1, 2, 2, "claw", 2, "claw", "Heart", 1, 1], log=log)
        state.play("roll")
        assert state.scores == [3, 0]
        assert sorted(map(str, state.moves())) == ["keep 2", "keep claw"]
        state.play("keep CLAW")
        assert state.view(0)["table"] == {"dice": [1, 1], "kept": ["claw"], "plain": [], "one": "Heart"}


def test_they_pass_the_conformance_test_and_are_on_the_sheet(build):
    check_conformance(build(GAME), games=5)
    assert "1, 2, claw, claw and Heart" in " ".join(rules_sheet(build(GAME)).split())


def test_a_save_keeps_them(build, tmp_path):
    seats = [saves.Seat("Ann", "human"), saves.Seat("Bob", "human")]
    match = saves.Match(build(GAME), seats, 1, ["claw", "Heart"])
    match.save(tmp_path / "claws.jsonl")
    assert saves.read(tmp_path / "claws.jsonl").state.view(0)["players"][0]["cup"] == ["claw", "Heart"]


def test_real_dice_are_typed_in_any_case():
    dice, got = OwnDice(), []
    dice.attempt(lambda: got.append(dice((1, "claw"))), lambda faces: [], [])
    with pytest.raises(IllegalMove, match="can show 1 or claw"):
        dice.rolled("paw")
    dice.rolled("Claw")
    assert got == ["claw"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count(dice, claw)", "sum(dice)", "a list of numbers is needed"),
        ("claw, Heart]", "1.5]", "or a word"),
        ("{move: face, from: dice, to: kept}", "{deal: 1, from: dice, to: plain}", "can't join dice"),
    ],
)
def test_mistakes(build, old, new, message):
    with pytest.raises(RulesetError, match=message):
        build(GAME.replace(old, new))
