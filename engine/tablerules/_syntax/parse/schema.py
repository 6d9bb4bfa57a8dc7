"""Checks a document's shape against a JSON Schema, and says what is wrong in plain words."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from importlib import resources
from itertools import islice, takewhile
from typing import Any

from tablerules._base.errors import Fault
from tablerules._base.suggestions import did_you_mean
from tablerules._base.text import listed
from tablerules._syntax.parse.nodes import Map, Node, Scalar, plain
from tablerules._syntax.parse.schema_hints import ErrorLocation, wrong_value
from tablerules._syntax.parse.verbs import Verbs, step_schemas

_MOST_ERRORS = 500


class _RulesetSchema(dict[str, Any]):
    """The schema of ruleset files, whose faults get closer hints than those of a plugin's settings."""


_schemas: dict[tuple[str, ...], _RulesetSchema] = {}


def load_schema(verbs: Verbs) -> dict[str, Any]:
    """The schema of game, variant and deck files that use these verbs. It is shared, so don't change it.

    `rulesets/schema.json` has a copy of what the verbs declare, for editors. Here the declarations themselves stand.
    """
    if (names := tuple(verbs)) not in _schemas:
        text = resources.files("tablerules.rulesets").joinpath("schema.json").read_text(encoding="utf-8")
        schema = _RulesetSchema(json.loads(text))
        schema["$defs"] |= step_schemas(verbs)
        _schemas[names] = schema
    return _schemas[names]


def validate(document: Map, verbs: Verbs) -> list[Fault]:
    """Every fault in the shape of a game, variant or deck file, in the order of the file."""
    version = document.get("format")
    if isinstance(version, Scalar) and isinstance(version.value, int) and version.value > 1:
        # Its other keys may be right for that format, so they go unjudged.
        message = f"this file is in format {version.value}, and this version of tablerules reads only format 1"
        return [Fault(message, version.place, "upgrade tablerules, or write `format: 1` if this is a slip")]
    return shape_faults(load_schema(verbs), document, "this file")


def validator_for(schema: dict[str, Any]) -> Any:
    """One for the draft that the schema names, or else for 2020-12."""
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry

    # With an empty registry, a remote `$ref` fails instead of being fetched.
    return validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry())


def shape_faults(schema: dict[str, Any], root: Node, what: str) -> list[Fault]:
    validator = validator_for(schema)
    found: dict[tuple[int, int, str], Fault] = {}
    explained = set()
    for error in islice(validator.iter_errors(plain(root)), _MOST_ERRORS):
        spot = ErrorLocation.find(root, error.absolute_path, schema, what)
        # One value can fail several tests, and the first says enough.
        if not _is_about_keys(error, spot):
            if spot.node in explained:
                continue
            explained.add(spot.node)
        for fault in _explain(error, spot):
            assert fault.place
            found.setdefault((fault.place.line, fault.place.column, fault.message), fault)
    return [found[key] for key in sorted(found)]


def _is_about_keys(error: Any, spot: ErrorLocation) -> bool:
    if not isinstance(error.instance, dict):
        return "propertyNames" in list(error.absolute_schema_path)[-2:-1]
    return error.validator in ("additionalProperties", "required", "dependentRequired") or _needs_a_kind(error, spot)


def _needs_a_kind(error: Any, spot: ErrorLocation) -> bool:
    is_file = isinstance(error.schema, _RulesetSchema)
    return error.schema is _definitions(spot).get("step", {}).get("then") or (is_file and error.validator == "anyOf")


def _definitions(spot: ErrorLocation) -> dict[str, Any]:
    """The `$defs` of the ruleset schema, or nothing where a plugin's settings are being validated."""
    return spot.root_schema["$defs"] if isinstance(spot.root_schema, _RulesetSchema) else {}


def _explain(error: Any, spot: ErrorLocation) -> Iterator[Fault]:
    node = spot.node
    if not isinstance(node, Map) or not _is_about_keys(error, spot):
        yield wrong_value(error, spot)
    elif _needs_a_kind(error, spot):
        yield from _no_kind(node, error.schema is spot.root_schema, spot)
    elif error.validator == "additionalProperties":
        yield from _unknown_keys(node, error.schema, spot)
    elif error.validator in ("required", "dependentRequired"):
        yield from _missing_keys(node, error, spot)
    else:
        yield from _misplaced_key(node, error, spot)


