"""The sentences that a player meets in play: what a move does, and why one is refused."""

from __future__ import annotations

from tablerules._base.errors import Place
from tablerules._compiler.english.changes import keeps_base
from tablerules._compiler.english.clauses import ClauseWriter
from tablerules._compiler.english.definitions import DefinitionWriter
from tablerules._compiler.english.items import flat
from tablerules._compiler.english.meanings import Meanings
from tablerules._compiler.english.prose import Prose
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node

_ROOM = 120
"""A refusal has no list of terms to point to, so it writes far more rules out than a sheet does."""
_LONGEST = 600


def move_help(prose: Prose, move: Map) -> str:
    """A move's help text: its prose and that of the house rules that add to it, or else generated text."""
    graph, about = prose.graph, prose.about(move)
    if about and not prose.changes.any:
        return about
    writer = DefinitionWriter(prose, kept=graph.scoring())
    item = writer.move(move)
    item.words = item.words[3:]
    if not about:
        return _short(flat([item]))
    added = [each for each in item.walk() if each.house and each is not item]
    return _short(" ".join([about, *(flat([each]) for each in added if each.is_plain)]))


def refusal_text(prose: Prose, rule: Map | None, origin: tuple[str, Place] | None) -> str:
    """The message for a move that a condition refuses, naming any house rules behind it.

    `origin` is the text and place of a whole condition. For a part of one it is None, and the message may be "".
    """
    graph = prose.graph
    about = prose.about(rule) if rule else ""
    if rule and rule.earlier and not about:
        about = prose.blurb(graph.ruleset.author(rule))
    is_enough = rule and about and (rule.earlier is None or _earlier_is_told(prose, rule))
    if origin is None:
        return about + _house_rule(prose, rule) if rule and is_enough else ""
    if rule and is_enough:
        return about + _house_rule(prose, rule)
    if rule and (whole := prose.whole(rule)):
        return whole + _house_rule(prose, rule)
    if origin not in graph.conditions:
        return f"The rules don't allow that.{_house_rule(prose, access.synthetic('', origin[1]))}"
    node, term = graph.conditions[origin]
    meanings = Meanings(graph, None, _ROOM)
    test = meanings.term(node, term, meanings.of(node.earlier))
    made = (
        "That is never allowed."
        if test.settled is False
        else f"That is allowed only if {ClauseWriter(meanings).clause(test)}."
    )
    findings = [graph.findings(node).get((each.start, each.end, each.kind)) for each in term.walk()]
    named = [each.definition for each in findings if each and each.definition]
    return _short(f"{made} {about}".strip()) + _house_rule(prose, access.synthetic("", origin[1]), *named)


def _earlier_is_told(prose: Prose, rule: Map) -> bool:
    """Whether a rule's sentence covers `base`, or else `base` is a conjunct with a sentence of its own."""
    earlier = rule.earlier
    return earlier in prose.covered_parts(rule) or (
        keeps_base(rule.get("is")) and isinstance(earlier, Map) and bool(prose.about(earlier))
    )


def _house_rule(prose: Prose, *nodes: Node) -> str:
    graph, layers = prose.graph, [prose.graph.ruleset.author(each) for each in nodes]
    rules = graph.read_by(*(each for each in nodes if isinstance(each, Map)))
    layers += [layer for each in rules if each in graph.rules for layer in prose.changes.by(each)]
    names = list(dict.fromkeys(layer.id for layer in layers if layer.kind == "variant"))
    return f" (house rule{'s' * (len(names) > 1)}: {', '.join(names)})" if names else ""


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST].rpartition(' ')[0]}..."
