"""Strings, which are sequences of code points natively, and the bytes that random streams are hashed from."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tablerules._wasm import layout
from tablerules._wasm.stdlib import raw
from tablerules._wasm.stdlib.raw import replaces

__translated__ = True

Value = Any
_SPACES = frozenset(point for point in range(0x3001) if chr(point).isspace())
_PERCENT = ord("%")


def _points(text: Value) -> Value:
    assert isinstance(text, str | bytes)
    return raw.retagged(text, layout.TUPLE)


def _text(points: Value) -> Value:
    return raw.retagged(points, layout.TEXT)


class StrMethods:
    def __iter__(self) -> Iterator[Value]:
        for point in _points(self):
            yield _text((point,))

    def __contains__(self, letter: Value) -> bool:
        [point] = _points(letter)
        return point in _points(self)

    def join(self, texts: Value) -> Value:
        points: list[int] = []
        for at, each in enumerate(texts):
            if at:
                points += _points(self)
            points += _points(each)
        return _text(points)

    def split(self) -> list[Value]:
        words, points, start = [], _points(self), 0
        for at, point in enumerate(points):
            if point in _SPACES:
                if at > start:
                    words.append(_text(points[start:at]))
                start = at + 1
        return words + [_text(points[start:])] if start < len(points) else words

    def encode(self, *_: Value) -> Value:
        assert all(point < 128 for point in _points(self))
        return raw.retagged(self, layout.BYTES)


class BytesMethods:
    def formatted(self, values: Value) -> Value:
        """For `%b` and `%d`."""
        points: list[int] = []
        used, is_hole = 0, False
        for point in _points(self):
            if is_hole:
                points += _points(values[used] if isinstance(values[used], bytes) else str(values[used]))
                used += 1
            elif point != _PERCENT:
                points.append(point)
            is_hole = point == _PERCENT
        return raw.retagged(points, layout.BYTES)

    def digest(self) -> Value:
        return self


@replaces(hashlib.blake2b)
def hashed(data: Value) -> Value:
    return raw.blake2b(data)


@replaces(str)
def written(value: Value) -> Value:
    if raw.is_small(value):
        return raw.digits(value)
    if isinstance(value, str):
        return value
    if isinstance(value, Fraction):
        return f"{value.numerator}/{value.denominator}"
    return value.__str__()
