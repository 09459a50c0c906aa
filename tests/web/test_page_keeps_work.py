"""Nothing that a person does in the page costs them earlier work."""

import json
import random
from pathlib import Path

import pytest
from visitor import expect

import nonosolve
from nonosolve import Puzzle

RELEASES = Path(__file__).parent.parent / "release"
CLUES = "rows\n2 1\n1\n3\ncolumns\n1 1\n3\n1\n1\n"


def test_repeating_a_black_cell_and_a_title_survive_a_reload(visit):
    user = visit()
    user.click(0, 0)
    user.canvas.press("Shift+ArrowRight")
    user.page.get_by_label("Title").press_sequentially("Dash")
    user.reload()
    assert user.shown("design")[0] == "##........"
    expect(user.page.get_by_label("Title")).to_have_value("Dash")


def test_what_the_release_stored_opens_and_what_cannot_be_read_is_kept(visit):
    user = visit()
    drawing = {
        "grid": ["k#", ".."],
        "givens": ["??"] * 2,
        "palette": {"k": "#000000"},
        "background": "#ffffff",
        "credits": {"title": "Old"},
    }
    game = {
        "puzzle": {"title": "Older", "rows": [[2], [1]], "columns": [[2], [1]]},
        "grid": ["#?", "??"],
    }
    store = (
        "([a, b]) => { localStorage['nonosolve.design'] = a; localStorage['nonosolve.solve'] = b }"
    )
    user.page.evaluate(store, [json.dumps(drawing), json.dumps(game)])
    user.reload()
    assert (user.grid("design"), user.grid("solve")) == (["kk", ".."], ["#?", "??"])
    user.page.evaluate(store, ['{"grid": ["cut', json.dumps(game)])
    user.reload()
    expect(user.page.locator("#toast")).to_contain_text("cannot be read")
    user.click(1, 1)
    assert '{"grid": ["cut' in user.page.evaluate("Object.values(localStorage)")
    expect(user.shelf()).to_contain_text(["Old", "Cannot be read"])


@pytest.mark.parametrize("release", ["v1", "v2", "v3"])
@pytest.mark.parametrize("mode", ["design", "solve"])
def test_every_piece_on_a_releases_shelf_opens_whole(visit, release, mode):
    stored = json.loads((RELEASES / release / "shelf.json").read_text())
    user = visit(mode)
    user.page.evaluate("all => { localStorage.clear(); Object.assign(localStorage, all) }", stored)
    user.reload()
    pieces = [json.loads(text) for key, text in stored.items() if f".{mode}" in key]
    assert pieces
    for piece in pieces:
        title = piece["credits" if mode == "design" else "puzzle"]["title"]
        user.shelf().filter(has_text=title).first.click()
        opened = json.loads(user.page.evaluate(f"sessionStorage['nonosolve.{mode}']"))
        for key in piece.keys() - {"id", "saved"}:
            assert opened[key] == piece[key]


def test_clear_and_opening_add_to_the_shelf(visit, tmp_path):
    user = visit()
    user.drag((0, 0), (0, 2))
    user.page.get_by_label("Title").fill("First")
    user.press("Clear")
    nonosolve.dump(Puzzle.from_grid(["##", "#."], title="Second", author="Ann"), tmp_path / "p.non")
    user.open(tmp_path / "p.non")
    expect(user.page.get_by_label("Author")).to_have_value("Ann")
    user.reload()
    user.shelf().filter(has_text="First").click()
    assert user.shown("design")[0] == "###......."
    expect(user.page.get_by_label("Author")).to_have_value("")


def test_a_solution_is_no_win_and_leaves_the_game_on_the_shelf(visit):
    user = visit("solve")
    user.paste(CLUES)
    user.sees("Untitled")
    user.click(0, 0)
    user.press("Solution")
    user.sees("A solution")
    user.reload()
    user.sees("A solution")
    user.page.get_by_label("Sample").select_option(index=2)
    user.shelf().filter(has_text="Untitled", has_not_text="solution").click()
    assert user.grid("solve") == ["#???", "????", "????"]


def test_two_tabs_keep_their_own_work(visit):
    first = visit()
    first.click(0, 0)
    second = first.new_tab()
    first.click(0, 1)
    second.click(5, 5)
    pictures = [user.shown("design") for user in (first, second)]
    for user, picture in zip((first, second), pictures, strict=True):
        user.reload()
        assert user.shown("design") == picture
    assert pictures[0][0] == "##........" and pictures[1][5] == ".....#...."
    expect(first.shelf()).to_have_count(2)


