"""Which definitions of a ruleset name which others."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from tablerules._check.scope import spelt
from tablerules._merge.ruleset import Ruleset
from tablerules._read import access
from tablerules._read.nodes import Map, Node, Scalar, Seq

Key = tuple[str, str]
"""A definition's section and name. `score`, `winner` and `series` have no name."""

VALUES = ("options", "table", "player", "rules")
FLOW = ("phases", "moves")
RESULTS = ("score", "winner", "series")

_NAME = re.compile(r"[^\W\d]\w*")
_NAMES_NOTHING = {"about", "during", "end", "resets", "before", "after", "again", "seen_by", "holds", "optional"}
_NAMES_FLOW = {"run", "perform", "moves", "then", "else", "do", "if_wrong", "repeat", "turns", "each", "after_game"}
_BELONGS = ("during", "before", "after")
_BUILT_IN = {"score": ("score", ""), "leaders": ("winner", ""), "winners": ("winner", "")}


class Links:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.nodes: dict[Key, Map] = {
            (section, name.text): node
            for section in (*VALUES, *FLOW, "triggers", "decks", "dice")
            for name, node in access.definitions(ruleset.document, section)
        }
        self.nodes |= {(key, ""): node for key in RESULTS if isinstance(node := ruleset.document.get(key), Map)}
        self._spelt = {(section, spelt(name)): (section, name) for section, name in self.nodes}
        self.uses = {key: self.named_in(node) for key, node in self.nodes.items()}
        self.uses.setdefault(("winner", ""), []).extend([("score", ""), ("rules", "can_win")])
        self.offered: dict[Key, list[Key]] = {}
        """The moves whose `during` names each phase."""
        for move in self.of("moves"):
            during = self.nodes[move].get("during")
            anywhere = self.of("phases") if any(access.is_word(each, "any") for each in access.items(during)) else []
            for phase in self.named(during, FLOW) or [key for key in anywhere if _asks_by_during(self.nodes[key])]:
                self.offered.setdefault(phase, []).append(move)
        self.fired: dict[object, list[tuple[str, Key]]] = {}
        """The triggers `before` and `after` each phase, move and step's address."""
        for trigger in self.of("triggers"):
            for when in ("before", "after"):
                for subject in self._subjects(self.nodes[trigger].get(when)):
                    self.fired.setdefault(subject, []).append((when, trigger))
        self.sets: dict[Key, list[Key]] = {}
        """The variables that each definition sets."""
        self.made_of: dict[Key, list[Key]] = {}
        """What goes into each variable."""
        for key, node in self.nodes.items():
            for step in access.walk(node) if key[0] in (*FLOW, "triggers", "series") else ():
                if isinstance(step, Map) and step.tag and "set" in step and (named := self.named_in(step["set"])):
                    self.sets.setdefault(key, []).append(named[0])
                    self.made_of.setdefault(named[0], []).extend(named[1:])
        roots = [("phases", "game"), *self.of("triggers", *RESULTS), ("winner", "")]
        self.in_play = reach(roots, self.uses, self.offered)
        """All that play can come to. What only bots and examples use is not among it."""

    def of(self, *sections: str) -> list[Key]:
        return [key for key in self.nodes if key[0] in sections]

    def find(self, name: str, where: Node, sections: Iterable[str]) -> Key | None:
        keys = ((section, spelt(each)) for each in self.ruleset.spellings(name, where) for section in sections)
        return next((self._spelt[key] for key in keys if key in self._spelt), None)

    def named(self, node: Node | None, sections: Iterable[str]) -> list[Key]:
        """The definitions in a list of names."""
        names = [each for each in access.items(node) if isinstance(each, Scalar)]
        return [key for name in names if (key := self.find(name.text, name, sections))]

    def named_in(self, node: Node) -> list[Key]:
        """Every definition that a part of the ruleset names. A local name that hides one counts too."""
        return list(dict.fromkeys(key for key in self._scan(node, "") if key))

    def parts_of(self, node: Node | None) -> list[Key]:
        """The phases and moves that a move or trigger belongs to, by its own keys."""
        names = [each for key in _BELONGS if isinstance(node, Map) for each in access.items(node.get(key))]
        owners = [replace(each, text=each.text.partition("/")[0]) for each in names if isinstance(each, Scalar)]
        return [key for owner in owners for key in self.named(owner, FLOW)]

    def _scan(self, node: Node, under: str) -> Iterator[Key | None]:
        for layer in access.layers(node):
            if isinstance(layer, Seq):
                for item in layer.items:
                    yield from self._scan(item, under)
            elif isinstance(layer, Map):
                for key, value in layer.entries.items():
                    if under == "cases":
                        yield from self._scan(layer.keys[key], "")
                    if under in ("choose", "with", "moves", "cases"):
                        yield from self._scan(value, "")
                    elif key not in _NAMES_NOTHING:
                        yield from self._scan(value, key)
            elif under in _NAMES_FLOW:
                yield self.find(layer.text, layer, FLOW)
            elif under == "pile":
                yield self.find(layer.text, layer, ["decks"])
            else:
                holes = re.findall(r"\{[^{}]*\}", layer.text)
                for name in _NAME.findall(" ".join(holes) if under in ("say", "text") else layer.text):
                    yield self.find(name, layer, VALUES) or _BUILT_IN.get(name)

    def _subjects(self, node: Node | None) -> Iterator[object]:
        for each in access.items(node):
            if isinstance(each, Scalar) and "/" in each.text:
                yield from self.ruleset.steps_at(each)
            elif isinstance(each, Scalar):
                yield self.find(each.text, each, FLOW)


def reach(start: Iterable[Key], *graphs: Mapping[Key, list[Key]]) -> set[Key]:
    found = set(start)
    pending = list(found)
    while pending:
        key = pending.pop()
        fresh = {each for graph in graphs for each in graph.get(key, ())} - found
        found |= fresh
        pending += fresh
    return found


def backwards(graph: Mapping[Key, list[Key]]) -> dict[Key, list[Key]]:
    found: dict[Key, list[Key]] = {}
    for key, targets in graph.items():
        for target in targets:
            found.setdefault(target, []).append(key)
    return found


def _asks_by_during(phase: Map) -> bool:
    return any(isinstance(each, Map) and "ask" in each and "moves" not in each for each in access.walk(phase))
