"""What stands beside a puzzle does not change it, and no puzzle of a file vanishes."""

import json
import random

import pytest
from formats.public import puzzles_in, puzzles_in_each
from support import noise

from nonosolve import FormatError, loads

KEYS = {
    "omega": 1,
    "meta": {"width": 640, "height": 3, "rows": 9},
    "course": {"field": "maths", "grid": "A4"},
    "easy_mode": {"givens": ["#?"]},
    "tags": ["cat", "dog"],
    "stats": {"rows": [[1]], "columns": [[1]]},
    "weights": [[0.5, 0.25], [0.1, 0.2]],
    "given_name": "Ann",
    "field": "maths",
    "image": "cat.png",
    "mode": "megabyte",
    "row_labels": ["a", "b"],
    "windowSize": 800,
}
SENTENCES = [
    "Reply with digits (row 1 first, then row 2, etc.)",
    "I think that column 1 is filled.",
    "A window of width 640 shows it well.",
    "12 people solved it in 2020.",
    "- A row clue such as 2 1 means two blocks.",
    "Row 1: ?????",
    "Answer as a list, e.g. [[0,1],[1,0]].",
]
VARIABLES = [
    "WIDTH = 800",
    "STEPS = [[0, 1], [1, 0], [0, -1]]",
    "def solve(rows, cols):\n    rows = [list(r) for r in rows]\n    grid = [[0] * 5 for _ in rows]",
    "print('rows = [[1]]')",
]


def lines(axis):
    return "\n".join(" ".join(map(str, clue)) or "0" for clue in axis)


def lists(axis):
    return [list(clue) for clue in axis]


def clues_of(puzzle):
    return puzzle and (puzzle.rows, puzzle.columns)


def cases(count, each=1):
    for seed in range(count):
        chance = random.Random(seed)
        sizes = [chance.sample(range(3, 9), 2) for _ in range(each)]
        yield chance, [noise(*size, 0.55, seed * 9 + at) for at, size in enumerate(sizes)]


def test_unrelated_keys():
    written = {}
    for chance, (puzzle,) in cases(200):
        rows, columns = chance.choice([("rows", "columns"), ("rowClues", "colClues")])
        items = [
            (rows, puzzle.rows),
            (columns, puzzle.columns),
            *chance.sample(list(KEYS.items()), 5),
        ]
        chance.shuffle(items)
        written[json.dumps(dict(items))] = puzzle
    for (text, puzzle), (entry,) in zip(written.items(), puzzles_in_each(written), strict=True):
        assert (clues_of(entry.puzzle), entry.notes) == (clues_of(puzzle), []), text
        assert entry.puzzle.givens is entry.grid is None


def test_unrelated_sentences_and_variables():
    written = {}
    for chance, (puzzle,) in cases(300):
        parts, others = chance.choice(
            [
                ([f"Rows\n{lines(puzzle.rows)}", f"Columns\n{lines(puzzle.columns)}"], SENTENCES),
                ([f"Rows: {lists(puzzle.rows)}", f"Columns: {lists(puzzle.columns)}"], SENTENCES),
                ([f"{lines(puzzle.rows)}\n\n{lines(puzzle.columns)}"], SENTENCES),
                ([f"rows = {lists(puzzle.rows)}", f"cols = {lists(puzzle.columns)}"], VARIABLES),
            ]
        )
        for other in chance.sample(others, 3):
            parts.insert(chance.randint(0, len(parts)), other)
        written["\n\n".join(parts)] = puzzle
    for (text, puzzle), entries in zip(written.items(), puzzles_in_each(written), strict=True):
        assert [clues_of(entry.puzzle) for entry in entries] == [clues_of(puzzle)], text


def as_object(puzzle):
    return {"rows": lists(puzzle.rows), "columns": lists(puzzle.columns)}


def as_level(puzzle):
    return {"name": "a", "grid": list(puzzle.goal)}


