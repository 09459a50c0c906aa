"""From two lists, whose clues take any of several shapes, to a puzzle."""

import re
from contextlib import suppress
from typing import Any

from nonosolve.errors import FormatError, LimitError, NonogramError, PuzzleError, within
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import (
    Evidence,
    Guess,
    adds_up,
    choose,
    in_every_style,
    oriented,
)
from nonosolve.formats.common.colours import Colour, assign_letters, with_letters
from nonosolve.formats.json.grids import cell_text, colour_of
from nonosolve.formats.json.keys import Field, Level, key_of, likely_sizes
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.notes import Note, Notes
from nonosolve.puzzle import Puzzle


def rows_and_columns(level: Level, first: str | None) -> tuple[Field, Field, Notes]:
    assert level.axes
    one, two = level.axes
    columns_first = bool(one.key.axis and not one.key.axis.is_rows and not level.is_a_guess)
    if not level.is_a_guess and all(field.key.axis and field.key.axis.sure for field in level.axes):
        return (two, one, ()) if columns_first else (one, two, ())
    lists = list(clue_list(one)), list(clue_list(two))
    name = "the first list" if level.is_a_guess else f'"{one.path[-1]}"'
    rows, _, notes = oriented(lists, first, likely_sizes(level.fields), columns_first, name)
    return (one, two, notes) if rows is lists[0] else (two, one, notes)


def clue_list(field: Field) -> list[Any]:
    value = field.value
    return re.split(r"[/;|\n]", value, maxsplit=MAX_SIDE) if isinstance(value, str) else value


def puzzle_of(
    row_field: Field,
    column_field: Field,
    colours: dict[str, str | None],
    details: dict[str, Any],
    is_a_guess: bool,
) -> tuple[Puzzle, Notes]:
    """Clues that do not work as they stand may be in another style, such as led by a count."""
    rows, columns = clue_list(row_field), clue_list(column_field)
    check_size(len(columns), len(rows))
    try:
        puzzle = as_they_stand(rows, columns, details) or _puzzle(
            _clues(row_field, rows, "row"),
            _clues(column_field, columns, "column"),
            colours,
            details,
        )
    except PuzzleError as error:
        if restyled := _restyled(rows, columns, details, Evidence.NONE):
            return restyled
        raise row_field.placed(error) from None
    is_json = row_field.line is None and not is_a_guess
    if is_json or (adds_up(puzzle) and not is_a_guess):
        return puzzle, ()
    if not is_a_guess:
        return _restyled(rows, columns, details, Evidence.LABELS) or (puzzle, ())
    guessed = (puzzle, ()) if adds_up(puzzle) else _restyled(rows, columns, details, Evidence.SHAPE)
    if not guessed or len(rows) == len(columns) == 1:
        cause = f"lists of {len(rows)} and {len(columns)} clues make no puzzle"
        raise row_field.placed(FormatError(f"{cause}; name them 'rows' and 'columns'"))
    return guessed[0], (Note("layout", "the layout was guessed (two lists)"), *guessed[1])


def as_they_stand(rows: list[Any], columns: list[Any], details: dict[str, Any]) -> Puzzle | None:
    """Nearly always the clues are plain lists, which the model vets fastest as tuples."""
    clues = rows + columns
    if set(map(type, clues)) == {list} and max(map(len, clues)) <= MAX_SIDE:
        with suppress(PuzzleError):
            return Puzzle(list(map(tuple, rows)), list(map(tuple, columns)), **details)
    return None


def _restyled(
    rows: list[Any], columns: list[Any], details: dict[str, Any], evidence: Evidence
) -> tuple[Puzzle, Notes] | None:
    if not all(isinstance(clue, list) for clue in rows + columns):
        return None
    if not all(type(n) is int and n >= -1 for clue in rows + columns for n in clue):
        return None
    pair = tuple(map(tuple, rows)), tuple(map(tuple, columns))
    guesses = in_every_style(Guess((pair,), evidence=evidence))
    guess = choose(guess for guess in guesses if not guess.columns_first)
    if guess is None:
        return None
    return Puzzle(*guess.pairs[0], **details), tuple(Note("layout", how) for how in guess.how)


def _clues(field: Field, clues: list[Any], axis: str) -> list[Any]:
    found = []
    for number, clue in enumerate(clues, 1):
        try:
            found.append(_clue(clue))
        except NonogramError as error:
            if error.kind == "not_evaluated":
                raise
            raise field.placed(within(error, f"{axis} {number}")) from None
    return found


def _clue(clue: object) -> ln.RawClue:
    """Undo wrappers, strings and padding. The model vets what is left."""
    if isinstance(clue, NonogramError):
        raise clue
    if isinstance(clue, dict):
        lists = [item for item in clue.values() if isinstance(item, list)]
        clue = lists[0] if len(lists) == 1 else clue
    if isinstance(clue, str):
        clue = ln.words_of(clue.strip("-"))
    if not isinstance(clue, list):
        raise FormatError("each clue needs its own brackets, as in [[2,1],[3]]", kind="bad_puzzle")
    if len(clue) > 2 * MAX_SIDE:
        raise LimitError(f"a clue of {len(clue):,} blocks is {ln.PAST_SIDE}")
    return ln.unpadded([_block(block) for block in clue])


def _block(block: Any) -> object:
    if isinstance(block, NonogramError):
        raise block
    if isinstance(block, str):
        return ln.lettered_block(block.strip() or "0")
    if isinstance(block, list) and len(block) == 2 and isinstance(block[0], str):
        if type(block[1]) is int and not block[0].strip().isdigit():  # the colour comes first
            return block[1] if block[0] == "#" else block[::-1]
        return [ln.whole_number(block[0].strip()), block[1]]
    return 0 if isinstance(block, float) and not block else block


def _puzzle(
    rows: list[Any], columns: list[Any], colours: dict[str, str | None], details: dict[str, Any]
) -> Puzzle:
    """Blocks may be objects, such as {"count": 2, "color": 1}, whose colours get letters here."""
    if not any(clue and isinstance(clue[0], dict) for clue in rows + columns):
        return Puzzle(rows, columns, **details)
    clues = [[_length_and_colour(block) for block in clue] for clue in rows + columns]
    blocks = [tuple(block for block in clue if block[0]) for clue in clues]
    used = {name for clue in blocks for _, name in clue}
    known = colours | dict(details.get("palette") or {})
    if not details.get("palette"):
        known |= {name: colour_of(name) for name in used if len(name) > 1 and not name.isdigit()}
    letters, palette = assign_letters({name: Colour(known.get(name), name, name) for name in used})
    lettered = with_letters(blocks, letters)
    details = {**details, "palette": palette}
    return Puzzle(lettered[: len(rows)], lettered[len(rows) :], **details)


def _length_and_colour(block: object) -> tuple[int, str]:
    parts = block if isinstance(block, dict) else {"length": block}
    inks = [key for key in parts if re.search("colou?r|ink|palette", key_of(str(key)).name)]
    lengths = [item for key, item in parts.items() if key not in inks and type(item) is int]
    if len(lengths) != 1:
        raise FormatError("a block that is an object needs one length, and may have a colour")
    has_ink = inks and parts[inks[0]] is not None
    return lengths[0], cell_text(parts[inks[0]]) if has_ink else "black"
