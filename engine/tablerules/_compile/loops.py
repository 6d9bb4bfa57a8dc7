"""Writing an `each` formula as the body of a function, with plain loops.

Beside the model's `tuple`, `list`, `any` and `all`, the compiler asks for loops that make a `sum`, the `highest` or
`lowest` item, or the list of `ties` for highest. For the last three, the item is a pair of a key and a value.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tablerules._check.ir import Expr
from tablerules._compile.scopes import Scope, is_simple
from tablerules._errors import Place
from tablerules._runtime import functions
from tablerules._runtime.slots import WORK
from tablerules._values import NONE

if TYPE_CHECKING:
    from tablerules._compile.printer import Printer

_MOST_LOOPS = 16
"""Python allows 20 inside one another."""
_COUNT_WORK = (functions.charged, functions.short, functions.spend)
_KINDS = {
    "tuple": ("r = []", ["r.append({0})"], "tuple(r)"),
    "list": ("r = []", ["r.append({0})"], "r"),
    "sum": ("r = 0", ["r += {0}"], "r"),
    "any": ("", ["if {0}: return True"], "False"),
    "all": ("", ["if not {0}: return False"], "True"),
    "highest": ("r = some = False", ["k = {0}", "if not some or k > top: top = k; r = {1}; some = True"], "r"),
    "lowest": ("r = some = False", ["k = {0}", "if not some or k < top: top = k; r = {1}; some = True"], "r"),
    "ties": ("r = []", ["k = {0}", "if not r or k > top: top = k; r = [{1}]", "elif k == top: r.append({1})"], "r"),
}
"""For each kind: what comes before the loops, what is done with an item, and the result."""
_OF_NOTHING = {"highest": functions.highest, "lowest": functions.lowest}


def may_be_kept(expr: Expr) -> bool:
    """A long list is not kept: reading it is what pays for the work that is then done on it."""
    return not (is_simple(expr) or expr.long or (expr.op == "call" and expr.value in _COUNT_WORK))


def write(printer: Printer, each: Expr, place: Place | None) -> None:
    item, *clauses = each.args
    start, step, result = _KINDS[each.value]
    heads = [index for index, clause in enumerate(clauses) if clause.op == "for"]
    if len(heads) > _MOST_LOOPS:
        item, clauses = each.but(args=(item, *clauses[heads[_MOST_LOOPS] :])), clauses[: heads[_MOST_LOOPS]]
        step = step if each.value in ("any", "all") else ["r += {0}"]
    # A loop of actions, such as shuffles, changes the slots as it goes.
    keeps = not printer.traced and not (item.op == "call" and item.type == NONE)
    levels: dict[int, int] = {}
    kept: list[dict[str, str]] = []
    lines: list[tuple[int, str | dict[str, str], Place | None]] = [(1, start, place)]

    def scope() -> Scope:
        return Scope({}, levels, len(kept) * keeps, kept)

    def place_of(part: Expr) -> Place | None:
        return part.origin[1] if place and part.origin else place

    for clause in clauses:
        indent = len(kept) + 1
        if clause.op != "for":
            lines.append((indent, f"if not {printer.expr(clause, scope())}: continue", place_of(clause)))
            continue
        *charge, items = _items(printer, clause.args[0], scope())
        kept.append({})
        levels.update(dict.fromkeys(clause.value, indent))
        head = f"for {', '.join(f'x{number}' for number in clause.value)} in {items}:"
        lines += [(indent, text, place) for text in (*charge, kept[-1], head)]
    parts = [printer.expr(part, scope()) for part in (item.args if len(step) > 1 else [item])]
    lines += [(len(kept) + 1, text.format(*parts), place_of(item)) for text in step]
    if each.value in _OF_NOTHING:
        result += f" if some else {printer.constant(_OF_NOTHING[each.value])}(())"
    for indent, text, where in (*lines, (1, f"return {result}", place)):
        if text:
            printer.line(indent, text if isinstance(text, str) else " = ".join([*text.values(), "None"]), where)


def _items(printer: Printer, items: Expr, scope: Scope) -> list[str]:
    """The lines that count a loop's work, if it is counted, and then what it runs over."""
    work = 0
    while (items := printer.built(items)).op == "call" and items.value is functions.charged:
        work, items = work + items.args[2].value, items.args[1]
    text = printer.expr(items, scope)
    if not work:
        return [text]
    overspent = f"{printer.constant(functions.spend)}(v, 0)"
    return [f"s = {text}; v[{WORK}] = w = v[{WORK}] - len(s) * {work}", f"if w < 0: {overspent}", "s"]
