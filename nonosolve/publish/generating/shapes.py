"""Random pictures with coherent shapes. Whole numbers only, so every platform draws the same."""

from bisect import bisect_left
from random import Random

from nonosolve.grid import EMPTY


def below(chance: Random, bound: int) -> int:
    """`random` is the one method whose sequence Python promises to keep."""
    return int(chance.random() * bound)


def picture(chance: Random, width: int, height: int, inks: bytes, intricacy: int) -> bytearray:
    """Hills of smooth noise, flooded to a level. More `intricacy`, up to 3, gives thinner land."""
    mirrored = below(chance, 2) == 0
    side = min(width, height)
    span = max(2 + (side >= 12), side // (3 + intricacy + below(chance, 2)))
    hills = _terrain(chance, width, height, span, mirrored)
    percent = 58 - 6 * intricacy + below(chance, 10)
    land = sorted(range(len(hills)), key=lambda cell: -hills[cell])
    shore = hills[land[min(len(land) - 1, len(land) * percent // 100)]]
    cells = _without_specks(bytearray(hill >= shore for hill in hills), width)
    tones = _terrain(chance, width, height, 2 * span, mirrored)
    levels = sorted(tone for tone, filled in zip(tones, cells, strict=True) if filled)
    return bytearray(
        inks[bisect_left(levels, tone) * len(inks) // len(levels)] if filled else EMPTY
        for tone, filled in zip(tones, cells, strict=True)
    )


def _terrain(chance: Random, width: int, height: int, span: int, mirrored: bool) -> list[int]:
    """Random heights every `span` cells, and slopes between them."""
    knots = [
        [below(chance, 1024) for _ in range(width // span + 3)] for _ in range(height // span + 3)
    ]
    left, top = below(chance, span), below(chance, span)
    columns = [
        divmod(left + (min(x, width - 1 - x) if mirrored else x), span) for x in range(width)
    ]
    heights = []
    for y in range(height):
        row, down = divmod(top + y, span)
        ridge = [a * (span - down) + b * down for a, b in zip(*knots[row : row + 2], strict=True)]
        heights += [ridge[at] * (span - along) + ridge[at + 1] * along for at, along in columns]
    return heights


def neighbours(cell: int, width: int, size: int) -> list[int]:
    sides = [cell - 1] * (cell % width > 0) + [cell + 1] * (cell % width < width - 1)
    return [other for other in (*sides, cell - width, cell + width) if 0 <= other < size]


def _without_specks(cells: bytearray, width: int) -> bytearray:
    return bytearray(
        value ^ all(cells[other] != value for other in neighbours(cell, width, len(cells)))
        if len(cells) > 25
        else value
        for cell, value in enumerate(cells)
    )
