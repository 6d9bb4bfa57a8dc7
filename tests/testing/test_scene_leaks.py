"""`tablerules test` catches a secret that gets out only through a scene, whether the ruleset or the engine lets it."""

import pytest
from click.testing import CliRunner

from tablerules._apps.cli import cli
from tablerules._runtime.model.slots import PUBLIC
from tablerules._runtime.state.retake import Retake

TRICKS = """\
format: 1
game: brief
players: 3
includes: tricks
player:
  peek: {start: 0, seen_by: owner}
phases:
  game:
    - run: dealing(3)
    - run: tricks(first(players))
score: me.tricks + me.peek
"""
GLIMPSE = """\
triggers:
  look: {before: trick/move, do: [set: me.peek = sum(me.hand.value)]}
  forget: {after: trick/move, do: [each: [set: me.peek = 0]]}
"""


def verdict(*words):
    return CliRunner().invoke(cli, ["test", *map(str, words), "--games", "6"])


@pytest.mark.parametrize("more", ["", GLIMPSE], ids=["sound", "planted"])
def test_a_score_that_reads_a_hand_only_while_a_trick_lies_there(tmp_path, more):
    (tmp_path / "brief.yaml").write_text(TRICKS + more, encoding="utf-8")
    done = verdict(tmp_path / "brief.yaml")
    assert (done.exit_code != 0, "a scene of `play" in done.output) == (bool(more), bool(more)), done.output


def test_an_engine_that_turns_the_cards_face_up_in_a_scene(tmp_path, monkeypatch):
    def careless(retake, v, scored=None, still=Retake.still):
        table = still(retake, v, scored)
        table.v[PUBLIC] = -1
        return table

    monkeypatch.setattr(Retake, "still", careless)
    (tmp_path / "brief.yaml").write_text(TRICKS, encoding="utf-8")
    done = verdict(tmp_path / "brief.yaml")
    assert done.exit_code and "which it has not seen" in done.output, done.output
