"""Code generation for comprehensions: writing an `each` formula as the body of a function, with plain loops.

Beside the model's `tuple`, `list`, `any` and `all`, the compiler asks for loops that make a `sum`, the `highest` or
`lowest` item, or the list of `ties` for highest. For the last three, the item is a pair of a key and a value.
"""

from __future__ import annotations

from itertools import takewhile

from tablerules._base.errors import Place
from tablerules._base.value_types import NONE
from tablerules._compiler.codegen.scopes import OUTSIDE, Bindings
from tablerules._compiler.codegen.source_writer import SourceWriter
from tablerules._compiler.ir.ir import Expr
from tablerules._runtime.model.slots import WORK, spend
from tablerules._runtime.primitives import functions

_MOST_LOOPS = 16
"""Python allows 20 inside one another."""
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


def write(printer: SourceWriter, each: Expr, place: Place | None) -> None:
    """Write the body of a function that works out an `each` formula and returns its result."""
    item, *clauses = each.args
    if not printer.traced and _is_filter(each):
        _write_filter(printer, each, place)
        return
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

    def scope() -> Bindings:
        return Bindings({}, levels, len(kept) * keeps, kept)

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
        lines += [*((indent, text, place) for text in charge), (indent, kept[-1], place), (indent, head, place)]
    parts = [printer.expr(part, scope()) for part in (item.args if len(step) > 1 else [item])]
    lines += [(len(kept) + 1, text.format(*parts), place_of(item)) for text in step]
    if each.value in _OF_NOTHING:
        result += f" if some else {printer.constant(_OF_NOTHING[each.value])}(())"
    for indent, what, where in (*lines, (1, f"return {result}", place)):
        for text in filter(None, [what] if isinstance(what, str) else _forgetting(what)):
            printer.line(indent, text, where)


def _is_filter(each: Expr) -> bool:
    item, over, *tests = each.args
    keeps_items = item.op == "local" and (item.value,) == over.value and each.value in ("list", "tuple")
    return keeps_items and bool(tests) and all(test.op != "for" for test in tests)


def _write_filter(printer: SourceWriter, each: Expr, place: Place | None) -> None:
    """Sift a list in passes, so as to skip a whole test such as `A or B(x)` where `A` holds, whatever the item.

    If every pass is skipped, the `list` that it gives is the tuple that it was given.
    """
    item, over, *tests = each.args
    kept: list[dict[str, str]] = [{}]
    passes: list[tuple[list[str], list[str], Place | None]] = []
    for test in tests:
        for part, scope in printer.operands("and", test, Bindings({}, {item.value: 1}, 1, kept)):
            ways = printer.operands("or", part, scope)
            fixed = len(list(takewhile(lambda way: not printer.level(*way), ways)))
            excuses = [printer.expr(way, inside._replace(depth=0)) for way, inside in ways[:fixed]]
            if excuses or not passes or passes[-1][0]:
                passes.append((excuses, [], test.origin[1] if place and test.origin else place))
            passes[-1][1].append(" or ".join(printer.expr(*way) for way in ways[fixed:]) or "False")
    *charge, items = _items(printer, over.args[0], OUTSIDE)
    for text in (*charge, f"r = {items}", *_forgetting(kept[0])):
        printer.line(1, text, place)
    for excuses, needs, where in passes:
        if excuses:
            printer.line(1, f"if r and not ({' or '.join(excuses)}):", where)
        indent, passes_it = 1 + bool(excuses), " and ".join(f"({need})" for need in needs)
        printer.line(indent, "s = r; r = []", where)
        printer.line(indent, f"for x{item.value} in s:", where)
        printer.line(indent + 1, f"if {passes_it}: r.append(x{item.value})", where)
    printer.line(1, "return tuple(r)" if each.value == "tuple" else "return r", place)


def _forgetting(kept: dict[str, str]) -> list[str]:
    """The line that clears the temporaries in which a loop keeps its invariants, if it has any."""
    return [" = ".join([*kept.values(), "None"])] if kept else []


def _items(printer: SourceWriter, items: Expr, scope: Bindings) -> list[str]:
    """The lines that count a loop's work, if it is counted, and then what it runs over."""
    work = 0
    while (items := printer.built(items)).op == "call" and items.value is functions.charged:
        work, items = work + items.args[2].value, items.args[1]
    text = printer.expr(items, scope)
    return [f"s = {text}", *spending(printer, f"len(s) * {work}"), "s"] if work else [text]


def spending(printer: SourceWriter, work: str) -> list[str]:
    """The lines that charge work against the limit: `spend`, inlined."""
    return [f"v[{WORK}] = w = v[{WORK}] - {work}", f"if w < 0: {printer.constant(spend)}(v, 0)"]
