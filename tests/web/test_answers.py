"""Each route's answers, over a real socket."""

import base64
import gzip
import io
import json
import math
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from nonosolve import Puzzle, dumps, loads
from nonosolve.formats import FORMATS

pytest.importorskip("fastapi", reason="the extra 'web' is not installed")

from nonosolve.web.routes import ROUTES

PICTURE = ["##.#", "....", "###."]
UNIQUE = {"rows": [[2, 1], [], [3]], "columns": [[1, 1], [1, 1], [1], [1]]}
TWO_WAYS = {"rows": [[1], [1]], "columns": [[1], [1]]}
IMPOSSIBLE = {"rows": [[2], [1]], "columns": [[1], [1]]}
COLOUR = {"rows": [[[1, "r"], [1, "b"]]], "columns": [[[1, "r"]], [[1, "b"]]]}


def ask(client, route, **body):
    """The answer, which must have exactly the keys and types that OpenAPI promises."""
    response = client.post(f"/v1/{route}", json=body)
    assert response.status_code == 200, response.text
    model = ROUTES[route].response.model_validate_json(response.content, strict=True)
    assert model.model_dump(mode="json", by_alias=True, exclude_unset=True) == response.json()
    return response.json()


def encoded(content):
    return base64.b64encode(content.encode() if isinstance(content, str) else content).decode()


@pytest.mark.parametrize(
    ("route", "puzzle", "grid", "status"),
    [
        ("check", UNIQUE, PICTURE, "valid"),
        ("check", UNIQUE, ["##..", "....", "###."], "invalid"),
        ("solve", COLOUR, None, "solved"),
        ("solve", IMPOSSIBLE, None, "unsolvable"),
        ("unique", UNIQUE, None, "unique"),
        ("count", TWO_WAYS, None, "exact"),
        ("hint", UNIQUE, ["????"] * 3, "step"),
        ("hint", UNIQUE, ["????", "#???", "????"], "mistake"),
        ("audit", TWO_WAYS, None, "multiple"),
        ("repair", TWO_WAYS | {"goal": ["#.", ".#"]}, None, "repaired"),
        ("repair", IMPOSSIBLE, None, "suggested"),
    ],
)
def test_the_json_is_the_commands(client, tmp_path, route, puzzle, grid, status):
    (tmp_path / "p.json").write_text(json.dumps(puzzle))
    (tmp_path / "grid").write_text("\n".join(grid or []))
    files = ["p.json", "grid"] if grid else ["p.json"]
    command = [sys.executable, "-m", "nonosolve", route, *files, "--json", "--workers", "1"]
    printed = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    answer = ask(client, route, puzzle=puzzle, name="p.json", **{"grid": grid} if grid else {})
    assert answer["status"] == status
    for record in (printed, answer):
        del record["seconds"]
        record.pop("grid_source", None)
        record.pop("grid_number", None)
    assert answer == printed


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"grid": "##.#\n....\n###.\n"}, "valid"),
        ({"grid": [[0, 0, 1, 0], [1, 1, 1, 1], [0, 0, 0, 1]]}, "valid"),
        ({"grid": [[0, 0, 1, 0], [1, 1, 1, 1], [0, 0, 0, 1]], "black": 1}, "invalid"),
        ({"grid": ["##.#", "????", "###."]}, "incomplete"),
        ({"puzzle": UNIQUE | {"grid": PICTURE}}, "valid"),
    ],
)
def test_a_grid_comes_in_any_form(client, fields, status):
    assert ask(client, "check", **{"puzzle": UNIQUE} | fields)["status"] == status


def test_a_grid_is_judged_by_the_clues_and_not_the_goal(client):
    puzzle = TWO_WAYS | {"goal": ["#.", ".#"]}
    answer = ask(client, "check", puzzle=puzzle, grid=[".#", "#."], unique=True)
    assert (answer["status"], answer["uniqueness"]) == ("valid", "multiple")
    assert answer["other"] == ["#.", ".#"]


def test_a_large_check_is_answered(client):
    puzzle = {"rows": [[300]] * 300, "columns": [[300]] * 300}
    answer = ask(client, "check", puzzle=puzzle, grid=["#" * 300] * 300, unique=True)
    assert (answer["status"], answer["uniqueness"]) == ("valid", "unique")


def test_settings_reach_the_library(client):
    assert ask(client, "count", puzzle=TWO_WAYS, limit=1)["status"] == "at_least"
    assert ask(client, "solve", puzzle=UNIQUE, engine="constraint", seed=3)["grid"] == PICTURE
    nudge = ask(client, "hint", puzzle=UNIQUE, grid=["????"] * 3, reveal="line")
    assert nudge["line"] and not nudge["cells"]
    drawn = TWO_WAYS | {"goal": ["#.", ".#"]}
    given = ask(client, "repair", puzzle=drawn, givens=True)
    assert given["givens"] and not given["edits"]
    kept = ask(client, "repair", puzzle=drawn, keep=["##", ".#"])
    assert kept["edits"] == [{"row": 2, "column": 1, "from": ".", "to": "#"}]


def test_a_count_comes_as_a_number_and_as_text(client):
    answer = ask(client, "count", puzzle={"rows": [[1]] * 6, "columns": [[1]] * 6})
    assert (answer["count"], answer["count_text"]) == (math.factorial(6), "720")


def test_running_out_of_time_is_an_answer(client, hard):
    assert ask(client, "unique", puzzle=hard, time_limit=0)["status"] == "unknown"


@pytest.mark.parametrize("name", [name for name, format in FORMATS.items() if format.writable])
def test_every_format_goes_out_and_comes_back(client, name):
    square = [*PICTURE, "...."]
    file = client.post("/v1/convert", json={"puzzle": {"goal": square}, "to": name})
    assert file.status_code == 200, file.text
    sent = {"puzzle": file.text}
    if FORMATS[name].binary:
        sent = {"puzzle": encoded(file.content), "encoding": "base64"}
    assert ask(client, "solve", format=name, **sent)["grid"] == square


