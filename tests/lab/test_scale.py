"""One result, wherever and in whatever batches the games are played."""

import json
import multiprocessing
import os
import signal
import socket
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import tablerules
from tablerules import lab
from tablerules._apps.cli import cli
from tablerules._base.value_types import PLAYERS
from tablerules._compiler.checker.scope import Scope
from tablerules._compiler.loader.game import compiled
from tablerules.lab import _batches, _cluster
from tablerules.plugin import hookimpl
from tests.support.requirements import library, needs_libraries

RUN = {"games": 300, "seats": "sensible,random", "rotate": True, "seed": 5}


def compared(**flags):
    games = []
    result = lab.compare("thousands", "thousands+swap", each_game=games.append, **RUN | flags)
    del result["timing"]
    return result, games


@pytest.fixture(scope="module")
def alone():
    return compared()


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(_batches, "_LARGEST_BATCH", 7)


@pytest.fixture
def sent(monkeypatch, small_batches):
    """Makes a short run use other processes, and collects the batches sent to them."""
    found, submit, ready = [], _batches._WorkerPool.submit, _batches._WorkerPool.ready

    def once_ready(self):
        for each in self._started:
            each.exception()
        return ready(self)

    monkeypatch.setattr(_batches, "LONG_RUN_SECONDS", 0)
    monkeypatch.setattr(_batches._WorkerPool, "ready", once_ready)
    monkeypatch.setattr(_batches._WorkerPool, "submit", lambda *args: found.append(submit(*args)) or found[-1])
    return found


@pytest.mark.slow
def test_any_executor(alone, small_batches):
    with ThreadPoolExecutor(3) as pool:
        assert compared(executor=pool, jobs=3) == alone


@pytest.mark.slow
def test_other_processes_and_one_of_them_killed(alone, sent):
    others, killed = set(multiprocessing.active_children()), []

    def progress(done, total):
        if done > 200 and not killed:
            killed.append((set(multiprocessing.active_children()) - others).pop())
            killed[0].kill()

    assert compared(jobs=3, progress=progress) == alone
    assert killed
    assert any(not future.exception() for future in sent)
    assert set(multiprocessing.active_children()) == others


def test_a_game_that_cannot_be_sent_is_played_here(sent):
    logs = []

    class First:
        def choose(self, window, rng):
            logs.append(len(window.log()))
            return next(window.moves())

    class Plugin:
        @hookimpl
        def tablerules_bots(self):
            return {"first": lambda setting: First()}

    game = tablerules.load("kuhn-poker", plugins=[Plugin()])
    assert lab.simulate(game, games=200, seats="first,random", jobs=2)["games"] == 200
    assert len(logs) >= 200
    assert min(logs) > 0
    assert not sent


def test_ctrl_c_gives_exactly_the_games_so_far():
    games = []

    def each_game(record):
        games.append(record)
        if len(games) == 30:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(lab.Interrupted) as stop:
        lab.simulate("pig", games=10**8, each_game=each_game)
    whole = lab.simulate("pig", games=len(games))
    assert stop.value.result == whole | {"interrupted": True, "timing": stop.value.result["timing"]}


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(_batches, "_LARGEST_BATCH", 100)
    game, peaks = tablerules.load("kuhn-poker"), []
    for games in (500, 500, 5000):
        tracemalloc.start()
        lab.simulate(game, games=games, seats="random", each_game=lambda record: None)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 200_000


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(alone, small_batches):
    distributed, psutil = library("distributed"), library("psutil")
    here = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    here |= {"worker_dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **here) as cluster:
        with distributed.Client(cluster, set_as_default=False) as client:
            workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]

        def progress(done, total):
            if done > 100 and len(workers) == 2:
                workers.pop().kill()

        with _cluster.connected(cluster.scheduler_address, [tablerules.load("pig")]) as (executor, jobs):
            assert compared(executor=executor, jobs=jobs, progress=progress) == alone
        assert (jobs, len(workers)) == (2, 1)
        run = CliRunner().invoke(
            cli, ["simulate", "pig", "--games=50", "--json", "--cluster", cluster.scheduler_address]
        )
    assert json.loads(run.stdout)["seats"] == lab.simulate("pig", games=50)["seats"]


def test_a_cluster_that_is_not_there(monkeypatch):
    needs_libraries("distributed")
    monkeypatch.setattr(_cluster, "PATIENCE_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        run = CliRunner().invoke(cli, ["simulate", "pig", "--cluster", f"tcp://127.0.0.1:{deaf.getsockname()[1]}"])
    assert run.exit_code == 2
    assert "no Dask scheduler answers" in run.stderr


def test_threads_can_ask_at_once_who_leads(monkeypatch):
    """The first thread is held in the middle of its formula until the second has had time to begin."""
    standings = compiled(tablerules.load("pig")).formulas.standings
    leaders = standings._leaders
    monkeypatch.setattr(standings, "_leaders", lambda *given: time.sleep(0.05) or leaders(*given))
    with ThreadPoolExecutor(2) as threads:
        assert [each.type for each in threads.map(standings.leaders, [Scope(), Scope()])] == [PLAYERS] * 2
