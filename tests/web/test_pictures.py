"""Photos and screenshots, through the service and on the page."""

import base64

from pictured import HEART, Style, answer, drawn, misprinted, photographed, saved
from PIL import Image

PHOTO = saved(photographed(drawn(HEART, Style()), 1), "JPEG")
TYPO = saved(drawn(misprinted(HEART, 3, [2]), Style()))


def encoded(data):
    return base64.b64encode(data).decode()


def as_file(data, kind):
    return {"name": f"picture.{kind}", "mimeType": f"image/{kind}", "buffer": data}


def test_the_routes_take_pictures(client):
    reply = client.post("/v1/scan", json={"image": encoded(PHOTO)}).json()
    assert reply["scanned"]["rows"] == HEART.to_json()["rows"]
    reply = client.post("/v1/solve", json={"puzzle": encoded(PHOTO), "encoding": "base64"}).json()
    assert reply["grid"] == answer(HEART)
    entry = encoded(saved(drawn(HEART, Style(), answer(HEART)), "JPEG"))
    request = {"puzzle": HEART.to_json(), "grid": entry, "grid_encoding": "base64"}
    assert client.post("/v1/check", json=request).json()["status"] == "valid"


def test_a_picture_without_a_grid_is_a_bad_request(client):
    reply = client.post("/v1/scan", json={"image": encoded(saved(Image.new("L", (99, 99))))})
    assert reply.status_code == 422 and "no ruled grid" in reply.text


def test_a_photo_becomes_a_game(visit):
    from visitor import expect

    user = visit("solve")
    user.open(as_file(PHOTO, "jpeg"))
    expect(user.page.locator("#note")).to_contain_text("read from the picture")
    user.press("Solution")
    user.page.wait_for_function("localStorage['nonosolve.solve'].includes('###')")
    assert [row.replace("?", ".") for row in user.grid("solve")] == answer(HEART)


def test_a_doubtful_reading_is_mended_beside_its_picture_and_outlasts_escape(visit):
    from visitor import expect

    user = visit("solve")
    user.open(as_file(TYPO, "png"))
    doubted = user.page.get_by_role("textbox", name="row 4, in doubt")
    expect(doubted).to_have_value("2")
    expect(user.page.locator("#mend-photo")).to_be_visible()
    for slip in ("Take out row 4", "Put back row 4"):
        user.page.get_by_role("button", name=slip, exact=True).click()
    expect(doubted).to_have_value("2")
    doubted.fill("x")
    user.press("Load")
    expect(user.page.locator("#mend-dialog .error")).to_contain_text("Row 4 needs its numbers")
    doubted.fill(" ".join(map(str, HEART.rows[3])))
    user.page.keyboard.press("Escape")
    user.reload()
    user.press("Mend the reading")
    user.press("Load")
    user.sees("Untitled")
    user.press("Solution")
    user.sees("A solution")
    assert user.grid("solve") == answer(HEART)


def test_a_photo_that_is_being_read_gives_way_to_a_sample(visit):
    from visitor import expect

    user, held = visit("solve"), []
    user.page.clock.install()
    user.page.route("**/v1/scan", lambda route: held.append(route))
    with user.page.expect_request("**/v1/scan"):
        user.open(as_file(PHOTO, "jpeg"))
    user.page.clock.fast_forward(20_000)
    expect(user.page.locator("#working")).to_be_visible()
    with user.page.expect_event("requestfailed"):
        user.page.get_by_label("Sample").select_option(label="Toadstool, 15×15, in colour")
    expect(user.page.locator("#working")).to_be_hidden()
    user.sees("Toadstool")


def test_a_picture_without_a_grid_says_so_in_solve(visit):
    from visitor import expect

    user = visit("solve")
    user.open(as_file(saved(Image.new("L", (99, 99))), "png"))
    expect(user.page.locator("#image-why")).to_contain_text("No grid with clues was found")


def test_a_wide_svg_is_offered_a_wide_grid_and_warnings_show(visit):
    from visitor import expect

    user = visit()
    svg = (
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 10"><path d="M0 0h50v10z"/></svg>'
    )
    user.open(as_file(svg, "svg+xml"))
    expect(user.page.locator("#image-height")).to_have_value("5")
    made = {"repaired": HEART.to_json() | {"goal": answer(HEART)}, "warnings": ["it is a blob"]}
    user.page.route("**/v1/make", lambda route: route.fulfill(json=made))
    user.press("Make")
    expect(user.page.locator("#toast")).to_contain_text("It is a blob")
