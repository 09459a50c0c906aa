"""Each reader on one asymmetric picture, since a round trip hides a transposition or inversion."""

import codecs
import gzip
import json

import pytest
from formats.public import puzzles_in

from nonosolve import Grid, Puzzle, dumps, loads

PICTURE = Grid(["###.#", ".....", "#..##"])
ROWS = ((3, 1), (), (1, 2))
COLUMNS = ((1, 1), (1,), (1,), (1,), (1, 1))
JSON_COLUMNS = "[[1,1],[1],[1],[1],[1,1]]"

NON = "width 5\nheight 3\n\nrows\n3,1\n0\n1,2\n\ncolumns\n1,1\n1\n1\n1\n1,1\n"
XML_CLUES = """<clues type="columns"><line><count>1</count><count>1</count></line>
<line><count>1</count></line><line><count>1</count></line><line><count>1</count></line>
<line><count>1</count><count>1</count></line></clues>
<clues type="rows"><line><count>3</count><count>1</count></line><line/>
<line><count>1</count><count>2</count></line></clues>"""
GNO_GRID = "2 2 2 1 2\n1 1 1 1 1\n2 1 1 2 2\n"
GNO = (
    "[Description]\nKey\n\n2020-02-02\n[Dimensions]\n3\n5\n[Row clues]\n3, 1\n0\n1, 2\n"
    "[Column clues]\n1, 1\n1\n1\n1\n1, 1\n"
)
EXAMPLES = {
    "non": NON,
    "non, columns first": "height 3\nwidth 5\ncolumns\n1 1\n1\n1\n1\n1 1\nrows\n3 1\n0\n1 2\n",
    "non, blank clue": NON.replace("\n0\n", "\n\n"),
    "non, sized headings": "rows 3\n3,1\n0\n1,2\ncolumns 5\n1,1\n1\n1\n1\n1,1\n",
    "non, Simpson's sizes": NON.replace("width", "columns").replace("height", "rows"),
    "non, unknown keywords": "maxrule 2\nmood sunny\n" + NON,
    "xml": f'<?xml version="1.0"?>\n<puzzleset><puzzle>{XML_CLUES}</puzzle></puzzleset>\n',
    "xml, white by default": f'<puzzleset><puzzle defaultcolor="white">{XML_CLUES}</puzzle>'
    "</puzzleset>\n",
    "xml, goal alone": "<puzzleset><puzzle><solution><image>|XXX.X|\n|.....|\n|X..XX|</image>"
    "</solution></puzzle></puzzleset>\n",
    "g": "Key\n: radky\n3 1\n\n1 2\n: sloupce\n1 1\n1\n1\n1\n1 1\n:\nBye\n",
    "mk": "3 5\n3 1\n0\n1 2\n#\n1 1\n1\n1\n1\n1 1\n",
    "nin": "5 3\n3 1\n0\n1 2\n1 1\n1\n1\n1\n1 1\n",
    "cwd": "3\n5\n3 1\n0\n1 2\n\n1 1\n1\n1\n1\n1 1\n",
    "cwd, blank clue": "3\n5\n3 1\n\n1 2\n\n1 1\n1\n1\n1\n1 1\n",
    "gno": GNO,
    "gno, solution alone": "[Dimensions]\n3\n5\n[Solution]\n" + GNO_GRID,
    "pattern": "5x3:1.1/1/1/1/1.1/3.1//1.2\n",
    "pattern link": "https://example.org/js/pattern.html#5x3%3A1.1/1/1/1/1.1/3.1//1.2\n",
    "puzzlink": "https://puzz.link/p?nonogram/v:/5/3/111g1g1g1113j21\n",
    "puzzlink, edit": "https://puzz.link/p?nonogram_edit/5/3/111g1g1g1113j21\n",
    "puzzlink, play": "https://puzz.link/p?nonogram_play/5/3/111g1g1g1113j21\n",
    "json": f'{{"rows": [[3,1],[],[1,2]],\n"columns": {JSON_COLUMNS}}}\n',
    "json, padded": f'{{"rows": [[0,3,1],[0,0],["1","2",0]],\n"cols": {JSON_COLUMNS}}}\n',
    "json, sizes": f'{{"rows": 3, "cols": 5, "row_clues": [[3,1],[0],[1,2]],'
    f' "col_clues": {JSON_COLUMNS}}}\n',
    "json, hints": f'{{"rowHints": ["3 1","","1,2"], "columnHints": {JSON_COLUMNS}}}\n',
    "json, teal": f'{{"ver": [[3,1],[0],[1,2]], "hor": {JSON_COLUMNS}}}\n',
    "json, matrix": "[[0,0,0,1,0],[1,1,1,1,1],[0,1,1,0,0]]\n",
    "json, strings": '["###.#", ".....", "#..##"]\n',
    "typed": "My key\n\nRows:\n3 1\n0\n1, 2\n\nCOLS\n1 1\n1\n1\n1\n1 1\n",
    "typed, blank clue": "rows\n3 1\n\n1 2\ncolumns\n1 1\n1\n1\n1\n1 1\n",
    "typed, inline": "Cols (from the left): 1 1 / 1 / 1 / 1 / 1 1\nRow clues: 3 1 / - / 1 2\n",
    "typed, closing slashes": "rows: 3 1 / 0 / 1 2 /\ncolumns: | 1 1 | 1 | 1 | 1 | 1 1 |\n",
    "typed, semicolons": "rows\n3;1\n0\n1;2\ncolumns\n1;1\n1\n1\n1\n1;1\n",
    "typed, sizes": "Rows: 3\n3 1\n0\n1 2\nColumns: 5\n1 1\n1\n1\n1\n1 1\n",
    "typed, commas": "Rows: 3 1, 0, 1 2\nColumns: 1 1, 1, 1, 1, 1 1\n",
    "typed, brackets": f"rows = [[3, 1], [],\n  [1, 2]]\ncols = {JSON_COLUMNS}\n",
    "typed, markdown": "## Rows\n3 1\n0\n1 2\n\n**Columns:**\n1 1\n1\n1\n1\n1 1\n",
    "csv, blank line": ",,1,,,,1\n,,1,1,1,1,1\n3,1\n\n1,2\n",
    "csv, spacer": "猫,,\n,,1,,,,1\n,,1,1,1,1,1\n,,,,,,\n3,1\n,0\n1,2\n",
    "csv": ",,1,,,,1\n,,1,1,1,1,1\n3,1,,,,,\n,0,,,,,\n1,2,,,,,\n",
    "csv, semicolons": "Key, small;;\n;;\n;;1;;;;1\n;;1;1;1;1;1\n3;1\n;\n1;2\n",
    "csv, a number as title": "1984\n;;1;;;;1\n;;1;1;1;1;1\n3;1\n;0\n1;2\n",
    "csv, pushed away": "-,-,1,1,1,1,1\n-,-,1,,,,1\n3,1\n0,\n1,2\n",
    "csv, one cell a clue": ",1 1,1,1,1,1 1\n3 1,,,,,\n0,,,,,\n1 2,,,,,\n",
    "csv, bare": "X,X,X,,X\n,,,,\nX,,,X,X\n",
    "tsv": "\t\t1\t\t\t\t1\n\t\t1\t1\t1\t1\t1\n3\t1\n\t0\n1\t2\n",
    "field": "- - 1 - - - 1\n- - 1 1 1 1 1\n3 1 # # # . #\n- - . . . . .\n1 2 # . . # #\n",
    "grid": "###.#\n.....\n#..##\n",
    "grid, spaces": "### #\n\n#  ##\n",
    "matrix": "0 0 0 1 0\n1 1 1 1 1\n0 1 1 0 0\n",
    "pbm": "P1\n# a comment\n5 3\n1110 1000\n0010011\n",
}
UNTIDY = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "markdown": lambda text: f"```\n{text}```\n".encode(),
}


