"""Every step of generated puzzles, replayed against brute force."""

import re
from functools import cache
from pathlib import Path

import pytest
from support import fits, noise, placements, puzzle

from nonosolve import LimitError, Puzzle, audit, explain, explain_line, hint
from nonosolve.results import TECHNIQUES

all_placements = cache(placements)


def choices(source, line, marks):
    """What each cell of a line can be beside these marks; nothing at all if its clue cannot fit."""
    axis, index = line
    clue, size = (source.rows, source.width) if axis == "row" else (source.columns, source.height)
    places = [(index, at) if axis == "row" else (at, index) for at in range(size)]
    known = {mark[:2]: mark.value for mark in marks}
    cells = "".join(known.get(place, "?") for place in places)
    fitting = [own for own in all_placements(clue[index], size) if fits([own], [cells])]
    return {place: {own[at] for own in fitting} for at, place in enumerate(places)}


def follows(source, step, marks):
    if step.line is None:
        ((row, column, value),) = step.cells
        both = (choices(source, line, marks) for line in (("row", row), ("column", column)))
        return set.intersection(*(own[row, column] for own in both)) == {value}
    found = choices(source, step.line, marks)
    if not step.cells:
        return not any(found.values())
    return all(found[cell[:2]] == {cell.value} for cell in step.cells)


def replay(source, step, known):
    assert set(step.because) <= known and not {c[:2] for c in step.cells} & {c[:2] for c in known}
    assert follows(source, step, step.because), step
    for mark in step.because:
        assert not follows(source, step, set(step.because) - {mark}), step
    if step.cells and step.line and step.technique != "finished":
        assert len(step.marks.replace("?", "")) == len(step.because)
    for pushed in step.placements if step.cells else ():
        clue = (source.rows if step.line.axis == "row" else source.columns)[step.line.index]
        assert pushed in all_placements(clue, len(pushed)) and fits([pushed], [step.marks])


def replay_what_if(source, step, known):
    supposed = {step.assumed}
    for at, link in enumerate(step.chain):
        replay(source, link, known | supposed)
        supposed.update(link.cells)
        cited_later = {mark for later in step.chain[at + 1 :] for mark in later.because}
        assert set(link.cells) <= cited_later and bool(link.cells) == (link is not step.chain[-1])
    assert {mark for link in step.chain for mark in link.because} - supposed <= set(step.because)
    ((row, column, value),) = step.cells
    both = (choices(source, line, step.because) for line in (("row", row), ("column", column)))
    assert set.intersection(*(own[row, column] for own in both)) <= {value, step.assumed.value}
    assert step.assumed[:2] == (row, column) and step.assumed.value != value


@pytest.mark.parametrize(("inks", "density", "kinds"), [("#", 0.4, 8), ("rb", 0.45, 9)])
def test_every_step_rests_on_just_the_marks_that_it_cites(inks, density, kinds):
    met = set()
    for seed in range(60):
        source, known = noise(11, 9, density, seed, inks), set()
        for step in explain(source).steps:
            if step.technique == "what_if":
                replay_what_if(source, step, known)
            elif step.technique not in (None, "cases", "search"):
                replay(source, step, known)
            met.update(own.technique for own in (step, *step.chain) if own.technique)
            known.update(step.cells)
    assert len(met) >= kinds, met


@pytest.mark.parametrize(
    ("clue", "cells", "technique", "words"),
    [
        ([2], "?##??", "finished", "already shows its whole clue, 2, in cells 2 and 3"),
        (
            [8],
            15,
            "overlap",
            "the 8 covers cells 1 to 8; pushed right, 8 to 15. Both cover cell 8.",
        ),
        ([3], "?#???", "overlap", "cells 1 to 3; pushed right, 3 to 5. Both cover cell 3."),
        ([2], "???#????", "out_of_reach", "pushed left, the 2 starts at cell 3"),
        ([1, 1, 1], "??????#??????", "whole_block", "No block that could lie on cell 7"),
        ([2, 2], "?????.?.?????", "too_small", "The gap at cell 7 is too small"),
        ([2, 2], "?????.#??????", "glue", "at least 2 long, and cell 6 stops it"),
        ([2, 2, 2], "??????#?#??????", "too_long", "A run over all of cells 7 to 9"),
        ([(3, "r"), (1, "b")], 5, "overlap", "the red 3 covers cells 1 to 3"),
    ],
)
def test_each_technique_has_its_argument(clue, cells, technique, words):
    step = explain_line(clue, cells).steps[0]
    assert step.technique == technique and words in step.reason


def test_the_shortest_what_if_is_given():
    step = hint(puzzle("1 1/2", "1/1/1/1"))
    assert (step.technique, len(step.chain)) == ("what_if", 4)


def test_inks_of_one_name_are_told_apart():
    palette = {"a": "#99ccff", "b": "#003399"}
    reason = hint(Puzzle.from_grid(["ab"], palette=palette)).reason
    assert "light blue" in reason or "dark blue" in reason


@pytest.mark.parametrize(("clue", "cells"), [([1, 2], "???????"), ([(1, "r"), (1, "b")], "??.?")])
def test_every_placement_is_listed(clue, cells):
    wanted = [own for own in placements(tuple(clue), len(cells)) if fits([own], [cells])]
    assert sorted(explain_line(clue, cells, all=True).placements) == sorted(wanted)
    with pytest.raises(LimitError, match="placements"):
        explain_line([1] * 10, 60, all=True)


def test_the_command_and_the_service_answer_for_one_line(cli, client):
    (record,) = cli("line", "3 1", "6", "--all", "--json").records
    assert (record["status"], record["forced"], len(record["placements"])) == ("step", "?##???", 3)
    reply = client.post("/v1/line", json={"clue": [3, 1], "cells": 6, "all": True}).json()
    assert (reply["steps"], reply["placements"]) == (record["steps"], record["placements"])
    assert "pushed right  . # # # . #" in cli("line", "3,1", "??????").stdout
    codes = [
        cli("line", *own).exit_code for own in (("3", "2"), ("x", "2"), ("1", "!?"), ("1", "0"))
    ]
    assert codes == [1, 2, 2, 2]


def test_a_worked_solution(cli, saved, client):
    source = Puzzle.from_grid(["#..#", ".##."], title="<b>Hat</b>")
    name = saved("p.json", source)
    (record,) = cli("solve", name, "--explain", "--report", "steps.html", "--json").records
    page = Path("steps.html").read_text("utf-8")
    assert len(re.findall('alt="the grid"', page)) == len(record["steps"]) and "<b>" not in page
    reply = client.post("/v1/solve", json={"puzzle": source.to_json(), "explain": True}).json()
    assert reply["steps"] == record["steps"]


def test_the_manual_shows_every_technique():
    page = (Path(__file__).parents[2] / "docs/techniques.md").read_text("utf-8")
    assert not [name for name in TECHNIQUES if f"`{name}`" not in page]


def test_black_among_colours_may_be_written_in_either_way():
    assert explain_line([2, (1, "r")], 4).forced == "?k??"
    assert [explain_line([2, (1, "r")], own).status for own in ("kkr.", "##r.")] == ["done"] * 2


def test_a_colour_puzzle_that_takes_a_what_if_is_expert():
    [result] = audit(Puzzle.from_grid(["..b...", "r.rbb.", "...r.b"]))
    assert "what_if" in result.difficulty.techniques and result.difficulty.grade == "expert"
