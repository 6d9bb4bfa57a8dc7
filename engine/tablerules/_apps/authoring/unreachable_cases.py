"""The lint rule for unreachable cases: those of a rule that can never be taken, since earlier ones cover them.

It is a satisfiability test by brute force. Each expression that is compared with constants becomes a variable with a
small domain: those constants and a value on either side of each number, or every card in the decks. Any other condition
is a free boolean. A case is unreachable if every assignment that satisfies it also satisfies an earlier case. Free
booleans only add assignments, so a case is reported only if it is hidden for certain. With too many assignments, the
test gives up and says nothing.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from tablerules._base.errors import Fault
from tablerules._compiler.checker.model import Model
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_formula
from tablerules._syntax.parse.formula_ast import Term
from tablerules._syntax.parse.nodes import Map, Scalar

_MOST_TRIED = 5_000
_MOST_CASES = 40
_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    **{"in": lambda item, items: item in items, "not in": lambda item, items: item not in items},
}
World = dict[str, Any]
Test = Callable[[World], bool]


def unreachable_cases(model: Model) -> Iterator[Fault]:
    """Warn of each unreachable case, and of cases with `otherwise` that replace all those of another variant."""
    ruleset = model.ruleset
    for name, rule in ruleset.section("rules").entries.items():
        cases: list[tuple[Scalar, Map]] = []
        for layer in access.layers(rule):
            if not (isinstance(layer, Map) and isinstance(written := layer.get("cases"), Map)):
                break
            cases += [(key, layer) for text, key in written.keys.items() if text != "otherwise"]
            if "otherwise" in written or any(map(access.uses_base, written.entries.values())):
                break
        for at, (case, layer) in enumerate(cases[:_MOST_CASES]):
            author = ruleset.author(case)
            # Taking over one of the game's own cases is what a variant is for.
            before = [each for each in cases[:at] if author is not ruleset.game or each[1] is layer]
            if before and (first := _Conditions(model).hiding([*before, (case, layer)])):
                other = ruleset.author(first)
                whose = "" if other is author else f" of `{other.id}`"
                hint = f"narrow the case{whose}, which comes first" if whose else "put the narrower case first"
                message = f"the case `{case.text}` of `{name}` is never taken: `{first.text}`{whose} hides it"
                yield Fault(message, case.place, hint, first.place, warning=True)
    for change in ruleset.changes:
        new, old = change.node, change.old
        if change.how == "replaces" and isinstance(new, Map) and "cases" in new and old and len(change.path) == 2:
            for lost in (each for each in access.layers(old) if isinstance(each, Map) and "cases" in each):
                if ruleset.author(lost) is not ruleset.game:
                    message = f"with `otherwise`, these cases hide all those of `{ruleset.author(lost).id}`"
                    yield Fault(message, new.place, "to keep them, take `otherwise` out", lost.place, warning=True)


class _Conditions:
    """Turns cases' conditions into predicates over an assignment (a `World`), and collects each variable's domain."""

    def __init__(self, model: Model) -> None:
        self._model, self._values = model, dict[str, list[Any]]()
        self._faces = [face for deck in model.decks.values() for face in deck.faces]
        words = {word for face in self._faces for word in (face.name, *face.attributes.values())}
        sections = map(model.ruleset.section, ("rules", "table", "player", "options"))
        self._words = words.difference(*(section.entries for section in sections))

    def hiding(self, cases: Sequence[tuple[Scalar, Map]]) -> Scalar | None:
        """If the last case is unreachable, the first of the earlier cases that is taken in its place; or else None."""
        *before, last = (self._test(parse_formula(case), layer.tag or ()) for case, layer in cases)
        if prod(map(len, self._values.values())) > _MOST_TRIED:
            return None
        worlds = (dict(zip(self._values, each, strict=True)) for each in product(*self._values.values()))
        takers = {next((at for at, test in enumerate(before) if test(each)), -1) for each in worlds if last(each)}
        return cases[min(takers)][0] if takers and -1 not in takers else None

    def _test(self, term: Term, parameters: Sequence[str]) -> Test:
        if term.kind == "logic" or (term.kind, term.value) == ("unary", "not"):
            parts = [self._test(arg, parameters) for arg in term.args]
            join = {"and": all, "or": any}.get(term.value, lambda each: not any(each))
            return lambda world: join([part(world) for part in parts])
        if term.kind == "compare" and (constants := self._constants(term.args[1], term.value)):
            return self._comparison(term, parameters, constants)
        key = _key(term, parameters)
        self._values[key] = [False, True]
        return lambda world: bool(world[key])

    def _constants(self, term: Term, sign: str) -> list[Any]:
        items = term.args if term.kind == "list" and sign.endswith("in") else [] if sign.endswith("in") else [term]
        found = [
            each.value
            for each in items
            if (each.kind == "literal" and type(each.value) is int)
            or (each.kind == "name" and each.value in self._words and sign[0] not in "<>")
        ]
        return found if len(found) == len(items) else []

    def _comparison(self, term: Term, parameters: Sequence[str], constants: list[Any]) -> Test:
        subject, sign = term.args[0], term.value
        wanted = constants if sign.endswith("in") else constants[0]
        attribute = subject.value if subject.kind == "attr" and subject.value in self._model.attributes else None
        is_card = attribute is None and all(any(face.name == each for face in self._faces) for each in constants)
        if (attribute and subject.args[0].kind == "name") or is_card:
            key = "card " + _key(subject if is_card else subject.args[0], parameters)
            self._values[key] = self._faces
            return lambda world: _holds(sign, world[key].read(attribute or "name"), wanted)
        key = "value " + _key(subject, parameters)
        near = [each + step for each in constants if type(each) is int for step in (-0.5, 0.5)]
        self._values[key] = list(dict.fromkeys([*self._values.get(key, [None]), *constants, *near]))
        return lambda world: _holds(sign, world[key], wanted)


def _holds(sign: str, value: Any, wanted: Any) -> bool:
    return _TESTS[sign](value, wanted) if sign[0] not in "<>" or isinstance(value, int | float) else False


def _key(term: Term, parameters: Sequence[str]) -> str:
    """A canonical text for a term: the same for two that differ only in what their rules call their parameters."""
    value = f"#{parameters.index(term.value)}" if term.kind == "name" and term.value in parameters else term.value
    return f"{term.kind} {value!r}({','.join(_key(arg, parameters) for arg in term.args)})"
