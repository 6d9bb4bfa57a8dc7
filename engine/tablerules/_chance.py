"""Counter-based random streams, which copy for free and give the same draws on every platform.

A stream is two neighbouring slots of a list: how many bytes it has used, and the digest that it is reading. Saved games
depend on every draw made here, so the golden tests pin them.
"""

from __future__ import annotations

import random
from hashlib import blake2b
from typing import Any

SEED = 0
"""The slot that holds the seed, as bytes."""
_FAIR = [0, *(256 - 256 % bound for bound in range(1, 257))]
"""For each bound, how many of a byte's values it shares out evenly."""


def seed_bytes(seed: int | str) -> bytes:
    return str(seed).encode("utf-8", "replace")


def _digest(seed: bytes, stream: int, block: int) -> bytes:
    return blake2b(b"%b/%d/%d" % (seed, stream, block)).digest()


def below(v: list[Any], stream: int, bound: int) -> int:
    """An unbiased draw from `range(bound)`."""
    if bound > 256:
        return _below_large(v, stream, bound)
    while True:
        used = v[stream]
        v[stream] = used + 1
        if not used & 63:
            v[stream + 1] = _digest(v[SEED], stream, used >> 6)
        byte = v[stream + 1][used & 63]
        if byte < _FAIR[bound]:
            return byte % bound


def _below_large(v: list[Any], stream: int, bound: int) -> int:
    size = (bound.bit_length() + 7) // 8
    fair = 256**size - 256**size % bound
    while True:
        draw = int.from_bytes(bytes(below(v, stream, 256) for _ in range(size)), "big")
        if draw < fair:
            return draw % bound


def shuffle(v: list[Any], stream: int, items: list[Any]) -> None:
    """Fisher-Yates, in place. It draws just as `below` would, but reads each digest straight through."""
    last = len(items) - 1
    while last > 255:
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


def generator_seed(seed: int | str, purpose: str) -> int:
    return int.from_bytes(blake2b(seed_bytes(f"{seed}/{purpose}"), digest_size=8).digest(), "big")


def generator(seed: int | str, purpose: str) -> random.Random:
    """A generator for one bot or one race, independent of the dice and the shuffles."""
    return random.Random(generator_seed(seed, purpose))
