"""Calls on a large model where memory is short."""

import subprocess
import sys
from pathlib import Path

import pytest

SWEEP = Path(__file__).parents[3] / "benches/memory.py"
CALLS = "to_bytes from_bytes pickle save load weights complete trainer-save resume stack-load"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads its own size from /proc")
def test_under_any_cap_a_call_gives_its_result_or_the_size_that_does_not_fit():
    command = [sys.executable, SWEEP, "--step", "24", *CALLS.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    # Each of them needs a copy of the weights, so the tightest cap must have refused it.
    assert done.stdout.count("a result") == len(CALLS.split()) and " 0 MB" not in done.stdout
