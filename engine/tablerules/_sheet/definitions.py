"""Moves, rules and results in English."""

from __future__ import annotations

import re

from tablerules._check.model import Model
from tablerules._check.scope import spelt
from tablerules._errors import listed
from tablerules._read import access
from tablerules._read.nodes import Map, Node, Scalar, Seq
from tablerules._sheet import actions
from tablerules._sheet.content import Item, Label, Typed
from tablerules._sheet.english import capital, label, sentence
from tablerules._sheet.formulas import Context
from tablerules._sheet.links import FLOW, Key
from tablerules._sheet.steps import Steps

_SIGNS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_MODIFIERS = {"third": "divide by three", "quarter": "divide by four"}


class Definitions:
    def __init__(self, model: Model) -> None:
        self.steps = Steps(model, self.move)
        self.links, self.prose, self.writer = self.steps.links, self.steps.prose, self.steps.writer

    def move(self, name: str, node: Map, context: Context, key: Key | None = None) -> Item:
        steps, about = self.steps, self.prose.about(node, key)
        form, items = actions.typed(name, node), []
        for written, choice in access.definitions(node, "choose"):
            names = [each.strip() for each in written.text.split(",")]
            items.append(self._choice(names, choice, form, context))
            context = context.naming({spelt(each): _chosen(each) for each in names})
        items += self._when(node, context)
        if access.flag(node, "secret"):
            items.append(Item(["The others are not told what you chose."], steps.house(node["secret"])))
        if (
            about
            and not steps.asks(node)
            and not steps.house(node.get("do"), node.get("if_wrong"))
            or (about and not steps.asks(node) and "But see the house rule" not in about)
        ):
            items += steps.around(key, steps.cover(node.get("do"), node.get("if_wrong")), "it")
        else:
            done = steps.around(key, steps.steps(node.get("do"), context))
            lead = "If you are right:" if "if_wrong" in node else "What happens:"
            items += [Item([lead], items=done, ordered=True)] if len(done) > 1 or "if_wrong" in node else done
            if wrong := steps.steps(node.get("if_wrong"), context):
                items.append(Item(["If you are wrong:"], items=wrong, ordered=True))
        return Item([form, *([f": {about}"] if about else [])], steps.added_by(node), items)

    def _when(self, node: Map, context: Context) -> list[Item]:
        found, house = [], self.steps.house
        phases = [actions.part_name(key[1]) for key in self.links.named(node.get("during"), FLOW)]
        when = [f"during {listed(phases, 'or')}"] if phases and len(self.links.offered) > 1 else []
        if isinstance(limit := node.get("limit"), Scalar):
            number, _, phase = limit.text.rpartition(" per ")
            if number.strip() not in ("once", "twice"):
                number = f"this many times: {self.writer.value(Scalar(number, number, limit.place), context)},"
                number = re.sub(r"this many times: (\d+),$", r"\1 times", number)
            when.append(f"at most {number} per {label(phase)}")
        if when or access.flag(node, "free"):
            free = " It does not use up your move." if access.flag(node, "free") else ""
            said = (sentence(", ".join(when)) + free).strip()
            found.append(Item([said], house(node.get("during"), limit, node.get("free"))))
        if not self.writer.settled(node.get("if")):
            found += self.requirements(node["if"], context, "Only if")
        return found

    def requirements(self, node: Node, context: Context, lead: str) -> list[Item]:
        """A condition: as the prose of the rules that it joins with `and` if they all have some, or else in words."""
        names = re.sub(r"\([^()]*\)", "", node.text).split(" and ") if isinstance(node, Scalar) else [""]
        keys = [self.links.find(name.strip(), node, ["rules"]) for name in names]
        abouts = [(key, self.prose.about(self.links.nodes[key], key, qualified=False)) for key in keys if key]
        if all(keys) and all(about and not self.links.nodes[key].earlier for key, about in abouts):
            self.steps.told.update(key for key, _ in abouts)
            return [
                Item([about], self.steps.house(node) if len(keys) == 1 else self.steps.changed_by(key))
                for key, about in abouts
            ]
        return [Item([f"{lead} {self.writer.condition(node, context)}."], self.steps.house(node))]

    def _choice(self, names: list[str], node: Map, form: Typed, context: Context) -> Item:
        def of(key: str) -> str:
            return self.writer.value(node[key], context) if key in node else ""

        bounds = [f"{label(key)} {of(key)}" for key in ("at_least", "at_most") if key in node]
        if "one_of" in node:
            said = f"one of {of('one_of')}"
        elif "some_of" in node:
            said = f"{of('count') or ' and '.join(bounds) or 'one or more'} of {of('some_of')}"
        elif "pair_of" in node:
            said = f"two of {of('pair_of')}"
        elif "matching" in node:
            said = f"a card from {of('from')} for each of {of('matching')}"
        else:
            said = f"a sum that makes {of('makes')}, from {of('arithmetic')}. {_arithmetic(node, bounds)}"
        about, house = self.prose.about(node, qualified=False), self.steps.house(node)
        shown = all(name.upper() in form.split() for name in names)
        lead = f"{listed(name.upper() for name in names)}: " if shown else "Take "
        if len(names) > 1 and not shown:
            said += f" (call them {listed(name.upper() for name in names)})"
        return Item([sentence(lead + said) + (f" {about}" if about else "")], house)

    def rule(self, key: Key) -> Item:
        node = self.links.nodes[key]
        parameters = [_chosen(each) for each in node.tag or ()]
        context = Context().naming(dict(zip(node.tag or (), parameters, strict=True)))
        given = f" (for {listed(re.sub('^the ', 'a given ', each) for each in parameters)})" if parameters else ""
        about, cases = self.prose.about(node, key, qualified=False), self._cases(node, context)
        if about and node.earlier is None:
            said = about
            for used in self.links.uses[key]:
                inner = self.links.nodes.get(used)
                if (
                    used[0] == "rules"
                    and inner
                    and ({"about", "cases"} & set(inner.entries) or self.steps.changed_by(used))
                ):
                    self.writer.mentioned[used] = None
        elif "cases" in node:
            said = f"{about} The first of these that fits:".strip()
        elif self.writer.is_condition(node):
            said = f"Applies when {self.writer.condition(node, context)}. {about}"
        else:
            said = f"{sentence(self.writer.value(node, context))} {about}"
        if cases and "cases" not in node:
            said += " The usual value is the first of these that fits:"
        return Item([Label(capital(label(key[1]))), f"{given}: {said.strip()}"], self.steps.changed_by(key), cases)

    def _cases(self, rule: Map, context: Context) -> list[Item]:
        """The cases in force, without those that a variant's case for the same condition hides."""
        found: dict[str, Item] = {}
        for layer in access.layers(rule):
            assert isinstance(layer, Map)
            if "cases" not in layer and not found:
                continue
            cases = access.section(layer, "cases")
            lines = [(cases.keys[test], value) for test, value in cases.entries.items()]
            for test, value in lines or [(access.made("otherwise", layer.place), layer)]:
                same, last = "".join(test.text.split()), test.text == "otherwise"
                settled = True if last else self.writer.settled(test)
                if same in found or settled is False:
                    continue
                inner, earlier = context, layer.earlier
                if isinstance(earlier, Map) and "is" in earlier:
                    inner = self.writer.over(layer, context)
                elif earlier:
                    inner = self.writer.over(layer, context)
                lead = "Otherwise" if settled else f"If {self.writer.condition(test, context)}"
                found[same] = Item([f"{lead}: {self.writer.value(value, inner)}."], self.steps.added_by(value))
                if settled and not access.uses_base(value):
                    return list(found.values())
        return list(found.values())

    def score(self, node: Node | None, key: Key | None) -> list[Item]:
        if not isinstance(node, Map):
            return []
        about, house = self.prose.about(node, key, qualified=False), self.steps.house(node)
        if about:
            return [Item([about], house, self.steps.cover(node))]
        return [Item([f"Your score is {self.writer.value(node['is'], self.writer.over(node, Context()))}."], house)]

    def winner(self, node: Node | None, key: Key | None) -> list[Item]:
        if not isinstance(node, Map):
            return []
        about, house, context = self.prose.about(node, key), self.steps.house(node), Context()
        end = next((each for each in ("highest", "lowest") if each in node), "")
        if about:
            return [Item([about], house, self.steps.cover(node))]
        if end:
            ranks = access.items(node[end]) if isinstance(node[end], Seq) else [node[end]]
            first, *rest = (self.writer.value(each, context) for each in ranks)
            ties = f"Ties go by {', then '.join(rest)}, and are otherwise shared" if rest else "Ties share the win"
            said = f"Work out {first}: the {end} wins. {ties}."
        elif access.text(node, "is") in ("highest", "lowest"):
            said = f"The {access.text(node, 'is')} score wins. Ties share the win."
        else:
            said = f"You win if, at the end, {self.writer.condition(node, context)}."
        return [Item([said], house)]

    def can_win(self) -> list[Item]:
        key = ("rules", "can_win")
        node = self.links.nodes[key]
        self.steps.told.add(key)
        if "cases" in node:
            return [self.rule(key)]
        said = self.writer.condition(node, Context())
        about = self.prose.about(node, key, qualified=False)
        return (
            []
            if said == "true"
            else [Item([f"You can win only if {said}. {about}".strip()], self.steps.changed_by(key))]
        )


def _chosen(name: str) -> str:
    return f"the {label(name)}" if len(name) > 1 else name.upper()


def _arithmetic(node: Map, bounds: list[str]) -> str:
    operators = [each.text for each in access.words(node.get("operators"), "`operators`")] or list(_SIGNS)
    mix = access.flag(node, "mix", True)
    said = [
        f"You may {listed((f'{each} ({_SIGNS[each]})' for each in operators), 'and' if mix else 'or')}"
        + ("" if mix or len(operators) < 2 else ", one kind to a sum")
        + (", and use brackets" if access.flag(node, "brackets") else ""),
        "each may be used any number of times" if access.flag(node, "reuse") else "each may be used once",
    ]
    if "shows" in node:
        said.append(f"a card counts as the {label(access.text(node, 'shows'))} on it")
    if bounds:
        said.append(f"use {' and '.join(bounds)}")
    for rank, effects in access.section(node, "modifiers").entries.items():
        does = listed((_MODIFIERS.get(each.text, each.text) for each in access.words(effects, "a modifier")), "or")
        said.append(
            f"each {rank} has no value and comes last, to {does} the total{'' if mix else ', all the same way'}"
        )
    return " ".join(map(sentence, said))
