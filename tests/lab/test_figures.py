"""What `simulate` and `compare` find, against values that are known another way."""

import json
import statistics

import pytest

import tablerules
from tablerules import lab
from tablerules._base import limits
from tablerules.lab import _playing

DICE = """
    game: dice
    title: Dice
    players: 1-4
    table:
      die: {dice: d6}
    player:
      points: {start: 0}
    phases:
      game:
        do:
          - turns: turn
            rounds: 1
      turn:
        do:
          - ask: me
    moves:
      roll:
        during: turn
        do:
          - roll: die
          - set: me.points = die
    score: me.points
    winner: highest
    bots:
      sensible:
        roll: true
"""
FOLD = """
    variant: fold
    of: dice
    title: Fold
    moves:
      fold:
        during: turn
        do:
          - set: me.points = 0
      boast:
        during: turn
        if: me.points > 6
        do:
          - set: me.points = 9
"""


def covers(figures, name, truth):
    low, high = figures[f"{name}_ci"]
    return low <= truth <= high


def metrics(result, index=0):
    return {metric["name"]: metric for metric in result["comparisons"][index]["metrics"]}


def test_holding_at_20_in_pig():
    result = lab.simulate("pig", games=8000, seed=1)
    assert covers(result["seats"][0], "win_rate", 0.5347)
    assert not covers(result["seats"][0], "win_rate", 0.5)
    assert result["starter_win_rate"] == result["seats"][0]["win_rate"]


@pytest.mark.slow
def test_kuhn_poker_at_random():
    first = lab.simulate("kuhn-poker", games=20000, seats="random")["seats"][0]
    assert covers(first, "mean_score", 1 / 8)
    assert first["mean_score_ci"][0] > 0.08


@pytest.mark.slow
def test_intervals_cover_the_truth_about_95_times_in_100(build):
    game = build(DICE)
    runs = [lab.simulate(game, games=120, seats="random", seed=seed) for seed in range(400)]
    found = [
        sum(covers(run["seats"][0], "win_rate", 1 / 2) for run in runs),
        sum(covers(run["seats"][1], "mean_score", 7 / 2) for run in runs),
        sum(covers(run, "tie_rate", 1 / 6) for run in runs),
        sum(covers(run, "score_spread", 35 / 18) for run in runs),
    ]
    assert all(368 <= count <= 392 for count in found), found


def test_figures_agree_with_the_games_played():
    games = []
    seats = ["sensible", "random", "random"]
    result = lab.simulate(
        "thousands+bust", games=150, seats=seats, rotate=True, skill="sensible", each_game=games.append
    )

    def share(game, seat):
        return (seat in game["winners"]) / max(1, len(game["winners"]))

    def mean(figure):
        return pytest.approx(statistics.mean(map(figure, games)))

    assert [game["bots"].index("sensible") for game in games[:4]] == [0, 1, 2, 0]
    assert result["seats"][2]["win_rate"] == mean(lambda game: share(game, 2))
    assert result["seats"][1]["mean_score"] == mean(lambda game: game["scores"][1])
    assert result["bots"][0]["win_rate"] == mean(lambda game: share(game, game["bots"].index("sensible")))
    assert result["no_winner_rate"] == mean(lambda game: not game["winners"])
    assert result["score_spread"] == mean(lambda game: max(game["scores"]) - min(game["scores"]))
    assert result["skill_gap"] == pytest.approx(result["bots"][0]["win_rate"] - result["bots"][1]["win_rate"])
    assert sum(seat["win_rate"] for seat in result["seats"]) + result["no_winner_rate"] == pytest.approx(1)


@pytest.mark.parametrize("name", ["pig", "thousands+swap", "crazy-eights", "find-the-code", "crazy-polish-poker"])
def test_fast_play_is_the_game_that_the_state_plays(name):
    game, seats = tablerules.load(name), ("random", "sensible")
    slow = [_playing.play_stepwise(game, seats, seed) for seed in range(5)]
    fast = _playing.play_games(game, seats, False, range(5), 0).endings()
    assert [each[:3] for each in fast] == [
        (tuple(end.winners()), tuple(end.scores()), len(end.history())) for end in slow
    ]


def test_the_starter_is_whoever_has_the_first_turn():
    games, game = [], tablerules.load("crazy-polish-poker")
    lab.simulate(game, games=12, players=3, each_game=games.append)
    for played in games:
        turns = [event.seat for event in game.start(3, played["seed"]).log() if event.kind == "turn"]
        assert played["starter"] == turns[0]
    assert len({played["starter"] for played in games}) > 1


def test_a_variant_that_changes_nothing_is_not_significant(build):
    idle = "variant: idle\nof: pig\ntitle: Idle\nrules:\n  bust: base or die == 7\n"
    result = lab.compare(build("pig", target=20), build("pig", idle, target=20), games=100)
    assert not any(metric["significant"] for metric in metrics(result).values())
    assert result["comparisons"][0]["games_differed"] == 0
    assert "`bust` never came up" in result["comparisons"][0]["warnings"][0]
    assert "ended just as" in result["comparisons"][0]["warnings"][1]


