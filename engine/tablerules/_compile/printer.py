"""Writing the model's formulas as Python.

The source holds only names made up here, and whole numbers. Every other value, and so all of a ruleset's text, is
handed to the code as a constant, and can never become source, an identifier or an attribute.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tablerules._check.ir import Expr, Function
from tablerules._errors import Place

Names = Mapping[int, str]
"""What the parameters of a rule that is being written in line stand for."""

_INFIX = {"+", "-", "*", "//", "%", "==", "!=", "<", "<=", ">", ">=", "in", "not in", "and", "or"}
_CALLED = {"len", "sum", "any", "all", "min", "max", "bool", "int"}
_FORMS = {
    "not": "(not {})",
    "negative": "(-{})",
    "is some": "({} is not None)",
    "if": "({} if {} else {})",
    "index": "{}[{}]",
    "lookup": "tuple(map({}.__getitem__, {}))",
    "later": "(lambda: {})",
    "after": "({}, {})[1]",
}
_COMPREHENSIONS = {"tuple": "tuple([{}])", "list": "[{}]", "any": "any({})", "all": "all({})"}
_GLOBALS = {"slots": "v", "count": "COUNT", "players": "PLAYERS"}
BUILTINS = {name: __builtins__[name] for name in (*_CALLED, "tuple", "map")}  # type: ignore[index]
_IN_LINE = 120
_DEEPEST = 30


class Printer:
    def __init__(self, traced: bool) -> None:
        self.traced = traced
        self.lines: list[str] = []
        self.places: list[Place | None] = []
        self.constants: list[Any] = []
        self.tables: dict[str | None, str] = {}
        self.functions: dict[Function, str] = {}
        self._constant_names: dict[int, str] = {}
        self._waiting: list[Function] = []
        self._depth = 0

    def line(self, indent: int, text: str, place: Place | None = None) -> None:
        self.lines.append(" " * indent + text)
        self.places.append(place)

    def constant(self, value: Any) -> str:
        if value is None or type(value) is bool or (type(value) is int and 0 <= value < 1 << 60):
            return repr(value)
        if id(value) not in self._constant_names:
            self._constant_names[id(value)] = f"k{len(self.constants)}"
            self.constants.append(value)
        return self._constant_names[id(value)]

    def function(self, function: Function) -> str:
        if function not in self.functions:
            self.functions[function] = f"f{len(self.functions)}"
            self._waiting.append(function)
        return self.functions[function]

    def write_waiting(self) -> bool:
        """Write out the functions that have been named so far. False if there were none."""
        some = bool(self._waiting)
        while self._waiting:
            function = self._waiting.pop()
            body = self.expr(function.body, {})
            self.line(
                0, f"def {self.functions[function]}({', '.join(['v', *(f'x{p.value}' for p in function.params)])}):"
            )
            self.line(1, f"return {body}", function.place)
        return some

    def expr(self, expr: Expr, names: Names) -> str:
        if expr.op == "const":
            return self.constant(expr.value)
        if expr.op == "local":
            return names.get(expr.value) or f"x{expr.value}"
        if expr.op == "global":
            return _GLOBALS[expr.value]
        if expr.op == "table":
            return self.tables.setdefault(expr.value, f"t{len(self.tables)}")
        if expr.op == "either":
            return self.expr(expr.args[self.traced], names)
        if self._depth > _DEEPEST:
            return self._apart(expr, names)
        self._depth += 1
        try:
            return getattr(self, f"_{expr.op}")(expr, names)
        finally:
            self._depth -= 1

    def _apart(self, expr: Expr, names: Names) -> str:
        """Python's parser allows only so many brackets, so the rest of a deep formula becomes a function."""
        params = [Expr("local", expr.type, (), number) for number in sorted(expr.uses)]
        return self._called(self.function(Function(params, expr, None)), ["v", *(self.expr(p, names) for p in params)])

    def _all(self, expr: Expr, names: Names) -> list[str]:
        return [self.expr(arg, names) for arg in expr.args]

    @staticmethod
    def _called(name: str, args: list[str]) -> str:
        return f"{name}({', '.join(args)})"

    def _load(self, expr: Expr, names: Names) -> str:
        return f"v[{self.expr(expr.args[0], names)}]"

    def _call(self, expr: Expr, names: Names) -> str:
        return self._called(self.constant(expr.value), self._all(expr, names))

    def _rule(self, expr: Expr, names: Names) -> str:
        function, args = expr.value, self._all(expr, names)
        # The traced build keeps rules apart, so that a fault in one names its own line.
        if not self.traced and all(map(_is_simple, expr.args)) and _may_go_in_line(function.body):
            return self.expr(
                function.body, {param.value: arg for param, arg in zip(function.params, args, strict=True)}
            )
        return self._called(self.function(function), ["v", *args])

    def _form(self, expr: Expr, names: Names) -> str:
        name, args = expr.value, self._all(expr, names)
        if name in ("in", "not in", "sum"):
            # These only look through the list, so it needn't be built.
            for built in ("tuple(map(", "tuple(["):
                last = self._plain(expr.args[-1])
                if args[-1].startswith(built) and (last.op, last.value) in (("form", "lookup"), ("each", "tuple")):
                    args[-1] = args[-1].removeprefix("tuple")
        if name in _INFIX:
            return f"({f' {name} '.join(args)})"
        if name == "tuple":
            return f"({''.join(f'{arg}, ' for arg in args)})"
        return self._called(name, args) if name in _CALLED else _FORMS[name].format(*args)

    def _plain(self, expr: Expr) -> Expr:
        return self._plain(expr.args[self.traced]) if expr.op == "either" else expr

    def _each(self, expr: Expr, names: Names) -> str:
        parts = [self.expr(expr.args[0], names)]
        for clause in expr.args[1:]:
            if clause.op == "for":
                parts.append(
                    f"for {', '.join(f'x{number}' for number in clause.value)} in {self.expr(clause.args[0], names)}"
                )
            else:
                parts.append(f"if {self.expr(clause, names)}")
        return _COMPREHENSIONS[expr.value].format(" ".join(parts))


def _is_simple(expr: Expr) -> bool:
    return expr.op in ("const", "local") or (expr.op == "load" and expr.args[0].op == "const")


def _may_go_in_line(body: Expr) -> bool:
    """Small, and with nothing worked out later, by when a slot that an argument reads might be supposed otherwise."""
    size, waiting = 0, [body]
    while waiting and size <= _IN_LINE:
        expr = waiting.pop()
        size += 1
        if expr.op == "form" and expr.value == "later":
            return False
        waiting += expr.args[:1] if expr.op == "either" else expr.args
    return not waiting and body.weight <= 4 * _IN_LINE
