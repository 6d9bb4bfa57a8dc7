"""Warns of `about` texts and rulings that a variant may have made untrue, with YAML to paste to rewrite them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeGuard

from tablerules._apps.authoring.yaml_writer import quoted
from tablerules._base.errors import Fault
from tablerules._compiler.english.inflection import counted
from tablerules._compiler.english.prose import Prose
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq

Path = tuple[str, ...]
_MOST = 40
_HOW = (
    "nothing need be done: players get sentences made from the rules instead. For better ones, paste these lines in\n"
    "the variant, under any of the same headings that it has, and write each afresh, or `base` if the old one holds"
)


def outdated_prose(prose: Prose) -> Iterator[Fault]:
    """A warning for each variant that leaves any sentence untrue."""
    found: dict[Layer, dict[Path, str]] = {}
    for path, text, layers in _sentences(prose):
        for layer in filter(None, layers):
            found.setdefault(layer, {})[path] = text
    for layer in (each for each in prose.ruleset.layers if each in found):
        message = f"`{layer.id}` may have outdated {counted(len(found[layer]), 'sentence')}"
        hint = "\n".join([_HOW, *_lines(dict(list(found[layer].items())[:_MOST]))])
        yield Fault(message, layer.document.keys["variant"].place, hint, warning=True, kind="outdated")


def _sentences(prose: Prose) -> Iterator[tuple[Path, str, list[Layer | None]]]:
    """Each sentence that an author wrote: its path, its text, and the layers whose changes may have outdated it."""
    ruleset = prose.ruleset
    for name, node in ruleset.section("rulings").entries.items():
        for each in access.layers(node):
            yield from [(("rulings", name), each.text, prose.against(each))] if isinstance(each, Scalar) else ()
    for section, node in ruleset.document.entries.items():
        for path, part in _parts(prose, (section,), node) if section not in ("bots", "layout", "examples") else ():
            for each in access.layers(part.get("about")):
                if isinstance(each, Scalar) and each.text:
                    yield (*path, "about"), each.text, prose.against(each, part)
    # A definition that is replaced whole takes its sentence with it.
    for change in prose.changes.all:
        holders, first = prose.changes.holders(change), ruleset.game.document.get(change.path[0])
        was = (
            change.old if change.path[0] == "rules" else first.get(change.path[1]) if _has(first, change.path) else None
        )
        if holders and "about" not in holders[0] and isinstance(was, Map) and "about" in was:
            yield (*change.path[:2], "about"), access.text(was, "about"), [change.layer]


def _has(section: Node | None, path: Path) -> TypeGuard[Map]:
    return isinstance(section, Map) and len(path) > 1 and path[0] not in ("score", "winner", "series")


def _parts(prose: Prose, path: Path, node: Node) -> Iterator[tuple[Path, Map]]:
    """Each mapping that is in play, with the keys by which a variant reaches it."""
    if isinstance(node, Seq):
        for item in access.items(node):
            yield from _parts(prose, path, item)
    elif isinstance(node, Map):
        if node in prose.graph.writes and node.tag:
            path = ("steps", prose.ruleset.addresses.name(node.tag))
        elif len(path) == 2 and path[0] in ("rules", "phases", "moves", "triggers") and node not in prose.graph.names:
            return
        yield path, node
        for key, child in node.entries.items():
            yield from _parts(prose, (*path, key), child)


def _lines(sentences: dict[Path, str]) -> Iterator[str]:
    """The sentences as nested YAML to paste into a variant, each with its old text in a comment."""
    before: Path = ()
    sections = list(dict.fromkeys(path[0] for path in sentences))
    for path in sorted(sentences, key=lambda path: (sections.index(path[0]), path)):
        for depth, key in enumerate(path[:-1]):
            if before[: depth + 1] != path[: depth + 1]:
                yield f"{'  ' * depth}{quoted(key)}:"
        value = "remove" if path[0] == "rulings" else '""'
        yield f"{'  ' * (len(path) - 1)}{quoted(path[-1])}: {value}  # was: {' '.join(sentences[path].split())}"
        before = path
