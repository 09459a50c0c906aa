"""From a folder of art to a folder of puzzles."""

import gzip
import os

import pytest
from support import SAMPLES

from nonosolve import FormatError, load, load_all, make, uniqueness
from nonosolve.grid import as_grid, cells_of
from nonosolve.publish.making.likeness import pieces
from nonosolve.publish.repairing.strokes import is_a_link
from nonosolve.render.colours import confusions


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72">{body}</svg>'


RINGS = svg(
    '<g fill="none" stroke="black" stroke-width="1"><circle cx="26" cy="26" r="22"/>'
    '<circle cx="46" cy="46" r="22"/></g>'
)
DISC = svg('<circle cx="36" cy="36" r="30"/>')


def test_thin_strokes_stay_connected_and_need_few_edits():
    result = make(RINGS.encode(), 25)
    assert (pieces(result.puzzle.goal), result.warnings) == (1, ())
    assert pieces(result.puzzle.goal, filled=False) >= 4 and len(result.edits) <= 6
    assert uniqueness(result.puzzle).logic == "line"


def test_only_cells_that_hold_a_stroke_together_are_links():
    cells = cells_of(as_grid(["##...", "##...", "..#..", "...##"]))
    assert [at for at in range(20) if cells[at] and is_a_link(cells, 5, at)] == [6, 12, 18]


def test_a_plain_or_lost_picture_is_warned_of():
    assert "featureless" in make(DISC.encode(), 15).warnings[0]
    bars = "".join(f'<rect x="{x}" width="1.5" height="72"/>' for x in range(0, 72, 3))
    assert "lost" in make(svg(bars).encode(), 10).warnings[-1]


def test_white_is_paper_and_near_colours_are_one_ink():
    fills = ("#865937", "#7c6358", "#ffffff", "#2060d0")
    discs = (f'<circle cx="36" cy="36" r="{34 - 8 * n}" fill="{f}"/>' for n, f in enumerate(fills))
    puzzle = make(svg("".join(discs)).encode(), 20, colors=4).puzzle
    assert (len(puzzle.palette), puzzle.background, confusions(puzzle)) == (2, "#ffffff", [])


@pytest.mark.parametrize("target", ["secret.png", "file:///secret.png", "#/../secret.png"])
def test_an_svg_loads_nothing_from_outside(target):
    with pytest.raises(FormatError, match="outside the file"):
        make(svg(f'<image href="{target}" width="72" height="72"/>').encode(), 10)


@pytest.mark.parametrize("saved_as", [gzip.compress, lambda data: data.decode().encode("utf-16")])
def test_an_svg_as_editors_save_it(saved_as):
    assert make(saved_as(DISC.encode()), 9) == make(DISC.encode(), 9)


def test_a_bad_picture_costs_only_itself(cli, saved, tmp_path, no_advice):
    for name, text in {"a.svg": RINGS, "b.svg": "<svg", "c.svg": DISC, "notes.txt": "x"}.items():
        saved(f"art/{name}", text)
    flags = ("--size", 12, "--title", "", "--author", "<b>", "--license", "CC0", "--json")
    flags += ("--workers", 1)
    result = cli("make", "art", "-o", "out", "--report", "review.html", *flags)
    assert [record["status"] == "error" for record in result.records] == [False, True, False]
    assert (result.exit_code, sorted(os.listdir("out"))) == (2, ["a.non", "c.non"])
    made = load("out/a.non")
    assert (made.title, made.author, made.license) == (None, "<b>", "CC0")
    page = (tmp_path / "review.html").read_text("utf-8")
    assert page.count('alt="source"') == page.count('alt="after"') == 2 and "Errors" in page
    saved("pack.json", made)
    assert cli("make", "art", "-o", "pack.json", *flags).exit_code == 2
    assert load("pack.json") == made


def test_repair_takes_packs_and_folders(cli, saved):
    whale, cat = load(SAMPLES / "faulty/ambiguous.non"), load(SAMPLES / "cat.non")
    saved("in/pack.nonpack", [whale, cat])
    result = cli("repair", "in", "-o", "fixed.json", "--json")
    assert [record["status"] for record in result.records] == ["repaired", "unchanged"]
    assert [uniqueness(puzzle).status for puzzle in load_all("fixed.json")] == ["unique"] * 2
    assert cli("repair", "in", "-o", "shown/", "--givens").exit_code == 0
    assert sorted(os.listdir("shown")) == ["pack-1.json", "pack-2.non"]
    assert "--force" in cli("repair", "shown", "-o", "shown").stderr


def test_names_in_a_folder_do_not_depend_on_what_fails(cli, saved, tmp_path):
    saved("art/x.jpg", "not a picture")
    saved("art/x.svg", RINGS)
    saved("more/x.svg", DISC)
    assert cli("make", "art", "more", "-o", "out", "--size", 15).exit_code == 2
    assert sorted(os.listdir(tmp_path / "out")) == ["art-x-svg.non", "more-x.non"]


def test_only_force_replaces_another_puzzle_in_a_folder(cli, saved, no_advice):
    saved("one/x.svg", RINGS)
    saved("two/x.svg", DISC)
    codes = [cli("make", art, "-o", "out", "--size", 15).exit_code for art in ("one", "one", "two")]
    first = load("out/x.non")
    assert codes == [0, 0, 2] and first.goal == make(RINGS.encode(), 15).puzzle.goal
    assert cli("make", "two", "-o", "out", "--size", 15, "--force").exit_code == 0
    assert load("out/x.non").goal != first.goal


def test_in_place_each_puzzle_replaces_only_its_own_file(cli, saved):
    whale, apple = (load(SAMPLES / f"faulty/{name}.non") for name in ("ambiguous", "impossible"))
    saved("book/x.non", apple)
    saved("book/sub/x.non", whale)
    saved("book/pack.json", [whale, whale])
    run = cli("repair", "book", "-o", "book", "--force")
    assert run.exit_code == 1
    assert sorted(os.listdir("book")) == ["pack.json", "sub", "x.non"]
    assert load("book/x.non") == apple
    repaired = [load("book/sub/x.non"), *load_all("book/pack.json")]
    assert [uniqueness(puzzle).status for puzzle in repaired] == ["unique"] * 3
