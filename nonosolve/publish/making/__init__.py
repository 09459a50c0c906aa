"""Making a puzzle from a picture, and saying how much of the picture is left."""

import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil
from typing import Unpack

from nonosolve.errors import FormatError, NonogramError, OptionError, OutOfTime, quoted, within
from nonosolve.formats.sources import content_of
from nonosolve.limits import check_length
from nonosolve.options import Keywords, Options, searching
from nonosolve.publish.difficulty import required_logic
from nonosolve.publish.features import featureless
from nonosolve.publish.making.aiming import POOR, choose, grades_in, unspoilt
from nonosolve.publish.making.choosing import best_puzzles
from nonosolve.publish.making.fitting import sides_between
from nonosolve.publish.making.reduction import Reducer
from nonosolve.publish.making.tracing import STYLES
from nonosolve.publish.repairing.result import Candidate, RepairResult
from nonosolve.results import Logic, Status

_GOOD = 0.7  # for a size that is recommended, so that it does not merely scrape through
_SIZE_STEP = 5
_ENLARGEMENTS = 1.2, 1.5, 2, 3
_ADVICE_SECONDS = 15
_SMALLEST_ADVICE = 10
_LARGEST_ADVICE = 100  # cells: few would solve a larger one on paper
_NO_TIME = RepairResult(Status.FAILED, reason="the time limit ran out")


@searching
def make(
    image: str | os.PathLike[str] | bytes,
    width: int,
    height: int | None = None,
    *,
    smallest: int | None = None,
    style: str | None = None,
    grade: str | Mapping[str, int] | None = None,
    colors: int = 1,
    title: str | None = None,
    author: str | None = None,
    license: str | None = None,
    require: str | None = "line",
    givens: bool = False,
    multiple: int = 1,
    **keywords: Unpack[Keywords],
) -> RepairResult:
    """Reduce a picture, a photo or an SVG to a grid, and repair it until line logic solves it.

    Without a height, `width` is the longer side and the grid takes the picture's shape; with
    `smallest`, that side may be shorter. Both sides are a multiple of `multiple`. With a `grade`,
    or counts of several, the result has such a grade or has failed.
    """
    options, wanted = Options.start(**keywords), grades_in(grade)
    if style not in (None, *STYLES):
        raise OptionError(f"the style {quoted(style)} is not one of {', '.join(STYLES)}")
    logic = required_logic("probing" if "expert" in wanted else require or "line")
    try:
        reducer = Reducer.of(
            _bytes_of(image), width, height, colors, multiple, options.deadline.check
        )
        styles = ([style] if style else STYLES) if reducer.has_styles else STYLES[:1]
        maker = _Maker(reducer, styles, multiple, logic, givens, wanted, keywords)
        found = maker.search(sides_between(smallest, width, height, multiple), height, options)
    except OutOfTime as stop:
        return RepairResult(Status.FAILED, reason=f"{stop} before the SVG was drawn")
    except NonogramError as error:
        raise (error if isinstance(image, bytes) else within(error, os.fspath(image))) from None
    labels = {"title": title or None, "author": author, "license": license}
    candidates = tuple(_finished(own, labels) for own in found)
    result = replace(maker.failure, candidates=candidates, _source=reducer.thumbnail())
    return maker.chosen(result, width, options) if candidates else result


def _bytes_of(image: str | os.PathLike[str] | bytes) -> bytes:
    data = image if isinstance(image, bytes) else content_of(os.fspath(image))
    check_length(len(data))
    return data.encode() if isinstance(data, str) else data


def _finished(candidate: Candidate, labels: Mapping[str, str | None]) -> Candidate:
    puzzle = candidate.result.puzzle
    assert puzzle
    warnings = tuple(filter(None, [featureless(puzzle)]))
    if candidate.likeness < POOR:  # last, since advice is added to it
        warnings += (f"much of the picture is lost (likeness {candidate.likeness:.2f})",)
    puzzle = replace(puzzle, **labels)  # type: ignore[arg-type]
    return candidate._replace(result=replace(candidate.result, puzzle=puzzle, warnings=warnings))


@dataclass
class _Maker:
    reducer: Reducer
    styles: Collection[str]
    multiple: int
    logic: Logic
    givens: bool
    grades: Collection[str]  # that are wanted; without any, all will do
    keywords: Keywords
    # Why there is no candidate, if there turns out to be none.
    failure: RepairResult = _NO_TIME
    blank: FormatError | None = None
    was_hurried: bool = False

    def search(
        self, rounds: list[list[int]], height: int | None, options: Options
    ) -> list[Candidate]:
        """A further round of sizes is tried only while no candidate will do."""
        found: list[Candidate] = []
        for sides in rounds:
            found += self._candidates(sides, height, options)
            if any(not self.grades or own.grade in self.grades for own in unspoilt(found)):
                break
        if not found and self.blank:
            raise self.blank
        return found

    def chosen(self, made: RepairResult, side: int, options: Options) -> RepairResult:
        """The best of its candidates, with advice if that is poor."""
        result = choose(made, self.grades)
        if not result.puzzle and self.was_hurried:
            return replace(result, reason=f"{result.reason}; time ran out before all was tried")
        if result.puzzle and (result.likeness or 0) < POOR and not self.grades:
            *others, loss = result.warnings
            advice = self._advice(side, bool(result.edits), options.within(_ADVICE_SECONDS))
            return replace(result, warnings=(*others, f"{loss}; {advice}"))
        return result

    def _candidates(
        self, sides: list[int], height: int | None, options: Options
    ) -> Iterator[Candidate]:
        """Each attempt may take half of the time that is left, and the last one all of it."""
        attempts = [(side, style) for side in sides for style in self.styles]
        for number, (side, style) in enumerate(attempts, 1):
            if options.deadline.remaining() <= 0:
                return
            seconds = options.deadline.remaining() / (2 if number < len(attempts) else 1)
            share = options.within(seconds)
            reducer = self.reducer.varied(style, side, height, self.multiple)
            try:
                settings = self.logic, self.givens, self.grades, self.keywords
                results = best_puzzles(reducer, share, *settings)
            except FormatError as nothing_left:
                self.blank = nothing_left
                continue
            self.was_hurried |= share.deadline.remaining() < seconds / 2
            for result in results:
                if result.likeness is None:
                    self.failure = result
                    continue
                grade = result.difficulty.grade if result.difficulty else None
                yield Candidate(style, side, grade, result.likeness, replace(result, style=style))

    def _advice(self, side: int, is_edited: bool, options: Options) -> str:
        """It names only a size at which the picture was really made, and came out well."""
        step = self.multiple if self.multiple > 1 else _SIZE_STEP
        least = max(side, _SMALLEST_ADVICE)
        sides = sorted({ceil(least * factor / step) * step for factor in _ENLARGEMENTS})
        best = None
        for own in self._candidates([s for s in sides if s <= _LARGEST_ADVICE], None, options):
            if own.likeness >= (best.likeness if best else POOR):
                best = own
            if own.likeness >= _GOOD:
                break
        if best:
            return f"it survives at --size {best.size}"
        soon = " in time" * (options.deadline.remaining() <= 0)
        remedy = "--givens" if is_edited else "a simpler picture"
        return f"no better size was found{soon}; try {remedy}"
