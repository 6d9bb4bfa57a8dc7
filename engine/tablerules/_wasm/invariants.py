"""Values that never change while an executable runs, and so are constants to the translator.

This is partial evaluation. With the setup, the program and the absent log known, most loads fold to constants, and
dead-code elimination then removes all that keeps the log or serves a feature which the game doesn't use.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

from tablerules._runtime.model import slots
from tablerules._runtime.plugin_host.plugin_table import Use
from tablerules._runtime.primitives.moves import AskSite, MoveRule
from tablerules._runtime.primitives.program import Program, StrategyLine
from tablerules._runtime.state.position import Position
from tablerules._runtime.state.state import State
from tablerules._wasm.sources import is_translated

Fields = dict[tuple[type, str], Any]
"""For a class and one of its fields, the value that the field has in every instance."""


class Invariants(NamedTuple):
    """What the caller promises of the slots, which are any variable annotated `Slots`, and of some classes' fields."""

    size: int | None
    """The length of the list of slots, or None if they are `TrackedSlots`."""
    slots: dict[int, Any]
    """The value of each slot that never changes."""
    fields: Fields
    has_proxies: bool = False
    """Whether a plugin's phase may ask, and so the code may meet objects and moves that Python made in play."""

    def by_name(self) -> dict[str, Any]:
        """The value for each name of a field, where all the classes that are listed with that name agree."""
        found = {name: value for (_, name), value in self.fields.items()}
        disputed = {name for (_, name), value in self.fields.items() if value is not found[name]}
        return {name: value for name, value in found.items() if name not in disputed}

    def covers(self, cls: type, name: str) -> bool:
        return any((base, name) in self.fields for base in cls.__mro__)


def runs_natively(use: Use) -> bool:
    """Whether a step or phase is a bundled one that is translated. Such a phase never asks."""
    return is_translated(type(use.code))


def invariants_of(program: Program, more: Fields, tracked: bool, silent: Collection[int] = ()) -> Invariants:
    """Those of a plain build with no scripted dice or cards, together with the caller's own.

    `silent` has the numbers of the asks at which the game never waits.
    """
    fixed = {slots.SETUP: program.setup, slots.EVENTS: None, slots.COUNTS: None, slots.ROLLS: (), slots.STACKS: ()}
    fields: Fields = {(Position, "program"): program, (Position, "past"): None, (State, "_observers"): ()}
    lines = [line for each in program.strategies.values() for line in each]
    sites = [site for site in program.sites if site.number not in silent]
    fixed |= {program.sites[number].question: None for number in silent}
    has_proxies = any(site.question for site in sites)
    for cls, records, names in (
        (MoveRule, () if has_proxies else program.rules, ("space", "sameness", "hidden", "sifts", "chooses_cards")),
        (AskSite, sites, ("question", "answers", "mode", "lists_all")),
        (StrategyLine, lines, ("guesses",)),
    ):
        for name in names:
            if len(values := {getattr(each, name) for each in records}) == 1:
                fields[cls, name] = values.pop()
    return Invariants(None if tracked else len(program.setup.initial), fixed, fields | more, has_proxies)
