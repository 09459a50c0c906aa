"""A drawing as SVG. It is built as an element tree, so text can never become markup."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from nonosolve.palette import WHITE_RGB
from nonosolve.render.drawing import Box, Drawing, Line, Shape
from nonosolve.render.typeface import text_width, tidied


def to_svg(drawing: Drawing, title: str) -> bytes:
    width, height = _number(drawing.width), _number(drawing.height)
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "width": f"{width}pt",
            "height": f"{height}pt",
            "viewBox": f"0 0 {width} {height}",
            "font-family": "'DejaVu Sans', Verdana, sans-serif",
            "stroke-linecap": "square",
        },
    )
    SubElement(root, "title").text = tidied(title)
    root.append(_element(Box(0, 0, drawing.width, drawing.height, WHITE_RGB)))
    root.extend([_element(shape) for shape in drawing.shapes])
    indent(root, space="")
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _element(shape: Shape) -> Element:
    if isinstance(shape, Box):
        place = _numbers(x=shape.x, y=shape.y, width=shape.width, height=shape.height)
        return Element("rect", place, fill=shape.colour)
    if isinstance(shape, Line):
        ends = _numbers(x1=shape.x1, y1=shape.y1, x2=shape.x2, y2=shape.y2)
        return Element("line", {**ends, "stroke-width": _number(shape.weight)}, stroke=shape.colour)
    text = Element("text", _numbers(x=shape.x, y=shape.y), fill=shape.colour)
    text.text = shape.text
    text.set("font-size", _number(shape.size))
    if shape.bold:
        text.set("font-weight", "bold")
    if shape.centred:
        text.set("text-anchor", "middle")
    else:
        # The viewer may have only a wider font, and a caption must still end where it was fitted.
        text.set("textLength", _number(text_width(shape.text, shape.size, shape.bold)))
        text.set("lengthAdjust", "spacingAndGlyphs")
    return text


def _numbers(**values: float) -> dict[str, str]:
    return {name: _number(value) for name, value in values.items()}


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
