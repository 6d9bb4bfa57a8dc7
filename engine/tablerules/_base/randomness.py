"""Counter-based random streams, which copy for free and give the same draws on every platform.

A stream is two neighbouring slots of a list: how many bytes it has used, and the digest that it is reading. Saved games
depend on every draw made here, so the golden tests pin them.

Each 64-byte block is the BLAKE2b digest of the seed, the stream's slot and the block's number. Bounded draws use
rejection sampling, so they have no modulo bias. `v` is always the game's list of slots.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import Any, TypeVar

from tablerules._base.value_types import Slots

__translated__ = True  # To WebAssembly: see docs/native.md.

T = TypeVar("T")
Draw = Callable[[int | Sequence[int]], int]
"""Gives a number below a bound; or, given some weights, the index of one."""

SEED = 0
"""The slot that holds the seed, as bytes; or else a `Draw`, which then stands in for streams that are unused."""
_FAIR = [0, *(256 - 256 % bound for bound in range(1, 257))]
"""For each bound, how many of a byte's values it shares out evenly."""
_MASK = (1 << 62) - 1
_FACTOR, _STEP = 6364136223846793005 & _MASK, 1442695040888963407
"""Knuth's, for MMIX."""
_SCRAMBLE = 0x9E3779B97F4A7C15 & _MASK


def seed_bytes(seed: object) -> bytes:
    return str(seed).encode("utf-8", "replace")


def _digest(seed: bytes, stream: int, block: int) -> bytes:
    return blake2b(b"%b/%d/%d" % (seed, stream, block)).digest()


def below(v: Slots, stream: int, bound: int) -> int:
    """An unbiased draw from `range(bound)`, by rejection sampling. `stream` is the first of the stream's slots."""
    if bound > 256:
        return v[SEED](bound) if callable(v[SEED]) else _below_large(v, stream, bound)
    while True:
        used = v[stream]
        if not used & 63:
            if callable(v[SEED]):
                return v[SEED](bound)
            v[stream + 1] = _digest(v[SEED], stream, used >> 6)
        v[stream] = used + 1
        byte = v[stream + 1][used & 63]
        if byte < _FAIR[bound]:
            return byte % bound


def _below_large(v: Slots, stream: int, bound: int) -> int:
    size = (bound.bit_length() + 7) // 8
    fair = 256**size - 256**size % bound
    while True:
        draw = int.from_bytes(bytes(below(v, stream, 256) for _ in range(size)), "big")
        if draw < fair:
            return draw % bound


def shuffle(v: Slots, stream: int, items: list[Any]) -> None:
    """Fisher-Yates, in place. It draws just as `below` would, but reads each digest straight through."""
    last = len(items) - 1
    singly = 0 if callable(v[SEED]) else 255
    while last > singly:
        other = below(v, stream, last + 1)
        items[last], items[other] = items[other], items[last]
        last -= 1
    used = v[stream]
    while last > 0:
        if not used & 63:
            v[stream + 1] = _digest(v[SEED], stream, used >> 6)
        for byte in v[stream + 1][used & 63 :]:
            used += 1
            if byte < _FAIR[last + 1]:
                other = byte % (last + 1)
                items[last], items[other] = items[other], items[last]
                last -= 1
                if not last:
                    break
    v[stream] = used


def enumerate_draws(run: Callable[[Draw], T]) -> Iterator[tuple[int, int, T]]:
    """Enumerate the outcomes of a random function, by running it once for each possible sequence of draws.

    Yields `(ways, among, result)`, where that sequence has probability `ways / among`. This is a depth-first walk of
    the tree of draws: each run replays the last one's draws, with the deepest that has an untried value advanced.
    """
    path = _Path()
    draw = path.draw
    while True:
        path.depth, path.ways, path.among = 0, 1, 1
        result = run(draw)
        yield path.ways, path.among, result
        while path.draws and path.draws[-1][0] + 1 == path.draws[-1][1]:
            path.draws.pop()
        if not path.draws:
            return
        path.draws[-1][0] += 1


class _Path:
    """The current path through the tree of draws, and its probability `ways / among`."""

    def __init__(self) -> None:
        self.draws: list[list[int]] = []
        """For each, what it gives this time and how many things it could."""
        self.depth = self.ways = self.among = 0

    def draw(self, odds: int | Sequence[int]) -> int:
        if self.depth == len(self.draws):
            self.draws.append([0, odds if isinstance(odds, int) else len(odds)])
        index, self.depth = self.draws[self.depth][0], self.depth + 1
        if isinstance(odds, int):
            self.among *= odds
        else:
            self.ways, self.among = self.ways * odds[index], self.among * sum(odds)
        return index


class Stream(random.Random):
    """The bots' random generator: a 62-bit linear congruential generator (LCG).

    Unlike Python's Mersenne Twister it costs little to seed, and it runs in the WebAssembly back end.
    """

    __slots__ = ("state",)
    gauss_next = None

    def __init__(self, seed: Any = 0) -> None:
        self.seed(seed)

    def seed(self, a: Any = 0, version: int = 2) -> None:
        """Start the stream from a seed, which is scrambled so that neighbouring seeds give unrelated streams."""
        mixed = ((a if isinstance(a, int) else key(a)) * _SCRAMBLE + _STEP) & _MASK
        mixed = ((mixed ^ mixed >> 31) * _FACTOR) & _MASK
        self.state: int = mixed ^ mixed >> 29

    def random(self) -> float:
        state = self.state = (self.state * _FACTOR + _STEP) & _MASK
        return (state >> 9) * 2.0**-53

    def getrandbits(self, k: int) -> int:
        found = 0
        while k > 0:
            self.state = (self.state * _FACTOR + _STEP) & _MASK
            found, k = found << min(k, 30) | self.state >> 62 - min(k, 30), k - 30
        return found

    def getstate(self) -> tuple[Any, ...]:
        return self.state, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.state, self.gauss_next = state

    def __copy__(self) -> Stream:
        other = Stream()
        other.state = self.state
        return other


def key(name: object) -> int:
    """A 56-bit hash of a value's text. Unlike `hash`, it is the same in every process."""
    return int.from_bytes(blake2b(seed_bytes(name)).digest()[:7], "big")


def generator(seed: int | str, purpose: str) -> Stream:
    """A generator for one bot or one race, independent of the dice and the shuffles."""
    return Stream(key(seed) ^ key(purpose))
