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
    home: str  # of its Codec, which is imported on first use
    suffixes: tuple[str, ...]
    # Some of: clues, colour, givens, goal, cells (a submission), several, and the credits' names.
    holds: frozenset[str]
    binary: bool = False
    writable: bool = True

    @property
    def codec(self) -> Codec[Any]:
        module, _, name = self.home.partition(":")
        codec = vars(import_module(f"nonosolve.formats.{module}"))[name or "CODEC"]
        assert isinstance(codec, Codec)
        return codec


def _format(name: str, home: str, suffixes: str, holds: str, binary: bool = False) -> Format:
    features = holds.replace("credits", " ".join(CREDITS)).split()
    return Format(name, home, tuple(suffixes.split()), frozenset(features), binary)


_TABLE = (
    _format("non", "named.non", ".non .nonpack", "clues colour goal cells several credits"),
    _format("xml", "named.webpbn", ".xml .pbn .xpbn", "clues colour goal cells several credits"),
    _format("json", "json.text", ".json", "clues colour givens goal cells several credits"),
    _format(
        "jsonl",
        "json.text:LINES",
        ".jsonl .ndjson",
        "clues colour givens goal cells several credits",
    ),
    _format("g", "named.olsak", ".g", "clues colour credits"),
    _format("mk", "named.sized:MK", ".mk", "clues"),
    _format("nin", "named.sized:NIN", ".nin", "clues"),
    _format("cwd", "named.sized:CWD", ".cwd", "clues"),
    _format("gno", "named.gno", ".gno", "clues goal cells title author license"),
    _format("tournament", "named.tournament", "", "clues several"),
    _format("answers", "named.tournament:ANSWERS", "", "goal several"),
    _format("pattern", "named.pattern", "", "clues givens several"),
    _format("puzzlink", "named.puzzlink", "", "clues several"),
    _format("pzprv3", "named.pzprv3", "", "clues"),
    _format("typed", "loose.typed", ".txt", "clues colour credits"),
    _format("csv", "sheets.csv", ".csv", "clues colour cells credits"),
    _format("csv-semicolon", "sheets.csv:SEMICOLONS", "", "clues colour cells credits"),
    _format("tsv", "sheets.csv:TABS", ".tsv", "clues colour cells credits"),
    _format("xlsx", "sheets.xlsx", ".xlsx", "clues colour cells several credits", binary=True),
    _format("field", "sheets.field", ".field", "clues cells"),
    _format("grid", "pictures.characters", ".grid", "goal"),
    _format("matrix", "pictures.characters:MATRIX", "", "goal"),
    _format("pbm", "pictures.pbm", ".pbm", "goal"),
    _format("png", "pictures.png", ".png", "colour goal credits", binary=True),
)
FORMATS: Mapping[str, Format] = MappingProxyType({format.name: format for format in _TABLE})
BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes}
_ALIASES = {"webpbn": "xml", "olsak": "g", "tatham": "pattern", "puzz.link": "puzzlink"}


def format_named(name: str) -> Format:
    key = str(name).lower().removeprefix(".")
    found = FORMATS.get(_ALIASES.get(key, key)) or BY_SUFFIX.get(f".{key}")
    if found is None:
        raise OptionError(f"there is no format {quoted(name)}; choose from {', '.join(FORMATS)}")
    return found


def format_of_suffix(path: str) -> Format | None:
    return BY_SUFFIX.get(os.path.splitext(path.lower().removesuffix(".gz"))[1])
