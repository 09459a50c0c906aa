"""Clues whose colours are shown by painting their cells or their digits, as on paper.

Sheets are also shaded for looks, so paint counts only where it behaves as inks do.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nonosolve.clues import ink_totals
from nonosolve.errors import FormatError
from nonosolve.formats.common.choice import adds_up
from nonosolve.formats.common.colours import Colour, assign_letters, with_letters
from nonosolve.formats.common.lines import RawClue
from nonosolve.formats.sheets.table import Paints, Position
from nonosolve.palette import BLACK_RGB, rgb
from nonosolve.puzzle import Puzzle


def with_painted_clues(
    puzzle: Puzzle, places: Sequence[Sequence[Position]], fills: Paints, fonts: Paints
) -> tuple[Puzzle, str | None]:
    """A puzzle of plain numbers in the colours of its clue cells, if they are inks, and a note.

    `places` has the cell of each block, for the rows and then the columns.
    """
    note = None
    for paints in ({**fonts, **fills}, fonts):
        clues: list[RawClue] = [
            tuple((n, paints.get(cell, BLACK_RGB)) for n, cell in zip(clue, cells, strict=True))
            for clue, cells in zip(puzzle.rows + puzzle.columns, places, strict=True)
        ]
        rows, columns = clues[: puzzle.height], clues[puzzle.height :]
        if len(colours := ink_totals(clues)) < 2:
            continue
        if _are_inks(rows, columns, puzzle):
            letters, palette = assign_letters({colour: Colour(colour) for colour in colours})
            inked: dict[str, Any] = {
                "rows": with_letters(rows, letters),
                "columns": with_letters(columns, letters),
            }
            named = ", ".join(f"{letter} {colour}" for letter, colour in palette.items())
            note = f"the colours of the clue cells were read as inks: {named}"
            return replace(puzzle, **inked, palette=palette), note
        note = "the colours of the clue cells were read as decoration; write a colour clue as 2r"
    return puzzle, note


def _are_inks(rows: Sequence[RawClue], columns: Sequence[RawClue], plain: Puzzle) -> bool:
    across, down = ink_totals(rows), ink_totals(columns)
    mixed = [any(len(ink_totals([clue])) > 1 for clue in clues) for clues in (rows, columns)]
    if across == down:
        return any(mixed)  # stripes along whole lines also balance, if the picture is symmetric
    # Players grey out the clues that they have finished.
    if not all(mixed) or all(len(set(rgb(colour))) == 1 for colour in across + down):
        return False
    if not adds_up(plain):
        return True  # impossible either way, and a typo is easier to find with the colours
    colour = next(colour for colour in across + down if across[colour] != down[colour])
    raise FormatError(
        f"the clues are coloured, but {colour} totals {across[colour]} in the rows and"
        f" {down[colour]} in the columns; correct that, or clear the colours if they are decoration"
    )
