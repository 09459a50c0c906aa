"""Seeded puzzles of the kinds that the benchmarks use, made from smooth random fields."""

import random
from statistics import quantiles

from nonosolve import Puzzle

KINDS = ("blobs", "outline", "speckle", "patches", "noise")


def _field(width: int, height: int, passes: int, chance: random.Random) -> list[list[float]]:
    field = [[chance.gauss(0, 1) for _ in range(width)] for _ in range(height)]
    for _ in range(2 * passes):
        blurred = [[r[i - 1] + r[i] + r[(i + 1) % len(r)] for i in range(len(r))] for r in field]
        field = [list(column) for column in zip(*blurred, strict=True)]
    return field


def _share(field: list[list[float]], low: int, high: int) -> list[list[bool]]:
    """The cells between two percentiles of the field."""
    cuts = [-float("inf"), *quantiles((v for row in field for v in row), n=100), float("inf")]
    return [[cuts[low] <= value < cuts[high] for value in row] for row in field]


def picture(kind: str, width: int, height: int, seed: int, smoothing: int = 2) -> list[str]:
    chance = random.Random(f"{kind} {seed}")
    if kind == "noise":
        density = chance.uniform(0.35, 0.5)
        filled = [[chance.random() < density for _ in range(width)] for _ in range(height)]
    elif kind == "outline":
        filled = _share(_field(width, height, smoothing, chance), 72, chance.randint(90, 97))
    else:
        filled = _share(_field(width, height, smoothing, chance), chance.randint(52, 72), 100)
    if kind == "speckle":
        filled = [[cell != (chance.random() < 0.03) for cell in row] for row in filled]
    if kind != "patches":
        return ["".join(".#"[cell] for cell in row) for row in filled]
    inks = {letter: _field(width, height, 8 * smoothing, chance) for letter in "rgb"}
    return [
        "".join(
            max(inks, key=lambda k: inks[k][y][x]) if cell else "." for x, cell in enumerate(row)
        )
        for y, row in enumerate(filled)
    ]


def generated(kind: str, width: int, height: int, seed: int, smoothing: int = 2) -> Puzzle:
    title = f"{kind}-{width}x{height}-{seed}"
    return Puzzle.from_grid(picture(kind, width, height, seed, smoothing), title=title)


def switches(across: int, down: int) -> Puzzle:
    """Independent 2×2 switches that share rows and columns, kept apart by solid walls."""
    tile = ["#####", "#....", "#.#..", "#..#.", "#...."]
    rows = [row * across + "#" for row in tile] * down
    return Puzzle.from_grid([*rows, rows[0]])
