"""Untrusted XML, one element at a time, with line numbers. Nothing is fetched or expanded."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.parsers import expat

from nonosolve.errors import FormatError, LimitError, NonogramError, quoted
from nonosolve.formats.common.lines import PAST_SIDE
from nonosolve.limits import MAX_SIDE

_CHUNK = 1 << 16
_MAX_DEPTH = 32
_MAX_CHILDREN = 2 * MAX_SIDE
_MAX_ELEMENTS = 2 * MAX_SIDE * (MAX_SIDE + 2)
_MAX_LEAVES = 1 << 17
_MAX_TOKEN = 1 << 22  # expat scans an unfinished tag afresh with every chunk


class Element:
    """Tags and attribute names are in lower case."""

    __slots__ = ("attributes", "children", "line", "pieces", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.children: list[Element] = []
        self.pieces: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def word(self, attribute: str, default: str) -> str:
        return self.attributes.get(attribute, "").strip().lower() or default


def elements(text: str, tag: str) -> Iterator[tuple[Element, Element]]:
    """Each `tag` that is the root or a child of it, with what else the root holds so far."""
    if (declared := text.find("<!ENTITY")) >= 0:
        line = text.count("\n", 0, declared) + 1
        raise LimitError("XML that declares its own entities is refused", line=line)
    start = text.find("<")
    start = start if start > 0 and text[:start].isspace() else 0
    builder = _Builder(tag, text.count("\n", 0, start))
    if "&" in text:
        text = re.sub(r"(?s)<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w{2,32};)", _numeric, text)
    for at in range(start, len(text), _CHUNK):
        try:
            builder.feed(text[at : at + _CHUNK].encode(), at + _CHUNK >= len(text))
        except NonogramError:
            yield from builder.done
            raise
        yield from builder.done
        builder.done.clear()


def _numeric(match: re.Match[str]) -> str:
    """HTML's entities, which XML does not know, as numeric references."""
    meaning = html5.get(match[1] or "")
    return "".join(f"&#{ord(char)};" for char in meaning) if meaning else match[0]


class _Builder:
    def __init__(self, tag: str, skipped_lines: int) -> None:
        self.tag, self.skipped_lines = tag, skipped_lines
        self.done: list[tuple[Element, Element]] = []
        self.open: list[Element] = []
        self.leaves: dict[object, Element] = {}
        self.held = self.fed = 0
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.SkippedEntityHandler = self._text, self._skipped

    @property
    def line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped_lines

    def feed(self, data: bytes, last: bool) -> None:
        try:
            self.parser.Parse(data, last)
        except expat.ExpatError as error:
            line, cause = error.lineno + self.skipped_lines, expat.ErrorString(error.code)
            raise FormatError(f"not valid XML: {cause}", line=line) from None
        self.fed += len(data)
        if not last and self.fed - self.parser.CurrentByteIndex > _MAX_TOKEN:
            raise LimitError("a tag or comment is past the limit of 4 MB", line=self.line)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if attributes:
            attributes = {key.lower(): value for key, value in attributes.items()}
        element = Element(name.rpartition(":")[2].lower(), attributes, self.line)
        self.held += 1
        if len(self.open) >= _MAX_DEPTH:
            raise LimitError(f"the nesting is past the limit of {_MAX_DEPTH}", line=self.line)
        if self.held > _MAX_ELEMENTS or (self.open and len(self.open[-1].children) > _MAX_CHILDREN):
            raise LimitError(f"so many elements are {PAST_SIDE}", line=self.line)
        self.open.append(element)

    def _end(self, name: str) -> None:
        element = self.open.pop()
        if element.tag == self.tag and len(self.open) < 2:
            self.done.append((self.open[0] if self.open else element, element))
            self.held = 0
            self.leaves.clear()
        elif self.open:
            if not element.children and len(self.leaves) < _MAX_LEAVES:
                # A large puzzle repeats a few blocks millions of times. The first stands for all.
                likeness = element.tag, element.text, *element.attributes.items()
                element = self.leaves.setdefault(likeness, element)
            self.open[-1].children.append(element)

    def _text(self, text: str) -> None:
        if len(self.open) > 1:
            self.open[-1].pieces.append(text)

    def _skipped(self, name: str, is_parameter: bool) -> None:
        raise FormatError(f"not valid XML: unknown entity {quoted(name)}", line=self.line)
