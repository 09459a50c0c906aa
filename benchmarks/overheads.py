"""Start-up against a bare interpreter, and validation against a plain groupby loop."""

import argparse
import shutil
import sys
import timeit
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from statistics import median

from generate import picture
from measure import NONOSOLVE, SAMPLES, measure, print_header, print_machine, print_row

import nonosolve


def groupby_loop(matrix: list[list[int]], rows: list[list[int]], columns: list[list[int]]) -> bool:
    for lines, clues in ((matrix, rows), (zip(*matrix, strict=True), columns)):
        for line, clue in zip(lines, clues, strict=True):
            if [len(list(run)) for value, run in groupby(line) if value == 0] != clue:
                return False
    return True


def best(action: Callable[..., object], *arguments: object) -> float:
    timer = timeit.Timer(lambda: action(*arguments))
    number = timer.autorange()[0]
    return min(timer.repeat(5, number)) / number


def start_up() -> None:
    script = shutil.which("nonosolve", path=Path(sys.executable).parent)
    solve = [*([script] if script else NONOSOLVE), "solve", SAMPLES / "cat.non"]
    pairs = [(measure([sys.executable, "-c", "pass"]), measure(solve)) for _ in range(31)]
    bare, ours = (median(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    imports = measure([sys.executable, "-X", "importtime", *NONOSOLVE[1:], *solve[-2:]]).errors
    print_header("Whole process, 20×20", "python -c pass", "Ratio", "Peak MB", "Imports OR-Tools")
    times = [f"{1000 * ours:.0f} ms", f"{1000 * bare:.0f} ms", f"{ours / bare:.1f}"]
    print_row([*times, f"{pairs[0][1].megabytes:.0f}", "ortools" in imports])


def validation() -> None:
    print_header("Grid", "validate_nonogram ÷ groupby", "check ÷ groupby")
    for side in (10, 30, 100, 1000):
        for kind in ("noise", "blobs"):
            rows = picture(kind, side, side, seed=0)
            puzzle = nonosolve.Puzzle.from_grid(rows)
            matrix = [[int(cell == ".") for cell in row] for row in rows]
            arguments = (matrix, [*map(list, puzzle.rows)], [*map(list, puzzle.columns)])
            assert nonosolve.validate_nonogram(*arguments) and groupby_loop(*arguments)
            plain = best(groupby_loop, *arguments)
            times = (
                best(nonosolve.validate_nonogram, *arguments),
                best(nonosolve.check, puzzle, rows),
            )
            print_row([f"{side}×{side} {kind}", *(f"{time / plain:.2f}" for time in times)])


def large(path: str, pbnsolve: str) -> None:
    """Reading, solving, checking and drawing, against pbnsolve's whole run."""
    tiny = SAMPLES / "heart.non"
    commands = {"nonosolve": [*NONOSOLVE, "solve"], "pbnsolve": [pbnsolve, "-u", "-b"]}
    times = [
        median(measure([*run, path]).seconds - measure([*run, tiny]).seconds for _ in range(15))
        for run in commands.values()
    ]
    print_header("Less a run on a tiny puzzle", *commands, "Ratio")
    print_row(
        [Path(path).stem, *(f"{1000 * t:.0f} ms" for t in times), f"{times[0] / times[1]:.2f}"]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", nargs=2, metavar=("PUZZLE", "PBNSOLVE"), help=large.__doc__)
    options = parser.parse_args()
    print_machine()
    start_up()
    validation()
    if options.large:
        large(*options.large)
