"""Telling apart the formats that have no keyword: lists of numbers, tables and grids."""

import re

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.common.lines import plausible
from nonosolve.formats.contract import Found, Source
from nonosolve.formats.registry import FORMATS

_SIZED = ("mk", "nin", "cwd")


def layout_format(source: Source, head: str, hint: str | None) -> str:
    if re.match(r"\s*+\d++[ \t,]++\d++[ \t]*+\n[\d\s,]*+(?<![\d,])#[ \t]*+\n", source.text):
        return "mk"
    if re.fullmatch(r"[\d\s,]+", head) and (name := _numbers(source, head, hint)):
        return name
    if hint in _SIZED and not source.wants_grid:
        return hint
    border = re.search(r"(?m)^[ \t]*+-(?: ++\d++\w?| ++-)++[ \t]*+$", head)
    if border and re.search(r"\d|- ++\.", head):
        return "field"
    if re.search(r"[,;]|\S\t+\S|\t\t\d", head) or (hint in ("csv", "tsv") and "\t" in head):
        return "csv"
    if hint in ("non", "gno", "pbm", "png", "xlsx", "field") and not source.wants_grid:
        return hint
    if hint != "grid" and not source.wants_grid and _could_be_words(head):
        raise FormatError("this is in no known puzzle format; --format forces one")
    return "grid"


def _could_be_words(head: str) -> bool:
    """Any word is a row of colours, so a lettered picture must show more: rows and a background."""
    if not re.search(r"(?i)(?![bowx])[a-z]", head):
        return False
    rows = ["".join(line.split()) for line in head.strip().splitlines()]
    return len(rows) < 2 or all(row.rstrip("!?").isalpha() for row in rows if row)


def _numbers(source: Source, head: str, hint: str | None) -> str | None:
    """The format of a file of nothing but numbers, unless it is a table with a clue border."""
    lines = [line.replace(",", " ").split() for line in head.splitlines() if line.strip()]
    bits = not re.search(r"[2-9]", head)
    table = "csv" if "," in head or "\t" in head else "grid"
    if hint in ("csv", "tsv") or (bits and source.wants_grid):
        return table
    readings = [table] if bits and len({len("".join(line)) for line in lines}) == 1 else []
    shape = "nin" if len(lines[0]) == 2 else "cwd" if len(lines[0]) == 1 else None
    if hint in _SIZED and (shape == hint or (shape, hint) == ("nin", "mk")):
        return hint
    if not re.search(r"\b0\d|,[ \t]*,|(?m:^[ \t]*,)", head):
        readings += [name for name in (shape, "tournament") if name and _reads_well(name, source)]
    if len(readings) > 1:
        names = ["matrix" if name == table else name for name in readings]
        raise FormatError(f"this can be read as {' or as '.join(names)}; choose with --format")
    if readings:
        return readings[0]
    if re.match(r"[ \t\n]*,|\s*\t", source.text):
        return "csv"
    return table if bits else shape or (None if table == "csv" else "tournament")


def _reads_well(name: str, source: Source) -> bool:
    try:
        outcome = next(FORMATS[name].codec.read(source), None)
    except NonogramError:
        return False
    if not isinstance(outcome, Found) or not outcome.puzzle or outcome.puzzle.goal:
        return False
    return plausible(outcome.puzzle)
