"""Every writer round-trips or refuses, and a damaged file never raises anything but our error."""

import csv
import io
import string

import pytest
from formats.public import entries_in_each, puzzles_in, puzzles_in_each, written
from hypothesis import given, settings, strategies as st

from nonosolve import FormatError, Grid, NonogramError, Puzzle, dumps, loads
from nonosolve.formats import FORMATS

CREDITS = ("title", "author", "copyright", "license", "catalogue", "description")
SQUARE_ONLY = ("tournament", "answers", "field")
JUDGED = ("valid", "invalid", "incomplete")
QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=20)
PLAIN = Puzzle.from_grid(["##.", "...", "#.#"])
COLOURED = Puzzle.from_grid(["rb.", "...", "b.r"], palette={"r": "#cc0000", "b": "#0000cc"})


def holding(feature: str, wanted: bool = True) -> list[str]:
    return [name for name, format in FORMATS.items() if (feature in format.holds) == wanted]


@st.composite
def puzzles_for(draw, name):
    """A puzzle that uses whatever the format claims to hold, and perhaps a submission."""
    holds = FORMATS[name].holds
    width = draw(st.integers(1, 9))
    height = width if name in SQUARE_ONLY else draw(st.integers(1, 9))

    def grid(symbols):
        row = st.text(symbols, min_size=width, max_size=width)
        return Grid(draw(st.lists(row, min_size=height, max_size=height)))

    inks = "rxw" + "A" * (name != "non") if "colour" in holds and draw(st.booleans()) else "#"
    picture = grid("." + inks)
    used = sorted(set("".join(picture)) - set(".#"))
    symbols = "?." + ("".join(used) or "#")
    clues = Puzzle.from_grid(picture)
    text = st.text("aé&<\"';,=: 1#", min_size=1, max_size=8).map(str.strip)
    puzzle = Puzzle(
        clues.rows,
        clues.columns,
        palette={letter: f"#{ord(letter):02x}20c0" for letter in used},
        background=draw(st.sampled_from(["#ffffff", "#ffeedd"])) if "colour" in holds else "#fff",
        goal=picture if "goal" in holds else None,
        givens=grid(symbols) if "givens" in holds else None,
        **{credit: draw(text) for credit in CREDITS if credit in holds},
    )
    return puzzle, grid(symbols) if "cells" in holds else None


@pytest.mark.parametrize("name", FORMATS)
@QUICK
@given(data=st.data())
def test_round_trip(name, data):
    puzzle, cells = data.draw(puzzles_for(name))
    content = dumps(puzzle, name)
    assert isinstance(content, bytes) == (name in ("png", "xlsx"))
    if cells:
        content = written(puzzle, cells, name)
    (entry,) = puzzles_in(content, format=name)
    assert (entry.error, entry.puzzle, entry.grid) == (None, puzzle, cells)
    try:
        assert loads(content) == puzzle
    except FormatError as error:
        assert "format=" in str(error)


@pytest.mark.parametrize("name", holding("several"))
def test_several_puzzles_in_one_file(name):
    other = Puzzle.from_grid(["#.", "##"])
    entries = puzzles_in(dumps([PLAIN, other], name))
    assert [entry.puzzle.rows for entry in entries] == [PLAIN.rows, other.rows]
    with pytest.raises(FormatError, match="load_all"):
        loads(dumps([PLAIN, other], name))


@pytest.mark.parametrize("name", sorted(set(FORMATS) - {*SQUARE_ONLY, "xlsx", "puzzlink"}))
def test_the_widest_line(name):
    puzzle = Puzzle.from_grid(["#." * 512, "#" * 1024, "." * 1000 + "#" * 24])
    assert loads(dumps(puzzle, name)).rows == puzzle.rows


def test_large_json_values_pass_through_the_decoding_window():
    large = Puzzle.from_grid(["rb" * 100] * 150, title="x" * 20_000)
    puzzles = [PLAIN, large, PLAIN]
    for name in ("json", "jsonl"):
        assert [entry.puzzle for entry in puzzles_in(dumps(puzzles, name))] == puzzles


EDITS = st.lists(
    st.tuples(
        st.integers(0, 10**4),
        st.integers(0, 3),
        st.binary(max_size=2) | st.sampled_from([b"\n", b"0", b"-", b"99", b'"', b","]),
    ),
    min_size=1,
    max_size=4,
)


