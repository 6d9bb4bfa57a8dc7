"""Steps, phases and triggers in English."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from tablerules._check.model import Model
from tablerules._merge.steps import verb_of
from tablerules._read import access
from tablerules._read.formula import parse_formula
from tablerules._read.nodes import Map, Node, Scalar
from tablerules._sheet import actions
from tablerules._sheet.content import Item, Label, Typed
from tablerules._sheet.english import capital, continuing, counted, does, label, sentence
from tablerules._sheet.formulas import Context, Writer
from tablerules._sheet.links import FLOW, Key, Links, backwards, reach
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
        self.told: set[Key] = set()
        self._describe = describe
        self._inside: list[Key] = []
        self._uses = Counter(key for used in self.links.uses.values() for key in used)
        asking = [key for key in self.links.of(*FLOW) if _has_verb(self.links.nodes[key], "ask")]
        self._asking = reach(asking, backwards(self.links.uses))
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

    def cover(self, *nodes: Node | None) -> list[Item]:
        """Prose stands for these steps. What they name still needs telling, and so do the triggers on them."""
        inside = [each for node in nodes if node for each in access.walk(node)]
        for node in filter(None, nodes):
            for key in self.links.named(node, FLOW) + self.links.named_in(node):
                if key[0] in (*FLOW, "rules"):
                    (self.writer.mentioned if key[0] == "rules" else self.wanted)[key] = None
        steps = [each for each in inside if isinstance(each, Map) and each.tag in self.links.fired]
        return [
            self.trigger(key, f"{when} the step “{self._step_name(step)}”")
            for step in steps
            for when, key in self.links.fired[step.tag]
        ]

    def _step_name(self, step: Map) -> str:
        said = actions.action(verb_of(step), step, self.writer, Context())
        return continuing(said).rstrip(".") or verb_of(step)

    def phase(self, key: Key, context: Context) -> Item:
        """A phase under its name: its prose, and its steps unless the prose will do."""
        node = self.links.nodes[key]
        self.told.add(key)
        self._inside.append(key)
        about = self.prose.about(node, key, qualified=False)
        items = self.cover(node["do"]) if about and not self.asks(node) else self.steps(node["do"], context)
        self._inside.pop()
        words = [Label(f"{capital(label(key[1]))}."), *([f" {about}"] if about else [])]
        return Item(words, self.added_by(node), self.around(key, items, "it"), ordered=True)

    def around(self, subject: object, items: list[Item], name: str = "") -> list[Item]:
        """Some items, between the triggers on their phase, move or step."""
        fired = self.links.fired.get(subject, ())
        before = [self.trigger(key, "first" if name else "") for when, key in fired if when == "before"]
        after = [self.trigger(key, "afterwards" if name else "") for when, key in fired if when == "after"]
        return [each for each in (*before, *items, *after) if each.words]

    def trigger(self, key: Key, when: str) -> Item:
        node, context = self.links.nodes[key], Context()
        if key in self._inside or self.writer.settled(node.get("if")) is False:
            return Item([])
        self.told.add(key)
        self._inside.append(key)
        if about := self.prose.about(node, key):
            item = Item([about], items=self.cover(node.get("if"), node["do"]))
            item.items += self._moves_within(node["do"], context)
        else:
            during = [f"during {actions.part_name(each[1])}" for each in self.links.named(node.get("during"), FLOW)]
            test = [] if self.writer.settled(node.get("if")) else [f"if {self.writer.condition(node['if'], context)}"]
            item = _led(", ".join(filter(None, [when, " or ".join(during), *test])), self.steps(node["do"], context))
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
        node = self.links.nodes[key]
        brief = not self.asks(node) and (
            self.prose.about(node, key, qualified=False) or len(access.items(node["do"])) < 2
        )
        if key in self._inside or len(self._inside) > _DEEPEST or not (brief or self._uses[key] < 2):
            self.wanted[key] = None
            return [Item(["Play out ", Label(capital(label(key[1]))), "."], self.house(name))]
        item = self.phase(key, context)
        if len(item.words) == 1 and len(item.items) == 1:
            only = item.items[0]
            return [replace(only, words=[*item.words, " ", *only.words], house=item.house + only.house)]
        return [item]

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
                items = [_led(f"if {self.writer.condition(step['if'], context)}", items)]
        for item in items:
            item.house = house + item.house
        return [Item([about], items=items, ordered=True)] if about else items

    def _branches(self, step: Map, context: Context) -> list[Item]:
        then, otherwise = self.steps(step.get("then"), context), self.steps(step.get("else"), context)
        if not then and not otherwise:
            return []
        first = _led(f"if {self.writer.condition(step['if'], context, bool(then))}", then or otherwise)
        return [first, _led("otherwise", otherwise)] if then and otherwise else [first]

    def _verb(self, verb: str, step: Map, context: Context) -> list[Item]:
        main = step[verb]
        if verb in ("run", "perform"):
            if verb == "run":
                items = self._run(main, context)
            else:
                self.wanted.update(dict.fromkeys(self.links.named(main, FLOW)))
                items = [Item([actions.action(verb, step, self.writer, context)])]
            who = self.writer.value(step["as"], context) if "as" in step else "you"
            return items if who == "you" else [_led(f"for {who} (“you” here)", items)]
        if verb in ("repeat", "turns"):
            return [self._loop(verb, step, context)]
        if verb == "each":
            among = f" among {self.writer.value(step['among'], context)}" if "among" in step else ""
            items = self.steps(main, context)
            return [_led(f"each player{among} in turn", items, ": ")] if items else []
        if verb == "for":
            name, source = access.text(step, "for"), self.writer.value(step["in"], context)
            term = (
                parse_formula(step["in"])
                if isinstance(step["in"], Scalar)
                else parse_formula(access.made(0, step.place))
            )
            noun = self.writer.item_noun(name, term, source, context)
            items = self.steps(step["do"], context.naming({name: f"that {noun}"}))
            return [_led(f"for each {noun} {'from' if source[0].isdigit() else 'in'} {source}", items)] if items else []
        if verb == "ask":
            return [self._ask(step, context)]
        said = actions.action(verb, step, self.writer, context)
        return [Item([said])] if said else []

    def _loop(self, verb: str, step: Map, context: Context) -> Item:
        value, test = self.writer.value, self.writer.condition
        ends = [f"{key} {test(step[key], context)}" for key in ("while", "until") if key in step]
        if verb == "turns" and "until" in step:
            ends[-1] = f"until, at the end of your turn, {test(step['until'], context)}"
        most = "at most " if ends else ""
        if "times" in step:
            ends.append(most + counted(value(step["times"], context), "turn" if verb == "turns" else "time"))
        if "rounds" in step:
            ends.append(f"{most}{counted(value(step['rounds'], context), 'time')} round the table")
        body, how = access.items(step[verb]), ", ".join(ends)
        if len(body) == 1 and isinstance(body[0], Scalar):
            (key,) = self.links.named(body[0], FLOW)
            self.wanted[key] = None
            name = Label(capital(label(key[1])))
            if verb == "turns":
                return Item([f"Take turns, going to the left{', ' * bool(how)}{how} (see ", name, ")."])
            return Item(["Play one ", name, f" after another{', ' * bool(how)}{how}."])
        lead = "take turns, going to the left" if verb == "turns" else "repeat" if how else "again and again"
        return _led(f"{lead}{', ' * bool(how)}{how}", self.steps(body, context), ": ")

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
        free = [(name, move) for name, move in moves if not written and access.flag(move, "free")]
        forms = [actions.typed(name, move) for name, move in moves if (name, move) not in free]
        if (optional := access.text(step, "optional", "false")) and access.as_flag(optional) is not False:
            forms.append(Typed("pass" if access.as_flag(optional) else optional))
        who = self.writer.value(step["ask"], context)
        if access.flag(step, "race"):
            lead = f"There is a race among {who}, and only the first to move does so: "
        elif access.flag(step, "sealed"):
            lead = f"At the same time and in secret, {who} each choose: "
        else:
            lead = f"{capital(does(who, 'choose'))} " if len(forms) > 1 else f"{capital(who)} must "
        words = [lead, *_either(forms or [actions.typed(*each) for each in free]), "."]
        if free and forms:
            words += [f" Before that, {who} may ", *_either([actions.typed(*each) for each in free]), "."]
        return Item(words, tuple(title for _, move in moves for title in self.added_by(move)), items)


def _either(forms: list[Typed]) -> list[str]:
    words: list[str] = []
    for index, form in enumerate(forms):
        words += [" or " if index == len(forms) - 1 else ", ", form] if index else [form]
    return words


def _led(lead: str, items: list[Item], joint: str = ", ") -> Item:
    """Steps under the words that lead to them: in one sentence, if there is only one."""
    if len(items) != 1:
        return Item([sentence(f"{lead or 'then'}:")], items=items, ordered=True) if items else Item([])
    first, *rest = items[0].words
    if not lead:
        return items[0]
    if isinstance(first, Label):
        return replace(items[0], words=[f"{capital(lead)}: ", first, *rest])
    return replace(items[0], words=[capital(lead) + joint + continuing(first), *rest])


def _has_verb(node: Node, verb: str) -> bool:
    return any(isinstance(each, Map) and verb in each for each in access.walk(node))
