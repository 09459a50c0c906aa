"""A document's entries, by a fixed dispatch on mail, picture, workbook, JSON, CSV and text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from nonosolve.checking import check
from nonosolve.errors import GridError, NonogramError, error_of, note_of, quoted, within
from nonosolve.formats.common.saved import as_saved
from nonosolve.formats.contract import (
    Choices,
    EntryReader,
    Photo,
    RecordId,
    Submission,
    attempt,
)
from nonosolve.formats.document import Document
from nonosolve.formats.reading import binary_format, signed_format
from nonosolve.formats.registry import FORMATS, format_of_suffix, vetted
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_MAIL = re.compile(rb"(?i)(?:[\w-]+:.*\n|[ \t].*\n){0,999}?mime-version:")
_NO_ENTRY = ("no_grid", "empty", "unknown_format")
_WITH_SAVED_GRIDS = ("non", "xml", "gno", "pzprv3", "tournament", "pbm", "field")


class Entry(NamedTuple):
    """One contestant's answer. It is read once its puzzle is known."""

    source: str
    number: int  # from 0
    read: EntryReader
    id: RecordId = None


def read_grid(
    puzzle: Puzzle,
    content: str | bytes,
    *,
    black: int | None = None,
    pick: Literal["last"] | None = None,
) -> Grid:
    """The grid in an entry's text or bytes, as `check` finds it. Anything else is a GridError.

    With `pick="last"`, the last of several grids is the answer, even if it is malformed.
    """
    found = attempt(only_entry, content, "entry", vetted(Choices(black=black, pick=pick)), puzzle)
    if isinstance(found, Submission):
        return found.grid
    if isinstance(found, Photo):
        raise error_of(found.refusal._replace(place="entry"), GridError)
    raise error_of(note_of(found, "entry"), GridError)


def only_entry(
    content: bytes | str, name: str, choices: Choices, puzzle: Puzzle
) -> Submission | Photo:
    """The content is one contestant's."""
    first, *others = islice(entries_in(content, name, choices), 2)
    found = first.read(puzzle)
    if others:
        raise GridError("there are several grids", kind="several_grids")
    return found


def entries_in(content: bytes | str, name: str, choices: Choices) -> Iterator[Entry]:
    """At least one. Each record of JSON, and each sheet, is another contestant's."""
    number = 0
    try:
        for read, own_id in _readers(Document.of(content, name), choices):
            yield Entry(name, number, read, own_id)
            number += 1
        if not number:
            raise GridError("there is no grid in it", kind="no_grid")
    except NonogramError as error:
        yield Entry(name, number, partial(as_saved, error))


def _readers(document: Document, choices: Choices) -> Iterator[tuple[EntryReader, RecordId]]:
    if document.name.lower().endswith(".eml") or _MAIL.match(document.data):
        yield partial(_in_mail, document, choices._replace(pick=None)), None
    elif isinstance(format := binary_format(document), Photo):
        yield partial(as_saved, format), None
    elif format and format.name == "png":
        from nonosolve.formats.pictures.png import submission_in

        yield partial(submission_in, document.data), None
    elif format and format.name == "xlsx":
        from nonosolve.formats.sheets.xlsx import entries_of

        yield from ((read, None) for read in entries_of(document.data, choices))
    elif not format and _is_json(document):
        from nonosolve.formats.json.entries import entries_of as in_json

        yield from in_json(document.text, choices)
    elif (format := format or signed_format(document)) and format.name in _WITH_SAVED_GRIDS:
        yield from (
            (partial(as_saved, saved), None) for saved in format.codec.read(document, choices)
        )
    else:
        yield partial(_in_text, document, choices), None


def _is_json(document: Document) -> bool:
    """An object is. A list is if it stands alone, or in a file that is named as JSON."""
    if not document.head.startswith(("{", "[", "/")):
        return False
    from nonosolve.formats.json.entries import are_several_grids
    from nonosolve.formats.json.text import decoded

    if signed_format(document) is FORMATS["json"] or _is_named(document, "json", "jsonl"):
        return True
    value = attempt(decoded, document.text, is_strict=not document.head.startswith("{'"))
    return isinstance(value, list | dict) and not are_several_grids(value)


def _is_named(document: Document, *formats: str) -> bool:
    return (named := format_of_suffix(document.name)) is not None and named.name in formats


def _in_text(document: Document, choices: Choices, puzzle: Puzzle) -> Submission:
    from nonosolve.formats.entries.message import Message
    from nonosolve.formats.sheets import csv

    if csv.is_a_sheet(document.head, _is_named(document, "csv", "tsv")):
        return csv.submission_in(document.text, choices, puzzle)
    return Message(document.text, puzzle, choices).submission()


def _in_mail(document: Document, choices: Choices, puzzle: Puzzle) -> Submission | Photo:
    """Its text and its attachments must agree. A logo, or a part without a grid, is no entry."""
    from nonosolve.formats.entries.legend import as_explained
    from nonosolve.formats.entries.mail import mail_in

    def read(name: str, content: str | bytes) -> Submission | Photo | None:
        found = attempt(only_entry, content, name, choices, puzzle)
        if not isinstance(found, NonogramError):
            return found
        if isinstance(content, bytes) and content.startswith(b"\x89PNG"):
            return Photo(content, note_of(found))  # a logo, or one for the scanner
        if found.kind not in _NO_ENTRY:
            raise within(found, name)
        return None

    mail = mail_in(document.data)
    attached = [(name, read(name, content)) for name, content in mail.attached]
    is_attached = any(found for _, found in attached)
    html, plain = (re.sub(r"(?m)^>.*", "", own) if is_attached else own for own in mail[:2])
    parts = [("its HTML", read("its HTML", html))]
    # The cells of a table in the HTML may be strewn over the lines of the plain text.
    with suppress(*[GridError] if parts[0][1] and mail.has_a_table else []):
        parts.append(("its text", read("its text", plain)))
    words = [html, plain] if choices.black is None else []
    parts += [
        (name, as_explained(found, puzzle, words) if isinstance(found, Submission) else found)
        for name, found in attached
    ]
    if not any(isinstance(found, Submission) for _, found in parts):
        parts += [(name, read(name, content)) for name, content in mail.embedded]
    return _agreed(parts, puzzle)


def _agreed(
    parts: list[tuple[str, Submission | Photo | None]], puzzle: Puzzle
) -> Submission | Photo:
    """The one grid that the named parts of a mail hold, or else its largest photo."""
    grids = [(name, found) for name, found in parts if isinstance(found, Submission)]
    # A plain banner may happen to be a multiple of the puzzle's size.
    grids = [(name, own) for name, own in grids if not _has_one_mark(own)] or grids
    for name, other in grids[1:]:
        if other.grid != grids[0][1].grid:
            cause = f"{quoted(grids[0][0])} and {quoted(name)} could each be the entry; keep one"
            raise GridError(cause, kind="several_grids")
    is_uniform = grids and grids[0][0] == "its HTML" and _has_one_mark(grids[0][1])
    if is_uniform and not check(puzzle, grids[0][1].grid):
        raise GridError("every cell has the same mark, and their style is not read", kind="marks")
    photos = [found for _, found in parts if isinstance(found, Photo)]
    if not grids and not photos:
        raise GridError("there is no grid in the mail or attached to it", kind="no_grid")
    return grids[0][1] if grids else max(photos, key=lambda photo: len(photo.data))


def _has_one_mark(entry: Submission) -> bool:
    return len(set("".join(entry.grid))) == 1
