"""Intrinsics: the built-in functions that are written out as instructions. The others are in `stdlib`."""

from __future__ import annotations

import ast
import math
from collections.abc import Callable
from fractions import Fraction
from numbers import Rational
from random import Random
from types import UnionType
from typing import Any

from tablerules._base.randomness import Stream
from tablerules._wasm import layout, loops, operators, wat
from tablerules._wasm.builder import EMPTY_LIST, FunctionBuilder, after
from tablerules._wasm.errors import Unsupported
from tablerules._wasm.sources import is_translated
from tablerules._wasm.stdlib import raw
from tablerules._wasm.wat import ANY, FLAG, INT, LIST, REAL, SEQUENCE, TRAP, Fragment, known

_TAGS: dict[Any, tuple[int, ...]] = {
    **{str: (layout.TEXT, layout.WORD), list: (layout.LIST,), bytes: (layout.BYTES,), float: (layout.FLOAT,)},
    **{Fraction: (layout.FRACTION,), dict: (layout.DICT,), set: (layout.SET,), bool: ()},
}


def over_items(f: FunctionBuilder, function: Any, node: ast.Call) -> Fragment | None:
    """Fuse `any`, `all`, `sum` or `next` with its comprehension into one loop. None if the call is anything else."""
    if not any(function is each for each in (any, all, sum, next)) or not node.args:
        return None
    if (items := loops.as_comprehension(f, node.args[0])) is None or isinstance(items, ast.SetComp):
        return None
    if function is sum and len(node.args) == 1:
        total = Fragment(f"(local.get {(local := f.temporary())})", simple=True)

        def add() -> str:
            return f"(local.set {local} {f.any(operators.binary(f, ast.Add(), total, f.expr(items.elt)))})"

        passes = loops.each(f, items, add)
        # Newer Pythons add floats with more care than this, so `fsum` must be used for those.
        check = wat.trap_if(wat.has_tag(total.text, layout.FLOAT))
        return Fragment(f"(local.set {local} (i64.const 0)){passes}{check}{total.text}")
    if isinstance(items, ast.ListComp) or function is sum:
        return None
    if function is next:
        last = f.expr(node.args[1]) if node.args[1:] else Fragment(TRAP)
        return loops.first(f, items, lambda found: f"(br {found} {f.any(f.expr(items.elt))})", last, ANY)

    def judge(found: str) -> str:
        test = f.test(items.elt) if function is any else operators.negated(f.test(items.elt))
        return f"(if {f.flag(test)} (then (br {found} {wat.i32(function is any)})))"

    return loops.first(f, items, judge, known(function is all), FLAG)


def is_instance(f: FunctionBuilder, value: Fragment, cls: Any) -> Fragment:
    if value.is_known:
        return known(isinstance(value.value, cls))
    before: list[str] = []
    text = f.spill(value, before)
    return after(before, Fragment(_is_of(f, text, cls), FLAG))


def _is_of(f: FunctionBuilder, value: str, cls: Any) -> str:
    if isinstance(cls, UnionType):
        return _either([_is_of(f, value, each) for each in cls.__args__])
    if cls is int:
        return _either([f"(i32.eqz {wat.is_pointer(value)})", wat.has_tag(value, layout.WIDE)])
    if cls is Rational:
        return _is_of(f, value, int | Fraction)
    if cls is tuple:
        return f"(i32.and {wat.is_sequence(value)} (i32.eqz {_is_of(f, value, list | bytes)}))"
    if cls in _TAGS:
        return _either([wat.has_tag(value, tag) for tag in _TAGS[cls]])
    if not is_translated(cls := Stream if cls is Random else cls):
        raise Unsupported(f"testing for {cls}")
    return f"(i64.ne {wat.call(f.module.helper('is', cls), value)} (i64.const 0))"


def _either(tests: list[str]) -> str:
    return (
        "(i32.const 0)" if not tests else tests[0] if len(tests) == 1 else f"(i32.or {tests[0]} {_either(tests[1:])})"
    )


def has_type(f: FunctionBuilder, node: ast.expr, cls: Any) -> Fragment:
    """`type(node) is cls`. A wide number traps here, so that what passes as an `int` is known to be small."""
    value = f.expr(node)
    if cls is not int or value.is_known:
        return known(type(value.value) is cls) if value.is_known else is_instance(f, value, cls)
    before: list[str] = []
    text = f.spill(value, before)
    other = wat.trap_if(wat.has_tag(text, layout.WIDE)) + "(i32.const 0)"
    return after(before, Fragment(wat.choose(wat.is_pointer(text), other, "(i32.const 1)", "i32"), FLAG))


