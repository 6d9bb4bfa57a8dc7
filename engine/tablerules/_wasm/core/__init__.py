"""The runtime library that is written in WebAssembly itself: the `.wat` files here, and BLAKE2b.

The linker takes only the functions that are called. The files use these macros, which `expanded` replaces:

| written                                       | is                                                                 |
|-----------------------------------------------|--------------------------------------------------------------------|
| `@x`, `#5`, `##5`, `#LIST`                    | a local, an i32, an i64, a name from `layout.py`                   |
| `(len @x)`, `(data @x)`, `(at @x)`, `(tag @x)` | a value's parts; `(item @x @i)` is one of its items                |
| `(odd @x)`, `(seq @x)`, `(deep @x)`           | tests of its family; `(is @x #TAG)` tests its tag                  |
| `(need TEST)`                                 | a trap unless the test holds                                       |
| `(new N TAG)`                                 | an object of N items                                               |
| `(copy_fresh TO FROM N)`                      | a copy of N items, or up to 8 more, into the arena's newest object |
| `(hashed @x)`, `(stirred N)` | the hash of a value, and of 64 bits |
| `$py.NAME`, `$dunder.NAME.N`                  | a function of `stdlib`;    any class's method with N arguments     |
"""

from __future__ import annotations

import math
import re
from functools import cache
from importlib.resources import files

from tablerules._wasm import layout, wat

MEMO = 1 << 12
"""Memory has the table of remembered results here, then the constants, those results, and the arena."""
CONSTANTS = MEMO + (32 << 14)
_PARTS = {
    **{"len": wat.length, "data": wat.data, "at": wat.address, "tag": wat.tag},
    **{"odd": wat.is_pointer, "seq": wat.is_sequence, "deep": wat.is_deep},
}
_SCRATCH = "(local $_a i32) (local $_b i32) (local $_c i32)"
_MACROS = {
    "hashed": "(if (result i64) (odd {0}) (then (call $hash {0})) (else (stirred {0})))",
    "stirred": "(i64.and (i64.mul (i64.add {} ##1) ##0x1E3779B97F4A7C15) ##0x3FFFFFFFFFFFFFFE)",
    "new": """{} (local.set $_b) (local.set $_a) (need (i32.lt_u @_a #10000000))
        (global.set $top (i32.add (i32.add (local.tee $_c (global.get $top)) #16) (i32.shl @_a #3)))
        (i32.store @_c @_a) (i32.store offset=4 @_c (i32.add @_c #16)) (i32.store offset=8 @_c @_a)
        (i64.or (i64.shl (i64.extend_i32_u @_c) ##32) (i64.extend_i32_u @_b))""",
    "copy_fresh": """{} (local.set $_c) (local.set $_b) (local.set $_a) (local.set $_c (i32.add @_b (i32.shl @_c #3)))
        (loop $copying
          @_a (v128.load offset=48 @_b) @_a (v128.load offset=32 @_b) @_a (v128.load offset=16 @_b) @_a (v128.load @_b)
          (v128.store) (v128.store offset=16) (v128.store offset=32) (v128.store offset=48)
          (local.set $_a (i32.add @_a #64))
          (br_if $copying (i32.lt_u (local.tee $_b (i32.add @_b #64)) @_c)))""",
    "need": "(if (i32.eqz {}) (then (unreachable)))",
}


@cache
def functions() -> dict[str, str]:
    sources = sorted(
        each.read_text(encoding="utf-8") for each in files(__name__).iterdir() if each.name.endswith(".wat")
    )
    text = re.sub(r";;.*", "", "".join(sources))
    found = {each.split()[0]: f"(func ${each}" for each in expanded(text).split("\n(func $")[1:]}
    return found | {"raw_blake2b": expanded(_blake2b())}


