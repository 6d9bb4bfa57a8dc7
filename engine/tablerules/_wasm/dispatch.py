"""Dynamic dispatch: generated functions that switch on a value's tag to get an attribute or call a method.

The whole program is known, so there are no method tables. Each switch has a case for each class in the module that has
the name, and is finished only when the linker has found every class.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from typing import Any

from tablerules._wasm import calls, layout, stdlib, wat
from tablerules._wasm.builder import LinkContext
from tablerules._wasm.errors import Unsupported
from tablerules._wasm.marshalling import HostCode
from tablerules._wasm.shapes import ClassMember, ClassShape
from tablerules._wasm.sources import FunctionSource
from tablerules._wasm.statements import FunctionTranslator
from tablerules._wasm.wat import TRAP, Fragment, i32, i64, known

Case = Callable[[FunctionTranslator, ClassShape, list[Fragment]], Fragment | None]
"""What to do for one class, given the arguments, of which the first is of that class. None if it has no answer."""


def blank(module: LinkContext, count: int) -> tuple[FunctionTranslator, list[str], list[Fragment]]:
    """A translator for a generated function with `count` parameters, with their names and their fragments."""
    node = ast.Lambda(ast.arguments([], [], None, [], [], None, []), ast.Constant(None))
    frame = FunctionTranslator(module, FunctionSource("dispatch", node, {"__builtins__": {}}, {}, {}))
    params = [frame.fresh() for _ in range(count)]
    return frame, params, [Fragment(f"(local.get {each})", simple=True) for each in params]


class TypeSwitch:
    """A function that switches on its first argument's class. It gains a case as the linker finds each class."""

    def __init__(self, module: LinkContext, name: str, count: int, case: Case, otherwise: str = TRAP) -> None:
        self._frame, self._params, self._args = blank(module, count)
        self._name, self._case, self._otherwise, self._cases = name, case, otherwise, list[str]()
        self.seen = 0

    def add(self, shapes: Sequence[ClassShape]) -> str:
        """Add cases for the classes not seen before, and give their text."""
        added, first = [], self._args[0].text
        for shape in shapes[self.seen :]:
            self.seen += 1
            try:
                code = self._case(self._frame, shape, self._args)
            except Unsupported:
                code = None
            if code is not None:
                test = f"(i32.eqz {wat.is_pointer(first)})" if shape.tag is None else wat.has_tag(first, shape.tag)
                added.append(f"(if {test} (then (return {self._frame.any(code)})))")
        self._cases += added
        return "".join(added)

    def text(self) -> str:
        otherwise = self._otherwise.format(*(each.text for each in self._args))
        return self._frame.wrapped(self._name, self._params, "".join(self._cases) + otherwise, closure=False)


def stored(shape: ClassShape, member: ClassMember, thing: str) -> str:
    return wat.item(thing, i32(member.at)) if issubclass(shape.cls, tuple) else wat.field(thing, member.at)


def getter(name: str) -> Case:
    def case(f: FunctionTranslator, shape: ClassShape, args: list[Fragment]) -> Fragment | None:
        if name == "__getitem__" and shape.cls in (stdlib.SequenceMethods, stdlib.Dict):
            return f.apply(stdlib.containers.item_getter, args[:1])
        if (member := shape.member(name)) is None:
            return _by_proxy(f, shape, stdlib.plugins.ATTRIBUTE, name, args)
        if member.kind in ("constant", "property"):
            return known(member.what) if member.kind == "constant" else f.apply(member.what, args[:1])
        if member.kind == "method":
            return f.make(f.module.row(("bound", member.what)) << layout.TAG_BITS | layout.FUNCTION, args[:1])
        found = stored(shape, member, args[0].text)
        if member.kind == "cached":
            place = f"offset={layout.offset(member.at)} {wat.address(args[0].text)}"
            fill = f"(i64.store {place} {f.any(f.apply(member.what, args[:1]))})"
            found = f"(if (i64.eq {found} {i64(layout.UNSET)}) (then {fill})){found}"
        return Fragment(found)

    return case


def _by_proxy(
    f: FunctionTranslator, shape: ClassShape, code: HostCode, name: str, args: list[Fragment]
) -> Fragment | None:
    """For an object that stays in Python, a call-out that has Python look the name up. For any other, None."""
    if shape.cls is not stdlib.plugins.Proxy:
        return None
    return f.apply(stdlib.raw.call_out, [known(code), f.make(layout.TUPLE, [args[0], known(name), *args[1:]])])


