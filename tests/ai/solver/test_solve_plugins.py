"""Solving games that use plugins, against the same rules in YAML, brute force and values worked by hand."""

import random
from fractions import Fraction

import pytest

import tablerules
from tablerules import lab
from tablerules._ai.solver import plugin_steps
from tablerules.plugin import Ask, Function, MoveKind, Number, OneOf, Phase
from tests.support.caches import clear_caches
from tests.support.every_world import values, worlds
from tests.support.plugin_kit import Plugin, phase, step, write


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))


def load(body, *plugins, **parts):
    path = write("small.yaml", f"format: 1\ngame: small\nplayers: 1-2\nwinner: highest\n{body}")
    return tablerules.load(path, plugins=[*plugins, Plugin(**parts)], installed_plugins=False)


ONE_ROLL = """
table: {die: {dice: d6}}
phases: {game: [roll: die, ask: first(players)]}
moves:
  keep: {during: game}
  again: {during: game, if: CONDITION, do: [roll: die]}
score: SCORE
"""
SCALING = """
from tablerules.plugin import Function, hookimpl
@hookimpl
def tablerules_functions():
    return {"acme.f": Function(lambda n: n * SCALE, ("number",), "number")}
"""


@pytest.mark.parametrize(
    "condition, score, aim, by_scale",
    [
        ("true", "acme.f(die)", None, {100: 425, 1: 4.25}),
        ("acme.f(die) < 4", "die", None, {100: 3.5, 1: 4.25}),
        ("true", "die", "acme.f(die)", {100: 425, 1: 4.25}),
    ],
)
def test_a_function_solves_anywhere_and_an_edit_is_never_answered_from_the_cache(condition, score, aim, by_scale):
    for scale, value in by_scale.items():
        plugin = write("fn.py", SCALING.replace("SCALE", str(scale)))
        game = load(ONE_ROLL.replace("CONDITION", condition).replace("SCORE", score), plugin)
        assert lab.solve(game, players=1, aim=aim, engine="python")["values"] == pytest.approx([value])


RACE = """
table: {die: {dice: d2}, stock: {pile: standard}, up: {pile: empty, seen_by: all}}
player: {points: 0, unread: 0}
phases:
  game: [shuffle: stock, {turns: [ask: me], until: max(players.points) >= 4}]
moves:
  walk: {during: game, do: [set: me.points += 1]}
  jump: {during: game, do: JUMP}
score: me.points
"""


def jump(table):
    table.set("points", 0 if table.roll("die") == 1 else table.get("points") + 3)


def test_a_step_gives_the_values_of_the_same_rule_in_yaml_and_best_plays_by_them():
    twin = load(RACE.replace("JUMP", "[roll: die, set: me.points = 0 if die == 1 else me.points + 3]"))
    game, expected = load(RACE.replace("JUMP", "[use: acme.it]"), it=step(jump)), lab.solve(twin, engine="python")
    for _ in ("solved", "read from the disk"):
        clear_caches()
        solved = lab.solve(game)
        assert solved["values"] == pytest.approx(expected["values"], abs=1e-7) and solved["states"] < 200
    states = [each.start(2, seed=3) for each in (game, twin)]
    while not states[0].over:
        moves = [
            tablerules.bot(g, "best").choose(s.window(s.actors[0]), random.Random(0))
            for g, s in zip((game, twin), states, strict=True)
        ]
        assert str(moves[0]) == str(moves[1])
        for state, move in zip(states, moves, strict=True):
            state.play(move)


RARE = """
table: {die: {dice: d6}, bonus: 0}
player: {points: 0}
phases: {game: [roll: die, set: bonus = die * 6000, {ask: first(players), moves: {go: {}}}, each: [use: acme.it]]}
score: me.points
"""


def rarely(table):
    if table.roll("die") == table.roll("die") == table.roll("die") == 6:
        table.set("points", table.get("bonus"))


def test_what_a_step_reads_only_rarely_is_found_out(monkeypatch):
    assert lab.solve(load(RARE, it=step(rarely)), players=1)["values"] == pytest.approx([3.5 * 6000 / 216])
    monkeypatch.setattr(plugin_steps.PluginSteps, "hold_to_it", lambda *_: None)
    assert lab.solve(load(RARE + "title: Unwatched", it=step(rarely)), players=1)["values"] == [0]


