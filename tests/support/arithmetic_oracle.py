"""Hands for the tests, and a brute force that shares nothing with the solver."""

import operator
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product

from tablerules._runtime.arithmetic import Arithmetic, Operand

ALL = ("add", "subtract", "multiply", "divide")
PILES = Arithmetic(("add", "subtract"), mix=False)
CODE = Arithmetic(ALL, brackets=True, reuse=True, shortest=True)
ONCE = Arithmetic(ALL, brackets=True, shortest=True)
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = [rank + suit for rank in RANKS for suit in "SHDC"]
DO = {"add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "divide": operator.truediv}
FACTOR = {"double": 2, "halve": Fraction(1, 2), "triple": 3, "third": Fraction(1, 3)}


def cards(names, high=False, triple=False):
    found = []
    for name in names.split() if isinstance(names, str) else names:
        rank = name.rstrip("SHDC")
        if rank == "K":
            found.append(Operand(rank, name, (), ("double", "halve", "triple") if triple else ("double", "halve")))
        elif rank == "JK":
            found.append(Operand(rank, name, tuple(range(1, 13))))
        else:
            found.append(Operand(rank, name, (1, 14) if rank == "A" and high else (RANKS.index(rank) + 1,)))
    return found


def faces(*numbers):
    return [Operand(str(number), str(number), (number,)) for number in numbers]


def apply(names, lefts, rights):
    return {DO[name](a, b) for name in names for a in lefts for b in rights if b or name != "divide"}


@cache
def in_order(row, names, brackets):
    """All that the numbers make in this order."""
    if len(row) == 1:
        return {Fraction(value) for value in row[0]}
    made = set()
    for cut in range(1, len(row)) if brackets else [len(row) - 1]:
        made |= apply(names, in_order(row[:cut], names, brackets), in_order(row[cut:], names, brackets))
    return made


@cache
def totals(numbers, names, brackets):
    if set(names) <= {"add", "subtract"} and not brackets:
        rows = {(numbers[at], *numbers[:at], *numbers[at + 1 :]) for at in range(len(numbers))}
    else:
        rows = set(permutations(numbers))
    return set().union(*(in_order(row, names, brackets) for row in rows))


def makes(setup, chosen, target):
    numbers = tuple(sorted(item.values for item in chosen if not item.modifiers))
    for meanings in product(*(item.modifiers for item in chosen if item.modifiers)) if numbers else ():
        if setup.mix or len(set(meanings)) < 2:
            goal = Fraction(target)
            for name in meanings:
                goal /= FACTOR[name]
            for names in [setup.operators] if setup.mix else [(name,) for name in setup.operators]:
                if goal in totals(numbers, names, setup.brackets):
                    return True
    return False


def brute_force(setup, items, target):
    """Every combination of labels that makes the target."""
    choose = combinations_with_replacement if setup.reuse else combinations
    sizes = range(setup.least, (setup.most or len(items)) + 1)
    tried = {tuple(sorted(item.label for item in chosen)): chosen for size in sizes for chosen in choose(items, size)}
    return {labels for labels, chosen in tried.items() if makes(setup, chosen, target)}
