"""Which of a ruleset's prose is still true.

Prose can't be checked against steps, so this errs toward dropping it. A sentence may describe its own definition, all
that the definition uses, and what is done with it. It is dropped if any of that was replaced or removed by a file that
its author didn't know of, and qualified if such a file only added to it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tablerules._check.model import Model
from tablerules._merge.combine import Change
from tablerules._merge.layers import Layer
from tablerules._merge.steps import Address, all_steps
from tablerules._read import access
from tablerules._read.nodes import Map, Node, Scalar, Seq, plain
from tablerules._sheet.english import label, stopped
from tablerules._sheet.links import FLOW, RESULTS, VALUES, Key, Links, backwards, reach

_NO_RULES = ("bots", "layout", "rulings")
_ONLY_ADDS = re.compile(r"\s*base\s+(and|or)\s(?!.*\belse\b)|(?!.*\belse\b).*\s(and|or)\s+base\s*$", re.S)
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COMMON = """a all an and any are as at base be but by can card do each else for from game has have if in is it its len
may me must no none not of on one only or player roll set than that the their then they this to true false turn until
what when who with you your"""
"""Words that say nothing about which rule a sentence is about, unless they are that rule's name."""


@dataclass
class _Effect:
    """What one variant replaced, or else what it added to. The table's own settings have no layer."""

    layer: Layer | None
    replaces: bool
    changed: set[Key] = field(default_factory=set)
    """The definitions that it changed, and then all that use those."""
    nodes: set[Node] = field(default_factory=set)
    bystanders: set[Key] = field(default_factory=set)
    """What the old steps and formulas used, whose prose may say what was done with it."""
    words: set[str] = field(default_factory=set)
    """A ruling that has any of these is taken to be about the change."""
    echoes: list[set[str]] = field(default_factory=list)
    """The words of the old prose, two of which in a ruling count as much."""


