"""Repair, typo search and audit."""

import argparse
import random
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from statistics import median

from generate import generated
from measure import NONOSOLVE, SAMPLES, measure, print_header, print_machine, print_row

import nonosolve
from nonosolve import Puzzle, Status


def pictures(smallest: int, largest: int) -> Iterator[Puzzle]:
    chance = random.Random(0)
    for seed in count():
        kind = chance.choice(["blobs", "blobs", "speckle", "patches"])
        size = chance.randint(smallest, largest), chance.randint(smallest, largest)
        yield generated(kind, *size, seed, smoothing=chance.randint(3, 8))


def is_line_solvable(puzzle: Puzzle) -> bool:
    return nonosolve.uniqueness(puzzle, time_limit=1, workers=1).logic == "line"


def timed_repair(puzzle: Puzzle) -> tuple[int | None, float]:
    """The cells changed, once the result has been proved again by CP-SAT alone, and the time."""
    started = time.perf_counter()
    result = nonosolve.repair(puzzle, workers=1)
    seconds = time.perf_counter() - started
    if result.puzzle is None:
        return None, seconds
    assert nonosolve.uniqueness(result.puzzle, engine="cpsat").status is Status.UNIQUE
    return len(result.edits), seconds


def repair_files(paths: list[str]) -> None:
    print_header("Puzzle", "Cells changed", "Of the grid", "Seconds")
    for path in paths:
        puzzle = nonosolve.load(path)
        changed, seconds = timed_repair(puzzle)
        share = f"{changed / (puzzle.width * puzzle.height):.1%}" if changed else "-"
        print_row(
            [Path(path).stem, "failed" if changed is None else changed, share, f"{seconds:.1f}"]
        )


def spotted(puzzle: Puzzle, chance: random.Random) -> Puzzle:
    """A drawing with a few diagonal pairs of dots, as in sparkles or thin slanting lines."""
    rows = [list(row) for row in puzzle.goal or ()]
    ink = next(iter(puzzle.palette), "#")
    for _ in range(chance.randint(3, 12)):
        y, x = chance.randrange(puzzle.height - 1), chance.randrange(puzzle.width - 1)
        if all(set(row[max(x - 1, 0) : x + 3]) == {"."} for row in rows[max(y - 1, 0) : y + 3]):
            rows[y][x] = rows[y + 1][x + 1] = ink
    return Puzzle.from_grid(["".join(row) for row in rows])


def repair_drawings() -> None:
    chance = random.Random(0)
    drawings = [p for p in map(nonosolve.load, sorted(SAMPLES.glob("*.non"))) if p.width >= 15]
    trials = (spotted(chance.choice(drawings), chance) for _ in count())
    audited = ((puzzle, nonosolve.audit(puzzle)[0]) for puzzle in trials)
    ambiguous = list(islice(((p, len(a.regions)) for p, a in audited if a.regions), 50))
    repairs = [timed_repair(puzzle) for puzzle, _ in ambiguous]
    small = sum(
        changed is not None and changed < 0.02 * puzzle.width * puzzle.height and seconds < 15
        for (puzzle, _), (changed, seconds) in zip(ambiguous, repairs, strict=True)
    )
    per_spot = sum(changed or 0 for changed, _ in repairs) / sum(spots for _, spots in ambiguous)
    print_header("Drawings", "Under 2% within 15 s", "Cells a region", "Slowest")
    print_row([len(ambiguous), small, f"{per_spot:.2f}", f"{max(s for _, s in repairs):.2f} s"])


def mistyped(clue: tuple, chance: random.Random) -> tuple:
    """One slip: a wrong digit, a missing number, an extra number or a reversed clue."""
    at = chance.randrange(len(clue))

    def resized(length: int) -> object:
        return length if isinstance(clue[at], int) else (length, clue[at][1])

    length = clue[at] if isinstance(clue[at], int) else clue[at][0]
    return chance.choice(
        [
            (*clue[:at], resized(length - length % 10 + chance.randint(1, 9)), *clue[at + 1 :]),
            (*clue[:at], *clue[at + 1 :]),
            (*clue[:at], resized(chance.randint(1, 5)), *clue[at:]),
            clue[::-1],
        ]
    )


def typos() -> None:
    chance = random.Random(0)
    ranks, times, minimal = [], [], 0
    for puzzle in islice(filter(is_line_solvable, pictures(15, 50)), 100):
        while True:
            axis = chance.choice(["row", "column"])
            clues = list(getattr(puzzle, f"{axis}s"))
            index = chance.choice([i for i, clue in enumerate(clues) if clue])
            truth, clues[index] = clues[index], mistyped(clues[index], chance)
            broken = replace(puzzle, goal=None, **{f"{axis}s": clues})
            if nonosolve.solve(broken).status is Status.UNSOLVABLE:
                break
        started = time.perf_counter()
        result = nonosolve.repair(broken, workers=1)
        times.append(time.perf_counter() - started)
        offered = [(fix.axis, fix.index, fix.clue) for fix in result.fixes]
        ranks.append(
            offered.index((axis, index, truth)) if (axis, index, truth) in offered else None
        )
        minimal += "more lines than it needs" not in (result.reason or "")
    print_header("Typos", "True clue listed", "First", "Conflict minimal", "Median", "Slowest")
    found = [len(ranks), len(ranks) - ranks.count(None), ranks.count(0), minimal]
    print_row([*found, f"{median(times):.2f} s", f"{max(times):.2f} s"])


def audit() -> None:
    with tempfile.TemporaryDirectory() as folder:
        pack = Path(folder) / "collection.nonpack"
        nonosolve.dump(islice(filter(is_line_solvable, pictures(15, 30)), 1000), pack)
        runs = [measure([*NONOSOLVE, name, pack, "--workers", 1]) for name in ("unique", "audit")]
    print_header("1,000 line-solvable puzzles", "unique", "audit", "Ratio")
    times = [f"{run.seconds:.2f} s" for run in runs]
    print_row(["one worker", *times, f"{runs[1].seconds / runs[0].seconds:.2f}"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ambiguous", nargs="*", metavar="PUZZLE", help="more puzzles to repair")
    options = parser.parse_args()
    print_machine()
    if options.ambiguous:
        repair_files(options.ambiguous)
    repair_drawings()
    typos()
    audit()
