"""From content in memory to entries. Nothing here touches a file or the network."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeAlias

from nonosolve.checking import near_miss
from nonosolve.errors import FormatError, GridError, LimitError, NonogramError
from nonosolve.formats.content import tidy_text, unpacked
from nonosolve.formats.contract import Choices, Entry, Found, Reading, Source, attempt, entry_of
from nonosolve.formats.recognition import binary_format, text_formats
from nonosolve.formats.registry import FORMATS, format_named, format_of_suffix
from nonosolve.limits import check_length
from nonosolve.puzzle import Puzzle, fitted

# The puzzle that every grid answers, or a function that gives the one which the next grid answers.
Answered: TypeAlias = Puzzle | Callable[[], Puzzle | None] | None


def parse_entries(
    data: bytes | str,
    name: str = "input",
    format_name: str | None = None,
    black: int = 0,
    first: str | None = None,
) -> Iterator[Entry]:
    """The puzzles in `data`, one at a time. The suffix of `name` breaks a tie between formats."""
    return entries(readings(data, name, source_of(Choices(format_name, black, first))), name)


def source_of(choices: Choices) -> Source:
    """Bad choices are refused here, before any puzzle is read."""
    return Source(
        choices._replace(
            format=None if choices.format is None else format_named(choices.format).name
        )
    )


def parse_grids(
    data: bytes | str, name: str = "input", puzzle: Answered = None, black: int = 0
) -> Iterator[Entry]:
    """The submitted grids in `data`. Given `puzzle`, each has its size and its colours."""
    next_puzzle = puzzle if callable(puzzle) else lambda: puzzle
    source = Source(Choices(black=black), wants_grid=True, puzzle=next_puzzle())

    def submissions() -> Iterator[Reading]:
        for outcome in readings(data, name, source):
            yield attempt(_submission, outcome, source.puzzle)
            source.puzzle = next_puzzle()  # readers are lazy, so the next grid is not yet read

    return entries(submissions(), name)


def entries(found: Iterator[Reading], name: str) -> Iterator[Entry]:
    return (entry_of(outcome, name, index) for index, outcome in enumerate(found))


def readings(data: bytes | str, name: str, source: Source) -> Iterator[Reading]:
    """At least one reading. Bad input is yielded, never raised."""
    empty = True
    try:
        names = _prepare(data, name, source)
        is_entry = source.puzzle and source.text
        for reading in (_in_a_message if is_entry else _first_that_reads)(names, source):
            empty = False
            yield reading
        if empty:
            raise FormatError(f"there is no {'grid' if source.wants_grid else 'puzzle'} in it")
    except NonogramError as error:
        yield error


def _first_that_reads(names: list[str], source: Source) -> Iterator[Reading]:
    if len(names) == 1:
        return FORMATS[names[0]].codec.read(source)
    from nonosolve.formats.common.choice import first_that_reads

    return first_that_reads(partial(FORMATS[name].codec.read, source) for name in names)


def _in_a_message(names: list[str], source: Source) -> Iterator[Reading]:
    """The text as a file of grids if it is one, and otherwise the grid that stands within it."""
    from nonosolve.formats.loose.entries import grid_within

    head: list[Reading] = []
    try:
        rest = _first_that_reads(names, source)
        head += islice(rest, 1)
    except (FormatError, GridError, LimitError) as error:
        rest, head = iter(()), [error]
    whole = attempt(
        _submission, next(iter(head), FormatError("there is no grid in it")), source.puzzle
    )
    has_prose = bool(
        re.search(r"(?i)\b(?![bwox]{2})[^\W\d_]{2,}+\W++[^\W\d_]{2}|[a-z]{3}[:,]", source.text)
    )
    if isinstance(whole, Found) and (
        whole.puzzle or not has_prose or names[0] not in ("csv", "grid")
    ):
        return chain(head, rest)
    # A stored goal is a grid of the right size, but never a submission.
    if names[0] in ("gno", "pbm", "tournament") or re.search(
        r'(?im)^\s*+goal\s|<(?:\w+:)?puzzle|\A\s*+[\[{]\s*+\{?\s*+"', source.text
    ):
        return chain(head, rest)
    found = attempt(grid_within, source)
    if isinstance(found, Found | GridError) or (has_prose and not isinstance(whole, Found)):
        return iter([found])
    return chain(head, rest)


def _prepare(data: bytes | str, name: str, source: Source) -> list[str]:
    """Give `source` the content, and name the formats that it may be in."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise FormatError(f"expected text or bytes, not {type(data).__name__}")
    check_length(len(data))
    source.data = unpacked(data.encode(errors="replace") if isinstance(data, str) else bytes(data))
    forced = source.format
    if forced is None and (binary := binary_format(source.data)):
        return [binary]
    if forced and (FORMATS[forced].binary or (forced == "pbm" and source.data.startswith(b"P4"))):
        return [forced]
    source.text = tidy_text(source.data)
    suggested = format_of_suffix(name)
    return [forced] if forced else text_formats(source, suggested.name if suggested else None)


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
    try:
        return outcome._replace(submission=fitted(puzzle, grid))
    except GridError as error:
        turned = near_miss(puzzle, grid)
        raise (GridError(f"{error}; {turned}") if turned else error) from None
