"""The submitted grids in some content: each of them, or the one that an entrant means."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal, TypeAlias

from nonosolve.checking import fitted_entry
from nonosolve.errors import FormatError, GridError, NonogramError, error_of, quoted, within
from nonosolve.formats.contract import (
    PICK_LAST,
    Choices,
    Entry,
    Found,
    Reading,
    RecordId,
    Source,
    attempt,
    entry_of,
    refuse_if_unread,
)
from nonosolve.formats.reading import entries, readings, with_ids
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

# The puzzle that every grid answers, or a function that gives the next grid's by its id.
Answered: TypeAlias = Puzzle | Callable[[RecordId], Puzzle | None] | None

_MAIL = re.compile(rb"(?is)(?:[\w-]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+)*?mime-version:")
_MAIL_HEAD = 1 << 16
_OF_MANY_ENTRANTS = ("json", "jsonl", "xlsx", "xml", "non", "answers")


def read_grid(
    puzzle: Puzzle, content: str | bytes, *, black: int = 0, pick: Literal["last"] | None = None
) -> Grid:
    """The grid in an entry's text or bytes, as `check` finds it. Anything else is a GridError.

    With `pick="last"`, the last of several grids is the answer, even if it is malformed.
    """
    entry = only_grid(content, "entry", puzzle, Choices(black=black, pick=pick))
    if entry.fault:
        raise error_of(entry.fault, GridError)
    assert entry.submission
    return entry.submission


def grids_in(data: bytes | str, name: str, puzzle: Answered, choices: Choices) -> Iterator[Entry]:
    source = _source(choices, puzzle)
    found = with_ids(entries(_submissions(data, name, source, choices), name), source)
    return _last_of_each(found, source) if choices.pick else found


def _last_of_each(found: Iterator[Entry], source: Source) -> Iterator[Entry]:
    """A text is one entrant's, but each record of JSON, and each sheet, is another's."""
    last = None
    for entry in found:
        if source.read_as in _OF_MANY_ENTRANTS:
            yield entry
        else:
            last = entry
    if last:
        yield replace(last, index=0)


def only_grid(data: bytes | str, name: str, puzzle: Puzzle | None, choices: Choices) -> Entry:
    """The content is one entrant's."""
    found = _submissions(data, name, _source(choices, puzzle), choices)
    *earlier, last = found if choices.pick else islice(found, 2)
    if earlier and not choices.pick:
        several = FormatError("there are several grids", kind="several_grids", advice=PICK_LAST)
        last = earlier[0] if isinstance(earlier[0], NonogramError) else several
    return entry_of(last, name, 0)


def _source(choices: Choices, puzzle: Answered) -> Source:
    # `format` and `first` are about puzzles.
    source = Source(choices._replace(format=None, first=None), wants_grid=True)
    source.puzzle_of = puzzle if callable(puzzle) else lambda _: puzzle
    source.begin_record(None)
    return source


def _submissions(
    data: bytes | str, name: str, source: Source, choices: Choices
) -> Iterator[Reading]:
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    is_named_as_mail = name.lower().endswith(".eml")
    if isinstance(raw, bytes) and (is_named_as_mail or _MAIL.match(raw, 0, _MAIL_HEAD)):
        return iter([_in_mail(raw, source.puzzle, choices)])
    return _in_file(data, name, source)


def _in_file(data: bytes | str, name: str, source: Source) -> Iterator[Reading]:
    for outcome in readings(data, name, source):
        if isinstance(outcome, Found):
            outcome = attempt(_submission, outcome, source.puzzle)
        yield outcome
        assert source.puzzle_of
        source.puzzle = source.puzzle_of(source.record_id)  # the next grid is not yet read


def _in_mail(data: bytes, puzzle: Puzzle | None, choices: Choices) -> Reading:
    """Its text and its attachments must agree. A part with no grid in it is only words."""
    from nonosolve.formats.entries.mail import parts_of

    try:
        parts = parts_of(data)
    except NonogramError as error:
        return error
    found: list[tuple[str, Reading]] = []
    for name, content in parts:
        own = _in_file(content, name, _source(choices, puzzle))
        found += [(name, r) for r in own if getattr(r, "kind", "") not in ("no_grid", "empty")]
    if not found:
        return FormatError("there is no grid in the mail or attached to it", kind="no_grid")
    (first_name, first), *others = found
    for name, other in found:
        if isinstance(other, NonogramError):
            return within(other, name)
    for name, other in others:
        if not (isinstance(first, Found) and first.submission == getattr(other, "submission", 0)):
            cause = f"{quoted(first_name)} and {quoted(name)} could each be the entry; keep one"
            return FormatError(cause, kind="several_grids")
    return first


def _submission(outcome: Found, puzzle: Puzzle | None) -> Found:
    if outcome.submission is None:
        refuse_if_unread(outcome.notes)
        goal = "; a goal is never a submission" if outcome.puzzle and outcome.puzzle.goal else ""
        raise FormatError(f"it holds a puzzle but no submitted grid{goal}", kind="no_grid")
    if puzzle is None:
        return outcome
    grid = outcome.submission
    if outcome.puzzle and outcome.puzzle.palette:
        from nonosolve.formats.common.colours import in_letters_of

        grid = in_letters_of(puzzle, grid, outcome.puzzle.palette)
    return outcome._replace(submission=fitted_entry(puzzle, grid))
