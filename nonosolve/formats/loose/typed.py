"""Clues as people type them or as programs hold them, in no fixed format."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, pairwise

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import captions
from nonosolve.formats.common.choice import MEGA, adds_up
from nonosolve.formats.contract import Claim, Codec, Found, Reading, Source
from nonosolve.formats.loose import drawn, labelled, unlabelled
from nonosolve.formats.loose.pieces import Piece, Role, piece_of
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_MAX_LINES = 200_000
_HEAD_LINES = 3000
_MOST_OBJECTS = 1000
_CODE = re.compile(
    r"""(?x)
      [\[({] \s*+ [\w.! ]{0,24}+ (?:\[\])?+ \s*+ [\[({] \s*+ ["']? [-\d\])}?]  # a list in a list
    | [\[({] \s*+ (?: ["']\S | \| )                  # of strings, or MiniZinc's table
    | [\])}] [ \t,]*+ [\[({] \d                      # lists side by side
    | \w \( \ *+ (?: [\d\[] | \w++\( ) | \w \[\d++\] \ *+ =  # a call, or an item that is set
    | [=:] \s*+ (?: \{ \s*+ ["'\w]++ \s*+ [:=] | '{3} | "{3} )  # an object, or a long string
    """
)


def claim(source: Source) -> Claim:
    if source.puzzle:
        return Claim.NONE
    head = source.head
    if head.startswith(("[", "{")):  # JSON comes first
        return Claim.POSSIBLE
    if _CODE.search(head) or _are_labelled(_pieces("\n".join(head.split("\n")[:_HEAD_LINES]))):
        return Claim.LIKELY
    lines = head.splitlines()
    if re.search("[2-9]", head) or any(map(unlabelled.LETTERS.fullmatch, lines)):
        return Claim.POSSIBLE
    # With only 0 and 1, lines of clues have no zero beside a one and no two digits together.
    return Claim.POSSIBLE.when(re.search(r"(?m)^[ \t]*+1(?:[ \t,;|/-]++1)*+[ \t;-]*+$|\|.*1", head))


def read(source: Source) -> Iterator[Reading]:
    if source.text.count("\n") > _MAX_LINES:
        raise LimitError(f"loose clues are past the limit of {_MAX_LINES:,} lines")
    for reading in _read(_pieces(source.text), source):
        is_mega = isinstance(reading, FormatError) and re.search(r"(?i)\bmega\b", source.head)
        yield FormatError(MEGA, kind="unsupported") if is_mega else reading


def _pieces(text: str) -> list[Piece]:
    lines = enumerate(text.removesuffix("\n").split("\n"), 1)
    return [piece_of(number, line.strip()) for number, line in lines]


def _read(pieces: list[Piece], source: Source) -> Iterable[Reading]:
    is_labelled = _are_labelled(pieces)
    if _CODE.search(source.text):
        if is_labelled and _has_plain_clues(pieces):
            return _with_objects(pieces, source)
        if readings := _in_code(source):
            return readings
    if is_labelled:
        return labelled.read(pieces, source)
    if re.search(r"[|│][ _]*[|│]", source.text):
        return drawn.read(source)
    readings = unlabelled.read(pieces, source)
    if not (isinstance(first := readings[0], Found) and first.puzzle and adds_up(first.puzzle)):
        with suppress(FormatError):  # clues that stand around a grid with no rules
            return drawn.read(source)
    return readings


def _in_code(source: Source) -> list[Reading]:
    from nonosolve.formats.code.literals import variables_in
    from nonosolve.formats.json.shapes import puzzles_in

    readings: list[Reading] = list(puzzles_in(variables_in(source.text), source))
    if readings:
        source.read_as = "code"
    return readings


def _with_objects(pieces: list[Piece], source: Source) -> list[Reading]:
    """Labelled clues, and the puzzles of any JSON objects that stand before or after them."""
    from nonosolve.formats.json.shapes import puzzles_in

    first_label = next(piece.line for piece in pieces if piece.axis)
    before: list[Reading] = []
    after: list[Reading] = []
    for start in islice(re.finditer(r'(?m)^\{\s*+"', source.text), _MOST_OBJECTS):
        with suppress(ValueError, RecursionError):
            value, _ = json.JSONDecoder().raw_decode(source.text, start.start())
            is_before = source.text.count("\n", 0, start.start()) < first_label
            found = (r for r in puzzles_in(value, source) if isinstance(r, Found) and r.puzzle)
            (before if is_before else after).extend(
                own for own in found if own.origin and own.origin.rows
            )
    return [*before, *labelled.read(pieces, source), *after]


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


CODEC = Codec(read, write, claim=claim)
