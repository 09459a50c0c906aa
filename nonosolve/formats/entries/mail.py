"""The parts of a mail file that could hold an entry: its text, and what is attached."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import MIMEPart
from html import unescape

from nonosolve.errors import FormatError, LimitError

_MOST_PARTS = 20


def parts_of(data: bytes) -> list[tuple[str, bytes | str]]:
    """The name and the content of each."""
    try:
        message = message_from_bytes(data, policy=policy.default)
        if sum(1 for _ in message.walk()) <= _MOST_PARTS:
            return list(_parts(message))
    except (LookupError, ValueError, RecursionError) as error:  # such as an unknown character set
        raise FormatError(f"the mail cannot be read: {error}") from None
    raise LimitError(f"a mail of more than {_MOST_PARTS} parts is past the limit")


def _parts(part: MIMEPart) -> Iterator[tuple[str, bytes | str]]:
    if part.get_content_type() == "multipart/alternative":  # the same text, in several forms
        part = part.get_body(("plain", "html")) or part
    if part.get_content_subtype().endswith("-signature"):
        return
    if part.is_multipart():
        for inner in part.iter_parts():
            yield from _parts(inner)
    elif name := part.get_filename():
        content = part.get_payload(decode=True)
        assert isinstance(content, bytes)
        yield name, content
    elif part.get_content_type() == "text/html":
        lines = re.sub(r"(?i)(?:</?(?:br|p|div|tr)\b[^<>]*+>\n?)++", "\n", part.get_content())
        yield "its text", unescape(re.sub(r"<[^<>]*+>", "", lines))
    else:
        yield "its text", part.get_content()
