"""A picture's symmetry, from left to right and from top to bottom."""

from collections import Counter
from typing import NamedTuple


class Mirrors(NamedTuple):
    across: bool = False
    down: bool = False

    def twins(self, cell: int, width: int, height: int) -> set[int]:
        """The cell and its mirror images."""
        row, column = divmod(cell, width)
        rows = {row, height - 1 - row} if self.down else {row}
        columns = {column, width - 1 - column} if self.across else {column}
        return {y * width + x for y in rows for x in columns}

    def imposed(self, cells: bytes | bytearray, width: int) -> bytes:
        """The first half is copied. At the axis the rarer value wins, or a stem could vanish."""
        counts, height = Counter(cells), len(cells) // width

        def value(cell: int) -> int:
            twins = self.twins(cell, width, height)
            first = min(twins)
            touching = twins & {first, first + 1, first + width, first + width + 1}
            return min((cells[twin] for twin in sorted(touching)), key=counts.__getitem__)

        return bytes(map(value, range(len(cells))) if any(self) else cells)
