"""From pixels to a scan's result: find the puzzle, read it, and have the solver check that."""

from typing import NamedTuple

from nonosolve.errors import FormatError, OutOfTime
from nonosolve.options import Options
from nonosolve.puzzle import Puzzle
from nonosolve.results import Status
from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.clues import the_puzzle
from nonosolve.scanning.cropping import cut_sides, unsure_ends
from nonosolve.scanning.hues import COLOURED, has_balanced_inks
from nonosolve.scanning.marks import Box
from nonosolve.scanning.picture import Array
from nonosolve.scanning.preview import preview
from nonosolve.scanning.proofreading import Proofread, proofread
from nonosolve.scanning.result import Correction, ScanResult


class _Attempt(NamedTuple):
    found: Candidate
    chances: dict[Box, Array]
    likeliest: list[Alternative]
    proof: Proofread


def clues_in(pixels: Array, wants_preview: bool, options: Options) -> ScanResult:
    clear = the_puzzle(pixels, options.deadline)
    attempt = _attempt(clear, options)
    # Faded clues could cancel out, so they are sought even if the rest has a solution.
    if options.deadline.remaining() > 0 and (faint := clear.with_faint_marks()):
        fuller = _attempt(faint, options)
        is_plain = not any(line.guessed or line.cost for line in fuller.proof.lines)
        if not fuller.proof.reason and (is_plain or attempt.proof.reason):
            attempt = fuller
    found, chances, likeliest, (reading, doubtful, reason) = attempt
    if has_balanced_inks(found, reading, solved=not reason):
        raise FormatError(COLOURED)
    if cut := cut_sides(found, chances, confirmed=not reason):
        raise FormatError(
            f"this is only part of a puzzle: it is cut off at the {' and '.join(cut)}"
        )
    if not reason and (ends := unsure_ends(found, reading)):
        doubtful, reason = ends, "it is not clear where the grid ends"

    clues, height = [line.clue for line in reading], found.height
    puzzle = Puzzle(clues[:height], clues[height:])
    corrected = [at for at, line in enumerate(likeliest) if line.clue != clues[at]]
    picture = preview(found, reading, corrected, doubtful) if wants_preview else None

    def position(line: int) -> tuple[str, int]:
        return ("row", line) if line < height else ("column", line - height)

    if reason:
        named = tuple(map(position, doubtful))
        return ScanResult(Status.FAILED, None, (), puzzle, named, reason, picture)
    corrections = (Correction(*position(at), likeliest[at].clue, clues[at]) for at in corrected)
    return ScanResult(Status.SCANNED, puzzle, tuple(corrections), preview=picture)


def _attempt(found: Candidate, options: Options) -> _Attempt:
    chances = found.chances(options.deadline)
    lines = found.alternatives(chances)
    likeliest = [line[0] for line in lines]
    try:
        proof = proofread(lines, found.height, options)
    except OutOfTime as stop:
        proof = Proofread(likeliest, (), f"{stop} before a solution confirmed the reading")
    return _Attempt(found, chances, likeliest, proof)