def test_a_roll_off_makes_a_game_even():
    body = RACE.replace("JUMP", "[set: me.points += 4]").replace("shuffle: stock", "{use: roll_off, with: {dice: die}}")
    solved = lab.solve(load(body))
    assert solved["values"] == pytest.approx([0.5, 0.5], abs=1e-9) and solved["error"] < 1e-9


class Trade(Phase):
    """You offer a card at a price, and the other may take it."""

    things = {"table": {"lot": {"pile": "empty", "seen_by": "all"}, "price": 0}}
    moves = {"sell": MoveKind(choices={"card": "card", "price": "number"}), "take": MoveKind(), "leave": MoveKind()}

    def start(self, table):
        return Ask({table.me: {"sell": {"card": OneOf(table.get("up")), "price": Number(1, 3)}}}, then="offer")

    def offer(self, table):
        table.move([table.answers[table.me].value["card"]], "lot")
        table.set("price", price := table.answers[table.me].value["price"])
        moves = {"leave": None} | ({"take": None} if table.get("coins", 1 - table.me) >= price else {})
        return Ask({1 - table.me: moves}, then="settle")

    def settle(self, table):
        buyer = 1 - table.me if table.answers[1 - table.me].move == "take" else table.me
        table.set("coins", table.get("coins", buyer) - table.get("price"), buyer)
        table.set("coins", table.get("coins") + table.get("price") + table.roll("die") * (buyer != table.me))
        table.move(table.get("lot"), "up", buyer)


TRADING = """
decks: {few: {cards: {A1: {value: 1}, B2: {value: 2}, C4: {value: 4}}}}
table: {stock: {pile: few}, die: {dice: d2}}
player: {coins: 2, up: {pile: empty, seen_by: all}}
phases: {game: [shuffle: stock, {deal: 1, from: stock, to: players.up}, {turns: [use: acme.it], times: 1}]}
triggers:
  fee: {after: sell, if: price == 1, do: [set: me.coins -= card.value]}
  shy: {before: leave, if: can(take), do: [set: me.coins -= 1]}
score: me.coins + sum(me.up.value)
"""


@pytest.mark.parametrize("aim", [None, "me.score"])
def test_a_phase_with_cards_triggers_and_can_has_the_values_that_brute_force_gives(aim):
    game = load(TRADING, it=Trade())
    every = worlds(game, 2, ("A1", "B2", "C4"), (1, 2), 1)
    expected = values(every, lambda state: state.scores) if aim else values(every)
    assert lab.solve(game, aim=aim)["values"] == pytest.approx([float(each) for each in expected])


def test_a_sealed_phase_is_solved_as_a_game_with_secrets():
    def settle(table):  # Matching pennies, but that a match of 1 is worth two.
        ours, theirs = (table.answers[seat].value for seat in (0, 1))
        table.set("points", won := (ours == theirs) * (3 - ours), 0)
        table.set("points", -won, 1)

    start = lambda _: Ask({seat: {"show": Number(1, 2)} for seat in (0, 1)}, then="settle", sealed=True)  # noqa: E731
    body = "player: {points: 0}\nphases: {game: [use: acme.it]}\nscore: me.points"
    solved = lab.solve(load(body, it=phase(start=start, settle=settle)), aim="me.points")
    assert solved["values"][0] == pytest.approx(float(Fraction(2, 3)), abs=1e-3)


def until_six(table):
    while table.roll("die") != 6:
        pass


@pytest.mark.parametrize(
    "run, words",
    [
        (until_six, "(?s)`acme.it` can roll or shuffle over 40 times on end.*`Then`"),
        (lambda table: table.set("points", random.getrandbits(40)), "(?s)two different games.*`acme.it`"),
        (lambda table: table.set("points", table.get("stock")[-1]["value"]), "`stock` is one, since `acme.it` uses it"),
    ],
)
def test_what_cannot_be_solved_is_refused_by_name(run, words):
    body = RARE.replace("bonus: 0", "bonus: 0, stock: {pile: standard}").replace("roll: die,", "shuffle: stock,")
    with pytest.raises(tablerules.RulesetError, match=words):
        lab.solve(load(body, it=step(run)), players=1)


def test_a_function_with_its_own_randomness_is_refused():
    game = load(
        ONE_ROLL.replace("CONDITION", "true").replace("SCORE", "acme.f(die)"),
        f=Function(lambda n: random.getrandbits(40), ("number",), "number"),
    )
    with pytest.raises(tablerules.RulesetError, match="two different games"):
        lab.solve(game, players=1)
