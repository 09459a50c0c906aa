"""The table of formats: their names and suffixes, what each can hold, and where its code is."""

import os
from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType
from typing import Any, NamedTuple

from nonosolve.errors import OptionError, quoted
from nonosolve.formats.contract import Codec
from nonosolve.puzzle import CREDITS


class Format(NamedTuple):
    name: str
    label: str
    home: str  # of its Codec, which is imported on first use
    suffixes: tuple[str, ...]
    # Some of: clues, colour, givens, goal, cells (a submission), several, and the credits' names.
    # Two more are limits: square, and 26-colours.
    holds: frozenset[str]
    binary: bool = False
    magic: bytes = b""  # a pattern for the first bytes of a file that is not text
    writable: bool = True

    @property
    def codec(self) -> Codec[Any]:
        module, _, name = self.home.partition(":")
        codec = vars(import_module(f"nonosolve.formats.{module}"))[name or "CODEC"]
        assert isinstance(codec, Codec)
        return codec


def _format(
    name: str, label: str, home: str, suffixes: str, holds: str, magic: bytes = b""
) -> Format:
    features = holds.replace("credits", " ".join(CREDITS)).split()
    binary = name in ("png", "xlsx")
    return Format(name, label, home, tuple(suffixes.split()), frozenset(features), binary, magic)


_TABLE = (
    _format(
        "non",
        "Simpson and pbnsolve",
        "named.non",
        ".non .nonpack",
        "26-colours clues colour goal cells several credits",
    ),
    _format(
        "xml",
        "webpbn XML",
        "named.webpbn",
        ".xml .pbn .xpbn",
        "clues colour goal cells several credits",
    ),
    _format("json", "JSON", "json.text", ".json", "clues colour givens goal cells several credits"),
    _format(
        "jsonl",
        "JSON Lines",
        "json.text:LINES",
        ".jsonl .ndjson",
        "clues colour givens goal cells several credits",
    ),
    _format("g", "Olšák", "named.olsak", ".g", "clues colour credits"),
    _format("mk", "MK clues", "named.sized:MK", ".mk", "clues"),
    _format("nin", "NIN clues", "named.sized:NIN", ".nin", "clues"),
    _format("cwd", "CWD clues", "named.sized:CWD", ".cwd", "clues"),
    _format("gno", "Gnonograms", "named.gno", ".gno", "clues goal cells title author license"),
    _format("tournament", "Tournament puzzle", "named.tournament", "", "clues several square"),
    _format("answers", "Tournament answer", "named.tournament:ANSWERS", "", "goal several square"),
    _format("pattern", "Pattern game id", "named.pattern", "", "clues givens several"),
    _format("puzzlink", "puzz.link address", "named.puzzlink", "", "clues several"),
    _format("pzprv3", "puzz.link file", "named.pzprv3", "", "clues"),
    _format("typed", "Typed clues", "loose.typed", ".txt", "clues colour credits"),
    _format("csv", "Sheet with commas", "sheets.csv", ".csv", "clues colour cells credits"),
    _format(
        "csv-semicolon",
        "Sheet with semicolons",
        "sheets.csv:SEMICOLONS",
        "",
        "clues colour cells credits",
    ),
    _format("tsv", "Sheet with tabs", "sheets.csv:TABS", ".tsv", "clues colour cells credits"),
    _format(
        "xlsx",
        "Excel workbook",
        "sheets.xlsx",
        ".xlsx",
        "clues colour cells several credits",
        rb"PK\x03\x04",
    ),
    _format("field", "Bordered field", "sheets.field", ".field", "clues cells square"),
    _format("grid", "Picture as text", "pictures.characters", ".grid", "goal"),
    _format("matrix", "Picture as 0 and 1", "pictures.characters:MATRIX", "", "goal"),
    _format(
        "pbm", "PBM picture", "pictures.pbm", ".pbm", "goal", rb"P4(?:\s|#[^\r\n]*+)++\d++[\s#]"
    ),
    _format(
        "png", "PNG picture", "pictures.png", ".png", "colour goal credits", rb"\x89PNG\r\n\x1a\n"
    ),
)
FORMATS: Mapping[str, Format] = MappingProxyType({format.name: format for format in _TABLE})
BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes}


def format_named(name: str) -> Format:
    if (found := FORMATS.get(str(name).lower())) is None:
        raise OptionError(f"there is no format {quoted(name)}; choose from {', '.join(FORMATS)}")
    return found


def format_of_suffix(path: str) -> Format | None:
    return BY_SUFFIX.get(os.path.splitext(path.lower().removesuffix(".gz"))[1])