def test_packed_text_is_recognised(client):
    packed = encoded(gzip.compress(dumps(Puzzle(**UNIQUE), "xml").encode()))
    assert ask(client, "solve", puzzle=packed, encoding="base64")["grid"] == PICTURE


def test_one_puzzle_of_several_is_chosen_by_index(client):
    text = json.dumps([TWO_WAYS, UNIQUE])
    assert ask(client, "read", puzzle=text)["puzzles"] == [TWO_WAYS, UNIQUE]
    answer = ask(client, "solve", puzzle=text, index=2)
    assert (answer["puzzle"], answer["grid"]) == (2, PICTURE)


def test_the_readers_choice_is_in_the_note(client):
    text = "2 1\n3\n\n2\n2\n1\n1\n"
    assert "read as the rows" in ask(client, "solve", puzzle=text)["note"]
    read = ask(client, "read", puzzle=text)
    assert read.keys() == {"puzzles", "grids", "notes", "errors"}
    assert {"kind": "axes", "message": "the first list was read as the rows"} in read["notes"][0]
    assert len(ask(client, "solve", puzzle=text, first="columns")["grid"]) == 4


def test_a_download_has_a_safe_name(client):
    puzzle = UNIQUE | {"title": '../My "cat"\r\nSet-Cookie: é'}
    file = client.post("/v1/convert", json={"puzzle": puzzle, "to": "json"})
    assert file.headers["content-disposition"] == (
        'attachment; filename="my-cat-set-cookie.json";'
        " filename*=UTF-8''my-cat-set-cookie-%C3%A9.json"
    )
    assert loads(file.text).rows == Puzzle(**UNIQUE).rows


@pytest.mark.parametrize(("answer", "pages"), [(True, 2), (False, 1)])
def test_a_pdf_has_the_answer_if_wanted(client, answer, pages):
    file = client.post("/v1/print", json={"puzzle": UNIQUE, "answers": answer})
    assert file.headers["content-type"] == "application/pdf"
    assert len(PdfReader(io.BytesIO(file.content)).pages) == pages


@pytest.mark.parametrize(("puzzle", "captioned"), [(UNIQUE, False), (TWO_WAYS, True)])
def test_a_pdf_says_when_its_answer_is_one_of_several(client, puzzle, captioned):
    file = client.post("/v1/print", json={"puzzle": puzzle})
    text = PdfReader(io.BytesIO(file.content)).pages[1].extract_text()
    assert ("one of several" in " ".join(text.split())) == captioned


def test_an_image_becomes_a_unique_puzzle(client):
    image, file = Image.new("RGB", (100, 100), "white"), io.BytesIO()
    ImageDraw.Draw(image).ellipse((10, 10, 90, 90), outline="black", width=12)
    image.save(file, "PNG")
    made = ask(client, "make", image=encoded(file.getvalue()), width=12, height=10)["repaired"]
    assert (len(made["columns"]), len(made["rows"])) == (12, 10)
    assert ask(client, "unique", puzzle=made)["logic"] == "line"


def test_formats_are_listed(client):
    formats = {format["name"]: format for format in client.get("/v1/formats").json()["formats"]}
    assert list(formats) == list(FORMATS)
    assert (
        formats["png"].items() >= {"label": "PNG picture", "writable": True, "binary": True}.items()
    )
    assert formats["png"]["suffixes"] == [".png"] and "colour" in formats["png"]["holds"]


def test_openapi_describes_every_route(client):
    document = client.get("/openapi.json").json()
    assert set(document["paths"]) == {f"/v1/{name}" for name in (*ROUTES, "health", "formats")}
    schemas = document["components"]["schemas"]
    references = json.dumps(document).split('"#/components/schemas/')[1:]
    assert {text.split('"')[0] for text in references} == set(schemas)
    assert schemas["CheckRequest"]["required"] == ["puzzle"]
    assert "#/components/schemas/Puzzle" in str(schemas["CheckRequest"]["properties"]["puzzle"])
    assert "503" in document["paths"]["/v1/solve"]["post"]["responses"]


def test_the_samples_of_the_page_are_unique(client):
    samples = client.get("/static/samples.json").json()
    assert any("palette" in sample for sample in samples)
    assert {ask(client, "unique", puzzle=sample)["status"] for sample in samples} == {"unique"}


def test_only_the_pages_of_an_allowed_site_may_call(client, serving):
    def allowed(url, origin):
        headers = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "content-type",
        }
        reply = client.options(f"{url}/v1/check", headers=headers)
        return reply.headers.get("access-control-allow-origin") == origin

    assert not allowed("", "https://example.org")
    with serving("--workers", "1", "--allow-origin", "https://Example.org/") as (_, url):
        assert allowed(url, "https://example.org") and not allowed(url, "https://example.com")


def test_a_bad_puzzle_among_those_read_is_an_object_like_any_refusal(client):
    text = '[{"rows": [[1]], "columns": [[1]]}, {"rows": [[-1]], "columns": [[1]]}]'
    (error,) = ask(client, "read", puzzle=text, partial=True)["errors"]
    assert error == client.post("/v1/read", json={"puzzle": text}).json() | {"puzzle": 2}


@pytest.mark.parametrize("route", ["solve", "unique", "count", "audit", "repair"])
def test_a_route_refuses_a_grid_that_it_would_not_use(client, route):
    body = {"puzzle": {"rows": [[1]], "columns": [[1]]}, "grid": ["#"]}
    assert client.post(f"/v1/{route}", json=body).status_code == 422
