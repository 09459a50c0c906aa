"""The time of `uniqueness` beside an earlier release's, as a geometric mean over puzzles.

    python proofs.py OTHER_PYTHON PATH...

Each puzzle is run as it is and transposed, with its goal hidden. Each process times a whole set.
"""

import argparse
import json
import subprocess
import sys
from statistics import geometric_mean

from measure import print_header, print_machine, print_row

_TIMER = """
import json, sys, time, nonosolve
workers, seed, limit, *paths = sys.argv[1:]
settings = dict(workers=int(workers), seed=int(seed), time_limit=float(limit))
for puzzle in (own for path in paths for own in nonosolve.load_all(path)):
    for axes in (puzzle.rows, puzzle.columns), (puzzle.columns, puzzle.rows):
        turned, started = nonosolve.Puzzle(*axes, palette=puzzle.palette), time.perf_counter()
        found = nonosolve.uniqueness(turned, **settings)
        print(json.dumps([found.status, time.perf_counter() - started]))
"""
_LEAST_SECONDS = 0.005  # below this, a ratio is noise


def timed(python: str, *arguments: object) -> list[tuple[str, float]]:
    command = [python, "-P", "-c", _TIMER, *map(str, arguments)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [tuple(json.loads(line)) for line in output.splitlines()]


def main(arguments: argparse.Namespace) -> None:
    print_machine()
    print_header("Workers", "Answer", "Runs", "Ours, s", "Other, s", "Speed-up")
    for workers in arguments.workers:
        groups: dict[str, list[tuple[float, float]]] = {}
        for seed in range(arguments.seeds):
            settings = workers, seed, arguments.time_limit, *arguments.paths
            runs = (timed(python, *settings) for python in (sys.executable, arguments.other))
            for (status, ours), (other, theirs) in zip(*runs, strict=True):
                answer, *contrary = {status, other} - {"unknown"} or {"unknown"}
                if contrary:
                    raise SystemExit(f"the verdicts differ: {status} and {other}")
                groups.setdefault(answer, []).append((ours, theirs))
        for answer, pairs in groups.items():
            ratios = (max(b, _LEAST_SECONDS) / max(a, _LEAST_SECONDS) for a, b in pairs)
            totals = (f"{sum(times):.1f}" for times in zip(*pairs, strict=True))
            print_row([workers, answer, len(pairs), *totals, f"{geometric_mean(ratios):.2f}"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the Python that has the other release")
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--time-limit", type=float, default=20, help="a time-out counts as this")
    main(parser.parse_args())
