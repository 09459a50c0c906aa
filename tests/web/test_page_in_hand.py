"""What the page tells a player, how it takes a pointer or a finger, and its files."""

import pytest
from visitor import expect

import nonosolve
from nonosolve import Puzzle

KEY = "rows\n3 1\n1\n1 3\ncolumns\n1 1\n1\n3\n1\n1 1\n"
WEDGE = Puzzle.from_grid(["#" * (40 - y) + "." * y for y in range(40)], title="Wedge")


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def text(user):
    return user.page.locator(".verdict:visible p")


def test_a_typo_is_named_on_loading_and_corrected_with_one_click(visit):
    user = visit("solve")
    user.paste(KEY.replace("3 1\n", "8 1\n"))
    expect(text(user)).to_contain_text("Row 1 reads 8 1, and may be meant to be 3 1")
    user.press("Correct row 1")
    user.sees("Untitled")
    user.paste(KEY.replace("1\n1 3", "l\n1 3"))
    expect(user.page.locator("#paste-dialog .error")).to_have_text(
        "Line 3: 'l' is not a whole number (row 2)."
    )


def test_several_solutions_are_said_and_a_win_needs_no_network(visit):
    user = visit("solve")
    user.paste("rows\n1\n1\ncolumns\n1\n1\n")
    expect(text(user)).to_contain_text("several solutions")
    user.page.context.set_offline(True)
    user.click(0, 1)
    user.click(1, 0)
    user.sees("Solved")
    expect(text(user)).to_contain_text("one of several")


def test_a_guess_is_shown_without_flags_and_can_be_swapped(visit):
    user = visit("solve")
    user.paste(KEY.replace("rows\n", "").replace("columns", ""))
    expect(user.page.locator("#note")).to_contain_text("read as the rows.")
    user.press("Swap rows and columns")
    assert user.grid("solve") == ["???"] * 5
    expect(user.page.locator("#note")).to_contain_text("You have swapped the rows and")
    expect(user.page.locator("#note")).not_to_contain_text("read as the rows")
    expect(user.page.locator("#note")).to_be_in_viewport()


def test_mistakes_are_named_and_outlast_the_mending_of_one(visit):
    user = visit("solve")
    user.paste(KEY)
    user.sees("Untitled")
    user.drag((1, 0), (1, 1))
    user.press("Check")
    expect(text(user)).to_contain_text("row 2, column 1; row 2, column 2")
    user.click(1, 0)
    expect(text(user)).to_contain_text("Look at row 2, column 2.")


def test_a_drag_keeps_to_its_line_and_to_cells_like_its_first(visit):
    user = visit("solve")
    user.paste(KEY)
    user.sees("Untitled")
    user.click(0, 3, button="right")
    user.drag((0, 0), (1, 4))
    assert user.grid("solve") == ["###.#", "?????", "?????"]


def test_nothing_moves_while_verdicts_and_clues_change(visit):
    user = visit()
    boxes = "[...document.querySelectorAll('#clear, #height, #download')].map(e => e.offsetTop)"
    before = user.page.evaluate(boxes), user.geometry(), user.canvas.bounding_box()
    for cell in ((0, 0), (0, 2), (0, 4), (0, 6), (0, 8), (3, 3), (4, 5)):
        user.click(*cell)
        assert (user.page.evaluate(boxes), user.geometry(), user.canvas.bounding_box()) == before
    user.sees("More than one solution")
    for button, heading in (("Repair", "Proposed repair"), ("Accept", "One solution")):
        user.page.get_by_label("Title").press_sequentially("ab")
        user.press(button)
        user.sees(heading)
        assert user.page.evaluate(boxes) == before[0]


def test_a_zoomed_grid_keeps_its_clues_in_view_and_a_hint_scrolls_to_its_line(visit):
    user = visit("solve")
    user.paste(nonosolve.dumps(WEDGE))
    user.sees("Wedge")
    fitted = user.geometry()[0]
    for _ in range(4):
        user.press("Zoom in")
    scroller = user.page.locator(".scroller:visible")
    scroller.evaluate("s => s.scrollTo(1e5, 1e5)")
    assert user.geometry()[1] < 0
    inked = "c => c.getContext('2d').getImageData(0, 0, 30, c.height).data.some((v, i) => i % 4 == 3 && v)"
    assert user.canvas.evaluate(inked)
    user.press("Where to look")
    user.sees("Next step")
    assert 0 in scroller.evaluate("s => [s.scrollTop, s.scrollLeft]")
    user.paste(nonosolve.dumps(Puzzle.from_grid(["#" * 200] * 200, title="Vast")))
    user.sees("Vast")
    assert user.geometry()[0] < fitted
    assert scroller.evaluate(
        "s => s.scrollHeight <= s.clientHeight && s.scrollWidth <= s.clientWidth"
    )


