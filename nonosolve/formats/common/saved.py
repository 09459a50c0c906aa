"""The grid that a puzzle's own file holds, as an entry for a known puzzle."""

from nonosolve.checking import fitted_entry
from nonosolve.errors import GridError, NonogramError
from nonosolve.formats.common.colours import in_letters_of
from nonosolve.formats.contract import Identified, Photo, Reading, Submission, refuse_if_unread
from nonosolve.puzzle import Puzzle


def as_saved(found: Reading | Identified, puzzle: Puzzle) -> Submission | Photo:
    found = found.reading if isinstance(found, Identified) else found
    if isinstance(found, NonogramError):
        raise found
    if isinstance(found, Photo):
        return found
    if (grid := found.submission) is None:
        refuse_if_unread(found.notes)
        goal = "; a goal is never a submission" if found.puzzle and found.puzzle.goal else ""
        raise GridError(f"it holds a puzzle but no submitted grid{goal}", kind="no_grid")
    if found.puzzle and found.puzzle.palette:
        grid = in_letters_of(puzzle, grid, found.puzzle.palette)
    return Submission(fitted_entry(puzzle, grid), found.from_matrix, found.notes)
