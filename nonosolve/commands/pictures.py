"""Scanning the picture in a question, for the commands that take one in place of a file."""

from dataclasses import replace

from nonosolve.clues import clue_text, parts_of
from nonosolve.commands.question import Question
from nonosolve.errors import GridError, LimitError, NoGrid, NonogramError, OutOfTime
from nonosolve.formats.contract import notes
from nonosolve.options import Keywords, Options
from nonosolve.scanning import ScanResult, entry_of, scan

_NOTE = "the clues were scanned from the picture"


def with_clues(question: Question, keywords: Keywords) -> Question | str:
    """The question with its puzzle, or why the reading is undecided."""
    assert question.pictured
    try:
        result = scan(question.pictured, **keywords)
    except NoGrid as error:
        # The reader's own refusal may be the one that fits.
        if "past the limit" in (cause := str(question.error)):
            raise NonogramError(
                f"{cause.removeprefix(question.name + ': ')}; {str(error).partition(';')[0]}"
            ) from None
        advice = "; --format png reads one cell a pixel" * ("--format" in cause)
        raise NonogramError(f"{error}{advice}") from None
    if result.puzzle is None:
        return (
            f"{doubt_words(result)}; `scan` shows a draft to edit"
            if result.draft
            else doubt_words(result)
        )
    note = notes(question.note, _NOTE, *correction_words(result))
    return replace(question, content=result.puzzle, error=None, pictured=None, note=note)


def with_entry(question: Question, keywords: Keywords, in_progress: bool = False) -> Question:
    assert question.pictured_grid
    options = Options.start(**keywords)
    try:
        grid, note = entry_of(question.puzzle, question.pictured_grid, options, in_progress)
    except OutOfTime as stop:
        raise LimitError(f"{stop} before the picture was read") from None
    note_so_far = notes(question.note, note)
    return replace(question, grid=grid, error=None, pictured_grid=None, note=note_so_far)


def with_marks(question: Question, keywords: Keywords) -> Question:
    """With a game in progress. The picture of its clues need not show any marks clearly."""
    try:
        read = with_entry(question, keywords, in_progress=True)
        filled = sum(cell not in ".?" for row in read.grid or () for cell in row)
        # Some games shade the cells that are undecided.
        if filled > sum(length for clue in read.puzzle.rows for length, _ in parts_of(clue)):
            raise GridError("more cells look filled than the clues allow")
        return read
    except GridError as error:
        if question.error:
            raise
        note = notes(question.note, f"its marks are left out, since {error}")
        return replace(question, pictured_grid=None, note=note)


def correction_words(result: ScanResult) -> list[str]:
    return [
        f"{fix.axis} {fix.index + 1} looks like {clue_text(fix.read)},"
        f" but only {clue_text(fix.clue)} gives a solution"
        for fix in result.corrections
    ]


def doubt_words(result: ScanResult) -> str:
    lines = ", ".join(f"{axis} {index + 1}" for axis, index in result.doubtful)
    return f"{result.reason}; in doubt: {lines}" if lines else str(result.reason)
