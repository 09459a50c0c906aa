"""The page draws its reasons, and gives no misleading sign."""

import json

import pytest
from PIL import Image
from support import SAMPLES, puzzle
from visitor import Visitor, expect

import nonosolve
from nonosolve import Puzzle

HEART = nonosolve.load(SAMPLES / "heart.non")
WHAT_IF = "rows\n1 1\n2\ncolumns\n1\n1\n1\n1"
BAR = (112, 72, 232)


def typed(rows, columns):
    lines = (" ".join(map(str, clue)) or "0" for clue in (["rows"], *rows, ["columns"], *columns))
    return "\n".join(lines)


def colours_on(user):
    user.geometry()
    read = """c => { const {data} = c.getContext('2d').getImageData(0, 0, c.width, c.height);
      const found = new Set(); for (let i = 0; i < data.length; i += 4) found.add(`${data.slice(i, i + 3)}`);
      return [...found]; }"""
    return {tuple(map(int, own.split(","))) for own in user.canvas.evaluate(read)}


def test_a_what_if_is_drawn_link_by_link_and_never_cut_off(visit):
    user = visit("solve", viewport={"width": 390, "height": 700})
    user.paste(WHAT_IF)
    user.press("Hint")
    user.sees("This takes a what-if")
    assert BAR not in colours_on(user)
    user.press("Show why")
    user.sees("What if: 1 of 4")
    assert BAR in colours_on(user)
    box = user.page.locator("#solve-verdict")
    assert box.evaluate("own => own.getBoundingClientRect().height + 1 >= own.scrollHeight")
    for _ in range(3):
        user.press("Next")
    expect(box).to_contain_text("But we made it")
    user.press("Mark 1 cell")
    assert user.grid("solve") == ["#???", "????"]


def test_design_shows_where_logic_stalls_and_what_a_repair_reaches(visit, tmp_path):
    nonosolve.dump(Puzzle.from_grid(["#..#", ".##."]), tmp_path / "a.json")
    user = visit()
    user.open(tmp_path / "a.json")
    user.sees("One solution")
    bars = "own => [...own.querySelectorAll('i')].filter(i => getComputedStyle(i).opacity > 0.5).length"
    assert user.pixel(0, 1) != (255, 255, 255)
    assert user.page.locator("#difficulty").evaluate(bars) == 4
    user.press("Repair")
    user.sees("Proposed repair")
    expect(user.page.locator("#design-verdict")).to_contain_text("with no guessing")
    assert user.page.locator("#difficulty").evaluate(bars) == 1


@pytest.mark.parametrize(
    ("rows", "columns", "offer"),
    [
        (HEART.rows, (*HEART.columns, (42,)), "Remove column 10"),
        (HEART.rows[:5] + HEART.rows[6:], HEART.columns, "Add row 6"),
    ],
)
def test_a_line_too_many_or_too_few_is_offered_first(visit, rows, columns, offer):
    user = visit("solve")
    user.paste(typed(rows, columns))
    user.sees("These clues have no solution")
    first = user.page.locator("#choices button, #apply:visible").first
    expect(first).to_contain_text(offer)
    first.click()
    assert [len(grid := user.grid("solve")), len(grid[0])] == [9, 9]


def test_marks_survive_a_typo_and_a_row_corrected_at_once(visit):
    user = visit("solve")
    user.paste(typed([(2, 3), *HEART.rows[1:6], *HEART.rows[7:]], HEART.columns))
    user.sees("These clues have no solution")
    user.drag((3, 0), (3, 8))
    user.click(7, 4)
    user.press("Edit clues")
    user.page.get_by_role("textbox", name="Clues").fill(typed(HEART.rows, HEART.columns))
    user.page.keyboard.press("Escape")
    user.press("Edit clues")
    user.press("Load")
    user.sees("Untitled")
    assert (user.grid("solve")[3], user.grid("solve")[8]) == ("#" * 9, "????#????")


def test_what_lies_outside_the_grid_is_said_to(visit):
    user = visit()
    user.drag((0, 0), (5, 0))
    user.resize("height", 4)
    user.press("Shift down")
    user.resize("height", 6)
    user.press("Show it all")
    assert "".join(row[0] for row in user.grid("design")) == ".kkkkkk"
    expect(user.page.locator("#cut-note")).to_be_hidden()


def test_clear_shelves_a_drawing_that_another_tab_deleted(visit):
    user = visit()
    user.click(1, 1)
    drawn = user.grid("design")
    user.page.evaluate("localStorage.clear()")
    user.press("Clear")
    assert drawn in user.shelved("design")


