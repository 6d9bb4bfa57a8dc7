"""The modifier cards that may end an answer, and the totals that each choice of them turns into the target."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from tablerules._runtime.arithmetic.model import MODIFIERS, Arithmetic, Stock, WorkMeter
from tablerules._runtime.arithmetic.ratios import Ratio, is_huge, ratio

__translated__ = True  # To WebAssembly: see docs/native.md.


class Ending(NamedTuple):
    """The modifier cards, such as one that doubles, which follow the total in an answer."""

    labels: tuple[str, ...]
    needs: dict[Ratio, str]
    """Each total that works, with the signs to write before the labels."""


@lru_cache(maxsize=256)
def endings(setup: Arithmetic, stock: Stock, target: Ratio, most: int) -> tuple[Ending, ...]:
    """Every combination of up to `most` modifier cards that can be used together, the empty one first."""
    meter = WorkMeter(setup)
    # A reading is the factor so far and, where they can't be mixed, the modifier that it is bound to.
    found: list[tuple[tuple[str, ...], dict[tuple[Ratio, str], str]]] = [((), {((1, 1), ""): ""})]
    for kind, count in stock:
        for labels, readings in found[:]:
            for _ in range(min(count, most - len(labels))):
                meter.spend((20 + len(labels)) * len(readings) * len(kind.modifiers))
                labels, readings = (*labels, kind.label), _further(readings, kind.modifiers, setup.mix)
                if not readings:
                    break
                found.append((labels, readings))
    top, bottom = target
    return tuple(
        Ending(labels, {ratio(top * down, bottom * up): signs for ((up, down), _), signs in readings.items()})
        for labels, readings in found
    )


def _further(
    readings: dict[tuple[Ratio, str], str], modifiers: tuple[str, ...], mix: bool
) -> dict[tuple[Ratio, str], str]:
    further: dict[tuple[Ratio, str], str] = {}
    for ((top, bottom), bound), signs in readings.items():
        for name in modifiers:
            up, down = MODIFIERS[name].numerator, MODIFIERS[name].denominator
            factor = ratio(top * up, bottom * down)
            if bound in ("", name) and not is_huge(factor):
                further.setdefault((factor, "" if mix else name), signs + ("*" if up > down else "/"))
    return further
