"""Whether a picture has anything to discover."""

from nonosolve.clues import parts_of
from nonosolve.puzzle import Puzzle

_LEAST_CELLS = 100  # a smaller grid has no room for detail
_DETAILED_LINES = 0.08
_LEAST_INK, _MOST_INK = 0.05, 0.95


def featureless(puzzle: Puzzle) -> str | None:
    """The warning, if the picture deserves one."""
    cells, clues = puzzle.width * puzzle.height, puzzle.rows + puzzle.columns
    if not any(puzzle.rows):
        return "the picture is featureless: it is empty"
    filled = sum(length for clue in puzzle.rows for length, _ in parts_of(clue))
    if sum(cell not in ".?" for row in puzzle.givens or () for cell in row) >= filled:
        return "there is nothing to solve: every filled cell is given"
    if cells < _LEAST_CELLS:
        return None
    inked = filled / cells
    if inked < _LEAST_INK or (inked > _MOST_INK and len(puzzle.palette) < 2):
        return f"the picture is featureless: {inked:.0%} of its cells are filled"
    if sum(len(clue) > 1 for clue in clues) < _DETAILED_LINES * len(clues):
        return "the picture is featureless: it is one plain shape"
    return None