def each(write, between="\n"):
    return lambda puzzles: between.join(write(n, own) for n, own in enumerate(puzzles, 1))


PACKS = {
    "list": lambda puzzles: json.dumps([as_object(p) for p in puzzles]),
    "levels": lambda puzzles: json.dumps({"v": 1, "levels": [as_level(p) for p in puzzles]}),
    "worlds": lambda puzzles: json.dumps({"worlds": [[as_level(p)] for p in puzzles]}),
    "named": lambda puzzles: json.dumps({f"p{n}": as_level(p) for n, p in enumerate(puzzles)}),
    "after the list": lambda ps: json.dumps(
        {"puzzles": [as_object(ps[0])], "more": [*map(as_object, ps[1:])]}
    ),
    "dicts": each(lambda n, p: f"stage{n} = {as_object(p)}"),
    "constants": each(lambda n, p: f"const pack{n} = [{as_level(p)}];"),
    "numbered": each(lambda n, p: f"rows{n} = {lists(p.rows)}\ncols{n} = {lists(p.columns)}"),
    "prefixed": each(
        lambda n, p: f"{'q' * n}_rows = {lists(p.rows)}\n{'q' * n}_cols = {lists(p.columns)}"
    ),
    "functions": each(
        lambda n, p: f"def f{n}():\n  rows = {lists(p.rows)}\n  cols = {lists(p.columns)}"
    ),
    "calls": each(lambda n, p: f"solve({lists(p.rows)}, {lists(p.columns)})"),
    "labels": each(lambda n, p: f"Puzzle {n}\nRows: {lists(p.rows)}\nColumns: {lists(p.columns)}"),
    "headings": each(
        lambda n, p: f"Puzzle {n}\nRows\n{lines(p.rows)}\nColumns\n{lines(p.columns)}\n"
    ),
    "pictures": each(lambda n, p: f"Picture {n}\n{p.goal}\n"),
}


@pytest.mark.parametrize("pack", PACKS)
def test_each_of_several_puzzles_comes_out(pack):
    written = {PACKS[pack](puzzles): puzzles for _, puzzles in cases(40, each=3)}
    for (text, puzzles), entries in zip(written.items(), puzzles_in_each(written), strict=True):
        found = [clues_of(entry.puzzle) for entry in entries]
        assert found == list(map(clues_of, puzzles)), text


GOOD = {"name": "a", "grid": ["##", "#."]}


@pytest.mark.parametrize(
    "bad", [{"name": "b"}, {"grid": ["###", "#."]}, {"grid": []}, {"rows": [[1]]}]
)
@pytest.mark.parametrize("keys", [None, ("level1", "level2", "level3")])
def test_a_malformed_member_is_an_error_in_its_place(bad, keys):
    members = [GOOD, bad, GOOD]
    pack = {"world": dict(zip(keys, members, strict=True)) if keys else members}
    errors = [entry.error for entry in puzzles_in(json.dumps(pack))]
    assert errors[::2] == [None, None] and ("level2" if keys else "world[1]") in errors[1]


CLUES = "rows = [[2], [1]]\ncols = [[2], [1]]\n"
TYPED = "Rows\n2\n1\nColumns\n2\n1\n"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (CLUES + "rows.reverse()", "not_evaluated"),
        (CLUES + "rows += [[1]]", "not_evaluated"),
        (CLUES + "rows[0][0] = 1", "not_evaluated"),
        (CLUES + "for (;;) { rows.push([1]) }", "not_evaluated"),
        (CLUES + "rows = rows[::-1]", "not_evaluated"),
        (CLUES.replace("rows = [[2], [1]]", "rows = reversed([[2], [1]])"), "not_evaluated"),
        (CLUES.replace("rows = ", "rows = top + "), "not_evaluated"),
        (CLUES + "rows2 = [[1], [1]]", "one_axis"),
        (TYPED + '\nNext:\n{"rows": [[2], [1]], "columns": [[2], [1]]}', "left_over"),
        (TYPED + "\nGiven cells:\n#?\n??", "left_over"),
        (TYPED + "\nAnd then some more.\n2\n1 1", "left_over"),
        ("2\n1\nx 1 2\n\n2\n1", "bad_file"),
        ('{"rows": [[1], [1]], "columns": [[1], [1]], "prefilled": [[0, 0]]}', "left_over"),
        ('{"rows": [[1, 1]], "cols": [[1], [1]], "rowColors": [[1, 2]]}', "unsupported"),
        ("3 4 Teapot\n##.\n#..", "size"),
        (bytes(range(1, 256)), "unknown_format"),
    ],
    ids=range(16),
)
def test_what_cannot_be_accounted_for(text, kind):
    assert puzzles_in(text)[-1].kind == kind


