"""A third party's bot is called out to from native games, and sees just what it would see in Python."""

import json

import pytest

from tablerules import lab
from tests.support.both_engines import outcome, simulated
from tests.support.plugin_kit import Plugin, load_text

pytestmark = pytest.mark.needs("wasmtime")

GAME = """
game: follow
players: 3
table: {stock: {pile: standard}, heap: {pile: empty, seen_by: all}, raining: false, die: {dice: d6}}
player: {hand: {pile: empty}, points: 0, marks: {start: false, keys: [low, high]}}
phases:
  game: [shuffle: stock, {deal: 4, from: stock, to: players.hand}, {turns: turn, times: 7}]
  turn: [roll: die, ask: me, run: snap, {set: "me.points *= 10000000000 * 10000000000", if: me.points == 20}]
  snap: [{ask: players, race: true}]
moves:
  play:
    during: turn
    choose: {card: {one_of: me.hand}}
    if: empty(heap) or card.suit == top(heap).suit or top(heap).suit not in me.hand.suit
    do: [{move: card, to: heap}, set: me.points += card.value, set: raining = die > 3]
  call: {during: snap, choose: {loud: {one_of: [true, false]}}, do: [{set: "me.marks['high'] = loud"}]}
score: me.points
winner: highest
bots:
  sensible:
    play: {best: card.value}
"""


class Nosy:
    """Writes down all that it is shown. With the setting `all`, that includes the log, now and earlier, and samples."""

    seen = []

    def __init__(self, setting):
        self.setting, self.last = setting, None

    def choose(self, window, rng):
        shown = [window.view(), list(map(str, window.moves())), rng.gauss(0, 1)]
        if self.setting == "all":
            shown += [[event.text for event in each.log()] for each in (window, self.last or window)]
            shown += [window.sample(rng).view(seat) for seat in range(3)]
        self.seen.append(json.dumps(shown))
        self.last, move = window, window.random_move(rng)
        if self.setting == "fails" and window.view()["table"]["die"] == 6:
            raise KeyError("six")
        return "play nothing" if self.setting == "cheats" else str(move) if rng.random() < 0.5 else move


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_text(GAME, tmp_path_factory.mktemp("game"), Plugin(bots={"nosy": Nosy}))


@pytest.mark.parametrize(
    "seats", ["nosy,sensible,random", pytest.param("nosy:all,nosy,sensible", marks=pytest.mark.slow)]
)
def test_it_is_shown_the_same_and_asked_once_for_each_move_even_in_a_game_that_traps(game, seats):
    found = {}
    for engine in ("native", "python"):
        Nosy.seen.clear()
        settings = {"games": 15, "seats": seats, "rotate": True, "jobs": 1}
        result, timing = outcome(
            lambda engine, each, s=settings: lab.simulate(game, engine=engine, each_game=each, **s), engine
        )
        found[engine] = result, list(Nosy.seen)
        assert timing["engine"] == engine
        huge = sum(max(record["scores"]) > 10**20 for record in result[1])
        assert timing["replayed"] == huge * (engine == "native") and 0 < huge < 15
    assert found["native"] == found["python"]


@pytest.mark.slow
@pytest.mark.parametrize(("setting", "message"), [("fails", "failed: KeyError"), ("cheats", "chose an illegal move")])
def test_one_that_fails_gives_the_same_message(game, setting, message):
    assert message in simulated(game, games=9, seats=f"random,nosy:{setting},random")[0]
