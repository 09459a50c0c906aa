"""From a decoded JSON value to the puzzles or the grid that it holds, and back."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nonosolve.checking import check
from nonosolve.clues import clue_json
from nonosolve.errors import (
    FormatError,
    GridError,
    LimitError,
    NonogramError,
    PuzzleError,
    quoted,
    within,
)
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import MEGA, ONE_AXIS, Guess, choose, in_every_style, oriented
from nonosolve.formats.common.colours import Colour, assign_letters, in_letters_of, with_letters
from nonosolve.formats.common.names import Axis, check_sizes
from nonosolve.formats.contract import BLACK_NOTE, Found, Reading, Source, attempt, notes
from nonosolve.formats.json import keys
from nonosolve.formats.json.grids import (
    Picture,
    cell_text,
    colours_in,
    grid_in,
    picture_of,
    rows_in,
)
from nonosolve.formats.json.keys import Fields
from nonosolve.grid import Grid, inverted, place
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.palette import WHITE_RGB, Palette
from nonosolve.puzzle import CREDITS, Puzzle, fitted

_CONTENT = {"1": "#", "-1": ".", "0": "?"}
_INHERITED = ("palette", "colors", "colours", "author", "copyright", "license")


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    value: dict[str, Any] = {name: text for name in CREDITS if (text := getattr(puzzle, name))}
    for key, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        value[key] = list(map(clue_json, clues))
    if puzzle.palette:
        value["palette"] = dict(puzzle.palette)
    if puzzle.background != WHITE_RGB:
        value["background"] = puzzle.background
    for key, grid in (("givens", puzzle.givens), ("goal", puzzle.goal)):
        if grid:
            value[key] = list(grid)
    return value


def from_json(value: object, source: Source) -> Iterator[Reading]:
    """One puzzle or grid, or each of a pack."""
    try:
        fields = keys.fields_of(value) if isinstance(value, dict) else {}
        members = list(keys.members_of(fields))
    except NonogramError as error:
        yield error
        return
    if (
        isinstance(value, list)
        and value
        and all(map(_is_a_member, value))
        and not _is_a_pair(value)
    ):
        members = [("", member) for member in value]
    if len(members) == 1 and members[0][0]:  # a puzzle in a wrapper
        members = []
    if not members:
        yield attempt(_one, value, {}, source)
    for number, (name, member) in enumerate(members, 1):
        shared = {key: item for key, item in fields.items() if key in _INHERITED} | (
            {"name": name} if name else {}
        )
        reading = attempt(_one, member, shared, source)
        yield reading if isinstance(reading, Found) else within(reading, f"puzzle {number}")


def _is_a_member(item: object) -> bool:
    if not isinstance(item, list) or not item:
        return isinstance(item, dict)
    return all(
        isinstance(row, list) or (isinstance(row, str) and len(row) > 2 and not row.isdigit())
        for row in item
    )


def _is_a_pair(value: list[Any]) -> bool:
    """Two lists of clues, as opposed to two pictures."""
    if len(value) != 2 or not all(
        isinstance(axis, list) and isinstance(axis[0], list) for axis in value
    ):
        return False
    return not all(
        rows_in(axis, {}) and all(cell in (0, 1) for row in axis for cell in row) for axis in value
    )


def _one(value: object, shared: Fields, source: Source) -> Found:
    if isinstance(value, list) and _is_field(value):
        return _field(value, source)
    if isinstance(value, list) and all(map(_is_a_member, value)) and _is_a_pair(value):
        value = {"the first list": value[0], "the second list": value[1]}
    elif isinstance(value, list):
        booleans = any(isinstance(row, list) and any(cell is True for cell in row) for row in value)
        if not (booleans or shared) or not rows_in(value, {}):
            return source.picture(*grid_in(value, "grid", source.black, source.puzzle))
        value = {"grid": value}
    if not isinstance(value, dict):
        raise FormatError(f'expected an object with "rows" and "columns", not {quoted(value)}')
    fields = shared | keys.flattened(keys.fields_of(value))
    if any("mega" in name and item for name, item in fields.items()) or "mega" in (
        str(fields.get(k)).lower()[:4] for k in ("type", "mode", "kind")
    ):
        raise FormatError(MEGA)
    if "field" in fields:
        return _field(fields["field"], source, fields.get("size"))
    axes = keys.clue_keys(fields)
    if len(axes) == 2:
        return _with_clues(fields, axes, source)
    if axes and not all(
        isinstance(row, str) and not re.search(r"[2-9 ]", row) for row in fields[axes[0][0]]
    ):
        missing = "columns" if axes[0][1] and axes[0][1].is_rows else "rows"
        raise FormatError(f'there is no list of "{missing}"; {ONE_AXIS}')
    return _without_clues(fields, source)


def _with_clues(fields: Fields, axes: list[tuple[str, Axis | None]], source: Source) -> Found:
    (name, axis), (other, other_axis) = axes
    swap, sizes, note = bool(axis and not axis.is_rows), keys.sizes_in(fields), None
    one, two = (
        re.split(r"[/;|\n]", item, maxsplit=MAX_SIDE)
        if isinstance(item := fields[key], str)
        else item
        for key in (name, other)
    )
    if axis and other_axis and axis.sure and other_axis.sure:
        rows, columns = (two, one) if swap else (one, two)
    else:
        rows, columns, note = oriented((one, two), source.first, sizes, swap, f'"{name}"')
    check_size(len(columns), len(rows))
    palette = keys.palette_in(fields)
    details, colours = keys.details_in(fields), colours_in(palette)
    if not colours and "palette" in fields:
        details["palette"] = palette
    try:
        puzzle = _puzzle(_clues(rows, "row"), _clues(columns, "column"), colours, details)
    except PuzzleError:
        if not (guess := _restyled(rows, columns)):
            raise
        puzzle, note = Puzzle(*guess.pairs[0], **details), notes(*guess.how, note)
    check_sizes(
        keys.sizes_in({key: item for key, item in fields.items() if "size" not in key}), puzzle
    )
    if "given" in fields:  # ignoring it would change the verdict
        raise FormatError('the key for given cells is "givens", not "given"')
    pictures: dict[str, Any] = {}
    if "givens" in fields:
        pictures["givens"] = grid_in(fields["givens"], "givens", source.black, puzzle)[0]
    rest = {key: item for key, item in fields.items() if key not in (name, other)}
    if key := keys.picture_key(
        rest, {"width": puzzle.width, "height": puzzle.height}, beside_clues=True
    ):
        try:
            pictures["goal"] = _goal(fields[key], key, colours, puzzle, source)
        except NonogramError as error:
            if key == "goal":
                raise
            note = notes(note, f'"{key}" was left out: {error}')
    if pictures:
        puzzle = replace(puzzle, **pictures)
    grid, from_matrix = _submission(fields, source.black, puzzle)
    return Found(puzzle, fitted(puzzle, grid) if grid else None, from_matrix, note)


def _puzzle(
    rows: list[Any], columns: list[Any], colours: dict[str, str | None], details: dict[str, Any]
) -> Puzzle:
    """Blocks may be objects, such as {"count": 2, "color": 1}, whose colours get letters here."""
    if not any(
        clue and isinstance(clue[0], dict)
        for clue in rows + columns
        if isinstance(clue, list | tuple)
    ):
        return Puzzle(rows, columns, **details)
    clues = [
        tuple(pair for block in clue if (pair := _length_and_colour(block))[0])
        for clue in rows + columns
    ]
    used = {key for clue in clues for _, key in clue}
    own = (
        colours_in(sorted(used))
        if all(key.startswith("#") or key.isalpha() for key in used) and not details.get("palette")
        else {}
    )
    known = (
        colours
        | dict(zip(sorted(used), own.values(), strict=False))
        | dict(details.get("palette") or {})
    )
    letters, palette = assign_letters({key: Colour(known.get(key), key, key) for key in used})
    lettered, details["palette"] = with_letters(clues, letters), palette
    return Puzzle(lettered[: len(rows)], lettered[len(rows) :], **details)


def _length_and_colour(block: object) -> tuple[int, str]:
    fields = keys.fields_of(block) if isinstance(block, dict) else {"length": block}
    inks = [name for name in fields if re.search("colou?r|ink|palette", name)]
    lengths = [item for name, item in fields.items() if name not in inks and type(item) is int]
    if len(lengths) != 1:
        raise FormatError("a block that is an object needs one length, and may have a colour")
    return lengths[0], cell_text(fields[inks[0]]) if inks else "black"


def _restyled(rows: Any, columns: Any) -> Guess | None:
    if all(
        isinstance(clue, list) and all(type(n) is int and n >= -1 for n in clue)
        for clue in [*rows, *columns]
    ):
        pair = tuple(map(tuple, rows)), tuple(map(tuple, columns))
        return choose(g for g in in_every_style(Guess((pair,))) if g.columns_first is None)
    return None


def _goal(
    value: object, key: str, colours: dict[str, str | None], puzzle: Puzzle, source: Source
) -> Grid:
    rows = rows_in(value, {"width": puzzle.width, "height": puzzle.height})
    if not rows or (puzzle.palette and isinstance(rows[0], str) and not colours):
        grid, from_matrix = grid_in(value, key, source.black, puzzle)
    else:
        grid, from_matrix, details, _ = picture_of(rows, key, colours, source.black, puzzle)
        if details and not puzzle.palette:  # the colours are revealed after a black-and-white game
            grid = Grid(re.sub("[^.]", "#", row) for row in grid)
        elif details:
            grid = in_letters_of(puzzle, grid, details["palette"])
    both = [grid, inverted(grid)] if from_matrix and not puzzle.palette else [grid]
    return (
        min(both, key=lambda goal: len(check(puzzle, goal).mismatches))
        if len(both) > 1
        else fitted(puzzle, grid, key)
    )


def _without_clues(fields: Fields, source: Source) -> Found:
    sizes, details, palette = (
        keys.sizes_in(fields),
        keys.details_in(fields),
        keys.palette_in(fields),
    )
    if source.puzzle:
        sizes = {"width": source.puzzle.width, "height": source.puzzle.height}
    plain = [name for name in ("grid", "matrix") if name in fields]
    key = keys.picture_key(fields, sizes)
    if plain and (source.wants_grid or not key):
        key = plain[0]
    if key is None:
        wanted = (
            '"grid" or "matrix"'
            if source.wants_grid
            else 'lists of "rows" and "columns", and no picture'
        )
        raise FormatError(f"the object has no {wanted}")
    lettered, colours = source.puzzle, colours_in(palette)
    if (
        not colours
        and palette
        and "palette" in fields
        and not (source.wants_grid and key != "goal")
    ):
        details["palette"] = palette
        lettered = Puzzle([[]], [[]], palette=Palette(palette))
    rows = rows_in(fields[key], sizes)
    if rows and not (
        source.wants_grid
        and key in plain
        and rows is fields[key]
        and not any(True is c for c in rows[0])
    ):
        picture = picture_of(rows, key, colours, source.black, lettered)
    else:
        picture = Picture(*grid_in(fields[key], key, source.black, lettered))
    details |= picture.details
    if key != "goal":
        found = source.picture(picture.grid, picture.from_matrix, picture.note, **details)
        if found.puzzle and key not in plain and "size" not in fields:
            check_sizes(sizes, found.puzzle)
        return found
    puzzle = Puzzle.from_grid(picture.grid, **details)
    if "givens" in fields:
        puzzle = replace(
            puzzle, givens=grid_in(fields["givens"], "givens", source.black, puzzle)[0]
        )
    grid, from_matrix = _submission(fields, source.black, puzzle)
    note = BLACK_NOTE if picture.from_matrix and not source.black else picture.note
    return Found(puzzle, fitted(puzzle, grid) if grid else None, from_matrix, note)


def _clues(clues: list[Any], axis: str) -> list[Any]:
    found = []
    for number, clue in enumerate(clues, 1):
        try:
            found.append(_clue(clue))
        except NonogramError as error:
            raise within(error, f"{axis} {number}") from None
    return found


def _clue(clue: object) -> object:
    """Undo strings and padding. The model vets what is left."""
    if (
        isinstance(clue, dict)
        and len(lists := [v for v in clue.values() if isinstance(v, list)]) == 1
    ):
        clue = lists[0]
    if isinstance(clue, str):
        clue = ln.words_of(clue)
    if not isinstance(clue, list):
        return clue
    if len(clue) > 2 * MAX_SIDE:
        raise LimitError(f"a clue of {len(clue):,} blocks is {ln.PAST_SIDE}")
    if all(type(block) is int and block for block in clue):
        return clue
    return ln.unpadded([_block(block) for block in clue])


def _block(block: Any) -> object:
    if isinstance(block, str):
        return ln.lettered_block(block.strip() or "0")
    if isinstance(block, list) and len(block) == 2 and isinstance(block[0], str):
        return [ln.whole_number(block[0].strip()), block[1]]
    return 0 if isinstance(block, float) and not block else block


def _submission(fields: dict[str, Any], black: int, puzzle: Puzzle) -> tuple[Grid | None, bool]:
    if grids := [grid_in(fields[k], k, black, puzzle) for k in ("grid", "matrix") if k in fields]:
        if grids[0][0] != grids[-1][0]:
            raise FormatError('"grid" and "matrix" hold different submissions; keep one')
        return grids[0]
    content = fields.get("content")
    if not isinstance(content, list) or not content:
        return None, False
    if len(content) != puzzle.width * puzzle.height:
        raise GridError(
            f'"content" has {len(content):,} cells, not {puzzle.width * puzzle.height:,}'
        )
    symbols = [_CONTENT.get(cell_text(cell)) for cell in content]
    if None in symbols:
        at = symbols.index(None)
        where = place(at, puzzle.width)
        raise GridError(f'"content" {where}: {quoted(content[at])} is not 1, -1 or 0')
    text = "".join(filter(None, symbols))
    return Grid(text[at : at + puzzle.width] for at in range(0, len(text), puzzle.width)), False


def _is_field(rows: list[Any]) -> bool:
    """A field's corner is `-`. So may a bare grid's be, but that has no numbers and no `.`."""
    if not rows or not isinstance(rows[0], list) or rows[0][:1] not in (["-"], [""]):
        return False
    cells = (cell_text(cell) for row in rows if isinstance(row, list) for cell in row)
    return any(cell == "." or cell[:1].isdigit() for cell in cells)


def _field(rows: object, source: Source, size: object = None) -> Found:
    from nonosolve.formats.sheets.border import read_sheet
    from nonosolve.formats.sheets.table import Table, check_extent

    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) for row in rows):
        raise FormatError("a field is a list of rows, each a list of strings")
    check_extent(max(map(len, rows)), len(rows))
    cells = [(number, [cell_text(cell) for cell in row]) for number, row in enumerate(rows, 1)]
    table = Table(cells, lambda row, column: (None, f"field row {row}, column {column + 1}"))
    table.require_rectangle()
    found = read_sheet(table, source)
    if found.puzzle and size is not None:
        check_sizes(keys.sizes_in({"size": size}), found.puzzle)
    return found