def test_a_heading_is_no_row_of_colours_and_a_word_may_be_an_empty_clue():
    assert (loads("cat\n##.\n#..").height, loads("cat\n##.\n#..").title) == (2, "cat")
    assert loads("2\n1\nnone\n\n2\n1").rows == loads("2\n1\n-\n\n2\n1").rows == ((2,), (1,), ())


@pytest.mark.parametrize(
    ("value", "filled"),
    [
        ([[1, 0, 0]], 0),
        ([[[1, 0, 0], [0, 0, 0]]], 0),
        ({"matrix": [[1, 0, 0]]}, 0),
        ({"grid": [[1, 0, 0]]}, 1),
        ({"levels": [{"solution": ["100"]}]}, 1),
    ],
)
def test_which_number_is_filled(cli, saved, value, filled):
    text, by_black = json.dumps(value), {0: ".##", 1: "#.."}
    assert loads(text).goal[0] == by_black[filled]
    (record,) = cli("solve", name := saved("level.json", text), "--json").records
    assert [note["kind"] for note in record["notes"]] == ["black"]
    for black, row in by_black.items():
        assert loads(text, black=black).goal[0] == row
        assert cli("solve", name, "--json", "--black", black).records[0]["grid"][0] == row


def test_each_front_end_gives_advice_in_its_own_terms(cli, saved, client):
    with pytest.raises(FormatError, match="format= forces one"):
        loads("hello\nworld")
    assert "--format forces one" in cli("solve", saved("a.txt", "hello\nworld")).stderr
    refusal = client.post("/v1/solve", json={"puzzle": "hello\nworld"}).json()
    assert (refusal["kind"], refusal["message"]) == (
        "unknown_format",
        refusal["cause"] + '; "format" forces one',
    )
    level = {"puzzle": {"solution": [[1, 0, 0]]}}
    assert client.post("/v1/solve", json=level).json()["grid"] == ["#.."]
    assert client.post("/v1/solve", json=level | {"black": 0}).json()["grid"] == [".##"]


@pytest.mark.parametrize(
    "change",
    [
        "for clue in cols:\n    clue.reverse()",
        "rows[0][0] += 1",
        "cols.forEach(c => c.reverse())",
        "Collections.reverse(Arrays.asList(rows));",
    ],
)
def test_clues_that_code_changes_are_refused(change):
    with pytest.raises(FormatError, match="not evaluated"):
        loads(CLUES + change)


@pytest.mark.parametrize(
    "text",
    [
        "class A:\n  rows = [[1]]\n  cols = [[1], []]\nclass B:\n  rows = [[2], [1]]\n  cols = [[2], [1]]",
        "const level1 = [[1, 0, 1]]; const bonus = [[1, 1, 0], [1, 0, 1]];",
    ],
    ids=range(2),
)
def test_a_second_puzzle_in_another_style_comes_out(text):
    entries = puzzles_in(text, "file")
    assert [entry.puzzle.height for entry in entries] == [1, 2]


