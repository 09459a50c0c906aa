"""Telling a format from its content, with the suffix as a tie-break."""

import re

from nonosolve.errors import FormatError, pictured
from nonosolve.formats.contract import Source

_HEAD = 1 << 18  # every format shows itself within this many characters
# JPEG, GIF, TIFF, WebP, BMP and AVIF
_PHOTO = rb"(?s)\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}|.{4}ftypavif"
_NON = (
    r"(?im)^[ \t]*+(?:(?:width|height)[ \t:=]++\S++|(?:rows|columns)[ \t]++\d++"
    r'|goal "\w*+")[ \t]*+$'
)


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
    if re.match(_PHOTO, data):
        advice = "`scan` reads a puzzle's clues from one; `make` turns one into a puzzle"
        raise pictured(FormatError(f"this is a picture; {advice}"), data)
    if re.match(rb"(?s).{4}ftyp(?:hei[cx]|mif1)", data):
        raise FormatError("HEIC pictures cannot be read; save it as JPEG")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FormatError("an old or password-protected workbook; save it as plain .xlsx or CSV")
    return None


def text_formats(source: Source, hint: str | None) -> list[str]:
    """The formats that `source.text` may be in, the likeliest first. `hint` is the suffix's."""
    head = source.text[:_HEAD].lstrip()
    if not head and (not source.text or source.text.isspace()):
        raise FormatError("the file is empty")
    if name := _by_signature(source.text, head) or _by_link(head):
        return [name]
    uncommented = re.sub(r"(?s)\A(?://[^\n]*+\s*+|/\*.*?\*/\s*+)++", "", head)
    if re.match(r"[\[{]", uncommented) and hint not in ("csv", "tsv"):
        return (
            ["json", "typed"]
            if re.match(r'\{|\[\s*[\[\]{"/]', uncommented) or hint == "json"
            else ["typed", "json"]
        )
    if hint in ("json", "jsonl", "xml", "g") and not source.wants_grid:
        return [hint]
    if head.startswith("<") and hint not in ("csv", "tsv"):
        return ["xml"]
    if re.search(r"""(?:=|export default)[\s\[]*+\{\s*+["']?\w++["']?\s*+:""", head):
        return ["json", "typed"]
    from nonosolve.formats.loose.labelled import has_labels

    if re.search(_NON, head):
        return (
            ["non"]
            if hint == "non" or re.search(r"(?im)^\s*+(?:goal|saved|colou?r)\s", head)
            else ["non", "typed"]
        )
    labelled = has_labels(head) and not (source.wants_grid and hint in ("csv", "tsv"))
    return (
        ["typed", "csv"]
        if labelled and hint in ("csv", "tsv")
        else ["typed"]
        if labelled
        else _by_layout(source, head, hint)
    )


def _by_signature(text: str, head: str) -> str | None:
    if head.startswith("P1") and re.match(r"P1(?:\s|#.*+)++\d", head):
        return "pbm"
    if head.startswith("<") and re.match(r"(?i)<(?:\?xml|!|(\w+:)?puzzle)", head):
        return "xml"
    if head.startswith("$") and re.match(r"\$ *\d+[ \t]*(?:\n|$)", head):
        return "tournament"
    if head.startswith("pzprv3"):
        return "pzprv3"
    if head.startswith(("{", "[")) and re.match(r'(?:\[\s*)?\{\s*"', head):
        return "json"
    if "[" in head and re.search(r"(?im)^[ \t]*+\[(?:dim|sol)[a-z ]*+\][ \t]*+$", head):
        return "gno"
    bare_rows = re.search(r"(?im)^[ \t]*+rows[ \t]*+\d*+[ \t]*+\n\s*+[^\srR]", head)
    if bare_rows and re.search(_NON, head):
        return "non"
    return "g" if text.count("\n:") + text.startswith(":") >= 3 else None


def _by_link(head: str) -> str | None:
    if match := re.search(r"(?m)^[ \t]*+([^#\s]\S*+)[ \t]*+$", head):
        if is_puzzlink(match[1]):
            return "puzzlink"
        page, _, fragment = match[1].lower().partition("#")
        game = fragment if "pattern" in page else match[1].lower()
        if re.match(r"\d++(?:x\d++)?(?:[:#]|%3a|%23)", game):
            return "pattern"
    return None


def _by_layout(source: Source, head: str, hint: str | None) -> list[str]:
    """Telling apart what has no keyword: lists of numbers, tables and grids."""
    rows = [line.replace(",", " ").split() for line in head.splitlines() if line.strip()]
    if hint in ("mk", "nin", "cwd") and not source.wants_grid:
        fenced = len(rows[0]) == 2 and ["#"] in rows
        return ["mk" if fenced else hint if len(rows[0]) == 1 + (hint != "cwd") else "typed"]
    table = "csv" if re.search(r"[,;]|\S\t+\S|\t\t\d", head) or hint in ("csv", "tsv") else "grid"
    if re.fullmatch(r"[01\s,]+", head) and (
        source.wants_grid or len({len("".join(row)) for row in rows}) == 1
    ):
        if not source.wants_grid and hint != "csv" and _is_sized(rows):
            raise FormatError("this can be read as matrix or as typed clues; choose with --format")
        return [table]
    if re.search(r"(?m)^[ \t]*+-(?: ++\d++\w?| ++-)++[ \t]*+$", head) and re.search(
        r"\d|- ++\.", head
    ):
        return ["field"]
    if hint in ("non", "gno", "pbm", "png", "xlsx", "field") and not source.wants_grid:
        return [hint]
    cornered = re.search(r"(?m)^(?: *[,;]|\t)|[,;] *[,;]", source.text[:_HEAD]) or hint in (
        "csv",
        "tsv",
    )
    numbers = re.search(r"[2-9]|(?m:^[ \t]*+1[ \t1,]*+$)|\|.*1|[\[(]\d", head)
    if numbers or re.search(r"(?m)^[A-Z]*+(?: [A-Z]++)*? [A-Z]{2}|^[A-Z]{2,}+ [A-Z]", head):
        return (
            [table, "typed"]
            if (cornered and table == "csv") or source.wants_grid
            else ["typed", table]
        )
    if table == "grid" and hint != "grid" and not source.wants_grid and _could_be_words(head):
        raise FormatError("this is in no known puzzle format; --format forces one")
    return [table, "typed"] if "1" in head else [table]


def _is_sized(rows: list[list[str]]) -> bool:
    """Whether the first one or two lines count the others, as sizes would."""
    sizes = [int(word[:5]) for row in rows[:2] for word in row][:2]
    return len(sizes) == 2 and all(sizes) and sum(sizes) == len(rows) - 2 // len(rows[0])


def _could_be_words(head: str) -> bool:
    """Any word is a row of colours, so a lettered picture must show more: rows and a background."""
    if not re.search(r"(?i)(?![bowx])[a-z]", head):
        return False
    rows = ["".join(line.split()) for line in head.strip().splitlines()]
    return len(rows) < 2 or all(row.rstrip("!?").isalpha() for row in rows if row)
