"""The linker: finds all the code and data that one function can reach, and writes one WebAssembly module of it.

It is a worklist algorithm, run to a fixed point, with rapid type analysis for dynamic dispatch. Translating a function
finds more functions, classes and attribute names. A new class adds a case to each switch, and a new name has that field
written for each constant object, and either may find more functions. What is never reached is never translated.
"""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from tablerules._wasm import calls, core, dispatch, layout, stdlib, wat
from tablerules._wasm.errors import Gap, Unsupported
from tablerules._wasm.invariants import Invariants
from tablerules._wasm.marshalling import DataSegment, ModuleInterface
from tablerules._wasm.shapes import ClassShape, tag_for
from tablerules._wasm.sources import FunctionSource, definition, is_translated
from tablerules._wasm.statements import FunctionTranslator
from tablerules._wasm.wat import TRAP, Fragment, i32

KEPT_BYTES = 8 << 20
"""Room for the results that are remembered. Half as much again is left for the last of them."""
MEMORY_BYTES = 256 << 20
_ROWS = layout.MOST_ARGUMENTS + 1
_CALLED = re.compile(r"call \$([a-z_][\w.]*)")
_ATTRIBUTE = re.compile(r"«(\w+)\|([^»]*)»")
_VERSIONS = 3
_MOST_TEXT = 12_000_000


def link(given: Invariants, entry: Callable[..., Any], classes: Iterable[type]) -> Linker:
    """Link a function, folding each invariant field wherever that is sound.

    The class of `x` in `x.name` is seldom known when the expression is translated. So the first pass speculates that
    it is one for which `name` is invariant. That is proved once linking ends, if no other class in the module has the
    name. If one does, the function is linked again, and that name is folded only on `self`.
    """
    classes, ambiguous = list(classes), dict[str, type]()
    while clashes := (linker := Linker(given, entry, classes, ambiguous)).clashes():
        ambiguous = ambiguous | clashes
    return linker


