"""Lines of text, and the clues and sizes written on them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeAlias

from nonosolve.clues import Clue, clue_text
from nonosolve.errors import FormatError, LimitError, NonogramError, on_line, quoted
from nonosolve.formats.contract import Found, Reading, attempt
from nonosolve.grid import LETTERS
from nonosolve.limits import MAX_BLOCK_LENGTH, MAX_SIDE
from nonosolve.text import counted

Line: TypeAlias = tuple[int, str]  # its number in the file, and its text
RawClue: TypeAlias = tuple[Any, ...]

_EVERYDAY = {str(length): length for length in range(1, 100)}
MAX_LINES = 50_000
PAST_SIDE = f"past the limit of {MAX_SIDE:,} cells a side"


def numbered(text: str, first: int = 1) -> list[Line]:
    """The lines of one puzzle, blank ones included."""
    return list(enumerate(_split(text), first))


def _split(text: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"one puzzle of more than {MAX_LINES:,} lines is {PAST_SIDE}")
    return text.removesuffix("\n").split("\n")


def stripped(text: str, first: int = 1) -> list[Line]:
    return list(enumerate(map(str.strip, _split(text)), first))


def filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line[1]]


def sections(text: str, separator: str) -> Iterator[Line]:
    """The text between matches of `separator`, lazily, each part with its first line's number."""
    start, number = 0, 1
    for match in re.finditer(separator, text):
        yield number, text[start : match.start()]
        number += text.count("\n", start, match.end())
        start = match.end()
    yield number, text[start:]


def one_a_line(text: str, read: Callable[[str], Found]) -> Iterator[Reading]:
    """Read a list of ids or links, in which `#` starts a comment line."""
    start, number = 0, 1
    for match in re.finditer(r"\S.*", text):
        number += text.count("\n", start, match.start())
        start = match.start()
        if not match[0].startswith("#"):
            outcome = attempt(read, match[0].strip())
            yield outcome if isinstance(outcome, Found) else on_line(outcome, number)


def whole_number(word: str) -> int:
    if word == "?":
        raise FormatError("blotted clues ('?', of unknown length) are not supported")
    word = word.partition(".")[0] if re.fullmatch(r"\d+\.0+", word) else word
    if not word.isdecimal():
        negative = word[:1] == "-" and word[1:].isdigit()
        raise FormatError(f"{quoted(word)} is {'negative' if negative else 'not a whole number'}")
    if len(word) > 20 or int(word) > MAX_BLOCK_LENGTH:
        raise LimitError(f"{quoted(word)} is past the limit of {MAX_BLOCK_LENGTH:,}")
    return int(word)


def coded_row(line: Line, width: int, symbols: Mapping[str, str]) -> str:
    """A row of a grid in which each cell is one of the words in `symbols`."""
    number, text = line
    words = words_of(text)
    if strangers := [word for word in words if word not in symbols]:
        *others, last = symbols
        known = f"{', '.join(others)} or {last}"
        raise FormatError(f"{quoted(strangers[0])} is not {known}", line=number)
    if len(words) != width:
        raise FormatError(f"expected {width} cells, but found {len(words)}", line=number)
    return "".join(map(symbols.__getitem__, words))


def size(word: str, name: str, number: int) -> int:
    try:
        value = whole_number(word)
    except LimitError:
        raise LimitError(f"the {name} {quoted(word)} is {PAST_SIDE}", line=number) from None
    except FormatError as error:
        raise FormatError(f"the {name} {error.cause}", line=number) from None
    if value > MAX_SIDE:
        raise LimitError(f"the {name} {value} is {PAST_SIDE}", line=number)
    if not value:
        raise FormatError(f"the {name} must be at least 1", line=number)
    return value


def words_of(text: str) -> list[str]:
    # Twice the side, since a colour's name may stand before each number.
    words = text.replace(",", " ").split(None, 2 * MAX_SIDE)
    if len(words) > 2 * MAX_SIDE:
        raise LimitError(f"a line of so many numbers is {PAST_SIDE}")
    return words


@lru_cache(maxsize=1 << 16)
def lettered_block(word: str) -> int | tuple[int, str]:
    """`3`, or `3r` in colour."""
    if len(word) > 1 and word[-1].isalpha() and word[:-1].isdigit():
        letter = word[-1] if word[-1] in LETTERS else word[-1].lower()
        if len(letter) == 1 and letter in LETTERS:
            return whole_number(word[:-1]), letter
    return whole_number(word)


def clue(text: str, block: Callable[[str], Any] = whole_number) -> RawClue:
    """The blocks on one line. `block` reads any word that is more than a plain number."""
    words = words_of(text)
    digits = "".join(words)
    if digits.isdigit() and digits.isascii() and len(digits) < 600:
        blocks: RawClue = tuple(map(int, words))
        if max(blocks) > MAX_BLOCK_LENGTH:
            blocks = tuple(map(whole_number, words))
    else:
        blocks = tuple(map(block, words))
    return without_zero(blocks)


def without_zero(blocks: RawClue) -> RawClue:
    if 0 not in blocks:
        return blocks
    if len(blocks) > 1:
        raise FormatError("0 marks an empty line, so it cannot stand beside other numbers")
    return ()


def unpadded(blocks: Sequence[Any]) -> RawClue:
    """A clue without the zeros that pad it at either end."""
    if 0 not in blocks:
        return tuple(blocks)
    kept = [at for at, block in enumerate(blocks) if type(block) is not int or block]
    return tuple(blocks[kept[0] : kept[-1] + 1]) if kept else ()


def clues(
    lines: Sequence[Line], read: Callable[[str], RawClue] = clue, plain_first: bool = False
) -> list[RawClue]:
    """`plain_first` says that `read` takes plain numbers for what they are."""
    if len(lines) > MAX_SIDE:
        raise LimitError(f"{len(lines):,} clues are {PAST_SIDE}", line=lines[MAX_SIDE][0])
    if read is clue or plain_first:
        with suppress(KeyError):  # nearly always, every word is an everyday number
            texts = [text.replace(",", " ") if text != "0" else "" for _, text in lines]
            return [tuple(map(_EVERYDAY.__getitem__, text.split(None, MAX_SIDE))) for text in texts]
    found = []
    for number, text in lines:
        try:
            found.append(read(text))
        except NonogramError as error:
            raise on_line(error, number) from None
    return found


def exactly(lines: Sequence[Line], wanted: int, noun: str, start: int) -> Sequence[Line]:
    """The `wanted` clue lines after line `start`. Blank lines count only if they are needed."""
    written = filled(lines)
    if len(written) == wanted:
        return written
    if len(lines) >= wanted and not filled(lines[wanted:]):
        return lines[:wanted]
    raise FormatError(f"expected {counted(wanted, noun)}, but found {len(written)}", line=start)


def clue_lines(lines: Iterable[Clue], separator: str = " ") -> list[str]:
    return [clue_text(line).replace(" ", separator) for line in lines]


def text_of(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
