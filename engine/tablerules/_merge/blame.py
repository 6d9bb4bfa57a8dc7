"""Tracing a fault that shows in one file to the variant that brought it about."""

from __future__ import annotations

import re
from dataclasses import replace

from tablerules._errors import Fault
from tablerules._merge.combine import Change
from tablerules._merge.ruleset import Ruleset
from tablerules._read.nodes import Scalar

_NAMED = ("options", "table", "player", "rules")


def blamed(ruleset: Ruleset, fault: Fault) -> Fault:
    """The fault, with a second place if a later file has replaced or removed a name that is read at the first."""
    place = fault.place
    layer = ruleset.layer_of.get(place.source) if place else None
    if place is None or layer is None or fault.also or fault.warning:
        return fault
    rest = place.source.lines[place.line - 1][place.column - 1 :]
    at_the_caret, on_the_line = re.split(r"[^\w.]", rest)[0].split("."), re.findall(r"\w+", rest)
    for change in reversed(ruleset.changes):
        names = on_the_line if _changes_kind(change) else at_the_caret
        is_read = change.path[0] in _NAMED and change.path[1].replace("-", "_") in names
        if is_read and change.how != "adds" and change.path[-1] != "about" and not layer.knows(change.layer):
            who, name = f"`{change.layer.id}`", f"`{change.path[1]}`"
            if change.how == "removes" and len(change.path) == 2:
                hint = f"{who} removes {name}, which is still used here: give it a new value instead"
            else:
                hint = f"{who} changes {name}: keep it the kind of value that it was, or change this line there too"
            return replace(fault, hint=hint, also=change.node.place)
    return fault


def _changes_kind(change: Change) -> bool:
    """Whether it gives an option that was a number a word, or the like."""
    old, new = change.old, change.node
    is_option = change.path[0] == "options"
    return is_option and isinstance(old, Scalar) and isinstance(new, Scalar) and type(old.value) is not type(new.value)
