"""What the benchmarks share: timing a command, naming the machine, and printing a table."""

import os
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter


def run(*words, processor=False):
    """Its output, whether it succeeded, its seconds and its megabytes. `processor` time is all its processes'."""
    with TemporaryDirectory() as home, TemporaryFile("w+", encoding="utf-8") as output:
        began = perf_counter()
        command, env = [sys.executable, "-m", "tablerules", *words], os.environ | {"TABLERULES_HOME": home}
        process = subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        output.seek(0)
        seconds = usage.ru_utime + usage.ru_stime if processor else perf_counter() - began
        return output.read(), not status, seconds, usage.ru_maxrss / 1024


def hardware():
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    chip = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())
    return (
        f"Measured on {chip}, {os.cpu_count()} cores, {platform.system()}, with Python {platform.python_version()} "
        f"and OpenSpiel {version('open_spiel')}."
    )


def markdown(rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
