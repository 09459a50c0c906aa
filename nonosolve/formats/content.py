"""From a file's bytes to tidy text: gzip, encodings and line ends."""

import re

from charset_normalizer import from_bytes
from charset_normalizer.utils import any_specified_encoding

from nonosolve.errors import FormatError
from nonosolve.limits import MAX_FILE_BYTES, check_length

# Latin-1 takes any bytes, so a title in some other code page costs only its own letters.
_MARKED, _WESTERN = ("utf_32", "utf_16", "utf_8"), ("cp1252", "latin_1")
_UNMARKED = ("utf_16_le", "utf_16_be")
_ODD_SPACES = "\xa0\u2007\u2009\u202f\u3000"
_INVISIBLE = "\ufeff\u200b\ufe0f"
_CONTROLS = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")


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
    """A puzzle is no prose, so how much it looks like a language must not outrank valid UTF-8."""
    declared = any_specified_encoding(data, search_zone=120) or "utf_8"  # as XML's first line does
    preferred = [*_MARKED, declared, *_WESTERN]
    matches = from_bytes(
        data,
        steps=1,
        chunk_size=64,
        threshold=99,
        preemptive_behaviour=False,
        cp_isolation=[*preferred, *_UNMARKED],
    )
    named = {name: match for match in matches for name in match.could_be_from_charset}
    ranked = [named[name] for name in preferred if name in named] + list(matches)
    text = next((text for text in map(str, ranked) if "\0" not in text), None)
    # One character in ten of random bytes is a control; a title may hold a stray one.
    if text is None or len(_CONTROLS.findall(text, 0, 2000)) > 1 + min(len(text), 2000) // 30:
        raise FormatError("this is binary data in no known puzzle format", kind="unknown_format")
    return text
