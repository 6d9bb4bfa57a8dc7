"""Works out who starts, by a static walk of a game's steps as far as its first turn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tablerules._compiler.english.meanings import Meaning, Meanings
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_assignment
from tablerules._syntax.parse.nodes import Map, Node, Scalar

UNLESS = " unless a rule here says otherwise"
_ORDER = {"next_player", "reversed", "out", "skips", "dealer"}
"""What has a say in whose turn is next."""


class Reached(NamedTuple):
    """A step that play may come to, and whether it is sure to."""

    step: Map
    sure: bool


class Opening:
    """The steps that may run from `start` until one with any of these `verbs` is sure to.

    That step is `first`, or None if there is none, and the others are `before`.
    """

    def __init__(self, meanings: Meanings, start: Node, verbs: tuple[str, ...] = ("turns",)) -> None:
        self.meanings, self.graph = meanings, meanings.graph
        self._seen: set[tuple[Map, bool]] = set()
        self.first: Map | None = None
        self.before: list[Reached] = []
        for each in self._reached(start, True):
            if each.sure and self.graph.verbs.name_of(each.step) in verbs:
                self.first = each.step
                break
            self.before.append(each)

    @property
    def is_decided(self) -> bool:
        """Whether some step is sure to name who starts, whoever was next. A plugin's step is assumed to."""
        return any(self._names_starter(step) for step, sure in self._deciding() if sure)

    @property
    def is_usual(self) -> bool:
        """Whether nothing can take the first turn from the player who is next."""
        return not any(self._deciding())

    def _deciding(self) -> Iterator[Reached]:
        for each in (*self.before, *([Reached(self.first, True)] if self.first else [])):
            step, verb = each.step, self.graph.verbs.name_of(each.step)
            is_from = verb == "turns" and "from" in step and not is_dealers_left(self.meanings.of(step["from"]))
            if is_from or verb == "use" or self.graph.writes[step] & _ORDER:
                yield each

    def _names_starter(self, step: Map) -> bool:
        verb = self.graph.verbs.name_of(step)
        if verb not in ("turns", "use") and "next_player" not in self.graph.writes[step]:
            return False
        if verb == "set":
            formula = access.scalar(step["set"], "`set`")
            written = parse_assignment(formula).value
            return not any(each.kind == "name" and each.value == "next_player" for each in written.walk())
        return True

    def _reached(self, node: Node | None, sure: bool) -> Iterator[Reached]:
        for item in [node] if isinstance(node, Map) else access.items(node):
            named = self.graph.parts(item)[1] if isinstance(item, Scalar) else [item]
            for part in named:
                if isinstance(part, Map) and (part is item or self.graph.is_flow(part)):
                    yield from self._through(part, sure)

    def _through(self, part: Map, sure: bool) -> Iterator[Reached]:
        """The steps reached in a step, phase, move or trigger, with those of the triggers before and after it."""
        graph = self.graph
        is_step = part in graph.writes
        holds = self.meanings.of(part.get("if")).settled
        is_branch = is_step and self.graph.verbs.name_of(part) == "if"
        if (part, sure) in self._seen or (holds is False and not is_branch):
            return
        self._seen.add((part, sure))
        here = sure and (holds is True or is_branch)
        yield from self._fired(part, "before", here)
        if not is_step:
            yield from self._reached(part.get("do"), here)
            yield from self._reached(part.get("if_wrong"), False)
        elif is_branch:
            for key in {True: ("then",), False: ("else",), None: ("then", "else")}[holds]:
                yield from self._reached(part.get(key), sure and holds is not None)
        else:
            yield Reached(part, here)
            yield from self._inside(part, here)
        yield from self._fired(part, "after", here)

    def _inside(self, step: Map, sure: bool) -> Iterator[Reached]:
        graph, verb = self.graph, self.graph.verbs.of(step)
        # Steps that are run for each of some players or items may be run for none.
        sure = sure and verb.name != "for" and not (verb.name == "each" and "among" in step)
        for key, child in step.entries.items():
            if verb.holds_steps(key) or (key == verb.name and step not in graph.offers):
                yield from self._reached(child, sure)
        offers = graph.offers.get(step, {})
        for move in offers:
            yield from self._through(move, False)
        for node, thing in graph.things.items():
            if {thing.name, thing.kind} & graph.writes[step]:
                yield from self._fired(node, "after", False)

    def _fired(self, part: Map, when: str, sure: bool) -> Iterator[Reached]:
        for moment, trigger in self.graph.triggers.get(part, ()):
            if moment == when and trigger in self.graph.names:
                yield from self._through(trigger, sure and "during" not in trigger)


def is_dealers_left(player: Meaning) -> bool:
    return player.is_("attr", "left") and player.args[0].is_("name", "dealer")
