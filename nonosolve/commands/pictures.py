"""Scanning the picture in a question, for the commands that take one in place of a file."""

from dataclasses import replace

from nonosolve.clues import clue_text
from nonosolve.commands.question import Question
from nonosolve.errors import LimitError, NoGrid, NonogramError, OutOfTime
from nonosolve.formats.contract import notes
from nonosolve.options import Keywords, Options
from nonosolve.scanning import ScanResult, entry_of, scan

_NOTE = "the clues were scanned from the picture, without any marks in its grid"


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


def with_entry(question: Question, keywords: Keywords) -> Question:
    assert question.pictured_grid
    try:
        grid, note = entry_of(question.puzzle, question.pictured_grid, Options.start(**keywords))
    except OutOfTime as stop:
        raise LimitError(f"{stop} before the picture was read") from None
    note_so_far = notes(question.note, note)
    return replace(question, grid=grid, error=None, pictured_grid=None, note=note_so_far)


def correction_words(result: ScanResult) -> list[str]:
    return [
        f"{fix.axis} {fix.index + 1} looks like {clue_text(fix.read)},"
        f" but only {clue_text(fix.clue)} gives a solution"
        for fix in result.corrections
    ]


def doubt_words(result: ScanResult) -> str:
    lines = ", ".join(f"{axis} {index + 1}" for axis, index in result.doubtful)
    return f"{result.reason}; in doubt: {lines}" if lines else str(result.reason)
