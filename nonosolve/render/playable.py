"""One HTML file in which puzzles are played. It is made of the service's own page files."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from nonosolve.clues import Clue, parts_of
from nonosolve.errors import LimitError
from nonosolve.grid import LETTERS
from nonosolve.puzzle import Puzzle
from nonosolve.render.book import Item
from nonosolve.text import one_line

MOST_SIDE = 200  # what the board can show
_MOST_CREDIT = 1000  # characters
_UNPROVED = "It is not proved to have one solution; any that fits wins."
_UNSOLVED = "No solution to it is known."
# The page's scripts must import one another in just this form.
_IMPORT = re.compile(r'(?<= from ")\./([\w-]+\.js)(?=";)')


def check_playable(puzzle: Puzzle) -> None:
    if max(puzzle.width, puzzle.height) > MOST_SIDE:
        raise LimitError(f"a page to play shows up to {MOST_SIDE} cells a side")


def playable_page(items: Sequence[Item], title: str | None) -> bytes:
    """No item's answer is read. `title` is the page's; a puzzle's own shows only on winning."""
    desk = re.search(r'(?s)<template id="desk">.*?</template>', _static("index.html"))
    assert desk
    page = Template(_static("play.html")).substitute(
        title=escape(one_line(title or ("Nonograms" if items[1:] else "Nonogram"))),
        icon=_data_url("image/svg+xml", _static("icon.svg")),
        style=_static("style.css"),
        modules=json.dumps({"imports": _modules("play.js")}),
        desk=desk[0],
        puzzles=_base64(json.dumps(list(map(_described, items)), separators=(",", ":"))),
    )
    return page.encode(errors="replace")


def _described(item: Item) -> dict[str, object]:
    puzzle = item.puzzle
    clues = _clues(puzzle, {})
    used = list(dict.fromkeys(ink for clue in puzzle.rows for _, ink in parts_of(clue)))
    stored_as = dict(zip(used, LETTERS if used[1:] else "#", strict=False))
    credits = {
        name: (getattr(puzzle, name) or "")[:_MOST_CREDIT]
        for name in ("title", "author", "copyright", "license")
    }
    described = {
        # Browsers keep a player's progress under these, so they must never change.
        "key": _digest(_clues(puzzle, stored_as)),
        "formerKey": _digest(clues),
        "storedAs": stored_as or {"#": "#"},
        "palette": dict(puzzle.palette),
        "background": puzzle.background,
        "grade": item.remark,
        "doubt": item.answer_remark and (_UNPROVED if item.answer else _UNSOLVED),
    }
    return {key: value for key, value in (clues | credits | described).items() if value}


def _clues(puzzle: Puzzle, letters: dict[str, str]) -> dict[str, object]:
    """With other letters for its inks, or `#` for the only one."""

    def written(clue: Clue) -> list[object]:
        parts = ((length, letters.get(ink, ink)) for length, ink in parts_of(clue))
        return [length if ink == "#" else [length, ink] for length, ink in parts]

    table = str.maketrans(letters)
    return {
        "rows": list(map(written, puzzle.rows)),
        "columns": list(map(written, puzzle.columns)),
        "givens": puzzle.givens and [row.translate(table) for row in puzzle.givens],
    }


def _digest(clues: dict[str, object]) -> str:
    return sha256(json.dumps(clues).encode()).hexdigest()[:20]


def _modules(first: str) -> dict[str, str]:
    """An import map of a script and all that it imports, each in an address of its own."""
    modules, waiting = {}, [first]
    while waiting:
        if (name := waiting.pop()) not in modules:
            script = _static(name)
            waiting += _IMPORT.findall(script)
            modules[name] = _data_url("text/javascript", _IMPORT.sub(r"\1", script))
    return modules


def _static(name: str) -> str:
    return (files("nonosolve") / "web" / "static" / name).read_text("utf-8")


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};charset=utf-8;base64,{_base64(text)}"


def _base64(text: str) -> str:
    return b64encode(text.encode()).decode()
