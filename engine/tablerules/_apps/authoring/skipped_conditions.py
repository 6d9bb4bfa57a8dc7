"""A lint rule: a `perform` that goes round the condition which a house rule has put on the move."""

from __future__ import annotations

from collections.abc import Iterator

from tablerules._base.errors import Fault
from tablerules._compiler.checker.model import Model
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Scalar


def skipped_conditions(model: Model) -> Iterator[Fault]:
    """Warn of a `perform` of a move whose `if` or `limit` a variant has changed, as `perform` tests neither.

    It is no mistake where the step's file has seen that variant, or tests the move itself with `can`.
    """
    ruleset, graph = model.ruleset, model.graph
    for step in graph.writes:
        if not isinstance(named := step.get("perform"), Scalar):
            continue
        performer = ruleset.author(named)
        for move in (each for each in graph.parts(named)[1] if isinstance(each, Map) and each in graph.forms):
            if any(name == graph.names[move] and ruleset.author(at) is performer for name, at in model.moves_tested):
                continue
            for variant, condition in _tightened(model, move).items():
                if not performer.knows(variant) and not _is_changed_by(model, step, variant):
                    chosen = ", ".join(access.section(move, "choose").entries)
                    test = f"can({named.text}({chosen}))" if chosen else f"can({named.text})"
                    message = f"`perform` skips the condition that `{variant.id}` puts on `{named.text}`"
                    hint = f"to keep to it, allow this only if `{test}`, just before the move would be made"
                    yield Fault(message, named.place, hint, condition.place, warning=True)


def _tightened(model: Model, move: Map) -> dict[Layer, Node]:
    """The variants that have written a move's condition or limit, other than the one that made the move."""
    ruleset = model.ruleset
    maker = ruleset.author(ruleset.section("moves").keys[model.graph.names[move]])
    written = (layer for key in ("if", "limit") for layer in access.layers(move.get(key)))
    return {ruleset.author(each): each for each in written if ruleset.author(each) not in (maker, ruleset.game)}


def _is_changed_by(model: Model, step: Map, variant: Layer) -> bool:
    """Whether the variant has also changed the step, or the condition of the move that the step belongs to."""
    ruleset = model.ruleset
    owner = ruleset.section("moves").get(step.tag.owner) if step.tag else None
    written = [*step.entries.values(), *access.layers(owner.get("if") if isinstance(owner, Map) else None)]
    return any(ruleset.author(each) is variant for each in written)
