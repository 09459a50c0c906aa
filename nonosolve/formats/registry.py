"""The table of formats: their names and suffixes, what each can hold, and where its code is."""

import os
from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType
from typing import Any, NamedTuple

from nonosolve.errors import OptionError, quoted
from nonosolve.formats.contract import Choices, Codec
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
    signature: tuple[str, ...] = ()  # patterns that only its texts match, all together
    writable: bool = True

    @property
    def codec(self) -> Codec[Any]:
        module, _, name = self.home.partition(":")
        codec = vars(import_module(f"nonosolve.formats.{module}"))[name or "CODEC"]
        assert isinstance(codec, Codec)
        return codec


NON_KEYWORD = (
    r'(?im)^[ \t]*(?:(?:width|height)[ \t:=]+\w+|(?:rows|columns)[ \t]+\d+|goal "\w*")[ \t]*$'
)
_MAGIC = {
    "xlsx": rb"PK\x03\x04",
    "pbm": rb"P4(?:\s|#[^\r\n]*[\r\n])+\d+[\s#]",
    "png": rb"\x89PNG\r\n\x1a\n",
}
_SIGNATURES = {
    "non": (
        r"\A[^<{]",
        NON_KEYWORD,
        r"(?im)^[ \t]*(?:rows[ \t]*+\d*+[ \t]*+\n\s*+[^\sr]|(?:goal|saved|colou?r)\s)",
    ),
    "xml": (r"(?i)\A<(?:\?xml|(?:\w+:)?puzzle|!doctype |!--)",),
    "json": (r'\A(?://.*\n\s*|/\*[^*]*\*+/\s*){0,99}(?:\[\s*)?\{\s*"',),
    "g": (r"(?m)\A(?:(?:(?!:).*\n){0,50000}:.*\n){2}(?:(?!:).*\n){0,50000}:",),
    "gno": (r"(?im)^[ \t]*\[(?:dim|sol)[a-z ]*\][ \t]*$",),
    "tournament": (r"\A\$ *\d+[ \t]*(?:\n|$)",),
    "puzzlink": (r"(?i)\A(?:#.*\n\s*){0,99}[^\s?]*\?nonogram(?:_edit|_play)?/",),
    "pzprv3": (r"\Apzprv3",),
    "field": (r"\A-(?: +\d+\w?| +-)+[ \t]*\n", r"\d|- +\."),
    "pbm": (r"\AP1(?:\s|#.*\n)+\d",),
}


def _format(name: str, label: str, home: str, suffixes: str, holds: str) -> Format:
    features = frozenset(holds.replace("credits", " ".join(CREDITS)).split())
    signs = name in ("png", "xlsx"), _MAGIC.get(name, b""), _SIGNATURES.get(name, ())
    return Format(name, label, home, tuple(suffixes.split()), features, *signs)


_ANYTHING = "clues colour givens goal cells several credits"
_SHEET = "clues colour cells credits"
_SOLVERS = "clues colour goal cells several credits"
_TABLE = (
    _format("non", "Simpson and pbnsolve", "named.non", ".non .nonpack", f"26-colours {_SOLVERS}"),
    _format("xml", "webpbn XML", "named.webpbn", ".xml .pbn .xpbn", _SOLVERS),
    _format("json", "JSON", "json.codec", ".json", _ANYTHING),
    _format("jsonl", "JSON Lines", "json.codec:LINES", ".jsonl .ndjson", _ANYTHING),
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
    _format("csv", "Sheet with commas", "sheets.csv", ".csv", _SHEET),
    _format("csv-semicolon", "Sheet with semicolons", "sheets.csv:SEMICOLONS", "", _SHEET),
    _format("tsv", "Sheet with tabs", "sheets.csv:TABS", ".tsv", _SHEET),
    _format("xlsx", "Excel workbook", "sheets.xlsx", ".xlsx", f"{_SHEET} several"),
    _format("field", "Bordered field", "sheets.field", ".field", "clues cells square"),
    _format("grid", "Picture as text", "pictures.characters", ".grid", "goal"),
    _format("matrix", "Picture as 0 and 1", "pictures.characters:MATRIX", "", "goal"),
    _format("pbm", "PBM picture", "pictures.pbm", ".pbm", "goal"),
    _format("png", "PNG picture", "pictures.png", ".png", "colour goal credits"),
)
FORMATS: Mapping[str, Format] = MappingProxyType({format.name: format for format in _TABLE})
BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes}


def format_named(name: str) -> Format:
    if (found := FORMATS.get(str(name).lower())) is None:
        raise OptionError(f"there is no format {quoted(name)}; choose from {', '.join(FORMATS)}")
    return found


def vetted(choices: Choices) -> Choices:
    """Bad choices are refused before anything is read."""
    if choices.format is not None:
        format_named(choices.format)
    for name, allowed in {"black": (0, 1), "first": ("rows", "columns"), "pick": ("last",)}.items():
        if (value := getattr(choices, name)) not in (None, *allowed):
            words = " or ".join(map(str, allowed))
            raise OptionError(f"{name} must be {words}, not {quoted(value)}")
    return choices


def format_of_suffix(path: str) -> Format | None:
    return BY_SUFFIX.get(os.path.splitext(path.lower().removesuffix(".gz"))[1])
