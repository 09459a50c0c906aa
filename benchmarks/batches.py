"""Whole runs beside another version: a folder of ordinary puzzles, and tournament files."""

import argparse
import json
import random
import tempfile
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from statistics import median

from generate import picture
from measure import NONOSOLVE, measure, print_header, print_machine, print_row

import nonosolve


def line_solvable(seed):
    chance = random.Random(seed)
    rows = picture("blobs", chance.randint(20, 50), chance.randint(20, 50), seed, 1)
    puzzle = nonosolve.Puzzle.from_grid(
        [row.translate({35: 46, 46: 35}) for row in rows], title=str(seed)
    )
    result = nonosolve.uniqueness(puzzle, time_limit=0.02, workers=1)
    return puzzle if result.logic == "line" else None


def fill(folder, puzzles):
    """Each picture serves in four mirror images, since finding them is slow."""
    for at, puzzle in enumerate(islice(filter(None, map(line_solvable, count())), puzzles // 4)):
        for turn in range(4):
            rows = [row[:: 1 - turn % 2 * 2] for row in puzzle.goal][:: 1 - turn // 2 * 2]
            nonosolve.dump(
                replace(nonosolve.Puzzle.from_grid(rows, title=puzzle.title), goal=None),
                folder / f"{at}-{turn}.non",
            )


def tournaments(release, files):
    print_header(
        "Seed", "nonosolve s", "slowest ÷ median", "release s", "slowest ÷ median", "ratio"
    )
    for seed in range(3):
        cells, totals = [], []
        for program in (NONOSOLVE, [release]):
            run = measure([*program, "solve", "--json", "--workers", 1, "--seed", seed, *files])
            times = [json.loads(line)["seconds"] for line in run.output.splitlines()]
            cells += [f"{run.seconds:.1f}", f"{max(times) / median(times):.0f}"]
            totals.append(run.seconds)
        print_row([seed, *cells, f"{totals[1] / totals[0]:.2f}"])


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", metavar="PROGRAM", help="another version's nonosolve")
    parser.add_argument("--folder", type=Path, help="puzzles of your own, or where to keep these")
    parser.add_argument("--tournament", nargs="+", metavar="FILE")
    arguments = parser.parse_args()
    if arguments.tournament:
        print_machine()
        tournaments(arguments.release, arguments.tournament)
        return
    folder = arguments.folder or folder
    if not any(folder.iterdir()):
        fill(folder, 5000)
    print_machine()
    print_header("Command", "nonosolve s", "MB", "release s", "MB", "ratio")
    for command in (["unique", "--json"], ["unique"], ["solve", "--json"]):
        words = [*command, "--workers", 1, folder]
        pairs = [
            (measure([*NONOSOLVE, *words]), measure([arguments.release, *words])) for _ in range(3)
        ]
        if any(ours.errors != theirs.errors for ours, theirs in pairs):
            raise SystemExit("the two versions count different verdicts")
        cells = [
            (median(run.seconds for run in runs), runs[0].megabytes)
            for runs in zip(*pairs, strict=True)
        ]
        print_row(
            [
                " ".join(command),
                *(f"{n:.1f}" for pair in cells for n in pair),
                f"{cells[1][0] / cells[0][0]:.2f}",
            ]
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
