"""Loose clues come back as the same puzzle, as its transpose with a note, or as a refusal."""

import itertools
import json
import random
from itertools import zip_longest

import pytest
from formats.public import puzzles_in, puzzles_in_each
from support import noise

from nonosolve import Grid, Puzzle, loads, solve


def listed(axis, between=" ", empty="0"):
    return [between.join(map(str, clue)) or empty for clue in axis]


def nested(axis, brackets="[]", empty=""):
    one, other = brackets
    return one + ", ".join(one + text + other for text in listed(axis, ", ", empty)) + other


def lines(chance, one, two):
    between = chance.choice([" ", ",", ", ", "\t"])
    style = chance.choice(["plain", "plain", "counted", "padded"])
    if style == "counted":
        one, two = ([(len(clue), *clue) for clue in axis] for axis in (one, two))
    if style == "padded":
        one, two = (
            [(0,) * (max(map(len, axis)) - len(c)) + c for c in axis] for axis in (one, two)
        )
    sizes = chance.sample([len(one), len(two)], 2)
    head = chance.choice(
        [[], ["{} {}".format(*sizes)], ["{}x{}".format(*sizes)], [*map(str, sizes)]]
    )
    divider = chance.choice([[], [""], ["---"], ["&"], ["#"], ["", "====", ""]])
    title = chance.choice([[], ["A pebble"]])
    return "\n".join(title + head + listed(one, between) + divider + listed(two, between))


def code(chance, one, two):
    brackets = chance.choice(["[]", "()", "{}"])
    frame = chance.choice(
        ["puzzle(cat, {}, {}).", "a = {}\nb = {}", "solve {} {}", "[{}, {}]", "{}\n{}"]
    )
    return frame.format(*(nested(axis, brackets, chance.choice(["", "0"])) for axis in (one, two)))


def inline(chance, one, two):
    divider, between = chance.choice([(" / ", " "), ("|", ","), (";", " "), (",", " "), ("/", ".")])
    return "\n".join(divider.join(listed(axis, between)) for axis in (one, two))


def labelled(chance, rows, columns):
    names = chance.choice(
        [("Rows", "Columns"), ("Across", "Down"), ("ROW", "COL"), ("Row hints", "Column hints")]
    )
    frame = chance.choice(["{text}", "{number}. {text}", "- {text}", "{name} {number}: {text}"])
    parts = []
    for name, axis in zip(names, (rows, columns), strict=True):
        texts = listed(axis, chance.choice([" ", ", "]))
        items = [
            frame.format(text=t, number=n, name=name.split()[0]) for n, t in enumerate(texts, 1)
        ]
        parts.append("\n".join([chance.choice(["{}:", "## {}", "**{}**"]).format(name), *items]))
    return "\n\n".join(chance.sample(parts, 2))


def named_code(chance, rows, columns):
    frame, brackets = chance.choice(
        [
            ("{} = {}  # clues [1, 2]", "[]"),
            ("const {}: number[][] = {};", "[]"),
            ("static int[][] {} = new int[][] {};", "{}"),
            ("{}({}).", "[]"),
            ("{0} :: [[Int]]\n{0} = {1}", "[]"),
        ]
    )
    names = chance.choice(
        [("rows", "cols"), ("rowClues", "columnClues"), ("ROW_VALUES", "COLUMN_VALUES")]
    )
    parts = [
        frame.format(name, nested(axis, brackets))
        for name, axis in zip(names, (rows, columns), strict=True)
    ]
    return "\n".join(chance.sample(parts, 2))


def drawn(chance, rows, columns):
    bar, mark = chance.choice([("|", " "), ("|", "_"), (" ", ".")])
    levels = list(zip_longest(*((clue or (0,))[::-1] for clue in columns), fillvalue=""))[::-1]
    clues = listed(rows)
    margin = max(map(len, clues)) + 1
    head = [("", [f"{n:>2}" for n in level]) for level in levels]
    body = [(clue, [f" {mark}"] * len(columns)) for clue in clues]
    side = chance.choice(["{0:>{2}} {1}", "{1} {0}"])
    table = head + body if chance.random() < 0.5 else body + head
    texts = [side.format(clue, bar + bar.join(cells) + bar, margin) for clue, cells in table]
    return chance.choice(["\n", "\n+--+--+\n"]).join(texts)


