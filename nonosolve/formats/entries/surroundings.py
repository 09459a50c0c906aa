"""What the text around the pieces says: their captions, and grids in words that no row shows."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from nonosolve.formats.entries.pieces import Piece
from nonosolve.grid import Grid
from nonosolve.puzzle import Puzzle

_WORD = re.compile(r"[^\W\d]{2,}+|\[\]")
_PLACES = re.compile(r"(?:[(\[]\d{1,4}, ?\d{1,4}[)\]][,;]?\s*+){4,}+")
_SECOND_THOUGHTS = re.compile(
    r"(?i)\b(?:oops|typo|correction|change|flip|swap|erase)\b"
    r"|\b(?:wait|sorry|actually)\b.{0,80}\b(?:should|make|must)\b"
)
_FINAL = re.compile(r"(?i)\bfinal (?:answer|grid|solution)|<answer>")
_ANNOUNCEMENT = re.compile(
    r"(?i)\b(?:final|corrected) (?:answer|grid|solution)(?:(?: is)?\**+:(?!.*\babove\b)|\**+$)"
    r"|<answer>"
)
_EXAMPLE = re.compile(r"(?i)(?:\bexample|\bsample|(?<!as )\bexpected)\b[^.,;!?]{0,30}+$")
_OWN_WORK = re.compile(r"(?i)\b(?:solution|answer|gives|my)\b")
_CHECKING = re.compile(r"(?i)verif|check|\bcol(?:umn)?s?\b|[✓✔✅→]")
_A_PLACE = re.compile(
    r"(?i)\b(?:row|col|column|cell|r) ?\(?\d|\(\d+, ?\d+\)"
    r"|\b(?:first|last|top|bottom|left|right)[ -](?:row|column|cell|corner)"
)
_LEAST_REPEATS = 12  # so that no paragraph about a tiny puzzle passes for a grid


def caption_of(piece: Piece, lines: Sequence[str]) -> str:
    """The words that lead to it: on its first line, or else on the nearest one above."""
    if piece.rows[0].is_inline:
        return lines[piece.line - 1]
    above = (lines[at] for at in range(piece.line - 2, -1, -1))
    return next((line for line in above if line.strip("> \t") and "```" not in line), "")


def is_called_final(piece: Piece, lines: Sequence[str]) -> bool:
    return bool(_FINAL.search(caption_of(piece, lines)))


def is_called_an_example(piece: Piece, lines: Sequence[str]) -> bool:
    """Unlike "my answer, in the form of the example"."""
    called = _EXAMPLE.search(caption := caption_of(piece, lines))
    return bool(called and not _OWN_WORK.search(caption[: called.start()]))


def is_a_checklist(piece: Piece, lines: Sequence[str]) -> bool:
    """Whether it goes through a grid's lines by number, to tick them off."""
    is_numbered = all(r.number is not None or re.match(r"\W*\d+\W", r.text) for r in piece.rows)
    words = caption_of(piece, lines) + lines[piece.line - 1]
    return is_numbered and bool(_CHECKING.search(words)) and not is_called_final(piece, lines)


def later_announcement(piece: Piece, lines: Sequence[str]) -> int | None:
    """The line after the piece that says that the answer is still to come."""
    end = piece.rows[-1].line
    for number, line in enumerate(lines[end:], end + 1):
        is_older = line.startswith(">") and not piece.is_quoted
        if not is_older and _ANNOUNCEMENT.search(line):
            return number
    return None


def grid_in_words(lines: Sequence[str], pieces: Sequence[Piece], puzzle: Puzzle) -> int | None:
    """The first line of a paragraph that repeats one word as only a grid does, as in <td>."""
    taken = {row.line for piece in pieces for row in piece.rows}
    width, height = puzzle.width, puzzle.height
    least = max(_LEAST_REPEATS, width * height / 2, width + height + 1)
    rest = (("" if number in taken else line, number) for number, line in enumerate(lines, 1))
    for _, group in groupby(rest, lambda item: not item[0].strip()):
        texts, numbers = zip(*group, strict=True)
        words = Counter(_WORD.findall(" ".join(texts)))
        most = max(words.values(), default=0)
        if most >= least and 3 * most >= words.total():
            return int(numbers[0])
    return None


def change_in_words(lines: Sequence[str], end: int, grid: Grid) -> int | None:
    """The line, after the grid's `end`, that takes a part of it back or lists other cells."""
    filled = {(y, x) for y, row in enumerate(grid) for x, cell in enumerate(row) if cell != "."}
    repeats = [{(y + first, x + first) for y, x in filled} for first in (0, 1)]
    rest = "\n".join(lines[end:])
    for found in _PLACES.finditer(rest):
        places = [(int(y), int(x)) for y, x in re.findall(r"(\d+), ?(\d+)", found[0])]
        if len(places) > max(grid.width, grid.height) and set(places) not in repeats:
            return end + 1 + rest.count("\n", 0, found.start())
    for number, line in enumerate(lines[end:], end + 1):
        if _SECOND_THOUGHTS.search(line) and _A_PLACE.search(line) and not line.startswith(">"):
            return number
    return None
