"""The lists of numbers in a stretch of text, in each way that it could be divided into clues."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import Clues, Evidence, Guess, in_every_style
from nonosolve.formats.common.lines import Line, RawClue
from nonosolve.formats.loose.pieces import DASHES, sizes_in
from nonosolve.limits import MAX_SIDE


def numbers_in(text: str, between: str = "", padding: bool = True) -> RawClue:
    """The numbers as they stand, with any padding. `between` are further separators."""
    text = re.sub(r"[][(){}]", " ", text) if text[:1] in "[({" else text
    for separator in between:
        text = text.replace(separator, " ")
    if text.strip() in DASHES:
        return ()
    return tuple(
        [-1 if padding and word == "-1" else ln.lettered_block(word) for word in ln.words_of(text)]
    )


def guesses_of(axes: Sequence[Sequence[Line]], evidence: Evidence, *how: str) -> Iterator[Guess]:
    """The readings of two axes. Each is a way to divide them into clues."""
    texts = [text for lines in axes for _, text in lines]
    used = [mark for mark in "/;|" if any(mark in text for text in texts)]
    one_line_each = all(len(ln.filled(lines)) == 1 for lines in axes)
    dividers = "".join(used) or "," * one_line_each
    ways = [(dividers, "", "")]  # what divides the clues, what else divides blocks, and a remark
    if used and not any(re.search(r"\w[ \t,]++\d", text) for text in texts):
        ways.insert(one_line_each, ("", dividers, "each line is one clue"))
    ways += [(mark, dividers, f"'{mark}' divides the clues") for mark in used if len(used) > 1]
    if any(re.search(r"\d[.-][1-9]", text) for text in texts):
        ways.append((dividers, ".-", "dots or dashes divide the blocks"))
    if not one_line_each and any(re.search(r"\d \d[\d ]*, ?\d", text) for text in texts):
        ways.append((",", "", "commas and the ends of lines divide the clues"))
    if one_line_each:
        ways += [(" ", ".-", "spaces divide the clues"), ("", "", "each line is one clue")]
    for rank, (dividers, between, remark) in enumerate(ways):
        # Without the arithmetic on its side, only an everyday division is believed.
        usual = evidence if between != ".-" and rank < 2 else Evidence.NONE
        with suppress(FormatError):
            one, two = (_lists(_divided(lines, dividers), between) for lines in axes)
            remarks = (*how, remark) if remark else how
            yield from in_every_style(Guess(((one, two),), remarks, usual, 2 * rank))


def is_a_mistyped_clue(text: str) -> bool:
    """Whether a word right under the clues is more likely one of them than a footer."""
    return bool(re.fullmatch(r"(?i)(?!end$)[a-z][\w,]*(?: [\d ,]+)?", text)) and not sizes_in(text)


def blame(lines: Sequence[Line]) -> None:
    """Raise what keeps the first line that is no clue from being one."""
    for line in _divided(lines, "/;|"):
        ln.clues([line], lambda text: ln.without_zero(ln.unpadded(numbers_in(text, padding=False))))


def _lists(lines: Sequence[Line], between: str) -> Clues:
    return tuple(ln.clues(lines, lambda text: numbers_in(text, between)))


def _divided(lines: Sequence[Line], dividers: str) -> Sequence[Line]:
    """A line for each clue. A divider at either end of a line adds no clue."""
    if not dividers:
        return lines
    clues: list[Line] = []
    for number, text in lines:
        parts = re.split(
            f"[{dividers}] *",
            re.sub(f"^[{dividers}]|[{dividers}]$", "", text).strip(),
            maxsplit=MAX_SIDE,
        )
        clues += [(number, part.strip()) for part in parts]
        if len(clues) > ln.MAX_LINES:
            raise LimitError(f"so many clues are {ln.PAST_SIDE}", line=number)
    return clues
