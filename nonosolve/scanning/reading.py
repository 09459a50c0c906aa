"""From pixels to a scan's result: find the puzzle, read it, and have the solver check that."""

from functools import partial
from operator import call
from typing import NamedTuple

from nonosolve.clues import clue_text
from nonosolve.errors import FormatError, OutOfTime
from nonosolve.options import Options
from nonosolve.puzzle import Puzzle
from nonosolve.results import Line, Status
from nonosolve.scanning.alternatives import Alternative
from nonosolve.scanning.candidate import Candidate
from nonosolve.scanning.cropping import cut_sides
from nonosolve.scanning.finding import the_puzzle
from nonosolve.scanning.hues import COLOURED, has_balanced_inks
from nonosolve.scanning.legibility import blurred, covered
from nonosolve.scanning.picture import Array, in_threads
from nonosolve.scanning.preview import preview
from nonosolve.scanning.proofreading import Proofread, proofread
from nonosolve.scanning.result import Correction, ScanResult


class _Attempt(NamedTuple):
    found: Candidate
    likeliest: list[Alternative]
    proof: Proofread


def clues_in(pixels: Array, wants_preview: bool, options: Options) -> ScanResult:
    clear = the_puzzle(pixels, options.deadline)
    # Numbers that are missed may cancel out, so they are sought even if the rest has a solution.
    looks = partial(_attempt, clear, options), clear.with_faint_marks, clear.with_both_tones
    attempt, *fuller_places = in_threads(call, looks)
    for fuller in filter(None, fuller_places):
        if options.deadline.remaining() > 0:
            second = _attempt(fuller, options)
            is_plain = not any(line.guessed or line.cost for line in second.proof.lines)
            if not second.proof.reason and (is_plain or attempt.proof.reason):
                attempt = second
    found, likeliest, (reading, doubtful, reason) = attempt
    if cut := cut_sides(found, confirmed=not reason):
        raise FormatError(
            f"this is only part of a puzzle: it is cut off at the {' and '.join(cut)}"
        )

    clues, height = [line.clue for line in reading], found.height
    puzzle = Puzzle(clues[:height], clues[height:])
    corrected = [at for at, line in enumerate(likeliest) if line.clue != clues[at]]
    picture = preview(found, reading, corrected, doubtful) if wants_preview else None

    warnings = ("the marks in its grid were not read",) * found.has_marks
    position = partial(Line.numbered, height=height)
    if reason:
        unread = {at for at in doubtful if not clues[at]}
        typed = ["?" if at in unread else clue_text(clue) for at, clue in enumerate(clues)]
        text = "\n".join(["rows", *typed[:height], "", "columns", *typed[height:], ""])
        draft, named = None if unread else puzzle, tuple(map(position, doubtful))
        return ScanResult(Status.FAILED, None, (), draft, named, reason, picture, text, warnings)
    corrections = (Correction(*position(at), likeliest[at].clue, clues[at]) for at in corrected)
    return ScanResult(
        Status.SCANNED, puzzle, tuple(corrections), preview=picture, warnings=warnings
    )


def _attempt(found: Candidate, options: Options) -> _Attempt:
    chances = found.chances(options.deadline)
    lines = found.alternatives(chances, options.deadline)
    likeliest = [line[0] for line in lines]
    blank = {at for at, line in enumerate(likeliest) if not line.boxes}
    hidden = covered(found, likeliest)
    unclear = hidden | blurred(found, likeliest)
    try:
        proof = proofread(lines, unclear, hidden, found.height, options)
    except OutOfTime as stop:
        reason = f"{stop} before a solution confirmed the reading"
        return _Attempt(found, likeliest, Proofread(likeliest, sorted(unclear | blank), reason))
    if taken := {at for at in blank if found.holds_a_number(at, options.deadline)}:
        reason = proof.reason or "a line without a clue has a number in its cells"
        proof = Proofread(proof.lines, sorted({*proof.doubtful, *taken}), reason)
    touching = [line[0] for line in found.alternatives(chances, options.deadline, gap=0)]
    readings = {tuple(proof.lines), tuple(touching)}
    if any(has_balanced_inks(found, one, not proof.reason) for one in readings):
        raise FormatError(COLOURED)
    return _Attempt(found, likeliest, proof)