class Linker:
    """One module, linked from `entry`. `classes` are those that its arguments may hold, beside any that it makes."""

    def __init__(
        self, given: Invariants, entry: Callable[..., Any], classes: Iterable[type], ambiguous: dict[str, type]
    ) -> None:
        self.given, self.image = given, DataSegment(self, core.CONSTANTS)
        self.read: set[str] = set()
        """The names of the attributes that the code reads."""
        self.ambiguous = ambiguous
        """The names of invariant fields that can't be folded by name, each with another class that has it."""
        self.foldable = {name: value for name, value in given.by_name().items() if name not in ambiguous}
        self.folded: set[str] = set()
        """The `foldable` names that some code has taken to be constant."""
        self.looked_up: set[tuple[str, int, str]] = set()
        """The file, line and name of each dynamic use of an attribute, which traps if no class has it."""
        self.gaps: list[Gap] = []
        """What was met that can't be translated, and so traps if it is reached."""
        self.shapes: dict[type, ClassShape] = {}
        self._shapes = [ClassShape(cls, tag) for tag, cls in stdlib.CLASSES]
        self._shapes += [ClassShape(stdlib.plugins.Proxy, layout.OPAQUE)] * given.has_proxies
        self.calls_out = given.has_proxies
        """Whether it calls a plugin's code, and so needs room for what Python gives back."""
        self.shapes.update({each.cls: each for each in self._shapes})
        self._definitions: dict[Any, FunctionSource] = {}
        self._names: dict[Any, str] = {}
        self._versions = Counter[FunctionSource]()
        self._rows: dict[Any, int] = {}
        self._table: dict[int, str] = {}
        self._switches: list[dispatch.TypeSwitch] = []
        self._waiting: deque[Callable[[], str]] = deque()
        self._texts: list[str] = []
        self._called: set[str] = set()
        for cls in classes:
            self.shape(cls)
        self.entry = self.row(self.definition(entry)) << layout.TAG_BITS | layout.FUNCTION
        self.foreign_row = self.row(_HostFunction)
        self._need("call $run")
        self._finish()

    def clashes(self) -> dict[str, type]:
        """The names that were folded wrongly, each with a class in the module for which it is no invariant."""
        having = [(name, shape.cls) for name in self.folded for shape in self._shapes if shape.member(name)]
        having += [(name, type(each)) for name in self.folded for each in self.image.opaque if hasattr(each, name)]
        return {name: cls for name, cls in having if not self.given.covers(cls, name)}

    def shape(self, cls: type) -> ClassShape:
        if cls not in self.shapes:
            self.shapes[cls] = ClassShape(cls, tag_for(cls, layout.FIRST_CLASS + len(self.shapes)))
            self._shapes.append(self.shapes[cls])
        return self.shapes[cls]

    def definition(self, function: Any) -> FunctionSource:
        if function not in self._definitions:
            self._definitions[function] = definition(function)
        return self._definitions[function]

    def function(self, definition: FunctionSource, fixed: dict[str, Any], wanted: dict[str, Any]) -> str:
        """The name of a function's translation, specialised for some constant arguments.

        That is always done for those that are `fixed`, and for those `wanted` until it has been done too often.
        """
        if wanted and (_version(definition, fixed | wanted) in self._names or self._versions[definition] < _VERSIONS):
            fixed = fixed | wanted
        if (key := _version(definition, fixed)) not in self._names:
            self._versions[definition] += 1
            name = self._names[key] = f"F{len(self._names)}.{re.sub(r'[^0-9A-Za-z_.]', '', definition.name)}"
            self._waiting.append(partial(self._translated, definition, name, fixed))
        return self._names[key]

    def _translated(self, definition: FunctionSource, name: str, fixed: dict[str, Any]) -> str:
        translator, row = FunctionTranslator(self, definition), 0
        if translator.is_generator:
            self._table[row := self._new_row(name)] = f"{name}.on"
        return translator.function(name, fixed, row)

    def _new_row(self, key: Any) -> int:
        return self._rows.setdefault(key, (len(self._rows) + 1) * _ROWS)

    def row(self, function: Any) -> int:
        """The first row in the table of a function that is used as a value. Row 0 is empty, so to call it traps."""
        if function not in self._rows:
            row = self._new_row(function)
            self._waiting.append(partial(self._entries, function, row))
        return self._rows[function]

    def _entries(self, function: Any, row: int) -> str:
        """What the table has for each number of arguments: the function itself, or one that calls it."""
        is_bound = isinstance(function, tuple)
        plain = function[1] if is_bound else function
        is_own = isinstance(plain, FunctionType) and is_translated(plain) and stdlib.replacement_for(plain) is plain
        try:
            own = plain if isinstance(plain, FunctionSource) else self.definition(plain) if is_own else None
        except Unsupported:
            return ""
        texts = []
        for count in (
            _counts(own, is_bound) if own else range(_ROWS) if function is _HostFunction else _usual_counts(plain)
        ):
            if own and not is_bound and len(own.params) == len(own.positional) == count:
                self._table[row + count] = self.function(own, {}, {})
                continue
            frame, params, args = dispatch.blank(self, count)
            first = Fragment(wat.field("(local.get $closure)", 0))
            try:
                if function is _HostFunction:
                    code = Fragment(
                        wat.call("raw_call_out", "(local.get $closure)", frame.make(layout.TUPLE, args).text)
                    )
                elif own:
                    code = calls.of_definition(frame, own, [first] * is_bound + args, {}, "(local.get $closure)")
                else:
                    code = frame.apply(plain, args)
            except Unsupported:
                continue
            self._table[row + count] = f"Row{row + count}"
            texts.append(frame.wrapped(self._table[row + count], params, frame.any(code)))
        return "".join(texts)

    def helper(self, *key: Any) -> str:
        """The name of a generated function of `dispatch`. The key says which kind, and for which name or count."""
        if key not in self._names:
            name = self._names[key] = "H" + ".".join(
                [str(len(self._names)), *(str(getattr(x, "__name__", x)) for x in key)]
            )
            if key[0] in dispatch.WRITTEN_AT_ONCE:
                self._waiting.append(partial(dispatch.WRITTEN_AT_ONCE[key[0]], self, name, *key[1:]))
            else:
                self._switches.append(dispatch.switch(self, name, *key))
        return self._names[key]

    def _need(self, text: str) -> None:
        """Take in the functions of the core that this calls."""
        for name in sorted(set(_CALLED.findall(text)) - self._called):
            self._called.add(name)
            if name != "host":
                self._waiting.append(partial(self._of_core, name))

    def _of_core(self, name: str) -> str:
        def own_name(found: re.Match[str]) -> str:
            if found[1] == "spread":
                return f"${self.helper('spread', int(found[2]))} "
            if found[1] == "dunder":
                return f"${self.helper('method', f'__{found[2]}__', int(found[3]))} "
            return f"${self.helper('library', found[2])} "

        return re.sub(r"\$(py|dunder|spread)\.(\w+)(?:\.(\d))? ", own_name, core.functions()[name])

    def _finish(self) -> None:
        size, busy = 0, True
        while busy:
            while self._waiting:
                self._texts.append(text := self._waiting.popleft()())
                self._need(text)
                if (size := size + len(text)) > _MOST_TEXT:
                    raise Unsupported("its rules are too long")
            late = [each for each in self._switches if each.seen < len(self._shapes)]
            for each in late:
                self._need(each.add(self._shapes))
            busy = self.image.fill() or bool(late or self._waiting)

    @property
    def kept(self) -> int:
        """Where the remembered results begin, after the constants and their indexes."""
        return self.image.end + 128 * len(self.image.words) + 4096

    def interface(self) -> ModuleInterface:
        made = ModuleInterface(
            self.entry, self.foreign_row, self.arena, self.calls_out, self.read, self.folded, self.shapes
        )
        made.image = self.image
        return made

    def text(self) -> str:
        """The whole module, as WAT."""
        body = "".join([*self._texts, *(each.text() for each in self._switches)])
        kept = self.kept
        head = [
            '(import "host" "call" (func $host))',
            f'(memory (export "memory") {MEMORY_BYTES >> 16} {MEMORY_BYTES >> 16})',
            f"(table {(rows := (len(self._rows) + 1) * _ROWS)} {rows} funcref)",
            *(f"(elem {i32(row)} ${name})" for row, name in self._table.items()),
            "(global $top (mut i32) (i32.const 0)) (global $breath (mut i32) (i32.const 0))",
            f"(global $kept (mut i32) {i32(kept)}) (global $kept_end i32 {i32(kept + KEPT_BYTES)})",
            "(global $bottom (mut i32) (i32.const 0))",
            f"(global $kept_start i32 {i32(kept)}) (global $arena i32 {i32(self.arena)})",
        ]
        return "(module\n" + "\n".join(head) + "\n" + _ATTRIBUTE.sub(self._attribute, body) + ")"

    @property
    def arena(self) -> int:
        return self.kept + KEPT_BYTES * 3 // 2

    def _attribute(self, found: re.Match[str]) -> str:
        """Fill in a read of an attribute, with a test for the likeliest class before the call of its switch."""
        name, thing = found[1], found[2]
        having = [(shape, member) for shape in self._shapes if (member := shape.member(name))]
        anyway = wat.call(self._names["get", name], thing)
        for shape, member in having:
            if member.kind == "field" and shape.tag:
                otherwise = anyway if len(having) > 1 or self.given.has_proxies else TRAP
                return wat.choose(wat.has_tag(thing, shape.tag), dispatch.stored(shape, member, thing), otherwise)
        return anyway


class _HostFunction:
    """Stands for any function of Python's that is among the arguments of a call."""


def _version(definition: FunctionSource, fixed: dict[str, Any]) -> tuple[Any, ...]:
    return definition, *((name, (x,) if type(x) is int else id(x)) for name, x in fixed.items())


def _counts(own: FunctionSource, is_bound: bool) -> range:
    most = len(own.positional)
    least = most - sum(name in own.defaults for name in own.positional)
    return range(max(0, least - is_bound), _ROWS if own.rest else min(_ROWS, most - is_bound + 1))


def _usual_counts(function: Any) -> list[int]:
    """Used as a value, a named tuple is given all its fields, and another class or a built-in function one thing."""
    if isinstance(function, MethodType):
        return list(range(min(_ROWS, function.__code__.co_argcount)))
    if fields := getattr(function, "_fields", ()):
        return [len(fields)]
    return [1, 2, 3] if stdlib.is_cached(function) else [1]
