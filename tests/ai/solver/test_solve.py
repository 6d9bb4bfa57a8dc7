"""`solve` and the bot `best`. The values that take longer, Pig's and Thousands', are held by the benchmark."""

import json
from functools import cache
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

import tablerules
from tablerules import RulesetError, lab
from tablerules._ai.solver import QUICK, Budget, TooLarge, solution
from tablerules._ai.solver.arrays import KeyIndex
from tablerules._apps.cli import cli
from tablerules._compiler.loader.game import compiled
from tablerules._runtime.state.state import position_of
from tests.support.caches import clear_caches


def pig(target, *variants):
    return tablerules.load("pig", variants, {"target": target})


@pytest.mark.slow(but=["pig-to-40"])
@pytest.mark.parametrize(
    ("game", "question", "value", "within"),
    [
        (lambda: "shut-the-box", {"players": 1, "aim": "empty(me.tiles)"}, 0.097613716, 1e-9),
        (lambda: pig(40), {}, 0.544694393, 1e-9),
        (lambda: "kuhn-poker", {"aim": "me.score"}, -1 / 18, 1e-4),
        (lambda: "leduc-poker", {"aim": "me.score"}, -0.0856, 5e-5),
    ],
    ids=["shut-the-box", "pig-to-40", "kuhn-poker", "leduc-poker"],
)
def test_published_values(game, question, value, within):
    solved = lab.solve(game(), **question)
    assert solved["values"][0] == pytest.approx(value, abs=within)
    assert abs(solved["values"][0] - value) <= solved["error"] + 1e-9 < 10 * within


def test_strategies_against_each_other_agree_with_their_own_chain():
    @cache
    def turn(banked, stake=0):
        """The odds of each gain."""
        if stake >= 20 or banked + stake >= 25:
            return {stake: 1.0}
        odds = {0: 1 / 6}
        for face in range(2, 7):
            for gain, chance in turn(banked, stake + face).items():
                odds[gain] = odds.get(gain, 0) + chance / 6
        return odds

    @cache
    def wins(mine, theirs):
        def scoring(a, b):
            return sum(
                odds * (1 if a + gain >= 25 else 1 - wins(b, a + gain)) for gain, odds in turn(a).items() if gain
            )

        bust, their_bust = turn(mine)[0], turn(theirs)[0]
        return (scoring(mine, theirs) + bust * (1 - scoring(theirs, mine) - their_bust)) / (1 - bust * their_bust)

    solved = lab.solve(pig(25), seats="sensible")
    assert solved["values"] == pytest.approx([wins(0, 0), 1 - wins(0, 0)], abs=1e-8)
    assert lab.solve(pig(25), seats="best,sensible")["values"][0] > lab.solve(pig(25))["values"][0] > wins(0, 0) - 0.02


@pytest.mark.slow
def test_a_number_with_no_limit_is_cut_off_with_a_bound_that_holds():
    game = compiled(pig(14, "equal-turns"))
    near, far = (solution(game, 2, Budget(states, 10**6, 0)) for states in (20_000, 100_000))
    assert near.horizon < far.horizon
    assert abs(near.values[0] - far.values[0]) + far.error <= near.error + 1e-9 < 0.1


def test_play_that_never_ends_is_no_win(tmp_path):
    path = tmp_path / "idle.yaml"
    path.write_text("format: 1\nvariant: idle\nof: pig\nbots: {idle: {hold: true}}\n", encoding="utf-8")
    game = pig(10, path)
    assert lab.solve(game, seats="best,idle")["values"] == pytest.approx([1, 0], abs=1e-8)
    with pytest.raises(RulesetError, match="never ends"):
        lab.solve(game, seats="idle")


def test_best_plays_as_the_values_say():
    game, rng = pig(15), Random(1)
    solved, bot = solution(compiled(game), 2), tablerules.bot(game, "best")
    for seed in range(20):
        state = game.start(2, seed)
        while not state.over:
            seat = state.actors[0]
            worths = {move.text(): worth for move, worth in solved.worths(position_of(state), seat)}
            move = bot.choose(state.window(seat), rng)
            assert worths[str(move)] == pytest.approx(max(worths.values()))
            if not state.history:
                assert worths["roll"] == pytest.approx(solved.values[0], abs=1e-6)
            # Somebody who rolls on past a win takes play off the graph.
            state.play(move if seed % 2 else state.random_move(rng))


