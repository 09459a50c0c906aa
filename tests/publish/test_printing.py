"""`print_puzzles` and `nonosolve print`."""

import io
import json
import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image
from pypdf import PdfReader

from nonosolve import NonogramError, Puzzle, load
from nonosolve.cli import main
from nonosolve.publish import printing
from nonosolve.publish.printing import print_puzzles

ROOT = Path(__file__).parents[2]
HEART, ANCHOR, CASTLE, AMBIGUOUS, IMPOSSIBLE = (
    ROOT / "puzzles" / f"{name}.non"
    for name in ("heart", "anchor", "castle", "faulty/ambiguous", "faulty/impossible")
)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages(path="out.pdf"):
    return [page.extract_text() for page in PdfReader(path).pages]


def run(*arguments):
    return CliRunner().invoke(main, ["print", "--workers", "1", *map(str, arguments)])


def test_a_book_has_a_title_page_and_answers_at_the_back(capsys):
    result = print_puzzles(map(load, [CASTLE, HEART]), "out.pdf", title="Книга")
    assert (result.status, result.output, result.warnings) == ("printed", "out.pdf", ())
    cover, first, second, key = pages()
    assert "Книга" in cover and "1. Castle" in first and "2. Heart" in second
    assert re.search(r"Answers\s+1. Castle\s+2. Heart", key)
    assert result.pages == 4
    assert [mark.title for mark in PdfReader("out.pdf").outline][-1] == "Answers"
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("order", "names"),
    [
        ("input", ["Anchor", "Castle", "Heart"]),
        ("size", ["Heart", "Anchor", "Castle"]),
        ("difficulty", ["Heart", "Castle", "Anchor"]),
    ],
)
def test_order(order, names):
    print_puzzles(map(load, [ANCHOR, CASTLE, HEART]), "out.pdf", order=order, answers=False)
    assert re.findall(r"\d\. (\w+)", "\n".join(pages())) == names


@pytest.mark.parametrize(
    ("source", "keywords", "cause"),
    [
        (AMBIGUOUS, {}, "more than one solution"),
        (IMPOSSIBLE, {}, "no solution"),
        (ANCHOR, {"time_limit": 0}, "time"),
    ],
)
def test_an_unproved_puzzle_is_refused_unless_allowed(source, keywords, cause):
    Path("out.pdf").write_text("earlier")
    with pytest.raises(NonogramError, match=f"not proved unique: .*{cause}"):
        print_puzzles(load(source), "out.pdf", **keywords)
    assert Path("out.pdf").read_text() == "earlier"
    result = print_puzzles(load(source), "out.pdf", allow_unproved=True, **keywords)
    assert cause in result.warnings[0]
    assert len(pages()) == (1 if source == IMPOSSIBLE else 2)


def test_the_answer_comes_from_the_clues_and_not_from_a_wrong_goal():
    heart = load(HEART)
    print_puzzles(heart, "right.pdf")
    result = print_puzzles(replace(heart, goal=["#" * 9] * 9), "wrong.pdf")
    assert Path("wrong.pdf").read_bytes() == Path("right.pdf").read_bytes()
    assert "goal picture does not fit" in result.warnings[0]


@pytest.mark.parametrize(
    ("puzzle", "warning"),
    [
        (Puzzle.from_grid(["#" * 90] * 90), "too small to write in"),
        (Puzzle.from_grid(["#"], title="雪"), "the font has no '雪'"),
        (Puzzle.from_grid(["ab"], palette={"a": "#c00", "b": "#c40404"}), "hard to tell apart"),
    ],
)
def test_warnings_name_their_puzzle(puzzle, warning):
    (found,) = print_puzzles([puzzle, load(HEART)], "out.pdf", order="size").warnings
    assert found.startswith("puzzle 1: ") and warning in found


def test_a_picture_is_blank_unless_solved():
    def darkness(**keywords):
        print_puzzles(load(HEART), "out.PNG", **keywords)
        with Image.open("out.PNG") as image:
            return image.convert("L").histogram()[0] / (image.width * image.height)

    assert darkness() < 0.1 < 0.25 < darkness(solved=True)


