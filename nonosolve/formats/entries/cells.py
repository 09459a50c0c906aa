"""The cells of one block: without its margins, and with its rows in the order of their numbers."""

from nonosolve.clues import parts_of
from nonosolve.errors import GridError
from nonosolve.formats.common.marks import EMPTY
from nonosolve.formats.entries.rows import Row, unquoted
from nonosolve.puzzle import Puzzle

_BULLETS = "-*•"


def rows_of(rows: list[Row], lines: list[str], puzzle: Puzzle) -> list[Row]:
    """Of whatever size. `lines` are the whole text's."""
    # A table in Markdown must have a header, which may be blank, and a rule below that.
    if len(rows) == puzzle.height + 1 and rows[0].cells.isspace():
        rows = rows[1:] if "--" in "".join(lines[rows[0].line : rows[1].line - 1]) else rows
    if _spaces_are_cells(rows, puzzle):
        rows = _with_spaces(rows, lines, puzzle)
    rows = without_margins(rows, puzzle)
    cells = [row.cells for row in rows]
    # A terminal's cells look square when each is drawn twice, as in ██░░, or has a space after it.
    is_doubled = all(own[1::2] == own[::2] or own[1::2].isspace() for own in cells)
    if is_doubled and {len(own) for own in cells} == {2 * puzzle.width}:
        rows = [row._replace(cells=row.cells[::2]) for row in rows]
    return _in_order([_with_two_hyphens(row, puzzle.width) for row in rows], puzzle)


def without_margins(rows: list[Row], puzzle: Puzzle) -> list[Row]:
    """Words that could be cells go only if every row accounts for them."""
    cut, leads = [], []
    for row in rows:
        excess, start = len(row.cells) - puzzle.width, 0
        while excess > 0 and start + 1 < len(row.words):
            excess, start = excess - len(row.words[start]), start + 1
        leads.append(row.words[:start])
        margin = row.margin or tuple(int(word[:9]) for word in leads[-1] if word.isdecimal())
        cut.append(row._replace(cells="".join(row.words[start:]), margin=margin) if start else row)
    distinct = set(map(tuple, leads))
    if len(distinct) == 1 and len(leads[0]) == 1 and (bullet := leads[0][0]) in _BULLETS:
        is_set_apart = all(len(row.words) == 2 for row in rows)
        return cut if is_set_apart or not any(bullet in row.cells for row in cut) else rows
    if any(row.margin for row in rows) or not all(w.isdecimal() for lead in leads for w in lead):
        return rows
    is_numbering = len(distinct) == len(rows) > 2 and {len(lead) for lead in leads} == {1}
    return cut if is_numbering or _are_clues(cut, puzzle) else rows


def _are_clues(rows: list[Row], puzzle: Puzzle) -> bool:
    clues = [[length for length, _ in parts_of(clue)] for clue in puzzle.rows]
    return [list(filter(None, row.margin)) for row in rows] == clues


def _with_two_hyphens(row: Row, width: int) -> Row:
    """A phone turns two hyphens into a dash."""
    cells = row.cells.replace("—", "--").replace("–", "--")
    return row._replace(cells=cells) if len(cells) == width else row


def _in_order(rows: list[Row], puzzle: Puzzle) -> list[Row]:
    numbers = [row.margin[0] for row in rows if row.margin]
    are_counts = len(set(numbers)) < len(numbers) and not any(row.is_worded for row in rows)
    if len(numbers) < 2 or are_counts or _are_clues(rows, puzzle):
        return rows
    first = min(1, *numbers)
    if len(numbers) == len(rows):
        rows = sorted(rows, key=lambda row: row.margin[0])
    for due, row in enumerate(rows, first):
        if row.margin[:1] not in ((), (due,)):
            cause = f"this row is numbered {row.margin[0]}, where {due} is due"
            raise GridError(cause, line=row.line)
    return rows


def _spaces_are_cells(rows: list[Row], puzzle: Puzzle) -> bool:
    """Whether the space is the background, as it is when nothing else could be."""
    used = set("".join(row.cells for row in rows)) - set(" ?")
    if len(used) != 1 or used <= set(EMPTY + "0") or any(row.margin for row in rows):
        return False
    return len(rows) != puzzle.height or any(len(row.cells) != puzzle.width for row in rows)


def _with_spaces(rows: list[Row], lines: list[str], puzzle: Puzzle) -> list[Row]:
    """Restore the spaces that an editor trims, and the blank rows that the lines allow for."""
    first, last = rows[0].line, rows[-1].line
    if not any(map(str.strip, lines[: first - 1] + lines[last:])):
        first, last = max(1, min(first, last - puzzle.height + 1)), max(last, puzzle.height)
    texts = [unquoted(line).rstrip() for line in lines[first - 1 : last]]
    texts += [""] * (last - len(lines))
    if all(text.lstrip()[:1] == text[-1:] == "|" for text in texts):
        texts = [text.strip()[1:-1] for text in texts]
    indent = min(len(text) - len(text.lstrip()) for text in texts if text.strip())
    if max(map(len, texts)) - indent == puzzle.width:
        texts = [text[indent:] for text in texts]
    width = max(puzzle.width, *map(len, texts))
    width = max(width, 2 * puzzle.width) if width > 1.5 * puzzle.width else width
    return [
        rows[0]._replace(line=line, words=[text], cells=text.ljust(width))
        for line, text in enumerate(texts, first)
    ]
