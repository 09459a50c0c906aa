"""The operator's limits, a full pool, clients that leave, and starting and stopping."""

import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from support import posix_only

httpx = pytest.importorskip("httpx")

EASY = {"puzzle": {"rows": [[1]], "columns": [[1]]}}


@pytest.fixture(scope="module")
def small(serving):
    with (
        serving("--workers", "1", "--queue", "1", "--max-size", "1") as (_, url),
        httpx.Client(base_url=url, timeout=60, trust_env=False) as client,
    ):
        yield client


def begin_count(url, puzzle):
    """A long search, whose answer has not been read."""
    connection = HTTPConnection(str(url).removeprefix("http://").rstrip("/"), timeout=60)
    connection.request("POST", "/v1/count", json.dumps({"puzzle": puzzle, "time_limit": 60}))
    return closing(connection)


def load(client):
    health = client.get("/v1/health").json()
    return health["running"], health["waiting"]


def test_a_full_pool_refuses_searches_but_answers_checks(small, hard, eventually):
    with begin_count(small.base_url, hard), begin_count(small.base_url, hard):
        eventually(lambda: load(small) == (1, 1))
        for route, extra in (("solve", {}), ("check", {"grid": ["#"], "unique": True})):
            refused = small.post(f"/v1/{route}", json=EASY | extra)
            assert refused.status_code == 503
            assert int(refused.headers["retry-after"]) > 0
        as_text = {"puzzle": json.dumps(EASY["puzzle"])}
        for body in (EASY, as_text):
            assert small.post("/v1/check", json=body | {"grid": ["#"]}).json()["status"] == "valid"
        assert small.post("/v1/solve", json={"puzzle": {}}).status_code == 422
        assert load(small) == (1, 1)
    eventually(lambda: load(small) == (0, 0))


def test_a_search_stops_when_its_client_leaves(small, hard, eventually):
    with begin_count(small.base_url, hard):
        eventually(lambda: load(small) == (1, 0))
        with begin_count(small.base_url, hard):
            eventually(lambda: load(small) == (1, 1))
        eventually(lambda: load(small) == (1, 0))
    assert small.post("/v1/solve", json=EASY).json()["status"] == "solved"


def test_the_time_limit_covers_the_queue(small, hard, eventually):
    with begin_count(small.base_url, hard):
        eventually(lambda: load(small) == (1, 0))
        response = small.post("/v1/solve", json=EASY | {"time_limit": 0.1})
        assert response.status_code == 503
        assert "time limit" in response.json()["message"]
    eventually(lambda: load(small) == (0, 0))


@pytest.mark.parametrize("chunked", [False, True])
def test_the_size_limit(small, chunked):
    body = b" " * (2**20 + 1)
    response = small.post("/v1/check", content=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert "1 MB" in response.json()["message"]


def test_a_body_that_never_arrives():
    pytest.importorskip("fastapi", reason="the extra 'web' is not installed")
    from nonosolve.web.policy import Policy
    from nonosolve.web.server import Server, listen

    ready = threading.Event()
    server = Server(Policy(upload_seconds=0.1), ready.set)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            assert ready.wait(30)
            with closing(HTTPConnection(*listener.getsockname(), timeout=30)) as connection:
                connection.request("POST", "/v1/check", "{", {"Content-Length": "100"})
                assert connection.getresponse().status == 408
        finally:
            server.should_exit = True
            thread.join()


def test_the_operator_caps_the_time_limit(serving, hard):
    with serving("--time-limit", "0.2") as (_, url):
        body = {"puzzle": hard, "time_limit": 3600}
        response = httpx.post(f"{url}/v1/count", json=body, timeout=30, trust_env=False)
    assert response.json()["status"] == "at_least"


@posix_only("SIGINT")
def test_ctrl_c_turns_searches_away_and_exits(serving, hard, eventually):
    with serving() as (process, url), begin_count(url, hard) as search:
        assert url.startswith("http://127.0.0.1:")
        with httpx.Client(base_url=url, trust_env=False) as client:
            eventually(lambda: load(client) == (1, 0))
        process.send_signal(signal.SIGINT)
        assert search.getresponse().status == 503
        assert process.wait(20) == 130


def test_a_port_in_use_is_named():
    pytest.importorskip("fastapi", reason="the extra 'web' is not installed")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "nonosolve", "serve", "--port", port]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert f"cannot listen on 127.0.0.1, port {port}" in result.stderr


def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['fastapi'] = None; from nonosolve.cli import main; main()"
    command = [sys.executable, "-c", script, "serve"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "nonosolve[web]" in result.stderr
