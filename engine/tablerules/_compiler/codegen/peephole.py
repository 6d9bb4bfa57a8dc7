"""Peephole optimization: cheaper ways to write some formulas, for the plain build.

Each has the value of the formula that it stands for. Where that would be a fault, it calls the runtime's own function,
so the wording stays in one place.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from tablerules._base import randomness
from tablerules._compiler.codegen.scopes import Bindings
from tablerules._compiler.codegen.source_writer import SourceWriter
from tablerules._compiler.ir.ir import Expr
from tablerules._runtime.model import slots
from tablerules._runtime.primitives import cards, dice, functions, moves, turns

_IF_SMALL = "({y} if type({y} := {0}) is int and {y} < 1000000000 and {y} > -1000000000 else {f}({y}))"
_CALLS: dict[Any, str] = {
    functions.bounded: _IF_SMALL,
    functions.tidy: _IF_SMALL,
    functions.first: "({0} or {f}(()))[0]",
    functions.top: "({0} or {f}(()))[-1]",
    functions.smallest: "min({0} or {f}(()))",
    functions.largest: "max({0} or {f}(()))",
    functions.overlap: "(not {0}.isdisjoint({1}))",
    functions.rest: "({y}[1:] if len({y} := {1}) < 16 else {f}({0}, {y}))",
    functions.count_among: "sum(map({1}.__contains__, {0}))",
    moves.somebody: "({y} if ({y} := {0}) is not None else {f}(None))",
    turns.next_player: f"({{y}} if not v[OUT + ({{y}} := v[{slots.NEXT}])] else {{f}}(v))",
    turns.next_turn: f"({{y}} if not (v[OUT + ({{y}} := v[{slots.NEXT}])] or v[SKIPS + {{y}}]) else {{f}}(v))",
    turns.neighbour: "({y} if not v[OUT + ({y} := ({1} + {2}) % COUNT)] else {f}(v, {1}, {2}))",
    turns.seats_on: f"(({{1}} - {{2}} if v[{slots.REVERSED}] else {{2}} - {{1}}) % COUNT or COUNT)",
}
"""`f` is the function itself, and `y` a temporary."""
_REMEMBERED = {each: lru_cache(8192)(each) for each in (functions.alike, functions.longest_run)}
"""These are slow beside a look-up, and the same few dice come up again and again."""
_LOOPS: dict[Any, str] = {functions.highest: "highest", functions.lowest: "lowest"}


def optimized(printer: SourceWriter, expr: Expr, scope: Bindings) -> str | None:
    """The source of a cheaper equivalent of a formula, or None if it matches no pattern."""
    if expr.op == "call":
        return _call(printer, expr, scope)
    return _form(printer, expr, scope) if expr.op == "form" else None


def _call(printer: SourceWriter, expr: Expr, scope: Bindings) -> str | None:
    function, args = expr.value, [printer.built(arg) for arg in expr.args]
    # A neighbour's shortcut writes the player twice, which in `me.left.left.left` would double at each step.
    if function in _CALLS and (function is not turns.neighbour or args[1].op in ("local", "load")):
        written = [printer.expr(arg, scope) for arg in args]
        return _CALLS[function].format(*written, f=printer.constant(function), y=printer.temporary())
    if function in _REMEMBERED:
        items, y = printer.expr(args[0], scope), printer.temporary()
        quick, plain = printer.constant(_REMEMBERED[function]), printer.constant(function)
        return f"({quick}({y}) if ({y} := {items}) and len({y}) < 10 else {plain}({y}))"
    if function in _LOOPS and args[0].op == "each":
        return printer.as_function(args[0], scope, _LOOPS[function])
    if function is moves.has_legal_move and args[2].value.possible:
        if printer.counted and (ways := printer.counted.get((args[2].value, printer.expr(args[1], scope)))):
            return f"({ways} > 0)"
        return printer.expr(expr.but(op="rule", args=(args[1],), value=args[2].value.possible), scope)
    if function is functions.divide and all(map(_is_small, args)):
        return printer.constant(functions.divide(args[0].value, args[1].value))
    if function in (cards.move, cards.move_one, cards.deal):
        return _card_step(printer, function, args, scope)
    if function is dice.roll_plain:
        sides, below, roll = printer.expr(args[1]), printer.constant(randomness.below), printer.constant(function)
        return f"({roll}(v, {sides}) if v[{slots.ROLLS}] else {below}(v, {slots.DICE_STREAM}, {sides}) + 1)"
    return None


def _card_step(printer: SourceWriter, function: Any, args: list[Expr], scope: Bindings) -> str | None:
    """A call of a specialised primitive for dealing one card, or for moving cards to a public pile, if one fits."""

    def call(runtime: Any, *given: Expr) -> str:
        return f"{printer.constant(runtime)}(v, {', '.join(printer.expr(each, scope) for each in given)})"

    if function is cards.deal:
        _, number, source, targets = args
        is_one = _is(number, "const", 1) and _is(targets, "form", "tuple") and len(targets.args) == 1
        return call(cards.deal_one, source, *targets.args) if is_one else None
    what, target, *likely = args[1:]
    if target.thing is None or target.thing.kind != "pile" or not target.thing.sight.public:
        return None
    if function is cards.move_one and not _is(likely[0], "const", None):
        quick = call(cards.lay_one, what, target, *likely)
    elif _is(what, "call", functions.flat) and (piles := _piles_of(what.args[1])):
        quick = call(cards.lay_piles, piles, target)
    else:
        return None
    return f"({call(function, *args[1:])} if TWINS else {quick})"


def _form(printer: SourceWriter, expr: Expr, scope: Bindings) -> str | None:
    name, args = expr.value, [printer.built(arg) for arg in expr.args]
    if name == "index" and (args[0].op, args[0].value, args[1].op) == ("table", None, "const"):
        return printer.called.setdefault(args[1].value, f"c{len(printer.called)}")
    if name in ("==", "!=") and _is(args[0], "form", "len") and _is(args[1], "const", 0) and _is_pile(args[0].args[0]):
        return f"({'not' if name == '==' else 'not not'} {printer.expr(args[0].args[0], scope)})"
    if name not in ("sum", "in", "not in") or printer.is_invariant(args[-1], scope):
        return None
    # These only look through the list, so it needn't be built.
    if name == "sum" and _is(args[0], "each", "tuple"):
        return printer.as_function(args[0], scope, "sum")
    if not _is(args[-1], "form", "lookup"):
        return None
    table, items = args[-1].args
    if name == "sum":
        return f"sum(map({printer.expr(table)}.__getitem__, {printer.expr(items, scope)}))"
    having = printer.having.setdefault(table.value, f"h{len(printer.having)}")
    absent = f"{having}[{printer.expr(args[0], scope)}].isdisjoint({printer.expr(items, scope)})"
    return f"(not {absent})" if name == "in" else absent


def first_of_seats(each: Expr) -> int | None:
    """If this is the list of every player's slot for a thing, which never changes, the first of them."""
    item, over = each.args[:2]
    if each.value != "tuple" or len(each.args) != 2 or not _is(over.args[0], "global", "players"):
        return None
    is_slot = _is(item, "form", "+") and _is_small(item.args[0]) and _is(item.args[1], "local", over.value[0])
    return item.args[0].value if is_slot else None


def _piles_of(lists: Expr) -> Expr | None:
    """If these are the cards in each of a list of piles, that list."""
    if not _is(lists, "each", "tuple") or len(lists.args) != 2:
        return None
    item, over = lists.args
    return over.args[0] if _is_pile(item) and _is(item.args[0], "local", over.value[0]) else None


def _is(expr: Expr, op: str, value: Any) -> bool:
    return expr.op == op and expr.value == value


def _is_small(number: Expr) -> bool:
    return number.op == "const" and type(number.value) is int and 0 < number.value < 1 << 60


def _is_pile(items: Expr) -> bool:
    return items.op == "load" and items.args[0].type.kind == "pile"
