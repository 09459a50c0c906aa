"""A report on many puzzles or entries, as CSV or as one self-contained page. It streams to disk."""

import base64
import csv
import io
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from html import escape
from typing import IO, NamedTuple, TypeAlias

from nonosolve.errors import FormatError, OptionError
from nonosolve.files import replacing
from nonosolve.grid import EMPTY, SYMBOLS, Grid, cells_of
from nonosolve.palette import rgb
from nonosolve.puzzle import CREDITS, Puzzle, colours_of
from nonosolve.text import one_line, spreadsheet_text

Tint: TypeAlias = tuple[str, str]  # for a filled cell, and for an empty one
ORANGE, PURPLE, RED = ("#d9480f", "#ffc078"), ("#5f3dc4", "#b197fc"), ("#a61e1e", "#ffc9c9")

BLUE = "#1864ab", "#a5d8ff"

# No other pack has `proved_by`, and one to which a key was added is no longer only a report.
_LEVEL_KEYS = "|".join([*CREDITS, "rows|columns|palette|background|givens|goal|difficulty"])
_LEVEL_LINE = rf'\n  (?:"(?:{_LEVEL_KEYS})":|  "|\]).*'
_LEVEL_PACK = rf'\[(?:\n\{{(?:{_LEVEL_LINE})+\n  "proved_by": .*\n\}},?)*\n\]\n\Z'.encode()
_UNDECIDED = "#ced4da"
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; color: #212529; max-width: 60rem; margin: 2rem auto;
  padding: 0 1rem }
