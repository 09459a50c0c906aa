"""Game ids of Simon Tatham's Pattern, bare or in a link: `WxH:`, columns, rows, given cells."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from nonosolve.errors import FormatError, LimitError, NonogramError, quoted, within
from nonosolve.formats.common import lines as ln
from nonosolve.formats.contract import Choices, Codec, Found, Reading
from nonosolve.formats.document import Document
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.puzzle import Puzzle

_LONGEST_SKIP = 25  # what "z" skips, fixing no cell
_LONGEST_ID = 8 * MAX_SIDE**2


def _could_read(text: str) -> object:
    lone_word = re.search(r"(?m)^[ \t]*([^#\s]\S*+)[ \t]*$", text)
    page, _, fragment = (word := lone_word[1].lower() if lone_word else "").partition("#")
    return re.match(r"\d++(?:x\d+)?(?:[:#]|%3a|%23)[^:]*$", fragment if "pattern" in page else word)


def read(document: Document, choices: Choices) -> Iterator[Reading]:
    return ln.one_a_line(document.text, _read_id)


def _read_id(text: str) -> Found:
    if len(text) > _LONGEST_ID:
        raise LimitError(f"so long an id is {ln.PAST_SIDE}")
    if not text[0].isdigit():
        text = text.partition("#")[2] or text
    match = re.match(r"(?i)([0-9]+)(?:x([0-9]+))?([:#])(.*)", unquote(text))
    if not match:
        raise FormatError(f"{quoted(text)} is not a Pattern game id such as 2x1:1/1/2")
    if match[3] == "#":
        raise FormatError("this Pattern id is only a random seed, with no clues; use the game id")
    width, height = ln.whole_number(match[1]), ln.whole_number(match[2] or match[1])
    check_size(width, height)
    listed, comma, walk = match[4].partition(",")
    if (found := listed.count("/") + 1) != width + height:
        raise FormatError(f"{width}x{height} needs {width + height} clues, but there are {found}")
    clues = []
    for at, field in enumerate(listed.split("/")):
        try:
            clues.append(ln.clue(field.replace(".", " ")))
        except NonogramError as error:
            line = f"column {at + 1}" if at < width else f"row {at - width + 1}"
            raise within(error, line) from None
    givens = _givens(walk, width, height) if comma else None
    return Found(Puzzle(clues[width:], clues[:width], givens=givens))


def _givens(walk: str, width: int, height: int) -> Grid:
    total, cells = width * height, list[str]()
    for letter in walk:
        if not (letter.isascii() and letter.isalpha()):
            raise FormatError(f"given cells: {quoted(letter)} is not a letter")
        skip = ord(letter.lower()) - ord("a")
        cells += "?" * skip
        if len(cells) > total:
            raise FormatError(f"the given cells run past the {total} cells of the grid")
        if skip < _LONGEST_SKIP and len(cells) < total:
            cells.append("#" if letter.isupper() else ".")
    if len(cells) < total:
        raise FormatError(f"the given cells cover {len(cells)} of the {total} cells of the grid")
    return Grid("".join(cells[at : at + width]) for at in range(0, total, width))


def write(puzzle: Puzzle, cells: Grid | None) -> str:
    fields = (".".join(map(str, clue)) for clue in puzzle.columns + puzzle.rows)
    walk = f",{_walk(puzzle.givens)}" if puzzle.givens else ""
    return f"{puzzle.width}x{puzzle.height}:{'/'.join(fields)}{walk}"


def _walk(givens: Grid) -> str:
    letters = []
    for skipped, cell in re.findall(r"(\?*)([#.]|$)", "".join(givens)):
        whole, rest = divmod(len(skipped), _LONGEST_SKIP)
        letters.append("z" * whole)
        if cell or rest:
            letters.append(chr(ord("A" if cell == "#" else "a") + rest))
    return "".join(letters)


CODEC = Codec(read, write, ln.text_of, _could_read)
