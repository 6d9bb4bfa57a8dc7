"""The native engine among flags, processes, threads and interrupts."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import tablerules
from tablerules import lab
from tablerules._apps.cli import cli
from tablerules.lab import _batches

pytestmark = pytest.mark.needs("wasmtime")

SLOW = """
format: 1
variant: slow
of: pig
triggers:
  slow: {after: hold, do: [{set: me.banked = 0 * sum(x for x in 1 to 90000)}]}
"""


def printed(*words):
    result = CliRunner().invoke(cli, words)
    return json.loads(result.stdout) if result.exit_code == 0 else result.stderr


def test_the_flag_chooses_and_only_the_timing_tells():
    flags = {"python": ["--engine", "python"], "native": ["--engine", "native"], "auto": []}
    found = {name: printed("simulate", "pig", "--games", "40", "--json", *each) for name, each in flags.items()}
    assert [each.pop("timing")["engine"] for each in found.values()] == ["python", "native", "native"]
    assert found["python"] == found["native"] == found["auto"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("simulate pig --set target=5 --seats best --games 2", "the bot `best` runs only in Python"),
        ("solve kuhn-poker", "a game with secrets goes by its log"),
    ],
)
def test_native_refuses_where_auto_falls_back(command, reason):
    assert reason in printed(*command.split(), "--engine", "native")
    assert printed(*command.split(), "--json")["timing"]["replayed"] == 0


def test_an_engine_that_there_is_not():
    with pytest.raises(tablerules.RulesetError, match="must be auto, python or native, not 'fast'"):
        lab.simulate("pig", engine="fast")


@pytest.mark.slow
def test_other_processes_and_threads_run_natively(monkeypatch):
    game, settings = tablerules.load("pig"), {"games": 3000, "seats": "random"}
    alone = lab.simulate(game, engine="python", **settings)
    with ThreadPoolExecutor(3) as threads:
        results = [lab.simulate(game, executor=threads, jobs=3, **settings)]
    with _batches.ProcessPoolExecutor(1, _batches.multiprocessing.get_context("spawn")) as process:
        results.append(lab.simulate(game, executor=process, jobs=1, **settings))
    del alone["timing"]
    assert [(each.pop("timing")["engine"], each) for each in results] == [("native", alone)] * 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_process_that_is_forked_after_compiling_can_compile():
    program = (
        "import concurrent.futures as futures, multiprocessing, tablerules.lab as lab\n"
        "lab.simulate('pig', games=5)\n"
        "with futures.ProcessPoolExecutor(1, multiprocessing.get_context('fork')) as pool:\n"
        "    print(lab.simulate('kuhn-poker', games=5, executor=pool)['timing']['engine'])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True, timeout=30) == "native\n"


def test_ctrl_c_stops_a_game_that_is_inside(tmp_path):
    (tmp_path / "slow.yaml").write_text(SLOW, encoding="utf-8")
    program = (
        "import tablerules.lab, tablerules._wasm.executable as m\n"
        "enter = m._Instance._enter\n"
        "m._Instance._enter = lambda *args: (print(flush=True), enter(*args))[1]\n"
        "tablerules.lab.simulate('slow.yaml', games=1, engine='native')"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stdout=-1, stderr=-1, text=True) as process:
        assert process.stdout.readline() == process.stdout.readline() == "\n"
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        try:
            assert "Interrupted" in process.communicate(timeout=10)[1]
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the limit on address space is Linux's")
def test_where_there_is_no_room_for_its_memory_python_plays():
    program = (
        "import resource, tablerules.lab\n"
        "resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))\n"
        "print(tablerules.lab.simulate('pig', games=5)['timing']['engine'])\n"
        "tablerules.lab.simulate('pig', games=5, engine='native')"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert done.stdout == "python\n"
    assert "the system won't give WebAssembly its memory" in done.stderr