def _len(f: FunctionBuilder, items: Fragment) -> Fragment:
    if items.kind in (SEQUENCE, LIST):
        return Fragment(wat.doubled(wat.length(f.any(items))), INT)
    before: list[str] = []
    text = f.spill(items, before)
    size = wat.usually(wat.is_sequence(text), wat.doubled(wat.length(text)), wat.call("len", text))
    return after(before, Fragment(size, INT))


def _floor(f: FunctionBuilder, number: Fragment) -> Fragment:
    if number.kind == REAL:
        return _int(f, Fragment(f"(f64.floor {f.real(number)})", REAL))
    return number if number.kind == INT else Fragment(wat.call("floor", f.any(number)), INT)


def _int(f: FunctionBuilder, number: Fragment) -> Fragment:
    if number.kind == REAL:
        before: list[str] = []
        real = f.real(f.spilled(number, before))
        before.append(wat.trap_unless(f"(f64.lt (f64.abs {real}) (f64.const 0x1p61))"))
        return after(before, Fragment(f"(i64.shl (i64.trunc_sat_f64_s {real}) (i64.const 1))", INT))
    return Fragment(f.any(number), INT) if number.kind in (INT, FLAG) else Fragment(wat.call("int", f.any(number)), INT)


def _extreme(op: ast.cmpop) -> Callable[..., Fragment]:
    def write(f: FunctionBuilder, first: Fragment, *others: Fragment) -> Fragment:
        before: list[str] = []
        operands = [f.spilled(each, before) for each in (first, *others)]
        best = operands[0]
        for other in operands[1:]:
            wins = f.flag(operators.compare(f, op, other, best))
            kind = INT if other.kind == best.kind == INT else ANY
            best = f.spilled(Fragment(wat.choose(wins, f.any(other), f.any(best)), kind), before)
        return after(before, best)

    return write


def _attribute(f: FunctionBuilder, thing: Fragment, name: Fragment, default: Fragment) -> Fragment:
    if not name.is_known:
        raise Unsupported("`getattr` of a name that isn't known")
    f.module.read.add(name.value)
    return Fragment(wat.call(f.module.helper("get_or", name.value), f.any(thing), f.any(default)))


def _of_kind(wanted: int) -> Callable[[FunctionBuilder, Fragment], Fragment]:
    def write(f: FunctionBuilder, thing: Fragment) -> Fragment:
        tag = f"(i32.and {wat.tag(f.any(thing))} {wat.i32((1 << layout.TAG_BITS) - 1)})"
        return Fragment(f"(i32.eq {tag} {wat.i32(wanted)})", FLAG)

    return write


INTRINSICS: dict[tuple[Any, int], Callable[..., Fragment]] = {
    (len, 1): _len,
    (bool, 1): lambda f, value: Fragment(f.flag(value), FLAG),
    (int, 1): _int,
    (float, 1): lambda f, number: Fragment(f.real(number), REAL),
    (math.floor, 1): _floor,
    (math.sqrt, 1): lambda f, number: Fragment(wat.call("sqrt", f.real(number)), REAL),
    (tuple, 1): lambda f, items: Fragment(wat.call("tuple", f.any(items)), SEQUENCE),
    (list, 0): lambda f: EMPTY_LIST,
    (list, 1): lambda f, items: Fragment(wat.call("listed", f.any(items)), LIST),
    (isinstance, 2): lambda f, value, cls: is_instance(f, value, cls.value),
    (callable, 1): _of_kind(layout.FUNCTION),
    (raw.is_generator, 1): _of_kind(layout.GENERATOR),
    (getattr, 3): _attribute,
    (id, 1): lambda f, thing: Fragment(f"(i64.shl (i64.shr_u {f.any(thing)} (i64.const 32)) (i64.const 1))", INT),
    (raw.is_small, 1): lambda f, value: Fragment(f"(i32.eqz {wat.is_pointer(f.any(value))})", FLAG),
    (raw.unset, 0): lambda f: Fragment(wat.i64(layout.UNSET), simple=True),
    (raw.retagged, 2): lambda f, value, tag: f.retagged(value, tag.value, SEQUENCE if tag.value & 7 == 1 else ANY),
    **{(min, count): _extreme(ast.Lt()) for count in range(2, 5)},
    **{(max, count): _extreme(ast.Gt()) for count in range(2, 5)},
}
"""By a function and its number of arguments."""
PURE = (len, bool, int, float, isinstance, callable, min, max, abs, tuple, math.floor)
"""These are worked out at once if their arguments are known."""
