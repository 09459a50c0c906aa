"""A real browser, and other helpers for testing the service."""

import random
import re
import time

import pytest

from nonosolve import Puzzle


@pytest.fixture(scope="session")
def hard():
    """Sparse noise, whose solutions no engine can count."""
    chance = random.Random(1)
    rows = ["".join(chance.choices("#.", [3, 7], k=60)) for _ in range(60)]
    puzzle = Puzzle.from_grid(rows).to_json()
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
    from visitor import chromium

    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        started = chromium(playwright)
        yield started
        started.close()


@pytest.fixture
def visit(browser, url):
    from visitor import Visitor, expect

    contexts, errors, addresses = [], [], []

    def start(mode="design", **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto(f"{url}/#{mode}")
        expect(page.locator("canvas:visible")).to_have_attribute("data-cell", re.compile(r"\d"))
        return Visitor(page)

    yield start
    for context in contexts:
        context.close()
    assert not errors
    assert all(address.removeprefix("blob:").startswith(url) for address in addresses)
