"""A lint rule: a variant's `winner` that lets a player win who is out, where the game's own didn't."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tablerules._base.errors import Fault
from tablerules._compiler.checker.model import Model
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar

_OUT = re.compile(r"\bout\b")


def winners_who_are_out(model: Model) -> Iterator[Fault]:
    """Warn where the usual `winner` asked who is out, and nothing that now decides the winner does."""
    ruleset, graph = model.ruleset, model.graph
    winner = ruleset.document.get("winner")
    for change in ruleset.changes:
        old = change.old
        if change.path[0] != "winner" or change.how != "replaces" or old is None or winner is None:
            continue
        rules = [each for each in graph.read_by(winner) if isinstance(each, Map) and each in graph.rules]
        deciding = [winner, *rules, access.section(ruleset.section("rules"), "can_win")]
        if (
            change.path[-1] not in access.SENTENCES
            and _asks_who_is_out(old)
            and not any(map(_asks_who_is_out, deciding))
        ):
            hint = "to rule that out, add `rules: {can_win: not me.out}`"
            yield Fault(
                "with this `winner`, a player who is out can win", change.node.place, hint, old.place, warning=True
            )


def _asks_who_is_out(definition: Node) -> bool:
    words = {each.get(key) for each in access.walk(definition) if isinstance(each, Map) for key in access.SENTENCES}
    return any(
        _OUT.search(each.text) for each in access.walk(definition) if isinstance(each, Scalar) and each not in words
    )
