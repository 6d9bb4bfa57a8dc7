"""Exact fractions as pairs in lowest terms, which are several times quicker to make and hash than `Fraction`."""

from __future__ import annotations

from collections.abc import Collection
from math import gcd

from tablerules._base import limits

__translated__ = True  # To WebAssembly: see docs/native.md.

Ratio = tuple[int, int]
ZERO: Ratio = (0, 1)
_HUGE = 10**limits.DIGITS


def ratio(top: int, bottom: int) -> Ratio:
    """The fraction in lowest terms, with a positive denominator."""
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return top // common, bottom // common


def combine(lefts: Collection[Ratio], sign: str, rights: Collection[Ratio]) -> set[Ratio]:
    """Every value of `left sign right`, for a left and a right from these, leaving out division by zero."""
    if sign == "+":
        return {ratio(a * d + c * b, b * d) for a, b in lefts for c, d in rights}
    if sign == "-":
        return {ratio(a * d - c * b, b * d) for a, b in lefts for c, d in rights}
    if sign == "*":
        return {ratio(a * c, b * d) for a, b in lefts for c, d in rights}
    return {ratio(a * d, b * c) for a, b in lefts for c, d in rights if c}


def is_huge(value: Ratio) -> bool:
    return abs(value[0]) >= _HUGE or value[1] >= _HUGE


def show(value: Ratio) -> str:
    return str(value[0]) if value[1] == 1 else f"{value[0]}/{value[1]}"
