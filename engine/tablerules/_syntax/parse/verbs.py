"""The description of a verb, the word that says what a step does, and the JSON Schema that follows from a set of them.

This package knows no verb. Each is declared beside its type check, in `_compiler/checker/verbs`, and whoever validates
or merges a ruleset passes the table of them in.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tablerules._syntax.parse.nodes import Map

Shape = Mapping[str, Any]
"""The JSON Schema of a key's value."""
FORMULA, FORMULAS, NAME, TEXT, FLAG_WORD, STEPS = (
    {"$ref": f"#/$defs/{each}"} for each in ("formula", "formulas", "name", "text", "flag", "steps")
)
_ANY_STEP = ("about", "depends_on", "if")


@dataclass(frozen=True)
class Verb:
    """One verb: its keys, the function that checks and lowers a step, and its sentence on the rules sheet."""

    name: str
    usage: str
    """How the manual writes it: `deal: N`."""
    keys: Mapping[str, tuple[Shape, str]]
    """Its own key and then those that go with it, each with the shape of its value and what it means."""
    check: Callable[[Any], Any]
    says: str | Callable[[Any], Any]
    loops: bool = False

    @property
    def allowed(self) -> list[str]:
        return list(dict.fromkeys([*_ANY_STEP, *self.keys]))

    def holds_steps(self, key: str) -> bool:
        return key in self.keys and self.keys[key][0] is STEPS


class Verbs(dict[str, Verb]):
    """The verbs of the language, by name."""

    def name_of(self, step: Map) -> str:
        """The name of a step's verb. `if` is the verb only where there is no other."""
        return next((key for key in step.entries if key in self and key != "if"), "if")

    def of(self, step: Map) -> Verb:
        return self[self.name_of(step)]

    def in_order(self) -> list[Verb]:
        """The verbs module by module and as written there, whichever module was imported first."""
        return sorted(self.values(), key=lambda verb: (verb.check.__module__, verb.check.__code__.co_firstlineno))


def step_schemas(verbs: Verbs) -> dict[str, Any]:
    """The schema's definitions `verb` and `stepKeys`."""
    uses: dict[str, dict[str, tuple[Shape, str]]] = {}
    for verb in verbs.in_order():
        for key, use in verb.keys.items():
            uses.setdefault(key, {})[verb.name] = use
    properties: dict[str, Any] = {key: {"$ref": f"#/$defs/{key}"} for key in ("about", "depends_on")}
    together: dict[str, Any] = {
        key: {"propertyNames": {"enum": verb.allowed}}
        for verb in verbs.in_order()
        for key in ([verb.name] if verb.name != "if" else ["then", "else"])
    }
    for key, by_verb in uses.items():
        (shape, meaning), *others = by_verb.values()
        meaning = " ".join(f"With `{verb}`: {text}" for verb, (_, text) in by_verb.items()) if others else meaning
        is_one_shape = all(each == shape for each, _ in others)
        properties[key] = {**(shape if is_one_shape else {}), "description": meaning}
        for name, (own, text) in () if is_one_shape else by_verb.items():
            together[name].setdefault("properties", {})[key] = {**own, "description": text}
    return {
        "verb": {"enum": [each.name for each in verbs.in_order() if each.name != "if"]},
        "stepKeys": {"additionalProperties": False, "properties": properties, "dependentSchemas": together},
    }


def manual_rows(verbs: Verbs) -> list[str]:
    """The table of verbs in the language reference."""
    rows = ["| verb | does | with |", "|---|---|---|"]
    for verb in verbs.in_order():
        (_, (_, does)), *others = verb.keys.items()
        keys = "<br>".join(f"`{key}`: {text[0].lower()}{text[1:]}" for key, (_, text) in others)
        rows.append(f"| `{verb.usage}` | {does} | {keys} |".replace("|  |", "| |"))
    return rows
