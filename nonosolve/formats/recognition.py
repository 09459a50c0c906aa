"""Telling a format from its content, with the suffix as a tie-break."""

import re

from nonosolve.errors import FormatError
from nonosolve.formats.common.lines import HEADING
from nonosolve.formats.contract import Source

_HEAD = 1 << 18  # every format shows itself within this many characters
_WIDTH = r"(?im)^[ \t]*+(?:width|height)[ \t:=]++\S++[ \t]*+$"


def is_link(text: str) -> bool:
    """Whether a name stands for itself: a game id or a URL."""
    return bool(re.match(r"(?i)\d+(x\d+)?[:#]|https?://", text)) or is_puzzlink(text)


def is_puzzlink(text: str) -> bool:
    return bool(re.search(r"(?i)\?nonogram(?:_edit|_play)?/", text))


def binary_format(data: bytes) -> str | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    if data.startswith(b"PK\3\4"):
        return "xlsx"
    if data.startswith(b"P4") and re.match(rb"P4(?:\s|#[^\r\n]*+)++\d++[\s#]", data):
        return "pbm"
    if data.startswith((b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*")):
        raise FormatError("only PNG and PBM images are read as grids; `make` takes other pictures")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FormatError("an old or password-protected workbook; save it as plain .xlsx or CSV")
    return None


def text_format(source: Source, hint: str | None) -> str:
    """The name of the format of `source.text`. `hint` is the one that the suffix suggests."""
    head = source.text[:_HEAD].lstrip()
    if not head and (not source.text or source.text.isspace()):
        raise FormatError("the file is empty")
    return _by_opening(head) or _by_headings(source.text, head) or _by_layout(source, head, hint)


def _by_opening(head: str) -> str | None:
    if head.startswith("P1") and re.match(r"P1(?:\s|#.*+)++\d", head):
        return "pbm"
    if head.startswith("<") and re.match(r"(?i)<(?:\?xml|!|(\w+:)?puzzle)", head):
        return "xml"
    if head.startswith(("{", "[")) and re.match(r'\{\s*["}]|\[\s*[\[\]{"]', head):
        return "json"
    if head.startswith("$") and re.match(r"\$ *\d+[ \t]*(?:\n|$)", head):
        return "tournament"
    return None


def _by_headings(text: str, head: str) -> str | None:
    if "[" in head and re.search(r"(?im)^[ \t]*+\[(?:dim|row|sol)[a-z ]*+\][ \t]*+$", head):
        return "gno"
    if re.search(_WIDTH, head) and ("\n:" not in head or re.search(f"(?im)^{HEADING}", head)):
        return "non"
    if text.count("\n:") + text.startswith(":") >= 3:
        return "g"
    if re.search(r"(?im)^[ \t]*+(?:(?:rows|columns)[ \t]++\d++|goal \"\w*+\")[ \t]*+$", head):
        return "non"
    return "typed" if re.search(f"(?im)^{HEADING}", head) else None


def _by_layout(source: Source, head: str, hint: str | None) -> str:
    if match := re.search(r"(?m)^[ \t]*+([^#\s]\S*+)[ \t]*+$", head):
        if is_puzzlink(match[1]):
            return "puzzlink"
        page, _, fragment = match[1].lower().partition("#")
        game = fragment if "pattern" in page else match[1].lower()
        if re.match(r"\d++(?:x\d++)?(?:[:#]|%3a|%23)", game):
            return "pattern"
    if hint in ("json", "jsonl", "xml", "g") and not source.wants_grid:
        return hint
    if hint == "json" and "[" in head:
        return hint
    if head.startswith(("{", "[")) and hint not in ("csv", "tsv"):
        return "json"
    if head.startswith("<") and hint not in ("csv", "tsv"):
        return "xml"
    from nonosolve.formats.loose.layouts import layout_format

    return layout_format(source, head, hint)
