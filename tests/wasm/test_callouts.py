"""A game that uses a plugin stays native, calls out for the plugin's code alone, and gives what Python gives."""

import sys
from collections import Counter
from fractions import Fraction

import pytest

import tablerules
from tablerules import lab
from tablerules._wasm import cross_check
from tablerules.plugin import Ask, Function, MoveKind, Number, OneOf, Phase, SomeOf, Step
from tests.support.both_engines import outcome, simulated
from tests.support.caches import clear_caches
from tests.support.paths import FROZEN, ROOT
from tests.support.plugin_kit import Plugin, load_text

pytestmark = pytest.mark.needs("wasmtime")

MARKET = """
game: market
players: 3
table: {stock: {pile: standard}, heap: {pile: empty, seen_by: all}, dice: {dice: 2d6}, raining: false, word: "'dry'"}
player: {hand: {pile: empty}, points: 0, lucky: false}
phases:
  game: [shuffle: stock, {deal: 6, from: stock, to: players.hand}, {turns: turn, times: 6}]
  turn: [use: acme.weather, ask: me, use: acme.trade]
moves:
  play:
    during: turn
    choose: {card: {one_of: me.hand}}
    do:
      - set: me.points += acme.share([card], me.points > 2) + sum(acme.spread(dice))
      - set: word = acme.spelt(players.lucky, word)
      - set: me.lucky = acme.is_red(card)
  rest: {during: turn, do: []}
triggers:
  toll: {before: bid, if: can(bid(150)), do: [set: me.points += amount % 2]}
  tip: {after: give, do: [set: me.points += card.value]}
score: me.points + len(me.hand) + (word == 'True')
winner: highest
bots:
  sensible:
    play: {best: "acme.share([card], raining)"}
    give: {if: "card.suit in me.left.hand.suit", best: card.value}
    bid: {best: -abs(amount - 70)}
"""


class Weather(Step):
    def run(self, table):
        assert type(table.get("raining")) is type(table.get("lucky")) is bool
        table.set("raining", sum(table.roll("dice")) > 7)
        table.shuffle("stock")
        table.move(table.get("stock")[-1:], "hand")
        if table.get("dice") == (1, 1):
            table.end_game([table.me])


class Trade(Phase):
    """Every kind of choice, in a sealed ask, a race and an ask of one."""

    things = {"table": {"price": 0}}
    moves = {"bid": MoveKind("", "amount", "number"), "give": MoveKind("", "card", "card")}

    def start(self, table):
        return Ask({seat: {"bid": Number(0, 150), "pass": None} for seat in table.seats}, then="bids", sealed=True)

    def bids(self, table):
        table.set("price", sum(answer.value or 0 for answer in table.answers.values()))
        return Ask({}, then="race")

    def race(self, table):
        offers = {seat: {"give": OneOf(table.get("hand", seat)), "say": OneOf(["yes", 7])} for seat in table.seats}
        return Ask(offers, then="raced")

    def raced(self, table):
        [(seat, answer)] = table.answers.items()
        if answer.move == "give":
            table.move([answer.value], "heap")
        table.set("points", table.get("points", seat) + table.get("price") % 5 + (answer.value == "yes"), seat)
        sell = {"card": OneOf(table.get("hand", seat)), "price": Number(1, 3)}
        moves = {"drop": SomeOf(table.get("hand", seat), 0, 2), "name": SomeOf([1, 1, 2]), "sell": sell}
        return Ask({seat: moves}, then="dropped")

    def dropped(self, table):
        [answer] = table.answers.values()
        if answer.move == "drop":
            table.move(answer.value, "heap")
        if answer.move == "sell":
            table.set("points", table.get("points") + answer.value["price"] * answer.value["card"]["value"])


def share(cards, halved):
    return Fraction(sum(card["value"] for card in cards), {"True": 2, "False": 1}[str(halved)])