def test_a_download_never_hides_a_doubt_or_changes_its_format(visit):
    user = visit()
    user.click(0, 0)
    user.click(1, 1)
    user.sees("More than one solution")
    user.download("pdf-without-answer")
    expect(user.page.locator("#toast")).to_contain_text("more than one solution")
    user.page.get_by_label("Format").select_option("nin")
    user.page.get_by_label("How to repair").select_option("givens")
    user.press("Repair")
    user.press("Accept")
    expect(user.page.get_by_label("Format")).to_have_value("")


def test_a_broken_collection_keeps_its_numbers_and_a_cut_link_shows_no_puzzle(visit, url):
    user, good = visit("solve"), json.dumps(puzzle("1", "1").to_json())
    user.paste("\n".join(['{"rows": [[1]]}', good, '{"columns": [[1]]}', good]))
    expect(user.page.locator("#choice option")).to_have_text(
        ["2. Untitled (1×1)", "4. Untitled (1×1)"]
    )
    expect(user.page.locator("#unread")).to_contain_text('3. line 3: there is no list of "rows"')
    user.page.goto(f"{url}/#play=1.eJyr")
    user.page.reload()
    user.sees("The shared puzzle cannot be opened")
    expect(user.canvas).to_have_count(0)


def test_a_photo_that_is_being_mended_outlasts_a_reload(visit, tmp_path):
    Image.new("RGB", (40, 30), "white").save(tmp_path / "a.png")
    user = visit("solve")
    reading = {"draft": "rows\n?\ncolumns\n1\n", "doubtful": [], "reason": "unsure"}
    user.page.route("**/v1/scan", lambda route: route.fulfill(json=reading))
    user.open(tmp_path / "a.png")
    user.page.wait_for_function("() => sessionStorage['nonosolve-draft-photo']")
    user.reload()
    user.press("Mend the reading")
    expect(user.page.locator("#mend-photo")).to_have_js_property("naturalWidth", 40)


@pytest.fixture
def player(browser, tmp_path):
    context = browser.new_context(viewport={"width": 700, "height": 500})
    context.add_init_script("navigator.storage.persist = async () => (window.asked = true)")

    def start(*puzzles):
        nonosolve.print_puzzles(puzzles, tmp_path / "play.html")
        page = context.new_page()
        page.goto((tmp_path / "play.html").as_uri())
        return Visitor(page)

    yield start
    context.close()


def test_the_player_marks_a_broken_line_and_has_a_way_back(player):
    user = player(HEART, nonosolve.load(SAMPLES / "cat.non"))
    user.drag((0, 0), (0, 3))
    assert user.pixel(0, 6) != user.pixel(7, 6)
    expect(user.page.locator(".position")).to_contain_text("Row 1: 2 2 (cannot fit)")
    expect(user.page.locator("#list li").first).to_contain_text("begun")
    user.press("Start again")
    user.reload()
    assert user.pixel(0, 0) == (255, 255, 255)
    user.press("Bring back my marks")
    assert user.pixel(0, 0) != (255, 255, 255) and not user.page.evaluate("window.asked")
    user.press("Undo")
    user.reload()
    user.press("Bring back my marks")
    assert user.pixel(0, 0) != (255, 255, 255)


def test_progress_follows_a_recoloured_puzzle_and_the_keys_follow_next(player):
    user = player(Puzzle.from_grid(["rb"]), HEART)
    for column, ink in enumerate("rb"):
        user.canvas.press(str("br".index(ink) + 1))
        user.click(0, column)
    user.sees("Solved")
    user = player(Puzzle.from_grid(["gy"]), HEART)
    user.sees("Solved")
    expect(user.page.locator(".swatch")).to_have_text(["1", "2"])
    user.press("Next puzzle")
    user.page.keyboard.press("Space")
    assert user.pixel(0, 0) != (255, 255, 255)


@pytest.mark.parametrize("size", [(700, 500), (844, 390)])
def test_a_low_window_is_used_for_the_board(player, size):
    user = player(nonosolve.generate(15)[0].puzzle)
    user.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    assert user.geometry()[0] >= 17
    expect(user.heading).to_be_in_viewport()


def test_the_player_uses_an_upright_phone(player):
    user = player(nonosolve.load(SAMPLES / "duck.non"))
    user.page.set_viewport_size({"width": 375, "height": 667})
    user.page.wait_for_timeout(100)
    assert user.geometry()[0] >= 17


@pytest.mark.parametrize("size", [(700, 500), (844, 390), (667, 375)])
def test_solve_fits_the_width_of_a_low_window(visit, size):
    user = visit("solve")
    user.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    user.press("Hint")
    assert user.page.evaluate("document.documentElement.scrollWidth") <= size[0]