@pytest.mark.parametrize("size", [(360, 640), (375, 553), (320, 568)])
def test_the_board_and_its_answer_share_a_phones_screen(visit, size):
    user = visit("solve", **phone(*size))
    user.page.get_by_role("button", name="Hint").tap()
    user.sees("Next step")
    assert user.page.evaluate("scrollY") == 0
    for part in (user.canvas, text(user), user.page.locator("#apply")):
        expect(part).to_be_in_viewport(ratio=0.99)
    for mode in ("Solve", "Design"):
        user.page.get_by_role("link", name=mode).tap()
        user.geometry()
        assert user.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_fingers_pinch_scroll_and_tap(visit):
    user = visit("solve", **phone(360, 640))
    device, box = user.page.context.new_cdp_session(user.page), user.canvas.bounding_box()

    def at(*cell):
        return {axis: box[axis] + offset for axis, offset in user.centre(*cell).items()}

    def touch(*frames):
        for number, points in enumerate([*frames, []]):
            grows = number == 0 or len(points) > len(frames[number - 1])
            kind = "touchStart" if grows else "touchMove" if points else "touchEnd"
            fingers = [point | {"id": finger} for finger, point in enumerate(points)]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch([at(0, 0)], [at(0, 1)], [at(0, 3)])
    user.page.get_by_role("button", name="Cross").tap()
    touch([at(1, 0)])
    marks, cell = user.grid("solve"), user.geometry()[0]
    assert (marks[0][:4], marks[1][0]) == ("####", ".")
    touch([at(2, 2)], [at(2, 2), at(3, 3)], [at(1, 1), at(4, 4)])
    assert (user.grid("solve"), user.geometry()[0] > 2 * cell) == (marks, True)
    user.page.get_by_role("button", name="Move").tap()
    for _ in range(4):
        touch(*[[{"x": 200, "y": y}] for y in range(330, 110, -20)])
    assert (user.grid("solve"), user.page.evaluate("scrollY") > 0) == (marks, True)


def test_a_download_keeps_its_letters_warns_and_reopens(visit, tmp_path):
    user = visit()
    user.drag((0, 0), (0, 4))
    user.page.get_by_label("Title").fill("Café 猫")
    assert user.download("pdf").suggested_filename == "café-猫.pdf"
    expect(user.page.locator("#toast")).to_contain_text("the font has no")
    user.download("mk")
    expect(user.page.locator("#toast")).to_contain_text("no room for the title or the picture")
    user.download("png").save_as(tmp_path / "own.png")
    picture = user.grid("design")
    user.press("Clear")
    user.open(tmp_path / "own.png")
    expect(user.page.get_by_label("Title")).to_have_value("Café 猫")
    assert user.grid("design") == picture


def test_a_bad_puzzle_does_not_block_its_collection_and_the_limit_is_the_services(visit, tmp_path):
    user = visit("solve")
    (tmp_path / "two.nonpack").write_text("width x\n====\n" + nonosolve.dumps(WEDGE))
    user.open(tmp_path / "two.nonpack")
    expect(user.page.locator("#unread")).to_contain_text("1 puzzle could not be read")
    user.page.get_by_role("button", name="Open", exact=True).click()
    user.sees("Wedge")
    (tmp_path / "big.txt").write_bytes(bytes(12 * 2**20))
    user.open(tmp_path / "big.txt")
    expect(user.page.locator("#toast")).to_contain_text("limit of 11.9 MB")


def test_a_colour_is_edited_or_removed_and_the_picture_shifted(visit):
    user = visit()
    user.click(0, 0)
    user.press("Colour 2")
    user.click(0, 1)
    user.page.get_by_label("Edit this colour").fill("#123456")
    user.press("Shift down")
    assert user.pixel(1, 1) == (0x12, 0x34, 0x56)
    user.press("Shift left")
    expect(user.page.locator("#toast")).to_contain_text("at that edge")
    user.press("Remove this colour")
    assert user.grid("design")[:2] == ["." * 10, "k" + "." * 9]


def test_when_several_corrections_fit_all_are_listed(visit):
    broken = Puzzle([[1], [1], [1]], [[2], [1], [1]])
    found = nonosolve.repair(broken)
    user = visit("solve")
    user.paste(nonosolve.dumps(broken, "typed"))
    expect(text(user)).to_contain_text("cannot tell which")
    choices = user.page.locator("#choices button")
    expect(choices).to_have_count(len(found.fixes + found.miscounts))
    choices.filter(has_text="Correct").last.click()
    user.sees("Untitled")


def test_no_label_spills_out_of_its_button(visit):
    spilt = "all => all.filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent)"
    for device in ({}, phone(320, 568)):
        assert visit(**device).page.locator("button:visible").evaluate_all(spilt) == []
