"""Running a program once and measuring it, and printing tables."""

import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

NONOSOLVE = [sys.executable, "-m", "nonosolve"]
SAMPLES = Path(__file__).parent.parent / "puzzles"

# A child's peak memory starts from its parent's, so a bare interpreter does the launching.
_LAUNCHER = """
import os, signal, sys, time
report, limit, *command = sys.argv[1:]
started = time.perf_counter()
child = os.posix_spawnp(command[0], command, os.environ)
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.setitimer(signal.ITIMER_REAL, float(limit))
usage = os.wait4(child, 0)[2]
print(time.perf_counter() - started, usage.ru_maxrss, file=open(report, "w"))
"""


@dataclass(frozen=True)
class Measured:
    output: str
    errors: str
    seconds: float
    megabytes: float
    timed_out: bool


def measure(command: Sequence[object], limit: float = 3600) -> Measured:
    with tempfile.NamedTemporaryFile("r") as report:
        launcher = [sys.executable, "-S", "-I", "-c", _LAUNCHER, report.name, str(limit)]
        done = subprocess.run([*launcher, *map(str, command)], capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"cannot run {command[0]}: {done.stderr.splitlines()[-1]}")
        seconds, peak = map(float, report.read().split())
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(done.stdout, done.stderr, seconds, megabytes, seconds >= limit)


def print_row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(titles)
    print_row(["---"] * len(titles))


def print_machine() -> None:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    version = measure([*NONOSOLVE, "--version"]).output.strip()
    processor = names[0] if names else platform.processor()
    print(f"{version}; Python {platform.python_version()}; {processor}; {os.cpu_count()} cores")
