"""Patterns that know our own renderings again, and not those that another program has saved."""

from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    from PIL.PngImagePlugin import PngInfo

PngKind: TypeAlias = Literal["print", "repair", "scan"]

_HEAD_OF_PLAYABLE = (
    rb'<!doctype html>\n<html lang="en">\n<head>\n(?:  <.*\n)+?'
    rb".*default-src 'none'; script-src 'unsafe-inline' data:"
)
# A book has no metadata at all. A program that annotates a PDF adds a second end to it.
_PDF = (
    rb"(?s)%PDF-1.{9,20}ReportLab Generated(?!.*%%EOF.*%%EOF)"
    rb".*(?:/Creator \(nonosolve\)|obj\n<< >>\n?endobj)"
)
_SVG = rb"""<\?xml .*\n<svg .*'DejaVu Sans', Verdana, sans-serif" stroke-linecap="square">\n"""


def png_label(kind: PngKind) -> "PngInfo":
    from PIL.PngImagePlugin import PngInfo

    label = PngInfo()
    label.add_text("Software", f"nonosolve {kind}")
    return label


def png_signature(kind: PngKind) -> bytes:
    return rb"(?s)\x89PNG.{33}tEXtSoftware\0nonosolve " + kind.encode()


PRINTED = {".pdf": _PDF, ".html": _HEAD_OF_PLAYABLE, ".svg": _SVG, ".png": png_signature("print")}
