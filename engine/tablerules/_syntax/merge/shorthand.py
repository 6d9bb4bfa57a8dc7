"""Desugaring: writes a file's short forms out in full, so that any two definitions merge key by key."""

from __future__ import annotations

from collections.abc import Container, Sequence

from tablerules._base.errors import Fault, RulesetError, fault
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_signature
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq

NO_ARGUMENTS = "no arguments"
_SHORT_FOR = {"options": "default", "table": "start", "player": "start", "rules": "is", "phases": "do"}


def desugar(document: Map, bracketed: Container[str] = ()) -> Map:
    """A copy of the document with no short forms.

    Rules and phases are keyed by bare names, with their parameters in `tag`. The phases in `bracketed` keep their
    brackets as a part of their names.
    """
    full = access.deep_copy(document)
    assert isinstance(full, Map)
    _tie_prose(full)
    _put_teams_things_with_players(full)
    for name, key in _SHORT_FOR.items():
        entries = access.section(full, name).entries
        entries.update({each: _long(node, key) for each, node in entries.items()})
    if "phases" in full:
        full.entries["phases"] = _by_bare_name(access.section(full, "phases"), "phase", bracketed)
    for name, phase in access.section(full, "phases").entries.items():
        if isinstance(phase, Map) and ("use" in phase or "with" in phase):
            _as_a_step(full, name, phase)
    for parent in (full, full.get("series")):
        for key in ("score", "winner"):
            if isinstance(parent, Map) and key in parent:
                parent.entries[key] = _long(parent[key], "is")
    if "rules" in full:
        full.entries["rules"] = _by_bare_name(access.section(full, "rules"), "rule")
    bots = access.section(full, "bots").entries
    bots.update({name: _strategy(node) for name, node in bots.items() if not access.is_word(node, "remove")})
    return full


def _put_teams_things_with_players(document: Map) -> None:
    """Move the things under `team` to `player`, marked `per_team`: a team's players share one."""
    shared, own = access.section(document, "team"), access.section(document, "player")
    for name, node in shared.entries.items():
        if name in own:
            raise fault(f"two things are called `{name}`", shared.keys[name].place, "rename one", own.keys[name].place)
        if isinstance(thing := _long(node, "start"), Map):
            thing.put(access.synthetic("per_team", node.place), access.synthetic(True, node.place))
        own.put(shared.keys[name], thing)
    if document.pop("team"):
        document.put(access.synthetic("player", shared.place), own)


def _tie_prose(document: Map) -> None:
    """Move each `depends_on` into its sentence, so that the two merge as one."""
    for node in [each for each in access.walk(document) if isinstance(each, Map) and "depends_on" in each]:
        for sentence in (each for key in ("about", "say") if isinstance(each := node.get(key), Scalar)):
            sentence.depends_on = node.pop("depends_on")
    rulings = access.section(document, "rulings").entries
    rulings.update({name: node["about"] for name, node in rulings.items() if isinstance(node, Map) and "about" in node})


def _as_a_step(document: Map, name: str, phase: Map) -> None:
    """Rewrite a plugin's phase as one `use` step, so that a variant that gives only `with` edits that step."""
    key = phase.keys["use" if "use" in phase else "with"]
    if "do" in phase or ("use" not in phase and "variant" not in document):
        hint = "a phase has either `use` and `with`, or steps; to have both, write `- use: NAME` among the steps"
        raise fault(f"`{key.text}` {'does not go with `do`' if 'do' in phase else 'needs `use`'} here", key.place, hint)
    step = Map({}, {}, phase.place)
    for each in ("use", "with"):
        if each in phase:
            step.put(phase.keys[each], phase[each])
            phase.pop(each)
    if "use" in step:
        phase.put(access.synthetic("do", phase.place), Seq([step], phase.place))
    else:
        document.put(access.synthetic("steps", key.place), access.section(document, "steps"))
        access.section(document, "steps").put(access.synthetic(f"{name}/use", key.place), step)


def _long(node: Node, key: str) -> Node:
    return (
        node
        if isinstance(node, Map) or access.is_word(node, "remove")
        else access.synthetic_map(node.place, **{key: node})
    )


def with_brackets_in_name(documents: Sequence[Map]) -> set[str]:
    """The phases whose brackets are only a part of the name, as format 1 allowed before phases took arguments.

    Such a name is no signature, or else is only ever written just as it is defined.
    """
    keys = {name: key for document in documents for name, key in access.section(document, "phases").keys.items()}
    found = set()
    for name in (name for name in keys if "(" in name):
        bare = name.partition("(")[0].strip()
        texts = {node.text for document in documents for node in access.walk(document) if isinstance(node, Scalar)}
        alike = {text for text in texts if text.partition("(")[0].strip() == bare}
        try:
            parameters = parse_signature(keys[name])[1]
        except RulesetError:
            found.add(name)
            continue
        is_passed = any(text.partition("=")[0].strip() in parameters for text in _lets(documents))
        twins = [each for each in keys if each != name and each.partition("(")[0].strip() == bare]
        if name in alike and not is_passed and alike <= {name, *twins}:
            found.add(name)
    return found


def no_arguments(document: Map, bracketed: Container[str]) -> list[Fault]:
    """A warning for each phase of this file whose brackets are only a part of its name, and pass no argument."""
    hint = "to give it one, run it with a value, as in `run: pay(2)`; or drop the brackets"
    return [
        Fault(
            f"the brackets are only part of the name `{name}`, so no argument reaches it",
            key.place,
            hint,
            warning=True,
            kind=NO_ARGUMENTS,
        )
        for name, key in access.section(document, "phases").keys.items()
        if name in bracketed
    ]


def _lets(documents: Sequence[Map]) -> list[str]:
    lets = (node.get("let") for document in documents for node in access.walk(document) if isinstance(node, Map))
    return [each.text for each in lets if isinstance(each, Scalar)]


def _by_bare_name(rules: Map, kind: str, bracketed: Container[str] = ()) -> Map:
    renamed = Map({}, {}, rules.place)
    for written, rule in rules.entries.items():
        key = rules.keys[written]
        is_plain = "(" not in written or written in bracketed
        name, parameters = (written, ()) if is_plain else parse_signature(key)
        if name in renamed:
            raise fault(f"the {kind} `{name}` is defined twice", key.place, "rename one", renamed.keys[name].place)
        if isinstance(rule, Map):
            rule.tag = None if is_plain else parameters
        renamed.put(Scalar(name, name, key.place), rule)
    return renamed


def _strategy(node: Node) -> Seq:
    """A bot's strategy as a list of lines, each `move: {if: ..., best: ...}`, or `base`."""
    lines: list[Node] = []
    for part in node.items if isinstance(node, Seq) else [node]:
        if part is not node and access.is_word(part, "base"):
            lines.append(part)
            continue
        found = access.mapping(part, "a strategy", part.place)
        for move, line in found.entries.items():
            if move != "about":
                key = found.keys[move]
                lines.append(Map({move: _long(line, "if")}, {move: key}, key.place))
    return Seq(lines, node.place)
