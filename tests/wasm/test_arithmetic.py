"""The arithmetic solver lists, counts and picks the same answers on both engines, however it is set up."""

from fractions import Fraction
from random import Random

import pytest

from tablerules._base.errors import PlayFault
from tablerules._runtime.arithmetic import Arithmetic, Operand
from tests.support.arithmetic_oracle import ALL, CODE, ONCE, PACK, PILES, cards
from tests.support.translated import TRAPPED, executable, natively, planted

pytestmark = [pytest.mark.needs("wasmtime"), pytest.mark.slow]

SETUPS = [
    *(PILES, CODE, ONCE, Arithmetic(), Arithmetic(("subtract",)), Arithmetic(("add", "subtract"), least=2)),
    *(Arithmetic(ALL, most=3), Arithmetic(ALL, mix=False, most=3), Arithmetic(ALL, brackets=True, most=3)),
    *(Arithmetic(("add", "multiply"), reuse=True, most=3), Arithmetic(("add", "subtract"), shortest=True)),
]
CALLER = """
from tablerules._runtime.arithmetic import Puzzle

def entry(number, items, target):
    puzzle = Puzzle(SETUPS[number], items, target)
    picked = [puzzle.pick(at) for at in range(0, puzzle.count(), 3)]
    return bool(puzzle), list(puzzle), picked, puzzle.largest()
"""


def test_the_answers_are_the_same(tmp_path, monkeypatch):
    module = planted(CALLER, tmp_path, monkeypatch)
    module.SETUPS = SETUPS
    native, rng, answered = executable(module.entry, classes=[Operand]), Random(0), 0
    # The large ones need sets of more than 62 bits.
    others = [Operand("big", "big", (90,)), Operand("B2", "B2", (70, 3)), Operand("0", "0", (0,))]
    for number in list(range(len(SETUPS))) * 12:
        items = rng.sample([*cards(PACK, high=True, triple=True), *others * 4], rng.randint(0, 5))
        target = rng.choice([rng.randint(0, 24), rng.randint(0, 24), rng.randint(60, 100), Fraction(7, 2), -3])
        try:
            expected = module.entry(number, items, target)
        except PlayFault:
            expected = TRAPPED
        assert natively(native, number, items, target) == expected, (SETUPS[number], items, target)
        answered += expected != TRAPPED and expected[0]
    assert answered > 30
    assert natively(native, 0, [Operand("Д", "Д", (3,))], 3) == TRAPPED
