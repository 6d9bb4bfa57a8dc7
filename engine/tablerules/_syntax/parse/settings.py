"""Validates and converts the settings that a ruleset gives a plugin, by the plugin's own JSON Schema."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from tablerules._base.errors import RulesetError, fault
from tablerules._base.limits import DIGITS
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq, plain
from tablerules._syntax.parse.schema import shape_faults, validator_for
from tablerules._syntax.parse.schema_hints import ErrorLocation

_DECIMAL = re.compile(rf"-?[0-9]{{0,{DIGITS}}}\.[0-9]{{1,{DIGITS}}}")


def schema_problem(schema: dict[str, Any]) -> str:
    """Why this is not a valid JSON Schema of the draft that it names, or "" if it is valid."""
    from referencing import Registry, Resource
    from referencing.jsonschema import DRAFT202012

    try:
        validator_for(schema).check_schema(json.loads(json.dumps(schema)))
        resource = Resource.from_contents(schema, default_specification=DRAFT202012)
        _follow_references(resource, Registry().resolver_with_root(resource))
    except Exception as error:
        return _reason(error)
    return ""


def _follow_references(resource: Any, resolver: Any) -> None:
    if isinstance(resource.contents, dict) and str(reference := resource.contents.get("$ref")).startswith("#"):
        try:
            resolver.lookup(reference)
        except Exception:
            raise LookupError(f"`{reference}` leads nowhere") from None
    for inner in resource.subresources():
        _follow_references(inner, resolver.in_subresource(inner))


def _reason(error: Exception) -> str:
    return str(getattr(error, "message", error)).partition("\n")[0][:200]


def settings(schema: dict[str, Any], node: Map, what: str) -> dict[str, Any]:
    """Validate the values under `with` and return them, or raise a `RulesetError`. Messages call them `what`.

    `1.5` and `yes` are text until the schema wants a number or a flag there. A plugin gets the number exactly.
    """
    read = access.deep_copy(node)
    try:
        validator = validator_for(schema)
        validator.check_schema(schema)
        while _coerce(validator, read):
            pass
        faults = shape_faults(schema, read, what)
    except Exception as error:  # Anything can be wrong with a plugin's schema: a loop, a pattern, a remote `$ref`.
        hint = "the fault is in the plugin, not in this file: tell its author"
        raise fault(f"the plugin's schema for {what} is broken: {_reason(error)}", node.place, hint) from None
    if faults:
        raise RulesetError(*faults)
    return _exact(read)


def _coerce(validator: Any, root: Node) -> bool:
    """Coerce, in place, refused text to the number or flag that the schema wants. Returns whether any changed."""
    changed = False
    for error in _with_causes(validator.iter_errors(plain(root))):
        node: Any = ErrorLocation.find(root, error.absolute_path, {}, "").node
        if error.validator in ("type", "enum", "const") and isinstance(node, Scalar) and isinstance(node.value, str):
            value: Any = _number(node.text) if _DECIMAL.fullmatch(node.text) else access.as_flag(node.text)
            test = validator.evolve(schema={error.validator: error.validator_value})
            if value is not None and not node.quoted and test.is_valid(value):
                node.value, changed = value, True
    return changed


def _with_causes(errors: Iterable[Any]) -> Iterator[Any]:
    for error in errors:
        yield error
        yield from _with_causes(error.context)


def _number(text: str) -> int | float:
    return int(exact) if (exact := Fraction(text)).denominator == 1 else float(text)


def _exact(node: Node) -> Any:
    """The node as plain data, with each decimal as an exact `Fraction`."""
    if isinstance(node, Map):
        return {key: _exact(value) for key, value in node.entries.items()}
    if isinstance(node, Seq):
        return [_exact(item) for item in node.items]
    value: object = node.value
    return Fraction(node.text) if isinstance(value, float) else value
