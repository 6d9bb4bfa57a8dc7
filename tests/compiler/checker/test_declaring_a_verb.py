"""A verb is declared once: a function in `_compiler/checker/verbs` is all that a new one takes."""

import json
import re
import runpy
from pathlib import Path

import pytest

import tablerules
from tablerules._apps.authoring.reference import COPIES
from tablerules._apps.rulesheet import rules_sheet
from tablerules._compiler.checker import verbs
from tablerules._compiler.checker.steps import verb
from tablerules._compiler.checker.verbs import VERBS
from tablerules._syntax.parse.schema import load_schema

ROOT = Path(__file__).parents[3]
MODULE = """
from tablerules._compiler.checker.steps import verb
from tablerules._compiler.checker.verbs.values import assignment
from tablerules._compiler.ir import ir
from tablerules._syntax.parse.verbs import STEPS
from tablerules._base.value_types import NUMBER
from tablerules._compiler.english.items import Item


@verb(
    "scale: VARIABLE",
    "Multiplies a variable, and then runs some steps.",
    keys={"factor": "What to multiply it by.", "afterwards": (STEPS, "The steps to run next.")},
    says=lambda step: [Item([f"Scale {step['scale']} up {step['factor']}-fold."]), *step.steps("afterwards")],
)
def _scale(step):
    target, factor = step.value(step.main), step.value(step.needs("factor", "2"), NUMBER)
    step.changes.add(target.thing.name)
    scaled = assignment(target.thing, target.ref, ir.form("*", NUMBER, target, factor), step)
    return scaled + step.lowering.steps(step.node.get("afterwards"), step.where)
"""
GAME = """
    game: grow
    players: 1
    player: {pot: 3}
    phases:
      game: [{turns: [ask: me], rounds: 1}]
    moves:
      go:
        during: game
        do:
          - {factor: 2, scale: me.pot, afterwards: [set: me.pot += 1]}
    score: me.pot
"""
VARIANT = "variant: more\nof: grow\nsteps:\n  go/scale: {factor: base + 3}\n  go/set: {set: me.pot += 100}\n"


@pytest.fixture
def scale(tmp_path):
    (tmp_path / "scaling.py").write_text(MODULE, encoding="utf-8")
    runpy.run_path(str(tmp_path / "scaling.py"))
    yield
    del VERBS["scale"]


def test_without_its_file_there_is_no_such_verb(build):
    with pytest.raises(tablerules.RulesetError, match="is not a verb"):
        build(GAME)


@pytest.mark.usefixtures("scale")
def test_one_file_adds_a_verb_everywhere(build):
    game = build(GAME, VARIANT)
    state = game.start()
    state.play("go")
    assert state.scores == [3 * 5 + 100]
    assert "Scale your pot up 5-fold." in rules_sheet(game, width=1000)
    with pytest.raises(tablerules.RulesetError, match="`count` doesn't go with `scale`"):
        build(GAME.replace("factor: 2", "count: 2"))
    schema, manual = (updated((ROOT / name).read_text(encoding="utf-8")) for name, updated in COPIES.items())
    assert json.loads(schema) == load_schema(VERBS)
    assert load_schema(VERBS)["$defs"]["stepKeys"]["properties"]["factor"]["description"] == "What to multiply it by."
    assert "| `scale: VARIABLE` | Multiplies a variable, and then runs some steps. | `factor`: what to" in manual


@pytest.mark.parametrize(("usage", "keys"), [("deal: N", {}), ("among: N", {}), ("fresh: N", {"deal": "A key."})])
def test_no_word_is_two_verbs_or_a_verb_and_a_key(usage, keys):
    with pytest.raises(ValueError, match="both a verb and a key, or two verbs"):
        verb(usage, "Does.", keys=keys, says="")


@pytest.mark.parametrize("name", COPIES)
def test_the_copies_are_up_to_date(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    assert COPIES[name](text) == text, "run `python -m tablerules._apps.authoring.reference`"


def test_every_module_of_verbs_is_imported_by_its_package():
    folder = Path(verbs.__file__).parent
    listed = set(re.findall(r"(?m)^    (\w+),$", (folder / "__init__.py").read_text(encoding="utf-8")))
    assert listed == {each.stem for each in folder.glob("[!_]*.py")}
