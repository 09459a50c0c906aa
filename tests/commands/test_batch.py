"""Ctrl-C, and workers that die."""

import os
import signal
import subprocess
import time

import pytest
from support import COMMAND, dominoes, posix_only, puzzle

from nonosolve.commands.batch import run_batch
from nonosolve.workers import WorkerDied


def square_or_die(number, _threads):
    if number == 3:
        os._exit(9)
    time.sleep(0.2 if number == 0 else 0)
    return number * number


def test_a_worker_that_dies_costs_one_item_and_order_is_kept():
    results = [result for _, result in run_batch(square_or_die, range(8), workers=2)]
    assert isinstance(results.pop(3), WorkerDied)
    assert results == [0, 1, 4, 16, 25, 36, 49]


def test_a_batch_reads_only_so_far_ahead():
    items = iter(range(4, 10**9))
    batch = run_batch(square_or_die, items, workers=2)
    assert next(batch) == (4, 16)
    batch.close()
    assert next(items) < 1000


def threads_of(_item, threads):
    return os.getpid(), threads


def test_a_few_items_share_the_workers():
    results = {result for _, result in run_batch(threads_of, range(2), workers=70)}
    assert [threads for _, threads in results] == [35, 35]


def living_members(group):
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
    return [
        line for line in listing.splitlines() if line.split()[0] == str(group) and "Z" not in line
    ]


@posix_only("process groups")
@pytest.mark.parametrize("ending", [signal.SIGINT, getattr(signal, "SIGKILL", None)])
@pytest.mark.parametrize(("engine", "workers"), [("auto", 1), ("cpsat", 1), ("auto", 2)])
def test_an_interrupt_keeps_results_and_leaves_no_process(saved, tmp_path, engine, workers, ending):
    pack = tmp_path / saved("p.nonpack", [puzzle("1", "1"), dominoes(40), dominoes(41)])
    process = subprocess.Popen(
        [
            *COMMAND,
            "unique",
            pack,
            "--engine",
            engine,
            "--workers",
            str(workers),
            "--time-limit",
            "600",
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        assert ": unique" in process.stdout.readline()
        time.sleep(0.7)
        os.kill(process.pid, ending)
        if ending == signal.SIGINT:
            # As a terminal sends it, and an impatient user repeats it.
            os.killpg(process.pid, ending)
        rest, errors = process.communicate(timeout=30)
    finally:
        process.kill()
    if ending == signal.SIGINT:
        assert (process.returncode, rest, errors) == (130, "", "interrupted\n")
    for _ in range(100):
        if not living_members(process.pid):
            break
        time.sleep(0.05)
    assert not living_members(process.pid)


def test_python_exits_cleanly_under_an_unfinished_listing():
    program = """
from nonosolve import Puzzle, solutions
listing = solutions(Puzzle([[1]] * 6, [[1]] * 6), engine="cpsat")
print(len({next(listing) for _ in range(3)}))
"""
    done = subprocess.run([COMMAND[0], "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "3\n", "")
