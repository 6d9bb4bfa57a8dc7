"""The state of one function while it is translated, and conversions between the forms that a value can take.

Translation is one pass over the syntax tree, with constant propagation and simple type inference done on the way.
`facts` has what is known of each local at the current point. Where branches join, only the facts that both share are
kept, and a loop forgets those of the variables that it sets. That finds less than iterating to a fixed point would, but
compiling is a wait for the user.
"""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, Protocol

from tablerules._wasm import layout, wat
from tablerules._wasm.errors import Gap, Unsupported
from tablerules._wasm.invariants import Invariants
from tablerules._wasm.marshalling import DataSegment
from tablerules._wasm.shapes import ClassShape
from tablerules._wasm.sources import FunctionSource
from tablerules._wasm.wat import ANY, FLAG, INT, LIST, REAL, SEQUENCE, Fragment, known

Facts = dict[str, Fragment]


class LinkContext(Protocol):
    """What translating one function needs from the linker. `Linker` documents the members."""

    given: Invariants
    image: DataSegment
    read: set[str]
    gaps: list[Gap]
    foldable: dict[str, Any]
    folded: set[str]
    looked_up: set[tuple[str, int, str]]
    calls_out: bool

    def shape(self, cls: type) -> ClassShape: ...
    def definition(self, function: Any) -> FunctionSource: ...
    def function(self, definition: FunctionSource, fixed: dict[str, Any], wanted: dict[str, Any]) -> str: ...
    def row(self, function: Any) -> int: ...
    def helper(self, *key: Any) -> str: ...


