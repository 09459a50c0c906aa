"""The page's two flows, in a real browser."""

import base64
import io
import re

from PIL import Image, ImageChops, ImageDraw
from visitor import expect

import nonosolve
from nonosolve import Puzzle

PICTURE = ["##.#", "....", "###."]
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}


def draw_ambiguous(user):
    user.drag((0, 0), (0, 3))
    user.click(3, 5)
    user.click(4, 6)
    user.sees("More than one solution")


def test_draw_see_repair_download_and_solve_with_hints(visit):
    user = visit()
    draw_ambiguous(user)
    drawn = user.grid("design")
    red, _, blue = user.pixel(3, 6)
    assert red > blue + 50 and user.pixel(8, 8) == (255, 255, 255)

    user.press("Repair")
    user.sees("Proposed repair")
    assert user.grid("design") == drawn
    user.press("Accept")
    user.sees("One solution")
    expect(user.page.locator("#difficulty")).to_contain_text("Easy")
    user.press("Undo")
    user.sees("More than one solution")
    user.press("Redo")
    user.sees("One solution")

    user.page.get_by_label("Title").fill("Two dots")
    file = user.download("non")
    assert file.suggested_filename == "two-dots.non"
    verdict = nonosolve.uniqueness(nonosolve.load(file.path()))
    picture = [row.replace("k", "#") for row in user.grid("design")]
    assert [list(grid) for grid in verdict.solutions] == [picture]
    assert user.download("pdf").path().read_bytes().startswith(b"%PDF")

    user.press("Play this puzzle")
    for _ in range(40):
        user.press("Hint")
        user.sees(re.compile("Next step|Solved"))
        if user.heading.inner_text() == "Solved":
            break
        user.press("Mark")
    user.sees("Solved")
    assert [row.replace("?", ".") for row in user.grid("solve")] == picture


def test_a_repair_by_givens_reaches_the_player(visit):
    user = visit()
    draw_ambiguous(user)
    drawn = user.grid("design")
    user.page.get_by_label("How to repair").select_option("givens")
    user.press("Repair")
    user.press("Accept")
    user.sees("One solution")
    assert user.grid("design") == drawn
    user.download("json")
    offered = user.page.locator("#format option").all_inner_texts()
    assert offered == [
        "PDF to print",
        "PDF without the answer",
        "Page to play (.html)",
        "JSON (.json)",
        "JSON Lines (.jsonl)",
        "Pattern game id (.txt)",
    ]
    user.press("Play this puzzle")
    start = user.grid("solve")
    user.click(*divmod(re.search("[#.]", "".join(start)).start(), 10))
    assert user.grid("solve") == start


def test_colour_is_drawn_kept_over_a_reload_and_played(visit):
    user = visit()
    user.click(0, 0)
    user.press("Colour 2")
    user.page.get_by_label("Title").fill("Flag")
    user.click(0, 1)
    user.page.get_by_label("Add a colour").fill("#123456")
    user.click(0, 2)
    user.page.reload()
    user.sees("One solution")
    assert user.pixel(0, 2) == (0x12, 0x34, 0x56)
    puzzle = nonosolve.load(user.download("json").path())
    assert puzzle.rows[0] == ((1, "k"), (1, "r"), (1, "a"))
    assert puzzle.title == "Flag"
    user.press("Play this puzzle")
    for key, column in (("3", 2), ("1", 0), ("2", 1)):
        user.canvas.press(key)
        user.click(0, column)
    user.sees("Solved")


def test_a_late_answer_never_overwrites_a_newer_one(visit):
    user = visit()
    # The first verdict is held back, and ignores being aborted, until it is let go.
    user.page.evaluate("""() => {
      const real = fetch;
      window.held = new Promise((arrived) => {
        window.fetch = async (path, { signal, ...options }) => {
          window.fetch = real;
          const answer = await (await real(path, options)).json();
          await new Promise((resume) => arrived({ resume }));
          return { ok: true, json: async () => answer };
        };
      });
    }""")
    user.click(0, 0)
    user.page.evaluate("held.then(() => true)")
    user.click(1, 1)
    user.sees("More than one solution")
    user.page.evaluate("held.then(({ resume }) => resume())")
    user.geometry()
    assert user.heading.inner_text() == "More than one solution"


def test_a_large_grid_fits_and_a_fast_stroke_leaves_no_gap(visit):
    user = visit(viewport={"width": 1440, "height": 900})
    for side in ("width", "height"):
        user.page.locator(f"#{side}").fill("60")
        user.page.locator(f"#{side}").press("Enter")
    user.drag((59, 0), (59, 59))
    user.sees("One solution")
    assert user.grid("design")[59] == "k" * 60
    assert user.page.locator(".scroller:visible").evaluate("s => s.scrollHeight <= s.clientHeight")
    user.page.keyboard.press("Control+z")
    user.sees("Draw something")


def test_repainting_a_few_lines_looks_like_repainting_all(visit):
    user = visit("solve", device_scale_factor=1.5)
    user.page.get_by_label("Sample").select_option(label="Toadstool, 15×15, in colour")
    user.drag((14, 0), (14, 14))
    user.click(0, 0)
    user.click(0, 0, button="right")
    user.geometry()
    patched = user.canvas.evaluate("canvas => canvas.toDataURL()")
    user.page.reload()
    user.sees("Toadstool")
    user.geometry()
    whole = user.canvas.evaluate("canvas => canvas.toDataURL()")
    images = [Image.open(io.BytesIO(base64.b64decode(u.split(",")[1]))) for u in (patched, whole)]
    assert max(high for _, high in ImageChops.difference(*images).getextrema()) < 32


