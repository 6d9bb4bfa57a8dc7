"""Phases with arguments, `let`, `turns` from and among, dealers, and sitting out."""

import pytest

import tablerules
from tablerules import RulesetError
from tablerules._apps.rulesheet import rules_sheet
from tablerules.testing import check_conformance, check_examples

NOTES = """
game: g
players: 4
table:
  seen: {holds: numbers}
  stock: {pile: standard}
player:
  hand: {pile: empty}
moves:
  wait: {during: any}
phases:
  note: [set: "seen += [me.seat]"]
"""


def game(build, phases, *variants):
    return build(NOTES + "".join(f"  {line}\n" for line in phases.strip().splitlines()), *variants)


def seen(build, phases, *variants):
    found = [game(build, phases, *variants).start(log=log).view(0)["table"]["seen"] for log in (True, False)]
    assert found[0] == found[1]
    return found[0]


def test_arguments_are_worked_out_once(build):
    phases = """
game:
  - set: seen = [7]
  - run: add-up(len(seen), top(players))
  - {repeat: "add-up(0, first(players))", times: 1}
add-up(n, who):
  - set: seen += [n]
  - set: seen += [n, who.seat]
"""
    assert seen(build, phases) == [7, 1, 1, 4, 0, 0, 1]


@pytest.mark.parametrize(
    ("phases", "message"),
    [
        ("game: [run: pay]\npay(n): [set: 'seen += [n]']", "`pay` takes 1 argument"),
        ("game: [run: note(1)]", "`note` takes no arguments"),
        ("game: [run: pay(1)]\npay(n): [set: n = 2]", "never changes"),
        ("game: [let: seen = 2]", "is called `seen` already"),
        ("game: [let: x += 2]", "gives a value a new name"),
        ("game: [{let: x = 2, if: true}]", "can't have `if`"),
        ("game: [{if: true, then: [let: x = 2]}, set: 'seen += [x]']", "nothing is called `x`"),
        ("game: [sit_out: players]", "no deal here"),
        ("game: [set: next_player = dealer]", "if it uses `deals`"),
        ("game: [deals: [deals: note]]", "inside `deals` already"),
    ],
)
def test_mistakes(build, phases, message):
    with pytest.raises(RulesetError, match=message):
        game(build, phases)


def test_a_phase_that_is_merely_called_so_still_opens(build):
    phases = "game: [run: pay(n), run: pay(2)]\npay(n): [set: 'seen += [1]', end: pay(n)]\npay(2): [set: 'seen += [2]']"
    variant = "variant: v\nof: g\nsteps:\n  pay(n)/set: [base, base]"
    assert seen(build, phases, variant) == [1, 1, 2]


def test_a_variant_changes_a_phase_with_arguments_and_a_named_value(build):
    phases = "game: [run: pay(3)]\npay(n): [let: twice = 2 * n, set: 'seen += [twice]']"
    assert seen(build, phases, "variant: v\nof: g\nphases:\n  pay: [base, set: 'seen += [n]']") == [6, 3]
    assert seen(build, phases, "variant: v\nof: g\nsteps:\n  pay/let: {let: twice = base + 1}") == [7]
    assert seen(build, phases, "variant: v\nof: g\nsteps:\n  pay/let: [base, set: 'seen += [0]']") == [0, 6]
    with pytest.raises(RulesetError, match="can't change the arguments"):
        game(build, phases, "variant: v\nof: g\nphases:\n  pay(a, b): [base]")


def test_a_secret_that_is_kept_over_an_ask_is_warned_of(build):
    def warned(steps):
        return any("a bot could learn" in each.message for each in game(build, f"game: [{steps}]").warnings)

    assert warned("let: x = top(stock).value, ask: current")
    assert not warned("ask: current, let: x = top(stock).value")
    assert not warned("let: x = top(stock), let: n = len(stock), ask: current")


