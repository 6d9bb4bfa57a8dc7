"""Finding the modules that are translated to WebAssembly, and translating code that a test has written."""

import importlib
import linecache
import re
import sys
import textwrap
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import tablerules_plugins
from tablerules._wasm.errors import Trapped
from tablerules._wasm.invariants import Invariants
from tablerules._wasm.sources import MARKER
from tests.support.paths import ENGINE

PACKAGES = (ENGINE, Path(tablerules_plugins.__file__).parent)
TRAPPED = "trapped"
NOTHING_FIXED = Invariants(0, {}, {})


@cache
def translated_modules():
    """Every module of the engine and of the bundled plugins that has the marker."""
    return [
        importlib.import_module(".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"))
        for root in PACKAGES
        for path in sorted(root.rglob("*.py"))
        if re.search(rf"^{MARKER}\b", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]


def is_excused(file, line):
    """Whether a comment `# wasm: reason` ends this line, or is the whole of the line above."""
    above, own = (linecache.getline(str(file), each) for each in (line - 1, line))
    return bool(re.match(r"\s*# wasm: \S", above) or re.search(r"# wasm: \S", own))


def planted(source, folder, monkeypatch, name="tablerules.planted"):
    """Import the source as a module with the marker, which is put last so that line numbers hold."""
    path = folder / f"{name}.py"
    path.write_text(textwrap.dedent(source).lstrip("\n") + f"\n{MARKER} = True\n", encoding="utf-8")
    spec = spec_from_file_location(name, path)
    monkeypatch.setitem(sys.modules, name, module := module_from_spec(spec))
    spec.loader.exec_module(module)
    return module


def executable(function, invariants=NOTHING_FIXED, classes=()):
    """The function compiled. The import is here so that without wasmtime its tests are collected, and skipped."""
    from tablerules._wasm.executable import Executable

    return Executable(invariants, function, classes)


def natively(compiled, *args):
    try:
        return compiled(*args)
    except Trapped:
        return TRAPPED


def compare(function, cases, classes=()):
    """Gives the cases that trapped though Python has an answer."""
    compiled, missed = executable(function, classes=classes), []
    for case in cases:
        found = natively(compiled, *case)
        try:
            expected = function(*case)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            expected = TRAPPED
        assert found in (expected, TRAPPED), case
        missed += [case] * (found != expected)
    return missed
