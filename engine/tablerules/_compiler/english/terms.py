"""Chooses the variables and rules that a sheet must tell, besides the steps of play."""

from __future__ import annotations

from tablerules._base.value_types import FLAG
from tablerules._compiler.english.definitions import DefinitionWriter
from tablerules._compiler.english.inflection import has_plural
from tablerules._compiler.english.items import Item, flat
from tablerules._compiler.english.prose import Prose
from tablerules._syntax.parse.nodes import Map


def told_variables(prose: Prose) -> set[Map]:
    """The variables whose changes are told: all that decide anything, unless their author has hidden them."""
    deciding, scoring = prose.graph.deciding(), prose.graph.scoring()
    return {e for e in prose.graph.things if e in scoring or (e in deciding and not prose.is_hidden_by_author(e))}


def terms(tell: DefinitionWriter) -> dict[Map, Item]:
    """An item for each rule that needs telling by itself, after all that `tell` has told."""
    prose, graph, told = tell.prose, tell.graph, dict[Map, Item]()
    results = [*graph.results("score"), *(each.get("score") for each in graph.results("series"))]

    def is_wanted(rule: Map) -> bool:
        if rule in tell.writer.mentioned or rule not in tell.behind or rule in tell.told:
            return rule in tell.writer.mentioned
        said = prose.whole(rule)
        if rule in tell.writer.written_out and (not said or (said.overridden and tell.meanings.of(rule).type == FLAG)):
            return False
        if not said and not tell.full and _is_unnamed_list(tell, rule):
            return False
        # A change that no sentence covers adds to the house rule's own words, if it is plain.
        return bool(said or (_is_news(prose, rule) and tell.plainly(lambda trial: flat([trial.made(rule)]))))

    rules = [each for each in prose.ruleset.section("rules").entries.values() if isinstance(each, Map)]
    rules = [each for each in rules if each in graph.rules and each not in results]
    rules = [each for each in rules if tell.full or not prose.is_hidden_by_author(each)]
    while pending := [each for each in rules if each not in told and is_wanted(each)]:
        told |= {each: tell.rule(each) for each in pending}
    # A later one may have called an earlier one by name, which must then show that name.
    return {each: tell.rule(each) for each in rules if each in told}


def _is_unnamed_list(tell: DefinitionWriter, rule: Map) -> bool:
    """Whether a rule is a list whose name doesn't say of what, as `lower`, and all who changed it have an `about`."""
    is_named = "title" in rule or has_plural(tell.graph.title(rule))
    layers = tell.prose.changes.by(rule)
    return not is_named and tell.meanings.of(rule).kind == "list" and all(each.about for each in layers)


def _is_news(prose: Prose, rule: Map) -> bool:
    """Whether a variant wrote or changed a rule, and the prose of something that uses it doesn't cover that."""
    users = prose.changes.users.get(rule, ())
    authors = [prose.ruleset.author(each["about"]) if prose.said(each) else None for each in users] or [None]
    return any(author is None or not author.knows(layer) for layer in prose.changes.by(rule) for author in authors)