def _kinds(schema: dict[str, Any]) -> dict[str, list[str]]:
    """For a file, a step or a choice: each key that says which kind it is, and the keys that go with it."""
    return {
        kind: part["propertyNames"]["enum"]
        for kind, part in schema.get("dependentSchemas", {}).items()
        if isinstance(part, dict) and "enum" in part.get("propertyNames", {})
    }


def _strangers(node: Map, schema: dict[str, Any]) -> list[str]:
    patterns = schema.get("patternProperties", ())
    known = schema.get("properties", ())
    return [key for key in node.entries if key not in known and not any(re.search(each, key) for each in patterns)]


def _unknown_keys(node: Map, schema: dict[str, Any], spot: ErrorLocation) -> Iterator[Fault]:
    kinds = _kinds(schema)
    allowed = next((kinds[key] for key in node.entries if key in kinds), list(schema.get("properties", ())))
    unused = [key for key in allowed if key not in node]
    is_step = schema is _definitions(spot).get("stepKeys")
    strangers = _strangers(node, schema)[:_MOST_ERRORS]
    # A step under `steps` is a change to one that has its verb already.
    if is_step and kinds.keys().isdisjoint(node.entries) and isinstance(spot.path[-1], int):
        key = strangers.pop(0)
        known = ["then", "else", *_verbs(spot)] if "if" in node else _verbs(spot)
        hint = (
            did_you_mean(key, known) or _belongs_elsewhere(key, schema, spot) or f"the verbs are {listed(_verbs(spot))}"
        )
        yield Fault(f"`{key}` is not a verb", node.keys[key].place, hint)
    for key in strangers:
        hint = _belongs_above(key, node) or _belongs_elsewhere(key, schema, spot) or did_you_mean(key, unused)
        hint = hint or (f"the keys here are {listed(allowed)}" if allowed else "remove it")
        yield Fault(f"`{key}` is not a key of {'this step' if is_step else spot.name}", node.keys[key].place, hint)


def _belongs_above(key: str, node: Map) -> str:
    """A hint for a key that follows an empty one, and so was probably meant to be inside it."""
    earlier = list(takewhile(key.__ne__, node.entries))
    empty = [name for name in earlier[-1:] if plain(node[name]) in (None, {})]
    return f"if it belongs under `{empty[0]}`, indent it by two more spaces" if empty else ""


def _belongs_elsewhere(key: str, schema: dict[str, Any], spot: ErrorLocation) -> str:
    """A hint for a real key at the wrong depth."""
    if not (definitions := _definitions(spot)):
        return ""
    if key in _verbs(spot) and any(schema is definitions[name] for name in ("phase", "move", "trigger")):
        return f"a step starts with a dash, as in `- {key}: ...`, and steps go under `do`"
    for outer, depth in zip(reversed(spot.schemas[:-1]), range(len(spot.path) - 1, -1, -1), strict=False):
        if key in outer.get("properties", ()):
            return f"it may be indented too far: it is a key of {spot.name_at(depth)}"
    return ""


def _verbs(spot: ErrorLocation) -> list[str]:
    return [*_definitions(spot)["verb"]["enum"], "if"]


def _no_kind(node: Map, is_file: bool, spot: ErrorLocation) -> Iterator[Fault]:
    schema = spot.root_schema if is_file else _definitions(spot)["stepKeys"]
    kinds, strangers = _kinds(schema), _strangers(node, schema)
    if is_file:
        if not any(did_you_mean(key, kinds) for key in strangers):
            hint = "add `game: NAME`, `variant: NAME` or `deck: NAME`"
            yield Fault("this file doesn't say whether it is a game, a variant or a deck", node.place, hint)
    elif strangers:
        return
    elif "then" in node or "else" in node:
        hint = "put `if: CONDITION` above it in the same step: `then` and `else` line up with `if`, and have no dash"
        yield Fault(f"`{'then' if 'then' in node else 'else'}` has no `if`", node.place, hint)
    elif "if" in node:
        hint = "add `then:` and its steps, or a verb, lined up with `if`"
        yield Fault("this step has a condition, but nothing to do", node.place, hint)
    else:
        key = next((key for key in node.entries if key != "about"), None)
        hint = f"the verbs are {listed(_verbs(spot))}"
        if key:
            hint = f"`{key}` goes with {_owners(key, kinds)}; if it belongs to the step above, remove its dash"
        yield Fault("this step has no verb", node.place, hint)


