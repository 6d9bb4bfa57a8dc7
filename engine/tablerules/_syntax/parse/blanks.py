"""Handles keys with nothing after the colon: a blank section is empty, and a blank formula gets a warning."""

from __future__ import annotations

from collections.abc import Iterator

from tablerules._base.errors import Fault, Place
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq

BLANK, BLANK_CONDITION = "blank", "blank condition"
"""The kinds of their faults."""

_SECTIONS = (
    *("rulings", "options", "decks", "dice", "table", "player", "rules", "phases", "moves", "triggers", "bots"),
    *("team", "plurals", "examples", "layout", "steps", "cards", "copies", "take_out", "counts_as"),
)
_LISTS = ("requires", "includes", "needs", "after", "excludes")


def _is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None and not node.text


def fill_sections(document: Map) -> None:
    """Make each blank top-level section an empty mapping or list, as when all its lines are commented out."""
    for name, node in document.entries.items():
        if _is_blank(node) and name in (*_SECTIONS, *_LISTS):
            document.entries[name] = Seq([], node.place) if name in _LISTS else Map({}, {}, node.place)


def blank_formulas(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[Place, Fault]]:
    """The place of each blank formula, with a warning. It is read as `none`, which suits only a thing's value."""
    if isinstance(node, Seq):
        for item in node.items:
            if _is_blank(item):
                message, hint = "this item is empty", "write it after the dash, or remove the line"
                yield item.place, Fault(message, item.place, hint, warning=True, kind=BLANK)
            yield from blank_formulas(item, path)
    for name, value in node.entries.items() if isinstance(node, Map) else ():
        assert isinstance(node, Map)
        is_a_value = path[:1] in (("table",), ("player",), ("team",)) and (len(path) == 1 or name == "start")
        is_settings = name == "with" and isinstance(value, Map) and "perform" not in node
        if is_a_value or is_settings or (name == "given" and path[:1] == ("examples",)):
            continue
        if _is_blank(value):
            hint = "write its value after the colon, or remove the line; for no value, write `none`"
            hint = "write the condition after the colon, or remove the line" if name == "if" else hint
            kind = BLANK_CONDITION if name == "if" else BLANK
            yield value.place, Fault(f"`{name}` is empty", node.keys[name].place, hint, warning=True, kind=kind)
        yield from blank_formulas(value, (*path, name))