MARKET_PLUGIN = Plugin(
    weather=Weather(),
    trade=Trade(),
    share=Function(share, ("cards", "flag"), "number"),
    spread=Function(lambda dice: range(min(dice), max(dice)), ("numbers",), "numbers"),
    spelt=Function(lambda flags, word: str(flags[len(word) % 3]), ("flags", "text"), "text"),
    is_red=Function(lambda card: card["suit"] in ("hearts", "diamonds"), ("card",), "flag"),
)


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "games"), [("sensible,random,sensible", 8), ("mcts:4,random,random", 1)])
def test_functions_a_step_and_a_phase_with_every_kind_of_move(seats, games, tmp_path, monkeypatch):
    monkeypatch.setattr("tablerules_plugins.mcts.PROOFS", 2)
    text = MARKET if games > 1 else MARKET.replace("times: 6", "times: 1")
    (result, _), timing = simulated(load_text(text, tmp_path, MARKET_PLUGIN), games=games, seats=seats)
    assert (result["unfinished"], timing["engine"], timing["replayed"]) == (0, "native", 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "folder", [ROOT / "plugins/tablerules-auction/src", FROZEN / "release-0.2/plugin"], ids=["now", "0.2"]
)
def test_the_example_plugins_game(folder, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("tablerules_auction")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.syspath_prepend(folder)
    try:
        import tablerules_auction

        game = tablerules.load("going-gone", plugins=[tablerules_auction])
        _, timing = simulated(game, games=9, players=3, seats="sensible,random,sensible", rotate=True)
        assert (timing["engine"], timing["replayed"]) == ("native", 0)
        game = tablerules.load("pig+first-turn-auction", plugins=[tablerules_auction])
        _, timing = simulated(game, games=2)
    finally:
        for name in [name for name in sys.modules if name.startswith("tablerules_auction")]:
            del sys.modules[name]
    assert (timing["engine"], timing["replayed"]) == ("native", 0)


ONE_ROLL = """
game: one-roll
players: 1
table: {die: {dice: d6}}
phases:
  game: [roll: die, {turns: turn, times: 1}]
  turn: [ask: me]
moves:
  keep: {during: turn, do: []}
  again: {during: turn, do: [roll: die]}
score: acme.worth(die)
winner: highest
"""


def with_worth(worth, tmp_path, text=ONE_ROLL, **more):
    return load_text(text, tmp_path, Plugin(worth=Function(worth, ("number",), "number"), **more))


def test_a_functions_answers_are_remembered(tmp_path, monkeypatch):
    monkeypatch.setattr(cross_check, "CHEAP_SECONDS", -1)
    asked = Counter()
    game = with_worth(lambda die: asked.update([die]) or 100 * die, tmp_path)
    result = lab.simulate(game, games=600, seats="random", engine="native", jobs=1)
    assert sorted(asked) == [1, 2, 3, 4, 5, 6] and asked.total() < 60
    assert result["mean_score"] == pytest.approx(350, abs=25)


def test_a_game_that_calls_out_too_often_is_left_to_python_unless_native_is_insisted_on(tmp_path, monkeypatch):
    monkeypatch.setattr("tablerules._wasm.host._CROSSING_SECONDS", 1_000)
    game = with_worth(lambda die: die, tmp_path)
    engines = [lab.simulate(game, games=9, engine=each)["timing"]["engine"] for each in ("auto", "auto", "native")]
    assert engines == ["native", "python", "native"]


def test_a_function_is_solved_natively(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))
    clear_caches()
    result = lab.solve(with_worth(lambda die: 100 * die, tmp_path), engine="native")
    assert result["values"][0] == pytest.approx((3 * 350 + 400 + 500 + 600) / 6)
    assert (result["timing"]["engine"], result["timing"]["replayed"]) == ("native", 0)


class Spoils(Step):
    """It has changed the table by the time it fails."""

    def run(self, table):
        if table.roll("die") == 6:
            raise KeyError("six")


@pytest.mark.parametrize(
    ("worth", "step", "message"),
    [
        (lambda die: 1 // (6 - die), "roll: die", "`acme.worth`, from the plugin .* failed: ZeroDivisionError.*line"),
        (lambda die: die, "use: acme.spoils", "`acme.spoils`, from the plugin .* failed: KeyError: 'six'"),
        pytest.param(lambda die: die / 1 if die == 6 else die, "roll: die", "6.0 is a float", marks=pytest.mark.slow),
        pytest.param(lambda die: sys.exit(3) if die == 6 else die, "roll: die", "SystemExit", marks=pytest.mark.slow),
    ],
)
def test_a_plugin_that_fails_gives_the_same_message_and_spoils_no_later_run(worth, step, message, tmp_path):
    game = with_worth(worth, tmp_path, ONE_ROLL.replace("[roll: die, ", f"[{step}, "), spoils=Spoils())
    seed = next(seed for seed in range(9) if simulated(game, games=3, seats="random", seed=seed)[1])
    with pytest.raises(tablerules.RulesetError, match=message):
        lab.simulate(game, games=99, seats="random", seed=seed, engine="native")
    assert "to see it again" in simulated(game, games=99, seats="random", seed=seed)[0]
    assert simulated(game, games=3, seats="random", seed=seed)[1]["replayed"] == 0


def test_a_plugin_that_runs_its_own_game_from_inside_it(tmp_path):
    inner = []

    def worth(die):
        if die == 6 and not inner:
            inner.append(None)
            inner.append(lab.simulate(game, games=9, seats="random")["mean_score"])
        return die

    game = with_worth(worth, tmp_path)
    simulated(game, games=50, seats="random", seed=1)
    assert inner[1] == lab.simulate(game, games=9, seats="random", engine="python")["mean_score"]


@pytest.mark.slow
def test_a_bundled_bot_that_fails_is_blamed_on_both_engines(monkeypatch):
    monkeypatch.setattr("tablerules_plugins.mcts.PROBES", 0)
    game = tablerules.load("pig")
    native, python = (
        outcome(lambda engine, _: lab.simulate(game, games=1, seats="mcts:4", engine=engine), each)[0]
        for each in ("native", "python")
    )
    assert native == python and "the bot `mcts:4`, from the plugin" in native
