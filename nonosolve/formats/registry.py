"""The table of formats: their names, their suffixes and what each can hold.

A format's module has `read(source)`, which yields outcomes, and `write(puzzle, cells)`, where
`cells` is a grid to store beside the clues. One that holds several puzzles also has `join(parts)`.
"""

import os
from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import NamedTuple

from nonosolve.errors import OptionError, quoted
from nonosolve.puzzle import CREDITS


class Format(NamedTuple):
    name: str
    module_name: str
    suffixes: tuple[str, ...]
    # Some of: clues, colour, givens, goal, cells (a submission), several, and the credits' names.
    holds: frozenset[str]
    binary: bool = False
    writable: bool = True

    @property
    def module(self) -> ModuleType:
        return import_module(f"nonosolve.formats.{self.module_name}")


def _format(name: str, module: str, suffixes: str, holds: str, binary: bool = False) -> Format:
    features = holds.replace("credits", " ".join(CREDITS)).split()
    return Format(name, module, tuple(suffixes.split()), frozenset(features), binary)


_TABLE = (
    _format("non", "non", ".non .nonpack", "clues colour goal cells several credits"),
    _format("xml", "webpbn", ".xml .pbn .xpbn", "clues colour goal cells several credits"),
    _format("json", "json_text", ".json", "clues colour givens goal cells several credits"),
    _format(
        "jsonl", "json_lines", ".jsonl .ndjson", "clues colour givens goal cells several credits"
    ),
    _format("g", "olsak", ".g", "clues colour credits"),
    _format("mk", "mk", ".mk", "clues"),
    _format("nin", "nin", ".nin", "clues"),
    _format("cwd", "cwd", ".cwd", "clues"),
    _format("gno", "gno", ".gno", "clues goal cells title author license"),
    _format("tournament", "tournament", "", "clues several"),
    _format("answers", "answers", "", "goal several"),
    _format("pattern", "pattern", "", "clues givens several"),
    _format("puzzlink", "puzzlink", "", "clues several"),
    _format("typed", "typed", ".txt", "clues colour credits"),
    _format("csv", "csv_sheet", ".csv", "clues colour cells credits"),
    _format("csv-semicolon", "csv_semicolon", "", "clues colour cells credits"),
    _format("tsv", "csv_tab", ".tsv", "clues colour cells credits"),
    _format("xlsx", "xlsx", ".xlsx", "clues colour cells several credits", binary=True),
    _format("field", "field", ".field", "clues cells"),
    _format("grid", "characters", ".grid", "goal"),
    _format("matrix", "matrix", "", "goal"),
    _format("pbm", "pbm", ".pbm", "goal"),
    _format("png", "png", ".png", "colour goal credits", binary=True),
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