class FunctionBuilder(ABC):
    """Allocates a function's locals, tracks what is known of them, and boxes and unboxes values."""

    def __init__(self, module: LinkContext, definition: FunctionSource) -> None:
        self.module, self.definition = module, definition
        self.scope: dict[str, str] = {}
        """The local that each name now means."""
        self.slots: set[str] = set()
        """The locals that hold a game's slots."""
        self.line = 0
        """The line of the statement that is being translated."""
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
        """Translate a condition, as an i32 or as a constant."""

    @abstractmethod
    def assign(self, target: ast.expr, value: Fragment) -> str: ...

    @abstractmethod
    def apply(self, function: Any, args: list[Fragment], keywords: dict[str, Fragment] | None = None) -> Fragment: ...

    @abstractmethod
    def may_inline(self) -> bool: ...

    @abstractmethod
    def inlined(self, definition: FunctionSource, given: dict[str, Fragment]) -> Fragment:
        """Translate a call by writing out the function's body, with `given` as its arguments."""

    def fresh(self, name: str = "", lasts: bool = True) -> str:
        """A new local. In a generator, one that `lasts` is saved across a `yield`."""
        (self.persistent if lasts and not self.depth else self.scratch).append(local := f"${name}_{next(self.numbers)}")
        return local

    def temporary(self) -> str:
        self.temporaries += 1
        self.most_temporaries = max(self.most_temporaries, self.temporaries)
        return f"$t{self.temporaries}"

    def local(self, name: str) -> str:
        if name not in self.scope:
            self.scope[name] = self.fresh(name)
            if name in self.definition.slots:
                self.slots.add(self.scope[name])
        return self.scope[name]

    def is_slots(self, node: ast.expr) -> bool:
        """Whether this is a variable that is annotated `Slots`, and not a comprehension's own of the same name."""
        return type(node) is ast.Name and self.scope.get(node.id) in self.slots

    def look_up(self, name: str) -> None:
        """Note that an attribute is looked up by its object's class at run time."""
        self.module.looked_up.add((self.definition.file, self.line, name))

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
        """Drop what is known of these variables, before a loop that may change them."""
        for name in names & self.scope.keys():
            self.facts.pop(self.scope[name], None)

    def merge_facts(self, other: Facts) -> None:
        """Where two paths through the code join, keep only the facts that hold on both."""
        self.facts = {local: fact for local, fact in self.facts.items() if _alike(fact, other.get(local))}

    @contextmanager
    def conditionally(self) -> Iterator[None]:
        """Use this round the translation of code that may not run, so that nothing learnt there is kept."""
        before = dict(self.facts)
        try:
            yield
        finally:
            self.merge_facts(before)

    def any(self, code: Fragment) -> str:
        """The fragment as a tagged 64-bit value, boxed if need be."""
        if code.value is not wat.UNKNOWN:
            return wat.i64(self.module.image.value(code.value))
        if code.kind == FLAG:
            return wat.doubled(code.text)
        return wat.call("float", code.text) if code.kind == REAL else code.text

    def spilled(self, code: Fragment, before: list[str]) -> Fragment:
        """The fragment in a form that can be read twice. Any store to a temporary is added to `before`."""
        if code.simple:
            return code
        local = self.temporary()
        if code.kind == REAL:
            before.append(f"(local.set {local} (i64.reinterpret_f64 {code.text}))")
            return Fragment(f"(f64.reinterpret_i64 (local.get {local}))", REAL, simple=True)
        before.append(f"(local.set {local} {self.any(code)})")
        return Fragment(f"(local.get {local})", INT if code.kind == FLAG else code.kind, simple=True)

    def spill(self, code: Fragment, before: list[str]) -> str:
        """As `spilled`, but gives the text of a tagged value."""
        return self.any(
            self.spilled(Fragment(self.any(code)) if code.kind == REAL and not code.is_known else code, before)
        )

    def flag(self, code: Fragment) -> str:
        """The fragment's truth in Python's sense, as an i32."""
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
        other = wat.usually(wat.has_tag(value, layout.NONE), "(i32.const 0)", wat.call("truth", value), "i32")
        other = wat.choose(wat.is_pointer(value), other, f"(i64.ne {value} (i64.const 0))", "i32")
        return "".join(before) + wat.choose(wat.is_sequence(value), filled, other, "i32")

    def real(self, code: Fragment) -> str:
        """The fragment as an unboxed f64. It traps if that would lose precision."""
        if code.is_known and isinstance(code.value, int | float) and float(code.value) == code.value:
            return f"(f64.const {float(code.value).hex()})"
        if code.kind == REAL and not code.is_known:
            return code.text
        before: list[str] = []
        value = self.spill(code, before)
        is_exact = f"(i64.lt_u {wat.as_index(value)} {wat.i64(1 << 53)})"
        boxed = f"(f64.load offset=8 {wat.address(value)})"
        other = wat.usually(wat.has_tag(value, layout.FLOAT), boxed, wat.call("real", value), "f64")
        return "".join(before) + wat.choose(is_exact, f"(f64.convert_i64_s {wat.halved(value)})", other, "f64")

    def whole(self, code: Fragment) -> str:
        """The fragment as a tagged integer. It traps if that is anything else, or needs over 62 bits."""
        if code.kind in (INT, FLAG):
            return self.any(code)
        before: list[str] = []
        value = self.spill(code, before)
        return "".join(before) + wat.trap_if(wat.is_pointer(value)) + value

    def sequence(self, code: Fragment, otherwise: str = "sequence") -> Fragment:
        """The items of any iterable, as a tuple or list. `otherwise` is the core's function for one that isn't."""
        if code.kind in (SEQUENCE, LIST):
            return code
        before: list[str] = []
        value = self.spill(code, before)
        text = "".join(before) + wat.usually(wat.is_sequence(value), value, wat.call(otherwise, value))
        return Fragment(text, SEQUENCE if otherwise == "sequence" else ANY)

    def make(self, tag: int, items: list[Fragment], kind: str = ANY) -> Fragment:
        """Allocate an object with this tag and these items."""
        texts = [self.any(each) for each in items]
        return Fragment(wat.call(self.module.helper("make", len(texts)), *texts, wat.i32(tag)), kind)

    def retagged(self, code: Fragment, tag: int, kind: str = SEQUENCE) -> Fragment:
        return Fragment(f"(i64.or (i64.and {self.any(code)} (i64.const {-1 << 32})) (i64.const {tag}))", kind)

    def append(self, local: str, value: Fragment, test: str = "(i32.const 1)") -> str:
        """Append to the list in a local. With a `test` it does so only if that holds, without a branch."""
        before: list[str] = []
        test = self.flag(self.spilled(Fragment(test, FLAG), before)) if test != wat.i32(1) else test
        each = self.spill(value, before)
        at, size = wat.address(local), wat.length(local)
        return "".join(before) + (
            f"{wat.UNLIKELY}(if (i32.eq {size} (i32.load offset=8 {at})) (then (call $grow {local} (i32.const 1))))"
            f"(i64.store (i32.add {wat.data(local)} (i32.shl {size} (i32.const 3))) {each})"
            f"(i32.store {at} (i32.add {size} {test}))"
        )


def _alike(one: Fragment, other: Fragment | None) -> bool:
    return other is not None and one.value is other.value and one.kind == other.kind and one.owner is other.owner


def after(before: list[str], code: Fragment) -> Fragment:
    """A fragment that runs the statements in `before`, and then gives the value of `code`."""
    if not before:
        return code
    assert not code.is_known
    return Fragment("".join(before) + code.text, code.kind)


EMPTY_LIST = Fragment("(call $list)", LIST)
NO_VALUE = wat.i64(layout.UNSET)
