"""Walking and rewriting the IR's statements and formulas, and the runtime's records that hold formulas."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tablerules._compiler.ir.ir import Assign, Do, Expr, Goto, Group, If, Routine, Statement, Wait
from tablerules._runtime.plugin_host.named_moves import Askers
from tablerules._runtime.plugin_host.plugin_table import ReadableValue, Use
from tablerules._runtime.primitives.moves import AskSite, Clause, MoveRule, Offer, Placeholder
from tablerules._runtime.primitives.program import StrategyLine

HOLDERS = (AskSite, Offer, MoveRule, Placeholder, Clause, StrategyLine, Use, ReadableValue, Askers)
"""The runtime's records that the model fills with `Routine`s, where compiled code is to go."""


def routines_in(value: Any, seen: set[int]) -> Iterator[Routine]:
    """Each `Routine` in any mix of records, lists and dicts. A record whose id has been `seen` is passed over."""
    if isinstance(value, Routine):
        yield value
    elif isinstance(value, HOLDERS) and id(value) not in seen:
        seen.add(id(value))
        yield from routines_in(vars(value), seen)
    elif type(value) in (dict, list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from routines_in(each, seen)


def in_play(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Every statement that has a part in play, at any depth: all but those that only keep the log."""
    for each in statements:
        if isinstance(each, Group):
            yield from in_play(each.body) if each.only != "traced" else ()
            continue
        yield each
        if isinstance(each, If):
            yield from in_play([*each.then, *each.otherwise])


def formulas_of(statement: Statement) -> list[Expr]:
    """A statement's own formulas, without those of the statements inside it. An ask's moves are in a constant."""
    if isinstance(statement, Assign):
        return [statement.slot, statement.value]
    if isinstance(statement, Wait):
        return [statement.seat, Expr("const", statement.seat.type, (), statement.site)]
    if isinstance(statement, Goto):
        return [statement.label] if isinstance(statement.label, Expr) else []
    return (
        [statement.action] if isinstance(statement, Do) else [statement.condition] if isinstance(statement, If) else []
    )


def subexpressions(formulas: Iterable[Expr]) -> Iterator[Expr]:
    """Each subexpression of these formulas, once, with those of the rules, moves and asks that they use.

    What only the traced build works out is left out.
    """
    waiting, seen, records = list(formulas), set[Expr](), set[int]()
    while waiting:
        if (expr := waiting.pop()) not in seen:
            seen.add(expr)
            yield expr
            waiting += expr.args[:1] if expr.op == "either" else expr.args
            if expr.op in ("const", "rule"):
                waiting += [function.body for function in routines_in(expr.value, records)]


def rewritten(statements: Sequence[Statement], change: Callable[[Statement], list[Statement]]) -> list[Statement]:
    """A copy of the statements, in which each that has none inside it is replaced by what `change` makes of it."""
    found: list[Statement] = []
    for each in statements:
        if isinstance(each, Group):
            found.append(Group(rewritten(each.body, change), each.only))
        elif isinstance(each, If):
            found.append(
                If(each.condition, rewritten(each.then, change), rewritten(each.otherwise, change), each.place)
            )
        else:
            found += change(each)
    return found