def expanded(text: str) -> str:
    for name, template in _MACROS.items():
        text = _applied(text, name, template)
    text = re.sub(r"\((len|data|at|tag|odd|seq|deep) (@\w+)\)", lambda found: _PARTS[found[1]](found[2]), text)
    text = re.sub(r"\(item (@\w+) (@\w+)\)", lambda found: wat.item(found[1], found[2]), text)
    text = re.sub(r"\(is (@\w+) (#\w+)\)", r"(i32.eq (i32.wrap_i64 \1) \2)", text)
    named = {**vars(layout), "MEMO": MEMO, "CONSTANTS": CONSTANTS}
    text = re.sub(r"#([A-Z_]+)", lambda found: f"#{named[found[1]]}", text)
    text = re.sub(r"#(-?\w+)", r"(i32.const \1)", re.sub(r"##(-?\w+)", r"(i64.const \1)", text))
    text = re.sub(r"@(\w+)", r"(local.get $\1)", text)
    return re.sub(r"(\(func \$\w+(?: \([^()]*\))*?)(?!\s*\((?:param|result|export))(?=\s)", rf"\1 {_SCRATCH}", text)


def _applied(text: str, name: str, template: str) -> str:
    """The operands are left on the stack, for the template to take off."""
    first, *others = text.split(f"({name} ")
    for each in others:
        depth, end = 1, 0
        while depth:
            depth, end = depth + (each[end] == "(") - (each[end] == ")"), end + 1
        first += template.format(each[: end - 1]) + each[end:]
    return first


_ORDERS = (
    *("0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8", "905724afe1bc683d"),
    *("2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a", "6fe9b308c2d714a5", "a2847615fb9e3cd0"),
)
"""The order in which each round takes the words of the message (RFC 7693)."""
_LANES = ("048c", "159d", "26ae", "37bf", "05af", "16bc", "278d", "349e")


def _blake2b() -> str:
    """The 64-byte digest of a message of one block, as `bytes`."""
    start = [math.isqrt(prime << 128) % (1 << 64) for prime in (2, 3, 5, 7, 11, 13, 17, 19)]
    state = [start[0] ^ 0x01010040, *start[1:]]
    first = [*state, *start[:6], start[6] ^ (1 << 64) - 1, start[7]]
    lines = [f"(local $s{at:x} i64)" for at in range(16)]
    lines += [
        "(local $block i32) (local $i i32) (local $made i64) (local $to i32)",
        "(need (i32.and (is @text #BYTES) (i32.le_u (len @text) #128)))",
        "(local.set $made (new #64 #BYTES)) (local.set $block (global.get $top))",
        *(f"(v128.store offset={at} @block (v128.const i64x2 0 0))" for at in range(0, 128, 16)),
        "(loop $more (if (i32.lt_u @i (len @text)) (then",
        "  (i64.store8 (i32.add @block @i) (i64.shr_u (item @text @i) ##1))",
        "  (local.set $i (i32.add @i #1)) (br $more))))",
        *(f"(local.set $s{at:x} ##{word:#x})" for at, word in enumerate(first)),
        "(local.set $sc (i64.xor @sc (i64.extend_i32_u (len @text))))",
    ]
    for order in (*_ORDERS, *_ORDERS[:2]):
        for at, (a, b, c, d) in enumerate(map(list, _LANES)):
            for word, turns in zip(order[2 * at : 2 * at + 2], ((32, 24), (16, 63)), strict=True):
                lines += [
                    f"(local.set $s{a} (i64.add (i64.add @s{a} (i64.load offset={8 * int(word, 16)} @block)) @s{b}))",
                    f"(local.set $s{d} (i64.rotr (i64.xor @s{d} @s{a}) ##{turns[0]}))",
                    f"(local.set $s{c} (i64.add @s{c} @s{d}))",
                    f"(local.set $s{b} (i64.rotr (i64.xor @s{b} @s{c}) ##{turns[1]}))",
                ]
    lines += [
        f"(i64.store offset={8 * at} @block (i64.xor ##{state[at]:#x} (i64.xor @s{at:x} @s{at + 8:x})))"
        for at in range(8)
    ]
    lines += [
        "(local.set $i #0) (local.set $to (data @made))",
        "(loop $more",
        "  (i64.store (i32.add @to (i32.shl @i #3)) (i64.shl (i64.load8_u (i32.add @block @i)) ##1))",
        "  (br_if $more (i32.lt_u (local.tee $i (i32.add @i #1)) #64)))",
    ]
    return "(func $raw_blake2b (param $text i64) (result i64)\n" + "\n".join(lines) + "\n@made)\n"