def entry_from_json(value, black=0):
    (entry,) = puzzles_in(json.dumps(value), black=black)
    return entry


def only(data, name="input"):
    (entry,) = puzzles_in(data, name)
    assert entry.error is None
    return entry


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_reads_the_same_however_it_was_saved(name):
    for change, save in UNTIDY.items():
        puzzle = loads(save(EXAMPLES[name]))
        assert (puzzle.rows, puzzle.columns) == (ROWS, COLUMNS), change


@pytest.mark.parametrize("name", ["non", "mk", "nin", "cwd", "gno", "typed", "grid", "matrix"])
def test_case_tabs_and_double_spacing_do_not_matter(name):
    text = EXAMPLES[name]
    for changed in (text.upper(), text.replace(" ", "\t"), text.replace("\n", "\n\n")):
        puzzle = loads(changed)
        assert (puzzle.rows, puzzle.columns) == (ROWS, COLUMNS)


def test_raw_pbm_holds_several_images_and_bytes_that_look_like_spaces():
    first, second = puzzles_in(b"P4\n5 3\n\xe8\x00\x98" + b"P4 4 1\n\x20")
    assert first.puzzle.goal == PICTURE
    assert second.puzzle.goal == Grid(["..#."])


@pytest.mark.parametrize(
    "text",
    [
        "$1\n1\t1\n1\n1\n2\n0\n1\t1\n",
        "$1\n1 1\n1\n1\n2\n\n1 1\n\n\n",
        "$7\n\n1 1\n1\n1\n\n2\n0\n1 1\n",
        "$1\n1\t1\t0\n0\t0\t0\n1\t0\t1\n",
    ],
)
def test_tournament_puts_columns_first(text):
    puzzle = loads(text)
    assert (puzzle.rows, puzzle.columns) == (((2,), (), (1, 1)), ((1, 1), (1,), (1,)))