@pytest.mark.slow
def test_a_variant_that_only_stirs_the_dice_is_seldom_significant(build):
    stir = "variant: stir\nof: dice\ntitle: Stir\ntriggers:\n  stir:\n    before: turn\n    do:\n      - roll: die\n"
    games = build(DICE), build(DICE, stir)
    runs = [lab.compare(*games, games=150, seats="random", skill=None, seed=seed) for seed in range(100)]
    assert all(run["comparisons"][0]["games_differed"] > 100 for run in runs)
    assert sum(any(metric["significant"] for metric in metrics(run).values()) for run in runs) <= 6


def test_a_known_change_is_found(build):
    found = metrics(lab.compare(build(DICE), build(DICE, FOLD), games=1500, seats="random"))
    low, high = found["mean_score"]["difference_ci"]
    assert low < -7 / 4 < high < -1.5
    assert found["mean_score"]["significant"]
    assert found["skill_gap"]["significant"]
    assert not found["mean_moves"]["significant"]


def test_more_comparisons_widen_each_range(build):
    base, fold = build(DICE), build(DICE, FOLD)
    one, three = (
        metrics(lab.compare(base, *[fold] * count, games=300, seats="random"))["mean_score"] for count in (1, 3)
    )
    assert three["difference_ci"][0] < one["difference_ci"][0] < one["difference"] == three["difference"]


def test_a_move_never_chosen_is_told_from_one_never_legal(build):
    game = build(DICE, FOLD)
    unchosen, illegal = lab.simulate(game, games=30)["warnings"]
    assert "never chose the move `fold`, though it was legal in 15 of the 15" in unchosen
    assert "the move `boast` never came up" in illegal
    result = lab.simulate(game, games=400, seats="random")
    assert len(result["warnings"]) == 1
    assert 20 < next(part["games"] for part in result["came_up"] if part["name"] == "fold") < 40


def test_what_a_bot_thinks_is_not_counted(build):
    thought = """
        variant: thought
        of: dice
        title: Thought
        rules:
          keen: me.points < 7
          allowed: me.points < 8
          tidy: me.points < 9
        moves:
          rest: {during: turn, if: allowed and keen and tidy, do: [{set: me.points = 1}]}
    """
    pondering = thought + "    bots:\n          sensible:\n            rest: keen and not tidy\n"
    plain, pondered = (lab.simulate(build(DICE, text), games=10)["came_up"] for text in (thought, pondering))
    assert plain == pondered
    assert {part["name"]: part["games"] for part in plain}["allowed"] == 10


@pytest.mark.slow
def test_an_option_has_no_parts_but_games_differ():
    compared = lab.compare("pig", tablerules.load("pig", options={"target": 50}), games=60)["comparisons"][0]
    assert (compared["label"], compared["games_differed"], compared["warnings"]) == ("pig target=50", 60, [])


def test_unfinished_games_are_counted_apart(monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 80)
    games = []
    result = lab.simulate("pig", games=100, each_game=games.append)
    assert 20 < result["unfinished"] == sum(not game["finished"] for game in games) < 80
    assert result["no_winner_rate"] == result["tie_rate"] == 0
    assert sum(seat["win_rate"] for seat in result["seats"]) == pytest.approx(1)
    assert result["mean_moves"] <= 80

    monkeypatch.setattr(limits, "MOVES", 3)
    result = lab.compare("pig", "pig", games=5)
    assert result["base"]["seats"][0]["win_rate"] is None
    assert list(metrics(result)) == ["unfinished_rate"]
    assert "still going after 3 moves" in lab.as_text(result)


@pytest.mark.slow
@pytest.mark.parametrize(("games", "players"), [(1, 1), (1, 3), (2, 2)])
def test_very_few_games(build, games, players):
    halves = build(DICE.replace("score: me.points", "score: me.points / 7"))
    result = lab.compare(build(DICE), halves, games=games, players=players)
    found = metrics(result)
    assert found["mean_score"]["value"] == pytest.approx(found["mean_score"]["base"] / 7)
    assert not any(metric["significant"] for metric in found.values())
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    assert "So few games" in " ".join(lab.as_text(result).split())


@pytest.mark.slow(but=["liars-dice-40"])
@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("pig", 40),
        ("kuhn-poker", 200),
        ("thousands", 150),
        ("crazy-eights", 600),
        ("find-the-code", 100),
        ("farkle", 20),
        ("go-fish", 60),
        ("golf", 20),
        ("hearts", 32),
        ("liars-dice", 40),
        ("shut-the-box", 150),
        ("wichita", 20),
        ("yahtzee", 20),
    ],
)
def test_sensible_beats_random(name, games):
    game = tablerules.load(name)
    seats = ["sensible"] + ["random"] * (3 if name in ("go-fish", "hearts") else 1)
    sensible, at_random = lab.simulate(game, games=games, seats=seats, rotate=True)["bots"]
    assert sensible["win_rate_ci"][0] > at_random["win_rate_ci"][1]