def case(seed):
    chance = random.Random(seed)
    width, height = chance.sample(range(3, 14), 2)
    return chance, noise(width, height, chance.uniform(0.3, 0.8), seed)


@pytest.mark.parametrize("write", [lines, code, inline])
def test_a_layout_that_does_not_say_its_axes(write):
    refusals, cases = 0, list(map(case, range(400)))
    texts = [write(chance, *chance.sample((p.rows, p.columns), 2)) for chance, p in cases]
    for (_, puzzle), text, (entry,) in zip(cases, texts, puzzles_in_each(texts), strict=True):
        axes = puzzle.rows, puzzle.columns
        refusals += bool(entry.error)
        if entry.puzzle and (found := (entry.puzzle.rows, entry.puzzle.columns)) != axes:
            assert found == axes[::-1] and "--first" in entry.note, text
    assert refusals < 16


@pytest.mark.parametrize("write", [labelled, named_code, drawn])
def test_a_layout_that_says_its_axes(write):
    cases = list(map(case, range(300)))
    texts = [write(chance, puzzle.rows, puzzle.columns) for chance, puzzle in cases]
    for (_, puzzle), text, (entry,) in zip(cases, texts, puzzles_in_each(texts), strict=True):
        assert entry.puzzle == Puzzle(puzzle.rows, puzzle.columns), f"{entry.error}\n{text}"


ROWS, COLUMNS = ((3, 1), (1,), (1, 2)), ((1, 1), (1,), (2,), (1,), (1, 1))
PICTURE = ["###.#", "..#..", "#..##"]
BITS = [[int(cell == "#") for cell in row] for row in PICTURE]
CLUES = {"rowHints": ROWS, "colHints": COLUMNS}


@pytest.mark.parametrize(
    "text",
    [
        "Horizontal: 3 1, 1, 1 2\nVertical: 1 1, 1, 2, 1, 1 1",
        "Width: 5\nHeight: 3\nR1: 3 1\nR2: 1\nR3: 1 2\nC1: 1 1\nC2: 1\nC3: 2\nC4: 1\nC5: 1 1",
        "Row 0: [3, 1]\nRow 1: [1]\nRow 2: [1, 2]\nCol 0: [1, 1]\nCol 1: [1]\nCol 2: [2]\nCol 3: [1]\nCol 4: [1, 1]",
        "3\n3 1\n1\n1 2\n5\n1 1\n1\n2\n1\n1 1\n",
        "5 3\n3 1\n1\n1 2\n1 1\n1\n2\n1\n1 1\n0 0\n",
        "row_rules = array2d(1..3, 1..2,\n[3,1,\n0,1,\n1,2]);\ncol_rules = array2d(1..5, 1..2, [\n1,1,\n0,1,\n0,2,\n0,1,\n1,1\n]);",
        "rows = List.of(List.of(3, 1), List.of(1), List.of(1, 2));\ncols = vec![vec![1,1], vec![1], vec![2], vec![1], vec![1,1]];",
        "| | 1 1 | 1 | 2 | 1 | 1 1 |\n|---|---|---|---|---|---|\n| 3 1 | | | | | |\n| 1 | | | | | |\n| 1 2 | | | | | |",
        "    1       1\n    1 1 2 1 1\n3 1\n  1\n1 2",
        "CA A AB\nAA A B A AA",
        f"// level 1\n{{rows: {nested(ROWS)}, /* down */ 'cols': {nested(COLUMNS)},}}",
        f"export const levels = [{{name: 'Key', solution: {PICTURE},}},];",
        json.dumps({"meta": {"name": "Key"}, "clues": {"top": COLUMNS, "left": ROWS}}),
        json.dumps({"levels": [{"w": 5, "h": 3, "data": "".join(PICTURE)}]}),
        json.dumps({"packs": [{"title": "A", "levels": [{"rows": PICTURE}]}]}),
        json.dumps({"size": "5x3", "solution": [cell == "#" for cell in "".join(PICTURE)]}),
        json.dumps({"colors": ["#fff", "#000"], "pixels": BITS}),
        json.dumps({"xClues": COLUMNS, "yClues": ROWS, "width": 5, "height": 3}),
        json.dumps(CLUES | {"rowColors": [[1, 1], [1], [1, 1]], "image": "key.png"}),
        json.dumps(CLUES | {"thumbnail": {"width": 64}}),
        json.dumps({"size": {"x": 5, "y": 3}, "clues": {"x": COLUMNS, "y": ROWS}}),
        json.dumps({"rows": dict(enumerate(ROWS)), "cols": [{"clues": clue} for clue in COLUMNS]}),
        "\n".join(["rows: 3", "columns: 5", *listed(COLUMNS), *listed(ROWS)]),
        f"cols, rows = {nested(COLUMNS)}, {nested(ROWS)}",
        f"cols = {listed(COLUMNS)}\nrows = {listed(ROWS)}  # row 1 is first",
        "Rows\n1: 3 1\n2: 1\n3: 1 2\nColumns\nA: 1 1\nB: 1\nC: 2\nD: 1\nE: 1 1\n\nThanks,\nAnn\n555 1234",
    ],
    ids=itertools.count(),
)
def test_one_puzzle_in_many_dresses(text):
    (entry,) = puzzles_in(text)
    assert (entry.error, entry.puzzle.rows, entry.puzzle.columns) == (None, ROWS, COLUMNS)


