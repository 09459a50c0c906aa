"""Lists of lists in source code, of any language. Nothing is evaluated.

A table is a run of innermost brackets with only commas between them, whatever surrounds it.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted, within
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import (
    ONE_AXIS,
    Clues,
    Evidence,
    Guess,
    choose,
    in_every_style,
    oriented,
)
from nonosolve.formats.common.names import Axis, axis_of, check_sizes, stated_sizes, words_in
from nonosolve.formats.contract import Found, Reading, Source, attempt, notes
from nonosolve.formats.loose.numbers import blame, numbers_in
from nonosolve.grid import Grid
from nonosolve.limits import MAX_SIDE
from nonosolve.puzzle import Puzzle, fitted

_COMMENT = re.compile(r"""(?s)("[^"\n]*+"|'[^'\n]*+')|/\*.*?(?:\*/|\Z)|(?://|#|%|--)[^\n]*+""")
_NOISE = re.compile(  # types, dimensions and constructors
    r"(?<=\w)(?: ?\[\])++(?= ?[\w{=])(?<!\d)|(?<=\w)(?:\[\w*+\])++(?=\s*+[={])|\bnew \w++|\bvec!"
    r"|\b(?:\w++\.)?(?:of|asList|\w*?[lL]istOf|\w*?[aA]rrayOf|array|c|list|tuple)(?=\()"
)
_LIST = re.compile(r"""[\[({]((?:[\s,;"'?-]|\d++[a-zA-F]?(?!\w))*+)[\])}]""")
_MATRIX = re.compile(r"\[\|([-\d\s,|]++)\]|\[([-\d, \t]*+\n[-\d\s,]*+)\]")  # MiniZinc's two kinds
_SUBMISSIONS = ("matrix", "grid", "submission")
_MAX_LISTS = 400_000


class _Table(NamedTuple):
    name: str
    line: int
    texts: list[str]
    before: str  # the code between the last table and this one
    whole: bool  # no other item or operator stands among its lists

    @property
    def axis(self) -> Axis | None:
        return axis_of(self.name)

    @property
    def is_grid(self) -> bool:
        return not self.axis and words_in(self.name).partition(" ")[0] in _SUBMISSIONS

    def lists(self) -> Clues:
        if not self.whole:
            cause = "each clue needs its own brackets, as in [[2,1],[3]], and code is not evaluated"
            raise FormatError(cause, line=self.line)
        return tuple(
            ln.clues(
                [(self.line, text) for text in self.texts], lambda text: numbers_in(text, ";\"'")
            )
        )


def has_lists(text: str) -> bool:
    return bool(
        re.search(
            r"[\])}][\s,;]*+(?:[\w.! ]{1,16}(?:\[\])?)?[\[({][\s\"']*+[\d\])}]"
            r"|\[\||array2d|\[\[\d|\[[\"']\d",
            text,
        )
    )


def refuse_statements(text: str) -> None:
    """What is left of lists that are built up piece by piece would pass for a smaller puzzle."""
    for name in re.findall(
        r"(?<!\w)(\w++)(?:\.(?:append|push|add)\s*+\(\s*+[\[(]\d|\[\d++\]\s*+=\s*+(?:new |[\[({]))",
        text,
    ):
        if axis_of(name):
            raise FormatError(
                f"{quoted(name)} is built up by statements, and code is not evaluated;"
                " write it as one list of lists"
            )


def read(source: Source) -> Iterator[Reading]:
    tables = list(_tables(source.text))
    sizes = stated_sizes(
        re.split(
            "[;\n]",
            "\n".join(t.before[-2000:] for t in tables) + "\n" + _uncommented(source.text[-2000:]),
        )
    )[0]
    grids: dict[str, list[_Table]] = {}  # by the number in their names
    for grid in filter(attrgetter("is_grid"), tables):
        grids.setdefault(_number_in(grid.name), []).append(grid)
    if pairs := _named_pairs([table for table in tables if table.axis]):
        sizes = sizes if len(pairs) == 1 else {}
        return (attempt(_puzzle, one, two, grids, sizes, source) for one, two in pairs)
    others = [table for table in tables if len(table.texts) > 1 and not table.is_grid]
    if len(others) == 2:
        return iter([_puzzle(others[0], others[1], grids, sizes, source, alone=True)])
    found, taken = [], None
    for one, two in pairwise(others):
        if one is not taken:
            with suppress(FormatError):
                found.append(_puzzle(one, two, grids, {}, source))
                taken = two
    if not found:
        raise FormatError(f"found no two lists of clues that add up; {ONE_AXIS}")
    return iter(found)


