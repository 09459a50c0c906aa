"""Photos and screenshots, through the service and on the page."""

import base64

from pictured import HEART, Style, answer, drawn, misprinted, photographed, saved
from PIL import Image

from nonosolve.formats.json.shapes import to_json

PHOTO = saved(photographed(drawn(HEART, Style()), 1), "JPEG")
TYPO = saved(drawn(misprinted(HEART, 3, [2]), Style()))


def encoded(data):
    return base64.b64encode(data).decode()


def as_file(data, kind):
    return {"name": f"picture.{kind}", "mimeType": f"image/{kind}", "buffer": data}


def test_the_routes_take_pictures(client):
    reply = client.post("/v1/scan", json={"image": encoded(PHOTO)}).json()
    assert reply["scanned"]["rows"] == to_json(HEART)["rows"]
    reply = client.post("/v1/solve", json={"puzzle": encoded(PHOTO), "encoding": "base64"}).json()
    assert reply["grid"] == answer(HEART)
    entry = encoded(saved(drawn(HEART, Style(), answer(HEART)), "JPEG"))
    request = {"puzzle": to_json(HEART), "grid": entry, "grid_encoding": "base64"}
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


def test_a_doubtful_reading_is_offered_for_editing(visit):
    from visitor import expect

    user = visit("solve")
    user.open(as_file(TYPO, "png"))
    expect(user.page.locator("#paste-dialog .error")).to_contain_text("row 4")
    assert "\n2\n" in user.page.get_by_role("textbox", name="Clues").input_value()
