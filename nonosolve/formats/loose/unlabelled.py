"""Lines of numbers that do not say what they are: sizes, clues, and perhaps several puzzles."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from nonosolve.clues import parts_of
from nonosolve.errors import FormatError, LimitError, NonogramError, on_line
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import read_captions
from nonosolve.formats.common.choice import (
    ONE_AXIS,
    Clues,
    Evidence,
    Guess,
    Pair,
    choose,
    in_every_style,
    oriented,
)
from nonosolve.formats.common.lines import Line, RawClue
from nonosolve.formats.common.names import check_sizes, stated_sizes
from nonosolve.formats.contract import Found, Reading, Source, attempt, notes
from nonosolve.formats.loose.numbers import blame, guesses_of, is_a_mistyped_clue, numbers_in
from nonosolve.limits import MAX_SIDE
from nonosolve.puzzle import Puzzle
from nonosolve.text import counted

_NUMBERS = re.compile(
    r"[-\s,;|/(\[{]*+(?:\d|\?(?![ ?]*[#.]))[\d\s,;|/.()\[\]{}?-]*+"
    r"(?:(?<=\d)[a-zA-F](?!\w)[\d\s,;]*+)*+"
)
_SIZE = re.compile(r"(?i)(?:size\W*+)?(\d{1,9}) *[x×*] *(\d{1,9})")
_LETTERS = re.compile(r"[A-Z]++(?: ++[A-Z]++)++")
_BLANK, _RULE = 1, 2
_TOURNAMENT_SIDE = 25


class _Item(NamedTuple):
    line: int
    numbers: RawClue
    gap: int  # what stands between it and the item before: nothing, _BLANK or _RULE


def read(lines: list[Line], source: Source) -> Iterator[Reading]:
    prose, lines = _prose_and_numbers(lines)
    sizes, prose = stated_sizes(prose)
    written = [line for line in lines if _NUMBERS.fullmatch(line[1])]
    if written:
        last = written[-1][0]
        blame([line for line in lines if line[0] == last + 1 and is_a_mistyped_clue(line[1])])
    guess = choose(_guesses(lines, written))
    if guess is None:
        raise _refusal(written)
    one, two = guess.pairs[0]
    # Tournament files come without their "$1" too, and put the columns first.
    tournament = guess.how == ("no size",) and len(one) == len(two)
    tournament &= not sizes
    tournament &= len(one) == _TOURNAMENT_SIDE or "\t" in source.text

    def found(pair: Pair) -> Found:
        if guess.columns_first is None:
            rows, columns, note = oriented(pair, source.first, sizes, tournament)
        else:
            rows, columns, note = pair[guess.columns_first], pair[not guess.columns_first], None
        puzzle = Puzzle(rows, columns, **(read_captions(prose) if len(guess.pairs) == 1 else {}))
        check_sizes(sizes, puzzle)
        return Found(puzzle, note=notes(f"the layout was guessed ({', '.join(guess.how)})", note))

    return (attempt(found, pair) for pair in guess.pairs)


def _prose_and_numbers(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The lines above the first numbers, and the rest, with sizes and letters as plain numbers."""
    lettered = not any(_NUMBERS.fullmatch(text) for _, text in lines)
    plain = []
    for number, text in lines:
        if size := _SIZE.fullmatch(text):
            text = f"{size[1]} {size[2]}"
        elif lettered and _LETTERS.fullmatch(text):  # A is 1, and a word is a clue
            text = "/".join(" ".join(str(ord(a) - 64) for a in word) for word in text.split())
        plain.append((number, re.sub(r"(?<=\d)\s++(?:#|//|%|<-).*", "", text)))
    start = next((at for at, (_, text) in enumerate(plain) if _NUMBERS.fullmatch(text)), len(plain))
    if plain[start:] and re.fullmatch(r"(?:19|20)\d\d", plain[start][1]):  # a year as the title
        start += 1
    return [text.lstrip("#*%/ ") for _, text in plain[:start]], plain[start:]


