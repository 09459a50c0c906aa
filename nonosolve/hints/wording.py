"""Each technique's argument, in words that a player can check against the grid and use again."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from nonosolve.clues import Blocks
from nonosolve.grid import UNDECIDED
from nonosolve.logic.interface import Finding
from nonosolve.logic.problem import Problem
from nonosolve.palette import colour_names
from nonosolve.results import TECHNIQUES, Technique


class LineView(NamedTuple):
    line: int
    blocks: Blocks
    marks: bytes
    ranges: list[tuple[int, int]]  # each block's earliest and latest start

    @property
    def is_settled(self) -> bool:
        return all(earliest == latest for earliest, latest in self.ranges)

    def span(self, block: int, end: int) -> range:
        """Its cells when all blocks are pushed to the line's start (0) or to its end (1)."""
        start = self.ranges[block][end]
        return range(start, start + self.blocks[block][0])

    def pushed(self, end: int) -> bytes:
        cells = bytearray(len(self.marks))
        for block, (length, ink) in enumerate(self.blocks):
            start = self.ranges[block][end]
            cells[start : start + length] = [ink] * length
        return bytes(cells)

    def subject_of(self, found: Finding) -> int:
        """What an argument is about: a block, the stretch before one, or else a run or a gap."""
        if TECHNIQUES[found.technique] in (Technique.OVERLAP, Technique.OUT_OF_REACH):
            ends = (
                latest + n for (_, latest), (n, _) in zip(self.ranges, self.blocks, strict=True)
            )
            return sum(end <= found.cell for end in ends)
        return found.start


