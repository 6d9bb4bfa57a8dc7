"""Finds the variables in which a house rule only keeps notes, and for which its own words can stand."""

from __future__ import annotations

import re

from tablerules._compiler.english.prose import Prose
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map

_PLAIN_ASSIGNMENT = re.compile(r"[\w. ]+=(?!=)")


def helper_variables(prose: Prose) -> set[Map]:
    """The variables that a variant with an `about` adds, gives no words, and sets only in triggers, come what may.

    One that is counted up, is set on a condition or is part of the result holds a rule, and is not among them.
    """
    graph, added = prose.graph, prose.changes.added
    triggers = {each for fired in graph.triggers.values() for _, each in fired}
    notes = {
        step
        for trigger in triggers
        if "if" not in trigger
        for step in access.items(trigger.get("do"))
        if isinstance(step, Map)
        and step.entries.keys() == {"set"}
        and _PLAIN_ASSIGNMENT.match(access.text(step, "set"))
    }
    result = graph.read_by(*graph.results("score", "winner", "series"))
    return {
        node
        for node, thing in graph.things.items()
        if thing.kind == "variable" and node in added and added[node].about and node not in result
        if not access.text(node, "about") and "title" not in node
        if (steps := graph.writers([node])) and all(each in notes and added.get(each) is added[node] for each in steps)
    }
