"""A report on many puzzles or entries, as CSV or as one self-contained page. It streams to disk."""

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
from typing import IO, NamedTuple

from nonosolve.errors import FormatError, OptionError
from nonosolve.files import replacing
from nonosolve.puzzle import CREDITS
from nonosolve.text import one_line, spreadsheet_text

# No other pack has `proved_by`, and one to which a key was added is no longer only a report.
_LEVEL_KEYS = "|".join([*CREDITS, "rows|columns|palette|background|givens|goal|difficulty"])
_LEVEL_LINE = rf'\n  (?:"(?:{_LEVEL_KEYS})":|  "|\]).*'
_LEVEL_PACK = rf'\[(?:\n\{{(?:{_LEVEL_LINE})+\n  "proved_by": .*\n\}},?)*\n\]\n\Z'.encode()
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; color: #212529; max-width: 60rem; margin: 2rem auto;
  padding: 0 1rem }
article { display: flex; flex-wrap: wrap; gap: 1rem; padding: .75rem; margin: .5rem 0;
  background: #f1f3f5; border-left: 4px solid #2b8a3e; overflow-wrap: anywhere }
article.failed { border-color: #c92a2a } article.doubtful { border-color: #f08c00 }
 article div { flex: 1 1 14rem }
img, svg { width: 13rem; height: 13rem; object-fit: contain; vertical-align: top }
.grid { position: relative; margin: 1rem 0 0 1rem } svg { position: absolute; left: 0;
  overflow: visible; fill: none; text-anchor: middle; dominant-baseline: central }
text { fill: #5c636a } .doubtful ul { color: #a85a00 }
.whole { width: auto; height: auto; max-width: 100% }
article div img { display: block; margin-bottom: .5rem }
.cells { image-rendering: pixelated }
h3, p, ul { margin: 0 0 .25rem } ul { padding-left: 1.2rem } article ul { color: #c92a2a }
aside { display: flex; flex-wrap: wrap; gap: .5rem; width: 100% } aside p { width: 16rem }
aside img, aside svg { width: 8rem; height: 8rem } .grid { display: inline-block }
aside small { display: block } small { color: #5c636a }
"""


class Layout(NamedTuple):
    title: str
    legend: str
    columns: Sequence[str]  # of the CSV
    sections: Mapping[str, str]  # of the page, the gravest first, each with its heading
    packs: bool = False  # it can also be a JSON list of its items' levels
    is_counted: bool = True  # the page begins with the number in each section


class Item(NamedTuple):
    kinds: Sequence[str]  # it is counted under each of these sections, and shown in the gravest
    cells: Sequence[object]
    title: str
    source: str
    facts: Sequence[object] = ()
    problems: Sequence[str] = ()
    pictures: Sequence[Callable[[], str]] = ()  # drawn only for a page
    level: Callable[[], str] | None = None  # a puzzle as JSON
    is_doubtful: bool = False  # its problems do not make it wrong
    captioned: Sequence[tuple[str, Callable[[], str]]] = ()  # sentences, each above a picture
    others: Sequence[tuple[str, Callable[[], str]]] = ()  # the same, small and side by side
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
                stream.write(f"{',' * bool(kinds['level'])}\n{item.level()}".encode())
            kinds.update(["level"] if item.level else item.kinds)

        stream.write(b"[")
        yield write
        if not kinds["level"] and (kinds["error"] or kinds["unknown"]) and os.path.isfile(path):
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
        summary = f"{totals['']:,} in all. {layout.legend}</p><ul>{counts}</ul>"
        page.write(
            f"{_html_opening(layout)}"
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>{_STYLE}</style><h1>{layout.title}</h1>"
            f"<p>{summary if layout.is_counted else layout.legend}\n".encode()
        )
        for kind in filter(shown.__contains__, layout.sections):
            page.write(f'<h2 id="{kind}">{layout.sections[kind]}</h2>\n'.encode())
            shown[kind].seek(0)
            shutil.copyfileobj(shown[kind], page)
        page.write(b"</html>\n")


def _article(item: Item) -> str:
    problems = "".join(f"<li>{_text(problem)}</li>" for problem in item.problems)
    pictures = "".join(draw() for draw in item.pictures)
    tone = "doubtful" if item.is_doubtful else "failed" if problems else "passed"
    captioned = "".join(f"<p>{_text(text)}</p>{draw()}" for text, draw in item.captioned)
    others = "".join(f"<p>{draw()}<small>{_text(text)}</small></p>" for text, draw in item.others)
    return (
        f'<article class="{tone}">{pictures}<div>'
        f"<h3>{_text(item.title)}</h3><small>{_text(item.source)}</small>"
        f"<p>{_text(' · '.join(map(str, filter(None, item.facts))))}</p>{captioned}"
        f"{problems and f'<ul>{problems}</ul>'}</div>{others and f'<aside>{others}</aside>'}"
        "</article>\n"
    )


def _text(text: str) -> str:
    return escape(one_line(text))
