"""Whatever a signal's handler raises ends a run, and comes out as it was raised, wherever the run has got to."""

import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tablerules import lab
from tablerules._wasm import host
from tablerules.plugin import Step
from tests.support.both_engines import simulated
from tests.support.plugin_kit import Plugin, load_text

pytestmark = pytest.mark.needs("wasmtime")

GAME = """
game: rolls
players: 1
table: {die: {dice: d6}}
phases:
  game: [use: acme.rolls, {turns: turn, times: 1}]
  turn: [ask: me]
moves:
  keep: {during: turn, do: []}
score: die
winner: highest
"""


class Rolls(Step):
    """Once it is `armed`, it is signalled in its twentieth call from then, where it would swallow any `Exception`."""

    armed = []

    def run(self, table):
        table.roll("die")
        if self.armed and self.armed.pop():
            with suppress(Exception):
                signal.raise_signal(signal.SIGTERM)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_text(GAME, tmp_path_factory.mktemp("game"), Plugin(rolls=Rolls()))


@pytest.fixture(params=[TimeoutError("too slow"), SystemExit(3), KeyboardInterrupt()], ids=repr)
def error(request):
    """What the handler of SIGTERM raises. The run must leave that handler in place."""

    def handler(*_):
        raise request.param

    before = signal.signal(signal.SIGTERM, handler)
    yield request.param
    assert signal.signal(signal.SIGTERM, before) is handler


def check_that_it_ends_by(error, game, engine):
    with pytest.raises(type(error)) as raised:
        lab.simulate(game, games=99, seats="random", engine=engine, jobs=1)
    # The lab gives the games played so far with an interrupt of its own.
    assert raised.value is error or isinstance(error, KeyboardInterrupt)
    assert simulated(game, games=9, seats="random")[1]["replayed"] == 0


@pytest.mark.parametrize("engine", ["native", "python"])
def test_inside_a_plugin(game, error, engine):
    Rolls.armed[:] = [True] + [False] * 19
    check_that_it_ends_by(error, game, engine)


def test_just_as_native_code_calls_python(game, error, monkeypatch):
    answer, times = host.NativeCall.answer, [True] + [False] * 19

    def signalled(call):
        """Raised here, the exception would be dropped by ctypes, or be taken for a trap."""
        if times and times.pop():
            try:
                signal.raise_signal(signal.SIGTERM)
            except BaseException:
                times.clear()
        answer(call)

    monkeypatch.setattr(host.NativeCall, "answer", signalled)
    check_that_it_ends_by(error, game, "native")


@pytest.mark.slow
def test_traps_are_survived_whenever_faulthandler_is_turned_on_or_off(tmp_path):
    program = (
        "import faulthandler, tablerules, tablerules.lab\n"
        "rule = 'triggers: {big: {after: hold, do: [set: me.banked *= 10000000000 * 10000000000]}}'\n"
        "open('big.yaml', 'w').write('format: 1\\nvariant: big\\nof: pig\\n' + rule)\n"
        "game = tablerules.load('big.yaml')\n"
        "for turn in [faulthandler.enable, faulthandler.disable] * 2:\n"
        "    turn()\n"
        "    print(tablerules.lab.simulate(game, games=1, engine='native')['timing']['replayed'], end='')"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("1111", "")
