"""The grade's order against a game's own, and the cost of a hint and of a grade.

    python reasons.py [LEVELS]

LEVELS is the folder data/Levels/mariopicross of github.com/Niehztog/php-nonogram.
"""

import sys
import tempfile
from bisect import bisect_left, bisect_right
from functools import partial
from pathlib import Path
from statistics import correlation, median
from timeit import timeit

from measure import NONOSOLVE, measure, print_header, print_machine, print_row

import nonosolve
from nonosolve import Grid, Puzzle


def rank_correlation(folder: Path) -> float:
    """Spearman's, with the places of the 128 levels of the courses Kinoko and Star."""
    paths = [
        path for course in ("kinoko", "star") for path in sorted(folder.glob(f"{course}*.dat"))
    ]
    matrices = ([list(map(int, row)) for row in path.read_text().split()] for path in paths)
    puzzles = [Puzzle.from_grid(Grid.from_matrix(matrix, black=1)) for matrix in matrices]
    found = [result.difficulty for result in nonosolve.audit(puzzles)]
    ordered = sorted(found)
    ranks = [bisect_left(ordered, own) + bisect_right(ordered, own) for own in found]
    return correlation(ranks, range(len(ranks)))


def hint_seconds() -> list[float]:
    """Of a hint at each tenth step of three 50x50 puzzles."""
    seconds = []
    for made in nonosolve.generate(50, count=3):
        rows = [["?"] * 50 for _ in range(50)]
        for number, step in enumerate(nonosolve.explain(made.puzzle).steps):
            if number % 10 == 0:
                ask = partial(nonosolve.hint, made.puzzle, list(map("".join, rows)))
                seconds.append(timeit(ask, number=1))  # without a sweep of this script's garbage
            for row, column, value in step.cells:
                rows[row][column] = value
    return seconds


def audit_ratio(folder: Path) -> float:
    path = folder / "pack.jsonl"
    nonosolve.dump([made.puzzle for made in nonosolve.generate(20, count=1000)], path)
    audit, unique = (
        min(measure([*NONOSOLVE, name, path, "--json", "--workers", 1]).seconds for _ in range(3))
        for name in ("audit", "unique")
    )
    return audit / unique


if __name__ == "__main__":
    print_machine()
    print_header("Measure", "Value", "Target")
    for levels in sys.argv[1:]:
        print_row(["Rank correlation", f"{rank_correlation(Path(levels)):.3f}", "0.72 or more"])
    times = hint_seconds()
    print_row(["Hint", f"{median(times) * 1e3:.0f} ms, at most {max(times) * 1e3:.0f}", "50 ms"])
    with tempfile.TemporaryDirectory() as scratch:
        print_row(["audit against unique", f"{audit_ratio(Path(scratch)):.2f}", "3 or less"])
