"""Formulas in English."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tablerules._check.model import Model
from tablerules._check.scope import spelt
from tablerules._errors import listed
from tablerules._read import access
from tablerules._read.formula import parse_formula
from tablerules._read.nodes import Map, Node, Scalar, Seq
from tablerules._read.terms import Term
from tablerules._sheet import phrases
from tablerules._sheet.english import be, counted, does, label, whose
from tablerules._sheet.links import VALUES, Key, Links
from tablerules._values import plain_text

_SHORT = 110
"""A condition's words stand in for its name if they are no longer than this."""
_LONGEST = 2_000
"""Each of many variants could name `base` twice, and so double the words."""


@dataclass(frozen=True)
class Context:
    """What the names in a formula stand for, in words."""

    me: str = "you"
    names: Mapping[str, str] = field(default_factory=dict)
    where: Node | None = None
    base: tuple[str, str, str] = ("", "true", "false")
    """The earlier definition as a value, as a condition, and denied."""
    depth: int = 0

    def naming(self, names: Mapping[str, str]) -> Context:
        return replace(self, names={**self.names, **names})


class Writer:
    def __init__(self, model: Model, links: Links) -> None:
        self.model, self.links = model, links
        self.mentioned: dict[Key, None] = {}
        """The rules that have been called by name, and so need explaining."""

    def value(self, node: Node, context: Context) -> str:
        return self._forms(node, context)[0]

    def condition(self, node: Node, context: Context, holds: bool = True) -> str:
        return self._forms(node, context, True)[1 if holds else 2]

    def settled(self, node: Node | None) -> bool | None:
        """A condition's value, if the options alone decide it."""
        if node is None:
            return True
        return self._settled(parse_formula(node), node) if isinstance(node, Scalar) else None

    def _settled(self, term: Term, where: Node) -> bool | None:
        inner = [self._settled(arg, where) for arg in term.args] if term.kind in ("logic", "unary") else []
        if term.kind == "logic":
            decisive = term.value == "or"
            return decisive if decisive in inner else None if None in inner else not decisive
        if term.kind == "unary":
            return None if inner[0] is None else not inner[0]
        if term.kind == "compare" and term.value in ("==", "!="):
            left, right = (self._constant(arg, where) for arg in term.args)
            return None if left is None or right is None else (left == right) == (term.value == "==")
        found = self._constant(term, where)
        return found if isinstance(found, bool) else None

    def _constant(self, term: Term, where: Node) -> object:
        if term.kind != "name":
            return term.value if term.kind == "literal" else None
        key = self.links.find(term.value, where, VALUES)
        if key is None:
            return self.model.words.get(term.value)
        option = self.model.options.get(key[1]) if key[0] == "options" else None
        return option.value if option and not option.per_player else None

    def _forms(self, node: Node, context: Context, tested: bool = False) -> tuple[str, str, str]:
        """A formula as a value or, if it is `tested`, as a condition and denied."""
        if isinstance(node, Map):
            return self._forms(node["is"], self.over(node, context, tested), tested)
        if isinstance(node, Seq):
            items = [
                label(each.text) if isinstance(each, Scalar) and self._is_word(each) else self.value(each, context)
                for each in access.items(node)
            ]
            return (listed(items) or "nothing",) * 3
        context, term = replace(self.over(node, context, tested), where=node), parse_formula(node)
        if tested:
            return "", self.clause(term, context), self.clause(term, context, False)
        return self.noun(term, context), "", ""

    def _is_word(self, node: Scalar) -> bool:
        return spelt(node.text) in self.model.words and not self.links.find(node.text, node, VALUES)

    def over(self, node: Node, context: Context, tested: bool = False) -> Context:
        """The context in which `base` is what this node builds on."""
        if node.earlier is None:
            return context
        if isinstance(node.earlier, Map) and "cases" in node.earlier:
            forms = ("the usual value", "the usual rule is met", "the usual rule is not met")
        else:
            forms = self._forms(node.earlier, context, tested)
        if max(map(len, forms)) > _LONGEST:
            forms = ("the value so far", "the earlier conditions are met", "the earlier conditions are not met")
        return replace(context, base=forms)

    def is_condition(self, node: Node, depth: int = 0) -> bool:
        if isinstance(node, Map):
            return any(
                self.is_condition(each["is"], depth)
                for each in access.layers(node)
                if isinstance(each, Map) and "is" in each
            )
        if not isinstance(node, Scalar):
            return False
        term = parse_formula(node)
        key = self.links.find(term.value, node, ["rules"]) if term.kind in ("name", "call", "attr", "method") else None
        return (depth < 3 and self.is_condition(self.links.nodes[key], depth + 1)) if key else _is_test(term)

    def noun(self, term: Term, context: Context) -> str:
        kind, args = term.kind, term.args
        if kind == "literal":
            return "nothing" if term.value is None else plain_text(term.value)
        if kind in ("name", "attr", "call", "method"):
            return self._named(term, context)
        if _is_test(term):
            return f"whether {self.clause(term, context)}"
        if kind == "each":
            return self._each(term, context)
        if kind == "choice":
            if (settled := self._settled(args[0], self._where(context))) is not None:
                return self.noun(args[1 if settled else 2], context)
            then, otherwise = self._operand(args[1], context, 0), self.noun(args[2], context)
            return f"{then} if {self.clause(args[0], context)}, otherwise {otherwise}"
        if kind == "binary":
            words, rank = phrases.OPERATORS[term.value]
            if term.value == "+" and self.unit(args[1], context):
                words = "and"
            left, right = self._operand(args[0], context, rank), self._operand(args[1], context, rank + 1)
            return words.format(left, right) if "{" in words else f"{left} {words} {right}"
        parts = [self._operand(arg, context, 9 if kind == "unary" else 0) for arg in args]
        if kind == "unary":
            return f"-{parts[0]}" if args[0].kind == "literal" else f"minus {parts[0]}"
        if kind == "index":
            if type(args[1].value) is int and args[1].kind == "literal":
                return f"number {args[1].value + 1} of {parts[0]}"
            return f"{parts[0]} entry for {parts[1]}"
        return listed(parts) or "nothing"

    def _operand(self, term: Term, context: Context, least: int) -> str:
        words = self.noun(term, context)
        rank = phrases.OPERATORS[term.value][1] if term.kind == "binary" else -1 if term.kind == "choice" else 9
        vague = term.kind == "name" and term.value == "base" and re.search(r" (plus|minus|if) ", words)
        trailing = least > 0 and re.search(r", (for|where) | where ", words)
        return f"({words})" if rank < least or vague or trailing else words

    def _where(self, context: Context) -> Node:
        return context.where or self.model.ruleset.document

    def key(self, term: Term, context: Context) -> Key | None:
        """The option, thing or rule that a term names."""
        if term.kind not in ("name", "attr", "call", "method") or (term.kind == "name" and term.value in context.names):
            return None
        if term.kind == "attr" and term.value in self.model.attributes and not self._is_player(term.args[0], context):
            return None
        sections = ["rules"] if term.kind in ("call", "method") else VALUES
        key = self.links.find(term.value, self._where(context), sections)
        return None if key and term.kind == "call" and not self.links.nodes[key].tag else key

    def _is_player(self, term: Term, context: Context) -> bool:
        return bool(re.search(r"^you$|player", self.noun(term, context))) if term.kind == "name" else False

    def unit(self, term: Term, context: Context) -> str:
        """What a pile or a group of dice holds one of."""
        key = self.key(term, context)
        thing = self.model.things.get(key[1]) if key and key[0] in ("table", "player") else None
        return {"pile": "card", "dice": "die"}.get(thing.kind, "") if thing else ""

    def _call(self, term: Term, context: Context) -> tuple[str | None, list[str]]:
        """Whose it is, if that is written, and its arguments."""
        parts = [self._operand(arg, context, 0) for arg in term.args]
        return (parts[0], parts[1:]) if term.kind in ("attr", "method") else (None, parts)

    def _named(self, term: Term, context: Context) -> str:
        name, key = term.value, self.key(term, context)
        if term.kind == "name" and name in context.names:
            return context.names[name]
        if name == "base" and term.kind == "name":
            return context.base[0] or f"whether {context.base[1]}"
        if key is None and term.kind == "call":
            return self._function(term, context)
        owner, args = self._call(term, context)
        if key and key[0] == "options" and not (option := self.model.options[key[1]]).per_player:
            return plain_text(option.value)
        if key and key[0] == "rules":
            self.mentioned[key] = None
        if key is None and owner is None:
            if name in self.model.words or name[0].isdigit():
                return label(self.model.words.get(name, name))
            return context.me if name == "me" else phrases.NAMES.get(name, f"the {label(name)}")
        if key is None and owner and name in phrases.MEMBERS:
            return phrases.MEMBERS[name].format(owner, *args, their=whose(owner, "").strip())
        title = label(name) + (" pile" if self.unit(term, context) == "card" and phrases.needs_noun(name) else "")
        if key and key[0] != "rules" and not self.unit(term, context) and phrases.needs_noun(name):
            title = (
                f"“{title}”" if title.endswith("s") else f"“{title}” tally" if self._is_number(key) else f"“{title}”"
            )
        if owner is None and key and key[0] == "player":
            owner = context.me
        if key is None and owner and term.args[0].kind != "name" or self._is_several(term, context):
            phrase = f"the {title} {'values ' * self._is_several(term, context)}of {owner}"
        else:
            phrase = whose(owner, title) if owner else f"the {title}"
        return f"{phrase} for {listed(args)}" if args else phrase

    def _is_several(self, term: Term, context: Context) -> bool:
        return term.kind == "attr" and self.unit(term.args[0], context) == "card" and term.value != "owner"

    def _is_number(self, key: Key) -> bool:
        return key[1] in self.model.things and self.model.things[key[1]].type.kind == "number"

    def _function(self, term: Term, context: Context) -> str:
        name, args = term.value, term.args
        if _is_test(term):
            return f"whether {self.clause(term, context)}"
        if name == "base":
            return f"the usual value for {listed(self._call(term, context)[1])}"
        if name == "used":
            return f"the number of times that {does(context.me, 'have')} made the move “{label(args[0].value)}”"
        if name in ("highest", "lowest") and args[0].kind == "each":
            inner, source = self._loops(args[0], context, "each")
            return f"the one with the {name} value of {self.noun(args[0].args[0], inner)}, taking {source}"
        if name == "abs" and args[0].kind == "binary" and args[0].value == "-":
            return f"the gap between {' and '.join(self._operand(arg, context, 2) for arg in args[0].args)}"
        parts = self._call(term, context)[1]
        if name == "len" and (unit := self.unit(args[0], context)):
            return f"the number of {'cards' if unit == 'card' else 'dice'} in {parts[0]}"
        if name == "len":
            return f"the number of {re.sub('^(all )?the ', '', parts[0])}"
        if name == "top" and len(args) == 1 and self.unit(args[0], context) == "card":
            return f"the top card of {parts[0]}"
        phrase = phrases.FUNCTIONS.get((name, len(parts)))
        return (
            phrase.format(*parts) if phrase else f"the {phrases.OF_SEVERAL.get(name, label(name))} of {listed(parts)}"
        )

    def _loops(self, term: Term, context: Context, quantity: str) -> tuple[Context, str]:
        """The context inside a comprehension, and its clauses as `each card in your hand where ...`."""
        words = ""
        for clause in term.args[1:]:
            if clause.kind == "if":
                words += f" where {self.clause(clause.args[0], context)}"
                continue
            source = self._operand(clause.args[0], context, 0)
            noun = self.item_noun(clause.value, clause.args[0], source, context)
            among = "" if source == phrases.NAMES["players"] else f" {'from' if source[0].isdigit() else 'in'} {source}"
            words += f"{' and ' * bool(words)}{quantity} {noun}{among}"
            context = context.naming({clause.value: f"that {noun}"})
        return context, words

    def item_noun(self, name: str, source: Term, words: str, context: Context) -> str:
        """What to call each item of a list, where the formula may have only a letter for it."""
        guess = "player" if re.search(r"^(all )?the (other )?players|^the (leaders|winners)", words) else ""
        guess = guess or self.unit(source, context) or ("number" if words[0].isdigit() else "")
        guess = guess or ("card" if name == "c" or "card" in words.split(" of ")[0] else "item")
        return (
            label(name) if len(name) > 2 else f"{guess} {name}" if f"that {guess}" in context.names.values() else guess
        )

    def _each(self, term: Term, context: Context) -> str:
        item, first = term.args[:2]
        inner, source = self._loops(term, context, "each")
        if item.kind == "name" and item.value == first.value and [arg.kind for arg in term.args].count("for") == 1:
            noun = inner.names[first.value].removeprefix("that ")
            several = counted(2, noun, "dice" * (noun == "die")).removeprefix("2 ")
            return f"the {several}{source.removeprefix(f'each {noun}')}"
        return f"{self._operand(item, inner, 0)}, for {source}"

    def clause(self, term: Term, context: Context, holds: bool = True) -> str:
        """A condition, or its opposite."""
        kind, name, args = term.kind, term.value, term.args
        if kind == "unary" and name == "not":
            return self.clause(args[0], context, not holds)
        if kind == "logic":
            word, where = name if holds else {"and": "or", "or": "and"}[name], self._where(context)
            live = [arg for arg in args if self._settled(arg, where) != (name == "and")] or args
            parts = [self.clause(arg, context, holds) for arg in live]
            parts = [each for each in parts if each != ("true" if word == "and" else "false")] or parts[:1]
            other = " or " if word == "and" else " and "
            return f" {word} ".join(f"({each})" if other in each and len(parts) > 1 else each for each in parts)
        if kind == "compare":
            return self._comparison(term, name if holds else phrases.OPPOSITE[name], context)
        if kind == "literal":
            return str(bool(name) == holds).lower()
        if kind == "choice":
            then, otherwise = (self.clause(arg, context, holds) for arg in args[1:])
            return f"({then}, if {self.clause(args[0], context)}; otherwise {otherwise})"
        if kind == "name" and name == "base":
            return context.base[1 if holds else 2]
        key = self.key(term, context)
        if key and key[0] == "rules":
            return self._rule(key, term, context, holds)
        return self._test(term, key, context, holds)

    def _test(self, term: Term, key: Key | None, context: Context, holds: bool) -> str:
        name, args, no = term.value, term.args, "" if holds else " not"
        if key and key[0] == "options":
            return f"the option “{label(name)}” is {'on' if holds else 'off'}"
        if name == "can" and key is None:
            who = self.noun(args[0], context) if term.kind == "method" else context.me
            return f"{who} can{no.strip()} make the move “{label(args[-1].value)}”"
        if term.kind == "call" and name in ("any", "all"):
            every = (name == "all") == holds
            if args[0].kind == "each":
                inner, source = self._loops(args[0], context, "every" if every else "some")
                return f"for {source}, {self.clause(args[0].args[0], inner, holds)}"
            if args[0].kind == "attr" and args[0].args[0].value in ("players", "others"):
                who = f"{'every' if every else 'some'} {'other ' * (args[0].args[0].value == 'others')}player"
                return _flag(who, args[0].value, no)
            return f"{'every' if every else 'some'} one of {self.noun(args[0], context)} is{no} so"
        if term.kind == "call" and name == "empty":
            what = self.noun(args[0], context)
            if self.unit(args[0], context) and not be(what).endswith("are"):
                return f"{what} is{no} empty"
            return f"there {'are none' if holds else 'is at least one'} of {what}"
        if term.kind == "call" and name == "same":
            return f"{self.noun(args[0], context)} are{no} all the same"
        if term.kind == "attr":
            return _flag(self.noun(args[0], context), name, no)
        if term.kind == "name" and name not in context.names:
            return f"play is{no} reversed" if name == "reversed" else f"“{label(name)}” is{no} marked"
        return f"{be(self.noun(term, context))}{no} so"

    def _comparison(self, term: Term, sign: str, context: Context) -> str:
        left, right = (self._operand(arg, context, 0) for arg in term.args)
        first, second = term.args
        if sign in ("in", "not in") and second.kind == "list":
            choices = listed((self.noun(arg, context) for arg in second.args), "or")
            return f"{be(left)} {'not ' * (sign != 'in')}{choices}"
        if second.kind == "literal" and second.value is None:
            return f"{be(left)} {'blank' if sign == '==' else 'not blank'}"
        if first.kind == "call" and first.value == "len" and self.unit(first.args[0], context) == "card":
            amount = phrases.AMOUNTS.get(sign)
            if amount and right.isdigit():
                return f"{does(self.noun(first.args[0], context), 'have')} {amount} {counted(right, 'card')}"
        return f"{be(left)} {phrases.COMPARISONS[sign]}{right}"

    def _rule(self, key: Key, term: Term, context: Context, holds: bool) -> str:
        """A named condition: its own words if they are few, or else its name."""
        rule, (owner, args) = self.links.nodes[key], self._call(term, context)
        if context.depth < 2 and all(isinstance(each, Map) and "is" in each for each in access.layers(rule)):
            before = dict(self.mentioned)
            inner = replace(context, me=owner or context.me, depth=context.depth + 1)
            words = self.condition(rule, inner.naming(dict(zip(rule.tag or (), args, strict=False))), holds)
            if len(words) <= _SHORT:
                return words
            self.mentioned = before
        self.mentioned[key] = None
        subjects = listed([*([owner] if owner and owner != "you" else []), *args])
        return f"“{label(key[1])}” {'applies' if holds else 'does not apply'}{' to ' * bool(subjects)}{subjects}"


def _is_test(term: Term) -> bool:
    return (
        term.kind in ("compare", "logic")
        or (term.kind, term.value) == ("unary", "not")
        or (term.kind == "literal" and isinstance(term.value, bool))
        or (term.kind in ("call", "method") and term.value in ("any", "all", "empty", "same", "can"))
    )


def _flag(who: str, name: str, no: str) -> str:
    return f"{be(who)}{no} {label(name)}" if name in ("out", "face_up") else f"{be(who)}{no} marked “{label(name)}”"
