"""Fragments of the WebAssembly text format (WAT), and functions that write the commonest ones."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from tablerules._wasm import layout

ANY, INT, ATOM, SEQUENCE, LIST, FLAG, REAL = "any", "int", "atom", "sequence", "list", "flag", "real"
"""A flag is a bare i32 and a real a bare f64. The rest are values; an atom is equal only to the same bits."""
UNKNOWN: Any = object()
_HARMFUL = re.compile(r"call|unreachable|\.set|\.tee|load|store|div|rem|\(br|return|«")
_SET = re.compile(r"\.(?:set|tee) (\$\w+)")
TRAP = "(unreachable)"
UNLIKELY, LIKELY = (f'(@metadata.code.branch_hint "\\0{taken}")' for taken in (0, 1))
"""Before an `if` or a `br_if`, these move the rare side out of line, and with it the saving of registers for a call."""


@dataclass(slots=True, frozen=True)
class Fragment:
    """The translation of one expression, with what is known of its value while compiling.

    A constant has a `value` and no text. A `simple` fragment has no effects, so it may be written twice. `owner` is the
    value's class if that is known, which it is for `self`.
    """

    text: str
    kind: str = ANY
    value: Any = UNKNOWN
    simple: bool = False
    owner: type | None = None

    @property
    def is_known(self) -> bool:
        return self.value is not UNKNOWN


def known(value: Any) -> Fragment:
    """The fragment for a constant."""
    if isinstance(value, int):
        return Fragment("", INT if layout.is_small(value) else ANY, value, True)
    if isinstance(value, float):
        return Fragment("", REAL, value, True)
    return Fragment(
        "", ATOM if value is None or type(value) is str else SEQUENCE if type(value) is tuple else ANY, value, True
    )


def i32(number: int) -> str:
    return f"(i32.const {number:d})"


def i64(number: int) -> str:
    return f"(i64.const {number})"


def address(value: str) -> str:
    return f"(i32.wrap_i64 (i64.shr_u {value} (i64.const 32)))"


def tag(value: str) -> str:
    return f"(i32.wrap_i64 {value})"


def has_tag(value: str, wanted: int) -> str:
    return f"(i32.eq (i32.wrap_i64 {value}) (i32.const {wanted}))"


def is_pointer(value: str) -> str:
    return f"(i32.and (i32.wrap_i64 {value}) (i32.const 1))"


def is_sequence(value: str) -> str:
    return f"(i32.eq (i32.and (i32.wrap_i64 {value}) (i32.const 7)) (i32.const 1))"


def is_deep(value: str) -> str:
    return f"(i32.eq (i32.and (i32.wrap_i64 {value}) (i32.const 3)) (i32.const 1))"


def length(value: str) -> str:
    return f"(i32.load {address(value)})"


def data(value: str) -> str:
    return f"(i32.load offset=4 {address(value)})"


def field(value: str, number: int) -> str:
    return f"(i64.load offset={layout.offset(number)} {address(value)})"


def item(value: str, index: str) -> str:
    """Load an item of a sequence, with no check of bounds. `index` is an i32."""
    return f"(i64.load (i32.add {data(value)} (i32.shl {index} (i32.const 3))))"


def doubled(count: str) -> str:
    """Turn an i32 that isn't negative into a tagged integer."""
    return f"(i64.shl (i64.extend_i32_u {count}) (i64.const 1))"


def halved(value: str) -> str:
    return f"(i64.shr_s {value} (i64.const 1))"


def as_index(value: str) -> str:
    """Untag an integer. A pointer or a negative number comes out vast, so one unsigned comparison tests for all."""
    return f"(i64.rotr {value} (i64.const 1))"


def is_harmless(text: str) -> bool:
    """Whether the text is short, changes nothing and can't trap, so that it may be run speculatively."""
    return len(text) < 700 and not _HARMFUL.search(text)


def choose(test: str, then: str, otherwise: str, result: str = "i64") -> str:
    """A conditional expression. It is a `select` where it can be, since branches on cards are badly predicted."""
    # A `select` works out its test last.
    if is_harmless(then) and is_harmless(otherwise) and not any(x in then + otherwise for x in _SET.findall(test)):
        return f"(select {then} {otherwise} {test})"
    return f"(if (result {result}) {test} (then {then}) (else {otherwise}))"


def usually(test: str, quick: str, slow: str, result: str = "i64") -> str:
    """A conditional expression whose test nearly always holds."""
    return f"{LIKELY}(if (result {result}) {test} (then {quick}) (else {slow}))"


def guarded(tests: list[str], quick: str, slow: str, result: str = "i64") -> str:
    """As `usually`, where each test may be made only once those before it have held."""
    checks = "".join(f"{UNLIKELY}(br_if $slow (i32.eqz {test}))" for test in tests)
    return f"(block $quick (result {result}) (block $slow {checks} (br $quick {quick})) {slow})"


def seldom(test: str, slow: str, quick: str, result: str = "i64") -> str:
    """A conditional expression whose test hardly ever holds."""
    return f"{UNLIKELY}(if (result {result}) {test} (then {slow}) (else {quick}))"


def trap_if(test: str) -> str:
    return f"(if {test} (then {TRAP}))"


def trap_unless(test: str) -> str:
    return trap_if(f"(i32.eqz {test})")


def call(name: str, *args: str) -> str:
    return f"(call ${name} {' '.join(args)})"


def signature(count: int, result: str = "i64") -> str:
    return f"(param{' i64' * count}) (result {result})"


def call_value(function: str, args: list[str], verb: str = "call_indirect") -> str:
    """An indirect call. `function` must be simple. It is also passed last, as the closure that has its captures."""
    row = f"(i32.add (i32.shr_u {tag(function)} {i32(layout.TAG_BITS)}) {i32(len(args))})"
    return f"({verb} {signature(len(args) + 1)} {' '.join(args)} {function} {row})"
