"""The parts of a mail file that could hold an entry: each form of its text, and its attachments."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes, policy
from email.message import MIMEPart
from html.parser import HTMLParser
from itertools import combinations
from typing import NamedTuple

from nonosolve.errors import FormatError, LimitError
from nonosolve.formats.document import Document

_MOST_PARTS, _MOST_CLASSES = 20, 8
_PAINT = re.compile(
    r"(?i)(?:background[\w-]*|bgcolor): *+(?!white|#f{3}|transparent|none|rgb\(255, ?255, ?255)"
    r"(?P<black>black|#0{3}\b|#0{6}|rgb\(0, ?0, ?0)?"
)
_ENDS_A_LINE = ("p", "div", "li", "pre", "table", "blockquote", "h1", "h2", "h3")


class Mail(NamedTuple):
    html: str  # as text
    plain: str
    has_a_table: bool  # which the plain text cannot show
    attached: list[tuple[str, bytes]]  # the name and the content of each
    embedded: list[tuple[str, bytes]]  # the pictures within the HTML, which are mostly logos


def mail_in(data: bytes) -> Mail:
    try:
        message = message_from_bytes(data, policy=policy.default)
        parts = [part for part in message.walk() if not part.is_multipart()]
        if len(parts) > _MOST_PARTS:
            raise LimitError(f"a mail of more than {_MOST_PARTS} parts is past the limit")
        texts: dict[str, list[str]] = {"text/plain": [], "text/html": []}
        attached, embedded = list[tuple[str, bytes]](), list[tuple[str, bytes]]()
        for part in parts:
            content = part.get_payload(decode=True)
            assert isinstance(content, bytes)
            if (kind := part.get_content_type()) in texts and not part.get_filename():
                texts[kind].append(_text_of(part, content))
            else:
                is_within = part["Content-ID"] and not part.is_attachment() and "image" in kind
                (embedded if is_within else attached).append((part.get_filename() or kind, content))
        html = "\n".join(texts["text/html"])
        plain = "\n".join(texts["text/plain"])
        return Mail(_Page(html).text, plain, "<td" in html.lower(), attached, embedded)
    except (IndexError, AssertionError, RecursionError, UnicodeError) as error:
        raise FormatError(f"the mail cannot be read: {error}") from None


def _text_of(part: MIMEPart, content: bytes) -> str:
    decoded: str | bytes = content
    with suppress(LookupError, ValueError):  # Python lacks some names, such as windows-874
        decoded = content.decode(part.get_content_charset(""))
    text = Document.of(decoded, "mail").text
    if str(part.get_param("format")).lower() != "flowed":
        return text
    # There, a line may begin with a space too many, and a space at its end joins it to the next.
    text = re.sub(r"(?m)^(>*) ", lambda quote: quote[0] if quote[1] else "", text)
    space = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!\n--) \n(?:>+ ?)?", space, text)


def _paints_in(css: str) -> Iterator[tuple[frozenset[str], str]]:
    """The backgrounds that plain classes always have: not under `:hover`, nor in an `@media`."""
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", css):
        if depth == 1 and brace == "}" and (paint := _PAINT.search(text)):
            for own in (selector.split() for selector in selectors.split(",")):
                if own and re.fullmatch(r"(?:td)?(?:\.[\w-]+)+", own[-1]):
                    yield frozenset(own[-1].split(".")[1:]), paint[0] + ";"
        depth, selectors = depth + (1 if brace == "{" else -1), text


class _Page(HTMLParser):
    """HTML as lines: a quotation gets its `>`, and the cells of a table their bars."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._lines: list[list[str]] = [[]]
        self._open: Counter[str] = Counter()
        self._breaks = 0  # they wait for more text, so that one at a cell's edge spares its row
        self._is_new_cell = False
        self._if_blank: str | None = None  # what the open cell's paint makes of it
        self._paints: dict[frozenset[str], str] = {}  # by the classes that a cell must have
        self.feed(html)
        self.close()
        self.text = "\n".join(map("".join, self._lines)).replace("\xa0", " ")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open[tag] += 1
        if tag in ("tr", "td", "th"):
            self._end_cell()
        if tag == "tr":
            self._breaks, self._is_new_cell = 1, False
            self._write("|")
        elif tag in ("td", "th"):
            classes = str(dict(attrs).get("class")).split()[:_MOST_CLASSES]
            subsets = (own for size in (1, 2) for own in combinations(classes, size))
            styles = [self._paints.get(frozenset(own), "") for own in subsets]
            paint = _PAINT.search(" ".join([f"{name}:{value}" for name, value in attrs] + styles))
            self._is_new_cell = True
            self._if_blank = "" if not paint else "#" if paint["black"] else "\ufffd"
        self._breaks = self._breaks + 1 if tag == "br" else max(self._breaks, tag in _ENDS_A_LINE)

    def handle_endtag(self, tag: str) -> None:
        self._open[tag] = max(0, self._open[tag] - 1)
        if tag in ("td", "th", "tr", "table"):
            self._end_cell()
        self._breaks = max(self._breaks, tag in _ENDS_A_LINE)

    def _end_cell(self) -> None:
        if self._if_blank is not None:
            self._breaks = 0
            self._write(f"{self._if_blank * self._is_new_cell} |")
        self._if_blank = None

    def handle_data(self, data: str) -> None:
        if self._open["style"]:
            self._paints |= _paints_in(data)
        elif self._open["pre"]:
            for at, line in enumerate(data.split("\n")):
                self._breaks += at > 0
                self._write(line)
        elif data.strip(" \t\n" + "\xa0" * self._is_new_cell) and not self._open["script"]:
            text = re.sub(r"[ \t\n]+", " ", data)
            self._write(text.lstrip(" ") if self._breaks else text)

    def _write(self, text: str) -> None:
        for _ in range(0 if self._is_new_cell else self._breaks):
            self._lines.append(["> " * bool(self._open["blockquote"])])
        self._breaks, self._is_new_cell = 0, False
        self._lines[-1].append(text)
