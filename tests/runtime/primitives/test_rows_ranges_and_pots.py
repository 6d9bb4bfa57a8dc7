"""Rows of piles, wide ranges, pots and combinations, as an author and a player meet them."""

from random import Random

import pytest

import tablerules
from tablerules._apps.session import menu
from tablerules._runtime.state.state import position_of
from tablerules.plugin import Function, hookimpl
from tablerules.testing._conformance import conformance

ROWS = """\
game: heaps
players: 2-3
decks:
  small: {each: {rank: [1, 2, 3, 4], suit: [red, blue, green]}, packs: PACKS}
table:
  stock: {pile: small}
  heaps: {row: 3, seen_by: SHARED}
player:
  hand: {pile: empty}
  boxes: {row: 2, seen_by: OWN}
  changes: 0
phases:
  game:
    - shuffle: stock
    - {deal: 4, from: stock, to: players.hand}
    - {turns: turn, times: 14}
  turn:
    - {ask: me, optional: true}
moves:
  start: {during: turn, if: len(heaps) < 3, choose: {c: {one_of: me.hand}}, do: [{move: c, to: new_pile(heaps)}]}
  box: {during: turn, if: len(me.boxes) < 2, choose: {c: {one_of: me.hand}}, do: [{move: c, to: new_pile(me.boxes)}]}
  add:
    during: turn
    choose: {c: {one_of: me.hand}, p: {one_of: heaps + flat(players.boxes)}}
    do: [{move: c, to: p}]
  take: {during: turn, choose: {p: {one_of: heaps + me.left.boxes}}, do: [{move: p, to: me.hand}]}
triggers:
  count: {after: {change: me.boxes}, do: [set: me.changes += 1]}
"""
BIDS = """\
game: bids
players: 2
table: {high: 9}
phases:
  game: [{turns: [ask: me], times: 4}]
moves:
  bid: {during: game, choose: {n: {one_of: high + 1 to high + 1000000000000}}, do: [set: high = n]}
bots:
  sensible: {bid: {best: -abs(n - 2 * high - 123456789)}}
"""


def heaps(build, shared="all", own="all", packs=1):
    return build(ROWS.replace("SHARED", shared).replace("OWN", own).replace("PACKS", str(packs)))


@pytest.mark.parametrize(
    "how", [("all", "all", 1), ("nobody", "owner", 1), ("all", "owner", 2), ("nobody", "nobody", 2)]
)
def test_rows_keep_secrets_and_survive_saves_and_samples(build, how):
    report = conformance(heaps(build, *how), 3, seed=1)
    assert not report.problems, "\n".join(map(str, report.problems.values()))


def test_a_pile_keeps_its_number_and_a_gap_is_filled_first(build):
    state = heaps(build).start(2, stacks=[["1R", "1B", "2R", "2B", "3R", "3B", "4R", "4B"]])
    for move in ("start 1R", "start 1B", "take heap 1", "add 2B heap 2"):
        state.play(move)
    assert state.view(0)["table"]["heaps"] == [[], ["1B", "2B"]]
    assert state.log(0)[-2].data["to"] == {"pile": "heaps", "owner": None, "number": 2}
    for move in ("start 2R", "box 3B", "add 3R 2 box 1", "pass"):
        state.play(move)
    view = state.view(0)
    assert view["table"]["heaps"] == [["2R"], ["1B", "2B"]]
    assert [(each["boxes"], each["changes"]) for each in view["players"]] == [([], 0), ([["3B", "3R"]], 2)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("new_pile(heaps)", "heaps", "write `new_pile(heaps)`"),
        ("new_pile(heaps)", "new_pile(stock)", "needs the name of a row"),
        ("row: 3", "row: 101", "limit of 100 piles"),
        ("row: 3", "row: 3, start: 1", "`start` does not go with `row`"),
        ("if: len(heaps) < 3, ", "", "room for no more than 3 piles"),
    ],
)
def test_a_mistake_with_a_row_is_named(build, old, new, words):
    with pytest.raises(tablerules.RulesetError) as raised:
        state = build(
            ROWS.replace(old, new).replace("SHARED", "all").replace("OWN", "all").replace("PACKS", "1")
        ).start(2)
        while True:
            state.play(next(state.moves()))
    assert words in str(raised.value)


