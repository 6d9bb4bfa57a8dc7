"""A Dask cluster that is unfit, or fails, ends the run in plain words. Each is one process on the loopback."""

import json
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

import tablerules
from tablerules import lab
from tablerules._apps.cli import cli
from tablerules._apps.cli import lab as commands
from tablerules.lab import _cluster

pytestmark = pytest.mark.needs("distributed")

CLUSTER = """
import asyncio, sys
import distributed
{prelude}
async def main():
    here = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    async with distributed.Scheduler(**here) as scheduler, distributed.Worker(scheduler.address, nthreads=1, **here):
        print(scheduler.address, flush=True)
        await asyncio.sleep(120)
asyncio.run(main())
"""
PLUGIN = """
from tablerules.plugin import hookimpl
class First:
    def choose(self, window, rng):
        return window.random_move(rng)
@hookimpl
def tablerules_bots():
    return {"mine": lambda _: First()}
"""


@contextmanager
def cluster(folder, prelude=""):
    command = [sys.executable, "-c", CLUSTER.format(prelude=prelude)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


def simulate(address, *flags):
    return CliRunner().invoke(cli, ["simulate", "pig", "--json", "--cluster", address, *flags])


def test_a_worker_without_the_package_is_named(tmp_path, monkeypatch):
    prelude = "class Without:\n def find_spec(self, name, *_):\n  if name == 'tablerules':\n"
    prelude += "   raise ModuleNotFoundError(name=name)\nsys.meta_path.insert(0, Without())"
    with cluster(tmp_path, prelude) as (_, address):
        run = simulate(address, "--games=50")
        assert run.exit_code == 1
        assert run.stderr.startswith("the worker tcp://127.0.0.1:")
        assert "lacks the package `tablerules`" in run.stderr
        # To one that joins after the check, the same happens at its first batch.
        monkeypatch.setattr(_cluster._Cluster, "start", lambda *_: 1)
        assert "has joined the cluster lacks the package `tablerules`" in simulate(address, "--games=50").stderr


@pytest.mark.slow
def test_versions_and_plugins_are_compared(tmp_path, monkeypatch):
    plugin, kit = tmp_path / "mine.py", _cluster._kit
    plugin.write_text(PLUGIN, encoding="utf-8")
    flags = ["--games=5", "--seats=mine", f"--plugin={plugin}"]
    with cluster(tmp_path) as (_, address):
        assert json.loads(simulate(address, *flags).stdout)["games"] == 5
        monkeypatch.setattr(_cluster, "_kit", lambda spec: kit(spec) | {"tablerules": "99"})
        assert "and this computer has 99" in simulate(address, *flags).stderr
        monkeypatch.setattr(_cluster, "_kit", lambda spec: kit(spec) | {"mine": "(digest 0)"})
        assert "has mine (digest" in simulate(address, *flags).stderr
        assert simulate(address, "--games=5", f"--plugin={plugin}").exit_code == 0, "a plugin not in use may differ"


@pytest.mark.slow
def test_a_scheduler_that_dies_leaves_the_games_so_far(tmp_path, monkeypatch):
    with cluster(tmp_path) as (process, address):
        monkeypatch.setattr(commands._ProgressReporter, "__call__", lambda _, done, total: done > 20 and process.kill())
        monkeypatch.setattr(_cluster, "PATIENCE_SECONDS", 3)
        run = simulate(address, "--games=1000000")
    result = json.loads(run.stdout)
    assert (run.exit_code, result["interrupted"]) == (1, True)
    assert run.stderr.startswith(f"the Dask scheduler stopped answering, after {result['games']:,} games")
    assert result["seats"] == lab.simulate("pig", games=result["games"])["seats"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="a process can't be frozen there")
def test_a_scheduler_that_freezes_is_given_up(tmp_path, monkeypatch):
    game = tablerules.load("pig")
    with cluster(tmp_path) as (process, address), _cluster.connected(address, [game]) as (executor, jobs):
        monkeypatch.setattr(_cluster, "PATIENCE_SECONDS", 0.5)
        process.send_signal(signal.SIGSTOP)
        with pytest.raises(BrokenExecutor, match="stopped answering"):
            lab.simulate(game, games=100, executor=executor, jobs=jobs)
