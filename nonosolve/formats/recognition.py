"""Choosing a reader. Each codec says how strongly it claims a text, and the suffix breaks a tie."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

from nonosolve.errors import FormatError, NonogramError
from nonosolve.formats.contract import Claim, Found, Photo, Reading, Source
from nonosolve.formats.registry import FORMATS, Format
from nonosolve.notes import Advice, Note

# JPEG, GIF, TIFF, WebP, BMP and AVIF
_PHOTO = rb"(?s)\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}|.{4}ftypavif"
_FOR_PHOTOS = Advice("`scan` reads a puzzle's clues from one; `make` turns one into a puzzle")
_UNREADABLE = {
    rb"(?s).{4}ftyp(?:hei[cx]|mif1)": "HEIC pictures cannot be read; save it as JPEG",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected workbook; save it as plain .xlsx or CSV",
    rb"%PDF-": "a PDF cannot be read; save its page as a picture",
    rb"(?i)\s*<!doctype html": "a web page cannot be read; use the puzzle's file, or a screenshot",
}
# With an error of these kinds a reader has understood enough that no other should have a try.
_FINAL = ("left_over", "several_grids", "not_evaluated", "past_limit")
_SUFFIX_EDGE = 0.5  # puts the suffix's format above equal claims, and below any stronger one


def binary_reading(source: Source) -> Iterator[Reading] | None:
    """None for text."""
    for format in FORMATS.values():
        if format.magic and source.format in (None, format.name):
            is_forced = source.format and format.binary
            if is_forced or re.match(format.magic, source.data):
                source.read_as = format.name
                return format.codec.read(source)
    if source.format is None and re.match(_PHOTO, source.data):
        return iter([Photo(source.data, Note("picture", "this is a picture", _FOR_PHOTOS))])
    for magic, cause in _UNREADABLE.items():
        if re.match(magic, source.data):
            raise FormatError(cause, kind="unknown_format")
    return None


class _Try(NamedTuple):
    read_as: str
    first: Reading
    rest: Iterator[Reading]


def text_reading(source: Source) -> Iterator[Reading]:
    """By the strongest claimant that reads a sound puzzle; or else any puzzle; or its error."""
    if not source.head and not source.text.strip():
        raise FormatError("the file is empty", kind="empty")
    claims: list[tuple[float, Format]]
    claims = [(Claim.SURE, FORMATS[source.format])] if source.format else _claims(source)
    if not claims:
        advice = Advice("{} forces one", "format")
        raise FormatError("this is in no known puzzle format", kind="unknown_format", advice=advice)
    if len(claims) == 1:
        source.read_as = claims[0][1].name
        return claims[0][1].codec.read(source)
    chosen = _best_try(claims, source)
    source.read_as = chosen.read_as
    return chain([chosen.first], chosen.rest)


def _best_try(claims: list[tuple[float, Format]], source: Source) -> _Try:
    tries: list[_Try] = []
    for _, equals in groupby(claims, key=itemgetter(0)):
        latest = [_try(format, source) for _, format in equals]
        tries += latest
        if sound := _only_sound(latest):
            return sound
        if isinstance(fault := latest[0].first, NonogramError) and fault.kind in _FINAL:
            return _any_puzzle(tries) or latest[0]
    return _any_puzzle(tries) or _best_error(tries)


def _any_puzzle(tries: list[_Try]) -> _Try | None:
    return next((one for one in tries if isinstance(one.first, Found)), None)


def _claims(source: Source) -> list[tuple[float, Format]]:
    """The strongest first."""
    claims: list[tuple[float, Format]] = []
    # The suffix's format is asked first, which usually spares importing the others.
    for format in sorted(FORMATS.values(), key=lambda format: format.name != source.hint):
        asks = None if format.binary else format.codec.claim
        claim = asks(source) if asks else Claim.NONE
        if claim is Claim.SURE:
            return [(claim, format)]
        if format.name == source.hint and not (source.wants_grid and asks):
            claims.append((max(claim, Claim.LAST_RESORT) + _SUFFIX_EDGE, format))
        elif claim:
            claims.append((claim, format))
    return sorted(claims, key=itemgetter(0), reverse=True)


def _try(format: Format, source: Source) -> _Try:
    source.read_as = format.name
    try:
        rest = format.codec.read(source)
        first = next(rest, None) or FormatError("there is no puzzle in it")
    except NonogramError as error:
        first, rest = error, iter(())
    return _Try(source.read_as, first, rest)


def _best_error(tries: list[_Try]) -> _Try:
    """A reader that saw no clues at all has nothing to say of a picture."""
    saw_none = getattr(tries[0].first, "kind", "") == "no_clues"
    return next((one for one in tries if saw_none and one.read_as == "grid"), tries[0])


def _only_sound(equals: list[_Try]) -> _Try | None:
    from nonosolve.formats.common.choice import adds_up

    sound = [
        (one, one.first.puzzle)
        for one in equals
        if isinstance(one.first, Found) and (not one.first.puzzle or adds_up(one.first.puzzle))
    ]
    if len({puzzle and (puzzle.rows, puzzle.columns) for _, puzzle in sound}) > 1:
        names = " or as ".join(sorted(one.read_as for one, _ in sound))
        advice = Advice("choose with {}", "format")
        raise FormatError(f"this can be read as {names}", kind="ambiguous", advice=advice)
    # Typed clues can stand in for a sheet, which comes later in the table, but they keep less.
    return sound[-1][0] if sound else None
