"""From two lists, whose clues take any of several shapes, to a puzzle."""

import re
from contextlib import suppress
from typing import Any

from nonosolve.errors import FormatError, LimitError, NonogramError, PuzzleError, quoted, within
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import Guess, adds_up, choose, in_every_style
from nonosolve.formats.common.colours import Colour, assign_letters, with_letters
from nonosolve.formats.contract import attempt
from nonosolve.formats.json.grids import Colours, cell_text, colour_of
from nonosolve.formats.json.keys import Field, key_of
from nonosolve.limits import MAX_SIDE, check_size
from nonosolve.notes import Note, Notes
from nonosolve.puzzle import Puzzle

_LENGTHS = {"count", "length", "len", "size", "value", "number", "num", "run", "n", "v"}
_COLOURS = {"color", "colour", "ink", "palette", "c"}
_PLACES = {"index", "idx", "i", "id", "row", "col", "column", "line", "number"}
_STATES = {"done", "completed", "complete", "solved", "satisfied", "crossed", "checked"}
_AS_TEXT = re.compile(r"[\d\s,-]*(?:\d[a-zA-F][\d\s,]*)*")


def is_clues(value: object, is_named: bool = False) -> bool:
    """Whether it is lists of whole numbers, or such numbers as text. A name vouches for any."""
    if isinstance(value, str):
        return is_named and bool(re.fullmatch(r"[\d\s,a-zA-F-]*[/;|\n][\w\s,/;|-]*", value))
    if not isinstance(value, list) or not value:
        return bool(getattr(value, "has_data", False))  # of code that we do not run
    if all(type(clue) is str for clue in value):
        is_a_picture = len(set(map(len, value))) == 1 and not re.search("[2-9 ,]", "".join(value))
        return all(map(_AS_TEXT.fullmatch, value)) and (is_named or not is_a_picture)
    if is_named or not any(isinstance(clue, list) for clue in value):
        return is_named
    blocks = [block for clue in value if isinstance(clue, list) for block in clue]
    return all(type(n) in (int, float) and n > -2 and not n % 1 for n in blocks) and bool(blocks)


def opened(field: Field) -> Field:
    """An axis may be an object: of clues by their numbers, or with its list under one key."""
    if not isinstance(field.value, dict) or not field.value:
        return field
    if all(key.isdecimal() and len(key) < 9 for key in field.value):
        numbered = sorted(field.value.items(), key=lambda item: int(item[0]))
        return field._replace(value=[{"index": int(key), "clue": own} for key, own in numbered])
    tables = [child for child in field.children() if is_clues(child.value)]
    return tables[0] if len(tables) == 1 else field


def clue_list(value: Any) -> list[Any]:
    if isinstance(value, NonogramError):
        raise value
    return re.split(r"[/;|\n]", value, maxsplit=MAX_SIDE) if isinstance(value, str) else value


def as_they_stand(rows: list[Any], columns: list[Any], details: dict[str, Any]) -> Puzzle | None:
    """Nearly always the clues are plain lists, which the model vets fastest as tuples."""
    clues = rows + columns
    if set(map(type, clues)) == {list} and max(map(len, clues)) <= MAX_SIDE:
        with suppress(PuzzleError):
            return Puzzle(list(map(tuple, rows)), list(map(tuple, columns)), **details)
    return None


def puzzle_of(
    rows: list[Any], columns: list[Any], colours: Colours, details: dict[str, Any], is_named: bool
) -> tuple[Puzzle, Notes]:
    """Clues may be in another style, such as led by a count. Named ones are only if malformed."""
    check_size(len(columns), len(rows))
    puzzle = as_they_stand(rows, columns, details) or attempt(
        lambda: _puzzle(_clues(rows, "row"), _clues(columns, "column"), colours, details)
    )
    is_of_numbers = all(type(c) is list and {int}.issuperset(map(type, c)) for c in rows + columns)
    if is_of_numbers and not (isinstance(puzzle, Puzzle) and (is_named or adds_up(puzzle))):
        guesses = in_every_style(Guess(((tuple(map(tuple, rows)), tuple(map(tuple, columns))),)))
        if guess := choose(guess for guess in guesses if not guess.columns_first):
            return Puzzle(*guess.pairs[0], **details), tuple(Note("layout", h) for h in guess.how)
    if isinstance(puzzle, NonogramError):
        raise puzzle
    return puzzle, ()


def _clues(clues: list[Any], axis: str) -> list[Any]:
    if not any(isinstance(clue, list | dict | str) for clue in clues):
        raise PuzzleError("each clue needs its own brackets, as in [[2,1],[3]]")
    found, first = [], None
    for at, clue in enumerate(clues):
        try:
            if isinstance(clue, dict):
                clue, place = _unwrapped(clue)
                first = min(place or 0, 1) if first is None else first
                if place not in (None, first + at):
                    raise FormatError(f"it is numbered {place}; give every line a clue, in order")
            found.append(_clue(clue))
        except NonogramError as error:
            raise (
                error if error.kind == "not_evaluated" else within(error, f"{axis} {at + 1}")
            ) from None
    return found


def _unwrapped(clue: dict[str, Any]) -> tuple[object, int | None]:
    """The blocks of a clue that is an object, and its own number."""
    parts = {key: own for key, own in clue.items() if key_of(key).name not in _STATES}
    places = [
        parts.pop(key)
        for key in [*parts]
        if key_of(key).name in _PLACES and type(parts[key]) is int
    ]
    if len(parts) != 1:
        raise FormatError(f"a clue has one list, but this has {', '.join(map(quoted, parts))}")
    return parts.popitem()[1], places[0] if places else None


def _clue(clue: object) -> ln.RawClue:
    """Undo strings and padding. The model vets what is left."""
    if isinstance(clue, NonogramError):
        raise clue
    if isinstance(clue, str):
        clue = ln.words_of(clue.strip("-"))
    elif type(clue) in (int, float):  # as in a cell array
        clue = [clue]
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
    rows: list[Any], columns: list[Any], colours: Colours, details: dict[str, Any]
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
    return Puzzle(lettered[: len(rows)], lettered[len(rows) :], **{**details, "palette": palette})


def _length_and_colour(block: object) -> tuple[Any, str]:
    parts = block if isinstance(block, dict) else {"length": block}
    inks = [key for key in parts if key_of(key).words & _COLOURS]
    rest = [key for key in parts if key not in inks and key_of(key).name not in _STATES]
    if (
        inks[1:]
        or len(rest) != 1
        or not key_of(rest[0]).words & _LENGTHS
        or isinstance(parts[rest[0]], list | dict)
    ):
        keys = ", ".join(map(quoted, parts))
        raise FormatError(f'a block has a "count" and may have a "color", but this has {keys}')
    has_ink = inks and parts[inks[0]] is not None
    return parts[rest[0]], cell_text(parts[inks[0]]) if has_ink else "black"
