"""Instrumentation of the traced build: keeping the ledger of scores, and reporting where steps read hidden cards.

A call of `events.consult` goes before each condition or step that reads a hidden pile, and is handed the formula
unevaluated. Inference can then try that formula on other hands, so that a seat learns from what happened.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tablerules._base.value_types import NONE, PILE
from tablerules._compiler.breakdown.accountant import Accountant
from tablerules._compiler.breakdown.sites import ScoreSlice
from tablerules._compiler.checker.model import Model
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Do, Expr, Group, If, Statement
from tablerules._runtime.model.setup import Setup
from tablerules._runtime.visibility import events


def instrumented(model: Model, setup: Setup) -> Sequence[Statement]:
    """The game's statements, with a ledger, and instrumented before each that reads hidden cards if any hand is."""
    program = Accountant(model, ScoreSlice(model, setup)).sliced.instrumented(model.program)
    hidden = [thing for thing in model.things.values() if thing.kind == "pile" and not thing.sight.public]
    has_hands = any(pile.is_hand for pile in hidden)
    return _marked(program, {pile.name for pile in hidden}) if has_hands else program


def _marked(statements: Sequence[Statement], hidden: Collection[str]) -> list[Statement]:
    found: list[Statement] = []
    for each in statements:
        formulas: Sequence[Expr] = ()
        if isinstance(each, If):
            formulas = [each.condition]
            each = replace(each, then=_marked(each.then, hidden), otherwise=_marked(each.otherwise, hidden))
        elif isinstance(each, Group):
            each = replace(each, body=_marked(each.body, hidden))
        elif isinstance(each, Do) and each.action.op == "call":
            formulas = each.action.args
        for formula in formulas:
            if not formula.reads.isdisjoint(hidden) and not formula.type.holds(PILE):
                assert isinstance(each, If | Do)
                facts = ir.opaque((formula.type, each.place, tuple(_kept_secrets(formula))))
                found.append(Do(ir.run(events.consult, NONE, ir.form("later", NONE, formula), facts), each.place))
        found.append(each)
    return found


def _kept_secrets(formula: Expr) -> Iterator[int]:
    """The slots in which a formula finds secrets, such as what an earlier step took from a hidden thing."""
    if formula.op == "load" and formula.secret and formula.args[0].op == "const":
        yield formula.args[0].value
    for arg in formula.args:
        yield from _kept_secrets(arg)
