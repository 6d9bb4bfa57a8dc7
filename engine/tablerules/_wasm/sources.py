"""Finding the source of a function, and saying which functions and classes may be translated."""

from __future__ import annotations

import ast
import linecache
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

from tablerules._runtime.primitives.faults import FILE_NAME
from tablerules._wasm import BUNDLED_BOTS
from tablerules._wasm.wat import Unsupported

Node = ast.FunctionDef | ast.Lambda
_INSIDE = (
    *("_ai.bots", "_wasm.stdlib.", "_runtime.primitives.", "_runtime.model.", "_base.randomness", "_base.value_types"),
    *("_runtime.visibility.", "_runtime.inference.constraint_solver", "_runtime.inference.hand_constraints"),
    *("_runtime.inference.determinization", "_runtime.inference.trail", "_runtime.state.position"),
    *("_runtime.state.state", "lab._leads", "lab._losses", "lab._game_loop", "_compiler.ir.chance_nodes"),
    *("_ai.solver.lazy_shuffle", "_ai.solver.problem", "_ai.solver.step_runner", "_ai.solver.transitions"),
)
_SHORT = 22
_NEVER_SHORT = (ast.For, ast.While, ast.comprehension, ast.Lambda, ast.FunctionDef, ast.Yield, ast.YieldFrom, ast.Try)
_PREFIXES = (*(f"tablerules.{each}" for each in _INSIDE), *BUNDLED_BOTS)


def is_translated(thing: Any) -> bool:
    """Whether a function or class is written in the part of Python that can be translated."""
    if isinstance(thing, FunctionType):
        return thing.__code__.co_filename == FILE_NAME or thing.__globals__.get("__name__", "").startswith(_PREFIXES)
    return isinstance(thing, type) and thing.__module__.startswith(_PREFIXES)


@dataclass(eq=False)
class FunctionSource:
    """`outer` has the names whose values are known. The `captured` ones were copied when the function was made."""

    name: str
    node: Node
    names: dict[str, Any]
    outer: dict[str, Any]
    defaults: dict[str, Any]
    captured: list[str] = field(default_factory=list)
    owner: type | None = None

    @property
    def positional(self) -> list[str]:
        return [each.arg for each in (*self.node.args.posonlyargs, *self.node.args.args)]

    @cached_property
    def changes(self) -> set[str]:
        return stored_in(self.node)

    @cached_property
    def is_short(self) -> bool:
        """Whether it is cheaper to write out than to call."""
        body = self.node.body if isinstance(self.node.body, list) else [self.node.body]
        waiting, size = list[ast.AST](body), 0
        while waiting and size <= _SHORT:
            node = waiting.pop()
            if isinstance(node, _NEVER_SHORT):
                return False
            size += isinstance(node, ast.expr) and not isinstance(node, ast.Constant)
            waiting += () if isinstance(node, ast.Raise) else ast.iter_child_nodes(node)
        return size <= _SHORT

    @property
    def rest(self) -> str | None:
        return self.node.args.vararg.arg if self.node.args.vararg else None

    @property
    def params(self) -> list[str]:
        return [*self.positional, *filter(None, [self.rest]), *(each.arg for each in self.node.args.kwonlyargs)]


def definition(function: FunctionType) -> FunctionSource:
    code, names = function.__code__, function.__globals__
    source = names["SOURCE"] if code.co_filename == FILE_NAME else "".join(linecache.getlines(code.co_filename, names))
    found = _index(source).get((code.co_firstlineno, code.co_name), [])
    if len(found) != 1:
        raise Unsupported(f"the source of {function.__qualname__} can't be found")
    cells = dict(zip(code.co_freevars, (cell.cell_contents for cell in function.__closure__ or ()), strict=True))
    made = FunctionSource(function.__qualname__, found[0], names, cells, dict(function.__kwdefaults__ or {}))
    made.defaults.update(zip(reversed(made.positional), reversed(function.__defaults__ or ()), strict=False))
    if made.positional[:1] == ["self"]:
        owner = names.get(function.__qualname__.partition(".")[0])
        made.owner = owner if isinstance(owner, type) else None
    return made


@lru_cache(maxsize=64)
def _index(source: str) -> dict[tuple[int, str], list[Node]]:
    found: dict[tuple[int, str], list[Node]] = {}
    waiting: list[ast.stmt] = list(ast.parse(source).body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef):
            found.setdefault(
                (min([node.lineno, *(each.lineno for each in node.decorator_list)]), node.name), []
            ).append(node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            waiting += node.body
    return found


def stored_in(node: ast.AST) -> set[str]:
    names = {each.id for each in ast.walk(node) if type(each) is ast.Name and type(each.ctx) is not ast.Load}
    return names | {each.name for each in ast.walk(node) if type(each) is ast.FunctionDef}


def yields(node: ast.AST) -> bool:
    """Whether a statement has a `yield` of its own, and not only in a function that it defines."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Yield | ast.YieldFrom)
    inner = () if isinstance(node, ast.FunctionDef) else (*getattr(node, "body", ()), *getattr(node, "orelse", ()))
    return any(map(yields, inner))
