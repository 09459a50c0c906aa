"""Working out which characters of a grid are filled, since there is no agreed alphabet."""

from collections.abc import Sequence

from nonosolve.errors import GridError, quoted
from nonosolve.grid import LETTERS, Grid
from nonosolve.limits import check_size
from nonosolve.puzzle import Puzzle

FILLED = "#■█⬛●◼▓*@✓✔⚫▪◾🟥🟧🟨🟩🟦🟪🟫"
EMPTY = "._-·☐⬜□○◻░⚪▫◽ "
CROSSES = "xX×✕"
# Letters that mean black or white, unless they are a puzzle's colours.
_FILLED_LETTERS, _EMPTY_LETTERS = "BbOo", "Ww"


def grid_from_marks(
    rows: Sequence[str],
    black: int,
    puzzle: Puzzle | None,
    numbers: Sequence[int] = (),
    name: str = "grid",
) -> tuple[Grid, bool]:
    """The grid, and whether it was a bare 0/1 matrix. `numbers` are the rows' lines in a file."""

    def place(row: int) -> str:
        return f"line {numbers[row]}" if numbers else f"{name} row {row + 1}"

    check_size(max(map(len, rows), default=0), len(rows))
    used = set("".join(rows))
    is_matrix = used <= set("01?") and used != {"?"}
    meaning = {str(black): "#", str(1 - black): ".", "?": "?"}
    # A stray character in a matrix must be an error, not a switch to an alphabet where 1 is black.
    coloured = bool(puzzle.palette) if puzzle else not used.isdisjoint(set(LETTERS) - {"x"})
    stray = {"0", "1"} <= used and not coloured
    if not is_matrix and not stray:
        meaning = _alphabet(used, puzzle)
    for at, row in enumerate(rows):
        if not used <= meaning.keys() and (strangers := [c for c in row if c not in meaning]):
            cause = f"{quoted(strangers[0])} is not {'0 or 1' if stray else _expected(puzzle)}"
            cell = f"cell {row.index(strangers[0]) + 1}"
            if numbers:
                raise GridError(cause, line=numbers[at], at=cell)
            raise GridError(cause, at=f"{place(at)}, {cell}")
        if len(row) != len(rows[0]):
            raise GridError(f"{place(at)} has {len(row)} cells, but {place(0)} has {len(rows[0])}")
    table = str.maketrans(meaning)
    return Grid([row.translate(table) for row in rows]), is_matrix


def _expected(puzzle: Puzzle | None) -> str:
    others = "'.' for empty and '?' for undecided"
    if puzzle and puzzle.palette:
        return f"a colour of this puzzle; use {', '.join(puzzle.palette)} for its colours, {others}"
    return f"a known mark; use '#' for filled, {others}"


def _alphabet(used: set[str], puzzle: Puzzle | None) -> dict[str, str]:
    meaning = dict.fromkeys(FILLED + "1", "#") | dict.fromkeys(EMPTY + "0", ".") | {"?": "?"}
    solid = used.intersection(FILLED + "1")
    if puzzle and puzzle.palette:
        capitals = {letter.upper(): letter for letter in puzzle.palette}
        return meaning | dict.fromkeys(CROSSES, ".") | capitals | {a: a for a in puzzle.palette}
    letters = used - meaning.keys()
    dark, light = letters.intersection(_FILLED_LETTERS), letters.intersection(_EMPTY_LETTERS)
    crosses = letters.intersection(CROSSES)
    if crosses and not solid and dark and dark <= set("Oo") and not used.intersection(EMPTY):
        raise GridError("either the noughts or the crosses could be filled; use '#' and '.'")
    # Beside a solid mark, a cross is a player's note that the cell is empty.
    two_tone = dict.fromkeys(crosses, "." if solid else "#") | dict.fromkeys(light, ".")
    if not solid and not crosses:
        two_tone |= dict.fromkeys(dark, "#")
    white_is_ink = light and used.intersection(EMPTY + "0")
    if puzzle or (letters <= two_tone.keys() and not white_is_ink):
        return meaning | two_tone
    return meaning | {a.upper(): a for a in LETTERS} | {a: a for a in LETTERS}
