"""Clues under headings such as `Rows` and `Down`, or on lines such as `Row 3: 1 5`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nonosolve.errors import FormatError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.captions import read_captions
from nonosolve.formats.common.choice import MEGA, ONE_AXIS, Evidence, Guess, choose, oriented
from nonosolve.formats.common.lines import Line
from nonosolve.formats.common.names import Axis, axis_of, check_sizes, stated_sizes
from nonosolve.formats.contract import Found, Reading, Source, attempt, notes
from nonosolve.formats.loose.numbers import DASHES, blame, guesses_of, is_a_mistyped_clue
from nonosolve.puzzle import Puzzle

_NAME = r"[^\W\d]++(?: [^\W\d]++){0,3}"
_HEADING = re.compile(rf"[\W_]*+({_NAME})[ \t*]*+(?:\([^()]*+\)[ \t*]*+)?(?:[:=：](.*)|[\W_]*+)")
_NUMBERED = re.compile(
    r"(?:[-*•] +)?\**+((?:[^\W\d]++(?=[ #.\d]))?)[ #.]*+(\d{1,4}|(?<![^ *])[A-Z]{1,2}\b)"
    r"( ?[-–/&+] ?\d+(?=\W*:))?"
    r"(?: clues?)?(?:\**+ *+[:=：)]\**+|\.(?= )| [-–—](?= ))(.*)"
)
_SHORT = {"r": Axis(True, True, True), "c": Axis(False, True, True)}
_IGNORED = re.compile(r"#|//|%|```|[-=_*~]{3,}$")


@dataclass
class _Block:
    name: str
    axis: Axis
    lines: list[Line] = field(default_factory=list)
    next_number: int | None = None
    heading: int = 0  # its line


@dataclass
class _Draft:
    prose: list[str] = field(default_factory=list)
    blocks: dict[bool, _Block] = field(default_factory=dict)  # by whether it has the rows


def has_labels(text: str) -> bool:
    return any(
        _label(line.strip())[0] for line in text.split("\n", 3000)[:3000] if len(line) < 1 << 18
    )


def read(lines: list[Line], source: Source) -> Iterator[Reading]:
    for draft in _drafts(lines):
        yield attempt(_puzzle, draft, source)


def _label(text: str) -> tuple[Axis | None, str, re.Match[str] | None, str]:
    """The axis that a line names, by which word, its numbering, and the rest of it."""
    if not re.search(r"[^\d\s,]", text):
        return None, "", None, text
    if numbered := _NUMBERED.fullmatch(text):
        axis = _SHORT.get(numbered[1].lower()) or axis_of(numbered[1])
        if (axis and axis.exact) or (
            not numbered[1]
            and " - " not in text[:7]
            and (numbered[2].isdigit() or numbered[4].strip()[:1].isdigit())
        ):
            return axis, numbered[1], numbered, numbered[4].strip()
    if (heading := _HEADING.fullmatch(text)) and (axis := axis_of(heading[1])) and axis.exact:
        return axis, heading[1], None, (heading[2] or "").strip(" \t*")
    return None, "", None, text


def are_only_sizes(lines: list[Line]) -> bool:
    """Whether the only labels are `rows: 2` and `columns: 3`, together above bare clues."""
    written = ln.filled(lines)
    labels = [
        (at, text)
        for at, (_, line) in enumerate(written)
        for axis, _, _, text in [_label(line)]
        if axis
    ]
    return (
        len(labels) == 2
        and labels[1][0] == labels[0][0] + 1 < len(written) - 1
        and all(text.isdecimal() for _, text in labels)
        and written[labels[1][0] + 1][1][0].isdigit()
    )


def _drafts(lines: list[Line]) -> Iterator[_Draft]:
    draft, block = _Draft(), None
    after: list[Line] = []  # words under the clues: a footer, the next title, or a mistake
    for number, line in lines:
        axis, name, numbered, text = _label(line)
        if axis and not (numbered and block and block.axis.is_rows == axis.is_rows):
            earlier = draft.blocks.get(axis.is_rows)
            if earlier and _is_a_size(earlier):
                draft.prose.append(f"{'height' if axis.is_rows else 'width'} {earlier.lines[0][1]}")
            elif earlier and ln.filled(earlier.lines):
                if len(draft.blocks) < 2:
                    raise FormatError(f"a second heading '{name}'", line=number)
                yield draft
                draft = _Draft([text for _, text in after])
            draft.blocks.pop(axis.is_rows, None)
            block = draft.blocks[axis.is_rows] = _Block(
                name, axis, heading=0 if numbered else number
            )
            after = []
        if block is None:
            draft.prose.append(line)
        elif numbered:
            _count_on(block, numbered, number)
            block.lines.append(
                (number, "0" if text.lower().strip("()") in ("", "none", "empty") else text)
            )
        elif text[:1].isalpha() or _IGNORED.match(text):
            after += [(number, text)] * text[:1].isalpha()
            under_a_clue = block.lines and block.lines[-1][1] and block.lines[-1][0] == number - 1
            if under_a_clue and is_a_mistyped_clue(text):
                _blame(block, after)
        elif (text or block.lines) and (text or not after):
            if text and after:
                # Words that a blank line sets apart from the last clues begin a footer.
                if len(draft.blocks) < 2 or not block.lines or block.lines[-1][1]:
                    _blame(block, after)
                continue
            bullet = re.match(r"[-*•] +(?=[\d[])", text) and not re.search("[/;|]", text)
            block.lines.append((number, text[1:].strip() if bullet else text))
    yield draft


def _blame(block: _Block, lines: list[Line]) -> None:
    # With a whole axis on one line, the line's place is not a row's.
    in_a_list = len(block.lines) > 1 or (bool(block.lines) and lines[0] not in block.lines)
    try:
        blame(lines)
    except FormatError as error:
        place = 1 + sum(number < (error.line or 0) for number, _ in ln.filled(block.lines))
        where = f" ({'row' if block.axis.is_rows else 'column'} {place})" * in_a_list
        raise FormatError(error.cause + where, line=error.line) from None


def _is_a_size(block: _Block) -> bool:
    lines = ln.filled(block.lines)
    return len(lines) == 1 and lines[0][0] == block.heading and lines[0][1].isdecimal()


def _count_on(block: _Block, numbered: re.Match[str], line: int) -> None:
    if numbered[3]:
        raise FormatError(MEGA, line=line)
    if numbered[2].isdigit():
        index = int(numbered[2])
        if index != (min(index, 1) if block.next_number is None else block.next_number):
            raise FormatError(f"the numbering jumps to {index}; an empty clue is 0", line=line)
        block.next_number = index + 1


def _puzzle(draft: _Draft, source: Source) -> Found:
    for is_rows, name in ((True, "rows"), (False, "columns")):
        if is_rows not in draft.blocks or not ln.filled(draft.blocks[is_rows].lines):
            raise FormatError(f"there is no heading '{name}' with clues under it; {ONE_AXIS}")
    blocks = list(draft.blocks.values())
    axes = [block.lines[: block.lines.index(ln.filled(block.lines)[-1]) + 1] for block in blocks]
    if all(
        lines[0][1] == str(len(ln.filled(lines)) - 1) != "0" and lines[0][0] == block.heading
        for lines, block in zip(axes, blocks, strict=True)
    ):
        axes = [lines[1:] for lines in axes]  # "Rows: 3" above three clues
    sizes, prose = stated_sizes(draft.prose)
    guess = choose(_guesses(axes))
    if guess is None:
        for block, lines in zip(blocks, axes, strict=True):
            _blame(block, lines)
        raise FormatError("the numbers under the headings cannot be read as clues")
    pair, columns_first = guess.pairs[0], not blocks[0].axis.is_rows
    if all(block.axis.sure for block in blocks):
        rows, columns, note = pair[columns_first], pair[not columns_first], None
    else:
        rows, columns, note = oriented(
            pair, source.first, sizes, columns_first, f"'{blocks[0].name}'"
        )
    puzzle = Puzzle(rows, columns, **read_captions(prose))
    check_sizes(sizes, puzzle)
    return Found(puzzle, note=notes(*guess.how, note))


def _guesses(axes: list[list[Line]]) -> Iterator[Guess]:
    written = [ln.filled(lines) for lines in axes]
    blanks = [number for lines in axes for number, text in lines if not text]
    if not blanks or any(text in ("0", *DASHES) for lines in written for _, text in lines):
        yield from guesses_of(written, Evidence.LABELS)
        return
    double_spaced = not any(text for lines in axes for _, text in lines[1::2])
    skipped = f"line {blanks[0]} is blank and was skipped; an empty clue is 0"
    yield from guesses_of(written, Evidence.LABELS, skipped)
    evidence = Evidence.NONE if double_spaced else Evidence.LABELS
    for guess in guesses_of(
        axes, evidence, f"line {blanks[0]} is blank and was read as an empty clue"
    ):
        yield guess._replace(rank=guess.rank + 1)
