"""From content in memory to entries. Nothing here touches a file or the network."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from nonosolve.checking import fitted_entry
from nonosolve.errors import FormatError, NonogramError, error_of
from nonosolve.formats.content import tidy_text, unpacked
from nonosolve.formats.contract import Choices, Entry, Found, Reading, Source, attempt, entry_of
from nonosolve.formats.recognition import binary_reading, text_reading
from nonosolve.formats.registry import format_named, format_of_suffix
from nonosolve.limits import check_length
from nonosolve.puzzle import Puzzle

# The puzzle that every grid answers, or a function that gives the one which the next grid answers.
Answered: TypeAlias = Puzzle | Callable[[], Puzzle | None] | None


def parse_entries(
    data: bytes | str,
    name: str = "input",
    format_name: str | None = None,
    black: int | None = None,
    first: str | None = None,
) -> Iterator[Entry]:
    """The puzzles in `data`, one at a time. The suffix of `name` breaks a tie between formats."""
    return entries(readings(data, name, source_of(Choices(format_name, black, first))), name)


def source_of(choices: Choices) -> Source:
    """Bad choices are refused here, before any puzzle is read."""
    name = None if choices.format is None else format_named(choices.format).name
    return Source(choices._replace(format=name))


def parse_grids(
    data: bytes | str, name: str = "input", puzzle: Answered = None, black: int | None = None
) -> Iterator[Entry]:
    """The submitted grids in `data`. Given `puzzle`, each has its size and its colours."""
    next_puzzle = puzzle if callable(puzzle) else lambda: puzzle
    source = Source(Choices(black=black), wants_grid=True, puzzle=next_puzzle())

    def submissions() -> Iterator[Reading]:
        for outcome in readings(data, name, source):
            if isinstance(outcome, Found):
                outcome = attempt(_submission, outcome, source.puzzle)
            yield outcome
            source.puzzle = next_puzzle()  # readers are lazy, so the next grid is not yet read

    return entries(submissions(), name)


def entries(found: Iterator[Reading], name: str) -> Iterator[Entry]:
    return (entry_of(outcome, name, index) for index, outcome in enumerate(found))


def readings(data: bytes | str, name: str, source: Source) -> Iterator[Reading]:
    """At least one reading. Bad input is yielded, never raised."""
    empty = True
    try:
        for reading in _read(data, name, source):
            empty = False
            yield reading
        if empty:
            raise FormatError(f"there is no {'grid' if source.wants_grid else 'puzzle'} in it")
    except NonogramError as error:
        yield error


def _read(data: bytes | str, name: str, source: Source) -> Iterator[Reading]:
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise FormatError(f"expected text or bytes, not {type(data).__name__}")
    check_length(len(data))
    source.data = unpacked(data.encode(errors="replace") if isinstance(data, str) else bytes(data))
    if binary := binary_reading(source):
        return binary
    source.text = tidy_text(source.data)
    # Every kind of text is saved as .txt, so that suffix says nothing.
    if (suggested := format_of_suffix(name)) and suggested.name != "typed":
        source.hint = suggested.name
    return text_reading(source)


def _submission(outcome: Found, puzzle: Puzzle | None) -> Found:
    if outcome.submission is None:
        for note in outcome.notes:
            if note.kind == "submission_unread":
                raise error_of(note)
        goal = "; a goal is never a submission" if outcome.puzzle and outcome.puzzle.goal else ""
        raise FormatError(f"it holds a puzzle but no submitted grid{goal}", kind="no_grid")
    if puzzle is None:
        return outcome
    grid = outcome.submission
    if outcome.puzzle and outcome.puzzle.palette:
        from nonosolve.formats.common.colours import in_letters_of

        grid = in_letters_of(puzzle, grid, outcome.puzzle.palette)
    return outcome._replace(submission=fitted_entry(puzzle, grid))
