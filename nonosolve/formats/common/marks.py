"""Working out which characters of a grid are filled, since there is no agreed alphabet."""

from collections.abc import Sequence

from nonosolve.errors import GridError, quoted
from nonosolve.grid import LETTERS, Grid
from nonosolve.limits import check_size
from nonosolve.puzzle import Puzzle

FILLED = "#■█⬛●◼▓*@✓✔✅⚫▪◾▮▉▊▋▌▇▆🟥🟧🟨🟩🟦🟪🟫"
EMPTY = "._-–—·☐⬜□○◻░⚪▫◽ "
CROSSES = "xX×✕✖✗✘❌"
_KNOWN = dict.fromkeys(FILLED + "1", "#") | dict.fromkeys(EMPTY + "0", ".")
_OPPOSITE = {"#": ".", ".": "#"}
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
    used = set("".join(rows)) - {"?"}
    is_matrix = bool(used) and used <= {"0", "1"}
    # A stray character in a matrix must be an error, not a switch to an alphabet where 1 is black.
    coloured = bool(puzzle.palette) if puzzle else not used.isdisjoint(set(LETTERS) - {"x"})
    stray = {"0", "1"} <= used and not coloured
    meaning = {str(black): "#", str(1 - black): "."} if is_matrix or stray else None
    meaning = (meaning or _alphabet(used, puzzle)) | {"?": "?"}
    for at, row in enumerate(rows):
        if not used <= meaning.keys() and (strangers := [c for c in row if c not in meaning]):
            cause = f"{quoted(strangers[0])} is not {'0 or 1' if stray else _expected(puzzle)}"
            cell = f"cell {row.index(strangers[0]) + 1}"
            if numbers:
                raise GridError(cause, line=numbers[at], at=cell)
            raise GridError(cause, at=f"{place(at)}, {cell}")
        if len(row) != len(rows[0]):
            raise GridError(f"{place(at)} has {len(row)} cells, but {place(0)} has {len(rows[0])}")
    table = str.maketrans({mark: meaning[mark] for mark in used})
    return Grid([row.translate(table) for row in rows]), is_matrix


def _expected(puzzle: Puzzle | None) -> str:
    others = "'.' for empty and '?' for undecided"
    if puzzle and puzzle.palette:
        return f"a colour of this puzzle; use {', '.join(puzzle.palette)} for its colours, {others}"
    return f"a known mark; use '#' for filled, {others}"


def _alphabet(used: set[str], puzzle: Puzzle | None) -> dict[str, str]:
    if puzzle and puzzle.palette:
        capitals = {letter.upper(): letter for letter in puzzle.palette}
        return _KNOWN | dict.fromkeys(CROSSES, ".") | capitals | {a: a for a in puzzle.palette}
    meaning = _in_two_tones(used)
    letters = {mark for mark in used if mark.lower() in LETTERS}
    white_is_ink = letters.intersection(_EMPTY_LETTERS) and used.intersection(EMPTY + "0")
    is_coloured = white_is_ink or not (letters <= meaning.keys() or _is_noughts_and_crosses(used))
    if not puzzle and is_coloured:
        return _KNOWN | {a.upper(): a for a in LETTERS} | {a: a for a in LETTERS}
    known = used & _KNOWN.keys()
    if len(used) == 2 and len(known) == 1 and not (other := min(used - known)).isdigit():
        meaning.setdefault(other, _OPPOSITE[_KNOWN[min(known)]])
    sides = {meaning.get(mark) for mark in used}
    if len(used - {" "}) > 1 and (sides in ({"#"}, {"."}) or _is_noughts_and_crosses(used)):
        marks = " or ".join(map(quoted, sorted(used - {" "})))
        raise GridError(f"either {marks} could be the filled cell; use '#' and '.'", kind="marks")
    return meaning


def _in_two_tones(used: set[str]) -> dict[str, str]:
    """Beside a solid mark, a cross is a player's note that the cell is empty."""
    has_solid = not used.isdisjoint(FILLED + "1")
    meaning = _KNOWN | dict.fromkeys(_EMPTY_LETTERS, ".")
    meaning |= dict.fromkeys(CROSSES, "." if has_solid else "#")
    if not has_solid and used.isdisjoint(CROSSES):
        meaning |= dict.fromkeys(_FILLED_LETTERS, "#")
    if not used.isdisjoint(FILLED):
        del meaning["1"]  # it can only be a row's number or its clue
    return meaning


def _is_noughts_and_crosses(used: set[str]) -> bool:
    return used <= set(CROSSES + "Oo○◯〇")
