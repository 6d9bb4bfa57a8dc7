"""Code that is planted in a translated module is right natively, or is named by a test. `test_lint.py` has the rest."""

import pytest

from tablerules._wasm.invariants import Invariants
from tablerules._wasm.sources import has_marker, is_translated
from tests.support.translated import TRAPPED, executable, natively, planted, translated_modules
from tests.support.wasm_gaps import gaps_in, lost_invariants

compiles = pytest.mark.needs("wasmtime")
SLOTS = Invariants(12, {5: (), 9: None}, {})


@pytest.fixture
def plant(tmp_path, monkeypatch):
    return lambda source, **name: planted(source, tmp_path, monkeypatch, **name)


def test_every_marker_takes_effect():
    wrong = [each.__file__ for each in translated_modules() if not has_marker(vars(each))]
    assert not wrong, "the marker is `__translated__ = True`"
    assert "tablerules_plugins.mcts" in [each.__name__ for each in translated_modules()]


@pytest.mark.parametrize("name", ["tablerules.planted", "my_bots", "tablerules_mcts", "tablerules_plugins_extra.mcts"])
def test_the_marker_counts_only_in_our_own_packages(plant, name):
    module = plant("class Bot: pass\ndef choose(): pass", name=name)
    assert is_translated(module.Bot) == is_translated(module.choose) == (name == "tablerules.planted")


@compiles
def test_a_variable_is_not_the_slots_for_being_called_v(plant):
    module = plant("""
        from tablerules._runtime.model.slots import Slots
        def picked(xs):
            v = sorted(xs)
            return v[5], v[7], v[9]
        def beyond():
            v = sorted([1, 2])
            return v[3]
        def shadowed(v: Slots, rows):
            return [v[5] for v in rows], (lambda v: v[5])(rows[0]), next(iter(v[9] for v in rows))
    """)
    assert natively(executable(module.picked, SLOTS), list(range(12))) == (5, 7, 9)
    assert natively(executable(module.beyond, SLOTS)) == TRAPPED
    assert natively(executable(module.shadowed, SLOTS), [0] * 12, [list(range(12))]) == ([5], 5, 9)


@compiles
def test_the_annotation_makes_the_slots_whatever_their_name(plant):
    """The slots given break the promise, which is how to see that their reads were folded."""
    module = plant("""
        from tablerules._runtime.model.slots import Slots
        def read(state: Slots, other):
            copy: Slots = other[:]
            return state[5], copy[9], (lambda: state[9])(), state[7], other[5]
    """)
    compiled = executable(module.read, SLOTS)
    assert natively(compiled, list(range(12)), list(range(12))) == ((), None, None, 7, 5)
    assert natively(compiled, list(range(12)), [1, 2]) == TRAPPED


RECORDS = """
    class Rec:
        def __init__(self, hidden):
            self.hidden = hidden
    class Rule:
        def __init__(self, hidden):
            self.hidden = hidden
        def own(self):
            return self.hidden
    def both(rule):
        rec = Rec(7)
        return Rec(7).hidden, rec.hidden, rule.own()
    def only(rule):
        return rule.hidden
"""


@compiles
def test_an_invariant_is_of_one_class(plant):
    module = plant(RECORDS)
    hidden = Invariants(0, {}, {(module.Rule, "hidden"): 0})
    both, only = (executable(each, hidden, [module.Rule]) for each in (module.both, module.only))
    assert natively(both, module.Rule(1)) == (7, 7, 0)
    assert natively(only, module.Rule(1)) == 0
    assert natively(only, module.Rec(7)) == natively(only, type("Untranslated", (), {"hidden": 7})()) == TRAPPED
    [(_, message)] = lost_invariants(both.linker)
    assert message.startswith(f"{module.__file__}:1: Rec.hidden has the name of an invariant")


@compiles
def test_each_gap_outside_a_raise_is_named(plant):
    module = plant("""
        import textwrap
        def short(text):
            return textwrap.dedent(text)
        def entry(number, text):
            if number == 1:
                return f"{number:.2f}"
            if number == 2:
                return short(text), text.swapcase()
            if number == 3:
                return f"{number:.2f}"  # wasm: it is never 3.
            if number == 4:
                reason = f"{number:,}"
                raise ValueError(f"{reason!r}")
            return number
    """)
    compiled = executable(module.entry)
    said = [message.removeprefix(file).partition(" can't")[0] for file, message in gaps_in(compiled.linker)]
    assert said == [":3: calling dedent", ":6: a format in an f-string", ":8: the attribute `swapcase`"]
    assert [natively(compiled, number, "") for number in range(6)] == [0, *[TRAPPED] * 4, 5]


@compiles
def test_a_gap_in_the_engine_fails_whichever_test_compiles_it(monkeypatch):
    from tablerules._base import randomness
    from tablerules._wasm.stdlib import raw

    monkeypatch.delitem(raw.REPLACED, randomness.blake2b)
    with pytest.raises(pytest.fail.Exception, match=r"randomness\.py:\d+: calling blake2b can't be translated"):
        executable(randomness.key)