def test_bare_clues_have_their_rows_first_even_with_tabs():
    assert loads("1\t1\n1\n1\n2\n0\n1\t1\n").rows == ((1, 1), (1,), (1,))


def test_tournament_keeps_a_blank_last_clue():
    assert loads("$1\n1\n1\n2\n\n").rows == ((2,), ())


def test_pattern_givens_walk_row_by_row():
    assert loads("5x3:1.1/1/1/1/1.1/3.1//1.2,Bei").givens == Grid(["?#???", "?.???", "?????"])
    assert loads("6:" + "/" * 11 + ",zCi").givens[4] == "???#??"


def test_puzzlink_reads_two_digit_numbers():
    puzzle = loads("https://puzz.link/p?nonogram/17/1/" + "1" * 17 + "-11")
    assert puzzle.rows == ((17,),)


@pytest.mark.parametrize(
    "text",
    [
        "width 3\nheight 2\ncolor r #c00\ncolor b #00f\nrows\n1r,2b\n1B\ncolumns\n1r,1b\n1b\n1b\n",
        "width 3\nheight 2\ncolor red cc0000 %\ncolor blue 0000FF @\n"
        "rows\nred 1 blue 2\nblue 1\ncolumns\nred 1 blue 1\nblue 1\nblue 1\n",
        "#d\n 0:  white\n r:  #CC0000 no symbol\n 1:* blue\n:\n1r 2\n1\n:\n1r 1\n1\n1\n:\n",
        '<puzzleset><puzzle><color name="red" char="%">c00</color><color name="blue" char="@">00f'
        '</color><color name="white" char=" ">fff</color><solution><image>|%@@||@  |</image>'
        "</solution></puzzle></puzzleset>",
        '{"palette": {"r": "#cc0000", "b": "#0000ff"}, "rows": [[[1,"r"],[2,"b"]],[[1,"b"]]],'
        ' "columns": [["1r","1b"],[["1","b"]],[[1,"b"]]]}',
        "Colour r: #cc0000\nColour b: #0000ff\n,,1r,,\n,,1b,1b,1b\n1r,2b,,,\n,1b,,,\n",
    ],
)
def test_colour(text):
    puzzle = loads(text)
    assert puzzle.rows == (((1, "r"), (2, "b")), ((1, "b"),))
    assert puzzle.columns == (((1, "r"), (1, "b")), ((1, "b"),), ((1, "b"),))
    assert puzzle.palette == {"r": "#cc0000", "b": "#0000ff"}


