"""Steps within one line: the easiest that its marks offer, and the marks that it rests on."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice

from nonosolve.grid import UNDECIDED
from nonosolve.hints.wording import LineView, Wording
from nonosolve.logic import kernel
from nonosolve.logic.interface import Finding, Study
from nonosolve.logic.problem import Problem
from nonosolve.results import TECHNIQUES, Cell, LineStep, Technique

_REMEMBERED = 1 << 14  # studies; what-ifs meet the same line again and again
# So that a step has one short sentence. Any other technique speaks of one run or gap.
_MOST_SUBJECTS = {Technique.OVERLAP: 3, Technique.OUT_OF_REACH: 2}


class Lines:
    """A line's `marks` have a value, or UNDECIDED, for each of its cells."""

    def __init__(self, problem: Problem, wording: Wording) -> None:
        self.problem, self.wording = problem, wording
        self._study = kernel().techniques.study
        self.study = lru_cache(_REMEMBERED)(self._studied)

    def _studied(self, line: int, marks: bytes) -> Study | None:
        return self._study(self.problem.lines[line] or (), marks, self.problem.values)

    def findings(self, line: int, marks: bytes) -> list[Finding]:
        found = self.study(line, marks)
        return list(map(Finding._make, found[2])) if found else []

    def offers(self, line: int, marks: bytes, only: Container[int] = ()) -> Iterator[list[Finding]]:
        """The findings of each step, the easiest first; if `only` is given, for those cells."""
        found = [own for own in self.findings(line, marks) if not only or own.cell in only]
        view = self._view(line, marks) if found else None
        for technique, own in groupby(sorted(found), lambda finding: finding.technique):
            assert view
            subjects = [list(each) for _, each in groupby(own, view.subject_of)]
            most = _MOST_SUBJECTS.get(TECHNIQUES[technique], 1)
            most = len(subjects) if view.is_settled else most
            parts = iter(subjects)
            while step := [finding for part in islice(parts, most) for finding in part]:
                yield step

    def step(
        self, line: int, marks: bytes, found: list[Finding], because: Iterable[int] | None = None
    ) -> LineStep:
        """It is argued from the cited marks alone, so that a reader can check every word."""
        cited = sorted(self.forcing(line, marks, found) if because is None else because)
        parts = [found]
        if TECHNIQUES[found[0].technique] is not Technique.FINISHED:
            marks = with_only(marks, cited)
            parts = list(self.offers(line, marks, {own.cell for own in found}))
        view = self._view(line, marks)
        return LineStep(
            self.problem.position(line),
            TECHNIQUES[parts[-1][0].technique],
            self.cells(line, ((at, marks[at]) for at in cited)),
            self.cells(line, sorted((own.cell, own.value) for own in found)),
            self.wording.step(view, parts, cited),
            self.text(marks),
            tuple(self.text(view.pushed(end)) for end in (0, 1)),
        )

    def forcing(
        self, line: int, marks: bytes, found: list[Finding], spare: Sequence[int] = ()
    ) -> list[int]:
        """The marks that the findings cannot do without. Those in `spare` are let go first."""

        def force(kept: bytes) -> bool:
            study = self._studied(line, kept)
            return study is not None and all(study[0][f.cell].bit_count() == 1 for f in found)

        def are_as_easy(kept: bytes) -> bool:
            techniques = {own.cell: own.technique for own in self.findings(line, kept)}
            return all(techniques.get(f.cell, len(TECHNIQUES)) <= f.technique for f in found)

        def relevance(at: int) -> tuple[bool, int]:
            is_a_block = TECHNIQUES[found[0].technique] is Technique.FINISHED and marks[at] > 0
            return is_a_block, -min(abs(at - own.cell) for own in (found[0], found[-1]))

        # Of the many sets that would do, one that keeps the argument easy.
        order = [*spare, *sorted(range(len(marks)), key=relevance)]
        return needed(with_only(marks, needed(marks, order, are_as_easy)), order, force)

    def cells(self, line: int, values: Iterable[tuple[int, int]]) -> tuple[Cell, ...]:
        places = self.problem.cells_in(line)
        return tuple(self.problem.to_cell(places[at], value) for at, value in values)

    def text(self, marks: bytes) -> str:
        return "".join("?" if mark == UNDECIDED else self.problem.symbol(mark) for mark in marks)

    def _view(self, line: int, marks: bytes) -> LineView:
        study = self.study(line, marks)
        assert study
        return LineView(line, self.problem.lines[line] or (), marks, study[1])


def with_only(marks: bytes, places: Container[int]) -> bytes:
    return bytes(mark if at in places else UNDECIDED for at, mark in enumerate(marks))


def needed(marks: bytes, order: Iterable[int], suffice: Callable[[bytes], bool]) -> list[int]:
    """The places of some marks that suffice, of which none can go. They are let go in `order`."""
    kept = bytes(marks)

    def let_go(places: list[int]) -> None:
        nonlocal kept
        fewer = bytearray(kept)
        for at in places:
            fewer[at] = UNDECIDED
        if suffice(bytes(fewer)):
            kept = bytes(fewer)
        elif half := len(places) // 2:
            let_go(places[:half])
            let_go(places[half:])

    let_go([at for at in dict.fromkeys(order) if marks[at] != UNDECIDED])
    return [at for at, mark in enumerate(kept) if mark != UNDECIDED]
