"""`compare` finds out whether its bot still understands the game."""

import pytest

import tablerules
from tablerules import lab
from tablerules._runtime.state.state import position_of
from tablerules.lab import _seating
from tablerules.lab._positions import describe_position

UNLUCKY = """
    variant: unlucky
    of: pig
    triggers:
      unlucky: {after: hold, if: me.banked == 23, do: [set: me.banked = 0]}
"""
IDLE = "variant: idle\nof: pig\nabout: Nothing changes."
# The shuffle keeps it from being solved. The first seat wins with a heart, or with anything else if it goes wide.
SUITS = """
    game: suits
    players: 2
    table: {stock: {pile: standard}, wide: false, doubled: false}
    rules: {narrow_wins: top(stock).suit == hearts}
    phases:
      game: [run: calling, shuffle: stock]
      calling: [ask: first(players)]
    moves:
      narrow: {during: calling, do: []}
      wide: {during: calling, do: [set: wide = true]}
    winner: (me.seat == 1) == ((narrow_wins != wide) or doubled)
    bots: {sensible: {wide: true}, timid: {narrow: true}}
"""
FLIPPED = "variant: flipped\nof: suits\nrules: {narrow_wins: top(stock).suit != hearts}"
RETAUGHT = FLIPPED + "\nbots: {sensible: [narrow: true]}"
OFFER = """
    variant: offer
    of: suits
    triggers:
      offered:
        after: calling
        do: [{ask: first(players), optional: true, moves: {double: {do: [set: doubled = true]}}}]
"""
IGNORED = "variant: ignored\nof: suits\nmoves: {double: {during: calling, do: [set: doubled = true]}}"


@pytest.fixture(autouse=True)
def little_training(monkeypatch):
    """These games have a choice or two, which is soon learned."""
    monkeypatch.setitem(vars(_seating), "EFFORT", 1)


def compared(build, *variants, **flags):
    return lab.compare(build(SUITS), build(SUITS, *variants), **{"games": 20, "skill": None} | flags)


def stale(result):
    return result["comparisons"][0]["stale"]


def text(result):
    return " ".join(lab.as_text(result).split())


@pytest.mark.slow
def test_a_named_bot_is_told_off_and_nothing_is_called_clear(build):
    result = compared(build, FLIPPED, seats="sensible", games=60)
    [found] = stale(result)
    assert (found["bot"], found["move"], found["has_line"]) == ("sensible", "wide", True)
    assert found["loss_ci"][0] < 0.5 < found["loss_ci"][1] < 0.65  # It wins 1 in 4, where it could win 3.
    assert found["example"].endswith("It plays `wide`, where `narrow` is better.")
    assert result["auto"] is None
    assert result["comparisons"][0]["metrics"][0]["significant"]
    assert "the sensible bot misplays `wide`" in text(result)
    assert "clear" not in text(result)


@pytest.mark.slow
def test_auto_seats_a_better_bot_in_every_game(build):
    result = compared(build, FLIPPED, games=40)
    runs = result["base"], result["comparisons"][0]["simulation"]
    assert {seat["bot"] for run in runs for seat in run["seats"]} == {result["auto"]["bot"]}
    assert result["auto"]["bot"].startswith("learned:")
    assert [each["move"] for each in result["auto"]["stale"]] == ["wide"]
    assert stale(result) == []
    assert all(run["seats"][0]["win_rate"] > 0.55 for run in runs)
    assert not result["comparisons"][0]["metrics"][0]["significant"]
    assert "The sensible bot misplays `wide`." in text(result)


def test_a_variant_that_teaches_the_bot_passes(build):
    result = compared(build, RETAUGHT)
    assert (result["auto"]["bot"], result["auto"]["stale"], stale(result)) == ("sensible", [], [])


@pytest.mark.slow
def test_a_mistake_that_was_made_before_is_not_the_rules_doing(build):
    assert stale(compared(build, "variant: same\nof: suits\nabout: The same.", seats="timid")) == []


def test_a_house_rule_of_the_first_game_is_audited_too(build):
    [found] = stale(lab.compare(build(SUITS, FLIPPED), build(SUITS), games=20, seats="sensible"))
    assert (found["game"], found["move"]) == ("suits+flipped", "wide")


@pytest.mark.slow
@pytest.mark.parametrize("variant", [OFFER, IGNORED])
def test_a_new_move_with_no_line_is_stale(build, variant):
    result = compared(build, variant, seats="sensible")
    assert [(each["move"], each["has_line"]) for each in stale(result)] == [("double", False)]
    assert "has no line for `double`" in text(result)
    assert compared(build, variant)["comparisons"][0]["simulation"]["seats"][0]["win_rate"] > 0.9
    assert stale(compared(build, variant + "\nbots: {sensible: {double: true}}" * (variant is IGNORED))) == []


@pytest.mark.slow
def test_a_rare_and_costly_mistake_is_caught_by_the_solver(build):
    games = build("pig", target=20), build("pig", UNLUCKY, target=20)
    found = stale(lab.compare(*games, games=20, seats="sensible"))
    assert "hold" in [each["move"] for each in found]
    assert "banked" in found[0]["example"] and "stake" in found[0]["example"]
    result = lab.compare(*games, games=20)
    assert result["auto"]["bot"] == result["base"]["skill"] == "best"


def test_a_variant_that_changes_nothing_is_not_stale(build):
    result = lab.compare(build("pig", target=20), build("pig", IDLE, target=20), games=20, seats="sensible")
    assert stale(result) == []


@pytest.mark.slow
def test_swapping_into_a_bust_is_caught(build):
    careless = "variant: careless\nof: thousands\nneeds: [bust, swap]\nrules: {bots_avoid(ending): false}"
    result = lab.compare("thousands", build("thousands", careless), games=20, seats="sensible", skill=None)
    assert "swap" in [each["move"] for each in stale(result)]


def test_bots_that_search_or_play_at_random_are_not_audited(build):
    assert stale(compared(build, FLIPPED, seats="random,strong:1")) == []


@pytest.mark.parametrize(
    "run", [lambda: lab.simulate("pig", seats="auto"), lambda: lab.compare("pig", "pig", seats="auto,random")]
)
def test_auto_is_for_every_seat_of_a_comparison(run):
    with pytest.raises(tablerules.RulesetError, match="`auto` is no bot"):
        run()


def test_an_example_counts_seats_from_one():
    state = tablerules.load("liars-dice").start(2, 1)
    state.play("bid 1 3")
    assert "bidder seat 1;" in describe_position(position_of(state), 1)


PICKING = """
    game: picking
    players: 2
    table: {die: {dice: d6}}
    player: {points: 0}
    rules: {for_left: 20}
    phases: {game: [{turns: [ask: me], times: 2}]}
    moves:
      left: {during: game, do: [roll: die, set: me.points += for_left + die]}
      right: {during: game, do: [roll: die, set: me.points += 10 + die]}
    score: me.points
    winner: highest
    bots: {sensible: {left: true}}
"""


@pytest.mark.parametrize(("worth", "bot"), [(0, "best"), (15, "sensible")])
def test_a_collapse_of_the_score_is_suspect_even_if_no_playout_shows_why(build, monkeypatch, worth, bot):
    monkeypatch.setattr(_seating, "audit", lambda *_: [])
    poorer = build(PICKING, f"variant: poorer\nof: picking\nrules: {{for_left: {worth}}}")
    auto = lab.compare(build(PICKING), poorer, games=40, skill=None)["auto"]
    assert (auto["bot"], "scores far less" in auto["reason"]) == (bot, bot == "best")
