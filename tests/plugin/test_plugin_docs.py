"""The plugin pages: the tutorial's code runs, and the reference leaves nothing out."""

import re
import runpy
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablerules import plugin
from tablerules._apps.cli import cli
from tablerules._syntax.registry.discovery import GROUP
from tests.support import plugin_kit
from tests.support.paths import ROOT

REFERENCE = (ROOT / "docs/plugins.md").read_text("utf-8")
TUTORIAL = (ROOT / "docs/plugin-tutorial.md").read_text("utf-8")
HOOKS = [name for name in vars(plugin.Hooks) if name.startswith("tablerules_")]


def test_the_reference_has_a_section_for_just_the_hooks_that_there_are():
    assert sorted(re.findall(r"^### `(\w+)`", REFERENCE, re.MULTILINE)) == sorted(HOOKS) != []


@pytest.mark.parametrize("hook", HOOKS)
def test_each_hook_has_a_docstring_and_a_test(hook):
    assert getattr(plugin.Hooks, hook).__doc__
    files = [*Path(__file__).parent.glob("*.py"), Path(plugin_kit.__file__)]
    tests = "".join(path.read_text("utf-8") for path in files)
    assert re.search(rf"@hookimpl\s+def {hook}\(", tests)


def test_the_reference_names_all_that_is_public():
    members = [name for kind in (plugin.Table, plugin.Window, plugin.Phase) for name in dir(kind) if name[0] != "_"]
    assert [name for name in (*plugin.__all__, *members) if not re.search(rf"[`@ ]{name}[`(}}]", REFERENCE)] == []


@pytest.mark.slow
def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    outputs = []
    for prose, language, code in re.findall(r"(.*?)```(\w+)\n(.*?)```", TUTORIAL, re.DOTALL):
        if language != "sh":
            with Path(re.findall(r"`([\w-]+\.(?:py|yaml|toml))`", prose)[-1]).open("a", encoding="utf-8") as file:
                file.write(code)
            continue
        for line in code.splitlines():
            result = CliRunner().invoke(cli, shlex.split(line)[1:], input="pick 2\n")
            assert result.exit_code == 0 and "warning" not in result.output, result.output
            outputs.append(result.output)
    _, rules, play, explain, solve, two_clear, simulate = outputs
    assert "lowest that nobody else picked" in " ".join(rules.split())
    assert ("`dare`" in explain, "the lead in" in " ".join(two_clear.split())) == (True, True)
    # A 1 wins unless another picks it too, 16 times in 25; and if all pick it, the three share the win.
    assert f"{100 * (16 + 1 / 3) / 25:.4f}%" in solve
    assert ("picked 2" in play, "lonely.low" in simulate) == (True, True), play
    assert tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["entry-points"][GROUP] == {
        "lonely": "lonely"
    }

    def run_its_test():
        try:
            runpy.run_path("test_lonely.py")["test_the_plugin"]()
        finally:
            sys.modules.pop("lonely", None)

    monkeypatch.syspath_prepend(tmp_path)
    run_its_test()
    source = Path("lonely.py")
    source.write_text(source.read_text("utf-8").replace("times = ", "self.picks = picks; times = "), "utf-8")
    with pytest.raises(AssertionError, match="keeps state in `self.picks"):
        run_its_test()
