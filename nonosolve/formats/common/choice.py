"""Choosing among the ways in which lists of numbers could be a puzzle, by its own arithmetic."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import suppress
from enum import IntEnum, auto
from itertools import groupby
from typing import NamedTuple, TypeAlias, TypeVar

from nonosolve.clues import blocks_of, cells_needed, ink_totals, parts_of
from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.common.lines import RawClue, unpadded
from nonosolve.limits import MAX_SIDE
from nonosolve.notes import Advice, Note, Notes
from nonosolve.puzzle import Puzzle

Clues: TypeAlias = tuple[RawClue, ...]
Pair: TypeAlias = tuple[Clues, Clues]
_Axis = TypeVar("_Axis", bound=Sized)

ONE_AXIS = "a puzzle needs the clues of both its rows and its columns"
MEGA = "mega puzzles, in which a clue spans two lines, are not supported"
_REFUTING_WORK = 3_000_000


class Evidence(IntEnum):
    """How well the text itself shows a layout, whatever the arithmetic says."""

    NONE = auto()
    SHAPE = auto()  # enough to believe clues that nearly add up, so that a typo can be found
    LABELS = auto()


class Guess(NamedTuple):
    pairs: tuple[Pair, ...]  # the two axes of each puzzle, in the order of the text
    how: tuple[str, ...] = ()  # what a note says of it
    evidence: Evidence = Evidence.NONE
    rank: int = 0  # among those that add up, the lowest wins
    columns_first: bool | None = None  # where the layout itself tells


def in_every_style(guess: Guess) -> Iterator[Guess]:
    """The guess, with its lists of numbers taken as clues in each way that they allow."""
    lists = [numbers for pair in guess.pairs for axis in pair for numbers in axis]
    if plain := _are_plain(lists):
        yield _restyled(guess, unpadded)
    if all(n and n[0] == len(unpadded(n[1:])) and -1 not in n for n in lists):
        counted = _restyled(guess, lambda n: unpadded(n[1:]), "each clue is led by its count")
        # Under headings, clues that work as they stand are not second-guessed.
        yield counted._replace(rank=guess.rank + (guess.evidence is Evidence.LABELS))
    axes = [axis for pair in guess.pairs for axis in pair]
    if all(axis[2:] and [n[:1] for n in axis] in _numberings(len(axis)) for axis in axes):
        numbered = _restyled(
            guess, lambda n: unpadded(n[1:]), "each clue is led by its line's number"
        )
        yield numbered._replace(rank=guess.rank + 1)
    if not plain and all({-1, 0, 1}.issuperset(numbers) for numbers in lists):
        styled = _restyled(guess, _runs_of_ones, "a 1 is a cell of a block, and a 0 a gap")
        yield styled._replace(evidence=Evidence.NONE)
    for at in (0, 1) if guess.evidence > Evidence.NONE and len(guess.pairs) == 1 else ():
        axes = list(guess.pairs[0])
        if len(set(map(len, axes[at]))) == 1 and len(axes[at][0]) > 1:
            axes[at] = tuple(zip(*axes[at], strict=True))
            if _are_plain(axes[0] + axes[1]):
                stacked = Guess(
                    ((axes[0], axes[1]),), guess.how, Evidence.NONE, guess.rank + 3, at == 0
                )
                yield _restyled(stacked, unpadded, "the column clues are written downwards")


def _numberings(count: int) -> list[list[RawClue]]:
    return [[(first + at,) for at in range(count)] for first in (0, 1)]


def _are_plain(lists: Iterable[RawClue]) -> bool:
    return not any(-1 in numbers or 0 in unpadded(numbers) for numbers in lists)


def _restyled(guess: Guess, style: Callable[[RawClue], RawClue], *how: str) -> Guess:
    pairs = tuple((tuple(map(style, one)), tuple(map(style, two))) for one, two in guess.pairs)
    return guess._replace(pairs=pairs, how=guess.how + how)


def _runs_of_ones(cells: RawClue) -> RawClue:
    return tuple(len(list(run)) for cell, run in groupby(cells) if cell == 1)


def misfit(pair: Pair) -> tuple[int, int]:
    """How many clues are too long for their lines, and by how many cells the totals differ."""
    one, two = pair
    with suppress(TypeError):  # in black and white, which is quicker
        long = sum(
            sum(c) + len(c) > len(across) + 1 for axis, across in (pair, pair[::-1]) for c in axis
        )
        return long, abs(sum(map(sum, one)) - sum(map(sum, two)))
    too_long = sum(
        cells_needed(blocks_of(clue)) > len(across)
        for axis, across in (pair, pair[::-1])
        for clue in axis
    )
    surplus = ink_totals(map(parts_of, one))
    surplus.subtract(ink_totals(map(parts_of, two)))
    return too_long, sum(map(abs, surplus.values()))


def adds_up(puzzle: Puzzle) -> bool:
    return not any(misfit((puzzle.rows, puzzle.columns)))


def choose(guesses: Iterable[Guess]) -> Guess | None:
    """The one reading that adds up; or else one that the text shows, with a mistyped clue."""
    distinct: dict[object, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: (guess.rank, -guess.evidence)):
        if all(one and two and max(len(one), len(two)) <= MAX_SIDE for one, two in guess.pairs):
            distinct.setdefault(tuple(map(frozenset, guess.pairs)), guess)
    if len(distinct) == 1 and (only := next(iter(distinct.values()))).evidence is Evidence.LABELS:
        return only
    misfits = [(guess, [misfit(pair) for pair in guess.pairs]) for guess in distinct.values()]
    sound = [guess for guess, each in misfits if not any(map(any, each))]
    if len(sound) == 1 and sound[0].evidence > Evidence.NONE:
        return sound[0]
    for _, level in groupby(sound, key=lambda guess: guess.rank):
        standing = [
            guess
            for guess in level
            if not any(is_refuted(own, _REFUTING_WORK) for own in guess.pairs)
        ]
        if len(standing) > 1:
            first, second = map(_described, standing[:2])
            raise FormatError(
                f"this can be read as {first} or as {second};"
                " write 'rows' and 'columns' above the two lists",
                kind="ambiguous",
                advice=Advice("or choose with {}", "format"),
            )
        if standing:
            return standing[0]
    near = [
        (sum(lines for lines, _ in each), guess.rank, sum(cells for _, cells in each), at)
        for at, (guess, each) in enumerate(misfits)
        if guess.evidence is Evidence.LABELS
        or (guess.evidence is Evidence.SHAPE and all(map(_is_a_slip, guess.pairs, each)))
    ]
    return misfits[min(near)[-1]][0] if near else None


def _is_a_slip(pair: Pair, wrong: tuple[int, int]) -> bool:
    longest = max(map(len, pair))
    return wrong[0] <= 1 and (wrong[1] <= longest or wrong[0] == 1) and min(map(len, pair)) > 1


def is_refuted(pair: Pair, probing: int = 0) -> bool:
    """Totals can agree by chance, but then a little logic nearly always finds a contradiction."""
    from nonosolve.logic import kernel, new_board
    from nonosolve.logic.interface import Outcome
    from nonosolve.logic.problem import Problem

    if any(misfit(pair)):
        return True
    try:
        board = new_board(Problem.of(Puzzle(*pair)))
    except NonogramError:
        return True
    if not board.propagate(lambda: None):
        return True
    return (
        bool(probing)
        and kernel().techniques.Prober(board).run(probing, lambda: None) == Outcome.EXHAUSTED
    )


def _described(guess: Guess) -> str:
    one, two = guess.pairs[0]
    return f"{len(one)} clues and then {len(two)} ({', '.join(guess.how) or 'one a line'})"


def oriented(
    pair: tuple[_Axis, _Axis],
    first: str | None,
    sizes: Mapping[str, int],
    usual: bool = False,
    name: str = "the first list",
) -> tuple[_Axis, _Axis, Notes]:
    """The rows, the columns and any note, for two lists that do not say which is which.

    `usual` is whether the columns come first unless `first`, or the stated sizes, say otherwise.
    """

    def fits(rows: Sized, columns: Sized) -> bool:
        actual = {"height": len(rows), "width": len(columns)}
        return all(actual[side] == size for side, size in sizes.items())

    one, two = pair
    notes: Notes = ()
    if fits(one, two) != fits(two, one):
        columns_first = fits(two, one)
    elif first:
        columns_first = first == "columns"
    else:
        columns_first = usual
        chosen, other = ("columns", "rows") if usual else ("rows", "columns")
        advice = Advice("{} swaps rows and columns", "first", other)
        notes = (Note("axes", f"{name} was read as the {chosen}", advice),)
    return (two, one, notes) if columns_first else (one, two, notes)
