"""A person at the page."""

import json
import shutil

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect
_CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"  # the quickest first
_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def chromium(playwright):
    found = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    if not found:
        pytest.skip("there is no chromium on PATH")
    return playwright.chromium.launch(executable_path=found, args=_CHROMIUM_FLAGS)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.canvas = page.locator(".sheet canvas:visible")
        self.heading = page.locator(".verdict:visible:not([aria-busy=true]) h2")

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def sees(self, heading):
        expect(self.heading).to_have_text(heading)

    def geometry(self):
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        return self.canvas.evaluate("({dataset: d}) => [+d.cell, +d.left, +d.top]")

    def centre(self, row, column):
        cell, left, top = self.geometry()
        return {"x": left + (column + 0.5) * cell, "y": top + (row + 0.5) * cell}

    def click(self, row, column, **options):
        self.canvas.click(position=self.centre(row, column), **options)

    def drag(self, start, end):
        self.canvas.hover(position=self.centre(*start))
        self.page.mouse.down()
        self.canvas.hover(position=self.centre(*end))
        self.page.mouse.up()

    def pixel(self, row, column):
        read = "(c, {x, y}) => [...c.getContext('2d').getImageData(x, y, 1, 1).data]"
        return tuple(self.canvas.evaluate(read, self.centre(row, column))[:3])

    def grid(self, mode):
        return json.loads(self.page.evaluate(f"localStorage['nonosolve.{mode}']"))["grid"]

    def open(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file")
        chooser.value.set_files(path)

    def paste(self, text):
        self.press("Paste clues")
        self.page.get_by_role("textbox", name="Clues").fill(text)
        self.press("Load")

    def download(self, format):
        self.page.get_by_label("Format").select_option(format)
        with self.page.expect_download() as download:
            self.press("Download")
        return download.value

    def new_tab(self):
        other = Visitor(self.page.context.new_page())
        other.page.goto(self.page.url)
        other.page.locator(".sheet canvas[data-cell]:visible").wait_for()
        return other

    def shelved(self, mode):
        """The grids on the shelf."""
        texts = self.page.evaluate("({...localStorage})")
        pieces = (text for key, text in texts.items() if key.startswith(f"nonosolve.{mode}."))
        return [json.loads(text)["grid"] for text in pieces]

    def reload(self):
        self.page.reload()
        self.page.locator(".sheet canvas[data-cell]:visible").wait_for()

    def shown(self, mode):
        """The grid of this tab, as the canvas shows it."""
        self.geometry()
        read = """(canvas, [width, height]) => {
          const { cell, left, top } = canvas.dataset, pen = canvas.getContext("2d");
          const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
          const at = (edge, n) => Math.floor(+edge + (n + 0.2) * cell);
          const dark = (x, y) => data[4 * (at(top, y) * canvas.width + at(left, x)) + 1] < 130;
          return [...Array(height).keys()].map((y) => [...Array(width).keys()].map((x) => ".#"[+dark(x, y)]).join(""));
        }"""
        own = self.page.evaluate(f"sessionStorage['nonosolve.{mode}']")
        grid = json.loads(own)["grid"] if own else ["." * 10] * 10
        return self.canvas.evaluate(read, [len(grid[0]), len(grid)])

    def shelf(self):
        self.press("Shelf")
        return self.page.locator("#shelf-dialog .piece")

    def resize(self, side, value):
        self.page.locator(f"#{side}").fill(str(value))
        self.page.locator(f"#{side}").press("Enter")
