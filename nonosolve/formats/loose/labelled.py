"""Clues under headings such as `Rows` and `Down`, or on lines such as `Row 3: 1 5`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nonosolve.errors import FormatError
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import MEGA, ONE_AXIS, Evidence, Guess, choose, oriented
from nonosolve.formats.common.lines import Line
from nonosolve.formats.common.names import Axis, check_sizes
from nonosolve.formats.contract import Choices, Found, Reading, attempt
from nonosolve.formats.loose.leftovers import account_for, credits_of
from nonosolve.formats.loose.numbers import blame, guesses_of, is_a_mistyped_clue
from nonosolve.formats.loose.pieces import DASHES, Piece, Role, sizes_in
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle


@dataclass
class _Block:
    """A label, and all that follows it up to the next."""

    axis: Axis
    pieces: list[Piece]

    @property
    def noun(self) -> str:
        return "row" if self.axis.is_rows else "column"

    @property
    def stated_size(self) -> int | None:
        """The 3 of `Rows: 3`."""
        head = self.pieces[0]
        return int(head.text[:9]) if head.role is Role.HEADING and head.text.isdecimal() else None

    @property
    def has_lines(self) -> bool:
        return self.pieces[0].role is Role.CLUE or any(p.role is Role.CLUE for p in self.pieces)


@dataclass
class _Draft:
    above: list[Piece] = field(default_factory=list)
    blocks: dict[bool, _Block] = field(default_factory=dict)  # by whether it has the rows
    sizes: dict[str, int] = field(default_factory=dict)


def read(pieces: list[Piece], choices: Choices) -> Iterator[Reading]:
    for draft in _drafts(pieces):
        yield attempt(_puzzle, draft, choices)


def _drafts(pieces: list[Piece]) -> Iterator[_Draft]:
    """A puzzle ends where one of its labels comes again."""
    draft, block = _Draft(), None
    for piece in pieces:
        goes_on = piece.number and block and piece.axis and piece.axis.is_rows == block.axis.is_rows
        if piece.axis is None or goes_on:
            (block.pieces if block else draft.above).append(piece)
            continue
        if earlier := draft.blocks.pop(piece.axis.is_rows, None):
            if earlier.stated_size and not earlier.has_lines:
                draft.sizes["height" if earlier.axis.is_rows else "width"] = earlier.stated_size
                draft.above += earlier.pieces[1:]
            elif earlier.has_lines or earlier.pieces[0].text:
                assert block
                draft.blocks = {earlier.axis.is_rows: earlier, **draft.blocks}
                title = _split_off_title(block)
                yield draft
                draft = _Draft(title)
        block = draft.blocks[piece.axis.is_rows] = _Block(piece.axis, [piece])
    yield draft


def _split_off_title(block: _Block) -> list[Piece]:
    """The words after a puzzle's last clue introduce the next."""
    end = 1 + max((at for at, p in enumerate(block.pieces) if p.role is Role.CLUE), default=0)
    title = block.pieces[end:]
    if title and is_a_mistyped_clue(title[0].text) and not title[0].text[0].isupper():
        return []
    del block.pieces[end:]
    return title


def _puzzle(draft: _Draft, choices: Choices) -> Found:
    blocks = sorted(draft.blocks.values(), key=lambda block: block.pieces[0].line)
    parts = {block.axis.is_rows: _clues_and_rest(block, block is blocks[-1]) for block in blocks}
    for is_rows, name in ((True, "rows"), (False, "columns")):
        if is_rows not in parts or not parts[is_rows][0]:
            cause = f"there is no heading '{name}' with clues under it; {ONE_AXIS}"
            raise FormatError(cause, kind="one_axis")
    axes = [parts[block.axis.is_rows][0] for block in blocks]
    if all(
        b.stated_size == len(ln.filled(lines)) - 1 for b, lines in zip(blocks, axes, strict=True)
    ):
        axes = [lines[1:] for lines in axes]  # "Rows: 3" above three clues
    guess = choose(_guesses(axes))
    if guess is None:
        for block, lines in zip(blocks, axes, strict=True):
            _blame(block, lines, lines)
        raise FormatError("the numbers under the headings cannot be read as clues")
    sizes = draft.sizes | {k: v for p in draft.above for k, v in sizes_in(p.text).items()}
    pair, columns_first = guess.pairs[0], not blocks[0].axis.is_rows
    first = ("columns" if columns_first else "rows") if all(b.axis.sure for b in blocks) else None
    name = f"'{blocks[0].pieces[0].name}'"
    rows, columns, notes = oriented(
        pair, first or choices.first, {} if first else sizes, columns_first, name
    )
    puzzle = Puzzle(rows, columns, **credits_of(draft.above))
    check_sizes(sizes, puzzle)
    notes += account_for(draft.above, puzzle, most_numbers=2)
    for _, rest in parts.values():
        notes += account_for(rest, puzzle, most_numbers=1)
    is_plain = not guess.how and all(map(_is_one_clue_a_line, axes))
    layout = (Note("layout", how) for how in guess.how)
    return Found(puzzle, notes=(*layout, *notes), is_guessed=not is_plain)


