"""What a text says that its marks mean. Only a clause that says nothing else is a legend."""

import re
from typing import NamedTuple

from nonosolve.errors import GridError, quoted
from nonosolve.formats.common.marks import EMPTY
from nonosolve.formats.entries.rows import SYMBOLS

_MEANING = re.compile(r"(?i)filled|black|shaded|empty|white|blank|[01] ?= ?[■█⬛]")
_MARK = rf"""["'`]? (?P<mark>[01OoBW{re.escape(SYMBOLS)}]) ["'`]?"""
_STATE = r"(?: (?P<filled>filled|black|shaded|[■█⬛]) | empty|white|blank|unfilled|unshaded|[□⬜] )"
_CLAUSE_ENDS = r"(?= \ *+ (?: [-,;.:()/] | $ | and\b | \S\ ?= ) )"
_MARK_FIRST = re.compile(
    rf"""(?x) (?<![\w{re.escape(SYMBOLS)}]) {_MARK} (?i: (?:'?s)? \ *
    (?: = | \ (?:means?|for|represents?|denotes?|indicates?|stands\ for) | (?P<weak>:|\ is|\ are) )
    \ *+ (?:an?\ )? {_STATE} (?:\ in)? (?:\ (?:cell|square)s?)? {_CLAUSE_ENDS} )"""
)
_STATE_FIRST = re.compile(
    rf"""(?x) (?: ^ | [(,;:]\ ? | \band\ ) (?i: {_STATE} (?:\ (?:cell|square)s?)?
    (?: \ ?=\ ? | (?:\ (?:is|are)\ (?:marked|shown|written))?\ (?:with|as|by)\ (?:an?\ )? ) )
    {_MARK} (?: $ | (?= \ *+ (?: [,;)] | \.(?!\S) | and\b ) ) )"""
)
# After these words a mark is the name of a place, as in "column 1 is filled".
_PLACE = re.compile(
    r"(?i)(?:\b(?:row|col|column|cell|line|step|position|square)s? #?|\d(?:\W+| and ))$"
)
_OTHER_DIGIT = {"0": "1", "1": "0"}


class Legend(NamedTuple):
    filled: dict[str, bool]  # by mark
    black: int  # the number that means filled
    disputed: frozenset[str] = frozenset()  # the marks of which the text says two things

    def applied(self, rows: list[str]) -> list[str]:
        """The rows in marks that need no legend. A matrix stays one."""
        used = set("".join(rows)) - {"?"}
        if disputed := sorted(used & self.disputed):
            raise GridError(f"the text says two things of what {quoted(disputed[0])} means")
        if used <= {"0", "1"}:
            return rows
        stated = {mark: is_filled for mark, is_filled in self.filled.items() if mark in used}
        if len(used) == 2 and len(stated) == 1:
            other, is_filled = (used - stated.keys()).pop(), not any(stated.values())
            if is_filled and other in EMPTY and any(self.filled.values()):
                raise GridError("by the text's legend, no mark of this grid is filled")
            stated[other] = is_filled
        table = {ord(mark): "#" if is_filled else "." for mark, is_filled in stated.items()}
        return [row.translate(table) for row in rows]


def legend_in(text: str, black: int) -> Legend:
    filled: dict[str, bool] = {}
    disputed: set[str] = set()
    for line in filter(_MEANING.search, text.split("\n")):
        for clause in _clauses(re.sub(r"\*\*([^*]++)\*\*", r"\1", line[:500])):
            mark, is_filled = clause["mark"], bool(clause["filled"])
            opposite = filled.get(_OTHER_DIGIT.get(mark, ""))
            if filled.setdefault(mark, is_filled) != is_filled or opposite == is_filled:
                disputed.add(mark)
            if mark in _OTHER_DIGIT:
                black = int(mark if is_filled else _OTHER_DIGIT[mark])
    return Legend(filled, black, frozenset(disputed))


def _clauses(line: str) -> list[re.Match[str]]:
    """A lone "1 is filled" may speak of a cell, so it counts only as all of its line."""
    clauses = [c for c in _MARK_FIRST.finditer(line) if not _PLACE.search(line[: c.start()])]
    if len(clauses) == 1 and clauses[0]["weak"]:
        rest = line[: clauses[0].start()] + line[clauses[0].end() :]
        if re.sub(r"(?i)\b(?:here|where|legend|key|note)\b|\W", "", rest):
            return []
    return clauses or list(_STATE_FIRST.finditer(line))