def _owners(key: str, kinds: dict[str, list[str]]) -> str:
    return listed((f"`{kind}`" for kind, keys in kinds.items() if key in keys), "or")


def _missing_keys(node: Map, error: Any, spot: ErrorLocation) -> Iterator[Fault]:
    wanted = error.validator_value
    if error.validator == "dependentRequired":
        wanted = [key for cause, keys in wanted.items() if cause in node for key in keys]
    properties = error.schema.get("properties", {})
    # A misspelling of it is reported as an unknown key, with the right spelling.
    closed = error.schema.get("additionalProperties") is False
    misspelt = {did_you_mean(key, wanted) for key in _strangers(node, error.schema)[:_MOST_ERRORS] if closed}
    for key in wanted:
        if key not in node and did_you_mean(key, [key]) not in misspelt:
            about = properties[key].get("description") if isinstance(properties.get(key), dict) else None
            hint = f"add `{key}:`" + (f". {about}" if about else "")
            if isinstance(error.schema, _RulesetSchema):
                hint = "put the line `format: 1` at the top" if key == "format" else "add a line such as `of: GAME`"
            yield Fault(f"{spot.name} needs `{key}`", node.place, hint)


def _misplaced_key(node: Map, error: Any, spot: ErrorLocation) -> Iterator[Fault]:
    """A key that doesn't go with the verb, the kind of choice or the kind of file."""
    key, root = error.instance, spot.root_schema
    place = node.keys[key].place
    for schema in (root, root["$defs"]["stepKeys"], root["$defs"]["choice"]) if _definitions(spot) else ():
        if any(part["propertyNames"] is error.schema for part in schema["dependentSchemas"].values()):
            break
    else:
        known = list(spot.schemas[-1].get("properties", ()))
        hint = _belongs_above(key, node) or _belongs_elsewhere(key, {}, spot) or did_you_mean(key, known)
        yield Fault(
            f"`{key}` is not a key of {spot.name}",
            place,
            hint or (f"the keys here are {listed(known)}" if known else "remove it"),
        )
        return
    kinds = _kinds(schema)
    kind = next(each for each in node.entries if each in kinds)
    if key in kinds[kind] or key not in schema["properties"]:
        return
    if key not in kinds:
        where = f"in a {kind} file" if schema is root else f"with `{kind}`"
        own = [each for each in kinds[kind] if each not in (kind, "about", "depends_on", "if")]
        takes = f"; `{kind}` takes {listed(own)}" if own and schema is not root else ""
        hint = did_you_mean(key, (each for each in kinds[kind] if each not in node))
        yield Fault(f"`{key}` doesn't go {where}", place, hint or f"it goes with {_owners(key, kinds)}{takes}")
    elif schema is root:
        yield Fault(f"a file can't be both a {kind} and a {key}", place, "keep one; a variant names its game with `of`")
    elif schema is root["$defs"]["choice"]:
        yield Fault(f"a choice can't be both `{kind}` and `{key}`", place, "keep one, or make two choices")
    elif {kind, key} & {"then", "else"}:
        verb, branch = (key, kind) if kind in ("then", "else") else (kind, key)
        hint = f"move `{verb}` into the list under `then`, or make it a step of its own by starting it with `- `"
        yield Fault(f"`{branch}` doesn't go with `{verb}`", place, hint)
    else:
        hint = f"start `{key}` with `- ` to make it a step of its own"
        yield Fault(f"this step has two verbs, `{kind}` and `{key}`", place, hint)
