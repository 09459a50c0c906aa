"""Counting, hard puzzles over several seeds, a batch on two workers, and memory in a long batch."""

import argparse
import json
import math
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from generate import generated, switches
from measure import NONOSOLVE, measure, print_header, print_machine, print_row

import nonosolve


def counting() -> None:
    cases = {
        "40 switches in a lattice": (switches(8, 5), 2**40),
        "12×12, every clue 1": (nonosolve.Puzzle([[1]] * 12, [[1]] * 12), math.factorial(12)),
    }
    print_header("Counting", "Count", "Seconds")
    for name, (puzzle, expected) in cases.items():
        started = time.perf_counter()
        result = nonosolve.count(puzzle, workers=1)
        assert result.exact and result.count == expected, result
        print_row([name, f"{result.count:,}", f"{time.perf_counter() - started:.3f}"])


def seeds(paths: list[str], scratch: Path) -> None:
    print_header("Puzzle", *(f"Seed {seed}" for seed in range(5)), "Peak MB")
    for path in paths:
        puzzle = replace(nonosolve.load(path), goal=None)
        nonosolve.dump(puzzle, scratch / "blank.json")
        command = [*NONOSOLVE, "unique", scratch / "blank.json", "--json", "--workers", 1]
        runs = [measure([*command, "--seed", seed]) for seed in range(5)]
        records = [json.loads(run.output) for run in runs]
        assert all(nonosolve.check(puzzle, grid) for r in records for grid in r["solutions"])
        cells = [f"{record['status']}, {record['seconds']:.2f} s" for record in records]
        print_row([Path(path).stem, *cells, f"{max(run.megabytes for run in runs):.0f}"])


def workers(path: Path) -> None:
    runs = [measure([*NONOSOLVE, "solve", path, "--json", "--workers", n]) for n in (1, 2)]
    solved = [run.output.count('"solved"') for run in runs]
    print_header("Batch", "Solved", "1 worker", "2 workers", "Speed-up")
    times = [f"{run.seconds:.1f} s" for run in runs]
    print_row([path.stem, min(solved), *times, f"{runs[0].seconds / runs[1].seconds:.2f}"])


def memory(scratch: Path) -> None:
    print_header("Puzzles in a folder", "unique, peak MB", "audit, peak MB")
    folder = scratch / "batch"
    folder.mkdir()
    for size in (1_000, 10_000):
        for seed in range(len(list(folder.iterdir())), size):
            text = nonosolve.dumps(generated("blobs", 15, 15, seed))
            (folder / f"{seed}.non").write_text(str(text))
        runs = [measure([*NONOSOLVE, command, folder, "--json"]) for command in ("unique", "audit")]
        assert all(len(run.output.splitlines()) == size for run in runs)
        print_row([f"{size:,}", *(f"{run.megabytes:.1f}" for run in runs)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hard", nargs="*", default=[], metavar="PUZZLE", help="try five seeds")
    parser.add_argument("--batch", type=Path, metavar="FILE", help="default: generated 25x25 noise")
    options = parser.parse_args()
    print_machine()
    counting()
    with tempfile.TemporaryDirectory() as temporary:
        if options.hard:
            seeds(options.hard, Path(temporary))
        if not options.batch:
            options.batch = Path(temporary) / "noise.nonpack"
            nonosolve.dump((generated("noise", 25, 25, seed) for seed in range(500)), options.batch)
        workers(options.batch)
        memory(Path(temporary))
