"""From a file's bytes to tidy text: gzip, encodings and line ends."""

import codecs
import re
from contextlib import suppress

from nonosolve.errors import FormatError, LimitError
from nonosolve.limits import MAX_FILE_BYTES

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ODD_SPACES = "\xa0\u2007\u2009\u202f\u3000"
_INVISIBLE = "\ufeff\u200b"


def check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise LimitError(f"the content is past the limit of {MAX_FILE_BYTES >> 20} MB a file")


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


def tidy_text(data: bytes) -> str:
    text = _decoded(data)
    if "\0" in text:
        raise FormatError("this is binary data in no known puzzle format")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for space in _ODD_SPACES:
            text = text.replace(space, " ")
        for mark in _INVISIBLE:
            text = text.replace(mark, "")
    if text.startswith("```") and text.rstrip().endswith("\n```"):  # pasted from Markdown
        text = text[text.index("\n") : text.rindex("```")]
    return text.removesuffix("\x1a")  # the end-of-file mark of DOS


def _decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise FormatError(f"the {wide[:6].upper()} text is damaged or cut short") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode()
    declared = rb"""(?i)<\?xml[^>]{0,80}encoding=["']((?:iso|win|cp|koi|shift|euc|gb|big)[\w-]*)"""
    if match := re.match(declared, data):
        with suppress(LookupError, ValueError):
            return data.decode(match[1].decode())
    return data.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each Latin character.
    even, odd = data[0:400:2], data[1:400:2]
    if 0 not in even and odd.count(0) * 2 > len(odd):
        return "utf-16-le"
    if 0 not in odd and even.count(0) * 2 > len(even):
        return "utf-16-be"
    return None