def _guesses(lines: list[Line], written: list[Line]) -> Iterator[Guess]:
    yield from _an_axis_a_line(written)
    try:
        items = list(_items(lines))
    except FormatError:
        return
    if not items:
        return
    # Only a text with no other way to show an empty clue can mean one by a blank line.
    spaced = [items]
    if all(any(item.numbers) for item in items) and any(item.gap == _BLANK for item in items[1:]):
        spaced.append(_with_blanks(items, lines))
    for items in spaced:
        how = ("a blank line is an empty clue",) * (items is not spaced[0])
        for guess in (*_sized(items, bool(how)), *_divided(items, bool(how))):
            yield from in_every_style(guess._replace(how=guess.how + how))


def _an_axis_a_line(written: list[Line]) -> Iterator[Guess]:
    if len(written) == 3 and re.fullmatch(r"\d+[ ,]+\d+", written[0][1]):
        written = written[1:]  # under a size
    if (
        not written
        or len(written) % 2
        or not all(re.search(r"[/;|,]", text) for _, text in written)
    ):
        return
    pairs: list[Pair] = []
    for one, two in zip(written[::2], written[1::2], strict=True):
        guesses = guesses_of([[one], [two]], Evidence.NONE)
        if not (guess := choose(g for g in guesses if min(map(len, g.pairs[0])) > 1)):
            return
        pairs += guess.pairs
    yield Guess(tuple(pairs), ("an axis on each line",), rank=3)


def _items(lines: list[Line]) -> Iterator[_Item]:
    gap = 0
    for number, text in lines:
        if _NUMBERS.fullmatch(text) or text[:1].isdigit():
            if re.search(r"(?:^|[,;])\s*[,;]", text):  # blank fields pad a table's short columns
                text = " ".join(field.strip() or "0" for field in re.split("[,;]", text))
            try:
                yield _Item(number, numbers_in(text, ";|/"), gap)
            except NonogramError as error:
                raise on_line(error, number) from None
            gap = 0
        else:
            gap = max(gap, _RULE if text else _BLANK)


def _with_blanks(items: list[_Item], lines: list[Line]) -> list[_Item]:
    merged = sorted(items + [_Item(number, (), 0) for number, text in lines if not text])
    rules = {number for number, text in lines if text} - {item.line for item in items}
    return [item._replace(gap=_RULE * (item.line - 1 in rules)) for item in merged]


def _clues(items: Sequence[_Item]) -> Clues:
    return tuple(item.numbers for item in items)


def _sized(items: list[_Item], blanks: bool) -> Iterator[Guess]:
    """Each puzzle is led by its size: two numbers on one line or two, or one for a square."""
    shapes = {
        "two sizes": (2,),
        "a size on each of two lines": (1, 1),
        "one size": (1,),
        "each list led by its length": (),
    }
    for (name, shape), start, swap, skip in product(
        shapes.items(), (0, 1), (False, True), range(1 + blanks)
    ):
        swap ^= shape == (2,)  # of two equal readings, that of .nin or .cwd comes first
        if (swap and sum(shape) < 2) or (start and (blanks or not _is_size(items[0], 1))):
            continue
        pairs, at, plain = [], start, True
        while at < len(items) and (taken := _take(items, at, shape, swap, skip)):
            one, two, at = taken
            inside = max((item.gap for item in one[1:] + two[1:]), default=0)
            plain &= inside <= two[0].gap
            pairs.append((_clues(one), _clues(two)))
            rest = items[at : None if blanks else at + 2]
            if not any(any(item.numbers) for item in rest) and (
                blanks or len(rest) == 1 < len(pairs) + len(rest[0].numbers) - 1
            ):
                at = len(items)  # past blank lines, or the zeros that end a contest's input
            if blanks:
                break
        if pairs and at == len(items) and (not start or items[0].numbers == (len(pairs),)):
            yield Guess(tuple(pairs), (name,), Evidence.SHAPE if plain else Evidence.NONE)


def _is_size(item: _Item, count: int) -> bool:
    return len(item.numbers) == count and all(
        type(n) is int and 0 < n <= MAX_SIDE for n in item.numbers
    )


