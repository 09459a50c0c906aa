"""Clues as people type them or as programs hold them, in no fixed format."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.choice import MEGA, first_that_reads
from nonosolve.formats.contract import Codec, Reading, Source
from nonosolve.formats.loose import code, drawn, labelled, unlabelled
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_MAX_LINES = 200_000


def read(source: Source) -> Iterator[Reading]:
    text = source.text
    if text.count("\n") > _MAX_LINES:
        raise LimitError(f"loose clues are past the limit of {_MAX_LINES:,} lines")
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    code.refuse_statements(text)
    readers: list[Callable[[], Iterator[Reading]]] = []
    if code.has_lists(text):
        readers.append(partial(code.read, source))
    if labelled.has_labels(text) and not labelled.are_only_sizes(lines[:3000]):
        # `Row 1: [1, 2]` is no list of lists.
        readers.insert(
            len(readers) * (not re.search(r"\d: *[\[(]", text)),
            partial(labelled.read, lines, source),
        )
    else:
        readers.append(partial(unlabelled.read, lines, source))
    readers.insert(
        len(readers) * (not re.search(r"[|│][ _]*[|│]", text)), partial(drawn.read, source)
    )
    try:
        return first_that_reads(readers)
    except FormatError:
        if re.search(r"(?i)\bmega", text):
            raise FormatError(MEGA) from None
        raise


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    prose = captions(puzzle)
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([*prose, *[""] * bool(prose), "rows", *rows, "", "columns", *columns])


CODEC = Codec(read, write)