def test_a_matrix_beside_numbered_clues_is_their_submission():
    text = """matrix1 = [[0, 0], [1, 0]]
rows1_1 = [2], [1]
columns1_1 = [1], [2]
rows1_2 = [1], []
columns1_2 = [1], []
matrix2 = [[1, 0]]
rows2_1 = ([1],)
columns2_1 = [], [1]
"""
    found = [(entry.puzzle.rows, list(entry.grid)) for entry in puzzles_in(text)]
    assert found == [(((2,), (1,)), ["##", ".#"]), (((1,), ()), ["##", ".#"]), (((1,),), [".#"])]


@pytest.mark.parametrize("bits", [BITS, [[1 - bit for bit in row] for row in BITS]])
def test_the_clues_say_which_number_of_a_solution_is_black(bits):
    for solution in (bits, sum(bits, []), "".join(map(str, sum(bits, [])))):  # noqa: RUF017
        (entry,) = puzzles_in(json.dumps(CLUES | {"solution": solution}))
        assert (entry.puzzle.goal, entry.grid) == (Grid(PICTURE), None)


def test_a_pack_in_colour_by_index():
    level = {"grid": [[1, 2], [0, 1]]}
    blocks = [[{"count": 1, "color": 1}, {"count": 1, "color": 2}], [{"count": 1, "color": 1}]]
    clued = {"rows": blocks, "cols": [blocks[1], blocks[0][::-1]]}
    pack = {"palette": ["#ffffff", "#cc0000", "#0000cc"], "levels": {"one": level, "two": clued}}
    for entry, title in zip(puzzles_in(json.dumps(pack)), ("one", "two"), strict=True):
        colours = [
            [entry.puzzle.palette.get(cell) for cell in row] for row in solve(entry.puzzle).grid
        ]
        assert (entry.puzzle.title, colours) == (title, [["#cc0000", "#0000cc"], [None, "#cc0000"]])


def test_a_guessed_layout_is_never_unsolvable():
    text = "\n".join(["3 5", "3 1", "2", "1 2", *listed(COLUMNS)])
    (entry,) = puzzles_in(text)
    assert entry.kind == "layout" and "5 wide and 3 high, with 3 1 for row 1" in entry.error
    puzzle = loads(text, likeliest=True)
    assert (solve(puzzle).status, puzzle.columns) == ("unsolvable", COLUMNS)


def test_several_labelled_puzzles_keep_their_titles():
    text = "One\nRows\n1\nColumns\n1\n\nThe second\nRows\n2\nColumns\n1\n1\n"
    assert [(e.puzzle.title, e.puzzle.width) for e in puzzles_in(text)] == [
        ("One", 1),
        ("The second", 2),
    ]
