"""Games that never end, piles that are refilled, and the reason that a refusal gives."""

from itertools import permutations

import pytest

import tablerules
from tablerules import lab
from tablerules._ai.solver import trials
from tests.support.caches import clear_caches
from tests.support.every_world import values

HEAD = "game: small\nplayers: 1-2\nwinner: highest\n"
LOOP = """
table: {die: {dice: DIE}}
player: {total: 0}
phases:
  game: [each: START]
  throw:
    - repeat: [roll: die, set: me.total += die]
      until: die == 7
score: me.total
"""
RARELY = "[{ask: me, moves: {pick: {choose: {n: {one_of: 1 to 30}}, do: [{run: throw, if: n == 2}]}}}]"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLERULES_HOME", str(tmp_path))


@pytest.mark.slow
@pytest.mark.parametrize("die, start", [("d1", "throw"), ("d6", "throw"), ("d1", RARELY)])
def test_an_endless_loop_is_refused_by_its_line(build, monkeypatch, die, start):
    if start == RARELY:  # The search must find it, where no trial game does.
        monkeypatch.setattr(trials, "check_for_endless_loop", lambda _: None)
    with pytest.raises(tablerules.RulesetError, match="(?s):11:7: .*seems never to end.*repeat"):
        lab.solve(build(HEAD + LOOP.replace("DIE", die).replace("START", start)), players=1, engine="python")


def test_a_game_that_counts_for_ever_is_refused(build):
    body = "player: {n: 0}\nphases: {game: [{turns: [ask: me], until: me.n < 0}]}\n"
    body += "moves: {up: {during: game, do: [set: me.n += 1]}}"
    with pytest.raises(tablerules.RulesetError, match="seems never to end"):
        lab.solve(build(f"{HEAD}{body}\nscore: me.n"), players=1, engine="python")


def test_with_secrets_a_loop_that_ends_by_chance_is_too_large_and_not_endless(build):
    body = LOOP.replace("DIE", "d2, seen_by: nobody").replace("START", "throw").replace("== 7", "== 2")
    with pytest.raises(tablerules.RulesetError, match=r"secrets \(`die` is hidden\), and chance can come up over 100"):
        lab.solve(build(HEAD + body), players=1)


REFILLED = """
decks: {few: {cards: {A1: {value: 1}, B2: {value: 2}, C4: {value: 4}}}}
table: {stock: {pile: DECK, refill: {from: used, keep: KEEP}}, used: {pile: empty, seen_by: all}}
player: {up: {pile: empty, seen_by: SIGHT}, points: 0}
phases:
  game:
    - shuffle: stock
    - {deal: 2, from: stock, to: used}
    - {ask: first(players), moves: [hit], optional: true}
moves:
  hit: {do: [{deal: 1, from: stock, to: players.up}, each: [set: me.points += sum(me.up.value) - 2 * me.seat]]}
score: me.points
"""


def refilled(build, keep=0, sight="all", deck="few", first=2):
    text = REFILLED.replace("KEEP", str(keep)).replace("SIGHT", sight).replace("DECK", deck)
    return build(HEAD + text.replace("deal: 2", f"deal: {first}"))


@pytest.mark.parametrize(
    "engine", ["python", pytest.param("native", marks=[pytest.mark.needs("wasmtime"), pytest.mark.slow])]
)
@pytest.mark.parametrize("keep", [0, 1])
def test_a_deal_that_refills_its_pile_has_the_values_that_brute_force_gives(build, keep, engine):
    clear_caches()
    game, cards = refilled(build, keep), ("A1", "B2", "C4")
    firsts = list(permutations(cards))
    every = [game.start(2, 0, (), [first, [again]]) for first in firsts for again in first[: 2 - keep]]
    expected = values(every, lambda state: state.scores)
    assert lab.solve(game, aim="me.score", engine=engine)["values"] == pytest.approx([float(each) for each in expected])


def test_a_whole_pack_with_a_refill_is_solved_and_a_secret_is_named(build):
    assert lab.solve(refilled(build, deck="standard"), players=1, engine="python")["values"] == pytest.approx(
        [5], abs=0.01
    )
    with pytest.raises(tablerules.RulesetError, match=r"it has secrets \(`up` is hidden\)"):
        lab.solve(refilled(build, sight="owner", deck="standard", first=9))


def test_a_solution_with_any_bit_flipped_is_made_again(build, tmp_path):
    game = refilled(build)
    clear_caches()
    expected = lab.solve(game, engine="python")["values"]
    [file] = (tmp_path / "solutions").iterdir()
    whole = file.read_bytes()
    for at in (0, len(whole) // 2, whole.rindex(b"PK\x01\x02") + 10, len(whole) - 1):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        clear_caches()
        assert lab.solve(game, engine="python")["values"] == expected
