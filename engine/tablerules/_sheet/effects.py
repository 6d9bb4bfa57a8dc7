"""How far each of a table's changes reaches: the definitions, steps and words whose prose it puts in doubt."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from tablerules._check.model import Model
from tablerules._merge.combine import Change
from tablerules._merge.layers import Layer
from tablerules._merge.steps import Address
from tablerules._read import access
from tablerules._read.nodes import Map, Node, Scalar, Seq, plain
from tablerules._sheet.links import FLOW, RESULTS, VALUES, Key, Links, backwards, reach

BLURB = ("about", "")
"""The game's own `about`, as a definition."""

_NO_RULES = ("bots", "layout", "rulings")
_ONLY_ADDS = re.compile(r"(?!.*\belse\b)(\s*base\s+(and|or)\s|.*\s(and|or)\s+base\s*$)", re.S)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_FIGURES = " ".join(_NUMBERS)
_COUNTING = {"counts_as", "readings", "matching", "arithmetic"}
"""The words of the language that ask what a card or die counts as."""
_COMMON = """a all an and any are as at base be but by can card choose do each else for from game has have if in is it
its len may me move must no none not of on one only or player roll run set than that the their then they this to true
false turn until what when who with you your"""
"""Words that say nothing about which rule a sentence is about, unless they are that rule's name."""


@dataclass
class Effect:
    """What one variant replaced, or else what it added to. The table's own settings have no layer."""

    layer: Layer | None
    replaces: bool
    changed: set[Key] = field(default_factory=set)
    """The definitions that it changed, and all that use those or hold them."""
    nodes: set[Node] = field(default_factory=set)
    bystanders: set[Key] = field(default_factory=set)
    """What the old steps and formulas used. Its prose may say what was done with it."""
    doubtful: dict[Key, set[str]] = field(default_factory=dict)
    """Definitions further off, whose prose is false only if it has a figure in digits or one of these words."""
    words: set[str] = field(default_factory=set)
    """A ruling that has any of these is taken to be about the change."""
    echoes: list[set[str]] = field(default_factory=list)
    """The words of the old rules and their prose, two of which in a ruling count as much."""

    def belies(self, key: Key | None, text: str) -> bool:
        return key in self.doubtful and bool(re.search(r"\d", text) or stems(text) & self.doubtful[key])


