"""The code generator's view of locals: what each stands for, which loop sets it, and which a formula depends on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablerules._compiler.ir.ir import Expr


class Bindings(NamedTuple):
    """The scope in which a formula is being printed: the inlined rule's arguments, and the loops around it."""

    names: Mapping[int, str]
    """What the parameters of a rule that is being written in line stand for."""
    levels: Mapping[int, int]
    """Which of the loops around sets each local, counting from 1 for the outermost."""
    depth: int
    """How many loops are around, of those that values may be kept across."""
    kept: Sequence[dict[str, str]]
    """For each of those loops, the formulas that it doesn't change, and the temporaries that keep their values."""


OUTSIDE = Bindings({}, {}, 0, ())


def is_simple(expr: Expr) -> bool:
    """Whether a formula is as cheap to read again as to keep in a temporary."""
    return expr.op in ("const", "local") or (expr.op == "load" and expr.args[0].op == "const")


class FreeLocals:
    """Finds and caches a formula's free variables: the locals that it reads and doesn't set.

    It keeps a stack of its own, since a formula may be too deep for recursion.
    """

    def __init__(self, traced: bool) -> None:
        self._traced = traced
        self._found: dict[Expr, frozenset[int]] = {}

    def __call__(self, root: Expr) -> frozenset[int]:
        found, waiting = self._found, [root]
        while root not in found:
            expr = waiting[-1]
            args = [expr.args[self._traced]] if expr.op == "either" else expr.args
            if unseen := [arg for arg in args if arg not in found]:
                waiting += unseen
                continue
            free = frozenset([expr.value] if expr.op == "local" else ()).union(*(found[arg] for arg in args))
            found[waiting.pop()] = free.difference(*(arg.value for arg in args if arg.op == "for"))
        return found[root]
