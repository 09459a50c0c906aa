"""From content in memory to entries. Nothing here touches a file or the network."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.content import tidy_text, unpacked
from nonosolve.formats.contract import Entry, Found, Reading, Source, attempt, entry_of
from nonosolve.formats.recognition import binary_format, text_format
from nonosolve.formats.registry import FORMATS, Format, format_named, format_of_suffix
from nonosolve.limits import check_length
from nonosolve.puzzle import Puzzle, fitted

# The puzzle that every grid answers, or a function that gives the one which the next grid answers.
Answered: TypeAlias = Puzzle | Callable[[], Puzzle | None] | None


def parse_entries(
    data: bytes | str, name: str = "input", format_name: str | None = None, black: int = 0
) -> Iterator[Entry]:
    """The puzzles in `data`, one at a time. The suffix of `name` breaks a tie between formats."""
    format = None if format_name is None else format_named(format_name)
    return entries(outcomes(data, name, format, Source(black=black)), name)


def parse_grids(
    data: bytes | str, name: str = "input", puzzle: Answered = None, black: int = 0
) -> Iterator[Entry]:
    """The submitted grids in `data`. Given `puzzle`, each has its size and its colours."""
    next_puzzle = puzzle if callable(puzzle) else lambda: puzzle
    source = Source(black=black, wants_grid=True, puzzle=next_puzzle())

    def submissions() -> Iterator[Reading]:
        for outcome in outcomes(data, name, None, source):
            yield attempt(_submission, outcome, source.puzzle)
            source.puzzle = next_puzzle()  # readers are lazy, so the next grid is not yet read

    return entries(submissions(), name)


def entries(found: Iterator[Reading], name: str) -> Iterator[Entry]:
    return (entry_of(outcome, name, index) for index, outcome in enumerate(found))


def outcomes(
    data: bytes | str, name: str, format: Format | None, source: Source
) -> Iterator[Reading]:
    """At least one outcome. Bad input is yielded, never raised."""
    empty = True
    try:
        format = _prepare(data, name, format, source)
        for outcome in format.codec.read(source):
            empty = False
            yield outcome
        if empty:
            raise FormatError(f"there is no {'grid' if source.wants_grid else 'puzzle'} in it")
    except NonogramError as error:
        yield error


def _prepare(data: bytes | str, name: str, format: Format | None, source: Source) -> Format:
    """Give `source` the content, and settle its format."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise FormatError(f"expected text or bytes, not {type(data).__name__}")
    check_length(len(data))
    source.data = unpacked(data.encode(errors="replace") if isinstance(data, str) else bytes(data))
    if format is None and (binary := binary_format(source.data)):
        return FORMATS[binary]
    if format and (format.binary or (format.name == "pbm" and source.data.startswith(b"P4"))):
        return format
    source.text = tidy_text(source.data)
    if format:
        return format
    suggested = format_of_suffix(name)
    return FORMATS[text_format(source, suggested.name if suggested else None)]


def _submission(outcome: Reading, puzzle: Puzzle | None) -> Found:
    if isinstance(outcome, NonogramError):
        raise outcome
    if outcome.submission is None:
        goal = "; a goal is never a submission" if outcome.puzzle and outcome.puzzle.goal else ""
        raise FormatError(f"it holds a puzzle but no submitted grid{goal}")
    if puzzle is None:
        return outcome
    grid = outcome.submission
    if outcome.puzzle and outcome.puzzle.palette:
        from nonosolve.formats.common.colours import in_letters_of

        grid = in_letters_of(puzzle, grid, outcome.puzzle.palette)
    return outcome._replace(submission=fitted(puzzle, grid))
