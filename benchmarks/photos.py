"""Pictures of puzzles as people have them: drawn in some style, then scanned or photographed."""

import io
import random
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import nonosolve
from nonosolve.clues import parts_of
from nonosolve.palette import legible_on

FONT = Path(nonosolve.__file__).parent / "render/fonts/DejaVuSans.ttf"
LAYOUTS = ("boxed", "slots", "text", "strips", "tiles")
_FINE = 2  # drawn this much larger, for smooth edges


@dataclass(frozen=True)
class Style:
    layout: str = "boxed"  # one of LAYOUTS; or, without clues, "rules", "frame" or "bare"
    cell: int = 30
    font: Path = FONT
    digits: float = 0.6  # the font's size, in cells
    dark: bool = False
    furniture: bool = False
    clue_tile: str | None = None  # the colour of a tile under each number, and nowhere else
    zeros: bool = True  # for the clue of an empty line
    wraps: bool = False  # a blank line parts a column's numbers, and each digit has its own line


def drawn(puzzle: nonosolve.Puzzle, style: Style, cells: list[str] | None = None) -> Image.Image:
    """In `cells`, # and letters are filled, x is a cross, o is a dot and / is half filled."""
    cell, layout = style.cell * _FINE, style.layout
    font = ImageFont.truetype(style.font, round(cell * style.digits))
    paper, ink, faint = (
        ("#181a20", "#e8e8e8", "#50545c") if style.dark else ("#fff", "#111", "#888")
    )
    empty = [(0, "#")] if style.zeros else []
    rows, columns = (
        [parts_of(clue) or empty for clue in clues] for clues in (puzzle.rows, puzzle.columns)
    )
    across, down = (max(map(len, clues)) * (layout in LAYOUTS) for clues in (rows, columns))
    down *= 1 + 2 * style.wraps
    left, top = round((across + 0.7) * cell), round((down + 0.7 + 3 * style.furniture) * cell)
    right, bottom = left + puzzle.width * cell, top + puzzle.height * cell
    size = right + round(0.7 * cell), bottom + round((0.7 + 3 * style.furniture) * cell)
    image = Image.new("RGB", size, paper)
    pen = ImageDraw.Draw(image)
    colours = {"#": ink, **puzzle.palette}

    if layout == "tiles":
        tile = "#343844" if style.dark else "#dde4f0"
        xs, ys = range(left, right, cell), range(top, bottom, cell)
        boxes = [(x, y, x + cell, y + cell) for x in xs for y in ys]
        boxes += [(x, top - down * cell, x + cell, top) for x in xs]
        boxes += [(left - across * cell, y, left, y + cell) for y in ys]
        for x0, y0, x1, y1 in boxes:
            pen.rounded_rectangle((x0 + 2, y0 + 2, x1 - 3, y1 - 3), cell // 8, tile)
    for y, row in enumerate(cells or ()):
        for x, symbol in enumerate(row):
            _mark(pen, symbol, left + x * cell, top + y * cell, cell, colours)
    if layout == "frame":
        pen.rectangle((left, top, right, bottom), outline=ink, width=2 * _FINE)
    elif layout not in ("tiles", "bare"):
        into_clues, boxed = layout in ("boxed", "strips"), layout == "boxed"
        for x in range(-across * boxed, puzzle.width + 1):
            start = top - down * cell * (into_clues and x >= 0)
            heavy = x in (-across, puzzle.width) or (x >= 0 and x % 5 == 0)
            ends = left + x * cell, start, left + x * cell, bottom
            pen.line(ends, ink if heavy else faint, _FINE * (1 + heavy))
        for y in range(-down * boxed, puzzle.height + 1):
            start = left - across * cell * (into_clues and y >= 0)
            heavy = y in (-down, puzzle.height) or (y >= 0 and y % 5 == 0)
            ends = start, top + y * cell, right, top + y * cell
            pen.line(ends, ink if heavy else faint, _FINE * (1 + heavy))

    def write(x: float, y: float, length: int | str, symbol: str) -> None:
        if style.clue_tile:
            half = cell / 2 - _FINE
            pen.rounded_rectangle((x - half, y - half, x + half, y + half), 5, style.clue_tile)
        colour = legible_on(style.clue_tile) if style.clue_tile else colours[symbol]
        pen.text((x, y), str(length), colour, font, "mm")

    for y, clue in enumerate(rows if across else ()):
        edge = left - cell * 0.25
        for place, (length, symbol) in enumerate(reversed(clue)):
            width = font.getlength(str(length))
            x = edge - width / 2 if layout == "text" else left - (place + 0.5) * cell
            write(x, top + (y + 0.5) * cell, length, symbol)
            edge -= width + 1.3 * font.getlength(" ")
    for x, clue in enumerate(columns if down else ()):
        step = font.size * 1.15 if layout == "text" else cell
        if style.wraps:
            step, clue = font.size * 1.15, [(d, ink) for n, ink in clue for d in f" {n}"]
        for place, (length, symbol) in enumerate(reversed(clue)):
            write(left + (x + 0.5) * cell, top - cell / 2 - place * step, length, symbol)
    if style.furniture:
        pen.rectangle((0, 0, size[0], 1.6 * cell), "#2f6fd0")
        pen.text((cell, 0.8 * cell), "Level 27      03:15", "white", font, "lm")
        pen.text((size[0] / 2, 2.6 * cell), f"{puzzle.width} x {puzzle.height}", ink, font, "mm")
        for x in range(cell, size[0] - 3 * cell, 4 * cell):
            pen.rounded_rectangle((x, bottom + cell, x + 3 * cell, bottom + 2.4 * cell), 9, "#d84")
            pen.text((x + 1.5 * cell, bottom + 1.7 * cell), "Undo 3", "white", font, "mm")
    return image.reduce(_FINE)


def _mark(pen: ImageDraw.ImageDraw, symbol: str, x: int, y: int, cell: int, colours: dict) -> None:
    def box(inset: float) -> tuple[float, ...]:
        return x + inset * cell, y + inset * cell, x + (1 - inset) * cell, y + (1 - inset) * cell

    if symbol in colours:
        pen.rectangle(box(0), colours[symbol])
    elif symbol == "x":
        x0, y0, x1, y1 = box(0.2)
        pen.line((x0, y0, x1, y1), colours["#"], cell // 11)
        pen.line((x0, y1, x1, y0), colours["#"], cell // 11)
    elif symbol == "o":
        pen.ellipse(box(0.38), colours["#"])
    elif symbol == "/":
        pen.polygon([(x, y), (x + cell, y), (x, y + cell)], colours["#"])


def scanned(image: Image.Image, seed: int) -> Image.Image:
    chance = random.Random(seed)
    paper = image.getpixel((0, image.height - 1))
    askew = image.rotate(chance.uniform(-4, 4), Image.Resampling.BICUBIC, True, fillcolor=paper)
    return _worn(np.asarray(askew, np.float32) * 0.9 + 12, chance)


def photographed(image: Image.Image, seed: int) -> Image.Image:
    """On a table, in perspective, with a bent page and uneven light."""
    chance = random.Random(seed)
    width, height = (round(side * 1.45) for side in image.size)
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
    shifts = np.float32([[chance.uniform(-0.05, 0.05) for _ in "xy"] for _ in corners])
    seen = (0.09 + 0.82 * corners + shifts) * np.float32([width, height])
    places = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    page = cv2.perspectiveTransform(places, cv2.getPerspectiveTransform(seen, corners))
    x, y = page[..., 0], page[..., 1]
    bend = chance.uniform(-0.03, 0.03) * np.sin(np.pi * x + chance.uniform(-0.6, 0.6))
    maps = x * image.width, (y + bend * (1.3 - y)) * image.height
    pixels = cv2.remap(np.asarray(image), *maps, cv2.INTER_CUBIC, borderValue=(120, 95, 70))
    light = 0.75 + chance.uniform(-0.3, 0.3) * (x - 0.5) + chance.uniform(-0.3, 0.3) * (y - 0.5)
    light *= 1 - chance.uniform(0, 0.35) / (1 + np.exp(-25 * (x + y / 2 - chance.uniform(0, 1.5))))
    tint = np.float32([1, chance.uniform(0.93, 1), chance.uniform(0.82, 1)])
    return _worn((pixels * 0.85 + 30) * light[..., None] * tint, chance)


def _worn(pixels: np.ndarray, chance: random.Random) -> Image.Image:
    noise = np.random.default_rng(chance.getrandbits(32)).normal(0, 4, pixels.shape[:2])
    image = Image.fromarray((pixels + noise[..., None]).clip(0, 255).astype(np.uint8))
    image = image.filter(ImageFilter.GaussianBlur(chance.uniform(0.4, 1.1)))
    return Image.open(io.BytesIO(saved(image, "JPEG", quality=chance.randint(45, 85))))


def saved(image: Image.Image, format: str = "PNG", **options: object) -> bytes:
    stream = io.BytesIO()
    image.save(stream, format, **options)
    return stream.getvalue()
