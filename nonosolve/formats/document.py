"""A file's name and content: unpacked, and as tidy text if a reader asks for that."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from nonosolve.errors import FormatError
from nonosolve.limits import MAX_FILE_BYTES, check_length

# In order of preference: a grid is no prose, so its likeness to a language says nothing.
_UNICODE, _WESTERN = ["ascii", "utf_32", "utf_16", "utf_8"], ["cp1252", "latin_1"]
_ODD_SPACES = "\xa0\u2007\u2009\u202f\u3000"
_INVISIBLE = "\ufeff\u200b\ufe0f"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_XML_DECLARATION = 120  # bytes
_HEAD = 1 << 18  # every format shows itself within this many characters


@dataclass(frozen=True)
class Document:
    name: str
    data: bytes
    is_utf8: bool = False  # it came as text

    @classmethod
    def of(cls, content: bytes | str, name: str) -> Self:
        if not isinstance(content, str | bytes | bytearray | memoryview):
            raise FormatError(f"expected text or bytes, not {type(content).__name__}")
        check_length(len(content))
        if isinstance(content, str):
            return cls(name, content.encode(errors="replace"), is_utf8=True)
        return cls(name, unpacked(bytes(content)))

    @cached_property
    def text(self) -> str:
        """With "\\n" between its lines."""
        text = self.data.decode() if self.is_utf8 or not self.data else _decoded(self.data)
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        if not text.isascii():
            for space in _ODD_SPACES:
                text = text.replace(space, " ")
            for mark in _INVISIBLE:
                text = text.replace(mark, "")
        if text.startswith("```") and text.rstrip().endswith("\n```") and text.count("```") == 2:
            text = text[text.index("\n") : text.rindex("```")]  # pasted from Markdown
        return text.removesuffix("\x1a")  # the end-of-file mark of DOS

    @cached_property
    def head(self) -> str:
        return self.text[:_HEAD].lstrip()


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(data, search_zone=_XML_DECLARATION) or "ascii"
    order = [*_UNICODE, declared, *_WESTERN]
    matches = from_bytes(data, steps=1, chunk_size=64, threshold=99, cp_isolation=order)
    text = str(min(matches, key=lambda own: min(map(order.index, own.could_be_from_charset))))
    # One character in ten of random bytes is a control; a title may hold a stray one.
    if len(_CONTROLS.findall(text, 0, 2000)) > 1 + min(len(text), 2000) // 30:
        cause = "this is binary data, or text in an unknown encoding; save it as UTF-8"
        raise FormatError(cause, kind="unknown_format")
    return text


def unpacked(data: bytes) -> bytes:
    check_length(len(data))
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip
    import io
    import zlib

    try:
        # Measure first and keep nothing, so that a bomb never gets its memory.
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            check_length(stream.seek(MAX_FILE_BYTES + 1))
            stream.seek(0)
            return stream.read()
    except (OSError, EOFError, zlib.error):
        raise FormatError("the gzip data is damaged or cut short") from None
