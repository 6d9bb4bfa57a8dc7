"""A short seeded run of the fuzzer, in a process of its own since it caps its memory."""

import json
import subprocess
import sys

import pytest

from tests.support.paths import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the caps work only there")
def test_spoilt_saves_and_moves_are_taken_or_plainly_refused():
    command = [sys.executable, "-m", "tests.long.input_fuzzer", "1", "40"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert {"save opened", "save refused", "some moves taken"} <= set(json.loads(run.stdout))
