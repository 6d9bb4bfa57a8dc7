"""The source stays easy to find one's way in, and import-linter sees every import."""

import ast
import re
from collections import defaultdict

import pytest

from tests.support.paths import ENGINE, ROOT

MAY_IMPORT_BY_STRING = {
    "__init__.py",  # The public names are imported on first use.
    "_syntax/registry/discovery.py",  # Plugins.
}
IMPORTERS = {"import_module", "__import__", "run_module", "run_path", "exec_module", "load_module", "resolve_name"}
TESTED_SCRIPTS = "benchmarks/"
"""A benchmark has several modules, and the test beside them calls them."""


def parsed(folder):
    return {each.relative_to(folder).as_posix(): ast.parse(each.read_bytes()) for each in sorted(folder.rglob("*.py"))}


@pytest.fixture(scope="module")
def engine():
    modules = parsed(ENGINE)
    assert len(modules) > 100
    # An installed wheel has these two folders of data inside the package.
    return {name: tree for name, tree in modules.items() if not name.startswith(("rulesets/", "grammars/"))}


@pytest.fixture(scope="module")
def suite():
    modules = parsed(ROOT / "tests")
    assert len(modules) > 100
    return {name: tree for name, tree in modules.items() if not re.match(r"frozen/\w+-", name)}


def imports_by_string(modules):
    def names(tree):
        return {getattr(node, field, None) for node in ast.walk(tree) for field in ("id", "attr", "name")}

    return [name for name, tree in modules.items() if name not in MAY_IMPORT_BY_STRING and names(tree) & IMPORTERS]


def classes_named_twice(modules):
    homes = defaultdict(list)
    for name, tree in modules.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(name)
    return {name: some for name, some in homes.items() if some[1:]}


def undescribed_packages(modules):
    """A folder of modules with no `__init__.py` is one too."""
    packages = sorted({re.sub(r"[^/]+$", "__init__.py", name) for name in modules})
    return [name for name in packages if name not in modules or "\n" not in (ast.get_docstring(modules[name]) or "")]


def imports_from_outside_support(modules):
    def imported(tree):
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from (each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from (f"{'tests.' * node.level}{node.module}.{each.name}" for each in node.names)

    def is_allowed(name, target):
        is_beside = name.startswith(TESTED_SCRIPTS) and re.match(r"tests\.benchmarks\.(?!test_)", target)
        return is_beside or not re.match(r"tests\.(?!support\b)", target)

    return [name for name, tree in modules.items() if not all(is_allowed(name, each) for each in imported(tree))]


def test_the_engine_imports_nothing_by_a_string(engine):
    assert imports_by_string(engine) == []
    assert engine.keys() >= MAY_IMPORT_BY_STRING


def test_no_two_of_the_engine_s_classes_share_a_name(engine):
    assert classes_named_twice(engine) == {}


def test_every_package_has_a_docstring_of_more_than_one_line(engine):
    assert undescribed_packages(engine) == []


def test_tests_share_helpers_only_through_the_support_package(suite):
    assert imports_from_outside_support(suite) == []


SOUND = {"a/__init__.py": '"""For this.\n\nStart there."""', "a/b.py": "from tests.support import c\nclass Pile: ..."}


@pytest.mark.parametrize(
    ("check", "name", "source"),
    [
        (imports_by_string, "a/c.py", "import importlib\nimportlib.import_module('a.b')"),
        (imports_by_string, "a/c.py", "from importlib import import_module as load\nload('a.b')"),
        (imports_by_string, "a/__init__.py", "def later(): return __import__('a.b')"),
        (classes_named_twice, "a/c.py", "class Pile: ..."),
        (classes_named_twice, "a/c.py", "def make():\n    class _Pile: ..."),
        (undescribed_packages, "a/__init__.py", '"""For this.\n"""'),
        (undescribed_packages, "a/__init__.py", ""),
        (undescribed_packages, "a/c/d.py", ""),
        (imports_from_outside_support, "a/c.py", "from tests.a.test_b import helper"),
        (imports_from_outside_support, "a/c.py", "from tests import long"),
        (imports_from_outside_support, "a/c.py", "from . import test_b"),
        (imports_from_outside_support, "a/c.py", "import tests.benchmarks.solving"),
    ],
)
def test_a_planted_fault_is_noticed(check, name, source):
    modules = {name: ast.parse(text) for name, text in SOUND.items()}
    assert not check(modules)
    assert check(modules | {name: ast.parse(source)})
