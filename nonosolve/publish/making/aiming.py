"""Choosing among the candidates of one picture, or of many, so that grades are met."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from nonosolve.errors import OptionError, quoted
from nonosolve.publish.difficulty import GRADES
from nonosolve.publish.repairing.result import Candidate, RepairResult
from nonosolve.results import Status

POOR = 0.65  # a likeness under which most pictures are hard to recognise
_UNNOTICED = 0.03  # a loss of likeness


def grades_in(grade: str | Mapping[str, int] | None) -> dict[str, int | None]:
    """The count of each grade. A grade that stands alone has none."""
    if grade is None:
        return {}
    pairs = grade.items() if isinstance(grade, Mapping) else ()
    text = grade if isinstance(grade, str) else ",".join(f"{name}:{n}" for name, n in pairs)
    pattern = rf"\s*({'|'.join(GRADES)})\s*:\s*(\d{{1,6}})\s*"
    parts = [re.fullmatch(pattern, part.lower()) for part in text.split(",")]
    if text.strip().lower() in GRADES:
        return {text.strip().lower(): None}
    counts: dict[str, int | None] = {part[1]: int(part[2]) for part in parts if part}
    if len(counts) < len(parts) or not any(counts.values()):
        raise OptionError(
            f"the grade {quoted(grade)} is not one of {', '.join(GRADES)},"
            " or counts of different ones, like easy:20,hard:10"
        )
    return {name: count for name, count in counts.items() if count}


def unspoilt(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best first. A poor one is among them only if the picture has none that is better."""
    best = max((own.likeness for own in candidates), default=0)
    least = POOR if best >= POOR else best - _UNNOTICED
    return sorted((own for own in candidates if own.likeness >= least), key=lambda c: -c.likeness)


def choose(made: RepairResult, grades: Collection[str]) -> RepairResult:
    """The best of its candidates; with `grades`, of those that have one of them."""
    for own in unspoilt(made.candidates):
        if not grades or own.grade in grades:
            return replace(own.result, candidates=made.candidates, _source=made._source)
    spoilt = [own.likeness for own in made.candidates if own.grade in grades]
    cause = f"it does not reach {' or '.join(grades)}"
    cause += f" without being spoilt (likeness {max(spoilt):.2f})" if spoilt else ""
    return _without(made, Status.FAILED, cause)


def _without(made: RepairResult, status: Status, cause: str) -> RepairResult:
    reached = {own.grade for own in unspoilt(made.candidates)}
    names = ", ".join(grade for grade in GRADES if grade in reached) or "no grade"
    reason = f"{cause}; it reaches {names}"
    return RepairResult(status, reason=reason, candidates=made.candidates, _source=made._source)


def fill_grades(
    results: Iterable[RepairResult], counts: str | Mapping[str, int]
) -> list[RepairResult]:
    """Give each result of `make` one grade, so that the counts are met with the best likeness.

    Call `make` with the same counts as its `grade`. A picture that is left over is `unused`.
    """
    from nonosolve.engines.assignment import assign

    made = list(results)
    room = {grade: count or len(made) for grade, count in grades_in(counts).items()}
    offers = [
        {own.grade: own.likeness for own in unspoilt(result.candidates)[::-1] if own.grade in room}
        for result in made
    ]
    grades = assign(offers, room)
    is_full = len(made) - grades.count(None) == sum(room.values())
    for at, grade in enumerate(grades):
        if grade:
            made[at] = choose(made[at], [grade])
        elif offers[at] or (is_full and made[at].candidates):
            made[at] = _without(made[at], Status.UNUSED, "other pictures fill the counts")
    return made
