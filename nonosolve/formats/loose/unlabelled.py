"""Lines of numbers that do not say what they are. Arithmetic chooses among their `layouts`."""

import re
from collections.abc import Iterator

from nonosolve.errors import FormatError, LimitError, NonogramError, on_line
from nonosolve.formats.common import lines as ln
from nonosolve.formats.common.choice import (
    ONE_AXIS,
    Evidence,
    Guess,
    Pair,
    choose,
    in_every_style,
    oriented,
)
from nonosolve.formats.common.lines import Line
from nonosolve.formats.common.names import check_sizes
from nonosolve.formats.contract import Choices, Found, Reading, attempt
from nonosolve.formats.loose.layouts import Gap, Item, divided, sized
from nonosolve.formats.loose.leftovers import account_for, credits_of
from nonosolve.formats.loose.numbers import blame, guesses_of, is_a_mistyped_clue, numbers_in
from nonosolve.formats.loose.pieces import DASHES, Piece, Role, sizes_in
from nonosolve.limits import MAX_SIDE
from nonosolve.notes import Note
from nonosolve.puzzle import Puzzle
from nonosolve.text import counted

LETTERS = re.compile(r"[A-Z]++(?: ++[A-Z]++)+")  # A is 1, and a word is a clue


def read(pieces: list[Piece], choices: Choices) -> list[Reading]:
    try:
        return list(_readings(pieces, choices))
    except FormatError as error:
        return [error]


def _readings(pieces: list[Piece], choices: Choices) -> Iterator[Reading]:
    pieces = _as_plain_numbers(pieces)
    places = [at for at, piece in enumerate(pieces) if piece.role is Role.CLUE]
    if not places:
        if not any(piece.role is Role.RULE for piece in pieces):  # which may be a picture's rows
            blame([(piece.line, piece.text) for piece in pieces if piece.role is Role.SPOILT][:1])
        raise FormatError(f"no clues are written out in it; {ONE_AXIS}", kind="no_clues")
    if len(places) == 1:
        raise FormatError(f"there are the clues of one line at most; {ONE_AXIS}", kind="one_axis")
    above, body = pieces[: places[0]], pieces[places[0] : places[-1] + 1]
    below = pieces[places[-1] + 1 :]
    suspects = [piece for piece in above[-1:] + body + below[:1] if piece.role is Role.SPOILT]
    suspects += [piece for piece in below[:1] if is_a_mistyped_clue(piece.text)]
    blame([(piece.line, piece.text) for piece in suspects if piece.line > 1])
    written = [(piece.line, piece.text) for piece in body if piece.role is Role.CLUE]
    guess = choose(_guesses(body, written))
    if guess is None:
        raise _refusal(written)
    sizes = {side: size for piece in above for side, size in sizes_in(piece.text).items()}
    is_alone = len(guess.pairs) == 1
    how = Note("layout", f"the layout was guessed ({', '.join(guess.how)})")

    def found(pair: Pair) -> Found:
        told = {None: choices.first, True: "columns", False: "rows"}[guess.columns_first]
        rows, columns, notes = oriented(pair, told, sizes)
        puzzle = Puzzle(rows, columns, **credits_of(above if is_alone else []))
        check_sizes(sizes, puzzle)
        if is_alone:
            notes += account_for([p for p in pieces if p.role is not Role.CLUE], puzzle, 0)
        return Found(puzzle, notes=(how, *notes), is_guessed=True)

    return (attempt(found, pair) for pair in guess.pairs)