def test_an_example_gives_a_phase_its_arguments(build):
    variant = "variant: v\nof: g\nexamples:\n  e: {at: pay(me.left.seat), expect: 'top(seen) == 2'}"
    check_examples(game(build, "game: [ask: current, run: pay(9)]\npay(n): [set: 'seen += [n]']", variant))


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ("from: top(players), times: 3", [4, 1, 2]),
        ("among: p for p in players if p.seat != 2, rounds: 2", [1, 3, 4, 1, 3, 4]),
        ("from: top(players), among: p for p in players if p.seat < 4, rounds: 1", [1, 2, 3]),
        ("among: 'p for p in players if count(seen, p.seat) < p.seat - 2'", [3, 4, 4]),
        ("among: 'p for p in players if p.seat != 2 and p.seat != len(seen)', until: true, last_lap: true", [1, 3, 4]),
    ],
)
def test_turns_from_and_among(build, keys, order):
    assert seen(build, f"game: [{{turns: note, {keys}}}]") == order


def test_the_deal_moves_left_and_starts_on_the_dealers_left(build):
    phases = "game: [{deals: [{run: note, as: dealer}, {turns: note, times: 1}], until: deal_number == 3}]"
    assert seen(build, phases) == [4, 1, 1, 2, 2, 3]


def test_the_deal_follows_whoever_is_to_start(build):
    phases = "game: [set: next_player = top(players), {deals: [{run: note, as: dealer}], times: 2}]"
    assert seen(build, phases) == [3, 4]


def test_cards_go_from_the_dealers_left_to_those_who_are_in(build):
    phases = """
game:
  - deals: [{sit_out: dealer.left.left}, {deal: 1, from: stock, to: players.hand, if: deal_number == 2}]
    times: 2
  - each: [set: seen += me.hand.value]
"""
    assert seen(build, phases) == [11, 13, 12]


def test_sitting_out_lasts_for_the_deal_and_out_for_good(build):
    phases = """
game:
  - deals:
      - {sit_out: "first(players, 2)", if: deal_number == 1}
      - {set: first(players).out = true, if: deal_number == 1}
      - each: note
    times: 2
"""
    assert seen(build, phases) == [3, 4, 2, 3, 4]


def test_those_who_sit_out_come_back_when_the_deals_are_cut_short(build):
    phases = "game: [run: all, each: note]\nall: [deals: [sit_out: players, end: all]]"
    assert seen(build, phases) == [1, 2, 3, 4]


def test_a_games_own_dealer_hides_the_built_in_one(build):
    variant = "variant: v\nof: g\ntable: {dealer: 9}\nphases:\n  game: [{deals: [set: 'seen += [dealer]'], times: 1}]"
    assert seen(build, "game: [each: note]", variant) == [9]


def test_the_view_and_the_conformance_test(build):
    played = game(build, "game: [{deals: [sit_out: dealer.left, {turns: [ask: me], rounds: 1}], times: 3}]")
    view = played.start().view(0)
    assert (view["dealer"], view["deal_number"], view["sitting_out"], view["out"]) == (3, 1, [0], [0])
    assert "dealer" not in tablerules.load("pig").start().view(0)
    check_conformance(played, games=3)


def test_the_sheet_tells_them(build):
    phases = """
game:
  - deals:
      - run: handing(5)
      - sit_out: dealer.left
      - let: most = max(players.seat)
      - {turns: [ask: me], from: dealer, among: p for p in players if p.seat < most, rounds: 1}
      - run: twice(len(stock))
    times: 3
handing(number): [{deal: number, from: stock, to: players.hand}]
twice(number): [{deal: number, from: stock, to: dealer.hand}, {deal: number, from: dealer.hand, to: stock}]
"""
    text = " ".join(rules_sheet(game(build, phases)).split())
    for words in (
        "Play three deals. The deal passes to the left",
        "deal each player five cards",
        "left of the dealer sits out the rest of this deal",
        "Going round to the left from the dealer, take one turn each. Only the players where",
        "With the number of cards in the stock as the number",
    ):
        assert words in text