def test_a_grid_that_is_called_given_is_not_left_out():
    with pytest.raises(FormatError, match="given cells"):
        loads("Rows:\n1\n1\n1\nColumns:\n1\n1\n1\n\nPre-filled cells:\n#..\n...\n...\n")


def test_nameless_clues_beside_named_ones_come_out_too():
    code = "rows = [[2], [1]]\ncols = [[2], [1]]\nr2 = [[3], [1], [1]]\nc2 = [[1], [3], [1]]\n"
    assert [entry.puzzle.height for entry in puzzles_in(code)] == [2, 3]


def test_a_picture_of_another_size_after_clues_is_named():
    (entry,) = puzzles_in("rows\n3\n1\n1\ncolumns\n1\n3\n1\n\nNext week:\n##.\n.##\n")
    assert "line 11 was left out" in entry.note


@pytest.mark.parametrize("name", ["Chess board", "Solution", "Example", "map", "top hat", "column"])
def test_no_name_costs_a_pack_its_other_levels(name):
    pack = {own: ["##.", "#..", "#.#"] for own in ("cat", name, "dog")}
    assert [entry.puzzle.title for entry in puzzles_in(json.dumps(pack))] == list(pack)


A, B, C = [[0, 1, 1], [1, 0, 1]], [[1, 0], [1, 1], [0, 1]], [[1, 1, 0, 1], [0, 1, 1, 1]]


@pytest.mark.parametrize(
    "pack",
    [
        json.dumps({"easy": [A, B], "hard": [C]}),
        json.dumps({"tutorial": A, "levels": [B, C]}),
        json.dumps({"up": A, "down": B, "left": C}),
        f"const heart = {A};\nconst arrowDown = {B};\nconst arrowLeft = {C};",
    ],
    ids=range(4),
)
def test_no_place_costs_a_pack_a_level(pack):
    assert [entry.puzzle.goal.to_matrix(1) for entry in puzzles_in(pack)] == [A, B, C]


def painted(empty, filled):
    return [[filled if bit else empty for bit in row] for row in A]


@pytest.mark.parametrize(
    "level",
    [
        {"solution": ["0 1 1", "1 0 1"]},
        {"puzzle": A, "board": painted(0, 0)},
        {"background": "#87ceeb", "pixels": painted("#87ceeb", "#cc0000")},
        {"pixels": painted("#f5f5f5", "#222222")},
        {"backgroundColor": "#000000", "palette": ["#ffffff", "#000000"], "pixels": A},
        {"background": "skyblue", "pixels": painted("#87ceeb", "#cc0000")},
        {"backgroundColor": 1, "palette": ["#cc0000", "#87ceeb"], "pixels": painted(1, 0)},
    ],
    ids=range(7),
)
def test_a_levels_empty_cells_are_empty(level):
    goal = loads(json.dumps(level)).goal
    assert [[int(cell != ".") for cell in row] for row in goal] == A


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (json.dumps({"size": [2, 3], "solution": A[0] + A[1]}), "ambiguous"),
        (json.dumps({"pixels": painted("#88ccff", "#ffcc00")}), "marks"),
        ("# Duck\nOXX\nXOX", "marks"),
    ],
    ids=range(3),
)
def test_a_picture_that_could_be_another_is_refused(text, kind):
    assert [entry.kind for entry in puzzles_in(text)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "rows = {2, [1 1]};\ncols = {[1], 1, 2};",
        "row_clues = {1: [2], 2: [1, 1]}\ncol_clues = {1: [1], 2: [1], 3: [2]}",
        json.dumps({"puzzle": {"rows": [[2], [1, 1]], "cols": [[1], [1], [2]]}, "undo": [A]}),
        "行：\n2\n1，1\n列：\n1\n1\n2",
    ],
    ids=range(4),
)
def test_clues_come_out_once(text):
    assert [clues_of(own.puzzle) for own in puzzles_in(text)] == [
        (((2,), (1, 1)), ((1,), (1,), (2,)))
    ]
