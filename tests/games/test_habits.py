"""What a table is offered and told: listings, series, repeated news, and games that end."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import tablerules
from tablerules import lab
from tablerules._apps.cli import cli


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def variant(of, text, name="ours"):
    Path(f"{name}.yaml").write_text(f"format: 1\nvariant: {name}\nof: {of}\n{text}\n", encoding="utf-8")
    return f"{name}.yaml"


def listed(*flags):
    games = json.loads(CliRunner().invoke(cli, ["list", "--json", "--no-plugins", *flags]).stdout)
    return {each["id"]: each["variants"] for each in games}


def loads(game, variant):
    try:
        return bool(tablerules.load(game, [variant], installed_plugins=False))
    except tablerules.RulesetError:
        return False


@pytest.mark.slow
def test_a_variant_of_any_game_is_listed_with_just_those_that_it_fits():
    for game, variants in listed().items():
        for name in ("best-of", "card-dice", "mulligan"):
            assert (name in variants) == loads(game, name), f"{game}+{name}"


def test_so_is_a_user_s_own():
    variant("any", "triggers:\n  t: {after: '*/roll', do: [say: '{stake}']}")
    found = listed()
    assert ["ours" in found[game] for game in ("pig", "farkle", "yahtzee", "hearts")] == [True, True, False, False]


def test_a_variant_for_other_numbers_of_players_is_left_out():
    variant("pig", "players: 4-6")
    assert ["ours" in listed(f"--players={count}")["pig"] for count in (3, 4)] == [False, True]


@pytest.mark.parametrize(("options", "starters"), [({}, [0, 1, 2, 0]), ({"same_starter": True}, [0, 0, 0, 0])])
def test_the_start_moves_on_through_a_series(options, starters):
    state = tablerules.load("pig+best-of", options={"target": 2, "wins": 9, **options}).start(3, 1, rolls=[2] * 4)
    for seat in starters:
        assert state.actors == (seat,)
        state.play("roll")
        state.play("hold")


def test_a_card_that_all_have_seen_is_shown_only_once():
    game = tablerules.load(variant("crazy-eights", "triggers:\n  t: {after: play, do: [reveal: top(stock)]}"))
    hands = ["2H", "3H", "4H", "6H", "2C", "3C", "4C", "6C", "2D", "3D", "4D", "6D", "2S", "3S"]
    state = game.start(2, 1, stacks=[[*hands, "5H", "KS"]])
    for card in hands[:4]:
        state.play(f"play {card}")
    assert [each.kind for each in state.log()].count("reveal") == 1
    assert state.view(0)["table"]["stock"][-1] == "KS"


def test_seven_bots_that_draw_until_they_can_play_finish_every_game():
    """They once handed the eights round for ever, in 11 of these games."""
    assert lab.simulate("crazy-eights+draw-until-playable", players=7, games=1000)["unfinished"] == 0


def test_a_die_that_rolls_a_zero_is_not_drawn_as_unrolled():
    flags = ["--set=blank=true", "--rolls=0", "--seed=1"]
    shown = CliRunner().invoke(cli, ["play", "pig+card-dice", *flags], input="roll\n").stdout
    assert shown.index("Die: -") < shown.index("rolls 0") < shown.index("Die: 0")
