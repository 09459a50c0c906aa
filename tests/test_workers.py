"""Native code that crashes or hangs costs only its own job."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
from support import posix_only

from nonosolve import OutOfTime
from nonosolve.options import Deadline
from nonosolve.workers import WorkerDied, isolated

SVG = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{}</svg>"
CIRCLE = "<circle cx='50' cy='50' r='40' filter='url(#f)'/>"
SLOW = "<filter id='f'><feTurbulence baseFrequency='.05'/><feMorphology radius='40'/></filter>"


def never():
    pass


def test_a_result_and_an_error_come_back_whatever_is_printed():
    assert isolated(partial(os.write, 1, b"noise"), never) == 5
    with pytest.raises(ZeroDivisionError):
        isolated(partial(divmod, 1, 0), never)
    with pytest.raises(WorkerDied, match="7"):
        isolated(partial(os._exit, 7), never)


def test_the_check_ends_a_call_that_would_not_end():
    with pytest.raises(OutOfTime):
        isolated(partial(time.sleep, 3600), Deadline(0.1).check)


def test_a_bad_svg_costs_only_its_own_picture(cli, saved):
    saved("in/a.svg", SVG.format("<g>" * 900 + CIRCLE + "</g>" * 900))
    saved("in/b.svg", SVG.format(SLOW + CIRCLE))
    saved("in/c.svg", SVG.format("<circle cx='50' cy='50' r='40'/>"))
    run = cli("make", "in", "-o", "out/", "--size", 9, "--time-limit", 3, "--json")
    deep, slow, sound = run.records
    assert (deep["status"], slow["status"]) == ("error", "failed")
    assert "nested 902 deep" in deep["message"] and "time limit" in slow["reason"]
    assert list(Path("out").iterdir()) == [Path(sound["output"])]


@posix_only("signals and process groups")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_a_caller_that_is_stopped(stop):
    # The sum holds the interpreter's lock, as some native code does.
    script = """
import functools, nonosolve.workers
nonosolve.workers.isolated(functools.partial(sum, range(10**15)), lambda: print(flush=True))
"""
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script], start_new_session=True, **quiet) as run:
        for _ in range(10):
            assert run.stdout.readline()
        run.send_signal(getattr(signal, stop))
        run.wait(20)
    ends = time.monotonic() + 20
    while running_in_group(run.pid):
        assert time.monotonic() < ends
        time.sleep(0.05)


def running_in_group(group):
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
    rows = map(str.split, listing.splitlines())
    return [state for own, state in rows if int(own) == group and not state.startswith("Z")]
