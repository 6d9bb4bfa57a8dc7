"""Fractions, and what is used of `math`. A fraction that is whole is always made a whole number."""

from __future__ import annotations

import math
import operator
import statistics
from fractions import Fraction
from functools import reduce
from typing import Any

from tablerules._wasm import layout
from tablerules._wasm.stdlib import raw
from tablerules._wasm.stdlib.raw import replaces

__translated__ = True

Value = Any
_ZERO = ord("0")


class IntMethods:
    @property
    def numerator(self) -> Value:
        return self

    denominator = 1

    def bit_count(self: Value) -> int:
        assert self >= 0
        return raw.bit_count(self) if raw.is_small(self) else sum(map(raw.bit_count, _parts(self)))

    def bit_length(self) -> int:
        return raw.bit_length(self)


class FractionFields:
    __slots__ = ("numerator", "denominator")


def _parts(number: Value) -> Value:
    return raw.retagged(number, layout.TUPLE)


@replaces(int.bit_count)
def bit_count(number: Value) -> int:
    return number.bit_count()


@replaces(int.from_bytes)
def from_bytes(data: Value, order: str) -> int:
    number = 0
    for byte in data if order == "big" else data[::-1]:
        number = number << 8 | byte
    return number


@replaces(Fraction)
def fraction(top: Value, bottom: Value) -> Value:
    if not (raw.is_small(top) and raw.is_small(bottom)):
        top, bottom = (
            _small(top.numerator) * _small(bottom.denominator),
            _small(top.denominator) * _small(bottom.numerator),
        )
    assert bottom
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return top // common if bottom == common else raw.retagged((top // common, bottom // common), layout.FRACTION)


@replaces(math.gcd)
def gcd(a: int, b: int) -> int:
    """Euclid's algorithm."""
    common, rest = abs(a), abs(b)
    while rest:
        common, rest = rest, common % rest
    return common


def _small(number: Value) -> int:
    assert raw.is_small(number)
    return number


def _over_one(a: Value, b: Value) -> tuple[int, int, int]:
    """Both numerators, over one denominator."""
    under_a, under_b = _small(a.denominator), _small(b.denominator)
    return _small(a.numerator) * under_b, _small(b.numerator) * under_a, under_a * under_b


def add(a: Value, b: Value) -> Value:
    first, second, under = _over_one(a, b)
    return fraction(first + second, under)


def multiply(a: Value, b: Value) -> Value:
    return fraction(_small(a.numerator) * _small(b.numerator), _small(a.denominator) * _small(b.denominator))


def floor_divide(a: Value, b: Value) -> int:
    first, second, _ = _over_one(a, b)
    return first // second


def modulo(a: Value, b: Value) -> Value:
    if isinstance(a, bytes):
        return a.formatted(b)  # type: ignore[attr-defined]
    first, second, under = _over_one(a, b)
    return fraction(first % second, under)


def order(a: Value, b: Value) -> int:
    if isinstance(a, int) and isinstance(b, int):
        if raw.is_small(a) or raw.is_small(b):
            return -_sign(b) if raw.is_small(a) else _sign(a)
        if _sign(a) != _sign(b):
            return _sign(a)
        own, other = _parts(a)[::-1], _parts(b)[::-1]  # The limbs, most significant first.
        if len(own) != len(other):
            return _sign(a) if len(own) > len(other) else -_sign(a)
        return (own > other) - (own < other)
    first, second, _ = _over_one(a, b)
    return (first > second) - (first < second)


def _sign(wide: Value) -> int:
    return -1 if _parts(wide)[-1] < 0 else 1


def truncated(number: Value) -> int:
    if isinstance(number, str):
        digits = [point - _ZERO for point in _parts(number)]
        assert digits and all(0 <= digit <= 9 for digit in digits)
        return reduce(lambda found, digit: 10 * found + digit, digits, 0)
    return ceiling(number) if _small(number.numerator) < 0 else math.floor(number)


def power(number: int, times: int) -> int:
    assert raw.is_small(number) and times >= 0
    return product([number] * times)


@replaces(math.ceil)
def ceiling(number: Value) -> int:
    return -math.floor(-number)


@replaces(abs)
def absolute(number: Value) -> Value:
    return -number if number < 0 else number + 0


@replaces(divmod)
def divided(a: Value, b: Value) -> Value:
    return a // b, a % b


@replaces(operator.or_)
def either(a: Value, b: Value) -> Value:
    return a | b


@replaces(math.prod)
def product(numbers: Value) -> Value:
    found = 1
    for each in numbers:
        found *= each
    return found


_ROWS = 16
_PASCAL = [math.comb(among, taken) for among in range(_ROWS) for taken in range(_ROWS)]


@replaces(math.comb)
def choices(among: int, taken: int) -> int:
    assert among >= 0 and taken >= 0
    if among < _ROWS and taken < _ROWS:
        return _PASCAL[among * _ROWS + taken]
    found = 1
    for done in range(min(taken, among - taken)):
        found = found * (among - done) // (done + 1)
    return found if taken <= among else 0


@replaces(math.fsum)
def exact_sum(numbers: Value) -> float:
    """Shewchuk's method: the sum so far is kept as floats that don't overlap, smallest first, and is rounded once."""
    parts: list[float] = []
    for each in numbers:
        carried, kept = float(each), 0
        assert abs(carried) < 1e300
        for part in parts:
            carried, lost = _two_sum(carried, part)
            if lost:
                parts[kept] = lost
                kept += 1
        raw.shorten(parts, kept)
        parts.append(carried)
    found, lost = 0.0, 0.0
    while parts and not lost:
        found, lost = _two_sum(found, parts.pop())
    # If that was a tie, what is left breaks it.
    leans = bool(parts) and (parts[-1] < 0 if lost < 0 else parts[-1] > 0)
    return found + 2.0 * lost if leans and (found + 2.0 * lost) - found == 2.0 * lost else found


def _two_sum(a: float, b: float) -> tuple[float, float]:
    """The rounded sum, and what the rounding lost."""
    both = float(a) + b
    part = float(both) - a
    return both, (a - (float(both) - part)) + (float(b) - part)


@replaces(statistics.fmean)
def mean(numbers: Value) -> float:
    return exact_sum(numbers) / len(numbers)
