"""The ways in which bare lines of numbers could be sizes and clues. Each uses every line."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from nonosolve.clues import parts_of
from nonosolve.formats.common.choice import Clues, Evidence, Guess, Pair
from nonosolve.formats.common.lines import RawClue
from nonosolve.limits import MAX_SIDE

_MOST_HALVINGS = 8


class Gap(IntEnum):
    NONE = 0
    BLANK = 1
    RULE = 2


class Item(NamedTuple):
    numbers: RawClue
    gap: Gap  # what stands between it and the item before


class _Header(NamedTuple):
    name: str
    lines: tuple[int, ...]  # how many sizes stand on each of its lines
    is_reversed: bool = False  # the second list's length comes first
    leads_each_list: bool = False


# Of two equal readings, that of .nin or .cwd comes first.
_HEADERS = (
    _Header("two sizes", (2,), is_reversed=True),
    _Header("two sizes", (2,)),
    _Header("a size on each of two lines", (1, 1)),
    _Header("a size on each of two lines", (1, 1), is_reversed=True),
    _Header("one size", (1,)),
    _Header("each list led by its length", (1,), leads_each_list=True),
)


def sized(items: list[Item], has_blanks: bool) -> Iterator[Guess]:
    """Each puzzle is led by its size. `has_blanks`: the items include the blank lines."""
    for header in _HEADERS:
        if has_blanks:
            for spacing in (0, 1):
                taken = _take(items, 0, header, spacing)
                if taken and not any(any(item.numbers) for item in items[taken[1] :]):
                    yield _guess([taken[0]], header)
            continue
        for start in (0, 1) if _is_size(items[0], 1) else (0,):  # a line may count the puzzles
            puzzles = _take_all(items, start, header)
            if puzzles and (not start or items[0].numbers == (len(puzzles),)):
                yield _guess(puzzles, header)


_Lists = tuple[list[Item], list[Item]]


def _guess(puzzles: list[_Lists], header: _Header) -> Guess:
    # The text shows the layout unless some gap within a list is wider than that between the two.
    is_shown = all(item.gap <= two[0].gap for one, two in puzzles for item in one[1:] + two[1:])
    pairs = tuple((_clues(one), _clues(two)) for one, two in puzzles)
    return Guess(pairs, (header.name,), Evidence.SHAPE if is_shown else Evidence.NONE)


def _take_all(items: list[Item], at: int, header: _Header) -> list[_Lists]:
    puzzles: list[_Lists] = []
    while at < len(items):
        last = items[at].numbers if at == len(items) - 1 else ()
        # A contest's input ends with zeros. After one puzzle, a single 0 is more likely a clue.
        if last and not any(last) and (len(puzzles) > 1 or len(last) > 1):
            break
        if not (taken := _take(items, at, header)):
            return []
        puzzles.append(taken[0])
        at = taken[1]
    return puzzles


def _take(
    items: list[Item], at: int, header: _Header, spacing: int = 0
) -> tuple[_Lists, int] | None:
    """The puzzle that starts at an item, and where the next one starts."""
    start = at + len(header.lines)
    head = items[at:start]
    if start >= len(items) or not all(map(_is_size, head, header.lines)):
        return None
    sizes = [size for item in head for size in item.numbers][:: -1 if header.is_reversed else 1]
    middle = start + sizes[0] + spacing
    if middle >= len(items) or (spacing and items[middle - 1].numbers):
        return None
    if header.leads_each_list:
        if not _is_size(items[middle], 1):
            return None
        sizes.append(items[middle].numbers[0])
        middle += 1
    end = middle + sizes[-1]
    if end > len(items):
        return None
    return (items[start : start + sizes[0]], items[middle:end]), end


def _is_size(item: Item, count: int) -> bool:
    sizes = item.numbers
    return len(sizes) == count and all(type(size) is int and 0 < size <= MAX_SIDE for size in sizes)


def _clues(items: Sequence[Item]) -> Clues:
    return tuple(item.numbers for item in items)


def divided(items: list[Item], has_blanks: bool) -> Iterator[Guess]:
    """The lists end at separators, or else where half of all the cells have been counted."""
    while has_blanks and not items[-1].numbers:
        items = items[:-1]
    head = items[0].numbers
    # Such a first line is more likely a size, above too few clues, than a clue.
    is_a_size = _is_size(items[0], 2) and sum(head) > len(items) - 3
    for guess in _divisions(items, "no size"):
        yield guess._replace(evidence=Evidence.NONE) if is_a_size else guess
    if len(items) > 2 and (_is_size(items[0], 1) or _is_size(items[0], 2)):
        for guess in _divisions(items[1:], "a size line"):
            if _has_size(guess.pairs, head):
                yield guess._replace(rank=guess.rank - 1)


def _divisions(items: list[Item], how: str) -> Iterator[Guess]:
    rank = 1
    for least in (Gap.BLANK, Gap.RULE):
        cuts = [0, *(at for at, item in enumerate(items) if at and item.gap >= least), len(items)]
        lists = [_clues(items[start:end]) for start, end in pairwise(cuts)]
        if len(lists) % 2 == 0:
            pairs = tuple(zip(lists[::2], lists[1::2], strict=True))
            yield Guess(pairs, (how, "a separator after each list"), Evidence.SHAPE, rank=1)
            rank = 2
    if len(items) <= 2 * MAX_SIDE and all(item.gap < Gap.RULE for item in items[1:]):
        clues = _clues(items)
        for at in _halfways(clues):
            yield Guess(((clues[:at], clues[at:]),), (how,), rank=rank)


def _halfways(clues: Clues) -> list[int]:
    places = set()
    for skipped in (0, 1):  # a leading count is no block
        cells = (sum(n for n, _ in parts_of(clue[skipped:]) if n > 0) for clue in clues)
        sums = list(accumulate(cells))
        places |= {at for at, total in enumerate(sums[:-1], 1) if 2 * total == sums[-1]}
    return sorted(places)[:_MOST_HALVINGS]


def _has_size(pairs: tuple[Pair, ...], sizes: RawClue) -> bool:
    """Whether the first line counts the puzzles, or the clues of a list, stacked or not."""
    if len(pairs) > 1:
        return sizes == (len(pairs),)
    one, two = pairs[0]
    shapes = (len(one), len(two)), (len(one[0]), len(two)), (len(one), len(two[0]))
    return sizes == (len(one),) or any(sorted(sizes) == sorted(shape) for shape in shapes)
