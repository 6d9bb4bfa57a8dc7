"""Another install of tablerules as a peer, given by its Python: its rates of play, and how soon its commands answer."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import bench_players

COMMANDS = ("--help", "list", "check hearts", "rules hearts", "simulate hearts --games 100 --jobs 1")


@contextmanager
def serving(python):
    """A function like `by_simulate`, of a match, that plays in a process of that Python."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-P", bench_players.__file__], **pipes) as process:

        def play(match, games, seed, seats, engine):
            print(match.ours, games, seed, seats, engine, file=process.stdin, flush=True)
            return tuple(map(float, process.stdout.readline().split()))

        yield play


def version_of(python):
    return subprocess.check_output([python, "-P", "-m", "tablerules", "--version"], text=True).split()[-1]


def start_up_table(peer, rounds):
    """All have their bytecode, as after `pip install`. A first run has an empty cache, and a later one the first's."""
    rows = [["processor time", "first run", "later runs"], ["---", "---:", "---:"]]
    if peer:
        rows = [
            [*rows[0], f"release {version_of(peer)}", "first run's gain", "later runs' gain"],
            [*rows[1], *["---:"] * 3],
        ]
    with TemporaryDirectory() as bytecode:
        for command in COMMANDS:
            times = [_one_round(peer, command, bytecode) for _ in range(rounds + 1)][1:]
            row = [f"`{command}`", *(f"{median(each):.2f} s" for each in zip(*times, strict=True))]
            gains = [f"**{median(each[2] / each[at] for each in times):.1f}x**" for at in (0, 1) if peer]
            rows.append(row + gains)
    return rows


def _one_round(peer, command, bytecode):
    with TemporaryDirectory() as home:
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        env |= {"TABLERULES_HOME": home, "TABLERULES_CACHE": str(Path(home, "cache"))}
        return [_seconds(python, command, home, env) for python in filter(None, [sys.executable] * 2 + [peer])]


def _seconds(python, command, folder, env):
    line = [os.path.abspath(python), "-m", "tablerules", *command.split()]  # noqa: PTH100 (it must not follow links)
    process = subprocess.Popen(line, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert not process.returncode, line
    return usage.ru_utime + usage.ru_stime
