"""Clues: reading them from a caller, encoding them from cells, and wording them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from operator import index
from typing import Any, TypeAlias, TypeVar

from nonosolve.errors import LimitError, PuzzleError, quoted, within
from nonosolve.grid import BLACK, INK_OF, LETTERS, SYMBOLS, lines_of
from nonosolve.limits import MAX_BLOCK_LENGTH

# As callers see a clue: lengths in black and white, (length, letter) pairs in colour.
Clue: TypeAlias = tuple[int, ...] | tuple[tuple[int, str], ...]
# As solvers see it: (length, ink) pairs.
Blocks: TypeAlias = tuple[tuple[int, int], ...]
_Ink = TypeVar("_Ink")

_RUN = re.compile(b"|".join(re.escape(bytes([ink])) + b"+" for ink in range(1, len(SYMBOLS))))
_EMPTY_TO_SPACE = bytes.maketrans(b"\0", b" ")


def runs_of(line: bytes) -> Blocks:
    if not line.translate(None, b"\0\1"):
        return tuple([(len(run), BLACK) for run in line.translate(_EMPTY_TO_SPACE).split()])
    return tuple([(len(run), run[0]) for run in _RUN.findall(line)])


def encode(cells: bytes, width: int, colour: bool) -> list[Clue]:
    """The runs of every row, then of every column, of a grid with no undecided cell."""
    if colour:
        return [clue_of(runs_of(line), colour) for line in lines_of(cells, width)]
    spaced = cells.translate(_EMPTY_TO_SPACE)
    return [tuple(map(len, line.split())) for line in lines_of(spaced, width)]


def parts_of(clue: Iterable[int | tuple[int, str]], plain: str = "#") -> list[tuple[int, str]]:
    """Each block's length and the name of its ink, which is `plain` for a bare length."""
    return [(block, plain) if isinstance(block, int) else block for block in clue]


def blocks_of(clue: Clue) -> Blocks:
    return tuple([(length, INK_OF[symbol]) for length, symbol in parts_of(clue)])


def ink_totals(clues: Iterable[Iterable[tuple[int, _Ink]] | None]) -> Counter[_Ink]:
    """How many cells each ink fills, in clues of (length, ink) pairs."""
    totals: Counter[_Ink] = Counter()
    for (length, ink), times in Counter(chain.from_iterable(filter(None, clues))).items():
        totals[ink] += length * times
    return totals


def clue_json(clue: Clue) -> list[Any]:
    return [length if symbol == "#" else [length, symbol] for length, symbol in parts_of(clue)]


def clue_of(blocks: Blocks, colour: bool) -> Clue:
    if colour:
        return tuple([(length, SYMBOLS[ink]) for length, ink in blocks])
    return tuple([length for length, _ in blocks])


def cells_needed(blocks: Blocks) -> int:
    needed = previous = 0
    for length, ink in blocks:
        needed += length + (ink == previous)
        previous = ink
    return needed


def clue_words(clue: Clue) -> list[str]:
    """Each block as people write it, `3` or `3r`; an empty clue is `0`."""
    return [f"{length}{letter}" for length, letter in parts_of(clue, "")] or ["0"]


def clue_text(clue: Clue) -> str:
    return " ".join(clue_words(clue))


def read_clues(clues: Any, axis: str) -> list[tuple[Any, ...]]:
    """Vet a caller's clues. Plain lengths and colour pairs may still be mixed in the result."""
    if not _is_list(clues):
        raise PuzzleError(f"the {axis} clues must be a list, not {quoted(clues)}")
    if type(clues) is list and {tuple}.issuperset(map(type, clues)):  # as the readers give them
        blocks = list(chain.from_iterable(clues))
        if {int}.issuperset(map(type, blocks)) and 0 < min(blocks, default=1) <= max(
            blocks, default=1
        ) <= MAX_BLOCK_LENGTH:
            return clues
    vetted = []
    for number, clue in enumerate(clues, 1):
        try:
            vetted.append(_read_clue(clue))
        except (PuzzleError, LimitError) as error:
            raise within(error, f"{axis} {number}") from None
    return vetted


def _is_list(value: object) -> bool:
    if isinstance(value, list | tuple):
        return True
    unordered = isinstance(value, str | bytes | Mapping | set | frozenset)
    return isinstance(value, Iterable) and not unordered and getattr(value, "ndim", None) != 0


def _read_clue(clue: Any) -> tuple[Any, ...]:
    if not _is_list(clue):
        raise PuzzleError(f"a clue is a list of block lengths, not {quoted(clue)}")
    blocks = tuple([b if type(b) is int and 0 < b <= MAX_BLOCK_LENGTH else _block(b) for b in clue])
    if 0 in blocks:
        if len(blocks) > 1:
            raise PuzzleError("0 marks an empty line, so it cannot stand beside other numbers")
        return ()
    return blocks


def _block(block: Any) -> int | tuple[int, str]:
    if not isinstance(block, list | tuple):
        return _length(block)
    if len(block) != 2 or not isinstance(block[1], str):
        raise PuzzleError('a colour block is a length and a letter, such as [2, "r"]')
    length, letter = _length(block[0]), block[1]
    if len(letter) != 1 or letter not in LETTERS:
        raise PuzzleError(f"the colour {quoted(letter)} is not a letter from a to z or A to F")
    return _shared(length, letter) if length else 0


@lru_cache(maxsize=1 << 16)
def _shared(length: int, letter: str) -> tuple[int, str]:
    """Equal blocks are one object, since a large puzzle has millions."""
    return length, letter


def _length(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_array = bool(getattr(value, "shape", ()))
    if isinstance(value, bool) or not hasattr(value, "__index__") or is_array:
        raise PuzzleError(f"the block length {quoted(value)} is not a whole number")
    length = index(value)
    if length < 0:
        raise PuzzleError(f"the block length {quoted(length)} is negative")
    if length > MAX_BLOCK_LENGTH:
        raise LimitError(f"a block length is past the limit of {MAX_BLOCK_LENGTH:,}")
    return length
