"""What cards are worth, and sweeps of their attributes, against values worked out by brute force."""

import base64
import json
import re
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import tablerules
from tablerules import lab
from tablerules.lab import _batches
from tests.support.command_line import run
from tests.support.requirements import needs_libraries

# Each player takes a card, and adds a die. Nobody can take the Crown.
STALL = """\
format: 1
game: stall
title: Stall
players: 2
decks:
  wares:
    cards:
      Coin: {points: 1, copies: 2}
      Gem: {points: 3, copies: 2}
      Junk: {points: -2, copies: 2}
  regalia: {cards: {Crown: {points: 9}}}
table:
  market: {pile: wares, seen_by: all}
  vault: {pile: regalia, seen_by: all}
  die: {dice: d6}
player:
  bag: {pile: empty, seen_by: all}
  luck: 0
phases:
  game:
    - {turns: [ask: me], rounds: 1}
    - each: [roll: die, set: me.luck = die]
moves:
  take:
    during: any
    choose: {card: {one_of: market}}
    do: [{move: card, to: me.bag}]
score: sum(me.bag.points) + me.luck
winner: highest
bots:
  sensible: {take: {best: card.points}}
"""
POINTS = {"Coin": 1, "Gem": 3, "Junk": -2}


@pytest.fixture(autouse=True)
def _with_a_stall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("stall.yaml").write_text(STALL, encoding="utf-8")


def share(own, others):
    """The exact share of the wins for a player whose card is drawn from `own`, against one drawn from `others`."""
    return np.mean([(np.sign(a + x - b - y) + 1) / 2 for a, b, x, y in product(own, others, range(6), range(6))])


def holds(interval, value):
    return interval[0] <= value <= interval[1]


def said(result):
    return " ".join(lab.as_text(result).split())


def pictures(result):
    needs_libraries("matplotlib")
    found = re.findall('base64,([^"]+)', lab.as_html(result))
    return ["".join(ElementTree.fromstring(base64.b64decode(each)).itertext()) for each in found]


def test_among_random_players_every_figure_is_the_exact_one():
    result = lab.simulate("stall.yaml", cards=True, seats="random", games=2500, engine="python")
    assert [card["name"] for card in result["cards"]] == ["Gem", "Coin", "Junk"]
    for card in result["cards"]:
        rest = [points for name, points in POINTS.items() if name != card["name"]]
        assert holds(card["chosen_rate_ci"], 1 / 3)
        assert holds(card["win_rate_ci"], share([POINTS[card["name"]]], POINTS.values()))
        assert holds(card["worth_ci"], 0.5 - share(rest, POINTS.values()))
    assert result["precision"] < 0.02
    assert "Strongest card? Gem." in said(result) and "win more often without Junk." in said(result)


def test_a_barred_strategy_takes_its_next_best():
    result = json.loads(run("simulate stall.yaml --cards --seats sensible --within 2 --engine python --json").stdout)
    gem, *others = result["cards"]
    assert (gem["chosen_rate"], gem["win_rate"]) == (1, 0.5)
    assert holds(gem["worth_ci"], 0.5 - share([1], [3])) and result["precision"] <= 0.02
    assert [(card["chosen_rate"], card["win_rate"], card["worth"]) for card in others] == [(0, None, 0)] * 2
    assert "They never chose Coin or Junk, so these games can't say" in said(result)


@pytest.mark.slow
def test_measuring_cards_changes_no_game_on_any_engine(monkeypatch):
    flags = {"seats": "sensible,random", "rotate": True, "games": 60}
    plain, measured = (lab.simulate("stall.yaml", cards=cards, engine="python", **flags) for cards in (False, True))
    assert measured | {"cards": None, "precision": None, "timing": 0} == plain | {"timing": 0}
    needs_libraries("wasmtime")
    monkeypatch.setattr(_batches, "_LARGEST_BATCH", 7)
    native = lab.simulate("stall.yaml", cards=True, engine="native", **flags)
    assert native["timing"]["replayed"] == 0
    assert native | {"timing": 0} == measured | {"timing": 0}


def test_a_player_with_no_other_move_takes_the_card():
    last = "format: 1\nvariant: last\nof: stall\ndecks: {wares: {copies: {Coin: 0, Gem: 1, Junk: 1}}}"
    Path("last.yaml").write_text(last, encoding="utf-8")
    cards = lab.simulate("last.yaml", cards=True, seats="sensible", games=50, engine="python")["cards"]
    assert [(card["name"], card["chosen_rate"], card["worth"] > 0) for card in cards] == [
        ("Gem", 0.5, True),
        ("Junk", 0.5, False),
    ]


@pytest.mark.slow
def test_a_sweep_shows_a_cards_use_and_worth_and_not_the_seats():
    result = lab.compare("stall.yaml", sweep="Gem.points=0,3,4,7", seats="sensible", games=600, engine="python")
    points = result["sweep"]["points"]
    assert [point["label"] for point in points] == [
        f"stall Gem.points={n}" if n != 3 else "stall" for n in (0, 3, 4, 7)
    ]
    for point in points:
        [gem] = point["cards"]
        assert gem["chosen_rate"] == (point["value"] > 1)
        assert holds(gem["worth_ci"], 0.5 - share([1], [max(1, point["value"])]))
    assert "By its points, Gem is never chosen at 0 and helps at 3, 4 or 7." in said(result)
    assert "fair" not in said(result)
    assert "Players who choose it" in pictures(result)[0]
    closer = result["comparisons"][-1]["simulation"]["edge_command"].removeprefix("tablerules")
    assert "stall Gem.points=7" in run(f"{closer} --games 2 --engine python --json").stdout


@pytest.mark.slow
def test_the_plot_names_each_card_as_it_is_written():
    result = lab.simulate("stall.yaml", cards=True, seats="sensible", games=20, engine="python")
    result["cards"][0]["name"] = name = "<b>$\\x$&"
    assert all(words in pictures(result)[0] for words in (name, "Junk", "never chosen"))


def test_a_rank_is_swept_in_a_deck_from_a_file():
    game = tablerules.load("golf", options={"holes": 1})
    result = lab.compare(game, sweep="2.value=-5,2", seats="random", skill=None, games=6, engine="python")
    assert [point["label"] for point in result["sweep"]["points"]] == ["golf 2.value=-5", "golf"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("simulate pig --cards", "nobody chooses a card in pig"),
        ("simulate stall.yaml --cards --seats mcts", "the bot `mcts`"),
        ("compare stall.yaml --sweep Gen.points=1,2", "did you mean `Gem`"),
        ("compare stall.yaml --sweep Gem.point=1,2", "did you mean `points`"),
        ("compare stall.yaml --sweep Gem.points=lots", "must be a whole number"),
        ("compare stall.yaml --sweep Gem.copies=-1", "must be a whole number"),
    ],
)
def test_wrong_usage(line, reason):
    assert reason in run(line, 2).stderr
