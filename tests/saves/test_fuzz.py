"""A short seeded run of the fuzzer, in a process of its own since it caps its memory."""

import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the caps work only there")
def test_spoilt_saves_and_moves_are_taken_or_plainly_refused():
    script = Path(__file__).with_name("input_fuzzer.py")
    run = subprocess.run([sys.executable, script, "1", "40"], capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert {"save opened", "save refused", "some moves taken"} <= set(json.loads(run.stdout))
