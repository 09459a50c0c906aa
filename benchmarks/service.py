"""Plain checks over loopback, with the service idle and then with its search pool full.

    python benchmarks/service.py [--checks N] [--size N] [--workers N]

One client sends checks in turn over one connection, and shares the machine with the service.
The exit code is 1 if the 99th percentile grows tenfold or more.
"""

import argparse
import json
import random
import re
import signal
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from typing import Any

from nonosolve import Puzzle
from nonosolve.options import available_cores

QUEUE = 2
SEARCH_SECONDS = 600
MOST_RATIO = 10


def noise(size: int, density: float) -> tuple[dict[str, Any], list[str]]:
    chance, weights = random.Random(size), [density, 1 - density]
    grid = ["".join(chance.choices("#.", weights, k=size)) for _ in range(size)]
    puzzle = Puzzle.from_grid(grid)
    return {"rows": puzzle.rows, "columns": puzzle.columns}, grid


def call(connection: HTTPConnection, route: str, body: bytes | None = None) -> dict[str, Any]:
    connection.request("POST" if body else "GET", f"/v1/{route}", body)
    answer: dict[str, Any] = json.load(connection.getresponse())
    return answer


def time_checks(connection: HTTPConnection, body: bytes, checks: int) -> list[float]:
    seconds = []
    for _ in range(checks):
        started = time.perf_counter()
        answer = call(connection, "check", body)
        seconds.append(time.perf_counter() - started)
        if answer["status"] != "valid":
            sys.exit(f"a check went wrong: {answer}")
    return seconds


def report(label: str, seconds: list[float]) -> float:
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[98]
    print(
        f"{label:<10} median {statistics.median(seconds) * 1000:6.2f} ms"
        f"   p99 {p99 * 1000:6.2f} ms   {len(seconds) / sum(seconds):6,.0f} checks/s"
    )
    return p99


def require_full(connection: HTTPConnection, workers: int) -> None:
    health = call(connection, "health")
    if (health["running"], health["waiting"]) != (workers, QUEUE):
        sys.exit(f"the pool is not full: {health}")


def measure(port: int, checks: int, size: int, workers: int) -> float:
    puzzle, grid = noise(size, 0.5)
    check = json.dumps({"puzzle": puzzle, "grid": grid}).encode()
    search = json.dumps({"puzzle": noise(60, 0.3)[0], "time_limit": SEARCH_SECONDS}).encode()
    with ExitStack() as stack:

        def connect() -> HTTPConnection:
            return stack.enter_context(closing(HTTPConnection("127.0.0.1", port, timeout=30)))

        client = connect()
        time_checks(client, check, 100)
        idle = report("idle", time_checks(client, check, checks))
        for _ in range(workers + QUEUE):
            connect().request("POST", "/v1/count", search)
        time.sleep(3)  # for every worker to start and get into its search
        require_full(client, workers)
        busy = time_checks(client, check, checks)
        require_full(client, workers)
        return report("pool full", busy) / idle


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--checks", type=int, default=5000)
    parser.add_argument("--size", type=int, default=25, help="cells a side of the checked grid")
    parser.add_argument("--workers", type=int, default=available_cores())
    options = parser.parse_args()
    flags = f"--port 0 --workers {options.workers} --queue {QUEUE} --time-limit {SEARCH_SECONDS}"
    command = [sys.executable, "-m", "nonosolve", "serve", *flags.split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
        try:
            assert service.stderr
            announcement = service.stderr.readline()
            if not (port := re.search(r"127\.0\.0\.1:(\d+)", announcement)):
                sys.exit(f"the service did not start: {announcement}")
            print(f"{options.checks:,} checks of {options.size}x{options.size} each way")
            ratio = measure(int(port[1]), options.checks, options.size, options.workers)
        finally:
            service.send_signal(signal.SIGINT)
    print(f"p99 with {options.workers} searches running is {ratio:.1f} times the idle one")
    return int(ratio >= MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
