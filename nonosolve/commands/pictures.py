"""Scanning the photos in a question, once, before the command that takes them runs."""

from dataclasses import replace

from nonosolve.clues import clue_text, parts_of
from nonosolve.commands.question import Question
from nonosolve.errors import GridError, LimitError, NoGrid, OutOfTime, error_of
from nonosolve.formats.contract import Photo
from nonosolve.notes import Note
from nonosolve.options import Keywords, Options
from nonosolve.scanning import ScanResult, entry_of, scan


def resolved(question: Question, keywords: Keywords, in_progress: bool) -> Question | str:
    """The question without photos, or why the reading is undecided.

    `in_progress` says that the grid is a game under way, which a photo of the clues may show too.
    """
    options = Options.start(**keywords)
    if question.grid_photo:
        return _with_entry(
            replace(question, grid_photo=None), question.grid_photo, options, in_progress
        )
    assert question.photo
    read = _with_clues(question, question.photo, keywords)
    if isinstance(read, str) or not in_progress:
        return read
    if read.entry:
        read = replace(read.answered(read.entry, bool(read.grid_source)), entry=None)
        if read.error:
            raise error_of(read.error)
        return resolved(read, keywords, in_progress) if read.grid_photo else read
    try:
        return _with_entry(read, question.photo, options, in_progress)
    except GridError as error:
        return read.noting(Note("left_out", f"its marks are left out, since {error}"))


def _with_clues(question: Question, photo: Photo, keywords: Keywords) -> Question | str:
    try:
        result = scan(photo.data, **keywords)
    except NoGrid as error:
        # The reader's own refusal may be the one that fits.
        refusal = photo.refusal
        if refusal.kind == LimitError.kind:
            raise error_of(refusal._replace(words=f"{refusal.words}; {error.cause}")) from None
        if refusal.advice and refusal.advice.setting:
            error.advice = refusal.advice
        raise
    if result.puzzle is None:
        return doubt_words(result) + ("; `scan` shows a draft to edit" if result.draft_text else "")
    words = ["the clues were scanned from the picture", *correction_words(result)]
    read = replace(question, content=result.puzzle, photo=None)
    return read.noting(*(Note("scanned", own) for own in words))


def _with_entry(question: Question, photo: Photo, options: Options, in_progress: bool) -> Question:
    try:
        grid, how = entry_of(question.puzzle, photo.data, options, in_progress)
    except OutOfTime as stop:
        raise LimitError(f"{stop} before the picture was read") from None
    filled = sum(cell not in ".?" for row in grid for cell in row)
    allowed = sum(length for clue in question.puzzle.rows for length, _ in parts_of(clue))
    if in_progress and filled > allowed:  # some games shade the cells that are undecided
        raise GridError("more cells look filled than the clues allow")
    return replace(question, grid=grid).noting(Note("scanned", how))


def correction_words(result: ScanResult) -> list[str]:
    return [
        f"{fix.axis} {fix.index + 1} looks like {clue_text(fix.read)},"
        f" but only {clue_text(fix.clue)} gives a solution"
        for fix in result.corrections
    ]


def doubt_words(result: ScanResult) -> str:
    lines = ", ".join(f"{axis} {index + 1}" for axis, index in result.doubtful)
    return f"{result.reason}; in doubt: {lines}" if lines else str(result.reason)
