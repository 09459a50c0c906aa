"""Styles, sizes and grades of `make`."""

import base64
import html
import itertools
import re
import shlex
from collections import Counter

import pytest

from nonosolve import FormatError, OptionError, RepairResult, Status, audit, fill_grades, load, make
from nonosolve.publish.making.aiming import choose
from nonosolve.publish.repairing.result import Candidate

FACE = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60" stroke="black" stroke-width="2">'
    b'<circle cx="30" cy="30" r="28" fill="%s"/><circle cx="20" cy="22" r="3"/>'
    b'<circle cx="40" cy="22" r="3"/><path d="M18 40H42"/></svg>'
)


@pytest.mark.parametrize("paint", [b"none", b"gold"])
def test_a_filled_picture_is_its_area_less_its_inner_strokes(paint):
    goals = (make(FACE % paint, 21, style=style).puzzle.goal for style in ("outline", "filled"))
    outline, filled = goals
    eye, cheek, mouth = (7, 6), (11, 4), (14, 10)
    assert [outline[y][x] for y, x in (eye, cheek, mouth)] == ["#", ".", "#"]
    assert [filled[y][x] for y, x in (eye, cheek, mouth)] == [".", "#", "."]


def test_white_within_the_strokes_costs_no_likeness():
    patched = FACE.replace(
        b"<circle", b'<circle cx="30" cy="30" r="26" fill="#fff" stroke="none"/><circle', 1
    )
    plain, white = (make(svg % b"none", 25, style="outline").likeness for svg in (FACE, patched))
    assert abs(plain - white) < 0.05


@pytest.mark.parametrize("grade", ["easy", "hard"])
def test_a_grade_is_reached_within_the_sizes(grade):
    made = make(FACE % b"gold", 26, smallest=22, multiple=2, grade=grade, workers=1)
    assert audit(made.puzzle)[0].difficulty == made.difficulty and made.difficulty.grade == grade
    assert made.puzzle.width in (22, 24, 26)


def offered(*options):
    """A result whose candidates have these grades and likenesses."""
    own = [RepairResult(Status.UNCHANGED, reason=grade, likeness=n) for grade, n in options]
    candidates = (Candidate("filled", 20, one.reason, one.likeness, one) for one in own)
    return RepairResult(Status.UNCHANGED, candidates=tuple(candidates))


def test_a_picture_is_not_spoilt_for_a_grade():
    result = choose(offered(("easy", 0.5), ("hard", 0.8)), ["easy"])
    assert result.status == "failed"
    assert result.reason.endswith("without being spoilt (likeness 0.50); it reaches hard")


def test_counts_are_filled_before_likeness_is_served():
    made = [
        offered(("easy", 0.7), ("hard", 0.99)),
        offered(("hard", 0.66)),
        offered(("hard", 0.68)),
    ]
    found = fill_grades(made, {"easy": 1, "hard": 1})
    assert [own.likeness for own in found] == [0.7, None, 0.68] and found[1].status == "unused"


def test_the_best_assignment_is_found():
    likenesses = itertools.cycle([0.66, 0.93, 0.75, 0.88, 0.67, 0.8, 0.72])
    table = [{grade: next(likenesses) for grade in ("easy", "medium", "hard")} for _ in range(6)]
    best = max(
        sum(own.get(grade, 0) for own, grade in zip(table, order, strict=True))
        for order in itertools.permutations(["easy", "easy", "medium", "hard", "hard", None])
    )
    found = fill_grades([offered(*own.items()) for own in table], "easy:2, medium:1, hard:2")
    assert sum(own.likeness or 0 for own in found) == pytest.approx(best)


def test_a_count_that_is_not_filled_is_named_and_the_options_make_each_candidate(cli, tmp_path):
    (tmp_path / "face.svg").write_bytes(FACE % b"gold")
    flags = "--size", "20-21", "--report", "r.html", "--json", "--workers", 1
    result = cli("make", "face.svg", "-o", "book", "--grade", "easy:2", *flags)
    assert result.exit_code == 3 and "easy puzzles is 1, not 2" in result.stderr
    assert Counter(own["style"] for own in result.records[0]["candidates"]).keys() == {
        "outline",
        "filled",
    }
    shown = re.findall(
        r"(--style .*?) \(likeness ([\d.]+)", (tmp_path / "r.html").read_text("utf-8")
    )
    assert shown
    for options, likeness in shown:
        again = cli(
            "make",
            "face.svg",
            "-o",
            "x.non",
            "--force",
            "--json",
            *shlex.split(html.unescape(options)),
        )
        assert again.records[0]["likeness"] == float(likeness)


def test_a_picture_that_is_left_over_is_no_failure(cli, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.svg").write_bytes(FACE % b"gold")
    for _ in range(2):
        flags = "--grade", "easy:1", "--size", 20, "--force", "--workers", 1
        assert cli("make", "a.svg", "b.svg", "-o", "pack.json", *flags).exit_code == 0
    assert load("pack.json").width == 20


@pytest.mark.parametrize("grade", ["", "tough", "easy:1,easy:2", "easy:0", "easy,hard", 3])
def test_a_bad_grade_is_refused(grade):
    with pytest.raises(OptionError, match="the grade"):
        make(FACE % b"gold", 20, grade=grade)


def embedding(inner):
    address = b"data:image/svg+xml;base64," + base64.b64encode(inner)
    image = b'<image width="60" height="60" href="%s"/>' % address
    return b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">%s</svg>' % image


def test_an_svg_may_be_embedded_but_may_not_refer_to_a_file():
    inner = FACE % b"gold"
    assert make(embedding(inner), 20).puzzle.goal == make(inner, 20).puzzle.goal
    with pytest.raises(FormatError, match="outside the file"):
        make(embedding(inner.replace(b"<path", b'<image href="secret.png"/><path')), 20)


def test_a_puzzle_from_an_earlier_run_that_would_spoil_the_counts_is_named(cli, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.svg").write_bytes(FACE % b"gold")
    flags = "a.svg", "b.svg", "-o", "book", "--size", 20, "--workers", 1
    assert cli("make", *flags, "--grade", "easy:2").exit_code == 0
    again = cli("make", *flags, "--grade", "easy:1")
    assert again.exit_code == 3 and "from an earlier run" in again.stderr
