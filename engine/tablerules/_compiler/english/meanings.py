"""Simplifies checked formulas into typed trees that are ready to put into words.

This is partial evaluation: `base` and small rules are inlined, options are replaced by their values, constants are
folded, and cases that can't come up are dropped. So the text describes the game as it is set up to be played.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tablerules._base.value_types import FLAG, NONE, NUMBER, PLAYER, PLAYERS, Type, list_of, type_of
from tablerules._compiler.english.dependency_graph import VARIES, DependencyGraph
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_assignment, parse_formula
from tablerules._syntax.parse.formula_ast import Term
from tablerules._syntax.parse.nodes import Map, Node, Scalar, Seq

_LARGEST = 300
"""Each of many variants could name `base` twice, and so double the tree."""
_ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}


@dataclass(frozen=True)
class Meaning:
    """One node of a simplified, typed formula. It has a `Term`'s kinds, and these besides.

    | kind             | value                      | args                              |
    |------------------|----------------------------|-----------------------------------|
    | `thing`          | its definition             | its owner, if each player has one |
    | `option`         | its definition             | its owner; a shared one is a `literal` |
    | `rule`           | its definition             | whose it is, then its arguments   |
    | `can`, `used`    | the move's name            | the player                        |
    | `said`           | words that stand in for it |                                   |
    """

    kind: str
    value: Any = None
    args: tuple[Meaning, ...] = ()
    type: Type = NONE
    rules: tuple[Map, ...] = field(default=(), compare=False)
    """The rules that it has been written out in place of."""
    source: tuple[Scalar, Term] | None = field(default=None, compare=False)
    """The formula, and the term of it, that it is the meaning of."""

    @cached_property
    def size(self) -> int:
        return 1 + sum(each.size for each in self.args)

    @property
    def number(self) -> int | None:
        return self.value if self.kind == "literal" and type(self.value) is int else None

    @property
    def settled(self) -> bool | None:
        """A condition's value if it is constant, as when the options alone decide it; or else None."""
        return bool(self.value) if self.kind == "literal" else None

    def is_(self, kind: str, *values: object) -> bool:
        return self.kind == kind and self.value in values

    def walk(self) -> Iterator[Meaning]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def mentions(self, name: str) -> int:
        """How many times a name occurs in the tree."""
        return sum(each.is_("name", name) for each in self.walk())

    def given(self, names: Mapping[str, Meaning]) -> Meaning:
        """A copy with these meanings substituted for their names."""
        if self.kind == "name":
            return names.get(self.value, self)
        return replace(self, args=tuple(each.given(names) for each in self.args))


def literal(value: Any) -> Meaning:
    return Meaning("literal", value, (), type_of(value))


def placeholder(words: str, kind: Type) -> Meaning:
    """A placeholder of some type that is written as exactly these words."""
    return Meaning("said", words, (), kind)


ME, TRUE = Meaning("name", "me", (), PLAYER), literal(True)
EVERYBODY = Meaning("name", "players", (), PLAYERS)


