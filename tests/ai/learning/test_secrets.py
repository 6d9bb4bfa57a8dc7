"""Two deals that differ only in what a seat can't see get the same move from `learned`, and the same scores.

The network has random weights and every term of the game, so it heeds all that a trained one ever could.
"""

from array import array
from copy import copy
from random import Random

import pytest

import tablerules
from tablerules._ai.bots.strategies import strategy_of
from tablerules._ai.learning import terms
from tablerules._ai.learning.features import Features, kinds_of_ask
from tablerules._ai.learning.player import LearnedStrategy, Network
from tablerules._base.network import UNITS
from tablerules._base.randomness import Stream
from tablerules._compiler.ir import ir
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.state.state import position_of
from tablerules._runtime.visibility import knowledge
from tests.support.paths import ROOT

WITH_SECRETS = """
    blackjack crazy-eights cribbage euchre gin-rummy go-fish golf hearts leduc-poker liars-dice oh-hell president
    texas-holdem thousands wichita
"""
TEMPTING = """
    game: tempting
    players: 2
    table:
      stock: {pile: standard}
      this: {pile: empty}
      that: {pile: empty}
      code: {dice: 1d6, seen_by: nobody}
    player:
      hand: {pile: empty}
      points: 0
    rules:
      worth(heap): sum(heap.value)
      pips(card): card.value
      coming: top(stock).value + code
      theirs: sum(me.left.hand.value)
    phases:
      game:
        - shuffle: stock
        - roll: code
        - {deal: 9, from: stock, to: players.hand}
        - {deal: 2, from: stock, to: [this, that]}
        - turns: [ask: me]
          rounds: 4
    moves:
      take:
        during: game
        choose: {heap: {one_of: "[this, that]"}}
        do: [set: me.points += worth(heap) + coming + theirs]
      steal:
        during: game
        choose: {card: {one_of: me.left.hand}}
        do: [set: me.points += pips(card), {move: card, to: stock}]
    score: me.points + sum(me.hand.value)
"""


def leaks(game, choices=10):
    """At how many choices its scores or its move change when all that the seat can't see is dealt afresh."""
    inside, rng = compiled(game), Stream(5)
    players = inside.count(None)
    program, found = inside.program(players, False), terms.compiled_terms(inside, players)
    chosen = [(index, kind) for index in range(len(found.terms)) for kind in set(kinds_of_ask(program.sites))]
    features, weights = Features(inside, players, found, chosen), Random(0)
    columns = [1 + cell % 61 for cell in range(len(features.labels))]
    network = Network(array("d", [weights.randint(-99_999, 99_999) for _ in range(62 * 2 * UNITS)]), columns, 0, 10**6)
    player = LearnedStrategy(features, strategy_of(program, "sensible") if game.strategies else None, network)

    def thoughts(now, seat):
        own = copy(rng)
        moves = player.weighed(own, now.v, now.site, seat)
        scores = player.appraised(own, now.v, now.site, seat, moves).move_scores
        offer, values = player.choose(copy(rng), now.v, now.site, seat)
        return scores, offer.rule.text(now.v, seat, values)

    state, differed = game.start(seed=0, log=False), 0
    for number in range(choices):
        state = state if state.actors else game.start(seed=number, log=False)
        now, seat = position_of(state), state.actors[0]
        other = now.sample(seat, rng)
        differed += thoughts(now, seat) != thoughts(other, seat)
        for _ in range(3):
            if state.actors:
                state.play(state.random_move(rng, state.actors[0]), state.actors[0])
    return differed


@pytest.mark.slow(but=["golf", "liars-dice"])
@pytest.mark.parametrize("name", [*WITH_SECRETS.split(), str(ROOT / "tests/apps/rulesheet/inputs/realm.yaml")])
def test_what_a_seat_cannot_see_changes_no_move(name):
    assert leaks(tablerules.load(name)) == 0


def test_rules_and_scores_that_read_secrets_are_no_features(build):
    assert leaks(build(TEMPTING)) == 0


def test_a_rule_that_is_let_read_secrets_is_noticed(build, monkeypatch):
    game = build(TEMPTING)
    for routine in compiled(game).named_rules:
        monkeypatch.setattr(routine.body, "secret", ir.PUBLIC)
    assert leaks(game) > 5


def test_a_rule_that_is_given_a_face_down_pile_is_noticed(build, monkeypatch):
    monkeypatch.setattr(terms, "PILE", None)
    assert leaks(build(TEMPTING)) > 5


def test_a_view_of_every_card_is_noticed(build, monkeypatch):
    monkeypatch.setattr(knowledge, "known_flags", lambda v, seat: [1] * 52)
    assert leaks(build(TEMPTING)) > 5