def test_a_nonny_colour_lasts_until_the_next_name_and_black_is_the_default():
    puzzle = loads(
        "width 4\nheight 1\ncolor sky 00f %\nrows\n1 sky 1 1\ncolumns\n1\nsky 1\n0\nsky 1\n"
        "goal 1%0%\n"
    )
    assert puzzle.rows == (((1, "k"), (1, "s"), (1, "s")),)
    assert puzzle.goal == Grid(["ks.s"])


def test_mirrored_triangles_are_different_colours():
    entry = only("#d\n a:/ red/white\n b:\\ red\\white\n:\n1a 1b\n:\n1a\n1b\n:\n")
    assert len(set(entry.puzzle.palette.values())) == 2
    assert "triangle" in entry.note


def test_non_credits_are_unescaped_and_may_be_windows_1252():
    text = 'title "Caf\xe9 &amp; &#34;bar&quot;"\nby Ann\ncatalogue "x?a=1&copy=2"\nlicense MIT\n'
    puzzle = loads((text + NON).encode("cp1252"))
    assert (puzzle.title, puzzle.author, puzzle.license) == ('Café & "bar"', "Ann", "MIT")
    assert puzzle.catalogue == "x?a=1&copy=2"


def test_xml_set_lends_its_author_but_not_its_title():
    first, second = puzzles_in(
        '<!DOCTYPE pbn SYSTEM "pbn.dtd"><puzzleset><title>Set</title><author>Ann</author>'
        f"<puzzle><copyright>&copy; 2020</copyright>{XML_CLUES}</puzzle>"
        f"<puzzle><author>Bo</author>{XML_CLUES}</puzzle></puzzleset>"
    )
    assert (first.puzzle.title, first.puzzle.author) == (None, "Ann")
    assert (first.puzzle.copyright, second.puzzle.author) == ("© 2020", "Bo")


@pytest.mark.parametrize("name", ["g", "gno", "typed", "csv, semicolons"])
def test_title_above_the_clues(name):
    assert "key" in loads(EXAMPLES[name]).title.lower()


@pytest.mark.parametrize(
    "text",
    [
        NON + 'saved "1?101000001001?"\n',
        NON + "saved\n1?101\n00000\n1001?\ntitle Late\n",
        f'<puzzleset><puzzle>{XML_CLUES}<solution type="saved"><image>|X[X.]X.X||.....||X..X?|'
        "</image></solution></puzzle></puzzleset>",
        GNO + "[Working grid]\n2 0 2 1 2\n1 1 1 1 1\n2 1 1 2 0\n",
        f'{{"rows": [[3,1],[],[1,2]], "columns": {JSON_COLUMNS},'
        ' "content": [1,0,1,-1,1, -1,-1,-1,-1,-1, 1,-1,-1,1,0]}',
        ",,1,,,,1\n,,1,1,1,1,1\n3,1,#,?,■,.,#\n,0,,,,,\n1,2,■,x,,#,?\n",
    ],
)
def test_work_in_progress_is_a_submission(text):
    assert only(text).grid == Grid(["#?#.#", ".....", "#..#?"])


@pytest.mark.parametrize(
    "text", [NON + 'goal "111010000010011"', GNO + "[Solution grid]\n" + GNO_GRID, str(PICTURE)]
)
def test_a_goal_is_never_a_submission(text):
    entry = only(text)
    assert (entry.puzzle.goal, entry.grid) == (PICTURE, None)


