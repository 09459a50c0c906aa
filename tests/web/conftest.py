"""A real `nonosolve serve` on loopback, and a real browser to visit it."""

import random
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from nonosolve import Puzzle
from nonosolve.formats import puzzle_to_json

_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def _serving(*flags):
    pytest.importorskip("fastapi", reason="the extra 'web' is not installed")
    command = [sys.executable, "-m", "nonosolve", "serve", "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            announcement = process.stderr.readline()
            assert announcement.startswith("Serving on "), announcement + process.stderr.read()
            yield process, re.search(r"http://\S+", announcement)[0]
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()
        assert "Traceback" not in process.stderr.read()


@pytest.fixture(scope="session")
def serving():
    """A context manager that starts a service with the given flags, and gives (process, url)."""
    return _serving


@pytest.fixture(scope="session")
def url():
    with _serving("--workers", "2") as (_, address):
        yield address


@pytest.fixture(scope="session")
def client(url):
    httpx = pytest.importorskip("httpx")
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as session:
        yield session


@pytest.fixture(scope="session")
def hard():
    """Sparse noise, whose solutions no engine can count."""
    chance = random.Random(1)
    rows = ["".join(chance.choices("#.", [3, 7], k=60)) for _ in range(60)]
    puzzle = puzzle_to_json(Puzzle.from_grid(rows))
    del puzzle["goal"]
    return puzzle


@pytest.fixture(scope="session")
def eventually():
    def wait(condition):
        ends = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < ends, "the condition never held"
            time.sleep(0.02)

    return wait


# Playwright keeps an event loop running, which must be gone before other modules' tests start.
@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not found:
        pytest.skip("there is no chromium on PATH")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=_CHROMIUM_FLAGS)
        yield chromium
        chromium.close()
