"""The lab has a bot learn a game if the strategy can't speak for it, and trusts none that didn't try the change."""

import pytest

from tablerules import lab
from tablerules.lab import _seating

# A deck-builder of five turns each. Its strategy has never had a reason to buy a Well.
HAMLET = """
    game: hamlet
    players: 2
    decks:
      wares:
        cards:
          Penny: {cost: 9, coins: 1, points: 0, copies: 12}
          Purse: {cost: 2, coins: 2, points: 0, copies: 10}
          Farm: {cost: 4, coins: 0, points: 2, copies: 10}
          Well: {cost: 3, coins: 0, points: 0, copies: 10}
    table: {market: {pile: wares, seen_by: all}}
    player:
      deck: {pile: empty, seen_by: nobody}
      hand: {pile: empty}
    phases:
      game:
        - each: [{move: "first([c for c in market if c == Penny], 4)", to: me.deck}]
        - {turns: turn, rounds: 5}
      turn:
        - shuffle: me.deck
        - {deal: 3, from: me.deck, to: me.hand}
        - {ask: me, optional: true}
        - {move: me.hand, to: me.deck}
    moves:
      buy:
        during: turn
        choose: {card: {one_of: market}}
        if: card.cost <= sum(me.hand.coins)
        do: [{move: card, to: me.deck}]
    score: sum(me.deck.points)
    winner: highest
    bots:
      sensible:
        - buy: card == Farm
        - buy: card == Purse
        - pass: true
"""
MAGIC = "variant: magic\nof: hamlet\ndecks: {wares: {cards: {Well: {cost: 0, points: 5}}}}"
# It names no card, and changes none.
THRIFT = "variant: thrift\nof: hamlet\nscore: base + 5 * count(me.deck.cost, 3)"
BOAST = """
    variant: boast
    of: hamlet
    moves: {boast: {during: turn, do: []}}
    bots: {sensible: [boast: len(me.deck) > 99]}
"""


@pytest.fixture(autouse=True)
def _with_little_effort(monkeypatch):
    monkeypatch.setattr(_seating, "EFFORT", 1)
    monkeypatch.setattr(_seating._Auditor, "stale", lambda *_: [])  # `test_audit` has that half.


def said(result):
    return " ".join(lab.as_text(result).split())


@pytest.mark.slow
@pytest.mark.needs("wasmtime")
def test_a_card_that_the_strategy_never_buys_is_found_out(build):
    games = build(HAMLET), build(HAMLET, MAGIC)
    result = lab.compare(*games, games=200, skill=None)
    assert [(each["kind"], each["name"]) for each in result["auto"]["unused"]] == [("card", "Well")]
    [compared] = result["comparisons"]
    assert compared["unused"] == [] and compared["simulation"]["mean_score"] > 20  # Five Wells are 25.
    assert "Scores are higher" in said(result) and "The sensible bot hardly ever chooses Well." in said(result)
    assert "learned:" not in said(result)
    [opinion] = result["second_opinions"]
    usual = lab.simulate(games[0], games=opinion["games"])["seats"][0]["win_rate"]
    assert (opinion["game"], opinion["seats"][0]["win_rate"]) == ("hamlet", usual)
    opinion["seats"][1]["differs"] = True
    assert "The edge depends on who plays: in hamlet, seat 2 wins" in said(result)

    well, *others = lab.simulate(games[1], cards=True, games=100)["cards"]
    assert (well["name"], well["chosen_rate"]) == ("Well", 1) and well["worth_ci"][0] > 0.4
    assert all(card["worth_ci"][0] <= 0 <= card["worth_ci"][1] < 0.2 for card in others)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "unused", "words"),
    [
        (MAGIC, ("card", "Well"), "hardly ever chooses Well"),
        (BOAST, ("move", "boast"), "hardly ever chooses `boast`"),
        (THRIFT, ("change", None), "never comes across the change"),
    ],
    ids=["card", "move", "change"],
)
def test_a_named_bot_that_never_tried_the_change_says_nothing_of_it(build, variant, unused, words):
    result = lab.compare(build(HAMLET), build(HAMLET, variant), seats="sensible", games=10, skill=None, engine="python")
    assert [(each["kind"], each["name"]) for each in result["comparisons"][0]["unused"]] == [unused]
    assert "What changed? These games can't say." in said(result)
    assert f"Couldn't tell The bot {words}" in said(result)


def test_a_change_that_the_strategy_meets_needs_no_learning(build):
    dearer = "variant: dearer\nof: hamlet\ndecks: {wares: {cards: {Farm: {points: 3}}}}"
    result = lab.compare(build(HAMLET), build(HAMLET, dearer), games=10, skill=None, engine="python")
    assert (result["auto"]["bot"], result["auto"]["unused"]) == ("sensible", [])
    assert "Who played?" not in said(result)
