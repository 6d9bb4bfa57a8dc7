"""Turns a JSON Schema validation error about a value into a plain message and a hint."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tablerules._base.errors import Fault, Place
from tablerules._base.suggestions import did_you_mean
from tablerules._base.text import listed
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq
from tablerules._syntax.parse.yaml_hints import missing_space

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "`true` or `false`",
    "null": "empty",
    "array": "a list",
    "object": "`key: value` lines",
}
_BOUNDS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "exclusiveMinimum": "must be more than {}",
    "exclusiveMaximum": "must be less than {}",
    "multipleOf": "must be a multiple of {}",
    "minItems": "has too few items: the least is {}",
    "maxItems": "has too many items: the most is {}",
    "minLength": "has too few characters: the least is {}",
    "maxLength": "has too many characters: the most is {}",
    "minProperties": "has too few keys: the least is {}",
    "maxProperties": "has too many keys: the most is {}",
    "uniqueItems": "has an item twice",
    "pattern": "must fit the pattern `{}`",
}
_LITERAL = re.compile(r"-?[0-9]+|true|false")
_MOST_REFERENCES = 10


@dataclass
class ErrorLocation:
    """The node that a validation error is about, with the path to it from the root. `what` names the root."""

    node: Node
    key: Scalar | None
    path: list[str | int]
    schemas: list[dict[str, Any]]
    """What the schema says at the top, and after each part of `path`."""
    root_schema: dict[str, Any]
    what: str

    @classmethod
    def find(cls, root: Node, path: Iterable[str | int], schema: dict[str, Any], what: str) -> ErrorLocation:
        """Follow an error's path down the document and the schema together."""
        spot = cls(root, None, list(path), [_resolved(schema, schema)], schema, what)
        for part in spot.path:
            node: Any = spot.node
            outer = spot.schemas[-1]
            if isinstance(part, str):
                spot.node, spot.key = node[part], node.keys[part]
                inner = outer.get("properties", {}).get(part, outer.get("additionalProperties"))
            else:
                spot.node, spot.key, inner = node.items[part], None, outer.get("items")
            spot.schemas.append(_resolved(inner, schema))
        return spot

    @property
    def name(self) -> str:
        return self.name_at(len(self.path))

    def name_at(self, depth: int) -> str:
        """What messages call the node that is `depth` steps along the path."""
        if not depth:
            return self.what
        part = self.path[depth - 1]
        return f"`{part}`" if isinstance(part, str) else f"item {part + 1} of {self.name_at(depth - 1)}"

    @property
    def place(self) -> Place:
        """The value's place, or its key's if there is nothing there to point at."""
        return self.key.place if self.key and _is_empty(self.node) else self.node.place

    @property
    def description(self) -> str:
        return next((str(each["description"]) for each in reversed(self.schemas) if "description" in each), "")


def _resolved(schema: Any, root: dict[str, Any]) -> dict[str, Any]:
    """The schema together with those that it refers to in its own file."""
    whole: dict[str, Any] = {}
    for _ in range(_MOST_REFERENCES):
        if not isinstance(schema, dict):
            break
        whole = {**schema, **whole}
        reference = schema.get("$ref", "")
        schema = root if reference.startswith("#/") else None
        for part in reference.split("/")[1:]:
            schema = schema.get(part) if isinstance(schema, dict) else None
    return whole


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text


def wrong_value(error: Any, spot: ErrorLocation) -> Fault:
    """The fault for a value of the wrong type, or outside what the schema allows."""
    node = spot.node
    schema = error.schema if isinstance(error.schema, dict) else {}
    allowed = schema.get("enum", [schema["const"]] if "const" in schema else [])
    types = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", [])
    if "object" in types and (found := missing_space(node)):
        return found
    if error.validator in ("type", "pattern", "enum") and "errorMessage" in schema:
        demand = schema["errorMessage"]
    elif allowed:
        demand = "must be " + listed((f"`{_written(each)}`" for each in allowed if each != "base"), "or")
    elif error.validator == "type":
        demand = "must be " + listed(
            dict.fromkeys(_TYPES[each] for each in types if each != "null" or len(types) == 1), "or"
        )
    else:
        demand = _BOUNDS.get(error.validator, "can't be this").format(error.validator_value)
    message = f"{spot.name} is empty, but {demand}" if _is_empty(node) else f"{spot.name} {demand}"
    if isinstance(node, Seq) and len(spot.path) == 3 and spot.path[0] == "bots" and isinstance(spot.path[2], str):
        line = f"`- {spot.path[2]}: {{if: ..., best: ...}}`"
        hint = (
            f"to try a move in several ways, make the strategy a list: under {spot.name_at(2)}, write {line} for each"
        )
        return Fault(message, spot.place, f"{hint}, and start its other lines with `- ` too")
    return Fault(message, spot.place, _hint(node, allowed, types) or _respelt(error, spot) or spot.description)


def _respelt(error: Any, spot: ErrorLocation) -> str:
    """A hint with the corrected text, if a small change makes an id or a limit fit its pattern."""
    if error.validator != "pattern" or not isinstance(spot.node, Scalar) or spot.key is None:
        return ""
    text, key = spot.node.text, spot.key.text
    if key == "limit":
        better = (
            re.sub(r"\s+(times?\s+)?(a|an|each|every|in a)\s+", " per ", text) if " " in text else f"{text} per game"
        )
    else:
        better = "-".join(re.findall(r"[^\W_]+", text.replace("'", ""))) if key in ("game", "variant", "deck") else ""
    return f"write `{key}: {better}`" if better and re.search(error.validator_value, better) else ""


def _hint(node: Node, allowed: list[Any], types: list[str]) -> str:
    if isinstance(node, Map):
        key = next(iter(node.entries), None)
        if key is not None and "array" in types and not _in_braces(node):
            return f"start each item of a list with a dash and a space, as in `- {key}: ...`"
        return "if this is text with a colon or braces in it, put it in quotes" if "string" in types else ""
    if not isinstance(node, Scalar):
        return ""
    if not node.text:
        return "write its value after the colon, or indented on the lines below; or remove the line"
    if node.quoted and _LITERAL.fullmatch(node.text):
        kind = "boolean" if node.text.isalpha() else "integer"
        if kind in types or (kind == "integer" and "number" in types) or node.text in map(json.dumps, allowed):
            return f"remove the quotes: `{node.text}`"
    if node.text[0] in "“‘„":
        return "remove the curly quotes"
    if types == ["array"]:
        return f"put it in square brackets: `[{node.text[:60]}]`"
    if node.text[0] == "-" and "array" in types:
        return "put a space after the dash"
    return did_you_mean(node.text, map(_written, allowed))


def _in_braces(node: Map) -> bool:
    return node.place.source.lines[node.place.line - 1][node.place.column - 1 :].startswith("{")


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
