"""Building blocks for tests: a short notation for puzzles, brute force, and random puzzles."""

import itertools
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import strategies as st

from nonosolve import Puzzle

SAMPLES = Path(__file__).parent.parent / "puzzles"
COMMAND = [sys.executable, "-m", "nonosolve"]
ENGINES = ["auto", "cpsat", "constraint"]


def clues(text):
    return [
        [(int(n), ink) if ink else int(n) for n, ink in re.findall(r"(\d+)([a-z]?)", line)]
        for line in text.split("/")
    ]


def puzzle(rows, columns, **details):
    """`puzzle("1 1/2", "1/1/1/1")`: lines are split by slashes, and so are the rows of grids."""
    grids = {name: details[name].split("/") for name in ("goal", "givens") if name in details}
    return Puzzle(clues(rows), clues(columns), **details | grids)


def permutations(side):
    return Puzzle([[1]] * side, [[1]] * side)


def dominoes(count):
    """Unique, yet logic decides nothing: the proof needs a long search."""
    rows = [[3], [1]] + [[3, 1], [1]] * (count - 1) + [[1]]
    return Puzzle(rows, [clue[::-1] for clue in reversed(rows)])


def noise(width, height, density=0.4, seed=0, inks="#"):
    chance = random.Random(seed)
    rows = [
        "".join(chance.choice(inks) if chance.random() < density else "." for _ in range(width))
        for _ in range(height)
    ]
    return Puzzle.from_grid(rows)


def blank(source):
    return Puzzle(source.rows, source.columns, givens=source.givens)


def runs(line):
    found = [(len(list(run)), symbol) for symbol, run in itertools.groupby(line) if symbol != "."]
    return tuple(length if symbol == "#" else (length, symbol) for length, symbol in found)


def placements(clue, size):
    """Every way to lay a clue on a line, by plain recursion."""
    if not clue:
        return ["." * size]
    length, ink = (clue[0], "#") if isinstance(clue[0], int) else clue[0]
    same_next = len(clue) > 1 and (isinstance(clue[1], int) or clue[1][1] == ink)
    block = ink * length + "." * same_next
    return [
        "." * start + block + rest
        for start in range(size - len(block) + 1)
        for rest in placements(clue[1:], size - start - len(block))
    ]


def fits(grid, marks):
    return all(m in ("?", cell) for cell, m in zip("".join(grid), "".join(marks), strict=True))


def brute_force(source):
    """Every solution, as a set of tuples of rows. It uses nothing of the product but the model."""
    options = [placements(clue, source.width) for clue in source.rows]
    return {
        rows
        for rows in itertools.product(*options)
        if all(
            runs(c) == clue for c, clue in zip(zip(*rows, strict=True), source.columns, strict=True)
        )
        and (source.givens is None or fits(rows, source.givens))
    }


@st.composite
def pictures(draw, widths=st.integers(1, 5), heights=st.integers(1, 4)):  # noqa: B008
    width, height = draw(widths), draw(heights)
    symbols = draw(st.sampled_from([".#", "..#", "...#", ".rb", "..rb", "...rgb"]))
    chance = random.Random(draw(st.integers(0, 10**6)))
    return ["".join(chance.choices(symbols, k=width)) for _ in range(height)]


@st.composite
def small_puzzles(draw, source=pictures()):  # noqa: B008
    """With colour or without, with givens that may be wrong, and with clues that may conflict."""
    picture = draw(source)
    true = Puzzle.from_grid(picture)
    chance = random.Random(draw(st.integers(0, 10**6)))
    rows, givens = true.rows, None
    if draw(st.integers(0, 3)) == 0:  # shuffling within rows keeps the totals equal
        rows = Puzzle.from_grid(["".join(chance.sample(row, len(row))) for row in picture]).rows
    if draw(st.integers(0, 2)) == 0:
        givens = [
            "".join(chance.choices(["?", cell, "."], [20, 3, 1])[0] for cell in row)
            for row in picture
        ]
    return Puzzle(rows, true.columns, givens=givens)


def run_command(*arguments, env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
        **options,
    )


def posix_only(needs):
    return pytest.mark.skipif(os.name == "nt", reason=f"POSIX by nature: it needs {needs}")
