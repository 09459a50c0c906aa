"""The printers' rules, checked in the PDF that a book becomes."""

import io
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from pypdf.generic import ContentStream

from nonosolve import Puzzle, dumps, generate, print_puzzles
from nonosolve.cli import main
from nonosolve.render import press
from nonosolve.render.typeface import text_width, wrapped

INKS = {"r": "#ff0000", "y": "#ffee88", "g": "#9a9a9a"}
FLAG = Puzzle.from_grid(["rrr.", "yyg.", "rrr."], palette=INKS, background="#f5f5f5", title="Flag")
BLOCK = Puzzle.from_grid(["#" * 30] * 30, title="Block")
GIVEN = Puzzle(rows=[[1], [1]], columns=[[1], [1]], givens=["#.", "??"])


def printed(puzzles, paper="6x9in", **settings):
    stream = io.BytesIO()
    result = print_puzzles(puzzles, stream, book=True, paper=paper, **settings)
    return PdfReader(stream), result.warnings


def operands(pages, *operators):
    return {
        tuple(float(value) for value in values if not isinstance(value, str))
        for page in pages
        for values, operator in ContentStream(page.get_contents(), page.pdf).operations
        if operator.decode() in operators
    }


@pytest.fixture(scope="module", params=["6x9in", "100x100mm"])
def book(request):
    puzzles = [FLAG, GIVEN, *(made.puzzle for made in generate(8, count=4))]
    if request.param == "6x9in":
        puzzles.append(BLOCK)
    reader, warnings = printed(puzzles, request.param, title="Rules", author="Us")
    assert not any("clues of" in warning for warning in warnings)
    return reader


def test_no_line_is_under_three_quarters_of_a_point(book):
    assert min(operands(book.pages, "w")) == (0.75,)


def test_no_type_is_under_seven_points(book):
    assert 7 <= min(operands(book.pages, "Tf"))[0] <= 7.5


def test_greys_are_device_grey_and_of_a_tenth_at_least(book):
    greys = {level for (level,) in operands(book.pages, "g", "G")}
    assert 0 in greys and 0.89 < max(greys - {1}) <= 0.9


def test_inks_are_cmyk_and_nothing_is_rgb(book):
    inks = operands(book.pages, "k", "K")
    assert (0, 1, 1, 0) in inks and len(inks) == 2
    assert not operands(book.pages, "rg", "RG", "sc", "SC", "scn", "SCN")


def test_there_are_no_bookmarks_and_no_metadata(book):
    assert not book.outline and not book.metadata and not book.xmp_metadata


def test_all_text_and_rules_are_half_an_inch_from_every_edge(book):
    places = []
    for page in book.pages:
        width, height = page.mediabox.upper_right
        points = operands([page], "m", "l") | {matrix[4:] for matrix in operands([page], "Tm")}
        assert not operands([page], "cm") - {(1, 0, 0, 1, 0, 0)}
        places += [min(x, y, width - x, height - y) for x, y in points]
    assert 36 <= min(places) < 40


def test_a_colour_puzzle_has_a_key_and_the_rules_explain_it(book):
    texts = [page.extract_text() for page in book.pages]
    assert sum("inks background" in " ".join(text.split()) for text in texts) == 1
    assert any("swatch" in text for text in texts)


def test_a_puzzle_whose_type_cannot_hold_is_named_with_a_trim_that_will_do():
    large = Puzzle.from_grid(["#" * 40] * 40)
    reader, warnings = printed([large, BLOCK])
    (warning,) = (text for text in warnings if "clues of" in text)
    least = min(operands(reader.pages, "Tf"))[0]
    assert warning.startswith(f"puzzle 1: as puzzle 2 it has clues of {int(least * 10) / 10} pt")
    reader, _ = printed([large], warning.split("trim of ")[1].split()[0])
    assert min(operands(reader.pages, "Tf")) == (7,)