def test_best_knows_nothing_of_the_order_of_a_shuffled_pile(tmp_path):
    path = tmp_path / "short.yaml"
    path.write_text("format: 1\nvariant: short\nof: thousands\nsteps: {game/turns: {rounds: 3}}\n", encoding="utf-8")
    game = tablerules.load(path, options={"target": 400})
    solved = solution(compiled(game), 1)
    states = [game.start(1, seed, stacks=[["M1"]]) for seed in range(5)]
    assert len({tuple(worth for _, worth in solved.worths(position_of(each), 0)) for each in states}) == 1


def test_best_keeps_to_the_balance_in_a_game_with_secrets():
    game = tablerules.load("kuhn-poker")
    bot = tablerules.bot(game, "best")
    for card, other, reply in (("KS", "JS", "call"), ("KS", "QS", "call")):
        state = game.start(2, 0, stacks=[[other, card]], names=["Mia", "Leo"])
        state.play("bet")
        assert {str(bot.choose(state.window(1), Random(seed))) for seed in range(20)} == {reply}
    with pytest.raises(RulesetError, match="log=True"):
        bot.choose(game.start(2, 0, log=False).window(0), Random(0))


@pytest.mark.slow
def test_a_solution_is_kept_by_its_content_and_a_damaged_one_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))

    def solve(target):
        clear_caches()
        work = []
        result = lab.solve(pig(target), progress=lambda *told: work.append(told))
        return {**result, "timing": None}, bool(work)

    (first, worked), again = solve(11), solve(11)
    assert (worked, again) == (True, (first, False))
    [file] = (tmp_path / "solutions").iterdir()
    file.write_bytes(file.read_bytes()[:200])
    assert solve(11) == (first, True)
    assert solve(12)[1]


@pytest.mark.parametrize(
    ("name", "size"), [("hearts", "more than 10\\^30 ways"), ("yahtzee", "more than [0-9,]+ states")]
)
def test_too_large_a_game_is_refused_with_its_size_and_what_to_try(name, size):
    game = compiled(tablerules.load(name))
    with pytest.raises(TooLarge, match=f"(?s){size}.*simulate {name} --seats strong"):
        solution(game, game.count(None), QUICK)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"seats": "mcts"}, "can't be worked out exactly"),
        ({"seats": "bets"}, "did you mean `best`"),
        ({"seats": "best,best,best", "players": 2}, "3 seats named"),
        ({"aim": "me.bankd"}, "(?s)--aim:1:.*did you mean `banked`"),
        ({"aim": " "}, "needs a formula"),
        ({"aim": "1 / me.banked"}, "divides by zero"),
    ],
)
def test_a_bad_question_is_told_why(question, words):
    with pytest.raises(RulesetError, match=words):
        lab.solve(pig(6), **question)


def test_the_command_prints_the_values_and_what_best_play_does_differently():
    run = CliRunner().invoke(cli, ["solve", "pig", "--set", "target=40"])
    assert "Seat 1  best  54.4694%" in run.output
    assert "where `sensible` plays `hold`, best play is `roll`" in " ".join(run.output.split())
    run = CliRunner().invoke(cli, ["solve", "pig", "--set", "target=40", "--json"])
    assert json.loads(run.output)["states"] > 40**3


def test_numbering_agrees_with_a_dict():
    rng, numbering, numbers = np.random.default_rng(1), KeyIndex(), {}
    for size in (1, 5, 300, 5_000, 0, 40):
        keys = rng.integers(1, 3_000, size).astype(np.uint64) * np.uint64(48)
        found, new = numbering.number(keys)
        assert found[new].tolist() == list(range(len(numbers), len(numbers) + len(new)))
        assert all(numbers.setdefault(key, number) == number for key, number in zip(keys, found, strict=True))
    assert sorted(numbers.values()) == list(range(len(numbers)))
