"""Asks for the sentences that a rules sheet lacks, with YAML to paste where a variant can write them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from tablerules._apps.authoring.yaml_writer import quoted
from tablerules._base.errors import Fault
from tablerules._compiler.english.definitions import DefinitionWriter
from tablerules._compiler.english.inflection import counted
from tablerules._compiler.english.meanings import Meaning
from tablerules._compiler.english.prose import Prose, Said
from tablerules._compiler.english.terms import terms, told_variables
from tablerules._syntax.merge.layers import Layer
from tablerules._syntax.parse import access
from tablerules._syntax.parse.nodes import Map, Node, Seq

Path = tuple[str, ...]
_MOST = 40
_TOLD = ("rules", "phases", "moves", "triggers", "score", "winner", "series")
_HOW = (
    "the sheet gives each as the usual rule, beside what overrides it. For a better sheet, paste these lines in the\n"
    "variant, under any of the same headings that it has, and write each afresh, or `base` if the old one holds"
)
_ASK = "add a sentence at the top of its file, as `about: ...`, to say what it changes"
_NOTE = "outdated"


def outdated_prose(prose: Prose) -> Iterator[Fault]:
    """Notes on variants with no words, on sentences that variants override, and on formulas that need a sentence."""
    tell = DefinitionWriter(prose, kept=told_variables(prose), notes=(notes := dict[Meaning, int]()))
    found: dict[Layer, dict[Path, str]] = {}
    for path, said in _sentences(tell) if prose.changes.all else ():
        for layer in (each for each in said.overridden if isinstance(each, Layer)):
            found.setdefault(layer, {})[path] = said.text
    for layer in (each for each in prose.ruleset.layers if each in found):
        message, hint = f"`{layer.id}` overrides {counted(len(found[layer]), 'sentence')} of the rules sheet", _HOW
        if not layer.about:
            message += ", and has no words of its own"
            hint = f"{_ASK}\n{hint}"
        hint = "\n".join([hint, *_lines(dict(list(found[layer].items())[:_MOST]))])
        yield Fault(message, layer.document.keys["variant"].place, hint, warning=True, kind=_NOTE)
    _tell_everything(tell)
    for place in list(dict.fromkeys(each.source[0].place for each in notes if each.source))[:_MOST]:
        hint = "add a sentence that says what it does, as `about: ...`; until then the sheet gives worked cases"
        yield Fault("this is too long to put into words for the rules sheet", place, hint, warning=True, kind=_NOTE)


def _tell_everything(tell: DefinitionWriter) -> None:
    """Tell a whole game, in no special order, so that the writer meets each formula that a sheet would."""
    graph = tell.graph
    tell.phase(access.section(graph.ruleset.section("phases"), "game"))
    for trigger in dict.fromkeys(each for thing in graph.things for _, each in graph.triggers.get(thing, ())):
        tell.trigger(trigger)
    for score in graph.results("score"):
        tell.score(score)
    for winner in graph.results("winner"):
        tell.winner(winner)
    tell.can_win()
    terms(tell)
    # A variant with no words is told by its changes, even those that the game's own sentences stand for.
    for change in (each for each in tell.prose.changes.all if not each.layer.about):
        for part in tell.prose.changes.holders(change)[:1]:
            if part in graph.writes:
                tell.step(part)
            elif part in graph.rules and tell.prose.whole(part).overridden:
                tell.made(part)


def _sentences(tell: DefinitionWriter) -> Iterator[tuple[Path, Said]]:
    """Each sentence that the sheet would give, with the keys by which a variant reaches it."""
    prose = tell.prose
    for section, node in prose.ruleset.document.entries.items():
        for path, part in _parts(prose, (section,), node) if section in _TOLD else ():
            if part not in prose.graph.rules:
                yield (*path, "about"), tell.said(part)
            elif (said := prose.whole(part)).overridden and not tell.plainly(partial(_restated, part)):
                yield (*path, "about"), said


def _restated(rule: Map, tell: DefinitionWriter) -> str:
    return tell.restated(rule)


def _parts(prose: Prose, path: Path, node: Node) -> Iterator[tuple[Path, Map]]:
    """Each mapping that is in play, with the keys by which a variant reaches it."""
    if isinstance(node, Seq):
        for item in access.items(node):
            yield from _parts(prose, path, item)
    elif isinstance(node, Map):
        if node in prose.graph.writes and node.tag:
            path = ("steps", prose.ruleset.addresses.name(node.tag))
        elif len(path) == 2 and path[0] in ("rules", "phases", "moves", "triggers") and node not in prose.graph.names:
            return
        yield path, node
        for key, child in node.entries.items():
            yield from _parts(prose, (*path, key), child)


def _lines(sentences: dict[Path, str]) -> Iterator[str]:
    """The sentences as nested YAML to paste into a variant, each with its old text in a comment."""
    before: Path = ()
    sections = list(dict.fromkeys(path[0] for path in sentences))
    for path in sorted(sentences, key=lambda path: (sections.index(path[0]), path)):
        for depth, key in enumerate(path[:-1]):
            if before[: depth + 1] != path[: depth + 1]:
                yield f"{'  ' * depth}{quoted(key)}:"
        yield f'{"  " * (len(path) - 1)}{quoted(path[-1])}: ""  # was: {" ".join(sentences[path].split())}'
        before = path
