"""Bad input gets one located line, and input past a limit is refused before its memory is taken."""

import gzip
import io
import pickle
import tracemalloc
import zipfile

import pytest
from formats.public import puzzles_in

from nonosolve import LimitError, NonogramError, OptionError, Puzzle, dumps, load_all, loads

MAX_FILE_BYTES = 64 * 2**20


def non(rows: str = "1", extra: str = "") -> str:
    return f"width 3\nheight 1\nrows\n{rows}\ncolumns\n1\n0\n0\n{extra}"


def xml(row: str = "<count>1</count>", attributes: str = "") -> str:
    return (
        f'<puzzleset>\n<puzzle{attributes}>\n<clues type="rows"><line>{row}</line></clues>\n'
        '<clues type="columns"><line><count>1</count></line></clues></puzzle></puzzleset>'
    )


BAD = [
    ("", "the file is empty"),
    (b"\x00\x01\x02\x00\x00", "binary data"),
    (b"\xff\xd8\xff\xe0", "this is a picture; `scan` reads"),
    (b"\x1f\x8b\x08\x00", "gzip data is damaged"),
    (b"\x89PNG\r\n\x1a\nabc", "damaged"),
    (b"PK\x03\x04abc", "workbook is damaged"),
    ("Dear Ann, how are you", "no known puzzle format"),
    ("null", "no known puzzle format"),
    ("hello\nworld\n", "no known puzzle format"),
    ('rows\n1\ncolumns\n1\ngoal "1"\n', "no 'height' line"),
    ("Just some words", "no known puzzle format"),
    (non("-1"), "line 4: '-1' is negative"),
    (non("1.5"), "line 4: '1.5' is not a whole number"),
    (non("1 0 1"), "line 4: 0 marks an empty line"),
    (non("1%"), "line 4: '1%' is not a whole number"),
    (non("1_0"), "line 4: '1_0' is not a whole number"),
    (non("1\n1"), "line 3: expected 1 row clue, but found 2"),
    (non(extra="goal 1000"), "line 9: 'goal' has 4 cells, but 3x1 needs 3"),
    (non(extra="color r red"), "line 9: colour 'r': 'red' is not a colour"),
    (non(extra="rows\n1"), "line 9: a second block of rows"),
    (non().replace("height 1\n", ""), "no 'height' line"),
    (non().replace("0\n0", "o\n0"), "line 7: 'o' is not a clue"),
    (xml(attributes=' type="triddler"'), "line 2: triddlers"),
    (xml("<count>0</count>"), "line 3: blotted clues"),
    (xml('<count color="red">1</count>'), "line 3: the colour 'red' is not a declared ink"),
    (xml("<cuont>1</cuont>"), "line 3: <line> may hold only <count>"),
    (xml("<count>1"), "line 3: not valid XML"),
    ("<puzzleset><puzzle/></puzzleset>", "neither clues nor a goal"),
    ("<html></html>", "a web page cannot be read"),
    ("#t\n:\n1\n:\n1\n:\n1\n:\n", "line 1: triddlers"),
    ("#d\n a:/ red/white>\n:\n1a\n:\n1a\n:\n", "line 2: glued triangles"),
    ("#d\n a:a red\n:\n1\n:\n1a\n:\n", "line 4: a number needs a letter"),
    ("#d\n a:a red\n:\n1z\n:\n1a\n:\n", "line 4: the colour of '1z' is not in the colour table"),
    ("2 3\n2\n#\n1\n1\n1\n", "if line 1 is a size, 5 clues should follow"),
    ("3 2\n2\n1\n1\n", "found 4 lines of numbers"),
    ("$1\n2\n1\n1\n", "line 1: expected as many row clues as column clues"),
    ("[Dimensions]\n1\n1\n[Row clues]\n1\n", "no [Column clues]"),
    ("15x15#12345", "only a random seed"),
    ("2x1:1/1", "needs 3 clues, but there are 2"),
    ("2x1:1/1/2,A", "cover 1 of the 2 cells"),
    ("https://puzz.link/p?nonogram/1/1/.1", "blotted clues"),
    ("https://puzz.link/p?nonogram/1/1/111", "more clues than the size"),
    ('{"rows": [[1]],\n"columns": [[1]}', "line 2, column 16: not valid JSON"),
    ('{"rows": [[1, 0, 1]], "columns": [[1]]}', "row 1: 0 marks an empty line"),
    ('{"rows": [[1]], "columns": [[1.5]]}', "column 1: the block length 1.5"),
    ('{"rows": [[true]], "columns": [[1]]}', "row 1: the block length True"),
    ('{"rows": [[1]], "rows": [[2]], "columns": [[1]]}', "'rows' is given twice"),
    ('{"rows": [[1]], "columns": [[1]], "width": 2}', '"width" is 2'),
    ('{"rows": [[1]]}', 'no list of "columns"'),
    ('{"size": 2, "field": [["-", "1"], ["1", "#"]]}', '"width" is 2'),
    ("rows\n1\ntwo\ncolumns\n1\n", "line 3: 'two' is not a whole number"),
    ("rows\n1\n", "no heading 'columns'"),
    (",1,1\n2,#,%\n", "line 2, cell 3: '%' is not a grid mark"),
    ("NaN,0,1\n1,1,0\n", "line 1, cell"),
    ("oops,#,#\n#,,#\n", "line 1, cell 1: 'oops' is not a grid mark"),
    (",1,1\n-2,,\n", "line 2, cell 1: '-2' is negative"),
    (",1,1\n2,,\nthree,,\n", "line 3, cell 1: 'three' is not a whole number"),
    (",2,1\n2,,5\n1,,\n", "line 2, cell 3: this number has no place in a sheet"),
    ("- 1 1\n2 #\n", "line 2, cell 3: the row has 2 cells"),
    ("##.\n#.\n", "line 2 has 2 cells, but line 1 has 3"),
    ("0110\n01.0\n", "line 2, cell 3: '.' is not 0 or 1"),
    ("#?\n", "undecided"),
    ("rows\n1\n?\ncolumns\n1\n1\n", "line 3: blotted clues"),
    ("2 2\n1\n? 1\n1\n1\n", "blotted clues ('?'"),
    ("rows = [[1], [?]]\ncols = [[1], [1]]", "row 2: blotted"),
    ('{"rows": [["?"]], "columns": [[1]]}', "row 1: blotted"),
    (",1,1\n?,,\n1,,\n", "line 2, cell 1: blotted"),
    ("Rows 1-2: 3\nColumn 1: 2\nColumn 2: 1\n", "line 1: mega puzzles"),
    ('{"type": "mega", "rows": [[1]], "columns": [[1]]}', "mega puzzles"),
    ("Mega picross\nrows\n1\nM3\ncolumns\n2\n2\n", "a clue spans two lines"),
    ("rows = []\ncols = []\nrows.append([2])\ncols.append([1])\n", "built up by statements"),
    ("rows[0] = [2]\nrows[1] = [1]\ncols[0] = [2]\ncols[1] = [1]\n", "built up by statements"),
    ("5 4\n", "both its rows and its columns"),
    ("Row 1: 1\nRow 3: 1\nColumn 1: 1 1\n", "line 2: the numbering jumps to 3"),
    ("rows = [[1]] * 2\ncols = [[1], [1]]", "code is not evaluated"),
    ("rows = [[2], [1], [n]]\ncols = [[2], [1]]", "line 1: each clue needs"),
    ("rows = [[2], [1]]\ncols = [[2], [1], None]", "column 3: each clue needs"),
    ("rows = [[n], [2], [1]]\ncols = [[2], [1]]", "needs its own brackets, as in"),
    ("1\n0\n1\n0\n1 1\n0\n", "this can be read as"),
    ("P1 2 2\n101", "needs 4 pixels, not 3"),
    (b"P4 9 2\n\xff", "cut short"),
]


