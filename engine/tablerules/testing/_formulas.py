"""The formulas in an example: type-checked against the game, and evaluated on its slots."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tablerules._base import limits
from tablerules._base.errors import Place, RulesetError, fault
from tablerules._base.value_types import FLAG, PLAYER, Type
from tablerules._compiler.checker import lists
from tablerules._compiler.checker.scope import Scope
from tablerules._compiler.checker.type_checker import TypeChecker
from tablerules._compiler.codegen.linking import CompilationUnit
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr, Routine
from tablerules._compiler.loader.game import Game, compiled
from tablerules._runtime.model.slots import SETUP, WORK, Slots
from tablerules._runtime.primitives.faults import faults_explained
from tablerules._runtime.visibility.events import in_words
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_formula
from tablerules._syntax.parse.formula_ast import Term
from tablerules._syntax.parse.nodes import Node

_ME = ir.local(PLAYER)
SCOPE = Scope(_ME)
_MOST_SHOWN = 30


def evaluate(formula: Expr, v: Slots, me: int, place: Place) -> Any:
    """Compile a formula, and evaluate it on a copy of the slots, with `me` as the seat."""
    function, v = Routine([_ME], formula, place), v[:]
    v[WORK] = limits.WORK
    with faults_explained(place):
        return CompilationUnit([function]).load(v[SETUP]).linked(function)(v, me)


@dataclass
class Expectation:
    """One type-checked condition under an example's `expect`."""

    typer: TypeChecker
    term: Term
    formula: Expr

    def check(self, v: Slots, me: int) -> None:
        """Raise a fault that gives the values involved, unless the condition holds."""
        place = self.typer.place(self.term)
        if not evaluate(self.formula, v, me, place):
            values = "; ".join(dict.fromkeys(self._values(self.term, v, me, top=True)))
            raise fault(f"`{self.typer.text(self.term)}` is false" + (f": {values}" if values else ""), place)

    def _values(self, term: Term, v: Slots, me: int, top: bool = False) -> Iterator[str]:
        """Phrases that give the values of a condition's operands, to explain why it is false."""
        if term.kind in ("compare", "logic") or (term.kind, term.value) == ("unary", "not"):
            for arg in term.args:
                yield from self._values(arg, v, me)
            return
        try:
            formula = self.typer.typed(term, SCOPE)
            formula = lists.as_list(formula) or formula
            if formula.op == "const" and all(each.kind in ("literal", "list", "unary") for each in term.walk()):
                return
            text = _shown(v, evaluate(formula, v, me, self.typer.place(term)), formula.type)
        except RulesetError:
            return  # A part that `and` or `or` never reached may have no value.
        if not top and text != self.typer.text(term):
            yield f"`{self.typer.text(term)}` is {text}"
        for arg in term.args if term.kind == "call" else ():
            yield from self._values(arg, v, me)


def _shown(v: Slots, value: Any, kind: Type) -> str:
    if value is not None and kind.item is not None:
        items = [_shown(v, item, kind.item) for item in value[:_MOST_SHOWN]]
        return f"[{', '.join(items + ['...'] * (len(value) > _MOST_SHOWN))}]"
    if value is not None and kind == PLAYER:
        return f"seat {value + 1}"
    return str(value).lower() if isinstance(value, bool) else in_words(v, value, kind)


def expectations(game: Game, node: Node | None) -> list[Expectation]:
    """Type-check the conditions under `expect`, whether they are a YAML list or one formula that is a list."""
    written: list[tuple[TypeChecker, Term]] = []
    for item in access.items(node):
        scalar = access.scalar(item, "a condition")
        term = parse_formula(scalar)
        written += [
            (TypeChecker(compiled(game).formulas, scalar), each)
            for each in (term.args if term.kind == "list" else [term])
        ]
    typed = compiled(game).formulas.each(lambda each: each[0].typed(each[1], SCOPE, FLAG), written)
    return [Expectation(*each, formula) for each, formula in zip(written, typed, strict=True)]
