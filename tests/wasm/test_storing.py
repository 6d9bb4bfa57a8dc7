"""A compiled game is kept on the disk, and whatever is done to it there, the results are Python's."""

import subprocess
import sys
from collections import Counter

import pytest

import tablerules
from tablerules._wasm.inventory import Inventory
from tablerules.lab import simulate

pytestmark = pytest.mark.needs("wasmtime")
GAME = """\
format: 1
game: ours
players: 2
requires: [acme]
options: {bonus: 0}
table: {die: {dice: 1d6}}
player: {score: 0}
moves:
  low: {during: turn, do: [set: me.score += 1 + bonus]}
  high: {during: turn, do: [roll: die, set: "me.score += acme.worth(die) + %d"]}
phases: {game: [{turns: turn, rounds: 3}], turn: [ask: me]}
score: me.score
winner: highest
"""
PLUGIN = """
from tablerules.plugin import Function, hookimpl

@hookimpl
def tablerules_functions():
    return {"acme.worth": Function(lambda n: %d * n, takes=("number",), gives="number")}
"""


@pytest.fixture
def links(tmp_path, monkeypatch):
    """Gives a function that loads a game afresh, holds its native results to Python's, and says if it was linked."""
    from tablerules._wasm import executable

    calls, link = Counter(), executable.link
    monkeypatch.setattr(executable, "link", lambda *args: calls.update(["link"]) or link(*args))
    monkeypatch.setenv("TABLERULES_CACHE", str(tmp_path / "cache"))

    def links(extra=0, factor=1, options=None, seats="random"):
        (tmp_path / "ours.yaml").write_text(GAME % extra, encoding="utf-8")
        (tmp_path / "acme.py").write_text(PLUGIN % factor, encoding="utf-8")
        game = tablerules.load(tmp_path / "ours.yaml", options=options, plugins=[tmp_path / "acme.py"])
        calls.clear()
        native, python = (simulate(game, games=8, seats=seats, jobs=1, engine=each) for each in ("native", "python"))
        assert (native["timing"]["engine"], native["timing"]["replayed"]) == ("native", 0)
        assert native | {"timing": None} == python | {"timing": None}
        return bool(calls)

    return links


@pytest.mark.slow
def test_it_goes_by_the_rules_the_options_and_the_plugins_code(links):
    changes = [{}, {"extra": 1}, {"factor": 2}, {"options": {"bonus": 1}}, {"seats": "mcts:5"}]
    assert [links(**each) for each in changes * 2] == [True] * 5 + [False] * 5


def flip_a_bit(file, monkeypatch):
    data = bytearray(file.read_bytes())
    data[len(data) // 3] ^= 1
    file.write_bytes(data)


def open_the_folder_to_others(file, monkeypatch):
    file.parent.chmod(0o777)


def move_to_another_processor(file, monkeypatch):
    import wasmtime

    deserialize = wasmtime.Module.deserialize
    monkeypatch.setattr(wasmtime.Module, "deserialize", lambda engine, code: deserialize(engine, code[:100]))


@pytest.mark.slow(but=["flip_a_bit"])
@pytest.mark.skipif(sys.platform == "win32", reason="modes")
@pytest.mark.parametrize("harm", [flip_a_bit, open_the_folder_to_others, move_to_another_processor])
def test_what_cannot_be_trusted_is_compiled_again(links, tmp_path, monkeypatch, harm):
    assert [links(), links()] == [True, False]
    harm(*(tmp_path / "cache" / "compiled").iterdir(), monkeypatch)
    assert links()


@pytest.mark.slow
def test_another_process_neither_translates_nor_compiles(tmp_path, monkeypatch):
    """It has loaded another game first, and so has numbered its locals otherwise."""
    monkeypatch.setenv("TABLERULES_CACHE", str(tmp_path))
    run = "print(lab.simulate('crazy-eights', games=20, seats='random', seed=1, jobs=1, engine='native')['mean_moves'])"
    barred = "tablerules.load('pig'); executable.link = executable._compiled = None"
    start = "import tablerules; from tablerules import lab; from tablerules._wasm import executable"
    first, second = (subprocess.check_output([sys.executable, "-c", f"{start}; {x}; {run}"]) for x in ("0", barred))
    assert first == second


def test_an_inventory_tells_contents_and_sharing_apart():
    shared = [1]
    roots = [(1,), (True,), ("1",), ([1], [1]), (shared, shared), ({1: 2},), ({2: 1},), ({1, 2},), ((1, 2),), ((1,), 2)]
    assert len({Inventory(*each).digest for each in roots}) == len(roots)
    assert Inventory([1], {"a", "b"}).digest == Inventory([1], {"b", "a"}).digest
    assert (Inventory(("a", [1])).is_whole, Inventory(("a", [object()])).is_whole) == (True, False)