@pytest.mark.parametrize("name", FORMATS)
def test_a_mutated_file_parses_or_is_refused(name):
    content = dumps(COLOURED if name in holding("colour") else PLAIN, name)
    files = []

    @settings(QUICK, max_examples=30)
    @given(edits=EDITS)
    def mutate(edits):
        data = bytearray(content if isinstance(content, bytes) else content.encode())
        for at, length, replacement in edits:
            start = at % (len(data) + 1)
            data[start : start + length] = replacement
        files.append(bytes(data))

    mutate()
    for entries in (*puzzles_in_each(files), *puzzles_in_each(files, format=name)):
        assert all((entry.puzzle is None) != (entry.error is None) for entry in entries)
    for entries in entries_in_each(files, PLAIN):
        assert all(entry.status in JUDGED or entry.error for entry in entries)


@pytest.mark.parametrize(
    ("feature", "puzzles", "words"),
    [
        ("colour", COLOURED, "cannot hold colours"),
        ("givens", Puzzle.from_grid(["#"], givens=["#"]), "cannot hold given cells"),
        ("several", [PLAIN, PLAIN], "cannot hold several puzzles"),
        ("clues", Puzzle([[1]], [[1]]), "has no goal"),
        ("clues", Puzzle([[1]], [[1]], goal=["."]), "does not fit its clues"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(feature, puzzles, words):
    for name in holding(feature, False):
        with pytest.raises(FormatError, match=words):
            dumps(puzzles, name)


@pytest.mark.parametrize(
    ("name", "puzzle", "words"),
    [
        *((name, Puzzle.from_grid(["#."]), "only square") for name in SQUARE_ONLY),
        ("non", Puzzle.from_grid([string.ascii_lowercase + "A"]), "holds 26 colours"),
        ("png", Puzzle.from_grid(["w."], palette={"w": "#fff"}), "cannot tell apart"),
        ("puzzlink", Puzzle([[1, 1]], [[1], [1]]), "row 1: the puzzlink format has no room"),
        ("puzzlink", Puzzle.from_grid(["#" * 256]), "a block is at most 255"),
        ("non", [], "no puzzle to write"),
        ("non", "text", "only a Puzzle"),
    ],
)
def test_limits_of_single_formats(name, puzzle, words):
    with pytest.raises(NonogramError, match=words):
        dumps(puzzle, name)


def test_letters_change_where_a_format_has_room_for_the_colours_but_not_their_letters():
    capital = Puzzle.from_grid(["aA"], palette={"a": "#111111", "A": "#222222"})
    assert loads(dumps(capital)) == Puzzle.from_grid(["ab"], palette={"a": "#111", "b": "#222"})
    assert dumps(Puzzle.from_grid(["k."], palette={"k": "#000"}), "nin") == "2 1\n1\n1\n0\n"


@pytest.mark.parametrize("name", holding("title"))
@pytest.mark.parametrize(
    "title", ["=1+1;=2", "a\nwidth 9\n====\nrows\n: x", "\x1b[2J<b>&amp;", "[Dimensions]", "#t"]
)
def test_a_title_stays_text(name, title):
    content = dumps(Puzzle.from_grid(PLAIN.goal, title=title), name)
    assert loads(content).rows == PLAIN.rows
    if isinstance(content, str):
        assert "\x1b" not in content
        assert "\nwidth 9" not in content or name == "xml"
        assert "<b>" not in content or name not in ("xml", "non")


@pytest.mark.parametrize("name", ["csv", "csv-semicolon", "tsv"])
def test_no_cell_is_a_formula(name):
    puzzle = Puzzle(PLAIN.rows, PLAIN.columns, title="=1+1", author="a,=2;@b\t+3")
    delimiter = {"csv": ",", "csv-semicolon": ";", "tsv": "\t"}[name]
    rows = csv.reader(io.StringIO(dumps(puzzle, name)), delimiter=delimiter)
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)
    assert loads(dumps(puzzle, name)).title == "=1+1"


def test_a_sheet_is_blank_unless_asked():
    assert dumps(PLAIN, "csv") == ",,1,,\n,,1,1,1\n,2,,,\n,0,,,\n1,1,,,\n"
    assert dumps(PLAIN, "csv", filled=True) == ",,1,,\n,,1,1,1\n,2,#,#,.\n,0,.,.,.\n1,1,#,.,#\n"