@pytest.mark.parametrize(("data", "words"), BAD, ids=[words for _, words in BAD])
def test_bad_input_is_one_line_with_file_place_and_cause(data, words):
    (entry,) = puzzles_in(data, "bad")
    assert entry.puzzle is None
    assert entry.error.startswith("bad: ") and entry.error.isprintable()
    assert words in entry.error
    with pytest.raises(NonogramError):
        loads(data)


def test_a_clue_that_is_too_long_is_a_puzzle_not_an_error():
    assert loads(non("65537")).rows == ((65537,),)


GOOD_JSON, BAD_JSON = ('{"rows": [[N]], "columns": [[1]]}'.replace("N", n) for n in ("1", "-1"))
GOOD_XML, BAD_XML = (xml(f"<count>{n}</count>")[11:-12] for n in "10")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("====\n".join([non(), non("-1"), non()]), 13),
        ("$1\n1\n1\n$2\n1\nx\n$3\n1\n1\n", 6),
        ("1x1:1/1\n\n1x1:1\n1x1:1/1\n", 3),
        (f"[{GOOD_JSON},\n{BAD_JSON},\n{GOOD_JSON}]", 2),
        (f'{{"puzzles": [{GOOD_JSON},\n{BAD_JSON},\n{GOOD_JSON}]}}', "puzzles[1]"),
        (f"{GOOD_JSON}\n{{broken\n{GOOD_JSON}\n", 2),
        (f"<puzzleset>{GOOD_XML}{BAD_XML}{GOOD_XML}</puzzleset>", 6),
    ],
)
def test_one_bad_puzzle_does_not_stop_its_file(text, line):
    entries = puzzles_in(text)
    assert [(e.number, e.error is None) for e in entries] == [(1, True), (2, False), (3, True)]
    assert entries[1].error.startswith(
        f"input: line {line}" if type(line) is int else f"input: {line}"
    )


