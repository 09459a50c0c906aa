"""What a heading, a variable or a JSON key means, from the words in it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from nonosolve.errors import FormatError
from nonosolve.puzzle import Puzzle

_ROWS = "rows?|across|left|side|zeilen?|reihen?|lignes?|filas?|linhas?|righe|riga|строк[аи]|行"
_COLUMNS = "columns?|cols?|down|top|spalten?|colonn[ae]s?|colum?nas?|столб(?:цы|ец)|列"
_CLUES = (
    "(?:clue|hint|rule|constraint|number|num|count|run|block|group|list|sum|value|label|header"
    "|sequence|segment|length|key|tip|spec|def)s?|data|the|for|of|per|each|puzzle"
)
_AXIS = f"(?P<rows>{_ROWS})|(?P<columns>{_COLUMNS})"
_AXIS += "|(?P<flat>hori?z(?:ontal(?:ly)?)?)|(?P<upright>vert(?:ical(?:ly)?)?)"
_NAME = f"(?:{_CLUES})*?(?:{_AXIS})(?:{_CLUES})*"
_PIXELS_A_CELL = 8  # a size that many times too large is a window's, not the grid's


class Axis(NamedTuple):
    is_rows: bool
    sure: bool = True  # programs disagree on whether "vertical" clues are the columns'
    extra: tuple[str, ...] = ()  # the words of the name that mean something else


@lru_cache(maxsize=1024)
def words_in(name: str) -> tuple[str, ...]:
    """The words of `rowClues`, `ROW_CLUES` or `Row clues`, in lower case."""
    words = re.findall(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+", name[-120:])
    return tuple(map(str.lower, words))


@lru_cache(maxsize=1024)
def axis_of(name: str) -> Axis | None:
    words = [word for word in words_in(name) if not word.isdigit()]
    whole = re.fullmatch(_NAME, "".join(words)) if len(name) < 60 else None
    matches = {} if whole else {word: re.fullmatch(_NAME, word[:40]) for word in words}
    kinds = {match.lastgroup for match in (whole, *matches.values()) if match}
    if len(kinds) != 1:
        return None
    extra = (
        word for word, match in matches.items() if not match and not re.fullmatch(_CLUES, word)
    )
    return Axis(kinds <= {"rows", "flat"}, kinds <= {"rows", "columns"}, tuple(extra))


@lru_cache(maxsize=1024)
def side_of(name: str) -> str | None:
    """Whether a number of this name is the "width" or the "height"."""
    glued = "".join(words_in(name))
    amount = "(?:n|num|nb|numberof|size|grid|board|puzzle|count)?"
    for side, names in (("width", "width|w|col(?:umn)?s?"), ("height", "height|h|rows?")):
        if re.fullmatch(f"{amount}(?:{names})(?:count|num)?", glued):
            return side
    return None


def check_sizes(sizes: Mapping[str, int], puzzle: Puzzle | None) -> None:
    for side, actual in (("width", puzzle.width), ("height", puzzle.height)) if puzzle else ():
        if actual != (stated := sizes.get(side, actual)) < _PIXELS_A_CELL * actual:
            raise FormatError(f'"{side}" is {stated}, but the clues make it {actual}', kind="size")