class Meanings:
    """Builds the `Meaning` of each formula and rule in a game.

    A named condition of up to `room` nodes is inlined. `players` is how many play, if that is known.
    """

    def __init__(self, graph: DependencyGraph, players: int | None, room: int) -> None:
        self.graph, self._room = graph, room
        self._players = graph.players[0] if len(graph.players) == 1 else players
        self._rules: dict[Map, Meaning] = {}

    def of(self, node: Node | None, base: Meaning = TRUE) -> Meaning:
        """The meaning of a formula, or of a rule in terms of its parameters.

        `base` is what that word stands for if the node has no earlier definition.
        """
        if node is None:
            return TRUE
        if isinstance(node, Map):
            if node not in self._rules:
                self._rules[node] = self._rule(node)
            return self._rules[node]
        base = _capped(self.of(node.earlier, base)) if node.earlier else base
        if isinstance(node, Seq):
            items = [(access.is_word(each, "base"), self.of(each, base)) for each in node.items]
            parts = [part for whole, each in items for part in (each.args if whole and each.kind == "list" else [each])]
            return Meaning("list", None, tuple(parts), list_of(parts[0].type if parts else NONE))
        if not isinstance(node.value, str) or not self.graph.findings(node):
            return literal(node.value)
        return self.term(node, parse_formula(node), base)

    def how_many_play(self) -> Meaning:
        return self._folded(Meaning("call", "len", (EVERYBODY,), NUMBER))

    def assignment(self, node: Scalar) -> tuple[Meaning, str, Meaning]:
        """The target, operator and value of an assignment."""
        written = parse_assignment(node)
        base = _capped(self.assignment(node.earlier)[2]) if isinstance(node.earlier, Scalar) else TRUE
        return self.term(node, written.target), written.operator, self.term(node, written.value, base)

    def conjuncts(self, node: Node | None) -> Iterator[tuple[Scalar, Term, Meaning]]:
        """The parts that a condition joins with `and`, through all the variants that have added one."""
        if isinstance(node, Scalar) and isinstance(node.value, str):
            whole = parse_formula(node)
            for term in whole.args if (whole.kind, whole.value) == ("logic", "and") else [whole]:
                if (term.kind, term.value) != ("name", "base"):
                    yield node, term, self.term(node, term, _capped(self.of(node.earlier)))
                elif term is next(each for each in (*whole.args, whole) if each.value == "base"):
                    yield from self.conjuncts(node.earlier)
        elif isinstance(node, Scalar):
            yield node, Term("literal", node.value, (), 0, 0), literal(node.value)

    def _rule(self, node: Map) -> Meaning:
        base = TRUE
        if isinstance(node.earlier, Map):
            names = [Meaning("name", each) for each in node.tag or ()]
            base = Meaning("base", tuple(node.earlier.tag or ()), (_capped(self.of(node.earlier)), *names))
        if "cases" not in node:
            return self.of(node.get("is"), base)
        cases = access.section(node, "cases")
        found = self.of(cases["otherwise"], base) if "otherwise" in cases else _earlier(base, ())
        found = found if "otherwise" in cases or node.earlier else literal(None)
        for test, value in reversed(cases.entries.items()):
            if test != "otherwise":
                then = self.of(value, base)
                found = self._folded(Meaning("choice", None, (self.of(cases.keys[test], base), then, found), then.type))
        return found

    def term(self, node: Scalar, term: Term, base: Meaning = TRUE) -> Meaning:
        """The meaning of one term of the formula in `node`."""
        return replace(self._term(node, term, base), source=(node, term))

    def _term(self, node: Scalar, term: Term, base: Meaning) -> Meaning:
        kind, name = term.kind, term.value
        found = self.graph.findings(node).get((term.start, term.end, kind))
        its, definition = (found.type, found.definition) if found else (NONE, None)
        if definition is None and kind in ("call", "method") and name in ("can", "used"):
            who = self.term(node, term.args[0], base) if kind == "method" else ME
            move = term.args[-1]
            chosen = [self.term(node, each, base) for each in move.args] if move.kind == "call" else []
            return Meaning(
                name, node.text[move.start : move.end].partition("(")[0].replace(" ", ""), (who, *chosen), its
            )
        args = tuple(self.term(node, each, base) for each in term.args)
        if definition is None and name == "base" and kind in ("name", "call"):
            return self.refolded(_earlier(base, args))
        if found and kind == "name" and found.value is not VARIES:
            return literal(found.value)
        if definition is None:
            if kind == "name" and name in ("others", "score"):
                kind, args = "attr", (ME,)
            if kind == "method":
                # A plugin's function, which goes by its whole name.
                name = "".join(node.text[term.start : term.end].partition("(")[0].split())
                kind, args = "call", args[1:]
            return self._folded(Meaning(kind, name, args, its))
        if definition in self.graph.rules:
            return self._folded(Meaning("rule", definition, args if kind in ("attr", "method") else (ME, *args), its))
        values = self.graph.options.get(definition)
        if isinstance(values, tuple) and len(set(values)) == 1 and args and args[0].type == PLAYER:
            return literal(values[0])  # Each player has this option, and all have the same.
        return Meaning("thing" if definition in self.graph.things else "option", definition, args, its)

    def inputs(self, meaning: Meaning) -> Iterator[Meaning]:
        """The things and named values that a meaning reads, through any rules. Others' things are everybody's."""
        pending, seen = [(meaning, frozenset[str]())], set[Map]()
        for each, bound in pending:
            bound |= {part.value for part in each.args if part.kind == "for"}
            if each.kind == "thing":
                is_own = each.args in ((), (ME,))
                yield each if is_own else Meaning("thing", each.value, (EVERYBODY,), list_of(each.type))
            elif each.kind == "name" and each.value not in bound and each not in (ME, EVERYBODY):
                yield each
            elif each.kind == "rule" and each.value not in seen:
                seen.add(each.value)
                body = self.of(each.value).given({"me": each.args[0]})
                pending.append((body, bound | set(each.value.tag or ())))
            pending += [(arg, bound) for arg in each.args]

    def refolded(self, meaning: Meaning) -> Meaning:
        """Fold constants again throughout a tree, as is needed after a substitution."""
        return self._folded(replace(meaning, args=tuple(map(self.refolded, meaning.args))))

    def _folded(self, meaning: Meaning) -> Meaning:
        """Constant folding and simplification of one node, whose arguments are folded already."""
        kind, value, args = meaning.kind, meaning.value, meaning.args
        numbers = [each.number for each in args]
        if kind == "rule":
            return self._inline_rule(meaning)
        if kind == "logic":
            return _from(_simplify_logic(meaning), *(rule for each in args for rule in each.rules))
        if kind == "unary" and args[0].kind == "literal":
            return literal(not args[0].value if value == "not" else -args[0].value)
        if kind == "choice":
            return _prune_cases(meaning)
        if meaning.is_("compare", "==", "!=") and all(each.kind == "literal" for each in args):
            return literal((args[0].value == args[1].value) == (value == "=="))
        if kind in ("binary", "compare") and value in _ON_NUMBERS and None not in numbers:
            return literal(_ON_NUMBERS[value](*numbers)) if max(abs(n or 0) for n in numbers) < 10**9 else meaning
        if meaning.is_("binary", "+") and args[0].kind == args[1].kind == "list":
            return replace(args[0], args=args[0].args + args[1].args)
        if meaning.is_("call", "len") and args[0].kind == "list":
            return literal(len(args[0].args))
        if meaning.is_("call", "len") and args[0].is_("name", "players") and self._players:
            return Meaning("literal", self._players, (), NUMBER)
        return meaning

    def _inline_rule(self, use: Meaning) -> Meaning:
        """Inline a rule's formula, where that says more than its name would."""
        rule, (owner, *args) = use.value, use.args
        body = self.of(rule)
        is_constant = body.kind == "literal" or (body.kind == "list" and body.size < 30 and "title" not in rule)
        is_named = (all if use.type == FLAG else any)(key in rule for key in ("title", "about"))
        room = self._room if use.type == FLAG else self._room // 4
        if owner.type == PLAYERS or (not is_constant and (is_named or body.size > room)):
            return use
        found = body.given({"me": owner, **dict(zip(rule.tag or (), args, strict=False))})
        return _from(self.refolded(found), rule) if found.size < _LARGEST else use