def test_correcting_a_clue_keeps_the_marks_even_after_a_reload(visit):
    user = visit("solve")
    user.paste(CLUES.replace("3\nc", "2\nc"))
    user.sees("These clues have no solution")
    user.click(0, 0)
    user.paste(CLUES)
    user.sees("Untitled")
    assert user.grid("solve")[0] == "#???"
    user.reload()
    user.press("Edit clues")
    field = user.page.get_by_role("textbox", name="Clues")
    field.fill(field.input_value().replace("2 1", "1 1"))
    user.press("Load")
    user.sees("These clues have no solution")
    assert user.grid("solve")[0] == "#???"


def test_a_narrower_grid_gives_its_last_column_back(visit):
    user = visit()
    user.click(2, 9)
    user.resize("width", 8)
    expect(user.page.locator("#toast")).to_contain_text("outside the grid")
    user.reload()
    user.resize("width", 10)
    assert user.shown("design")[2] == ".........#"


def test_saved_marks_are_opened(visit, tmp_path):
    user = visit("solve")
    (tmp_path / "g.json").write_text('{"title": "G", "goal": ["##", "#."], "grid": ["#?", "?."]}')
    user.open(tmp_path / "g.json")
    user.sees("G")
    assert user.grid("solve") == ["#?", "?."]


@pytest.mark.parametrize("leave", ["Clear", "close"])
def test_another_tab_does_not_paint_over_a_drawing_that_is_open(visit, leave):
    first = visit()
    first.drag((0, 0), (0, 3))
    drawn = first.grid("design")
    second = first.new_tab()
    second.drag((0, 0), (0, 2))
    first.press("Clear") if leave == "Clear" else first.page.close()
    assert drawn in second.shelved("design")


def test_a_drawing_that_no_other_tab_shows_is_not_copied(visit):
    first = visit()
    first.click(0, 0)
    first.reload()
    first.click(0, 1)
    assert len(first.shelved("design")) == 1


def test_a_double_click_neither_deletes_nor_discards(visit):
    user = visit()
    user.click(0, 0)
    user.press("Clear")
    user.click(3, 3)
    user.click(4, 4)
    user.sees("More than one solution")
    box = user.page.locator("#repair").bounding_box()
    user.page.mouse.click(box["x"] + 20, box["y"] + 15)
    user.sees("Proposed repair")
    user.page.mouse.down(click_count=2)
    user.page.mouse.up(click_count=2)
    expect(user.page.locator("#accept")).to_be_visible()
    pieces = user.shelf()
    user.page.get_by_role("button", name="Delete").last.dblclick()
    expect(pieces).to_have_count(2)
    user.press("For good?")
    expect(pieces).to_have_count(1)


def test_a_double_click_on_a_piece_does_not_paint_the_board_below(visit):
    user = visit()
    user.click(0, 0)
    drawn = user.grid("design")
    user.press("Clear")
    user.shelf().last.dblclick(position={"x": 20, "y": 20})
    assert user.grid("design") == drawn


def test_a_page_that_comes_back_shelves_its_drawing_again(visit):
    first = visit()
    first.click(0, 0)
    drawn, second = first.grid("design"), first.new_tab()
    transition = "name => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    first.page.evaluate(transition, "pagehide")
    second.click(0, 0)
    assert drawn not in second.shelved("design")
    first.page.evaluate(transition, "pageshow")
    assert drawn in first.shelved("design") and second.grid("design") in first.shelved("design")


def test_a_piece_that_changed_since_it_was_listed_is_not_deleted(visit):
    first = visit()
    first.click(0, 0)
    second = first.new_tab()
    second.click(1, 1)
    first.shelf()
    first.page.get_by_role("button", name="Delete").first.click()
    second.click(2, 2)
    first.press("For good?")
    expect(first.page.locator("#toast")).to_contain_text("not deleted")
    assert second.grid("design") in first.shelved("design")


def test_download_all_has_the_work_that_storage_had_no_room_for(visit):
    user = visit()
    user.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    user.click(0, 0)
    user.shelf()
    with user.page.expect_download() as download:
        user.press("Download all")
    (piece,) = json.loads(download.value.path().read_text())["design"]
    assert json.loads(piece)["grid"][0] == "k........."


