"""SVG as pixels, from nothing but the file itself."""

import base64
import os
import re
from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from nonosolve.errors import FormatError, quoted
from nonosolve.formats.document import unpacked
from nonosolve.formats.pictures.images import open_header, third_party
from nonosolve.render.typeface import font_file
from nonosolve.text import one_line
from nonosolve.workers import WorkerDied, isolated

_SIDE = 720
_SUSPECT_DEPTH = 100  # resvg recurses, so past this depth of elements a crash is put down to it
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")


def is_svg(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def as_png(data: bytes, check: Callable[[], None]) -> bytes:
    """Drawn in another process, since a file can make the renderer crash or run for hours."""
    import resvg_py

    root = _vetted(data)
    families: dict[str, Any] = {f"{family}_family": "DejaVu Sans" for family in _FAMILIES}
    try:
        draw = partial(
            resvg_py.svg_to_bytes,
            ElementTree.tostring(root, "unicode"),
            width=_SIDE,
            height=_SIDE,
            dpi=96,
            skip_system_fonts=True,
            font_files=[str(font_file(bold)) for bold in (False, True)],
            resources_dir=os.devnull,  # so that no name, such as "#x", can be a file
            **families,
        )
        return isolated(draw, check)
    except (WorkerDied, RecursionError, ValueError) as failure:
        if (depth := _depth(root)) > _SUSPECT_DEPTH:
            raise FormatError(f"the SVG is nested {depth:,} deep, too deep to draw") from None
        raise FormatError(f"the SVG cannot be drawn: {one_line(str(failure))[:80]}") from None


def _depth(root: ElementTree.Element) -> int:
    depth, level = 0, [root]
    while level:
        depth, level = depth + 1, [child for element in level for child in element]
    return depth


def _vetted(data: bytes) -> ElementTree.Element:
    """It refers to no file, and nor does any SVG embedded in it."""
    with third_party("SVG"):
        root = ElementTree.fromstring(data.lstrip())
    for element in root.iter():
        for name, target in element.items():
            if name.rpartition("}")[2] == "href" and not element.tag.endswith("}a"):
                _vet(target.strip())
    return root


def _vet(target: str) -> None:
    if re.match(r"#[^/\\]*$", target):
        return
    if not (embedded := re.match(r"data:image/[^,]*?(;base64)?,", target)):
        raise FormatError(f"the SVG refers to {quoted(target)}, outside the file; embed it")
    with third_party("SVG"):
        content = unquote_to_bytes(target[embedded.end() :])
        content = unpacked(base64.b64decode(content) if embedded[1] else content)
    if is_svg(content):
        _vetted(content)
    else:
        open_header(content)  # holds it to the limit on pixels