class Effects:
    def __init__(self, model: Model, links: Links) -> None:
        self.model, self.links, ruleset = model, links, model.ruleset
        self.changes = [
            c for c in ruleset.changes if c.path[0] not in _NO_RULES and c.path[-1] not in ("about", "title")
        ]
        self.all: dict[tuple[Layer | None, bool], Effect] = {}
        self.old_numbers: list[tuple[re.Pattern[str], Layer | None]] = []
        """The numbers that options no longer have, and who changed each."""
        self._users, self._setters = backwards(links.uses), backwards(links.sets)
        self._edited = {ruleset.addresses.name(each): each for each in ruleset.addresses.all if each.edits}
        self.holders = {node: key for key, each in links.nodes.items() for node in access.walk(each)}
        self._parts = {key: links.parts_of(links.nodes[key]) for key in links.of("moves", "triggers")}
        for change in self.changes:
            if key := self.key_of(change):
                self._note(change, key)
        for name, option in model.options.items():
            if set(option.value if option.per_player else [option.value]) != {option.default}:
                self._note_option(name, option.default, None)
        for effect in self.all.values():
            effect.changed = reach(effect.changed, self._users, self._parts if effect.replaces else {})

    def key_of(self, change: Change) -> Key | None:
        """The definition that a change is in."""
        section, name = (*change.path, "")[:2]
        if section != "steps":
            return section, "" if section in RESULTS else name
        address = self._edited.get(name)
        return None if address is None else self.holders.get(address.node)

    def _effect(self, layer: Layer | None, replacing: bool) -> Effect:
        return self.all.setdefault((layer, replacing), Effect(layer, replacing))

    def _note(self, change: Change, key: Key) -> None:
        if key[0] == "options":
            if change.path[2:] == ("default",) and change.old and plain(change.old) != self.model.options[key[1]].value:
                self._note_option(key[1], plain(change.old), change.layer)
        elif key[0] in ("decks", "dice"):
            self._note_equipment(change, key)
        elif change.path[2:] == ("start",) and key[0] in ("table", "player"):
            self._effect(change.layer, True).bystanders.add(key)
            self._effect(change.layer, True).words |= _telling(key[1])
            self._doubt(change.layer, [key], _FIGURES + " start begin")
        elif change.how == "adds" and change.path == key:
            self._effect(change.layer, False).changed |= {key, *self.links.parts_of(change.node), *self._steps_of(key)}
        elif change.how == "adds" and change.path == ("series",):
            self._effect(change.layer, False).changed.add(key)
        else:
            self._note_rule(change, key)

    def _steps_of(self, trigger: Key) -> list[Key]:
        """The definitions with a step that fires a trigger."""
        steps = [on for on, fired in self.links.fired.items() if any(key == trigger for _, key in fired)]
        return [self.holders[each.node] for each in steps if isinstance(each, Address) and each.node in self.holders]

    def _note_option(self, name: str, old: object, layer: Layer | None) -> None:
        """A new number belies only prose that gives the old one. Any other value may switch a rule."""
        if type(old) is int:
            forms = [str(old), f"{old:,}", *(_NUMBERS[old : old + 1] if old >= 0 else ())]
            self.old_numbers.append((re.compile(rf"\b({'|'.join(forms)})\b", re.I), layer))
        else:
            effect = self._effect(layer, True)
            effect.changed.update(each for each in self._users.get(("options", name), ()) if each[0] != "dice")
            effect.words |= _telling(name)

    def _doubt(self, layer: Layer, keys: Iterable[Key], words: str) -> None:
        doubtful, telltales = self._effect(layer, True).doubtful, stems(words)
        for key in (*reach(keys, self._users, self._parts), BLURB):
            doubtful[key] = doubtful.get(key, set()) | telltales

    def _note_equipment(self, change: Change, key: Key) -> None:
        """Prose is put in doubt where it may say what a card or die counts as, or how many there are."""
        effect, links = self._effect(change.layer, True), self.links
        written = {*change.path[2:], *(name for n in access.walk(change.node) if isinstance(n, Map) for name in n.keys)}
        if read := written & self.model.attributes.keys() | (
            _COUNTING | {"value"} if written & {"counts_as", "value"} else set()
        ):
            readers = [
                each for each in links.of("rules", *FLOW, "triggers", *RESULTS) if read & _names(links.nodes[each])
            ]
            words = " ".join(["count value worth high low", *(read - _COUNTING)])
            self._doubt(change.layer, readers, words)
            effect.bystanders.add(key)
            effect.changed.update(each for each in readers if each[0] == "rules")
            effect.doubtful[key] = effect.doubtful.get(key, set()) | stems(words)
            effect.words |= stems(words)
        if "faces" in written or (key[0] == "dice" and change.how == "removes"):
            effect.changed.update(each for each in links.of("table", "player") if "dice" in links.nodes[each])
            effect.words |= stems("die dice face")
        if key[0] == "decks" and written & {"copies", "packs", "take_out", "from", "each", "cards"}:
            effect.bystanders.add(key)
            effect.words |= stems("pack deck") | _telling(" ".join(written - {"copies", "cards"}))
            self._doubt(change.layer, [], _FIGURES + " pack deck")

    def _note_rule(self, change: Change, key: Key) -> None:
        effect, links, path = self._effect(change.layer, replaces(change)), self.links, change.path
        address = self._edited.get(path[1]) if path[0] == "steps" else None
        effect.changed |= {key, *links.parts_of(change.old)}
        if len(path) == 3 and change.old:
            effect.changed.update(links.parts_of(access.made_map(change.old.place, **{path[2]: change.old})))
        node: Node | None = address.node if address else links.nodes.get(key)
        for name in (*path[2:], ""):
            # What is removed is no longer there to be found, but what held it is.
            effect.nodes |= {change.node, *([node] if node else [])}
            node = node.get(name) if isinstance(node, Map) else None
        old, names = [change.old] if change.old else [], path[1:]
        if address:
            steps = [
                each for each in access.walk(links.nodes[key]) if isinstance(each, Map) and each.tag and "if" in each
            ]
            old += [step["if"] for step in steps if address.node in access.walk(step)]
            names = (address.owner, address.verb, *path[2:])
        used = [each for node in old for each in links.named_in(node) if each[0] in VALUES]
        if effect.replaces:
            self._effect(change.layer, change.how != "builds on").bystanders.update(used)
            for feeder in (feeder for each in used for feeder in self._setters.get(each, ())):
                effect.doubtful[feeder] = effect.doubtful.get(feeder, set()) | stems("point score")
        holders = [each[1] for each in self._users.get(key, ()) if key[0] == "rules" and each[0] in FLOW]
        result = "win winner tie" if "winner" in path or key[1] == "can_win" else key[0] * (key[0] in RESULTS)
        effect.words |= stems(" ".join([key[1], *holders, result])) - stems("game turn can")
        effect.words |= _telling(" ".join([*names, *(name for _, name in used)]))
        about = access.text(links.nodes[key], "about") if key in links.nodes else ""
        texts = [each.text for node in old for each in access.walk(node) if isinstance(each, Scalar)]
        if effect.replaces and key[0] == "rules":
            # A rule about one rank or number is known by it: "an eight".
            figures = {int(n) for text in texts for n in re.findall(r"==\s*(\d{1,2})\b", text)}
            effect.words |= _telling(" ".join(_NUMBERS[n] for n in figures if 2 < n < len(_NUMBERS)))
        effect.echoes.append(_telling(" ".join([about, *texts])))


def replaces(change: Change) -> bool:
    """Whether what was true before may now be false. `base * 2` and a new case overrule as surely as a new formula."""
    if change.how == "adds":
        return not (change.path[0] == "moves" and change.path[2:] in (("if",), ("limit",)))
    if change.how != "builds on":
        return True
    node = change.node.get("is") if isinstance(change.node, Map) else change.node
    return not (isinstance(node, Seq) or (isinstance(node, Scalar) and _ONLY_ADDS.match(node.text)))


def stems(text: str) -> set[str]:
    """Words without their endings, and small numbers as digits."""
    found = [str(_NUMBERS.index(w)) if w in _NUMBERS else w for w in re.findall(r"[^\W_]+", text.lower())]
    return {re.sub(r"(\D)\1$", r"\1", re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word)) for word in found}


def _telling(text: str) -> set[str]:
    return stems(text) - stems(_COMMON)


def _names(node: Node) -> set[str]:
    """Every key and word of a definition, but for its prose."""
    nodes = list(access.walk(node))
    prose = {each["about"] for each in nodes if isinstance(each, Map) and "about" in each}
    texts = [each.text for each in nodes if isinstance(each, Scalar) and each not in prose]
    keys = [key for each in nodes if isinstance(each, Map) for key in each.keys]
    return set(re.findall(r"\w+", " ".join(texts + keys)))
