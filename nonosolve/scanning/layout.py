"""Where on a sheet the cells to be filled are: right of the row clues, and below the others."""

from typing import NamedTuple

import numpy as np

from nonosolve.scanning.ink import Ink
from nonosolve.scanning.picture import Array, grey_of
from nonosolve.scanning.sheet import CELL, MIDDLE, Sheet, are_ruled_apart

_MOST_BUTTON_ROWS = 3  # so few rows, beyond a gap, are not the puzzle's
_MOST_EMPTY_ROWS = 8  # that are looked past, for the clues above them
# What a column adds to the case for a row's being the first.
_CLUED, _UNCLUED, _WRITTEN_IN = 1.0, -0.5, -0.4
_PAST_LAST_CLUE = 0.2  # the weight of columns there, since graph paper goes on
# Shares of a row's cells, or of those of the fullest row.
_MOSTLY, _FEW = 0.6, 0.3
_RULED_WITH_A_CLUE = 0.15
_ASTRIDE = CELL // 5  # pixels on each side of a rule
_HEAVY = 1.4  # a rule's weight, over the usual
_BORDER_LIKE, _TRACE = 0.7, 1 / 3  # an edge's strength, over that of the border beside the clues


class Body(NamedTuple):
    """In cells of the sheet."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def transposed(self) -> "Body":
        return Body(self.top, self.left, self.bottom, self.right)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def area(self) -> tuple[slice, slice]:
        return np.s_[self.top : self.bottom, self.left : self.right]


def bodies(sheet: Sheet, ink: Ink) -> list[Body]:
    """The likeliest first. Writing must line the top and the left."""
    found, lettered, grey = sheet.found, ink.lettered, grey_of(sheet.pixels)
    bottom, right = (_end_of(cells) for cells in (found, found.T))
    score = _lined(lettered, found, right) + _lined(lettered.T, found.T, bottom).T
    score[max(0, bottom - 1) :], score[:, max(0, right - 1) :] = -np.inf, -np.inf
    left_edges, top_edges = sheet.edges
    ruled = found | (
        left_edges & top_edges & np.roll(left_edges, -1, 1) & np.roll(top_edges, -1, 0)
    )
    ruled &= sheet.inside
    # A stub of a rule, beside a filled cell, has the size of a 1 but not its place.
    numbered = lettered & ink.mask.reshape(len(found), CELL, -1, CELL)[:, MIDDLE, :, MIDDLE].any(
        (1, 3)
    )
    likeliest = []
    for top, left in _peaks(score):
        if not (np.isfinite(score[top, left]) and top and left):
            continue
        body = Body(left, top, right, bottom)
        body = body._replace(
            top=_first_row(body, ruled, numbered),
            left=_first_row(body.transposed, ruled.T, numbered.T),
        )
        body = body._replace(bottom=_last_row(body, ruled, lettered, sheet.blocks))
        last_column = _last_row(body.transposed, ruled.T, lettered.T, sheet.blocks_across)
        body = body._replace(right=last_column)
        if ruled[body.top - 1, body.left - 1]:  # only graph paper need be ruled between the clues
            body = _on_graph_paper(body, ink, sheet.inside)
        body = body._replace(bottom=_within_border(body, ink.mask, grey))
        body = body._replace(right=_within_border(body.transposed, ink.mask.T, grey.T))
        if body not in likeliest:
            likeliest.append(body)
    return likeliest


def _peaks(score: Array) -> list[tuple[int, int]]:
    """The best few, and the best that is well away from them, such as past a sheet's headings."""
    order = np.argsort(-score, axis=None, kind="stable").tolist()
    places = [divmod(place, score.shape[1]) for place in order]
    top, left = places[0]
    return places[:3] + [(y, x) for y, x in places[3:] if y > top + 1 and x > left + 1][:1]


def _end_of(found: Array) -> int:
    return int(np.flatnonzero(found.any(axis=1))[-1]) + 1


def _lined(lettered: Array, found: Array, right: int) -> Array:
    """For each top left cell, how well column clues would stand over the cells from there on."""
    above = np.roll(lettered, 1, axis=0)
    gain = np.where(above, _CLUED, _UNCLUED) + _WRITTEN_IN * lettered
    gain[:, right:] = 0
    onward = np.cumsum(gain[:, ::-1], axis=1)[:, ::-1]
    unused = np.minimum.accumulate(onward[:, ::-1], axis=1)[:, ::-1].clip(max=0)
    score: Array = onward - (1 - _PAST_LAST_CLUE) * unused
    # The first row is a real one: it has cells, or a clue.
    has_clue = np.roll(lettered, 1, axis=1) | np.roll(lettered, 2, axis=1)
    cells = found.sum(axis=1, keepdims=True)
    return np.where((cells > _FEW * cells.max()) | has_clue, score, -np.inf)


