"""Games made up at random from steps that move cards and dice between things with every kind of visibility."""

from random import Random

import pytest

from tablerules.testing._conformance import conformance

GAME = """\
game: made-up
players: 2-3
decks:
  small: {{each: {{rank: [1, 2, 3, 4, 5, 6], suit: [red, blue, green]}}, packs: {packs}}}
table:
  stock: {{pile: small, refill: {{from: open, keep: 1}}}}
  open: {{pile: empty, seen_by: all}}
  blind: {{pile: empty}}
  noted: {{start: none, holds: card}}
  cup: {{dice: 3d6}}
  kept: {{dice: 0d6}}
player:
  hand: {{pile: empty}}
  grid: {{pile: empty, seen_by: nobody}}
  laid: {{pile: empty, seen_by: all}}
  own: {{dice: 2d6, seen_by: owner}}
  word: {{start: 1, seen_by: owner, one_of: [1, 2, 3]}}
phases:
  game:
    - shuffle: stock
    - {{deal: 3, from: stock, to: players.hand}}
    - {{deal: 2, from: stock, to: players.grid}}
    - {{turns: turn, times: 14}}
  turn:
    - {{ask: {ask}, optional: true}}
moves:
"""
PILES = ["stock", "open", "blind", "me.hand", "me.left.hand", "me.grid", "me.left.grid", "me.laid"]
MOVES = [
    "do: [{deal: 1, from: A, to: B}]",
    "do: [{deal: 2, from: A, to: B}]",
    "do: [{move: A, to: B}]",
    "do: [{shuffle: A}]",
    "do: [{exchange: A, with: B}]",
    "do: [{rotate: players.hand}]",
    "do: [{gather: stock, from: A}, {shuffle: stock}]",
    "do: [{reveal: A, to: me}]",
    "choose: {c: {one_of: A}}, do: [{move: c, to: B}]",
    "choose: {c: {one_of: A}}, secret: true, do: [{move: c, to: B}]",
    "choose: {c: {one_of: A}}, do: [{reveal: c}]",
    "choose: {c: {one_of: A}}, do: [{reveal: c, to: me.left}]",
    "choose: {c: {one_of: A}}, do: [{set: noted = c}]",
    "choose: {c: {some_of: A, at_most: 2}}, do: [{move: c, to: B}]",
    "choose: {c: {one_of: A}, d: {one_of: B}}, do: [{exchange: c, with: d}]",
    "do: [{roll: me.own}]",
    "do: [{reveal: me.own, to: me.left}]",
    "do: [{roll: cup}]",
    "choose: {d: {some_of: cup}}, do: [{move: d, from: cup, to: kept}]",
    "do: [{gather: cup}]",
    "choose: {n: {one_of: 1 to 3}}, secret: true, do: [{set: me.word = n}]",
]


def made_up(seed):
    rng = Random(seed)
    ask = ("me", "me", "me", "players, race: true", "players, sealed: true")[seed % 5]
    text = GAME.format(packs=rng.choice([1, 2]), ask=ask)
    # Two sealed moves could take the same die, which would be the game's own fault.
    moves = [move for move in MOVES if not ("sealed" in ask and "kept" in move)]
    for name, move in zip(("alpha", "beta", "gamma", "delta"), rng.sample(moves, 4), strict=True):
        first, second = rng.sample(PILES, 2)
        text += f"  {name}: {{during: turn, {move.replace('A', first).replace('B', second)}}}\n"
    return text


@pytest.mark.slow(but=["6"])
@pytest.mark.parametrize("seed", [*range(20), 41, 91])
def test_a_made_up_game_conforms(build, seed):
    report = conformance(build(made_up(seed)), 2, seed=seed)
    assert not report.problems, "\n".join(
        [made_up(seed).partition("\nmoves:\n")[2], *map(str, report.problems.values())]
    )