def _take(
    items: list[_Item], at: int, shape: tuple[int, ...], swap: bool, skip: int
) -> tuple[list[_Item], list[_Item], int] | None:
    """The two lists of the puzzle that starts at an item, and where the next one starts."""
    head = items[at : at + max(len(shape), 1)]
    if len(head) < len(shape) or not all(map(_is_size, head, shape or (1,))):
        return None
    sizes = [number for item in head for number in item.numbers][:: -1 if swap else 1]
    start = at + len(head)
    middle = start + sizes[0] + skip
    if middle >= len(items) or (skip and items[middle - 1].numbers):
        return None
    if not shape:
        if not _is_size(items[middle], 1):
            return None
        sizes, middle = [sizes[0], *items[middle].numbers], middle + 1
    end = middle + sizes[-1]
    return (items[start : start + sizes[0]], items[middle:end], end) if end <= len(items) else None


def _divided(items: list[_Item], blanks: bool) -> Iterator[Guess]:
    """The lists end at separators, or else where half of all the cells have been counted."""
    while blanks and not items[-1].numbers:
        items = items[:-1]
    for start in (0, 1):
        if start and not (len(items) > 2 and (_is_size(items[0], 1) or _is_size(items[0], 2))):
            return
        body, how = items[start:], "a size line" if start else "no size"
        guesses = []
        for least in (_BLANK, _RULE):
            cuts = [0, *(at for at, item in enumerate(body) if at and item.gap >= least), len(body)]
            lists = [_clues(body[a:b]) for a, b in pairwise(cuts)]
            if len(lists) % 2 == 0:
                pairs = tuple(zip(lists[::2], lists[1::2], strict=True))
                guesses.append(
                    Guess(pairs, (how, "a separator after each list"), Evidence.SHAPE, 1)
                )
        if len(body) <= 2 * MAX_SIDE and not any(item.gap == _RULE for item in body[1:]):
            clues, rank = _clues(body), 1 + bool(guesses) + blanks
            guesses += [
                Guess(((clues[:at], clues[at:]),), (how,), rank=rank) for at in _halfways(clues)
            ]
        for guess in guesses:
            if not start and _is_size(items[0], 2) and sum(items[0].numbers) > len(items) - 3:
                guess = guess._replace(evidence=Evidence.NONE)  # that line is more likely a size
            if not start or _has_size(guess, items[0].numbers):
                yield guess._replace(rank=guess.rank - start)


def _halfways(clues: Clues) -> set[int]:
    places = set()
    for skipped in (0, 1):  # a leading count is no block
        sums = list(
            accumulate(sum(n for n, _ in parts_of(clue[skipped:]) if n > 0) for clue in clues)
        )
        places |= {at for at, total in enumerate(sums[:-1], 1) if 2 * total == sums[-1]}
    return set(sorted(places)[:8])


def _has_size(guess: Guess, sizes: RawClue) -> bool:
    """Whether the first line counts the puzzles, or the clues of a list, stacked or not."""
    one, two = guess.pairs[0]
    if len(guess.pairs) > 1:
        return sizes == (len(guess.pairs),)
    shapes = (len(one), len(two)), (len(one[0]), len(two)), (len(one), len(two[0]))
    return sizes == (len(one),) or any(sorted(sizes) == sorted(shape) for shape in shapes)


def _refusal(written: list[Line]) -> NonogramError:
    if len(written) < 2:
        return FormatError(f"there are the clues of one line at most; {ONE_AXIS}")
    blame([line for line in written if not re.search(r"(?:^|\s)0\s", line[1])])
    if len(head := numbers_in(written[0][1], ";|/")) == 2 and all(type(n) is int for n in head):
        if max(head) > MAX_SIDE:
            return LimitError(f"{head[0]}x{head[1]} is {ln.PAST_SIDE}", line=written[0][0])
        size = f" (if line {written[0][0]} is a size, {sum(head)} clues should follow it)"
    else:
        size = ""
    return FormatError(
        f"found {counted(len(written), 'line')} of numbers{size}, but no division into rows and"
        " columns adds up; write 'rows' and 'columns' above the two lists"
    )
