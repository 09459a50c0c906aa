"""From a document to its puzzles: by its magic bytes, a signature, its suffix, or else in turn."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from nonosolve.clues import clue_text
from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.common.choice import adds_up, is_refuted
from nonosolve.formats.contract import (
    Choices,
    Found,
    Identified,
    Photo,
    Reading,
    RecordId,
    attempt,
)
from nonosolve.formats.document import Document
from nonosolve.formats.registry import FORMATS, Format, format_named, format_of_suffix
from nonosolve.notes import Advice, Note
from nonosolve.puzzle import Puzzle

# JPEG, GIF, TIFF, WebP, BMP and AVIF
_PHOTO = rb"(?s)\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}|.{4}ftypavif"
_FOR_PHOTOS = Advice("`scan` reads a puzzle's clues from one; `make` turns one into a puzzle")
_UNREADABLE = {
    rb"(?s).{4}ftyp(?:hei[cx]|mif1)": "HEIC pictures cannot be read; save it as JPEG",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected workbook; save it as plain .xlsx or CSV",
    rb"(?s)PK\x03\x04(?!.*xl/).*(?:word/|ppt/|mimetype)": "of office files, only .xlsx is read",
    rb"%PDF-": "a PDF cannot be read; save its page as a picture",
    rb"(?i)\s*<(?:!doctype )?html": "a web page cannot be read; use a file, or a screenshot",
}
_IN_TURN = ("non", "pattern", "json", "field", "csv", "matrix", "typed", "grid")
# With an error of these kinds a reader has understood enough that no other should have a try.
_FINAL = ("left_over", "several_grids", "not_evaluated", "past_limit", "ambiguous")
_Readings = Iterator[Reading | Identified]


class Item(NamedTuple):
    """One puzzle of a file, a photo of one, or why it could not be read."""

    source: str
    number: int  # from 0
    reading: Reading
    id: RecordId = None


def puzzles_in(content: bytes | str, name: str, choices: Choices) -> Iterator[Item]:
    """At least one item. Bad input is an item, and is never raised."""

    def readings() -> _Readings:
        yield from recognised(Document.of(content, name), choices)[1]

    return items_of(readings(), name, choices)


def items_of(readings: _Readings, name: str, choices: Choices) -> Iterator[Item]:
    number = 0
    try:
        for found in readings:
            reading, own_id = found if isinstance(found, Identified) else (found, None)
            if isinstance(reading, Found):
                reading = attempt(_believed, reading, choices)
            yield Item(name, number, reading, own_id)
            number += 1
        if not number:
            raise FormatError("there is no puzzle in it", kind="no_puzzle")
    except NonogramError as error:
        yield Item(name, number, error)


def _believed(found: Found, choices: Choices) -> Found:
    """A misread puzzle nearly always has no solution, and a guess must never become a no."""
    puzzle = found.puzzle
    if puzzle is None:
        return Found(Puzzle.from_grid(found.submission or []))
    if found.is_guessed and not choices.likeliest and is_refuted((puzzle.rows, puzzle.columns)):
        row, column = clue_text(puzzle.rows[0]), clue_text(puzzle.columns[0])
        raise FormatError(
            f"as it was read, it has no solution: {puzzle.width} wide and {puzzle.height} high,"
            f" with {row} for row 1 and {column} for column 1;"
            " write one clue a line under 'rows' and 'columns'",
            kind="layout",
            advice=Advice("if it was read rightly, `repair` looks for the typo"),
        )
    return found


def binary_format(document: Document) -> Format | Photo | None:
    """The format that its first bytes show. What no reader takes, or is empty, is an error."""
    for magic, cause in _UNREADABLE.items():
        if re.match(magic, document.data):
            raise FormatError(cause, kind="unknown_format")
    for format in FORMATS.values():
        if format.magic and re.match(format.magic, document.data):
            return format
    if re.match(_PHOTO, document.data):
        return Photo(document.data, Note("picture", "this is a picture", _FOR_PHOTOS))
    if not document.head and not document.text.strip():
        raise FormatError("the file is empty", kind="empty")
    return None


def signed_format(document: Document) -> Format | None:
    for format in FORMATS.values():
        if format.signature and all(re.search(own, document.head) for own in format.signature):
            return format
    return None


def recognised(document: Document, choices: Choices) -> tuple[Format, _Readings]:
    format = format_named(choices.format) if choices.format else binary_format(document)
    if isinstance(format, Photo):
        return FORMATS["png"], iter([format])
    if format := format or signed_format(document):
        return format, format.codec.read(document, choices)
    tries = []
    for format, is_named in _candidates(document):
        first, readings = _begun(format, document, choices)
        tries.append((first, format, readings))
        if isinstance(first, Found) and (is_named or not first.puzzle or adds_up(first.puzzle)):
            return format, readings
        if isinstance(first, NonogramError) and first.kind in _FINAL:
            break
    if not tries:
        advice = Advice("{} forces one", "format")
        raise FormatError("this is in no known puzzle format", kind="unknown_format", advice=advice)
    return min(tries, key=lambda own: _doubt(own[0]))[1:]


def _doubt(reading: Reading) -> tuple[bool, bool, bool]:
    """Any puzzle is best, and then the error of a reader that saw something of its own."""
    kind = getattr(reading, "kind", "")
    return not isinstance(reading, Found), kind not in _FINAL, kind == "no_clues"


def _candidates(document: Document) -> Iterator[tuple[Format, bool]]:
    """Each format that could read it, and whether the suffix names that one."""

    def could_read(format: Format) -> bool:
        return not (asks := format.codec.could_read) or bool(asks(document.text[: 1 << 18]))

    named = format_of_suffix(document.name)
    if named and (named.binary or named.name == "typed"):  # any text is saved as .txt
        named = None
    if is_likely := named and could_read(named):
        yield named, True
    yield from ((own, False) for own in map(FORMATS.__getitem__, _IN_TURN) if could_read(own))
    if named and not is_likely:
        yield named, False


def _begun(format: Format, document: Document, choices: Choices) -> tuple[Reading, _Readings]:
    """A reader's first finding, and all of them."""
    try:
        rest = format.codec.read(document, choices)
        first = next(rest, None) or FormatError("there is no puzzle in it", kind="no_clues")
    except NonogramError as error:
        first, rest = error, iter(())
    return first.reading if isinstance(first, Identified) else first, chain([first], rest)