def test_the_cut_off_part_moves_and_loses_a_colour_with_the_rest(visit):
    user = visit()
    user.drag((2, 5), (2, 8))
    user.press("Colour 2")
    user.click(3, 9)
    user.resize("width", 7)
    user.press("Shift left")
    user.press("Shift down")
    user.resize("width", 10)
    assert user.grid("design")[2:5] == ["..........", "....kkkk..", "........r."]
    user.press("Colour 2")
    user.resize("width", 7)
    user.page.get_by_label("Add a colour").fill("#123456")
    user.resize("width", 10)
    user.click(0, 9)
    user.resize("width", 7)
    user.press("Remove this colour")
    user.page.get_by_label("Add a colour").fill("#654321")
    user.resize("width", 10)
    assert user.grid("design")[0] == "." * 10


def test_a_deleted_drawing_does_not_come_back_in_a_new_tab(visit):
    first = visit()
    first.click(0, 0)
    second = first.new_tab()
    second.click(5, 5)
    second.page.close()
    first.shelf()
    first.page.get_by_role("button", name="Delete").first.click()
    first.press("For good?")
    assert first.new_tab().shown("design")[5] == "." * 10


def test_a_missing_row_is_named_and_adding_it_keeps_the_marks(visit):
    picture = ["#####", "#...#", "###.#", "#...#", "##.##"]
    whole = nonosolve.dumps(Puzzle.from_grid(picture), "typed")
    user = visit("solve")
    user.paste(whole.replace("3 1\n", "", 1))
    expect(user.page.locator("#solve-verdict")).to_contain_text("A row may have been left out")
    user.drag((0, 0), (0, 4))
    user.drag((3, 0), (3, 1))
    user.paste(whole)
    user.sees("Untitled")
    assert user.grid("solve") == ["#####", *["?????"] * 3, "##???"]


def test_the_whole_shelf_travels_to_another_browser(visit, tmp_path):
    home, away = visit(), visit()
    home.click(0, 0)
    home.press("Play this puzzle")
    home.click(4, 4)
    home.page.evaluate("localStorage['nonosolve.solve.odd'] = 'unreadable'")
    home.shelf()
    with home.page.expect_download() as download:
        home.press("Download all")
    away.click(9, 9)
    own = away.shelved("design")
    for said in ("1 drawing and 2 games were added", "on the shelf already"):
        away.open(download.value.path())
        expect(away.page.locator("#toast")).to_contain_text(said)
    assert sorted(away.shelved("design")) == sorted(own + home.shelved("design"))
    assert "unreadable" in away.page.evaluate("Object.values(localStorage)")


def test_any_mix_of_actions_in_two_tabs_keeps_what_each_shows(visit, tmp_path):
    chance, user = random.Random(4), visit()
    user.page.context.route("**/v1/audit", lambda route: route.abort())  # highlights come and go
    nonosolve.dump(
        Puzzle.from_grid(["#####.", "##....", *["#....."] * 3], title="Flag"), tmp_path / "p.non"
    )

    def cell():
        return chance.randrange(5), chance.randrange(5)

    def opens():
        user.page.get_by_label("Title").fill("Mine")
        user.open(tmp_path / "p.non")
        expect(user.page.get_by_label("Title")).to_have_value("Flag")

    keys = ["Shift+ArrowRight", "Shift+ArrowDown", "Space", "x", "2", "1", "Control+z", "Control+y"]
    actions = [
        *[lambda: user.drag(cell(), cell()), lambda: user.canvas.press(chance.choice(keys))] * 3,
        lambda: user.resize(chance.choice(["width", "height"]), chance.randint(5, 12)),
        lambda: user.press(chance.choice(["Clear", "Shift right"])),
        lambda: user.shelf().first.click(),
        opens,
    ]
    user.click(0, 0)
    tabs = [user, user.new_tab()]
    for _ in range(5):
        user = chance.choice(tabs)
        user.page.bring_to_front()
        for action in chance.choices(actions, k=5):
            action()
        for tab in tabs:
            own = json.loads(tab.page.evaluate("sessionStorage['nonosolve.design']"))
            assert own["grid"] in user.shelved("design")
        picture = user.shown("design")
        user.reload()
        assert user.shown("design") == picture
