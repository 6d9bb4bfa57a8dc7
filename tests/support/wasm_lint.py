"""A linter for Python that WebAssembly would run without a trap, but with another result.

Most of its rules depend on a value's type, as in "no loop over a set". To learn those, each expression in question is
wrapped in a numbered call of an identity function, and mypy is run once to give the type of each such call. A value
whose type is `Any` passes, unless it is an operand of `/`.
"""

import ast
import multiprocessing
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from tests.support.translated import PACKAGES, is_excused

SET_ORDER = "a set's order is not the same natively. Write `sorted(...)` round it, or use `dict.fromkeys` for the set"
BOOL_TEXT = "natively a bool is 1 or 0, and is written so. Write `'yes' if flag else 'no'`"
BOOL_IDENTITY = "natively `True` is 1. Test its truth, or go by the value's type in the ruleset"
DIVISION = "natively a whole Fraction is an int, so `/` gives a float. Write `float(a) / b`, or `Fraction(a, b)`"
CLOSURE = "natively a closure copies `{}` when it is made, and that is set again. Pass it as an argument, or use a list"

_ORDER_BLIND = {"any", "all", "set", "frozenset", "sorted", "min", "max", "sum", "fsum", "isdisjoint", "issubset"}
_LAZY = {"iter", "enumerate", "zip", "map", "filter", "islice", "chain", "from_iterable", "product", "combinations"}
_IN_ORDER = {"tuple", "list", "bytes", "dict", "next", "join", "extend", "fromkeys", "Counter", "reduce", "sort"}
_EAGER = _ORDER_BLIND | _IN_ORDER | {"update", "intersection", "issuperset", "prod", "fmean"}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (ast.FunctionDef, ast.Lambda)
_PROBE = """
import typing as _typing
_Probed = _typing.TypeVar("_Probed")
def _probe(number: int, value: _Probed) -> _Probed: ...
"""


class Suspect(NamedTuple):
    """`is_wrong` is given the types of the `operands`."""

    line: int
    message: str
    operands: tuple[ast.expr, ...] = ()
    is_wrong: Callable[..., bool] = lambda: True


def lint(paths):
    """Each breach in these files, as its path, line and message."""
    trees = {path: _parsed(path) for path in paths}
    iterating = {name for tree in trees.values() for name in _take_iterables(tree)}
    suspects = [
        (path, each)
        for path, tree in trees.items()
        for node in _run_natively(tree)
        for each in (*_set_order(node, iterating), *_bools(node), *_division(node), *_closure(node))
        if not is_excused(path, each.line)
    ]
    types = _types_of([node for _, each in suspects for node in each.operands], trees)
    found = [(path, each) for path, each in suspects if each.is_wrong(*(types[node] for node in each.operands))]
    return sorted({(path, each.line, each.message) for path, each in found})


def _parsed(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in ast.walk(tree):
        for child in ast.iter_child_nodes(node):
            child.parent = node
    return tree


def _ancestors(node):
    while node := getattr(node, "parent", None):
        yield node


def _run_natively(tree):
    """Python runs a module's top level, and whatever a `raise` says."""
    for node in ast.walk(tree):
        around = [type(each) for each in _ancestors(node)]
        if ast.FunctionDef in around and ast.Raise not in around:
            yield node


def _callee(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""


def _take_iterables(tree):
    for node in ast.walk(tree):
        declared = ast.unparse(node.annotation) if isinstance(node, ast.arg) and node.annotation else ""
        if declared.startswith(("Iterable", "Collection")):
            yield node.parent.parent.name


def _is_set(kind):
    return bool(re.search(r"(^|\| )(set|frozenset|AbstractSet|Set)\[", kind))


def _is_bool(kind):
    return "Any" not in kind and bool(re.search(r"(^|\| )(bool|Literal\[(True|False)\]\??)($| \|)", kind))


def _set_order(node, iterating):
    operands, name = [], _callee(node)
    match node:
        case ast.For(iter=over) | ast.YieldFrom(over) | ast.Assign([ast.Tuple()], over):
            operands = [over]
        case ast.AugAssign(op=ast.Add(), value=over):
            operands = [over]
        case ast.comprehension(iter=over) | ast.Starred(over, ast.Load()) if not _ignores_order(node.parent):
            operands = [over]
        case ast.Call(ast.Attribute(over, "pop"), []):
            operands = [over]
        case ast.Call(args=args) if name in ("sorted", "min", "max") and _has_key(node):
            operands = args  # Ties keep their order.
        case ast.Call(args=args) if name in _LAZY | _IN_ORDER | iterating and not _ignores_order(node):
            operands = args[:1] if name == "fromkeys" else args
    for each in operands:
        if not isinstance(each, ast.Starred | ast.Lambda | ast.Tuple | ast.GeneratorExp):
            yield Suspect(each.lineno, SET_ORDER, (each,), _is_set)


def _has_key(call):
    return any(each.arg == "key" for each in call.keywords)


def _ignores_order(node):
    """Whether the order of the items that this makes is lost before anything can depend on it."""
    if isinstance(node, ast.Set | ast.SetComp):
        return True
    return _callee(node.parent) in _ORDER_BLIND and not _has_key(node.parent)


def _bools(node):
    match node:
        case ast.Call(ast.Name("str" | "repr" | "format"), [value, *_]) | ast.FormattedValue(value):
            yield Suspect(value.lineno, BOOL_TEXT, (value,), _is_bool)
        case ast.Call(ast.Name("map"), [ast.Name("str"), items]):
            yield Suspect(node.lineno, BOOL_TEXT, (items,), lambda kind: bool(re.match(r"\w+\[bool\b", kind)))
        case ast.Call(ast.Name("isinstance"), [_, kinds]) if re.search(r"\bbool\b", ast.unparse(kinds)):
            yield Suspect(node.lineno, BOOL_IDENTITY)
        case ast.Compare(left, _, [right]) if _callee(left) == "type" and re.search(r"\bbool\b", ast.unparse(right)):
            yield Suspect(node.lineno, BOOL_IDENTITY)
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]) if ast.unparse(right) != "None":
            if _callee(left) != "type":  # To wrap that would stop mypy from narrowing.
                yield Suspect(node.lineno, BOOL_IDENTITY, (left, right), lambda a, b: _is_bool(a) or _is_bool(b))


