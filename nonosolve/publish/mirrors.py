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
        """Where twins differ, the rarer value wins, since it is the detail."""
        if not any(self):
            return bytes(cells)
        counts, height = Counter(cells), len(cells) // width
        return bytes(
            min(
                (cells[twin] for twin in self.twins(cell, width, height)),
                key=lambda v: (counts[v], v),
            )
            for cell in range(len(cells))
        )
