"""`tablerules test` catches a breakdown that tells a secret, or that doesn't add up."""

import pytest
from click.testing import CliRunner

from tablerules._apps.cli import cli
from tablerules._compiler.breakdown import accountant, wording
from tablerules._compiler.breakdown.interpreter import Interpreter
from tablerules._compiler.breakdown.sites import ScoreSlice

GAME = """\
format: 1
game: brief
players: 2
options: {for_red: 1, for_black: 1}
table:
  stock: {pile: standard}
player:
  hand: {pile: empty}
  points: 0
phases:
  game:
    - shuffle: stock
    - {deal: 3, from: stock, to: players.hand}
    - turns: [ask: me]
      rounds: 2
moves:
  claim:
    during: game
    do: [STEPS]
score: me.points
"""
COUNTS_ITS_HAND = "set: me.points += sum(c.value > 0 for c in me.hand)"
"""It always scores 3, so nothing but a breakdown could tell of the cards."""
ENDS_EARLY = (
    "{if: top(me.hand).colour == red, then: [set: me.points += for_red, end: claim]}, set: me.points += for_black"
)
"""The second `set` has no condition round it, and yet that it ran tells a card's colour."""


@pytest.fixture
def verdict(tmp_path):
    def verdict(steps):
        (tmp_path / "brief.yaml").write_text(GAME.replace("STEPS", steps), encoding="utf-8")
        done = CliRunner().invoke(cli, ["test", str(tmp_path / "brief.yaml"), "--games", "4", "--jobs", "1"])
        return done.output if done.exit_code else ""

    return verdict


def test_an_engine_that_names_hidden_cards(verdict, monkeypatch):
    assert not verdict(COUNTS_ITS_HAND)
    monkeypatch.setattr(Interpreter, "_check", lambda self, seats: None)
    assert "leak in a breakdown: a breakdown of `claim` depends on what seat" in verdict(COUNTS_ITS_HAND)


def test_an_engine_whose_labels_tell_which_way_a_secret_went(verdict, monkeypatch):
    assert not verdict(ENDS_EARLY)
    monkeypatch.setattr(ScoreSlice, "_note_exits", lambda *_: None)
    assert "leak in a breakdown" in verdict(ENDS_EARLY)


def test_parts_that_do_not_make_the_change(verdict, monkeypatch):
    class Careless(wording.BreakdownWords):
        def __init__(self, *given):
            super().__init__(*given)
            self.parts *= 2

    monkeypatch.setattr(accountant, "BreakdownWords", Careless)
    assert "come to 6, and not 3" in verdict(COUNTS_ITS_HAND)


def test_a_change_of_score_that_has_no_breakdown(verdict, monkeypatch):
    monkeypatch.setattr(ScoreSlice, "_sliced", lambda self, scores: {})
    assert "seat 1's changes of score come to 0, and not 3" in verdict(COUNTS_ITS_HAND)