def _division(node):
    def may_be_exact(*kinds):
        kinds = [set(re.sub(r"Literal\[-?\d+\]\??|bool", "int", each).split(" | ")) for each in kinds]
        return {"float"} not in kinds and not all(each <= {"int", "float"} for each in kinds)

    match node:
        case ast.BinOp(left, ast.Div(), right):
            yield Suspect(node.lineno, DIVISION, (left, right), may_be_exact)
        case ast.AugAssign(op=ast.Div(), value=right):
            yield Suspect(node.lineno, DIVISION, (right,), lambda kind: kind != "float")


def _closure(node):
    """A closure that outlives its expression mustn't use a variable that is set after it, or in a loop round it."""
    if not isinstance(node, (*_SCOPES, ast.GeneratorExp)) or _is_used_up(node):
        return
    around = list(_ancestors(node))
    function = next(each for each in around if isinstance(each, _SCOPES))
    around = around[: around.index(function)]
    repeated = [each for each in around if isinstance(each, (ast.For, ast.While, ast.Assign, *_COMPREHENSIONS))]
    at_once = set(ast.walk(node.generators[0].iter)) if isinstance(node, ast.GeneratorExp) else set()
    inside = [each for each in ast.walk(node) if each not in at_once]
    own = {each.arg for each in inside if isinstance(each, ast.arg)} | {each.id for each in _stores(node)}
    free = {each.id for each in inside if isinstance(each, ast.Name)} - own
    for store in _stores(function):
        scope = next(each for each in _ancestors(store) if isinstance(each, (*_SCOPES, *_COMPREHENSIONS)))
        is_later = (store.lineno, store.col_offset) > (node.lineno, node.col_offset)
        is_shared = store.id in free and (scope is function or scope in around)
        if is_shared and (is_later or any(each in repeated for each in _ancestors(store))):
            yield Suspect(node.lineno, CLOSURE.format(store.id))


def _stores(node):
    return [each for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)]


def _is_used_up(node):
    """Whether a lambda or generator is finished with by the end of the expression or loop that it is in."""
    user = node.parent.parent if isinstance(node.parent, ast.keyword) else node.parent
    if _callee(user) in _LAZY:
        return _is_used_up(user)
    if isinstance(user, ast.comprehension):
        return not isinstance(user.parent, ast.GeneratorExp) or _is_used_up(user.parent)
    return _callee(user) in _EAGER or isinstance(user, ast.Starred | ast.YieldFrom | ast.AugAssign)


def _types_of(nodes, trees):
    """The type that mypy gives each node, without the names of modules. This spoils the trees."""
    numbers = {node: number for number, node in enumerate(dict.fromkeys(nodes))}

    class Probe(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            return ast.Call(ast.Name("_probe"), [ast.Constant(numbers[node]), node], []) if node in numbers else node

    sources = {str(path): ast.unparse(Probe().visit(tree)) + _PROBE for path, tree in trees.items()}
    # mypy changes the settings of the garbage collector and the limit on recursion, so it has a process of its own.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        found = process.submit(_probed_types, sources).result()
    assert len(found) > 0.9 * len(numbers), "mypy gave too few types"
    return {node: re.sub(r"\w+\.(?=\w)", "", found.get(number, "Any")) for node, number in numbers.items()}


def _probed_types(sources):
    from mypy import build, find_sources, nodes, options

    settings = options.Options()
    settings.export_types = settings.check_untyped_defs = True
    settings.incremental, settings.cache_dir, settings.python_executable = False, os.devnull, None
    settings.follow_imports = "silent"
    modules = find_sources.create_source_list(list(sources), settings)
    for each in modules:
        each.text, each.base_dir = sources[each.path], None
    # Where the packages are installed, mypy would find other modules beside them that it refuses to read.
    with tempfile.TemporaryDirectory() as folder:
        for package in PACKAGES:
            shutil.copytree(package, Path(folder, package.name))
        settings.mypy_path = [folder]
        types = build.build(modules, settings).types
    return {
        node.args[0].value: str(kind)
        for node, kind in types.items()
        if isinstance(node, nodes.CallExpr) and getattr(node.callee, "name", "") == "_probe"
    }