def _as_plain_numbers(pieces: list[Piece]) -> list[Piece]:
    has_digits = any(piece.role is Role.CLUE for piece in pieces)
    dashes = sum(piece.text in DASHES for piece in pieces)
    has_other_gap = any(piece.role is Role.RULE for piece in pieces[1:-1]) or any(
        piece.role is Role.BLANK for piece in pieces[1:-2]
    )
    plain, is_first = [], True
    for piece in pieces:
        if piece.role is Role.SIZE and piece.text[0].isdigit():
            piece = piece._replace(role=Role.CLUE)
        elif piece.role is Role.HEADING:  # only `rows: 3` comes here
            piece = piece._replace(role=Role.SIZE, text=f"{piece.name} {piece.text}")
        elif not has_digits and LETTERS.fullmatch(piece.text):
            clues = (
                " ".join(str(ord(a) - ord("A") + 1) for a in word) for word in piece.text.split()
            )
            piece = piece._replace(role=Role.CLUE, text="/".join(clues))
        elif piece.text in DASHES and dashes == 1 and not has_other_gap:
            piece = piece._replace(role=Role.RULE)
        elif is_first and re.fullmatch(r"(?:19|20)\d\d", piece.text):  # a year as the title
            piece = piece._replace(role=Role.PROSE)
        is_first = is_first and piece.role is not Role.CLUE
        plain.append(piece)
    return plain


def _guesses(body: list[Piece], written: list[Line]) -> Iterator[Guess]:
    yield from _an_axis_a_line(written)
    try:
        items = _items(body, with_blanks=False)
    except FormatError:
        return
    for guess in (*sized(items, False), *divided(items, False)):
        yield from in_every_style(guess)
    # Only a text with no other way to show an empty clue can mean one by a blank line.
    if all(any(item.numbers) for item in items) and any(p.role is Role.BLANK for p in body):
        items = _items(body, with_blanks=True) + [Item((), Gap.NONE)] * MAX_SIDE
        for guess in (*sized(items, True), *divided(items, True)):
            how = (*guess.how, "a blank line is an empty clue")
            yield from in_every_style(guess._replace(how=how, rank=guess.rank + 1))


def _an_axis_a_line(written: list[Line]) -> Iterator[Guess]:
    if len(written) == 3 and re.fullmatch(r"\d+[ ,]+\d+", written[0][1]):
        written = written[1:]  # under a size
    if len(written) % 2 or not all(re.search(r"[/;|,]", text) for _, text in written):
        return
    # Commas alone may part the blocks of one clue, so they do not show this layout.
    is_shown = all(len(re.findall(r"[/;|]", text)) > 1 for _, text in written)
    evidence = Evidence.SHAPE if is_shown else Evidence.NONE
    pairs: list[Pair] = []
    for one, two in zip(written[::2], written[1::2], strict=True):
        guesses = guesses_of([[one], [two]], evidence)
        if not (guess := choose(g for g in guesses if min(map(len, g.pairs[0])) > 1)):
            return
        pairs += guess.pairs
    yield Guess(tuple(pairs), ("an axis on each line",), evidence, rank=3)


def _items(body: list[Piece], with_blanks: bool) -> list[Item]:
    items, gap = [], Gap.NONE
    for line, role, text, *_ in body:
        if role is Role.CLUE or (role is Role.BLANK and with_blanks):
            if re.search(r"(?:^|[,;])\s*[,;]", text):  # blank fields pad a table's short columns
                text = " ".join(field.strip() or "0" for field in re.split("[,;]", text))
            try:
                items.append(Item(numbers_in(text, ";|/"), gap))
            except NonogramError as error:
                raise on_line(error, line) from None
            gap = Gap.NONE
        else:
            gap = max(gap, Gap.BLANK if role is Role.BLANK else Gap.RULE)
    return items


def _refusal(written: list[Line]) -> NonogramError:
    blame([line for line in written if not re.search(r"(?:^|\s)0\s", line[1])])
    line, size = written[0][0], ""
    if head := re.fullmatch(r"(\d{1,9})[ \t,]+(\d{1,9})", written[0][1]):
        sides = list(map(int, head.groups()))
        if max(sides) > MAX_SIDE:
            return LimitError(f"{sides[0]}x{sides[1]} is {ln.PAST_SIDE}", line=line)
        size = f" (if line {line} is a size, {sum(sides)} clues should follow it)"
    return FormatError(
        f"found {counted(len(written), 'line')} of numbers{size}, but no division into rows and"
        " columns adds up; write 'rows' and 'columns' above the two lists",
        kind="no_puzzle",
    )
