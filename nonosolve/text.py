"""Keeping untrusted text, such as a title or a file name, plain wherever it is written."""

import re

# Control characters, line and paragraph separators, direction overrides, and what XML forbids.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+"


def one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(_UNSAFE, " ", text).strip()


def spreadsheet_text(text: str) -> str:
    """A CSV cell that no spreadsheet will run as a formula, even one that splits at semicolons."""
    return re.sub(r'(^|;)(?=[\s"]*[-=+@－＝＋＠])', r"\1'", one_line(text))


def numbered(source: str, index: int) -> str:
    """The name of an item of a file. The first goes by the file's name alone."""
    return f"{source} #{index + 1}" if index else source


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def digits(number: int) -> str:
    """A count in full. `str` refuses numbers past a few thousand digits."""
    if number.bit_length() < 2000:
        return str(number)
    from decimal import Decimal

    return format(Decimal(number), "f")