def _first_row(body: Body, ruled: Array, numbered: Array) -> int:
    """The nearest row of clues is the fullest. Cells before it are empty lines without a zero."""
    top, across = body.top, np.s_[body.left : body.right]
    counts = numbered[:, across].sum(axis=1)
    while (
        top > 1
        and ruled[top - 1, across].mean() > _MOSTLY
        and counts[top - 1] < _FEW * counts[max(0, top - _MOST_EMPTY_ROWS - 1) : top].max()
    ):
        top -= 1
    return top


def _last_row(body: Body, ruled: Array, lettered: Array, blocks: Array) -> int:
    """Filled rows may hide their cells, and an app's buttons may pass for some."""
    across, beside = np.s_[body.left : body.right], np.s_[max(0, body.left - 2) : body.left]
    shows_rules = any(map(are_ruled_apart, blocks[body.area]))  # hairlines may be too faint

    def is_real(row: int) -> bool:
        if not lettered[row, beside].any():
            is_alike = not shows_rules or are_ruled_apart(blocks[row, across])
            return is_alike and ruled[row, across].mean() > _MOSTLY
        return bool(ruled[row, across].mean() > _RULED_WITH_A_CLUE)

    bottom = body.bottom
    while bottom < len(ruled) and is_real(bottom):
        bottom += 1
    for row in reversed(range(body.top + 1, bottom)):
        if row >= bottom - _MOST_BUTTON_ROWS - 1 and not is_real(row):
            bottom = row
    return bottom


def _within_border(body: Body, mask: Array, grey: Array) -> int:
    """Past its last clue, a grid goes on as far as its own border does, and no further."""
    clued = _clued_rows(body, mask)
    ends = np.array([_along(grey, x) for x in body[::2]])
    usual = np.median(ends[:, clued], axis=1)
    is_closed = [
        np.median(_along(grey.T, y)[body.area[1]]) > usual[0] / 2 for y in range(ends.shape[1])
    ]
    has_clue = _has_clue(body, mask)
    first = max(clued.start, min(clued.stop, body.bottom - _MOST_BUTTON_ROWS - 1))
    for row in range(first, body.bottom):
        least = _BORDER_LIKE if is_closed[row] else _TRACE
        if not has_clue[row] and ends[:, row].max() < least * usual.min():
            return row
    for row in range(body.bottom, min(len(is_closed), body.bottom + _MOST_BUTTON_ROWS + 1)):
        if is_closed[row]:
            return row
        if ends[0, row] <= _BORDER_LIKE * usual[0]:
            break
    return body.bottom


def _along(grey: Array, column: int) -> Array:
    """The strength of a column's left edge in each row, at its weakest: a border has no gap."""
    edge = grey[:, max(0, column * CELL - _ASTRIDE) : column * CELL + _ASTRIDE]
    return np.asarray(np.percentile(np.ptp(edge, axis=1).reshape(-1, CELL), 15, axis=1))


def _on_graph_paper(body: Body, ink: Ink, inside: Array) -> Body:
    """Outer lines without clues are empty, or else more of a spreadsheet or graph paper."""
    rows, columns = _clued_rows(body, ink.mask), _clued_rows(body.transposed, ink.mask.T)
    top, bottom = _own_rows(body, rows, columns, ink.rules, inside)
    left, right = _own_rows(body.transposed, columns, rows, ink.rules.T, inside.T)
    return Body(left, top, right, bottom)


def _has_clue(body: Body, mask: Array) -> Array:
    beside = mask[:, max(0, body.left - 2) * CELL : body.left * CELL]
    return np.asarray(beside.reshape(-1, CELL, beside.shape[1])[:, MIDDLE].any(axis=(1, 2)))


def _clued_rows(body: Body, mask: Array) -> range:
    is_clued = _has_clue(body, mask)[body.area[0]]
    rows = body.top + np.flatnonzero(is_clued) if is_clued.any() else [body.top]
    return range(int(rows[0]), int(rows[-1]) + 1)


def _own_rows(
    body: Body, clued: range, clued_columns: range, rules: Array, inside: Array
) -> tuple[int, int]:
    def weights(columns: range) -> Array:
        profile = np.median(rules[:, columns.start * CELL : columns.stop * CELL], axis=1)
        return np.array(
            [
                profile[max(0, y - _ASTRIDE) : y + _ASTRIDE].sum()
                for y in range(0, len(rules) + 1, CELL)
            ]
        )

    own = weights(clued_columns)
    is_heavy = own > _HEAVY * np.median(own[body.top : body.bottom + 1])
    # A rule that was drawn for the puzzle is weaker, or gone, in the paper's last column.
    is_drawn = own > _HEAVY * weights(range(body.right - 1, body.right)) + 0.5
    is_border = is_heavy | is_drawn
    is_spacer = clued.start > body.top and is_border[body.top + 1] and not is_border[body.top]
    top = body.top + int(is_spacer)
    if len(drawn := np.flatnonzero(is_drawn[clued.stop : body.bottom + 1])):
        return top, clued.stop + int(drawn[-1])
    if not inside[body.bottom : body.bottom + 1, body.area[1]].any():
        return top, clued.stop
    is_own = is_heavy[body.bottom] or (body.bottom - clued.stop < 3 and not is_heavy[clued.stop])
    return top, body.bottom if is_own else clued.stop