def test_a_wide_range_is_typed_drawn_and_built_without_listing(build):
    game = build(BIDS)
    state = game.start()
    now = position_of(state)
    assert menu.menu(now, 0).forms == ("bid N (10 to 1000000000009)",)
    assert [(part.text, part.up_to) for part in menu.progress(now, 0, ["bid"]).following] == [("10", 10**12 + 9)]
    assert menu.progress(now, 0, ["bid", "77"]).move == "bid 77"
    assert str(tablerules.bot(game).choose(state.window(0), Random(1))) == "bid 123456807"
    assert 10**9 < int(str(state.random_move(Random(1))).split()[1]) < 10**12 + 10
    assert str(tablerules.bot(game, "strong:20").choose(state.window(0), Random(1))).startswith("bid ")
    for wrong in ("bid 9", "bid 1000000000010", "bid 10.5", "bid lots", "bid", "bid " + "9" * 1000):
        with pytest.raises(tablerules.IllegalMove, match="from 10 to 1000000000009"):
            state.play(wrong)
    state.play("bid 5,000,000")
    assert state.view(0)["table"]["high"] == 5_000_000
    assert not conformance(game, 2).problems


def test_a_condition_cuts_a_range_into_stretches(build):
    now = position_of(build(BIDS.replace("do: [set", "if: n < 12 or n > 14, do: [set")).start())
    parts = [(part.text, part.up_to, part.sure) for part in menu.progress(now, 0, ["bid"]).following]
    assert parts == [("10", 11, True), ("15", 10_009, True), ("10010", 10**12 + 9, False)]


def test_a_combination_is_built_a_card_at_a_time_in_any_order():
    deal = ["3H", "KC", "4H", "KD", "5H", "QS", "6H", "2C", "9S", "2D", "JC", "7D", "AD", "8S", "QD", "10C", "8C", "3S"]
    state = tablerules.load("rummy").start(2, stacks=[[*deal, "10D", "4S", "7C", "KS"]])
    state.play("draw")

    def after(*parts):
        found = menu.progress(position_of(state), 0, ["meld", *parts])
        return found.move and sorted(found.move.split()[1:]), sorted(part.text for part in found.following)

    assert after("6H") == (None, ["3H", "4H", "5H"])
    assert after("6H", "3H", "5H") == (None, ["4H"])
    assert after("5H", "3H", "4H") == (["3H", "4H", "5H"], ["6H"])


POT = """\
game: pot
players: 3
player: {staked: 2 * me.seat, chips: 0, luck: me.seat % 2}
phases:
  game: [{award: players.staked, to: players.chips, KEYS}]
score: me.chips
"""


@pytest.mark.parametrize(
    ("keys", "scores", "told"),
    [
        ("lowest: me.seat", [6, 4, 2], ["wins the pot of 6", "wins a side pot of 4", "takes back 2"]),
        ("highest: me.luck", [3, 0, 9], ["split the pot of 6", "wins a side pot of 4", "takes back 2"]),
        ("among: first(players)", [6, 2, 4], ["wins the pot of 6", "each take back 2", "takes back 2"]),
    ],
)
def test_a_pot_is_paid_and_told(build, keys, scores, told):
    state = build(POT.replace("KEYS", keys)).start()
    said = [event.text for event in state.log(0) if event.kind == "say"]
    assert state.scores == scores
    assert all(words in text for words, text in zip(told, said, strict=True))


def test_a_rule_hides_a_function_that_came_after_it(build):
    game = build(POT.replace("KEYS", "highest: runs(me.seat)") + "rules: {runs(n): -n}\n")
    assert game.start().scores == [6, 4, 2]


def test_a_plugin_s_function_hides_one_that_came_after_it(tmp_path):
    class Plugin:
        @hookimpl
        def tablerules_functions(self):
            return {"runs": Function(lambda number: -number, ["number"], "number")}

    path = tmp_path / "pot.yaml"
    path.write_text("format: 1\n" + POT.replace("KEYS", "highest: runs(me.seat)"), encoding="utf-8")
    assert tablerules.load(path, plugins=[Plugin()]).start().scores == [6, 4, 2]
