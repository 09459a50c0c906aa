"""Bad input gets a 4xx that names the cause."""

import base64
import gzip
import json

import pytest

PUZZLE = {"rows": [[1], [1]], "columns": [[2], []]}
SEVERAL = json.dumps([PUZZLE, PUZZLE])
ROUTES = ["check", "solve", "unique", "count", "hint", "audit", "repair", "read", "print"]


def assert_refused(response, status, cause):
    assert response.status_code == status, response.text
    assert response.json()["status"] == "error"
    assert cause in response.json()["message"]


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff\xfe", b"[" * 100_000, b'{"puzzle": "\\ud800"}', b"1" * 5000],
    ids=["empty", "cut", "binary", "deep", "surrogate", "long number"],
)
def test_a_body_that_is_not_json(client, body):
    assert_refused(client.post("/v1/solve", content=body), 400, "invalid JSON")


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("solve", {"time_limit": -1}, "time_limit"),
        ("solve", {"time_limit": "soon"}, "time_limit"),
        ("solve", {"time_limit": float("nan")}, "time_limit"),
        ("solve", {"timelimit": 1}, "timelimit"),
        ("solve", {"engine": "magic"}, "engine"),
        ("solve", {"puzzle": {"rows": [[-1]], "columns": [[1]]}}, "row 1"),
        ("solve", {"puzzle": {"rows": [[]] * 1025, "columns": [[]]}}, "1,024"),
        ("solve", {"puzzle": "1 1", "format": "doc"}, "no format"),
        ("solve", {"puzzle": "é", "encoding": "base64"}, "base64"),
        ("solve", {"puzzle": SEVERAL}, "index"),
        ("solve", {"puzzle": SEVERAL, "index": 3}, "no puzzle 3"),
        ("count", {"limit": 0}, "limit"),
        ("check", {}, "no submitted grid"),
        ("check", {"puzzle": PUZZLE | {"goal": ["#.", "#."]}}, "a goal is not one"),
        ("check", {"grid": ["#"]}, "wide"),
        ("check", {"grid": 7}, "list of rows"),
        ("repair", {"keep": ["#"]}, "wide"),
        ("convert", {"to": "doc"}, "no format"),
        ("convert", {"puzzle": PUZZLE | {"givens": ["#?", "??"]}, "to": "mk"}, "given cells"),
        ("print", {"puzzle": {"rows": [[1]], "columns": [[]]}}, "no answer"),
        ("read", {"puzzle": json.dumps([PUZZLE] * 1001)}, "1,000 puzzles"),
    ],
)
def test_a_bad_field(client, route, fields, cause):
    body = json.dumps({"puzzle": PUZZLE} | fields)
    assert_refused(client.post(f"/v1/{route}", content=body), 422, cause)


@pytest.mark.parametrize("route", ROUTES)
def test_no_value_in_any_field_is_a_server_error(client, route):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    fields = schemas[f"{route.title()}Request"]["properties"]
    values = [None, True, -1, 10**400, 1.5, "", "\0", [], [[]], [None], {}, {"rows": 1}]
    for field in fields:
        for value in values:
            response = client.post(f"/v1/{route}", json={"puzzle": PUZZLE, field: value})
            assert response.status_code in (200, 422), (field, value, response.text)


def test_a_bad_puzzle_keeps_the_keys_of_its_command(client):
    answer = client.post("/v1/solve", json={"puzzle": {"rows": []}}).json()
    assert {"source", "puzzle", "seconds", "grid", "message"} <= set(answer)


def test_text_is_never_a_path_or_an_address(client, url, tmp_path):
    path = tmp_path / "puzzle.json"
    path.write_text(json.dumps(PUZZLE | {"grid": ["#.", "#."]}))
    for text in (str(path), path.as_uri(), f"{url}/static/samples.json", "-"):
        assert client.post("/v1/read", json={"puzzle": text, "format": "json"}).status_code == 422
        assert client.post("/v1/check", json={"puzzle": text}).status_code == 422
        assert client.post("/v1/check", json={"puzzle": PUZZLE, "grid": text}).status_code == 422


def test_what_is_not_an_image(client):
    response = client.post("/v1/make", json={"image": "AAAA", "width": 5, "height": 5})
    assert_refused(response, 422, "not an image")


def test_text_that_unpacks_past_the_limit(client):
    packed = base64.b64encode(gzip.compress(b" " * (65 * 2**20), 1)).decode()
    response = client.post("/v1/solve", json={"puzzle": packed, "encoding": "base64"})
    assert_refused(response, 422, "64 MB")


def test_unknown_routes_and_methods(client):
    assert_refused(client.get("/v1/solve"), 405, "not allowed")
    for path in ("/v1/guess", "/docs", "/redoc", "/static/%2e%2e/app.py"):
        assert_refused(client.get(path), 404, "not found")
