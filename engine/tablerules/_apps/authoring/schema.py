"""The JSON Schema of rulesets, with what the plugins add to it."""

from __future__ import annotations

import contextlib
import copy
from typing import Any

from tablerules._base.errors import RulesetError
from tablerules._compiler.checker.verbs import VERBS
from tablerules._syntax.parse.schema import load_schema, validator_for
from tablerules._syntax.parse.settings import schema_problem
from tablerules._syntax.registry import Registry


def full_schema(registry: Registry) -> dict[str, Any]:
    """The schema, in which each plugin's phase or step selects the schema of its `with` by `use`."""
    schema = copy.deepcopy(load_schema(VERBS))
    definitions, selectors = schema["$defs"], []
    usable = sorted((name, kind) for kind in ("phases", "steps") for name in registry.names(kind))
    for number, (name, kind) in enumerate(usable):
        # A name that two plugins claim can't be used, and has been warned of.
        with contextlib.suppress(RulesetError):
            if provided := registry.find(kind, name):
                key = f"plugin{number}"
                definitions[key] = _embedded(provided.value.schema, key)
                settings = {"$ref": f"#/$defs/{key}", "description": f"The settings of `{name}`."}
                use = {"const": name, "description": f"From the plugin `{provided.plugin}`."}
                selectors.append(
                    {
                        "if": {"type": "object", "required": ["use"], "properties": {"use": use}},
                        "then": {"properties": {"with": settings}},
                    }
                )
    if selectors:
        for holder in (definitions["phase"], definitions["step"]):
            holder.setdefault("allOf", []).extend(selectors)
        for holder in (definitions["phase"], definitions["stepKeys"]):
            holder["properties"]["use"]["examples"] = [name for name, _ in usable]
    return schema


def _embedded(schema: dict[str, Any], key: str) -> Any:
    """A plugin's schema, made fit to embed in ours. One that would spoil the whole gives way to one that allows all."""
    if schema_problem(schema) or schema_problem({name: each for name, each in schema.items() if name != "$schema"}):
        return {}
    if type(validator_for(schema)) is not type(validator_for({})):
        return {"$id": f"urn:tablerules:{key}", **schema}  # Only a part with an id may be in another draft.
    return _moved(schema, f"#/$defs/{key}")


def _moved(schema: Any, root: str) -> Any:
    """A schema whose references to its own parts still hold once it is put at `root`."""
    if isinstance(schema, list | tuple):
        return [_moved(each, root) for each in schema]
    if not isinstance(schema, dict) or isinstance(schema.get("$id"), str):
        return schema
    return {
        key: root + each[1:] if key == "$ref" and str(each)[:2] in ("#", "#/") else _moved(each, root)
        for key, each in schema.items()
        if key != "$schema"
    }
