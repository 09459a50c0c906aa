"""A real browser, and other helpers for testing the service."""

import random
import shutil
import time

import pytest

from nonosolve import Puzzle
from nonosolve.formats.json.shapes import to_json

_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def hard():
    """Sparse noise, whose solutions no engine can count."""
    chance = random.Random(1)
    rows = ["".join(chance.choices("#.", [3, 7], k=60)) for _ in range(60)]
    puzzle = to_json(Puzzle.from_grid(rows))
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
