"""The comparison runs, and its checks can fail. Speed is not tested."""

import subprocess
import sys

from support import SAMPLES, posix_only

pytestmark = posix_only("fork and wait4, to measure a process")
COMPARE = [sys.executable, SAMPLES.parent / "benchmarks/compare.py"]


def test_the_baseline_agrees_on_colour_givens_and_faults():
    paths = [SAMPLES / name for name in ("flower.non", "smiley.json", "faulty")]
    table = subprocess.run([*COMPARE, *paths], capture_output=True, text=True, check=True).stdout
    answers = [line.split(" | ")[1] for line in table.splitlines()[4:-1]]
    assert answers == ["unique", "unique", "multiple", "unsolvable"]


def test_a_wrong_answer_stops_the_run(tmp_path):
    liar = tmp_path / "liar"
    liar.write_text("#!/bin/sh\necho multiple\n")
    liar.chmod(0o755)
    arguments = [SAMPLES / "heart.non", "--no-baseline", "--pbnsolve", liar]
    run = subprocess.run([*COMPARE, *arguments], capture_output=True, text=True)
    assert run.returncode == 1 and "a wrong answer" in run.stderr