def _uncommented(text: str) -> str:
    return _COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def _tables(text: str) -> Iterator[_Table]:
    def as_lists(match: re.Match[str]) -> str:
        rows = match[1].split("|")[:-1] if match[1] else match[2].split("\n")
        if match[2] and len({len(ln.words_of(row)) for row in rows if row.strip()}) > 1:
            return match[0]
        return (
            "["
            + ("," if match[1] else "\n").join(f"[{row}]," if row.strip() else "" for row in rows)
            + "]"
        )

    code = _uncommented(text)
    code = _NOISE.sub(
        "", _MATRIX.sub(as_lists, code) if "[|" in code or "array2d" in code else code
    )
    # `cols, rows = ...` names both tables at once, and a list of strings is a table too.
    code = re.sub(r"(?m)^(\w++), *+(\w++) *+= *+(\[\[.*?\]\]), *+(?=\[\[)", r"\1 = \3; \2 = ", code)
    code = (
        re.sub(r"""(?<=[\[,])(\s*+)["']([\d ,]*+)["'](?=\s*+[,\]])""", r"\1[\2]", code)
        if not re.search(r"""\[\s*+\[\s*+["']""", code)
        else code
    )
    texts: list[str] = []
    before, last_gap, end, line, first_line = "", "", 0, 1, 1
    for count, match in enumerate(_LIST.finditer(code)):
        if count > _MAX_LISTS or len(texts) > MAX_SIDE:
            raise LimitError(f"so many clues are {ln.PAST_SIDE}", line=line)
        gap = code[end : match.start()]
        line += gap.count("\n")
        if texts and not _continues(gap, last_gap if len(texts) > 1 else gap):
            yield _table(before, first_line, texts, gap)
            texts = []
        if not texts:
            before, first_line = gap, line
        texts.append(match[1])
        last_gap, end, line = gap, match.end(), line + match[1].count("\n")
    if texts:
        yield _table(before, first_line, texts, code[end:])


def _continues(gap: str, last_gap: str) -> bool:
    """Lists without an outer bracket end at a blank line, or at a line's end without its comma."""
    if gap.strip(" \t\n,;"):
        return False
    return (
        "," in gap
        or "\n" not in gap
        or (gap.count("\n") == 1 and "\n" in last_gap and "," not in last_gap)
    )


def _table(before: str, line: int, texts: list[str], after: str) -> _Table:
    statement = re.split(
        r"[;}]|\d\s*+\n", "\n".join(before[-400:].rstrip("[({ \t\n").split("\n")[-2:])
    )[-1]
    names = re.findall(
        r"""([^\W\d][\w ]*?)["'*\] ]*+(?:\([^()]*+\) *+)?(?:[:=(]|<-|$)""", statement
    )
    meant = [
        n for n in names if axis_of(n) or words_in(n.split()[-1]).partition(" ")[0] in _SUBMISSIONS
    ]
    name = (meant or [""])[-1].strip()
    stray = (
        re.match(r"\s*+,\s*+\d++\s*+[,\]]|[\s\])]*?(?:[*+]|for )", after)
        or (before.rstrip().endswith(("[", "{")) and re.match(r"\s*+,\s*+[^\s\]})]", after))
        or re.search(r"\[\s*+(?:[^][,]++|\[[^][]*+\])\s*+,\s*+$", before[-40:])
    )
    return _Table(
        name if axis_of(name) else name.rpartition(" ")[2], line, texts, before, not stray
    )


def _named_pairs(tables: list[_Table]) -> list[tuple[_Table, _Table]]:
    """Each table with the one of the other axis whose name has the same number, or none."""
    waiting: dict[tuple[bool, str], _Table] = {}
    pairs = []
    for table in tables:
        assert table.axis
        if other := waiting.pop((not table.axis.is_rows, _number_in(table.name)), None):
            pairs.append((other, table))
        else:
            waiting[table.axis.is_rows, _number_in(table.name)] = table
    return pairs


def _number_in(name: str) -> str:
    return "".join(f"{digits} " for digits in re.findall(r"\d+", name))


def _puzzle(
    one: _Table,
    two: _Table,
    grids: dict[str, list[_Table]],
    sizes: dict[str, int],
    source: Source,
    alone: bool = False,
) -> Found:
    axes = one.axis, two.axis
    named = axes[0] and axes[1] and axes[0].is_rows != axes[1].is_rows
    evidence = Evidence.LABELS if named else Evidence.SHAPE if alone else Evidence.NONE
    guess = choose(in_every_style(Guess(((one.lists(), two.lists()),), evidence=evidence)))
    if guess is None:
        blame(
            [
                (table.line, re.sub("[\"';]", " ", text))
                for table in (one, two)
                for text in table.texts
            ]
        )
        raise FormatError(
            f"lists of {len(one.texts)} and {len(two.texts)} clues do not add up;"
            " name them 'rows' and 'columns'"
        )
    pair, swap = guess.pairs[0], guess.columns_first
    usual = bool(named and axes[1] and axes[1].is_rows)
    if named and all(axis and axis.sure for axis in axes):
        swap = usual
    if swap is None:
        rows, columns, note = oriented(pair, source.first, sizes, usual)
    else:
        rows, columns, note = pair[swap], pair[not swap], None
    puzzle = Puzzle(rows, columns)
    check_sizes(sizes, puzzle)
    note = notes(None if named else "the layout was guessed (two lists in code)", *guess.how, note)
    # `matrix1` goes with `rows1_2`; among several that could, the nearest does.
    number = _number_in(one.name)
    own = grids.get(number) or grids.get(number.partition(" ")[0] + " ") or grids.get("", [])
    at = bisect(own, one.line, key=attrgetter("line"))
    table = min(
        own[max(at - 1, 0) : at + 1], key=lambda grid: abs(grid.line - one.line), default=None
    )
    if not table or not all(re.fullmatch(r"[01,\s]*", text) for text in table.texts):
        return Found(puzzle, note=note)
    try:
        return Found(
            puzzle, fitted(puzzle, Grid.from_matrix(table.lists(), source.black)), True, note
        )
    except NonogramError as error:
        raise on_line(within(error, table.name), table.line) from None
