"""Steps, phases and triggers in English."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from tablerules._check.model import Model
from tablerules._merge.steps import verb_of
from tablerules._read import access
from tablerules._read.formula import parse_formula
from tablerules._read.nodes import Map, Node, Scalar
from tablerules._sheet import actions
from tablerules._sheet.content import Item, Label, led
from tablerules._sheet.english import capital, label
from tablerules._sheet.formulas import Writer
from tablerules._sheet.links import FLOW, Key, Links, backwards, reach
from tablerules._sheet.nouns import Context
from tablerules._sheet.prose import Prose

_DEEPEST = 3
"""A phase that lies deeper inside others than this is told on its own."""
_BODIES = ("then", "else", "do", "repeat", "turns", "each", "moves")


class Steps:
    def __init__(self, model: Model, describe: Callable[[str, Map, Context], Item]) -> None:
        self.model, self.ruleset, self.links = model, model.ruleset, Links(model.ruleset)
        self.prose, self.writer = Prose(model, self.links), Writer(model, self.links)
        self.wanted: dict[Key, None] = {}
        """The phases and moves that have been called by name, and so need telling."""
        self.covered: dict[Key, None] = {}
        """The rules that lie behind prose, and have more to say."""
        self.told: set[Key] = set()
        self._describe = describe
        self._inside: list[Key] = []
        self._uses = Counter(key for used in self.links.uses.values() for key in used)
        asking = [key for key in self.links.of(*FLOW) if _has_verb(self.links.nodes[key], "ask")]
        self._asking = reach(asking, backwards(self.links.uses))
        described = [key for key in self.links.of("rules") if "about" in self.links.nodes[key]]
        self._described = reach(described, backwards(self.links.uses))
        self._changed_by: dict[Key | None, list[str]] = {}
        for change in self.prose.changes:
            self._changed_by.setdefault(self.prose.key_of(change), []).append(change.layer.title)

    def asks(self, node: Node) -> bool:
        """Whether anybody makes a move in these steps."""
        named = self.links.named(node, FLOW) + self.links.named_in(node)
        return _has_verb(node, "ask") or any(key in self._asking for key in named if key[0] in FLOW)

    def house(self, *nodes: Node | None) -> tuple[str, ...]:
        """The variants that wrote any of these, or changed a rule that they name."""
        found = [each for node in nodes if node for each in access.walk(node) if isinstance(each, Scalar)]
        layers = [self.ruleset.layer_of.get(each.place.source, self.ruleset.game) for each in found]
        rules = [key for node in nodes if node for key in self.links.named_in(node) if key[0] == "rules"]
        titles = [layer.title for layer in layers if layer.kind == "variant"]
        return tuple(dict.fromkeys([*titles, *(title for key in rules for title in self.changed_by(key))]))

    def changed_by(self, key: Key) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._changed_by.get(key, ())))

    def added_by(self, node: Node) -> tuple[str, ...]:
        author = self.ruleset.author(node)
        return (author.title,) if author.kind == "variant" else ()

    def prose_will_do(self, node: Map, key: Key | None) -> bool:
        """Whether a definition has true prose, and no steps that a later variant has added to it."""
        added = set(self.house(node.get("do"), node.get("if_wrong"))) - set(self.added_by(node))
        return bool(self.prose.about(node, key, qualified=not added))

    def cover(self, *nodes: Node | None) -> list[Item]:
        """Prose stands for these steps or formulas. What it may leave out must still be told, triggers too."""
        pending, items, seen = [node for node in nodes if node], [], set()
        while pending:
            node = pending.pop()
            for step in access.walk(node):
                if isinstance(step, Map) and step.tag in self.links.fired:
                    name = actions.step_name(step, self.writer)
                    items += [self.trigger(key, f"{when} {name}") for when, key in self.links.fired[step.tag]]
            for key in self.links.named(node, FLOW) + self.links.named_in(node):
                if key[0] in (*FLOW, "rules") and key not in seen:
                    seen.add(key)
                    if not self._says_more(key):
                        pending.append(self.links.nodes[key])
                    else:
                        (self.covered if key[0] == "rules" else self.wanted)[key] = None
        return [item for item in items if item.words]

    def _says_more(self, key: Key) -> bool:
        """Whether a definition has prose, a house rule, a move or a figure that the prose above it may lack."""
        node = self.links.nodes[key]
        if "about" in node or self.changed_by(key) or key in self.links.fired or key[0] == "moves":
            return True
        if key[0] == "phases":
            return key in self._asking
        texts = [each.text for each in access.walk(node) if isinstance(each, Scalar)]
        return key not in self._described and any(re.search(r"\b([2-9]|\d\d+)\b", text) for text in texts)

    def phase(self, key: Key, context: Context) -> Item:
        """A phase under its name: its prose, and its steps unless the prose will do."""
        node = self.links.nodes[key]
        self.told.add(key)
        self._inside.append(key)
        about, enough = self.prose.about(node, key), self.prose_will_do(node, key) and not self.asks(node)
        items = self.cover(node["do"]) if enough else self.steps(node["do"], context)
        self._inside.pop()
        words = [Label(f"{capital(label(key[1]))}."), *([f" {about}"] if about else [])]
        items = self.around(key, items, "it" if about else "")
        if not about and len(items) == 1:
            item = replace(items[0], words=[*words, " ", *items[0].words], house=self.added_by(node) + items[0].house)
        else:
            item = Item(words, self.added_by(node), items, ordered=True)
        return item.marked(self.changed_by(key))

    def around(self, subject: object, items: list[Item], name: str = "") -> list[Item]:
        """Some items, between the triggers on their phase, move or step."""
        fired = self.links.fired.get(subject, ())
        before = [self.trigger(key, "first" if name else "") for when, key in fired if when == "before"]
        after = [self.trigger(key, "afterwards" if name else "") for when, key in fired if when == "after"]
        return [each for each in (*before, *items, *after) if each.words]

    def trigger(self, key: Key, when: str) -> Item:
        node, context = self.links.nodes[key], Context()
        if key in self._inside or self.writer.settled(node.get("if")) is False or len(self._inside) > 2 * _DEEPEST:
            return Item([])
        if key in self.told and any(each[0] == "triggers" for each in self._inside):
            return Item([f"The rule “{label(key[1])}” applies here too."], self.changed_by(key))
        self.told.add(key)
        self._inside.append(key)
        if self.prose_will_do(node, key):
            item = Item([self.prose.about(node, key)], items=self.cover(node.get("if"), node["do"]))
            item.items += self._moves_within(node["do"], context)
        else:
            during = [f"during {actions.part_name(each[1])}" for each in self.links.named(node.get("during"), FLOW)]
            test = [] if self.writer.settled(node.get("if")) else [f"if {self.writer.condition(node['if'], context)}"]
            item = led(", ".join(filter(None, [when, " or ".join(during), *test])), self.steps(node["do"], context))
        self._inside.pop()
        item.house = (*self.changed_by(key), *item.house)
        return item

    def _moves_within(self, node: Node, context: Context) -> list[Item]:
        """The moves that are written in place in these steps."""
        found = [each.get("moves") for each in access.walk(node) if isinstance(each, Map) and "ask" in each]
        moves = [each for written in found if isinstance(written, Map) for each in written.entries.items()]
        return [self._describe(name, move, context) for name, move in moves if isinstance(move, Map)]

    def steps(self, node: Node | Iterable[Node] | None, context: Context) -> list[Item]:
        found: list[Item] = []
        for step in access.items(node) if node is None or isinstance(node, Node) else node:
            if isinstance(step, Map):
                found += self.around(step.tag, self._step(step, context))
            else:
                found += self._run(step, context)
        return found

    def _run(self, name: Node, context: Context) -> list[Item]:
        """A phase where it is run: told in place if that is the only place, or if a sentence will do."""
        (key,) = self.links.named(name, FLOW)
        only_here = self._uses[key] < 2 and key not in self.told
        if key in self._inside or len(self._inside) > _DEEPEST or not (only_here or self._is_brief(key)):
            self.wanted[key] = None
            return [Item(["Play out ", Label(capital(label(key[1]))), "."], self.house(name))]
        item = self.phase(key, context)
        if len(item.words) > 1 and not item.items and key not in self.links.offered:
            # Nothing else calls it by name.
            item.words = item.words[2:] if item.words[1] == " " else [item.words[1].strip()]
        return [item]

    def _is_brief(self, key: Key) -> bool:
        node = self.links.nodes[key]
        if not self.asks(node) and self.prose_will_do(node, key):
            return True
        steps = access.items(node["do"])
        return len(steps) == 1 and isinstance(steps[0], Map) and not {*_BODIES, "run"} & steps[0].entries.keys()

    def _step(self, step: Map, context: Context) -> list[Item]:
        verb, settled = verb_of(step), self.writer.settled(step.get("if"))
        if verb == "if" and settled is not None:
            return self.steps(step.get("then" if settled else "else"), context)
        if settled is False:
            return []
        house = self.house(*(value for key, value in step.entries.items() if key not in (*_BODIES, "about")))
        if (about := self.prose.about(step, qualified=False)) and not self.asks(step):
            inner = [value for key, value in step.entries.items() if key != "about"]
            return [Item([about], house, self.cover(*inner))]
        if verb == "if":
            items = self._branches(step, context)
        else:
            items = self._verb(verb, step, context)
            if items and not settled:
                items = [led(f"if {self.writer.condition(step['if'], context)}", items)]
        for item in items:
            item.house = house + item.house
        return [Item([about], items=items, ordered=True)] if about else items

    def _branches(self, step: Map, context: Context) -> list[Item]:
        then, otherwise = self.steps(step.get("then"), context), self.steps(step.get("else"), context)
        if not then and not otherwise:
            return []
        first = led(f"if {self.writer.condition(step['if'], context, bool(then))}", then or otherwise)
        return [first, led("otherwise", otherwise)] if then and otherwise else [first]

    def _verb(self, verb: str, step: Map, context: Context) -> list[Item]:
        main = step[verb]
        if verb in ("run", "perform"):
            if verb == "run":
                items = self._run(main, context)
            else:
                self.wanted.update(dict.fromkeys(self.links.named(main, FLOW)))
                items = [Item([actions.action(verb, step, self.writer, context)])]
            who = self.writer.value(step["as"], context) if "as" in step else "you"
            return items if who == "you" else [led(f"for {who} (“you” here)", items)]
        if verb in ("repeat", "turns"):
            return [self._loop(verb, step, context)]
        if verb == "each":
            who = f"each of {self.writer.value(step['among'], context)} (“you” here)" if "among" in step else ""
            items = self.steps(main, context)
            return [led(f"for {who}" if who else "each player in turn", items, ": ")] if items else []
        if verb == "for":
            name, source = access.text(step, "for"), self.writer.value(step["in"], context)
            term = (
                parse_formula(step["in"])
                if isinstance(step["in"], Scalar)
                else parse_formula(access.made(0, step.place))
            )
            noun = self.writer.item_noun(name, term, source, context)
            items = self.steps(step["do"], context.naming({name: f"that {noun}"}))
            return [led(f"for each {noun} {'from' if source[0].isdigit() else 'in'} {source}", items)] if items else []
        if verb == "ask":
            return [self._ask(step, context)]
        said = actions.action(verb, step, self.writer, context)
        return [Item([said])] if said else []

    def _loop(self, verb: str, step: Map, context: Context) -> Item:
        body, how = access.items(step[verb]), actions.loop_ends(verb, step, self.writer, context)
        keys = self.links.named(step[verb], FLOW) if len(body) == 1 else []
        if keys and (verb == "turns" or not self._is_brief(keys[0])):
            self.wanted[keys[0]] = None
            name = Label(capital(label(keys[0][1])))
            if verb == "turns":
                return Item(["Take turns (see ", name, f"), going to the left{how}."])
            return Item(["Play one ", name, f" after another{how}."])
        lead = "take turns, going to the left" if verb == "turns" else "repeat" if how else "again and again"
        return led(lead + how, self.steps(body, context), ": ")

    def _ask(self, step: Map, context: Context) -> Item:
        written, items = step.get("moves"), []
        if isinstance(written, Map):
            moves = [(name, move) for name, move in written.entries.items() if isinstance(move, Map)]
            items = [self._describe(name, move, context) for name, move in moves]
        else:
            phase = ("phases", step.tag.owner if step.tag else "")
            keys = self.links.named(written, FLOW) if written else self.links.offered.get(phase, [])
            keys = [key for key in keys if self.writer.settled(self.links.nodes[key].get("if")) is not False]
            self.wanted.update(dict.fromkeys(keys))
            moves = [(key[1], self.links.nodes[key]) for key in keys]
        words = actions.asking(step, moves, self.writer.value(step["ask"], context))
        return Item(words, tuple(title for _, move in moves for title in self.added_by(move)), items)


def _has_verb(node: Node, verb: str) -> bool:
    return any(isinstance(each, Map) and verb in each for each in access.walk(node))
