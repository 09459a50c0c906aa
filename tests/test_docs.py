"""The manual's examples really run."""

import doctest
import re
import shlex
import shutil
import textwrap

import pytest
from pypdf import PdfReader
from support import SAMPLES

import nonosolve

ROOT = SAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def shell_lines(page):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    return "".join(blocks).splitlines()


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "puzzles")
    shutil.copytree(ROOT / "docs/pictures", tmp_path / "docs/pictures")
    return tmp_path


def test_the_publishing_guide_ends_in_a_book(cli, checkout):
    for line in shell_lines("docs/publishing.md"):
        program, *arguments = shlex.split(line, comments=True)
        if program == "cp":
            shutil.copy(*arguments)
        else:
            assert program == "nonosolve"
            assert cli(*arguments).exit_code == ("# exits 1" in line), line
    text = " ".join(page.extract_text() for page in PdfReader(checkout / "book.pdf").pages)
    assert all(text.count(title) == 1 for title in ("rabbit", "planet", "balloon"))
    assert text.index("Easy") < text.index("Medium") < text.index("Hard")


def test_the_grading_guide_prints_what_it_shows(cli, checkout):
    page = (ROOT / "docs/grading.md").read_text("utf-8")
    steps = re.findall(r"```sh\nnonosolve (.*)\n```\n\n((?:    .*\n)*)", page)
    assert len(steps) == 3
    for line, shown in steps:
        result = cli(*shlex.split(line))
        assert result.exit_code == 1
        assert result.output.replace("\\", "/").startswith(textwrap.dedent(shown))


def test_the_photo_is_read_as_the_manual_shows(cli, checkout):
    pytest.importorskip("cv2", reason="the extra 'scan' is not installed")
    shutil.copytree(ROOT / "docs/images", checkout / "docs/images")
    (line,) = shell_lines("docs/scanning.md")
    shown = cli(*shlex.split(line)[1:]).stdout
    assert "row 7" in shown
    assert textwrap.indent(shown, "    ") in (ROOT / "docs/scanning.md").read_text("utf-8")


def test_the_readme_commands_run(cli, checkout):
    codes = []
    for line in shell_lines("README.md"):
        if line.startswith("nonosolve"):
            words = shlex.split(line, comments=True)[1:]
            expanded = [sorted(checkout.glob(word)) if "*" in word else [word] for word in words]
            result = cli(*(item for items in expanded for item in items))
            codes.append(result.exit_code)
            assert "--book" not in words or "warning" not in result.stderr
    assert codes == [1, 0, 1, 0, 0, 0, 0]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/site.md", "docs/cpsat.md"])
def test_the_python_examples_run(page, checkout, monkeypatch):
    if page == "docs/library.md":
        pytest.importorskip("cv2", reason="the extra 'scan' is not installed")
        shutil.copytree(ROOT / "docs/images", checkout / "docs/images")
    monkeypatch.chdir(checkout)
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.skipif(not (ROOT / "nonosolve").exists(), reason="some links lead into the source")
def test_every_link_leads_to_a_file():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []


def test_every_function_has_an_entry_in_the_librarys_page():
    page = (ROOT / "docs/library.md").read_text("utf-8")
    functions = [name for name in nonosolve.__all__ if name.islower()]
    assert functions and [name for name in functions if f"`{name}(" not in page] == []


def test_every_link_to_a_section_finds_it():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [
        (page.parent / target if target else page, anchor)
        for page in PAGES
        for target, anchor in re.findall(r"\]\(([\w/.]*)#([^)]+)\)", page.read_text("utf-8"))
    ]
    assert links and [link for link in links if link[1] not in anchors(link[0])] == []
