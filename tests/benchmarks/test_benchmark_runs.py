"""The benchmark is run by hand. This only checks that each part of it still plays games; it judges no time."""

import sys

import pytest

from tablerules.lab import simulate
from tablerules.lab._confidence_intervals import Moments
from tests.benchmarks import (
    bench_players,
    bench_poker,
    bench_release,
    benchmark,
    calling_out,
    learning,
    strength,
    waits,
)
from tests.support.requirements import needs_libraries


@pytest.mark.slow(but=["hearts"])
@pytest.mark.parametrize("match", bench_players.MATCHES, ids=lambda match: match.ours)
def test_every_contender_plays(match):
    needs_libraries("pyspiel")
    for name, play in benchmark.contenders(match).items():
        assert play(2, 1)[0] > 10, name


@pytest.mark.slow
def test_every_contender_plays_poker():
    needs_libraries("pokerkit")
    for name, play in bench_poker.contenders().items():
        assert play(4, 1)[0] > 10, name


@pytest.mark.slow
def test_a_score_by_a_plugin_is_the_same_as_in_yaml():
    for name, (*scores, _) in calling_out.SCORES.items():
        games = [calling_out.with_rule(name, f"score: {score}") for score in scores]
        assert len({simulate(game, games=1, engine="python")["mean_score"] for game in games}) == 1


def test_another_install_plays_as_a_peer():
    with bench_release.serving(sys.executable) as play:
        assert play(bench_players.MATCHES[1], 2, 0, "random", "python")[0] == 2 * 56


def test_the_big_hand_is_dealt_and_played():
    assert benchmark.markdown(benchmark.wichita_table(1, hand=12)).count(" ms") == 6


@pytest.mark.slow
def test_strength_is_measured():
    rows = strength.table(["pig"], [("sensible", "random")], 0)
    assert rows[2][2].startswith("**")


def test_a_share_of_the_wins_has_an_interval_that_can_be():
    # Clopper and Pearson's exact bound for four wins in four is 0.025 ** (1 / 4).
    assert strength.cell(Moments.of([1] * 4), 2) == "100% ? (40 to 100; 8)"


def test_a_learned_bot_is_judged_by_its_interval():
    figures = [learning.figure_of([0.5 + lead, 0.6 + lead, 0.4 + lead] * 30, 180, 0.5) for lead in (0.1, 0.01, -0.1)]
    report = {"title": "Pig", "players": 2, "choices": 1}
    text = learning.tables([learning.Case("pig")] * 3, [(report, 9, 90, [each]) for each in figures])
    assert "| Pig | 50% | **60.0%** ± 1.7 (180) | 9 |" in text
    assert "better than `sensible` in 1 of 3 games, and clearly worse in 1." in text


def test_a_hint_is_timed():
    assert len(waits.hint_row("kuhn-poker", 1)) == 4