class Wording:
    def __init__(self, problem: Problem, palette: Mapping[str, str], name: str = "") -> None:
        """`name` stands for every line's own."""
        self._problem, self._name = problem, name
        self._states = {".": "empty", "#": "filled", **colour_names(palette)}

    def state(self, value: int) -> str:
        return self._states[self._problem.symbol(value)]

    def step(self, view: LineView, parts: Sequence[Sequence[Finding]], cited: Iterable[int]) -> str:
        """Each of the `parts` has one argument."""
        result = self.facts(sorted((own.cell, own.value) for found in parts for own in found))
        if TECHNIQUES[parts[0][0].technique] is Technique.FINISHED:
            return f"{self._finished(view)} So {result}."
        arguments = " ".join(dict.fromkeys(self._argument(view, found) for found in parts))
        return f"{self.premise(view.line, view.marks, cited)} {arguments} So {result}."

    def _finished(self, view: LineView) -> str:
        name = (self._name or self._problem.name(view.line)).capitalize()
        if filled := [at for at, mark in enumerate(view.marks) if mark not in (0, UNDECIDED)]:
            return f"{name} already shows its whole clue, {self._clue(view)}, in {cells(filled)}."
        return f"{name} has no blocks."

    def _argument(self, view: LineView, found: Sequence[Finding]) -> str:
        technique, first = TECHNIQUES[found[0].technique], found[0]
        span, size = cells(range(first.start, first.end)), first.end - first.start
        subjects = list(dict.fromkeys(map(view.subject_of, found)))
        match technique:
            case Technique.OVERLAP:
                why = self._overlap(view, subjects)
            case Technique.OUT_OF_REACH:
                why = self._out_of_reach(view, subjects)
            case Technique.WHOLE_BLOCK:
                why = f"No block that could lie on {span} is longer than {size}, so it is whole."
                why += " No other colour can reach its ends." * (self._problem.values > 2)
            case Technique.TOO_SMALL:
                why = f"The gap at {span} is too small for any block that can reach it."
            case Technique.GLUE:
                why = self._glue(view, found)
            case Technique.TOO_LONG:
                why = f"A run over all of {span} would be too long: no block can reach across it."
            case _:
                places = cells(own.cell for own in found)
                why = f"With anything else in {places}, the blocks cannot all be placed in order."
        return why

    def premise(self, line: int, marks: bytes, cited: Iterable[int]) -> str:
        name = (self._name or self._problem.name(line)).capitalize()
        clue = self._clue(LineView(line, self._problem.lines[line] or (), marks, []))
        facts = self.facts((at, marks[at]) for at in cited)
        return f"{name} has the clue {clue}{', and ' * bool(facts)}{facts}."

    def facts(self, values: Iterable[tuple[int, int]]) -> str:
        """Such as "cells 1 and 2 are filled and cell 5 is empty"."""
        parts = []
        for value, own in groupby(sorted(values, key=lambda pair: -pair[1]), lambda pair: pair[1]):
            places = [at for at, _ in own]
            parts.append(f"{cells(places)} {'are' if places[1:] else 'is'} {self.state(value)}")
        return listed(parts)

    def _overlap(self, view: LineView, blocks: list[int]) -> str:
        back, forth = self._ways(view)
        if view.is_settled and blocks[1:]:
            return f"Pushed {back} or pushed {forth}, its blocks cover the same cells."
        sentences = []
        for block in blocks:
            one, other, name = view.span(block, 0), view.span(block, 1), self._block(view, block)
            if one == other:
                sentences.append(f"Pushed {back} or {forth}, {name} covers {cells(one)}.")
            else:
                sentences.append(
                    f"Pushed {back}, {name} covers {cells(one)}; pushed {forth}, {_numbers(other)}."
                    f" Both cover {cells(range(other.start, one.stop))}."
                )
        return " ".join(sentences)

    def _out_of_reach(self, view: LineView, stretches: list[int]) -> str:
        back, forth = self._ways(view)
        limits = []
        for after in stretches:  # each lies just before the block of this number
            if after:
                name, last = self._block(view, after - 1), view.span(after - 1, 1).stop
                limits.append(f"pushed {forth}, {name} ends at cell {last}")
            if after < len(view.blocks):
                name, first = self._block(view, after), view.span(after, 0).start + 1
                limits.append(f"pushed {back}, {name} starts at cell {first}")
        if view.is_settled:
            return "Each block has only one place."
        return f"Even {'; '.join(limits)}. No block can reach further."

    def _glue(self, view: LineView, found: Sequence[Finding]) -> str:
        _, start, end, length, _, ink = found[0]
        walls = []
        for step in sorted({-1 if own.cell >= end else 1 for own in found}):
            at = start
            while 0 <= at < len(view.marks) and view.marks[at] in (ink, UNDECIDED):
                at += step
            walls.append(f"cell {at + 1}" if 0 <= at < len(view.marks) else "the edge")
        return (
            f"Whichever block lies on {cells(range(start, end))} is at least {length} long, and"
            f" {listed(walls)} {'stop' if walls[1:] else 'stops'} it, so it grows the other way."
        )

    def _ways(self, view: LineView) -> tuple[str, str]:
        return ("left", "right") if view.line < self._problem.height else ("up", "down")

    def _clue(self, view: LineView) -> str:
        between = " " if self.state(1) == "filled" else ", "
        return between.join(map(self._length, view.blocks)) or "0"

    def _length(self, block: tuple[int, int]) -> str:
        return f"{self.state(block[1])} {block[0]}".removeprefix("filled ")

    def _block(self, view: LineView, at: int) -> str:
        block = view.blocks[at]
        number = view.blocks[: at + 1].count(block)
        suffix = "th" if number // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"the {f'{number}{suffix} ' * (view.blocks.count(block) > 1)}{self._length(block)}"


def cells(places: Iterable[int]) -> str:
    places = list(places)
    return ("cells " if places[1:] else "cell ") + _numbers(places)


def _numbers(places: Iterable[int]) -> str:
    parts: list[str] = []
    for _, own in groupby(enumerate(sorted(places)), lambda pair: pair[1] - pair[0]):
        run = [at + 1 for _, at in own]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
    return listed(parts)


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
