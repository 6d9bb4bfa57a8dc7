"""One function as it is being translated: its locals, what is known of them, and turning a `Code` into each form."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, Protocol

from tablerules._wasm import layout, wat
from tablerules._wasm.marshalling import DataSegment
from tablerules._wasm.shapes import ClassShape
from tablerules._wasm.sources import FunctionSource
from tablerules._wasm.wat import ANY, FLAG, INT, LIST, REAL, SEQUENCE, Fragment, Unsupported, known

Facts = dict[str, Fragment]


class Invariants(NamedTuple):
    """What holds throughout a module, and so is worked out while compiling. It prunes all that keeps the log.

    A name `v` is always the slots, of which some never change: a list of this `size`, or with none `Watched`. Any
    attribute with a name in `attributes` has that value.
    """

    size: int | None
    slots: dict[int, Any]
    attributes: dict[str, Any]


class LinkContext(Protocol):
    given: Invariants
    image: DataSegment
    read: set[str]
    gaps: list[str]

    def shape(self, cls: type) -> ClassShape: ...
    def definition(self, function: Any) -> FunctionSource: ...
    def function(self, definition: FunctionSource, fixed: dict[str, Any]) -> str: ...
    def row(self, function: Any) -> int: ...
    def helper(self, *key: Any) -> str: ...


class FunctionBuilder(ABC):
    def __init__(self, module: LinkContext, definition: FunctionSource) -> None:
        self.module, self.definition = module, definition
        self.scope: dict[str, str] = {}
        """The local that each name now means."""
        self.persistent: list[str] = []
        """The locals that outlive a statement, and that a generator must save."""
        self.scratch: list[str] = []
        self.depth = 0
        """How many calls that are written in line this is inside."""
        self.facts: Facts = {}
        self.temporaries = self.most_temporaries = 0
        self.numbers = count()
        self.resumes = 0
        """How many `yield`s have been written."""

    @abstractmethod
    def expr(self, node: ast.expr) -> Fragment: ...

    @abstractmethod
    def test(self, node: ast.expr) -> Fragment:
        """Whether it is true: a flag, or a constant."""

    @abstractmethod
    def assign(self, target: ast.expr, value: Fragment) -> str: ...

    @abstractmethod
    def apply(self, function: Any, args: list[Fragment], keywords: dict[str, Fragment] | None = None) -> Fragment: ...

    @abstractmethod
    def may_inline(self) -> bool: ...

    @abstractmethod
    def inlined(self, definition: FunctionSource, given: dict[str, Fragment]) -> Fragment:
        """A call, as the body of the function."""

    def fresh(self, name: str = "", lasts: bool = True) -> str:
        (self.persistent if lasts and not self.depth else self.scratch).append(local := f"${name}_{next(self.numbers)}")
        return local

    def temporary(self) -> str:
        self.temporaries += 1
        self.most_temporaries = max(self.most_temporaries, self.temporaries)
        return f"$t{self.temporaries}"

    def local(self, name: str) -> str:
        if name not in self.scope:
            self.scope[name] = self.fresh(name)
        return self.scope[name]

    def load(self, name: str) -> Fragment:
        if name in self.scope:
            return self.facts.get(self.scope[name]) or Fragment(f"(local.get {self.scope[name]})", simple=True)
        for names in (self.definition.outer, self.definition.names, self.definition.names["__builtins__"]):
            if name in names:
                return known(names[name])
        raise Unsupported(f"the name {name}")

    def store(self, name: str, value: Fragment) -> str:
        text, local = self.any(value), self.local(name)
        kind = {FLAG: INT, REAL: ANY}.get(value.kind, value.kind)
        self.facts[local] = value if value.is_known else Fragment(f"(local.get {local})", kind, simple=True)
        return f"(local.set {local} {text})"

    def forget(self, names: set[str]) -> None:
        """Before a loop that may change these."""
        for name in names & self.scope.keys():
            self.facts.pop(self.scope[name], None)

    def merge_facts(self, other: Facts) -> None:
        """Two ways through the code join here."""
        self.facts = {local: fact for local, fact in self.facts.items() if _alike(fact, other.get(local))}

    @contextmanager
    def conditionally(self) -> Iterator[None]:
        """Round code that may not run."""
        before = dict(self.facts)
        try:
            yield
        finally:
            self.merge_facts(before)

    def any(self, code: Fragment) -> str:
        if code.value is not wat.UNKNOWN:
            return wat.i64(self.module.image.value(code.value))
        if code.kind == FLAG:
            return wat.doubled(code.text)
        return wat.call("float", code.text) if code.kind == REAL else code.text

    def spilled(self, code: Fragment, before: list[str]) -> Fragment:
        """The same, as something simple. What must be done first is added to `before`."""
        if code.simple:
            return code
        local = self.temporary()
        if code.kind == REAL:
            before.append(f"(local.set {local} (i64.reinterpret_f64 {code.text}))")
            return Fragment(f"(f64.reinterpret_i64 (local.get {local}))", REAL, simple=True)
        before.append(f"(local.set {local} {self.any(code)})")
        return Fragment(f"(local.get {local})", INT if code.kind == FLAG else code.kind, simple=True)

    def spill(self, code: Fragment, before: list[str]) -> str:
        return self.any(
            self.spilled(Fragment(self.any(code)) if code.kind == REAL and not code.is_known else code, before)
        )

    def flag(self, code: Fragment) -> str:
        if code.is_known:
            return wat.i32(bool(code.value))
        if code.kind == FLAG:
            return code.text
        if code.kind == INT:
            return f"(i64.ne {code.text} (i64.const 0))"
        if code.kind in (SEQUENCE, LIST):
            return f"(i32.ne {wat.length(code.text)} (i32.const 0))"
        before: list[str] = []
        value = self.spill(code, before)
        filled = f"(i32.ne {wat.length(value)} (i32.const 0))"
        other = wat.choose(wat.has_tag(value, layout.NONE), "(i32.const 0)", wat.call("truth", value), "i32")
        pointer = wat.choose(wat.is_sequence(value), filled, other, "i32")
        return "".join(before) + wat.choose(wat.is_pointer(value), pointer, f"(i64.ne {value} (i64.const 0))", "i32")

    def real(self, code: Fragment) -> str:
        if code.is_known and isinstance(code.value, int | float) and float(code.value) == code.value:
            return f"(f64.const {float(code.value).hex()})"
        if code.kind == REAL and not code.is_known:
            return code.text
        before: list[str] = []
        value = self.spill(code, before)
        is_exact = f"(i64.lt_u {wat.as_index(value)} {wat.i64(1 << 53)})"
        boxed = f"(f64.load offset=8 {wat.address(value)})"
        other = wat.choose(wat.has_tag(value, layout.FLOAT), boxed, wat.call("real", value), "f64")
        return "".join(before) + wat.choose(is_exact, f"(f64.convert_i64_s {wat.halved(value)})", other, "f64")

    def whole(self, code: Fragment) -> str:
        """A value that must be a whole number that isn't wide."""
        if code.kind in (INT, FLAG):
            return self.any(code)
        before: list[str] = []
        value = self.spill(code, before)
        return "".join(before) + wat.trap_if(wat.is_pointer(value)) + value

    def sequence(self, code: Fragment, otherwise: str = "sequence") -> Fragment:
        """Anything that can be looped over, as a tuple or list."""
        if code.kind in (SEQUENCE, LIST):
            return code
        before: list[str] = []
        value = self.spill(code, before)
        text = "".join(before) + wat.choose(wat.is_sequence(value), value, wat.call(otherwise, value))
        return Fragment(text, SEQUENCE if otherwise == "sequence" else ANY)

    def make(self, tag: int, items: list[Fragment], kind: str = ANY) -> Fragment:
        texts = [self.any(each) for each in items]
        return Fragment(wat.call(self.module.helper("make", len(texts)), *texts, wat.i32(tag)), kind)

    def retagged(self, code: Fragment, tag: int, kind: str = SEQUENCE) -> Fragment:
        return Fragment(f"(i64.or (i64.and {self.any(code)} (i64.const {-1 << 32})) (i64.const {tag}))", kind)

    def append(self, local: str, value: Fragment, test: str = "(i32.const 1)") -> str:
        """To a local that is known to hold a list. With a test, the value must be simple."""
        before: list[str] = []
        test = self.flag(self.spilled(Fragment(test, FLAG), before)) if test != wat.i32(1) else test
        each = self.spill(value, before)
        at, size = wat.address(local), wat.length(local)
        return "".join(before) + (
            f"(if (i32.eq {size} (i32.load offset=8 {at})) (then (call $grow {local} (i32.const 1))))"
            f"(i64.store (i32.add {wat.data(local)} (i32.shl {size} (i32.const 3))) {each})"
            f"(i32.store {at} (i32.add {size} {test}))"
        )


def _alike(one: Fragment, other: Fragment | None) -> bool:
    return other is not None and one.value is other.value and one.kind == other.kind and one.owner is other.owner


def after(before: list[str], code: Fragment) -> Fragment:
    """The code, once these statements have run."""
    if not before:
        return code
    assert not code.is_known
    return Fragment("".join(before) + code.text, code.kind)


EMPTY_LIST = Fragment("(call $list)", LIST)
NO_VALUE = wat.i64(layout.UNSET)
