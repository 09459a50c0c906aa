"""A puzzle goes to another browser, by a link or as one file, and spoils nothing on the way."""

import base64
import json
import re
import zlib

import pytest
from pypdf import PdfReader
from visitor import Visitor, expect

import nonosolve
from nonosolve import Puzzle

PALETTE = {"r": "#d6403a", "b": "#2f6fce"}
MARKUP = "</script><img src=x onerror=alert(1)>"
FLAG = Puzzle.from_grid(["rrb", "b.."], palette=PALETTE, title=f"Flag {MARKUP}", author=MARKUP)
STEPS = Puzzle.from_grid(["#.", "##"], givens=["?.", "??"], title="Steps")


def fragment(data, version=1):
    """Version 1 of the link, written independently of the page."""
    packed = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    return f"#play={version}.{packed}"


LINK = fragment(json.dumps({"rows": [[1], [2]], "columns": [[2], [1]], "title": "Steps"}).encode())


def win(user, puzzle):
    for y, row in enumerate(puzzle.goal):
        for x, cell in enumerate(row):
            if cell != ".":
                user.canvas.press(str(list(puzzle.palette or "#").index(cell) + 1))
                user.click(y, x)
    user.sees("Solved")
    expect(user.page.locator(".verdict:visible")).to_contain_text(puzzle.title)


def designed(visit, tmp_path, **device):
    nonosolve.dump(FLAG, tmp_path / "flag.json")
    user = visit(**device)
    user.open(tmp_path / "flag.json")
    user.sees("One solution")
    return user


@pytest.fixture
def from_disk(browser):
    context, requests, errors = browser.new_context(offline=True), [], []

    def start(path):
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        return Visitor(page)

    yield start
    context.close()
    assert not errors
    assert all(url.startswith("data:") or url.endswith(".html") for url in requests)


def test_a_link_hides_its_title_until_the_win_and_resumes_its_game(visit, tmp_path):
    sender = designed(visit, tmp_path, permissions=["clipboard-read", "clipboard-write"])
    sender.press("Share")
    expect(sender.page.locator("#toast")).to_contain_text("link is copied")
    link = sender.page.evaluate("navigator.clipboard.readText()")
    held = json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("=1.")[1] + "==")))
    assert "goal" not in held
    friend = visit()
    friend.page.goto(link)
    friend.sees("Mystery picture")
    friend.click(1, 2, button="right")
    friend.page.goto(link)
    friend.reload()
    expect(friend.shelf().first).to_contain_text("Mystery picture")
    assert "Flag" not in friend.page.locator("body").inner_text()
    friend.press("Close")
    assert friend.grid("solve") == ["???", "??."]
    win(friend, FLAG)


def test_without_a_clipboard_the_link_is_shown(visit):
    user = visit("solve")
    user.page.evaluate("delete Navigator.prototype.clipboard")
    user.press("Share")
    expect(user.page.locator("#link")).to_have_value(re.compile(r"/#play=1\.[\w-]+$"))


def test_a_bad_link_says_why_and_harms_nothing(visit, url):
    user = visit("solve")
    user.click(0, 0)
    before = user.shelved("solve")
    for bad, said in [
        (LINK[:-3], "damaged"),
        (fragment(b"0" * 10**7), "past the limit"),
        (LINK[:30] + "A" + LINK[30:], "damaged"),
        (LINK.replace("=1.", "=2."), "newer"),
        (fragment(b"null"), "damaged"),
        (fragment(b'{"rows": [[-1]], "columns": [[1]]}'), "negative"),
        (LINK + "A" * 100_000, "past the limit"),
        (fragment(json.dumps({"rows": [[]] * 201, "columns": [[]]}).encode()), "200 cells"),
    ]:
        user.page.goto(f"{url}/{bad}")
        expect(user.page.locator("#bad-link")).to_contain_text(said)
    assert user.shelved("solve") == before and user.page.url.endswith(bad)
    user.page.goto(f"{url}/{LINK}")
    user.sees("Mystery picture")
    win(user, STEPS)