def test_field_with_two_digit_numbers_and_an_empty_first_line():
    rows = [["-"] * 3 + ["1"] * 10, ["-"] * 2 + ["."] * 11, ["-", "10", "."] + ["#"] * 10]
    entry = entry_from_json(rows)
    assert (entry.puzzle.rows, entry.puzzle.columns[:2]) == (((), (10,)), ((), (1,)))
    assert entry.grid == Grid(["." * 11, "." + "#" * 10])


def test_json_matrix_follows_black(cli, saved):
    value = {"rows": [[1]], "columns": [[1], []], "matrix": [[0, 1]]}
    assert entry_from_json(value).grid == Grid(["#."])
    assert entry_from_json(value, black=1).grid == Grid([".#"])
    inverse = saved("inverse.json", json.dumps(value | {"matrix": [[1, 0]]}))
    (record,) = cli("check", inverse, "--json").records
    assert "unless --black 1 is given" in record["note"]


def test_json_form_of_a_puzzle():
    puzzle = Puzzle.from_grid(["r."], palette={"r": "#c00"}, givens=["?."], title="Dot")
    value = json.loads(dumps(puzzle, "json"))
    assert value == {
        "title": "Dot",
        "rows": [[[1, "r"]]],
        "columns": [[[1, "r"]], []],
        "palette": {"r": "#cc0000"},
        "givens": ["?."],
        "goal": ["r."],
    }
    assert entry_from_json(value).puzzle == puzzle


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (EXAMPLES["json, teal"], '"ver" was read as the rows'),
        (EXAMPLES["matrix"], "--black 1"),
        (EXAMPLES["typed, blank clue"], "line 3 is blank and was read as an empty clue"),
        ("rows\n1\n\n1\ncolumns\n1\n1\n", "line 3 is blank and was skipped"),
        ("X,,\n,X,\n", "blank margins were read as empty cells: 3x2"),
        (",1,\n1,,\n,,\n", "read as empty clues: 2x2"),
    ],
)
def test_a_chosen_reading_is_stated(text, words):
    assert words in only(text).note


def test_two_readings_name_the_flag_and_a_suffix_settles_them():
    text = "1\n1\n1\n1\n"
    (entry,) = puzzles_in(text)
    assert "as matrix or as typed; choose with --format" in entry.error
    assert only(text, "tiny.cwd").puzzle.rows == ((1,),)
    assert loads(text, format="tournament").rows == ((1,), (1,))


def test_a_picture_of_letters():
    assert loads("rg.\n.gg").rows == (((1, "r"), (1, "g")), ((2, "g"),))
    assert loads("rg", format="grid").columns == (((1, "r"),), ((1, "g"),))


def test_content_outranks_the_suffix():
    assert only(EXAMPLES["mk"], "key.nin").puzzle.rows == ROWS
    assert only(NON, "key.json").puzzle.rows == ROWS


def test_spreadsheet_formatting_and_margins_are_ignored():
    text = "sep=;\n;;;1.0;;;;1;\n;;;1;1;1E+00;1;１;\n;3,00;1\n;;0\n;1;2\n;;;;\nMade by Ann;;\n"
    puzzle = loads(text)
    assert (puzzle.rows, puzzle.columns) == (ROWS, COLUMNS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("title", ["Café", "€5", "ß", "“Ångström” – naïve", "CaféCafé"])
def test_a_short_title_keeps_its_letters(encoding, title):
    assert loads(f'title "{title}"\n{NON}'.encode(encoding)).title == title


@pytest.mark.parametrize(
    ("encoding", "title"), [("shift_jis", "猫"), ("koi8-r", "Кот"), ("iso-8859-2", "Žluť")]
)
def test_xml_declares_its_encoding(encoding, title):
    text = f'<?xml version="1.0" encoding="{encoding}"?>'
    text += f"<puzzle><title>{title}</title>{XML_CLUES}</puzzle>"
    assert loads(text.encode(encoding)).title == title
    assert loads(f'title "{title}、"\n{NON}'.encode(encoding, "ignore")).rows == ROWS