def _is_one_clue_a_line(lines: list[Line]) -> bool:
    """Where a dash or a divider stands, or an axis has one line, the marks could mean more."""
    dividers = "/;|" + ", " * (len(lines) == 1)
    return not any(text in DASHES or not set(text).isdisjoint(dividers) for _, text in lines)


def _clues_and_rest(block: _Block, is_last: bool) -> tuple[list[Line], list[Piece]]:
    """The lines of its clues, blank ones included, and what follows them."""
    lines: list[Line] = []
    pieces = block.pieces
    end = len(pieces)
    for at, piece in enumerate(pieces):
        is_words = piece.role in (Role.PROSE, Role.SIZE)
        if piece.role is Role.CLUE or (piece.role is Role.HEADING and piece.text):
            lines.append((piece.line, piece.text))
        elif piece.role is Role.BLANK and lines:
            lines.append((piece.line, ""))
        elif piece.role is Role.SPOILT or (is_words and (lines or is_a_mistyped_clue(piece.text))):
            end = at
            break
    rest = pieces[end:]
    if rest and _interrupts(rest, bool(lines and lines[-1][1]) or not lines, is_last):
        _blame(block, lines, [(rest[0].line, rest[0].text)])
    _check_numbering([piece for piece in pieces[:end] if piece.number])
    while lines and not lines[-1][1]:
        lines.pop()
    return lines, [piece for piece in pieces[1:end] if piece.role is Role.RULE] + rest


def _interrupts(rest: list[Piece], is_right_below: bool, is_last: bool) -> bool:
    """Whether words stand where a clue is due, as opposed to beginning a footer."""
    if rest[0].role is Role.SPOILT or (is_right_below and is_a_mistyped_clue(rest[0].text)):
        return True
    more = [piece for piece in rest if piece.role is Role.CLUE]
    is_a_caption = rest[0].text.endswith(":") and is_last
    return bool(more) and (
        any(p.number for p in more if p.axis)
        or not is_last
        or (is_right_below and not is_a_caption)
    )


def _blame(block: _Block, lines: list[Line], suspects: list[Line]) -> None:
    try:
        blame(suspects)
    except FormatError as error:
        # With a whole axis on one line, the line's place is not a row's.
        place = 1 + sum(number < (error.line or 0) for number, _ in ln.filled(lines))
        where = f" ({block.noun} {place})" if len(lines) > 1 or place > 1 else ""
        raise FormatError(error.cause + where, line=error.line, kind=error.kind) from None


def _check_numbering(numbered: list[Piece]) -> None:
    due = None
    for piece in numbered:
        if piece.spans_two:
            raise FormatError(MEGA, line=piece.line, kind="unsupported")
        index = int(piece.number) if piece.number.isdigit() else _letter_index(piece.number)
        if index != (min(index, 1) if due is None else due):
            cause = f"the numbering jumps to {piece.number}; an empty clue is 0"
            raise FormatError(cause, line=piece.line)
        due = index + 1


def _letter_index(letters: str) -> int:
    """As a spreadsheet counts its columns."""
    return sum(
        26**power * (ord(letter) - ord("A") + 1) for power, letter in enumerate(letters[::-1])
    )


def _guesses(axes: list[list[Line]]) -> Iterator[Guess]:
    written = [ln.filled(lines) for lines in axes]
    blanks = [number for lines in axes for number, text in lines if not text]
    undashed = [[line for line in lines if line[1] not in DASHES] for lines in written]
    if undashed != written:
        spaced = guesses_of(undashed, Evidence.NONE, "a dash only spaces the clues")
        yield from (guess._replace(rank=guess.rank + 1) for guess in spaced)
    if any(re.search("[/;|]", text) for lines in written for _, text in lines[1:]):
        unwrapped = [[(lines[0][0], " ".join(text for _, text in lines))] for lines in written]
        wrapped = guesses_of(unwrapped, Evidence.NONE, "the lists are wrapped")
        yield from (guess._replace(rank=guess.rank + 1) for guess in wrapped)
    if not blanks or any(text in ("0", *DASHES) for lines in written for _, text in lines):
        yield from guesses_of(written, Evidence.LABELS)
        return
    skipped = f"line {blanks[0]} is blank and was skipped; an empty clue is 0"
    yield from guesses_of(written, Evidence.LABELS, skipped)
    is_double_spaced = not any(text for lines in axes for _, text in lines[1::2])
    evidence = Evidence.NONE if is_double_spaced else Evidence.LABELS
    as_empty = f"line {blanks[0]} is blank and was read as an empty clue"
    for guess in guesses_of(axes, evidence, as_empty):
        yield guess._replace(rank=guess.rank + 1)
