"""No loop can hang the program, whatever it does each time round."""

import pytest

import tablerules
from tablerules._base import limits

GAME = """
game: g
players: 2
decks: {pack: {from: standard, packs: 190}}
table:
  stock: {pile: pack}
  other: {pile: empty}
  dice: {dice: 1000d6}
  aside: {dice: 0d6}
  long: {start: 1 to 50000, seen_by: nobody}
  n: 0
phases:
  game:
    - roll: dice
    - repeat: [set: n += 1, STEPS]
      until: n == 2000
"""


@pytest.mark.slow(but=["{move: top(stock), to: stock, bottom: true}"])
@pytest.mark.parametrize(
    "steps",
    [
        "{deal: all, from: dice, to: aside}, gather: dice",
        "{move: dice, from: dice, to: aside}, {move: aside, from: aside, to: dice}",
        "reveal: long",
        "say: '{long}'",
        "{exchange: stock, with: other}",
        "{exchange: top(stock), with: first(stock)}",
        "reveal: stock",
        "{move: top(stock), to: stock, bottom: true}",
    ],
)
def test_work_on_many_pieces_is_counted(build, monkeypatch, steps):
    """Two thousand passes would be well within the limit if each were as cheap as it is with a few pieces."""
    monkeypatch.setattr(limits, "WORK", 4_000_000)
    with pytest.raises(tablerules.RulesetError, match="never to end"):
        build(GAME.replace("STEPS", steps)).start()


def test_first_values_share_one_allowance(build):
    things = ", ".join(f"x{number}: {{start: 1 to 100000}}" for number in range(400))
    with pytest.raises(tablerules.RulesetError, match="limit on work"):
        build(f"game: g\nplayers: 2\nplayer: {{{things}}}\nphases: {{game: []}}\n").start()
