"""Clues as people type them or as programs hold them, in no fixed format."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.choice import MEGA, adds_up
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.formats.loose import drawn, labelled, unlabelled
from nonosolve.formats.loose.pieces import Piece, Role, piece_of
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_MAX_LINES = 200_000
_HEAD_LINES = 3000
_CODE = re.compile(
    r"""(?x)
      [\[({] \s*+ [\w.! ]{0,24}+ (?:\[\])? \s*+ [\[({] \s*+ ["']? [-\d\])}?]  # a list in a list
    | [\[({] \s*+ (?: ["']\S | \| )                  # of strings, or MiniZinc's table
    | = \ *+ \{ [\d\s,]++ \[                          # a cell array that begins with numbers
    | [\])}] [ \t,]*+ [\[({] \d                      # lists side by side
    | \w \( \ *+ (?: [\d\[] | \w++\( ) | \w \[\d++\] \ *+ =  # a call, or an item that is set
    | [=:] \s*+ (?: \{ \s*+ ["'\w]++ \s*+ [:=] | '{3} | "{3} )  # an object, or a long string
    """
)


def _could_read(text: str) -> object:
    lines = text.splitlines()
    # With only 0 and 1, lines of clues have no zero beside a one and no two digits together.
    has_clues = re.search(r"(?m)[2-9]|^[ \t]*1(?>(?:[ \t,;|/-]+1)*)[ \t;-]*$|\|.*1", text)
    if has_clues or _CODE.search(text) or any(map(unlabelled.LETTERS.fullmatch, lines)):
        return True
    return _are_labelled(_pieces("\n".join(lines[:_HEAD_LINES])))


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    if document.text.count("\n") > _MAX_LINES:
        raise LimitError(f"loose clues are past the limit of {_MAX_LINES:,} lines")
    for reading in _read(document, choices):
        is_mega = isinstance(reading, FormatError) and re.search(r"(?i)\bmega\b", document.head)
        yield FormatError(MEGA, kind="unsupported") if is_mega else reading


def _pieces(text: str) -> list[Piece]:
    lines = enumerate(text.removesuffix("\n").split("\n"), 1)
    return [piece_of(number, line.strip()) for number, line in lines]


def _read(document: Document, choices: Choices) -> Iterable[Reading]:
    text = document.text
    pieces = _pieces(text)
    is_labelled = _are_labelled(pieces)
    if _CODE.search(text) and not (is_labelled and _has_plain_clues(pieces)):
        from nonosolve.formats.code.variables import objects_in
        from nonosolve.formats.json import keys, level, search

        objects = list(objects_in(text))
        levels = [own for value in objects for own in search.levels_in(keys.Field((0,), value))]
        unread = [own for value in objects for own in value.values() if getattr(own, "has_data", 0)]
        bare = sum(bool(re.fullmatch(r"[\d ]+", piece.text)) for piece in pieces)
        is_an_aside = bare > 3 and not any(own.parts[1:] for own in levels)
        if not is_an_aside and (
            found := [level.read(own, choices) for own in levels] or unread[:1]
        ):
            return found
    if is_labelled:
        return labelled.read(pieces, choices)
    if re.search(r"[|│][ _]*[|│]", text):
        return [drawn.read(text, choices)]
    readings = unlabelled.read(pieces, choices)
    if not (isinstance(first := readings[0], Found) and first.puzzle and adds_up(first.puzzle)):
        with suppress(FormatError):  # clues that stand around a grid with no rules
            return [drawn.read(text, choices)]
    return readings


def _are_labelled(pieces: list[Piece]) -> bool:
    """`rows: 2` and `columns: 3`, together above bare clues, are only sizes."""
    written = [piece for piece in pieces if piece.role is not Role.BLANK]
    labels = [at for at, piece in enumerate(written) if piece.axis]
    if len(labels) == 2 and labels[1] == labels[0] + 1 < len(written) - 1:
        one, two, after = written[labels[0] : labels[0] + 3]
        return not (one.text.isdecimal() and two.text.isdecimal() and after.role is Role.CLUE)
    return bool(labels)


def _has_plain_clues(pieces: list[Piece]) -> bool:
    """Whether both axes have a label with a clue after it, which is not the start of a table."""
    written = [piece for piece in pieces if piece.role not in (Role.BLANK, Role.RULE)]
    axes = set()
    for label, following in pairwise([*written, Piece(0, Role.BLANK, "")]):
        is_a_size = label.role is Role.HEADING and label.text.isdecimal()
        text = label.text if label.text and not is_a_size else following.text
        if text == "[]" and (label.number or not label.text):
            text = "0"
        if label.axis and re.fullmatch(r"[\[({]?[-\d][^][(){}:=]*+[\])}]?,?", text):
            axes.add(label.axis.is_rows)
    return len(axes) == 2


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    prose = captions(puzzle)
    rows, columns = ln.clue_lines(puzzle.rows), ln.clue_lines(puzzle.columns)
    return ln.text_of([*prose, *[""] * bool(prose), "rows", *rows, "", "columns", *columns])


CODEC = Codec(read, write, could_read=_could_read)
