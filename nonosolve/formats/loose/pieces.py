"""Giving each line of loose clues its role. A sentence is prose, whatever words it holds."""

import re
from enum import Enum, auto
from typing import NamedTuple

from nonosolve.formats.common.names import Axis, axis_of, side_of

DASHES = ("-", "–", "—")

_FULL_WIDTH = str.maketrans("０１２３４５６７８９，", "0123456789,")
_NAME = r"[^\W\d]++(?: [^\W\d]++){0,3}"
_HEADING = re.compile(rf"[\W_]*+({_NAME})[ \t*]*+(?:\([^()]*+\)[ \t*]*+)?(?:[:=：](.*)|[\W_]*+)")
_NUMBERED = re.compile(
    r"""(?x) (?:[-*•]\ +)? \**+ (?P<name>(?:[^\W\d]++(?=[\ #.\d]))?) [\ #.]*+
    (?P<index> \d{1,4} | (?<![^\ *])[A-Z]{1,2}\b ) (?P<second> \ ?[-–/&+]\ ?\d+(?=\W*:) )?
    (?:\ clues?)? (?: \**+\ *+[:=：)]\**+ | \.(?=\ ) | \ [-–—](?=\ ) ) (?P<rest>.*)"""
)
_SIZE = re.compile(r"([^\W\d]++)(?: *+[:=] *+| ++)(\d{1,4})\b[ \t,;]*+")
_AREA = re.compile(r"(?i)(?:size\W*+)?(\d{1,9}) *[x×*] *(\d{1,9})")
_NUMBERS = re.compile(r"(?>(?:[-–—\s,;|/.?()\[\]{}]|\d++(?:[a-zA-F](?!\w))?)+)")
_COMMENT = re.compile(r"(?<=[\d\]])\s++(?:#|//|%|<-).*")
_SHORT = {"r": Axis(is_rows=True), "c": Axis(is_rows=False)}


class Role(Enum):
    BLANK = auto()
    RULE = auto()  # or a comment
    SIZE = auto()
    HEADING = auto()  # names an axis, and may go on with its clues
    CLUE = auto()
    SPOILT = auto()  # meant as a clue, but not one
    PROSE = auto()


class Piece(NamedTuple):
    line: int
    role: Role
    text: str  # without its label
    axis: Axis | None = None
    name: str = ""  # the word that named the axis
    number: str = ""  # of a numbered line
    spans_two: bool = False  # as "Rows 1-2" does


def piece_of(line: int, text: str) -> Piece:
    if not text:
        return Piece(line, Role.BLANK, text)
    if not text.isascii() and not any(map(str.isalpha, text)):  # as in 2，1
        text = text.translate(_FULL_WIDTH)
    if not text.strip("0123456789 ,\t") and text[0] != ",":
        return Piece(line, Role.CLUE, text)
    if labelled := _labelled(line, text):
        return labelled
    if sizes_in(text):
        return Piece(line, Role.SIZE, text)
    if area := _AREA.fullmatch(text):
        return Piece(line, Role.SIZE, f"{area[1]} {area[2]}")
    bare = _bare(text)
    if _NUMBERS.fullmatch(bare) and re.search(r"\d|^\?$|^[-–—]$|\[\s*\]|^-[;/]", bare):
        return Piece(line, Role.CLUE, bare)
    if re.match(r"#|//|%|```|[\W_]*+$", text):
        return Piece(line, Role.RULE, text)
    words, numbers = re.findall(r"[^\W\d_]{3,}", text), re.findall(r"\d++", text)
    is_spoilt = (not words and len(numbers) > 1) or (text[0].isdigit() and len(words) < 2)
    return Piece(line, Role.SPOILT if is_spoilt else Role.PROSE, text)


def _bare(text: str) -> str:
    """Without a bullet or a comment, and with 0 for a word that means an empty line."""
    if text.lower().strip("()") in ("none", "empty"):
        return "0"
    if re.match(r"[-*•] +(?=[\d[])", text) and not re.search("[/;|]", text):
        text = text[1:].strip()
    return _COMMENT.sub("", text)


def _labelled(line: int, text: str) -> Piece | None:
    if match := _NUMBERED.fullmatch(text):
        name, index, rest = match["name"], match["index"], _bare(match["rest"].strip()) or "0"
        axis = _SHORT.get(name.lower()) or axis_of(name)
        is_a_clue = bool(_NUMBERS.fullmatch(rest)) and not re.search(r"[?.-]{2}", rest)
        is_a_slip = bool(re.fullmatch(r"\d.{0,20}|[^\W\d]\w*+(?: [\d ,]++)?", rest))
        is_named = axis and not axis.extra and (is_a_clue or is_a_slip)
        if is_named or (not name and is_a_clue and " - " not in text[:7]):
            return Piece(line, Role.CLUE, rest, axis, name, index, bool(match["second"]))
    if (match := _HEADING.fullmatch(text)) and (axis := axis_of(match[1])) and not axis.extra:
        rest = _COMMENT.sub("", (match[2] or "").strip(" \t*"))
        if re.search(r"[^\W\d_]{2,} [^\W\d_]{2}", rest) and not re.match(r"[\d\[({]", rest):
            return Piece(line, Role.HEADING, "", axis, match[1])  # only a remark follows it
        if not (sizes_in(text) and len(sizes_in(text)) == 2):
            return Piece(line, Role.HEADING, rest, axis, match[1])
    return None


def sizes_in(text: str) -> dict[str, int]:
    """The sizes of a line that states nothing else, such as `width = 6`."""
    text = text.lstrip("#%/*- ")
    stated = [(side_of(name), name, int(size)) for name, size in _SIZE.findall(text[:200])]
    if _SIZE.sub("", text[:200]) or any(name.lower() in ("row", "column") for _, name, _ in stated):
        return {}
    return {side: size for side, _, size in stated if side}