def zipped(content: bytes) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("[Content_Types].xml", content)
    return stream.getvalue()


PAST_A_LIMIT = {
    "non size": lambda: "width 1000000000\nheight 1000000000\nrows\n1\n",
    "non digits": lambda: non("9" * 5000),
    "non long clue": lambda: non("1," * 10**6),
    "non blank lines": lambda: non() + "\n" * 10**6,
    "nin size": lambda: "99999 99999\n1\n",
    "gno size": lambda: "[Dimensions]\n1025\n1\n",
    "pbm size": lambda: b"P4 99999 99999\n",
    "pattern size": lambda: "99999x99999:1",
    "puzzlink size": lambda: "https://puzz.link/p?nonogram/99999/99999/1",
    "typed lines": lambda: "rows\n" + "1\n" * 1025 + "columns\n1\n",
    "grid width": lambda: "#" * 1025,
    "grid of spaces": lambda: "#" + " " * 4000 + "#" + "\n" * 40_000 + "#",
    "pattern lookalike": lambda: ".\n" + "pattern" * 30_000,
    "csv cells": lambda: ",1\n1" + "," * 5 * 10**6,
    "json nesting": lambda: "[" * 10**5,
    "json digits": lambda: '{"rows": [[' + "9" * 5000 + "]]}",
    "json lists": lambda: '{"rows": [' + "[]," * 10**6 + "[]]}",
    "xml nesting": lambda: "<puzzleset>" + "<a>" * 10**5,
    "xml lines": lambda: '<puzzleset><puzzle><clues type="rows">' + "<line/>" * 10**5,
    "xml entities": lambda: '<!DOCTYPE p [<!ENTITY a "aaaa">]><puzzleset>&a;</puzzleset>',
    "g colours": lambda: (
        "#d\n"
        + "".join(f" {chr(c)}:* #123456\n" for c in range(65, 98))
        + ":\n"
        + " ".join(f"1{chr(c)}" for c in range(65, 98))
        + "\n:\n1A\n:\n"
    ),
    "gzip": lambda: gzip.compress(bytes(2**20)) * (MAX_FILE_BYTES // 2**20 + 1),
    "xlsx size": lambda: zipped(bytes(MAX_FILE_BYTES + 1)),
    "xlsx entities": lambda: zipped('<!DOCTYPE p [<!ENTITY a "a">]><p/>'.encode("utf-16")),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit(name):
    data = PAST_A_LIMIT[name]()
    tracemalloc.start()
    try:
        with pytest.raises(LimitError):
            loads(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 40 * 2**20


def test_a_huge_file_is_refused_unread(cli, tmp_path):
    path = tmp_path / "huge.non"
    with path.open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    (record,) = cli("convert", path, "out.non", "--json").records
    assert "limit of 64 MB" in record["message"]


def test_bad_options_raise_at_once():
    with pytest.raises(OptionError, match="there is no format 'doc'"):
        load_all("unread.non", format="doc")
    with pytest.raises(OptionError, match="black must be 0 or 1"):
        load_all("unread.non", black=2)
    with pytest.raises(OptionError, match="black must be 0 or 1"):
        loads("#", black=2)


def test_an_error_carries_its_place_as_data():
    with pytest.raises(NonogramError) as raised:
        loads(non("-1"))
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.line, error.places, error.cause) == (
            4,
            ("input", "line 4"),
            "'-1' is negative",
        )
        assert str(error) == error.args[0] == "input: line 4: '-1' is negative"


def test_xml_takes_memory_in_proportion_to_the_puzzle():
    data = dumps(Puzzle.from_grid(["rb" * 75, "br" * 75] * 75), "xml").encode()
    tracemalloc.start()
    try:
        assert loads(data).height == 150
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 4 * len(data)