def test_a_links_credits_are_cut_to_a_length_that_can_be_shown(visit, url):
    user, puzzle = visit(), {"rows": [[1]], "columns": [[1]], "author": "W" * 100_000}
    user.page.goto(f"{url}/{fragment(json.dumps(puzzle).encode())}")
    user.sees("Mystery picture")
    assert user.page.locator("#solve-verdict").inner_text().count("W") == 1000


def test_designs_page_is_played_from_disk(visit, from_disk, tmp_path):
    sender = designed(visit, tmp_path)
    (page,) = PdfReader(sender.download("pdf-without-answer").path()).pages
    assert "Flag" not in page.extract_text()
    file = sender.download("html")
    file.save_as(path := tmp_path / file.suggested_filename)
    assert path.name == "puzzle.html" and path.stat().st_size < 150_000
    assert b"Flag" not in path.read_bytes()
    user = from_disk(path)
    user.sees("Nonogram")
    expect(user.page.locator("#credits")).to_have_text(f"by {MARKUP}")
    assert "Flag" not in user.page.locator("body").inner_text()
    win(user, FLAG)
    user.reload()
    user.sees("Solved")


def test_a_page_holds_no_answer(tmp_path):
    nonosolve.print_puzzles([FLAG, STEPS], path := tmp_path / "play.html")
    held = json.loads(base64.b64decode(re.search(r'id="puzzles">(.*?)<', path.read_text())[1]))
    clues = {"rows", "columns", "key", "formerKey", "storedAs", "title", "background", "grade"}
    assert [set(puzzle) - clues for puzzle in held] == [{"author", "palette"}, {"givens"}]
    assert held[1]["key"] == "c66d60c926a98c910a60"  # players' progress is under it


def test_several_puzzles_have_a_list_and_two_tabs_agree(from_disk, tmp_path):
    nonosolve.print_puzzles([STEPS, FLAG], path := tmp_path / "play.html", title=MARKUP)
    other, user = from_disk(path), from_disk(path)
    expect(user.page.locator("h1")).to_have_text(MARKUP)
    user.click(0, 1)  # a given cell
    win(user, STEPS)
    other.sees("Solved")
    user.press("Next puzzle")
    user.reload()
    user.sees("Puzzle 2")
    expect(user.page.locator("#list li")).to_have_text(
        ["1. Steps2×2 · easy · ✓ won", "Puzzle 23×2 · in colour · easy"]
    )


def test_a_sandboxed_frame_plays_without_storage(from_disk, tmp_path):
    nonosolve.print_puzzles(Puzzle([[1]], [[1]], title="Dot"), tmp_path / "play.html")
    frame = '<iframe sandbox="allow-scripts" src="play.html" width="900" height="600"></iframe>'
    (tmp_path / "site.html").write_text(frame)
    inner = from_disk(tmp_path / "site.html").page.frame_locator("iframe")
    inner.locator("canvas[data-cell]").press("Space")
    expect(inner.locator("#verdict")).to_contain_text("Dot")
    expect(inner.locator("#toast")).to_contain_text("a reload loses it")


def test_an_unproved_puzzle_gets_no_page(tmp_path):
    with pytest.raises(nonosolve.UnprovedError):
        nonosolve.print_puzzles(Puzzle([[1], [1]], [[1], [1]]), tmp_path / "play.html")


def test_clues_alone_are_played_if_the_person_wishes(visit, tmp_path):
    nonosolve.dump(Puzzle(STEPS.rows, STEPS.columns, title="Steps"), tmp_path / "steps.non")
    user = visit()
    user.open(tmp_path / "steps.non")
    user.press("Play it")
    user.sees("Mystery picture")
    assert (user.grid("solve"), user.shelved("design")) == (["??", "??"], [])