article { display: flex; flex-wrap: wrap; gap: 1rem; padding: .75rem; margin: .5rem 0;
  background: #f8f9fa; border-left: 4px solid #2b8a3e; overflow-wrap: anywhere }
article.failed { border-color: #c92a2a } article div { flex: 1 1 14rem }
img { width: 10rem; height: 10rem; object-fit: contain; background: #dee2e6 }
.cells { image-rendering: pixelated }
h3, p, ul { margin: 0 0 .25rem } ul { padding-left: 1.2rem } article ul { color: #c92a2a }
small { color: #5c636a }
"""


class Layout(NamedTuple):
    title: str
    legend: str
    columns: Sequence[str]  # of the CSV
    sections: Mapping[str, str]  # of the page, the gravest first, each with its heading
    packs: bool = False  # it can also be a JSON list of its items' levels


class Item(NamedTuple):
    kinds: Sequence[str]  # it is counted under each of these sections, and shown in the gravest
    cells: Sequence[object]
    title: str
    source: str
    facts: Sequence[object] = ()
    problems: Sequence[str] = ()
    pictures: Sequence[Callable[[], str]] = ()  # drawn only for a page
    level: Callable[[], str] | None = None  # a puzzle as JSON
    merit: float | None = None  # in a section of the page, those with one go from the lowest up


def open_report(
    path: str, layout: Layout
) -> tuple[AbstractContextManager[Callable[[Item], None]], bytes]:
    """What writes the report, and a pattern that knows an earlier one of its kind."""
    if path.lower().endswith(".csv"):
        return _csv_report(path, layout), _csv_signature(layout)
    if path.lower().endswith((".html", ".htm")):
        return _html_report(path, layout), re.escape(_html_opening(layout).encode())
    if layout.packs and path.lower().endswith(".json"):
        return _level_pack(path), _LEVEL_PACK
    raise OptionError(
        "a report's name ends in .csv or .html" + ", or .json" * layout.packs, at=path
    )


@contextmanager
def _level_pack(path: str) -> Iterator[Callable[[Item], None]]:
    with replacing(path) as stream:
        kinds: Counter[str] = Counter()

        def write(item: Item) -> None:
            if item.level:
                stream.write(f"{',' * bool(kinds['fit'])}\n{item.level()}".encode())
            kinds.update(item.kinds)

        stream.write(b"[")
        yield write
        if not kinds["fit"] and (kinds["error"] or kinds["unknown"]) and os.path.isfile(path):
            raise FormatError("left as it was, since no puzzle could be proved fit", at=path)
        stream.write(b"\n]\n")


def _csv_header(layout: Layout) -> bytes:
    return f"{','.join(layout.columns)}\r\n".encode("utf-8-sig")  # or Excel misreads accents


def _csv_signature(layout: Layout) -> bytes:
    """Our header, and under it only rows that have just as many cells."""
    cell = rb'(?>(?:"[^"]*")*[^",\r\n]*)'
    row = rb"%s(?:,%s){%d}\r\n" % (cell, cell, len(layout.columns) - 1)
    return re.escape(_csv_header(layout)) + rb"(?>%s)*\Z" % row


def _html_opening(layout: Layout) -> str:
    return f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{layout.title}</title>'


@contextmanager
def _csv_report(path: str, layout: Layout) -> Iterator[Callable[[Item], None]]:
    with replacing(path) as stream:

        def write(cells: Sequence[object]) -> None:
            line = io.StringIO()
            csv.writer(line).writerow(
                spreadsheet_text(c) if isinstance(c, str) else c for c in cells
            )
            stream.write(line.getvalue().encode())

        stream.write(_csv_header(layout))
        yield lambda item: write(item.cells)


@contextmanager
def _html_report(path: str, layout: Layout) -> Iterator[Callable[[Item], None]]:
    with replacing(path) as page, ExitStack() as stack:
        shown: dict[str, IO[bytes]] = {}
        ranked: list[tuple[float, str, str]] = []  # these alone wait in memory
        totals: Counter[str] = Counter()

        def add(item: Item) -> None:
            totals.update({"", *item.kinds})
            kind = next(kind for kind in layout.sections if kind in item.kinds)
            if kind not in shown:
                shown[kind] = stack.enter_context(tempfile.TemporaryFile())
            if item.merit is None:
                shown[kind].write(_article(item).encode())
            else:
                ranked.append((item.merit, kind, _article(item)))

        yield add
        for _, kind, article in sorted(ranked, key=lambda entry: entry[0]):
            shown[kind].write(article.encode())
        counts = "".join(
            f'<li><a href="#{kind}">{heading}</a>: {totals[kind]:,}</li>'
            if kind in shown
            else f"<li>{heading}: {totals[kind]:,}</li>"
            for kind, heading in layout.sections.items()
            if totals[kind]
        )
        page.write(
            f"{_html_opening(layout)}"
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>{_STYLE}</style><h1>{layout.title}</h1>"
            f"<p>{totals['']:,} in all. {layout.legend}</p><ul>{counts}</ul>\n".encode()
        )
        for kind in filter(shown.__contains__, layout.sections):
            page.write(f'<h2 id="{kind}">{layout.sections[kind]}</h2>\n'.encode())
            shown[kind].seek(0)
            shutil.copyfileobj(shown[kind], page)
        page.write(b"</html>\n")


def _article(item: Item) -> str:
    problems = "".join(f"<li>{_text(problem)}</li>" for problem in item.problems)
    pictures = "".join(draw() for draw in item.pictures)
    return (
        f'<article class="{"failed" if problems else "passed"}">{pictures}<div>'
        f"<h3>{_text(item.title)}</h3><small>{_text(item.source)}</small>"
        f"<p>{_text(' · '.join(map(str, filter(None, item.facts))))}</p>"
        f"{problems and f'<ul>{problems}</ul>'}</div></article>\n"
    )


def _text(text: str) -> str:
    return escape(one_line(text))


def thumbnail(
    puzzle: Puzzle, grid: Grid, tints: Mapping[tuple[int, int], Tint], alt: str = ""
) -> str:
    """A grid as an image of one pixel a cell. `tints` are by (row, column)."""
    from PIL import Image

    own = colours_of(puzzle)
    extra = sorted({colour for tint in set(tints.values()) for colour in tint})
    colours = [own.get(symbol, own["#"]) for symbol in SYMBOLS] + extra
    cells = bytearray(cells_of(grid))
    for (row, column), tint in tints.items():
        at = row * grid.width + column
        cells[at] = len(SYMBOLS) + extra.index(tint[cells[at] == EMPTY])
    image = Image.frombytes("P", (grid.width, grid.height), bytes(cells))
    image.putpalette(
        [part for colour in colours + [_UNDECIDED] * (256 - len(colours)) for part in rgb(colour)]
    )
    data = io.BytesIO()
    image.convert("RGB").save(data, "PNG")
    return embedded(data.getvalue(), alt, "cells")


def embedded(png: bytes, alt: str, style: str = "") -> str:
    source = f"data:image/png;base64,{base64.b64encode(png).decode()}"
    return f'<img class="{style}" alt="{alt}" title="{alt}" src="{source}">'