@pytest.mark.parametrize(
    ("puzzles", "paper", "expected"),
    [
        ([BLOCK] * 20, "a4", None),
        ([BLOCK] * 20, "letter", None),
        ([BLOCK], "a4", "6 pages, and KDP takes no fewer than 24"),
        ([BLOCK] * 40, "9x12in", "8.5x11.69in"),
        ([BLOCK] * 20 + [FLAG], "a4", "every page will be printed at the colour price"),
    ],
)
def test_what_a_printer_would_refuse_or_charge_for_is_said_once(puzzles, paper, expected):
    warnings = [text for text in printed(puzzles, paper)[1] if not text.startswith("puzzle")]
    assert [expected in text for text in warnings] == [True] * bool(expected)


def test_the_command_warns_once_and_every_record_has_the_warning(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.json").write_text(dumps(replace(BLOCK, author="猫"), "json"), "utf-8")
    options = ["-o", str(tmp_path / "book.pdf"), "--book", "--title", "雪", "--json"]
    result = CliRunner().invoke(main, ["print", *map(str, tmp_path.glob("*.json")), *options])
    assert [result.stderr.count(words) for words in ("雪", "猫", "fewer than 24")] == [1, 1, 1]
    assert all("24" in json.loads(line)["warnings"][-1] for line in result.stdout.splitlines())


@pytest.mark.parametrize(
    ("title", "fits", "lines"),
    [
        ("1. hippopotamus", "hippopotamus", ["1.", "hippopotamus"]),
        ("jack-o-lantern", "jack-o-lan", ["jack-o-", "lantern"]),
        ("one two three four", "one two th", ["one two", "three four"]),
        ("one two three four five", "one two th", ["one two", "three…"]),
    ],
)
def test_titles_break_between_words_or_at_a_hyphen(title, fits, lines):
    assert wrapped(title, text_width(fits, 8), 8, 2) == lines


def test_a_long_word_widens_its_answer():
    reader, _ = printed([replace(GIVEN, title="Supercalifragilistically")] * 9)
    assert (
        "".join(page.extract_text() for page in reader.pages).count("Supercalifragilistically") == 9
    )


@pytest.mark.parametrize(
    "title", ["Kreuzworträtselalternativen für alle", "A very long title " * 5]
)
def test_the_title_page_shrinks_its_type_to_keep_every_word(title):
    reader, _ = printed([GIVEN], "5x8in", title=title)
    assert reader.pages[0].extract_text().split()[:-2] == title.split()


def test_no_ink_is_past_240_percent():
    inks = {"a": "#000050", "b": "#400000", "c": "#ff0000"}
    reader, _ = printed([Puzzle.from_grid(["abc"], palette=inks)])
    totals = sorted(map(sum, operands(reader.pages, "k", "K")))
    assert totals[0] == 2 and 2.35 < totals[1] <= totals[2] <= 2.4


@pytest.mark.parametrize(
    ("inches", "pages", "words"),
    [
        ((4, 6), 828, None),
        ((3.95, 6), 24, "under the smallest"),
        ((5, 5), 24, "under the smallest"),
        ((6, 9), 830, "no more than 828"),
        ((8.5, 11), 590, None),
        ((8.5, 11), 592, "no more than 590"),
    ],
)
def test_the_limits_of_a_trim_and_of_its_pages(inches, pages, words):
    said = list(press.objections(72 * inches[0], 72 * inches[1], pages))
    assert [words in text for text in said] == [True] * bool(words)


@pytest.mark.parametrize(
    ("isbn", "is_sound"),
    [("978-3-16-148410-0", True), ("ISBN 0-8044-2957-X", True), ("978-3-16-148411-0", False)],
)
def test_the_isbn_is_printed_and_a_slip_in_it_is_warned_of(isbn, is_sound):
    reader, warnings = printed([GIVEN], isbn=isbn)
    assert f"ISBN {isbn.removeprefix('ISBN ')}" in reader.pages[1].extract_text()
    assert any("ISBN" in text for text in warnings) != is_sound


def test_an_introduction_is_printed_whole():
    words = [f"word{number}" for number in range(1500)]
    reader, _ = printed([GIVEN], intro=" ".join(words[:1200]) + "\n\n" + "\n".join(words[1200:]))
    text = " ".join(page.extract_text() for page in reader.pages)
    assert [word for word in text.split() if word.startswith("word")] == words
