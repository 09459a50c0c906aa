"""Exact line logic on bit masks: the readable definition of kernel/line.h.

`may[v]` has bit i set while cell i may take value v. Position p is the boundary before cell p. A
forward pass finds the positions that each block can reach from the left; a backward pass keeps
those from which the right end can be reached too.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

Clue: TypeAlias = Sequence[tuple[int, int]]


def solve_line(clue: Clue, size: int, may: list[int]) -> tuple[list[int], list[int]] | None:
    """The cells that can have each value and the starts of each block; None if nothing fits."""
    empty = may[0]
    gaps, starts = [_walk_right(1, empty)], []
    for block, (length, ink) in enumerate(clue):
        if length > size:
            return None
        after_gap = (gaps[-1] & empty) << 1 if gap_before(clue, block) else gaps[-1]
        starts.append(after_gap & _starts_of_runs(may[ink], length))
        gaps.append(_walk_right(starts[-1] << length, empty))
    if not gaps[-1] >> size & 1:
        return None

    kept = [0] * len(may)
    following = 1 << size
    for block in range(len(clue), -1, -1):
        reaches = _walk_left(following, empty)
        by_an_empty_cell = reaches >> 1 & empty
        kept[0] |= gaps[block] & by_an_empty_cell
        if block:
            length, ink = clue[block - 1]
            ends = by_an_empty_cell if gap_before(clue, block) else reaches
            following = starts[block - 1] = starts[block - 1] & ends >> length
            kept[ink] |= _cells_covered(following, length)
    return kept, starts


def gap_before(clue: Clue, block: int) -> bool:
    return 0 < block < len(clue) and clue[block - 1][1] == clue[block][1]


def set_bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _walk_right(positions: int, empty: int) -> int:
    # The carry does the walking.
    return positions | (((positions & empty) + empty) ^ empty)


def _walk_left(positions: int, empty: int) -> int:
    step = 1
    while empty:
        positions |= positions >> step & empty
        empty &= empty >> step
        step *= 2
    return positions


def _starts_of_runs(cells: int, length: int) -> int:
    have = 1
    while have < length:
        cells &= cells >> min(have, length - have)
        have *= 2
    return cells


def _cells_covered(starts: int, length: int) -> int:
    have = 1
    while have < length:
        starts |= starts << min(have, length - have)
        have *= 2
    return starts
