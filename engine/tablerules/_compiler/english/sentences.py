"""The sentences that a player meets in play: what a move does, and why one is refused."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from tablerules._base.errors import Place
from tablerules._base.text import listed
from tablerules._compiler.english.changes import keeps_base
from tablerules._compiler.english.clauses import ClauseWriter
from tablerules._compiler.english.definitions import DefinitionWriter
from tablerules._compiler.english.helpers import helper_variables
from tablerules._compiler.english.inflection import with_plurals
from tablerules._compiler.english.items import OVERRIDDEN, Item, flat
from tablerules._compiler.english.meanings import Meanings
from tablerules._compiler.english.plainness import is_plain
from tablerules._compiler.english.prose import Prose, Said
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node

_ROOM = 120
"""A refusal has no list of terms to point to, so it writes far more rules out than a sheet does."""
P = ParamSpec("P")
_LONGEST = 600


def _in_its_own_words(write: Callable[Concatenate[Prose, P], str]) -> Callable[Concatenate[Prose, P], str]:
    @wraps(write)
    def written(prose: Prose, /, *args: P.args, **keywords: P.kwargs) -> str:
        with with_plurals(prose.ruleset.plurals):
            return write(prose, *args, **keywords)

    return written


@_in_its_own_words
def move_help(prose: Prose, move: Map) -> str:
    """A move's help text: its prose and that of the house rules that add to it, or else generated text."""
    said = prose.said(move)
    if said and not prose.changes.any:
        return said.text
    # With no sheet to refer to, a house rule that has no words is spelt out.
    writer = DefinitionWriter(prose, kept=prose.graph.deciding(), full=not all(map(prose.words, said.overridden)))
    writer.helpers = helper_variables(prose) if said and not writer.full else set()
    item = writer.move(move)
    if not writer.said(move):
        item.words = item.words[3:]
        return _short(" ".join(map(_marked, item.walk())))
    added = [each for each in item.walk() if each.house and each is not item and each.is_plain]
    return _short(" ".join(map(_marked, [writer.stated(said), *added])))


def _marked(item: Item) -> str:
    words = flat([Item(item.words)])
    return f"{words} (That is the usual rule: see {listed(item.yields_to)}.)" if item.yields_to else words


@_in_its_own_words
def refusal_text(prose: Prose, move: Map, rule: Map | None, origin: tuple[str, Place] | None) -> str:
    """The message for a move that a condition refuses, naming any house rules behind it.

    `origin` is the text and place of a whole condition. For a part of one it is None, and the message may be "".
    """
    said = _refusal(prose, move, rule, origin)
    if said and not said.overridden:
        return _with_exception(prose, said) + _house_rule(prose, rule or move["refusal"])
    if origin is None:
        return ""
    graph, written = prose.graph, access.synthetic("", origin[1])
    if origin not in graph.conditions:
        return f"The rules don't allow that.{_house_rule(prose, written)}"
    node, term = graph.conditions[origin]
    meanings = Meanings(graph, None, _ROOM)
    test = meanings.term(node, term, meanings.of(node.earlier))
    made = f"That is allowed only if {ClauseWriter(meanings).clause(test)}."
    made = "That is never allowed." if test.settled is False else made
    findings = [graph.findings(node).get((each.start, each.end, each.kind)) for each in term.walk()]
    house = _house_rule(prose, written, *(each.definition for each in findings if each and each.definition))
    if said and not is_plain(made) and all(map(prose.words, said.overridden)):
        return _with_exception(prose, said) + house
    return f"{_short(made)} {said.alone}".strip() + house


def _refusal(prose: Prose, move: Map, rule: Map | None, origin: tuple[str, Place] | None) -> Said:
    """What an author wrote for a refusal: the rule's `refusal`, or its `about`, or else the move's `refusal`."""
    if rule and (said := prose.said(rule, "refusal")):
        return said
    if rule and (said := prose.whole(rule)):
        # The earlier condition is tested by itself, and gives its own sentence.
        is_apart = keeps_base(rule.get("is")) and isinstance(rule.earlier, Map) and prose.whole(rule.earlier)
        return (prose.said(rule) if is_apart else said) or said
    if (written := move.get("refusal")) is None or origin not in prose.graph.conditions:
        return Said()
    node, term = prose.graph.conditions[origin]
    condition = node.earlier if node.earlier and (term.kind, term.value) == ("name", "base") else node
    # It is no reason for a condition that its author didn't know of.
    return (
        prose.said(move, "refusal") if prose.ruleset.author(written).knows(prose.ruleset.author(condition)) else Said()
    )


def _with_exception(prose: Prose, said: Said) -> str:
    words = " ".join(filter(None, map(DefinitionWriter(prose).words, said.causes)))
    return f"{said.alone} {OVERRIDDEN}{words}" if words else said.alone


def _house_rule(prose: Prose, *nodes: Node) -> str:
    graph, layers = prose.graph, [prose.graph.ruleset.author(each) for each in nodes]
    rules = graph.read_by(*(each for each in nodes if isinstance(each, Map)))
    layers += [layer for each in rules if each in graph.rules for layer in prose.changes.by(each)]
    names = list(dict.fromkeys(layer.id for layer in layers if layer.kind == "variant"))
    return f" (house rule{'s' * (len(names) > 1)}: {', '.join(names)})" if names else ""


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST].rpartition(' ')[0]}..."
