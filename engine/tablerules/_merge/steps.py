"""Steps and their addresses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tablerules._errors import did_you_mean, fault
from tablerules._merge.layers import Layer
from tablerules._read import access
from tablerules._read.nodes import Map, Node, Scalar

_NOT_VERBS = {
    *("about", "if", "then", "else", "do", "in", "from", "to", "with", "by", "as", "among", "count", "except"),
    *("while", "until", "times", "rounds", "moves", "optional", "race", "sealed"),
}
_BODIES = ("then", "else", "do", "repeat", "turns", "each")
_ORDINAL = re.compile(r"(?:^|\s)(\d{1,6})(?:st|nd|rd|th)$")


def verb_of(step: Map) -> str:
    """A step's verb. `if` is the verb only where there is no other."""
    return next((key for key in step.entries if key not in _NOT_VERBS), "if")


@dataclass(eq=False)
class Address:
    """A step as it was first written, and the node that now stands for it."""

    owner: str
    verb: str
    value: str
    layer: Layer
    node: Map = field(repr=False)
    edits: list[tuple[Layer, Node]] = field(default_factory=list, repr=False)
    replaced: bool = False


def steps_in(node: Node | None, owner: str) -> Iterator[tuple[str, Map]]:
    """Every step of a list, at any depth and in written order, with the phase or move that it belongs to."""
    for step in access.items(node):
        if isinstance(step, Map):
            yield owner, step
            for key, value in step.entries.items():
                if key in _BODIES:
                    yield from steps_in(value, owner)
                elif key == "moves" and isinstance(value, Map):
                    yield from _steps_of_each(value)


def all_steps(document: Map) -> Iterator[tuple[str, Map]]:
    for key in ("phases", "moves", "triggers"):
        yield from _steps_of_each(access.section(document, key))
    if isinstance(series := document.get("series"), Map):
        yield from steps_in(series.get("after_game"), "series")


def _steps_of_each(definitions: Map) -> Iterator[tuple[str, Map]]:
    for name, definition in definitions.entries.items():
        if isinstance(definition, Map):
            yield from steps_in(definition.get("do"), name)
            yield from steps_in(definition.get("if_wrong"), name)


class Addresses:
    """Every step that any of the files wrote."""

    def __init__(self) -> None:
        self.all: list[Address] = []
        self._by_verb: dict[tuple[str, str], list[Address]] = {}

    def stamp(self, steps: Iterator[tuple[str, Map]], layer: Layer) -> None:
        for owner, step in steps:
            if step.tag is None:
                verb = verb_of(step)
                value = step.get(verb)
                written = " ".join(value.text.split()) if isinstance(value, Scalar) else ""
                step.tag = Address(owner, verb, written, layer, step)
                self.all.append(step.tag)
                self._by_verb.setdefault((owner, verb), []).append(step.tag)

    def find(self, written: Scalar, asker: Layer, live: set[Address]) -> list[Address]:
        """The steps that an address fits. Without `*`, only those that the asking file can know of."""
        owner, _, rest = (part.strip() for part in written.text.partition("/"))
        verb, _, start = " ".join(rest.split()).partition(" ")
        several = owner == "*" or start.endswith("*")
        start = start.removesuffix("*").strip()
        ordinal = _ORDINAL.search(start)
        start = start[: ordinal.start()] if ordinal else start
        pool = [a for a in self.all if a.verb == verb] if owner == "*" else self._by_verb.get((owner, verb), [])
        fits = [a for a in pool if a.value.startswith(start) and (several or asker.knows(a.layer))]
        if ordinal:
            fits = fits[int(ordinal[1]) - 1 :][:1]
        elif several:
            fits = [a for a in fits if a in live]
        elif len(fits) > 1:
            fits = [a for a in fits if a in live] or fits
            fits = [a for a in fits if a.value == start and start] or fits
        if not fits:
            known = [self.name(a) for a in self.all if asker.knows(a.layer) and a in live]
            near = [name for name in known if name.startswith(f"{owner}/")]
            message = f"this game has no `{verb}` step" if owner == "*" else f"no step has the address `{written.text}`"
            hint = f"the steps there are {', '.join(near)}" if near else did_you_mean(written.text, known)
            raise fault(message, written.place, hint or "`tablerules show GAME --flow` lists the addresses")
        if len(fits) > 1 and not several:
            hint = f"say which: {', '.join(map(self.name, fits))}; or end it with ` *` for all of them"
            raise fault(f"`{written.text}` fits {len(fits)} steps", written.place, hint)
        return fits

    def name(self, address: Address) -> str:
        """The shortest address that fits this step alone."""
        short = f"{address.owner}/{address.verb}"
        peers = [a for a in self._by_verb[address.owner, address.verb] if address.layer.knows(a.layer)]
        if len(peers) == 1:
            return short
        first_word = address.value.partition(" ")[0]
        if first_word and sum(a.value.startswith(first_word) for a in peers) == 1:
            return f"{short} {first_word}"
        place = peers.index(address) + 1
        ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        return f"{short} {place}{ending}"
