"""Sorting, extremes, and what is used of `itertools` and `functools`."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator
from typing import Any

from tablerules._wasm.stdlib import raw
from tablerules._wasm.stdlib.raw import replaces

__translated__ = True

Value = Any
_RUN = 32


@replaces(sorted)
def in_order(items: Value, key: Value = None, reverse: bool = False) -> list[Value]:
    """A stable merge sort, of short runs that are first sorted by insertion."""
    found = list(items)[::-1] if reverse else list(items)
    keys, size = found[:] if key is None else [key(each) for each in found], len(found)
    raw.sort_runs(found, keys, _RUN)
    width = _RUN
    while width < size:
        found, keys = _merged(found, keys, width)
        width *= 2
    return found[::-1] if reverse else found


def _merged(items: list[Value], keys: list[Value], width: int) -> tuple[list[Value], list[Value]]:
    found, ranks = items[:], keys[:]
    for first in range(0, len(items), 2 * width):
        left, right, middle, end = first, first + width, first + width, min(first + 2 * width, len(items))
        for to in range(first, end):
            if right < end and (left == middle or keys[right] < keys[left]):
                found[to], ranks[to] = items[right], keys[right]
                right += 1
            else:
                found[to], ranks[to] = items[left], keys[left]
                left += 1
    return found, ranks


@replaces(max)
def largest(items: Value, key: Value = None, default: Value = ...) -> Value:
    best = top = raw.unset()
    for each in items:
        rank = each if key is None else key(each)
        if best is raw.unset() or rank > top:
            best, top = each, rank
    return _or_else(best, default)


@replaces(min)
def smallest(items: Value, key: Value = None, default: Value = ...) -> Value:
    best = top = raw.unset()
    for each in items:
        rank = each if key is None else key(each)
        if best is raw.unset() or rank < top:
            best, top = each, rank
    return _or_else(best, default)


def _or_else(found: Value, default: Value) -> Value:
    if found is not raw.unset():
        return found
    assert default is not ...
    return default


@replaces(sum)
def total(items: Value) -> Value:
    return sum(each for each in items)


@replaces(any)
def some(items: Value) -> bool:
    return any(each for each in items)


@replaces(all)
def every(items: Value) -> bool:
    return all(each for each in items)


@replaces(reversed)
def backwards(items: Value) -> list[Value]:
    return list(items)[::-1]


@replaces(iter)
def iterator(items: Value) -> Value:
    if raw.is_generator(items):
        return items
    return _one_by_one(items) if isinstance(items, tuple | list | set | dict) else iterator(items.__iter__())


def _one_by_one(items: Value) -> Iterator[Value]:
    yield from items


@replaces(next)
def following(items: Value, default: Value = ...) -> Value:
    return _or_else(raw.resume(items), default)


@replaces(itertools.islice)
def first_few(items: Value, count: int) -> Iterator[Value]:
    if count > 0:
        for taken, each in enumerate(items, 1):
            yield each
            if taken == count:
                return


@replaces(itertools.chain.from_iterable)
def chained(lists: Value) -> Value:
    if raw.is_generator(lists) or any(raw.is_generator(items) for items in lists):
        return _chained_lazily(lists)
    found: list[Value] = []
    for items in lists:
        found += items
    return found


def _chained_lazily(lists: Value) -> Iterator[Value]:
    for items in lists:
        yield from items


@replaces(itertools.product)
def pairs(firsts: Value, seconds: Value) -> list[Value]:
    return [(first, second) for first in firsts for second in seconds]


@replaces(itertools.combinations)
def combinations(among: Value, size: int) -> Iterator[Value]:
    items, places = tuple(among), list(range(size))
    if not size:
        yield ()
    while 0 < size <= len(items):
        for at in range(places[-1], len(items)):
            places[size - 1] = at
            yield raw.picked(items, places)
        last = size - 2
        while last >= 0 and places[last] == len(items) - size + last:
            last -= 1
        if last < 0:
            return
        places[last] += 1
        for later in range(last + 1, size):
            places[later] = places[later - 1] + 1


def zipped(rows: Value) -> list[Value]:
    """`zip(*rows)`, if they are all of one length."""
    assert all(len(row) == len(rows[0]) for row in rows)
    return [tuple([row[at] for row in rows]) for at in range(len(rows[0]) if rows else 0)]


@replaces(functools.partial)
def partial(function: Value, *given: Value) -> Value:
    return lambda *more: function(*given, *more)


@replaces(functools.reduce)
def reduced(function: Value, items: Value, first: Value) -> Value:
    for each in items:
        first = function(first, each)
    return first
