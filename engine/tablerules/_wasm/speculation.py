"""Translating a filter's condition without branches, since those that depend on cards are badly predicted.

All the operands of `and` and `or` are worked out, needed or not. That is speculative, so it must not trap or call
anything: where it would, it bails out to the condition as it was written, which is translated too.
"""

from __future__ import annotations

import ast
import re

from tablerules._wasm import operators, wat
from tablerules._wasm.builder import FunctionBuilder

_ESCAPE = re.compile(r"\(unreachable|\(call \$[\w.]+")
_MOST_PARTS = 12


def without_branches(f: FunctionBuilder, test: ast.expr) -> str:
    """A condition as an i32, which is 0 or 1."""
    exact = f.flag(f.test(test))
    if not isinstance(test, ast.BoolOp) or not _is_cheap(f, test) or _parts(test) > _MOST_PARTS:
        return exact
    eager = _ESCAPE.sub("(br $bail", _eagerly(f, test))
    return f"(block $judged (result i32) (block $bail (br $judged {eager})) {exact})"


def _parts(test: ast.expr) -> int:
    return sum(map(_parts, test.values)) if isinstance(test, ast.BoolOp) else 1


def _is_cheap(f: FunctionBuilder, node: ast.expr) -> bool:
    """Whether it changes nothing, and in the usual course calls nothing."""
    match node:
        case ast.Name() | ast.Constant():
            return True
        case ast.BoolOp(_, parts):
            return all(_is_cheap(f, each) for each in parts)
        case ast.UnaryOp(ast.Not(), operand):
            return _is_cheap(f, operand)
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            is_bits = isinstance(right, ast.Name) and operators.as_bits(f.load(right.id).value) is not None
            return is_bits and _is_cheap(f, left)
        case ast.Compare(left, [_], [right]) | ast.BinOp(left, ast.Add() | ast.Sub(), right):
            return _is_cheap(f, left) and _is_cheap(f, right)
        case ast.Subscript(ast.Name(name) as items, index):
            return (f.is_slots(items) or type(f.load(name).value) is list) and _is_cheap(f, index)
        case ast.IfExp(test, body, otherwise):
            return _kept(node) is not None or all(_is_cheap(f, each) for each in (test, body, otherwise))
    return False


def _kept(node: ast.AST) -> ast.Name | None:
    """The y, if this is `y if y is not None else ...`, which is how generated code keeps a loop invariant."""
    match node:
        case ast.IfExp(ast.Compare(ast.Name(tested), [ast.IsNot()], [ast.Constant(None)]), ast.Name(name) as kept):
            return kept if name == tested else None
    return None


def _eagerly(f: FunctionBuilder, test: ast.expr) -> str:
    if isinstance(test, ast.BoolOp):
        first, *others = (_eagerly(f, each) for each in test.values)
        return first + "".join(f"(i32.{'and' if isinstance(test.op, ast.And) else 'or'} {each})" for each in others)
    if name := _kept(test):
        value = f.any(f.expr(name))
        return f"(br_if $bail {wat.is_pointer(value)})(i64.ne {value} (i64.const 0))"
    kept: list[ast.Name] = []
    flag = f.flag(f.test(_taking_kept(test, kept)))
    missing = [operators.compare(f, ast.Is(), f.expr(each), wat.known(None)) for each in kept]
    return "".join(f"(br_if $bail {f.flag(each)})" for each in missing) + flag


def _taking_kept(node: ast.expr, kept: list[ast.Name]) -> ast.expr:
    """A copy that takes each loop invariant to have been worked out already. Those are added to `kept`."""
    if name := _kept(node):
        kept.append(name)
        return name

    def copied(part: object) -> object:
        if isinstance(part, list):
            return list(map(copied, part))
        return _taking_kept(part, kept) if isinstance(part, ast.expr) else part

    return type(node)(**{field: copied(part) for field, part in ast.iter_fields(node)})  # type: ignore[arg-type]