def setter(name: str) -> Case:
    def case(f: FunctionTranslator, shape: ClassShape, args: list[Fragment]) -> Fragment | None:
        if (member := shape.member(name)) is None or member.kind != "field" or issubclass(shape.cls, tuple):
            return None
        place = f"offset={layout.offset(member.at)} {wat.address(args[0].text)}"
        return Fragment(f"(i64.store {place} {args[1].text}){i64(layout.NONE)}")

    return case


def caller(name: str, count: int, keywords: Sequence[str]) -> Case:
    def case(f: FunctionTranslator, shape: ClassShape, args: list[Fragment]) -> Fragment | None:
        named = dict(zip(keywords, args[count + 1 :], strict=True))
        if name == "_replace" and shape.tag and issubclass(shape.cls, tuple) and set(named) <= set(shape.fields):
            fields = [
                named.get(each) or Fragment(wat.item(args[0].text, i32(at))) for at, each in enumerate(shape.fields)
            ]
            return f.make(shape.tag, fields)
        member = shape.member(name)
        if name == "__bool__" and member is None and (size := shape.member("__len__")):
            return Fragment(f.flag(f.apply(size.what, args)), wat.FLAG)
        if member is None or member.kind == "constant":
            return None if keywords else _by_proxy(f, shape, stdlib.plugins.METHOD, name, args)
        if member.kind == "method":
            return f.apply(member.what, args[: count + 1], named)
        f.module.read.add(name)
        function = getter(name)(f, shape, args[:1])
        return function and calls.of_value(f, function, args[1:], named)

    return case


def tester(cls: type) -> Case:
    return lambda f, shape, args: known(True) if issubclass(shape.cls, cls) else None


def switch(module: LinkContext, name: str, kind: str, *key: Any) -> TypeSwitch:
    if kind == "method":
        otherwise = "(i64.const 2)" if key[0] == "__bool__" else TRAP
        return TypeSwitch(module, name, 1 + key[1] + len(key[2:]), caller(key[0], key[1], key[2:]), otherwise)
    if kind == "is":
        return TypeSwitch(module, name, 1, tester(key[0]), "(i64.const 0)")
    case = setter(key[0]) if kind == "set" else getter(key[0])
    return TypeSwitch(module, name, 1 if kind == "get" else 2, case, "{1}" if kind == "get_or" else TRAP)


def make(module: LinkContext, name: str, count: int) -> str:
    """Write the function that allocates an object of `count` items."""
    params = "".join(f"(param $a{at} i64)" for at in range(count))
    stores = "".join(
        f"(i64.store offset={layout.offset(at)} (local.get $at) (local.get $a{at}))" for at in range(count)
    )
    return (
        f"(func ${name} {params} (param $tag i32) (result i64) (local $at i32)"
        f"(global.set $top (i32.add (local.tee $at (global.get $top)) {i32(layout.offset(count))}))"
        f"(i32.store (local.get $at) {i32(count)}) (i32.store offset=8 (local.get $at) {i32(count)})"
        f"(i32.store offset=4 (local.get $at) (i32.add (local.get $at) {i32(layout.HEADER)})) {stores}"
        "(i64.or (i64.shl (i64.extend_i32_u (local.get $at)) (i64.const 32)) (i64.extend_i32_u (local.get $tag))))\n"
    )


def spread(module: LinkContext, name: str, count: int) -> str:
    """Write the function for `f(a, b, *rest)`, with `count` arguments before the star."""
    frame, params, (function, *args, rest) = blank(module, count + 2)
    cases = []
    for more in range(layout.MOST_ARGUMENTS - count + 1):
        given = [*(each.text for each in args), *(wat.item(rest.text, i32(at)) for at in range(more))]
        call = wat.call_value(function.text, given, "return_call_indirect")
        cases.append(f"(if (i32.eq {wat.length(rest.text)} {i32(more)}) (then {call}))")
    return frame.wrapped(name, params, "".join(cases) + TRAP, closure=False)


def of_library(module: LinkContext, name: str, wanted: str) -> str:
    """Write the wrapper by which the core calls a function of `stdlib`."""
    function = getattr(stdlib.containers, wanted, None) or getattr(stdlib.numbers, wanted)
    frame, params, args = blank(module, function.__code__.co_argcount)
    return frame.wrapped(name, params, frame.any(frame.apply(function, args)), closure=False)


WRITTEN_AT_ONCE: dict[str, Callable[..., str]] = {"make": make, "spread": spread, "library": of_library}
