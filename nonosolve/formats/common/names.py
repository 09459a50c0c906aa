"""What a heading, a variable or a JSON key means, from the words in it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from nonosolve.errors import FormatError, quoted
from nonosolve.puzzle import Puzzle

_ROWS = "rows?|across|left|side|zeilen?|reihen?|lignes?|filas?|linhas?|righe|riga|строк[аи]|行"
_COLUMNS = "columns?|cols?|down|top|spalten?|colonn[ae]s?|colum?nas?|столб(?:цы|ец)|列"
_CLUES = (
    "(?:clue|hint|rule|constraint|number|num|count|run|block|group|list|sum|value|label|header"
    "|sequence|segment|length|key|tip|spec|def)s?|data|the|for|of|per|each|puzzle"
)
_AXIS = f"(?P<rows>{_ROWS})|(?P<columns>{_COLUMNS})"
_AXIS += "|(?P<flat>horiz(?:ontal(?:ly)?)?)|(?P<upright>vert(?:ical(?:ly)?)?)"


class Axis(NamedTuple):
    is_rows: bool
    sure: bool  # programs disagree on whether "vertical" clues are the columns' or down the side
    exact: bool  # no word of the name means anything else


@lru_cache(maxsize=1024)
def words_in(name: str) -> str:
    """The words of `rowClues`, `ROW_CLUES` or `Row clues`, in lower case between spaces."""
    return " ".join(re.findall(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+", name)).lower()


@lru_cache(maxsize=1024)
def axis_of(name: str) -> Axis | None:
    words = [word for word in words_in(name).split() if not word.isdigit()]
    pattern = f"(?:{_CLUES})*?(?:{_AXIS})(?:{_CLUES})*"
    exact = re.fullmatch(pattern, "".join(words)) if len(name) < 60 else None
    matches = [exact] if exact else [re.fullmatch(pattern, word[:40]) for word in words]
    kinds = {match.lastgroup for match in matches if match}
    if len(kinds) != 1:
        return None
    return Axis(kinds <= {"rows", "flat"}, kinds <= {"rows", "columns"}, bool(exact))


@lru_cache(maxsize=1024)
def side_of(name: str) -> str | None:
    """Whether a number of this name is the "width" or the "height"."""
    glued = words_in(name).replace(" ", "")
    amount = "(?:n|num|nb|numberof|size|grid|board|puzzle|count)?"
    for side, names in (("width", "width|w|col(?:umn)?s?"), ("height", "height|h|rows?")):
        if re.fullmatch(f"{amount}(?:{names})(?:count|num)?", glued):
            return side
    return None


def stated_sizes(prose: Iterable[str]) -> tuple[dict[str, int], list[str]]:
    """The sizes in lines such as `width = 6`, and the other lines."""
    sizes, rest = dict[str, int](), []
    for line in prose:
        stated = re.findall(r"(?<!\w)([^\W\d]++)(?: *+[:=] *+| ++)(\d{1,4})(?![\w.])", line[:200])
        found = {side: int(number) for name, number in stated if (side := side_of(name))}
        if found and not re.match(r"(?i)(title|author|by|desc|copy|licen|catal)\w*:", line):
            sizes |= found
        else:
            rest.append(line)
    return sizes, rest


def check_sizes(sizes: Mapping[str, object], puzzle: Puzzle) -> None:
    for side, actual in (("width", puzzle.width), ("height", puzzle.height)):
        if sizes.get(side, actual) != actual:
            raise FormatError(f'"{side}" is {quoted(sizes[side])}, but the clues make it {actual}')
