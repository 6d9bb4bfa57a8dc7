"""Values that steps work out once and go on using by name: a phase's arguments, and `let`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tablerules._base.errors import fault
from tablerules._base.value_types import CARD
from tablerules._compiler.checker.formulas import Formulas
from tablerules._compiler.checker.model import Model
from tablerules._compiler.checker.scope import Scope
from tablerules._compiler.checker.things import phase_or_move
from tablerules._compiler.checker.type_checker import TypeChecker
from tablerules._compiler.ir import ir
from tablerules._compiler.ir.ir import Expr
from tablerules._syntax.parse import access
from tablerules._syntax.parse.formula import parse_arguments
from tablerules._syntax.parse.formula_ast import Term
from tablerules._syntax.parse.nodes import Map, Scalar


def bind_to_slot(model: Model, name: str, value: Expr, written: Scalar) -> tuple[ir.Statement, Expr]:
    """Set a slot aside for a named value. Gives the statement that stores it, and the formula that reads it back."""
    slot = model.slots(1, () if value.type.item else None, value.type)
    # By the time that it is read, `me` may be somebody else, and a card may have been shuffled away.
    secret = ir.HIDDEN if value.secret or value.type.holds(CARD) else ir.PUBLIC
    read = ir.load(slot, value.type, secret=secret, reads=value.reads, domain=value.domain, long=value.long, name=name)
    return ir.store(slot, value, written.place), read


def call_of(model: Model, written: Scalar) -> tuple[str, Sequence[Term]]:
    """The phase that `name` or `name(a, b)` means, and its arguments."""
    name, bracket, _ = written.text.partition("(")
    phases = model.ruleset.section("phases")
    if not bracket or any(each in phases for each in model.ruleset.spellings(written.text, written)):
        return phase_or_move(model, written, "phases"), ()
    return phase_or_move(model, replace(written, text=name.strip()), "phases"), parse_arguments(written)


def arguments(formulas: Formulas, written: Scalar, scope: Scope) -> tuple[str, dict[str, Expr]]:
    """Type check a call of a phase. Gives the phase's name, and the value of each of its parameters."""
    name, terms = call_of(formulas.model, written)
    phase = formulas.model.ruleset.section("phases")[name]
    names = parameters_of(access.mapping(phase, "a phase", phase.place))
    if len(terms) != len(names):
        usage = f"{name}({', '.join(names)})" if names else name
        hint = f"write `{usage}`" + "; inside `{ }` or `[ ]`, put that in quotes" * (len(names) > 1)
        raise fault(f"`{name}` takes {len(names) or 'no'} argument{'s' * (len(names) != 1)}", written.place, hint)
    values = formulas.each(lambda term: TypeChecker(formulas, written).typed(term, scope), terms)
    formulas.read.update(*(value.reads for value in values))
    return name, dict(zip(names, values, strict=True))


def parameters_of(phase: Map) -> tuple[str, ...]:
    return phase.tag or ()