class Prose:
    def __init__(self, model: Model, links: Links) -> None:
        self.model, self.links, self.ruleset = model, links, model.ruleset
        self.changes = [each for each in self.ruleset.changes if _is_a_rule(each)]
        self._effects: dict[tuple[Layer | None, bool], _Effect] = {}
        self._users = backwards(links.uses)
        self._edited = {self.ruleset.addresses.name(a): a for a in self.ruleset.addresses.all if a.edits}
        self._old_numbers: list[tuple[re.Pattern[str], Layer | None]] = []
        self._live = set(access.walk(self.ruleset.document))
        for change in self.changes:
            self._note(change)
        for name, option in model.options.items():
            if set(option.value if option.per_player else [option.value]) != {option.default}:
                self._note_option(name, option.default, None)
        for effect in self._effects.values():
            effect.changed = reach(effect.changed, self._users, backwards(links.offered) if effect.replaces else {})

    def about(self, node: Map, key: Key | None = None, *, qualified: bool = True) -> str:
        """What is still true of a definition's or a step's `about`. Without `qualified`, only what is the whole truth."""
        holder = next((each for each in access.layers(node) if isinstance(each, Map) and "about" in each), None)
        found = [self._judged(each, node, key, qualified) for each in access.layers(holder and holder["about"])]
        return " ".join(filter(None, reversed(found)))

    def blurb(self, layer: Layer) -> str:
        """A file's own `about`. The game's covers all its rules, and a variant's what it wrote."""
        if self._has_old_number(layer.about, layer):
            return ""
        if layer.kind == "variant":
            return "" if self.overruled(layer) else self._with_values(layer.about)
        effects = [effect for effect in self._effects.values() if effect.changed]
        if not layer.about or any(effect.replaces for effect in effects):
            return ""
        return self._qualified(layer.about, effects)

    def overruled(self, layer: Layer) -> bool:
        """Whether another variant has replaced something that this one wrote."""
        for change in self.changes:
            if change.old is not None and change.layer is not layer and _replaces(change):
                ours = [node for node in access.walk(change.old) if node.place.source == layer.source]
                if ours and (change.how == "builds on" or any(node not in self._live for node in ours)):
                    return True
        return False

    def ruling(self, name: str, node: Scalar) -> str:
        author, words = self.ruleset.layer_of.get(node.place.source, self.ruleset.game), _words(f"{name} {node.text}")
        for effect in self._unknown_to(author):
            if effect.replaces and (words & effect.words or any(len(words & each) > 1 for each in effect.echoes)):
                return ""
        if self._has_old_number(node.text, author) or (author.kind == "variant" and self.overruled(author)):
            return ""
        return self._with_values(node.text)

    def key_of(self, change: Change) -> Key | None:
        """The definition that a change is in."""
        section, name = (*change.path, "")[:2]
        if section != "steps":
            return section, "" if section in RESULTS else name
        address = self._edited.get(name)
        return address and self._holder(address)

    def _holder(self, address: Address) -> Key | None:
        keys = self.links.of(*FLOW, "triggers", "series")
        named = [key for key in keys if address.owner in (key[1], key[0])]
        return next((key for key in named + keys if address.node in access.walk(self.links.nodes[key])), None) or next(
            iter(named), None
        )

    def _effect(self, layer: Layer | None, replaces: bool) -> _Effect:
        return self._effects.setdefault((layer, replaces), _Effect(layer, replaces))

    def _unknown_to(self, author: Layer) -> list[_Effect]:
        return [each for each in self._effects.values() if each.layer is None or not author.knows(each.layer)]

    def _note(self, change: Change) -> None:
        key, path = self.key_of(change), change.path
        if key is None or (key[0] == "options" and path[2:] != ("default",)):
            return
        if key[0] == "options":
            if change.old is not None and plain(change.old) != self.model.options[key[1]].value:
                self._note_option(key[1], plain(change.old), change.layer)
            return
        if change.how == "adds" and len(path) <= 2 and key[0] not in ("decks", "dice", "score", "winner"):
            self._effect(change.layer, False).changed |= {key, *self._joined(key)}
            return
        if key[0] == "dice":
            written = path[2:] or (change.node.entries if isinstance(change.node, Map) else ["faces"])
            if {"faces", "counts_as"} & set(written):
                dice = [each for each in self.links.of("table", "player") if "dice" in self.links.nodes[each]]
                self._effect(change.layer, True).changed |= {key, *dice}
                self._effect(change.layer, True).words |= _words("die dice face count")
            return
        effect = self._effect(change.layer, _replaces(change))
        effect.nodes.add(change.node)
        names = [*path[1:]] if key[0] != "decks" else [*path[1:], "pack deck"]
        if key[0] == "decks" and "counts_as" not in path and "cards" not in path:
            # Which cards there are says nothing of how they are played.
            effect.bystanders.add(key)
        else:
            effect.changed.add(key)
        old: list[Node] = [change.old] if change.old is not None else []
        if address := self._edited.get(path[1]) if path[0] == "steps" else None:
            effect.nodes.add(address.node)
            steps = [step for owner, step in all_steps(self.ruleset.document) if owner == address.owner]
            old += [s["if"] for s in steps if "if" in s and {address.node, change.node} & set(access.walk(s))]
            names = [address.owner, "" if address.verb in ("set", "if", "move", "run") else address.verb, *path[2:]]
        used = [each for node in old for each in self.links.named_in(node)]
        effect.bystanders.update(each for each in used if each[0] in VALUES)
        holders = [each[1] for each in self._users.get(key, ()) if key[0] == "rules" and each[0] in FLOW]
        results = "win winner tie" if key[0] == "winner" or key[1] == "can_win" else key[0] * (key[0] in RESULTS)
        scalars = [each.text for node in old for each in access.walk(node) if isinstance(each, Scalar)]
        effect.words |= _words(" ".join([key[1], *holders, results])) - _words("game turn")
        effect.words |= _telling(" ".join([*names, *(name for _, name in used)]))
        described = self.links.nodes.get(key)
        effect.echoes.append(_telling(" ".join([*scalars, access.text(described, "about") if described else ""])))

    def _joined(self, key: Key) -> list[Key]:
        """What a new trigger or move becomes a part of."""
        subjects = [subject for subject, fired in self.links.fired.items() if any(key == each for _, each in fired)]
        holders = [self._holder(each) if isinstance(each, Address) else each for each in subjects]
        phases = [phase for phase, moves in self.links.offered.items() if key in moves]
        return [each for each in (*holders, *phases) if isinstance(each, tuple)]

    def _note_option(self, name: str, old: object, layer: Layer | None) -> None:
        """A new number belies only prose that gives the old one. Any other value may switch a rule."""
        if type(old) is int:
            forms = [str(old), f"{old:,}", *(_NUMBERS[old : old + 1] if old >= 0 else ())]
            self._old_numbers.append((re.compile(rf"\b({'|'.join(forms)})\b", re.I), layer))
        else:
            effect = self._effect(layer, True)
            effect.changed.update(each for each in self._users.get(("options", name), ()) if each[0] != "dice")
            effect.words |= _telling(name)

    def _has_old_number(self, text: str, author: Layer) -> bool:
        return any(old.search(text) for old, layer in self._old_numbers if layer is None or not author.knows(layer))

    def _judged(self, about: Node, node: Map, key: Key | None, qualified: bool) -> str:
        text, author = access.scalar(about, "`about`").text, self.ruleset.author(about)
        if key is None:
            inside, used = set(access.walk(node)), set(self.links.named_in(node))
            effects = [each for each in self._unknown_to(author) if inside & each.nodes or used & each.changed]
        else:
            used = reach([key], self.links.uses) if self._old_numbers else set()
            effects = [e for e in self._unknown_to(author) if key in e.changed or (e.replaces and key in e.bystanders)]
        if any(each.replaces or not qualified for each in effects):
            return ""
        if self._has_old_number(text, author) and any(each[0] == "options" for each in reach(used, self.links.uses)):
            return ""
        return self._qualified(text, effects)

    def _qualified(self, text: str, effects: Iterable[_Effect]) -> str:
        titles = [effect.layer.title for effect in effects if effect.layer]
        but = f" (But see the house rule{'s' * (len(titles) > 1)} {', '.join(titles)}.)" if titles and text else ""
        return self._with_values(text) + but

    def _with_values(self, text: str) -> str:
        """Prose in which an option that is named has its number beside it."""
        for name, option in self.model.options.items():
            if type(option.value) is int and label(name).lower() in label(text.replace(".", " ")).lower():
                spelling = "[-_ ]".join(map(re.escape, label(name).split()))
                named = rf"(?i)\bthe {spelling}\b(?!['’]| \(| of \d)|`{spelling}`"
                text = re.sub(named, rf"\g<0> ({option.value})", text, count=1)
        return stopped(text)


def _is_a_rule(change: Change) -> bool:
    return change.path[0] not in _NO_RULES and change.path[-1] not in ("about", "title")


def _replaces(change: Change) -> bool:
    """Whether what was true before may now be false. `base * 2` and a new case overrule as surely as a new formula."""
    if change.how == "adds":
        return not (change.path[0] == "moves" and change.path[2:] in (("if",), ("limit",)))
    node = change.node.get("is") if isinstance(change.node, Map) else change.node
    if change.how != "builds on":
        return True
    return not (isinstance(node, Seq) or (isinstance(node, Scalar) and _ONLY_ADDS.match(node.text)))


def _words(text: str) -> set[str]:
    """Words without their endings, and small numbers as digits."""
    found = [str(_NUMBERS.index(w)) if w in _NUMBERS else w for w in re.findall(r"[^\W_]+", text.lower())]
    return {re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)) for word in found}


def _telling(text: str) -> set[str]:
    return _words(text) - _words(_COMMON)