@pytest.mark.parametrize(
    ("count", "path", "keywords", "message"),
    [
        (1, "out.txt", {}, "must end in"),
        (2, "out.svg", {}, "holds one puzzle"),
        (0, "out.pdf", {}, "no puzzle"),
        (1, "out.pdf", {"paper": "a9"}, "paper"),
        (1, "out.pdf", {"order": "random"}, "order"),
        (1, "missing/out.pdf", {}, "cannot write"),
    ],
)
def test_bad_requests_write_nothing(count, path, keywords, message):
    with pytest.raises(NonogramError, match=message):
        print_puzzles([load(HEART)] * count, path, **keywords)
    assert not list(Path().iterdir())


def test_the_command_leaves_out_bad_puzzles_and_prints_the_rest():
    Path("broken.non").write_text("width x")
    result = run(AMBIGUOUS, "broken.non", HEART, "-o", "out.pdf", "--json")
    refused, broken, printed = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert refused.keys() == broken.keys() == printed.keys() | {"message", "kind", "cause"}
    assert (refused["status"], refused["output"], broken["status"]) == ("error", None, "error")
    assert "--allow-unproved" in refused["message"]
    assert printed.pop("seconds") >= 0
    assert printed == {
        "source": str(HEART),
        "puzzle": 1,
        "status": "printed",
        "output": "out.pdf",
        "warnings": [],
        "note": None,
        "notes": [],
        "proved_by": ["kernel"],
    }
    assert "Heart" in pages()[0] and "Whale" not in "".join(pages())


def test_the_command_writes_nothing_when_everything_is_refused():
    result = run(AMBIGUOUS, "-o", "out.pdf")
    assert (result.exit_code, result.stdout) == (2, "")
    assert not list(Path().iterdir())


def test_the_command_warns_on_standard_error():
    result = run(AMBIGUOUS, "-o", "out.pdf", "--allow-unproved")
    assert (result.exit_code, result.stdout) == (0, "out.pdf: printed 1 puzzle on 2 pages\n")
    assert result.stderr.startswith("warning: ")
    assert "one of several answers" in pages()[1]


def test_a_failed_write_is_an_error_for_each_puzzle():
    result = run(HEART, "-o", "missing/out.pdf", "--json")
    assert result.exit_code == 2
    assert "cannot write" in json.loads(result.stdout)["message"]


def test_the_command_does_not_replace_its_input():
    shutil.copy(HEART, "heart.png")
    result = run("heart.png", "--format", "non", "-o", "heart.png")
    assert result.exit_code == 2 and "--force" in result.stderr
    assert Path("heart.png").read_bytes() == HEART.read_bytes()


def test_the_examples_in_the_reference_run():
    shutil.copytree(ROOT / "puzzles", "puzzles")
    text = (ROOT / "docs" / "printing.md").read_text(encoding="utf-8")
    examples = re.findall(r"^nonosolve print (.*)", text, re.MULTILINE)
    assert examples
    for example in examples:
        words = shlex.split(example)
        arguments = [path for word in words for path in sorted(Path().glob(word)) or [word]]
        assert run(*arguments).exit_code == 0
        assert Path(words[words.index("-o") + 1]).stat().st_size > 1000
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert "Cat" in pages("two.pdf")[1]


@pytest.mark.parametrize("name", ["out.pdf", "out.svg", "out.png"])
def test_what_could_not_be_read_is_refused_before_any_proof(monkeypatch, name):
    monkeypatch.setattr(printing, "prove", None)
    with pytest.raises(NonogramError, match="past the limit of 100,000"):
        print_puzzles(Puzzle.from_grid(["#." * 200, ".#" * 200] * 200), name)


def test_a_warning_comes_before_the_work(cli, saved, monkeypatch):
    def interrupted(*_, **__):
        raise NonogramError("interrupted")

    monkeypatch.setattr(printing, "prove", interrupted)
    name = saved("p.non", Puzzle.from_grid(["#" * 90] * 90))
    result = cli("print", name, "-o", "out.pdf", "--workers", 1)
    assert "too small to write in" in result.stderr and "interrupted" in result.stderr


def test_the_function_can_leave_out_and_write_to_a_stream():
    stream = io.BytesIO()
    result = print_puzzles(map(load, [AMBIGUOUS, HEART]), stream, leave_out=True)
    assert "Heart" in pages(stream)[0] and result.warnings[0].startswith("puzzle 1: not proved")