def test_a_dropped_file_is_opened_and_its_title_is_only_text(visit):
    user = visit("solve")
    title = "<img src=x onerror=alert(1)>"
    text = nonosolve.dumps([Puzzle.from_grid(["#"]), Puzzle.from_grid(PICTURE, title=title)], "xml")
    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "two.xml"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    user.page.evaluate(drop, text)
    user.page.locator("#choice").select_option(index=1)
    user.page.get_by_role("button", name="Open", exact=True).click()
    user.sees(title)


def test_images_and_bare_clues_become_drawings(visit, tmp_path):
    user = visit()
    image = Image.new("RGB", (200, 100), "white")
    ImageDraw.Draw(image).ellipse((10, 10, 190, 90), fill="red")
    image.save(tmp_path / "oval.jpg")
    user.open(tmp_path / "oval.jpg")
    user.page.get_by_label("Colours").fill("2")
    user.press("Make")
    user.sees("One solution")
    red, green, _ = user.pixel(6, 12)
    assert red > 200 > 50 > green

    nonosolve.dump(Puzzle.from_grid(PICTURE), tmp_path / "clues.mk")
    user.open(tmp_path / "clues.mk")
    user.press("See the answer")
    expect(user.page.locator("#width")).to_have_value("4")
    assert user.grid("design") == [row.replace("#", "k") for row in PICTURE]

    (tmp_path / "bad.non").write_text("width 2\nheight two\n")
    user.open(tmp_path / "bad.non")
    expect(user.page.locator("#toast")).to_contain_text("bad.non")


def test_a_picture_beside_mistyped_clues_is_opened_with_a_warning(visit, tmp_path):
    user = visit()
    mistyped = Puzzle([[2], [], [3]], Puzzle.from_grid(PICTURE).columns, goal=PICTURE)
    nonosolve.dump(mistyped, tmp_path / "typo.non")
    user.open(tmp_path / "typo.non")
    expect(user.page.locator("#toast")).to_contain_text("does not fit its clues")
    assert user.grid("design") == [row.replace("#", "k") for row in PICTURE]
    user.click(1, 0)
    expect(user.page.locator("#toast")).to_be_hidden()


def test_undecided_cells_stay_light_on_a_dark_background(visit):
    user = visit("solve")
    user.click(0, 0)
    night = Puzzle.from_grid(["y."], palette={"y": "#ffdd00"}, background="#101030", title="Night")
    user.paste(nonosolve.dumps(night, "json"))
    user.sees("Night")
    assert min(user.pixel(0, 1)) > 150
    expect(user.page.locator(".position:visible")).to_contain_text("Row 1: 1y")
    user.click(0, 0)
    user.sees("Solved")
    assert user.pixel(0, 1) == (0x10, 0x10, 0x30)


def test_pasted_clues_are_played_with_the_keyboard(visit):
    user = visit("solve")
    user.paste('{"rows": [[-1]], "columns": [[1]]}')
    expect(user.page.locator("#paste-dialog .error")).to_contain_text("negative")
    user.press("Cancel")
    user.paste(user.page.locator("#clue-text").get_attribute("placeholder"))
    user.sees("Untitled")
    user.geometry()
    for key in ("Space", "Shift+ArrowRight", "ArrowRight", "x", "ArrowDown", "Space"):
        user.canvas.press(key)
    assert user.grid("solve") == ["##.?", "??#?", "????"]
    user.press("Check")
    user.sees("There is a mistake")
    user.press("Undo 1 mark")
    user.press("Check")
    user.sees("No mistakes so far")
    user.press("Where to look")
    user.sees("Next step")
    expect(user.page.locator("#apply")).to_be_hidden()
    user.click(1, 0, button="right")
    user.press("Solution")
    user.sees("A solution")
    assert user.grid("solve") == PICTURE
    user.page.keyboard.press("Control+z")
    assert user.grid("solve") == ["##.?", ".???", "????"]


def test_any_solution_wins_and_impossible_clues_say_so(visit):
    user = visit("solve")
    user.paste(nonosolve.dumps(Puzzle.from_grid(["#.", ".#"], title="Either"), "json"))
    user.sees("Either")
    user.click(0, 1)
    user.click(1, 0)
    user.sees("Solved")
    user.paste('{"rows": [[1]], "columns": [[]]}')
    user.press("Solution")
    user.sees("These clues have no solution")


def test_a_sample_is_played_by_touch_on_a_phone(visit):
    user = visit("solve", **PHONE)
    user.page.get_by_label("Sample").select_option(index=2)
    user.canvas.tap(position=user.centre(1, 1))
    user.press("Cross")
    user.canvas.tap(position=user.centre(1, 2))
    assert user.grid("solve")[1].startswith("?#.?")
    user.press("Zoom in")
    user.press("Move")
    user.canvas.tap(position=user.centre(1, 3))
    assert user.grid("solve")[1].startswith("?#.?")
    assert user.page.evaluate("document.documentElement.scrollWidth") == 375


def test_damaged_storage_and_a_busy_service_are_survived(visit):
    user = visit()
    user.page.evaluate("localStorage['nonosolve.design'] = localStorage['nonosolve.solve'] = '{}'")
    user.page.reload()
    user.sees("Draw something")
    busy = {"status": "error", "message": "every worker is busy"}
    user.page.route("**/v1/audit", lambda route: route.fulfill(status=503, json=busy), times=1)
    user.click(0, 0)
    user.sees("No verdict")
    user.press("Try again")
    user.sees("One solution")
