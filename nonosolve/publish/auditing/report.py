"""An audit's report, as CSV or as one self-contained HTML page. Rows stream to disk."""

import base64
import csv
import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from nonosolve.errors import OptionError
from nonosolve.files import replacing
from nonosolve.grid import INK_OF, SYMBOLS, cells_of
from nonosolve.palette import rgb
from nonosolve.puzzle import Puzzle, colours_of
from nonosolve.results import Status
from nonosolve.text import counted, numbered, one_line, spreadsheet_text

if TYPE_CHECKING:
    from nonosolve.publish.auditing import AuditResult

_COLUMNS = "source puzzle title width height status tier sweeps bottlenecks ambiguous problems"
# Thumbnail colours for a varying cell, filled or empty in the picture, and for an unsettled one.
_VARYING_FILLED, _VARYING_EMPTY, _UNSETTLED = "#d9480f", "#ffc078", "#9775fa"
_LEGEND = "Orange cells differ between solutions; purple ones were not settled in time."
_STYLE = """
body { font: 15px/1.4 system-ui, sans-serif; color: #212529; max-width: 60rem; margin: 2rem auto;
  padding: 0 1rem }
article { display: flex; gap: 1rem; padding: .75rem; margin: .5rem 0; background: #f8f9fa;
  border-left: 4px solid #2b8a3e; overflow-wrap: anywhere }
article.failed { border-color: #c92a2a }
img, .blank { flex: none; width: 7.5rem; height: 7.5rem; object-fit: contain;
  image-rendering: pixelated; background: #dee2e6 }
h3, p, ul { margin: 0 0 .25rem } ul { padding-left: 1.2rem; color: #c92a2a }
small { color: #5c636a }
"""


class Row(NamedTuple):
    source: str
    place: int
    puzzle: Puzzle | None
    result: "AuditResult | None"
    error: str | None

    @property
    def problems(self) -> list[str]:
        if self.result is None:
            return [self.error or ""]
        undecided = [f"undecided: {self.result.reason}"] * (self.result.status is Status.UNKNOWN)
        return undecided + [flaw.message for flaw in self.result.problems]


def open_report(path: str) -> AbstractContextManager[Callable[[Row], None]]:
    if path.lower().endswith(".csv"):
        return _csv_report(path)
    if path.lower().endswith((".html", ".htm")):
        return _html_report(path)
    raise OptionError("a report's name ends in .csv or .html", at=path)


@contextmanager
def _csv_report(path: str) -> Iterator[Callable[[Row], None]]:
    with replacing(path) as stream:

        def write(cells: list[object]) -> None:
            line = io.StringIO()
            csv.writer(line).writerow(
                spreadsheet_text(c) if isinstance(c, str) else c for c in cells
            )
            stream.write(line.getvalue().encode())

        def add(row: Row) -> None:
            puzzle, result = row.puzzle, row.result
            grade = result.difficulty if result is not None else None
            write(
                [
                    row.source,
                    row.place + 1,
                    *((puzzle.title, puzzle.width, puzzle.height) if puzzle else [None] * 3),
                    result.status if result is not None else "error",
                    *((grade.tier, grade.sweeps, grade.bottlenecks) if grade else [None] * 3),
                    len(result.ambiguous) if result is not None else None,
                    "; ".join(row.problems),
                ]
            )

        stream.write("\ufeff".encode())  # without it, Excel misreads accents
        write(list(_COLUMNS.split()))
        yield add


@contextmanager
def _html_report(path: str) -> Iterator[Callable[[Row], None]]:
    with replacing(path) as page, tempfile.TemporaryFile() as bad, tempfile.TemporaryFile() as good:
        totals = {bad: 0, good: 0}

        def add(row: Row) -> None:
            section = bad if row.problems else good
            section.write(_article(row).encode())
            totals[section] += 1

        yield add
        page.write(
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Puzzle audit</title>'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<style>{_STYLE}</style><h1>Puzzle audit</h1>"
            f"<p>{counted(sum(totals.values()), 'puzzle')}, {totals[bad]:,} to look at."
            f" {_LEGEND}</p>\n".encode()
        )
        for heading, section in (("To look at", bad), ("Fit to publish", good)):
            if totals[section]:
                page.write(f"<h2>{heading}</h2>\n".encode())
                section.seek(0)
                shutil.copyfileobj(section, page)
        page.write(b"</html>\n")


def _article(row: Row) -> str:
    puzzle, result = row.puzzle, row.result
    source = numbered(row.source, row.place)
    facts: list[str] = []
    if puzzle and result is not None:
        facts += [f"{puzzle.width}×{puzzle.height}", result.status]
    if result is not None and (grade := result.difficulty):
        facts += [f"tier {grade.tier}", counted(grade.sweeps, "sweep")]
        facts.append(counted(grade.bottlenecks, "bottleneck"))
    problems = "".join(f"<li>{_text(problem)}</li>" for problem in row.problems)
    return (
        f'<article class="{"failed" if problems else "passed"}">{_thumbnail(row)}<div>'
        f"<h3>{_text((puzzle and puzzle.title) or 'Untitled')}</h3><small>{_text(source)}</small>"
        f"<p>{' · '.join(facts)}</p>{problems and f'<ul>{problems}</ul>'}</div></article>\n"
    )


def _text(text: str) -> str:
    return escape(one_line(text))


def _thumbnail(row: Row) -> str:
    from PIL import Image

    puzzle, result = row.puzzle, row.result
    if (
        puzzle is None
        or result is None
        or not (picture := next(iter(result.solutions), puzzle.goal))
    ):
        return '<div class="blank"></div>'
    cells = bytearray(cells_of(picture))
    extra = len(SYMBOLS)
    for y, x in result.ambiguous:
        cells[y * puzzle.width + x] = extra + (cells[y * puzzle.width + x] == INK_OF["."])
    for y, x in result.unsettled:
        cells[y * puzzle.width + x] = extra + 2
    own = colours_of(puzzle)
    colours = [own.get(s, own["#"]) for s in SYMBOLS] + [
        _VARYING_FILLED,
        _VARYING_EMPTY,
        _UNSETTLED,
    ]
    image = Image.frombytes("P", (puzzle.width, puzzle.height), bytes(cells))
    image.putpalette([part for colour in colours for part in rgb(colour)])
    data = io.BytesIO()
    image.save(data, "PNG")
    return f'<img alt="" src="data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}">'