def _from(meaning: Meaning, *rules: Map) -> Meaning:
    return replace(meaning, rules=(*meaning.rules, *rules))


def _capped(earlier: Meaning) -> Meaning:
    return earlier if earlier.size < _LARGEST else placeholder("the usual result", earlier.type)


def _earlier(base: Meaning, args: tuple[Meaning, ...]) -> Meaning:
    """What `base` stands for. In a rule, it has the rule's own arguments unless it is given others."""
    if base.kind != "base":
        return base
    body, *own = base.args
    names = dict(zip(base.value, args or own, strict=False))
    return body.given({name: each for name, each in names.items() if not each.is_("name", name)})


def _simplify_logic(meaning: Meaning) -> Meaning:
    """Simplify an `and` or `or`: flatten it, drop constants and repeats, and turn `x == 1 or x == 2` into an `in`."""
    word, parts = meaning.value, list[Meaning]()
    for part in (part for each in meaning.args for part in (each.args if each.is_("logic", word) else [each])):
        if part.settled is (word == "or"):
            return literal(word == "or")
        same = next((at for at, each in enumerate(parts) if word == "or" and _alike(each, part)), None)
        if same is not None:
            values = Meaning("list", None, (*alternatives(parts[same]), *alternatives(part)))
            parts[same] = Meaning("compare", "in", (part.args[0], values), FLAG)
        elif part.settled is None and part not in parts:
            parts.append(part)
    return replace(meaning, args=tuple(parts)) if len(parts) > 1 else parts[0] if parts else literal(word == "and")


def alternatives(test: Meaning) -> tuple[Meaning, ...]:
    """The plain values that a comparison allows, or forbids: one, or a list of them."""
    if not test.is_("compare", "==", "!=", "in", "not in"):
        return ()
    right = test.args[1]
    found = (right,) if test.value in ("==", "!=") else right.args if right.kind == "list" else ()
    return found if all(each.kind == "literal" and each.value is not None for each in found) else ()


def _alike(one: Meaning, other: Meaning) -> bool:
    return (
        all(each.value in ("==", "in") and alternatives(each) for each in (one, other)) and one.args[0] == other.args[0]
    )


def _prune_cases(choice: Meaning) -> Meaning:
    """Simplify a conditional by dropping dead cases: those with constant tests, and those that repeat its test."""
    test, then, otherwise = choice.args
    if test.settled is not None:
        return then if test.settled else otherwise

    def without(rest: Meaning) -> Meaning:
        if rest.kind != "choice":
            return rest
        later = without(rest.args[2])
        return later if rest.args[0] == test else replace(rest, args=(*rest.args[:2], later))

    return replace(choice, args=(test, then, without(otherwise) if otherwise.size < _LARGEST else otherwise))
