"""Whether a picture's puzzle is unique by the required logic, and if not, where the trouble is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nonosolve.errors import OutOfEffort
from nonosolve.grid import UNDECIDED
from nonosolve.results import Logic
from nonosolve.solving import first
from nonosolve.solving.ladder import Ladder

if TYPE_CHECKING:
    from nonosolve.logic.interface import Board


def trouble(ladder: Ladder, picture: bytes, logic: Logic) -> list[int]:
    """No cells if the requirement is proved met. Otherwise the cells that stand in its way.

    Those are the cells in which another solution differs, or else those that logic leaves open.
    """
    if logic is Logic.LINE:
        return open_cells(ladder.after_lines)
    if logic is Logic.PROBING:
        return open_cells(ladder.after_all_probing)
    try:
        other = first(ladder, picture)
    except OutOfEffort:
        return open_cells(ladder.after_probing)
    return [cell for cell, value in enumerate(other or b"") if value != picture[cell]]


def open_cells(board: Board | None) -> list[int]:
    return [cell for cell, value in enumerate(grid_on(board)) if value == UNDECIDED]


def grid_on(board: Board | None) -> bytes:
    if board is None:
        raise RuntimeError("logic contradicts a known solution; please report it")
    return board.grid()
