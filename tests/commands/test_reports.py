"""What the pages of `check` and `audit` show."""

import re
from dataclasses import replace
from pathlib import Path

from support import SAMPLES, permutations, puzzle

from nonosolve import Puzzle, load, repair

HEART = load(SAMPLES / "heart.non")


def page(cli, *arguments):
    cli(*arguments, "--report", "r.html")
    return Path("r.html").read_text("utf-8")


def test_only_a_right_entry_is_green(cli, saved):
    def tone(source, grid):
        text = page(cli, "check", saved("p.non", source), saved("g.txt", grid), "--unique")
        return re.search('<article class="(\\w+)', text)[1]

    ell = puzzle("2/1", "2/1")
    assert [tone(ell, grid) for grid in ("##\n#.", "##\n??", "##\n.#")] == [
        "passed",
        "doubtful",
        "failed",
    ]
    assert tone(permutations(2), "#.\n.#") == "doubtful"


def test_a_featureless_puzzle_is_counted_once(cli, saved):
    text = page(cli, "audit", saved("p.non", Puzzle.from_grid(["#" * 10] * 10)))
    assert re.findall(r"</a>: (\d+)", text) == ["1"]


def test_an_audit_gives_the_places_of_a_typo_and_of_open_cells(cli, saved):
    rows = [*HEART.rows[:2], (HEART.rows[2][0] - 1,), *HEART.rows[3:]]
    typo = saved("p.non", replace(HEART, rows=rows, goal=None))
    assert "look at row 3" in page(cli, "audit", typo)
    assert "marked: row 1, column 1" in page(cli, "audit", saved("p.non", permutations(2)))


def test_a_line_in_excess_or_left_out_is_offered_first():
    extra = repair(Puzzle(HEART.rows, [*HEART.columns, [42]])).miscounts[0]
    assert (extra.axis, extra.index, extra.slip, extra.likely) == (
        "column",
        HEART.width,
        "extra",
        True,
    )
    missing = repair(Puzzle(HEART.rows[:5] + HEART.rows[6:], HEART.columns)).miscounts[0]
    assert (missing.slip, missing.clue, missing.likely) == ("missing", HEART.rows[5], True)
