"""Every cache goes by a game's content, which takes in its plugins' code."""

import functools
import os
import subprocess
import sys
from fractions import Fraction

import pytest

import tablerules
from tablerules._compiler.loader.digest import content_digest
from tablerules._compiler.loader.game import compiled
from tablerules.plugin import Function
from tests.support.paths import ROOT
from tests.support.plugin_kit import Plugin, game_of, ruleset, step, write

USING = "- set: side_pot = acme.it(1)"
HOOK = """
from tablerules.plugin import Function, hookimpl
@hookimpl
def tablerules_functions():
    return {"acme.it": Function(worth, ("number",), "number")}
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def digest_of(call, **others):
    return content_digest(compiled(game_of(Function(call, ("number",), "number"), USING, **others)))


class Scale:
    def __init__(self, by):
        self.by = by

    def __call__(self, n):
        return n * self.by


@pytest.mark.parametrize(
    "make",
    [
        lambda k: lambda n: n * k,
        lambda k: lambda n, by=k: n * by,
        lambda k: functools.partial(max, k),
        lambda k: functools.cache(lambda n: n * k),
        lambda k: Scale(Fraction(k, 7)),
        lambda k: Scale({"by": [{k}]}).__call__,
        lambda k: type("Made", (), {"by": property(lambda self: k), "__call__": lambda self, n: self.by})(),
        lambda k: {1: k}.get,
    ],
)
def test_it_changes_with_whatever_a_function_holds_and_with_nothing_else(make):
    assert digest_of(make(2)) == digest_of(make(2)) != digest_of(make(3))


def test_it_changes_with_a_step_s_code():
    steps = [step(lambda table: table.set("side-pot", 1)), step(lambda table: table.set("side-pot", 2))]
    assert len({content_digest(compiled(game_of(each))) for each in steps}) == 2


def test_a_plugin_that_the_rules_do_not_use_makes_no_difference():
    plugins = [[], [Plugin(it=Function(abs, ("number",), "number"))]]
    games = [compiled(tablerules.load("pig", plugins=each, installed_plugins=False)) for each in plugins]
    assert content_digest(games[0]) == content_digest(games[1])
    assert content_digest(games[1]) != content_digest(games[1], also=[("functions", "acme.it")])


def test_it_changes_with_the_options_and_the_rules():
    games = [tablerules.load("pig"), tablerules.load("pig", options={"target": 7}), tablerules.load("pig+two-dice")]
    assert len({content_digest(compiled(game)) for game in games}) == 3


@pytest.mark.parametrize(
    "code, file, text",
    [
        ("from aid import K\ndef worth(n): return K", "aid.py", "K = {}"),
        ("import aid\ndef worth(n): return aid.of(n)", "aid.py", "def of(n): return {}"),
        ("def worth(n):\n import aid\n return aid.K", "aid.py", "K = {}"),
        ("def worth(n):\n from .aid import K\n return K", "acme/aid.py", "K = {}"),
        ("def worth(n): return int(open('acme/k.txt').read())", "acme/k.txt", "{}"),
    ],
)
def test_it_changes_with_a_helper_module_or_a_data_file(code, file, text, monkeypatch):
    monkeypatch.syspath_prepend(write("acme/__init__.py", code + HOOK).parents[1])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def digest(k):
        write(file, text.format(k))
        try:
            return content_digest(compiled(tablerules.load(ruleset(USING), plugins=[__import__("acme")])))
        finally:
            for name in ("acme", "aid"):
                sys.modules.pop(name, None)

    assert digest(2) == digest(2) != digest(3)


@pytest.mark.slow
def test_it_is_the_same_in_every_process():
    program = (
        "import tablerules, tablerules_auction as plugin\n"
        "from tablerules._compiler.loader import digest, game\n"
        "print(digest.content_digest(game.compiled(tablerules.load('going-gone', plugins=[plugin]))))"
    )
    path = str(ROOT / "plugins" / "tablerules-auction" / "src")
    runs = [{**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": path} for seed in "12"]
    assert len({subprocess.check_output([sys.executable, "-c", program], env=env) for env in runs}) == 1
