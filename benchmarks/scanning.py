"""Pictures of puzzles in many styles: how many are read exactly, how many wrongly, and how fast."""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from generate import generated
from measure import NONOSOLVE, measure, print_header, print_machine, print_row
from photos import FONT, LAYOUTS, Style, drawn, photographed, saved, scanned
from PIL import Image

import nonosolve
from nonosolve.options import DEFAULT_TIME_LIMIT

MEDIA = {"screenshot": lambda image, _: image, "scan": scanned, "photo": photographed}


def cases(
    count: int, seed: int, fonts: list[Path]
) -> Iterator[tuple[str, nonosolve.Puzzle, bytes]]:
    for number in range(seed, seed + count):
        chance = random.Random(number)
        width, height = (chance.choice((5, 10, 10, 15, 15, 20, 25, 30)) for _ in "wh")
        kind = chance.choice(("blobs", "speckle", "outline"))
        puzzle = generated(kind, width, min(height, 2 * width), number, chance.choice((1, 2)))
        medium = chance.choice(list(MEDIA))
        on_screen = medium == "screenshot"
        style = Style(
            chance.choice(LAYOUTS if on_screen else LAYOUTS[:4]),
            chance.randint(18, 44) if on_screen else chance.randint(24, 44),
            chance.choice(fonts),
            chance.uniform(0.52, 0.72),
            dark=on_screen and chance.random() < 0.4,
            furniture=on_screen and chance.random() < 0.6,
            zeros=bool(number % 3),
        )
        done, empty = chance.choice((0, 0, 0.3, 0.8)), chance.choice("xo")
        cells = [
            "".join(cell.replace(".", empty) if chance.random() < done else "." for cell in row)
            for row in puzzle.goal
        ]
        image: Image.Image = MEDIA[medium](drawn(puzzle, style, cells), number)
        yield f"{medium}, {style.layout}", puzzle, saved(image, compress_level=1)


def entries(count: int, seed: int) -> Iterator[tuple[str, nonosolve.Puzzle, bytes]]:
    """Each picture shows its puzzle's goal."""
    for number in range(seed, seed + count):
        chance = random.Random(number)
        width, height = (chance.choice((5, 10, 15, 20, 30)) for _ in "wh")
        kind = chance.choice(("blobs", "speckle", "noise", "patches"))
        puzzle = generated(kind, width, min(height, 2 * width), number, 1)
        layout = chance.choice((*LAYOUTS, "rules", "rules", "frame", "bare"))
        medium = chance.choice(list(MEDIA)[: 2 if layout in ("frame", "bare") else 3])
        dark = medium == "screenshot" and not puzzle.palette and chance.random() < 0.3
        empty = chance.choice("xo" if dark and layout not in LAYOUTS else "..xo")
        cells = [row.replace(".", empty) for row in puzzle.goal]
        image = drawn(puzzle, Style(layout, chance.randint(14, 40), dark=dark), cells)
        format = chance.choice(("PNG", "JPEG", "WEBP"))
        yield f"{medium}, {layout}", puzzle, saved(MEDIA[medium](image, number), format)


def entry_outcome(puzzle: nonosolve.Puzzle, image: bytes) -> str:
    try:
        return "exact" if nonosolve.scan_grid(puzzle, image) == puzzle.goal else "wrong"
    except nonosolve.GridError:
        return "refused"


def outcome(puzzle: nonosolve.Puzzle, image: bytes) -> str:
    try:
        result = nonosolve.scan(image, workers=1)
    except nonosolve.FormatError:
        return "refused"
    if result.puzzle is None:
        return "failed"
    exact = (result.puzzle.rows, result.puzzle.columns) == (puzzle.rows, puzzle.columns)
    return "exact" if exact else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="*", type=Path, default=sorted(FONT.parent.glob("*.ttf")))
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print_machine()
    tally = Counter(
        (name.partition(",")[0], outcome(puzzle, image))
        for name, puzzle, image in cases(arguments.count, arguments.seed, arguments.fonts)
    )
    for _, puzzle, image in entries(arguments.count, arguments.seed):
        tally["entries, of all three", entry_outcome(puzzle, image)] += 1
    outcomes = "exact", "failed", "refused", "wrong"
    print_header("Pictures", *outcomes)
    for medium in (*MEDIA, "entries, of all three"):
        print_row([medium, *(tally[medium, name] for name in outcomes)])

    print_header("A photo of 30×30", "Megapixels", "Seconds", "Share of the default limit", "MB")
    with tempfile.TemporaryDirectory() as folder:
        image = photographed(drawn(generated("speckle", 30, 30, 1), Style(cell=64)), 1)
        image.save(photo := Path(folder, "photo.jpg"), quality=90)
        run = measure([*NONOSOLVE, "scan", photo, "-o", Path(folder, "p.non"), "--workers", 1])
    status = run.output.partition(": ")[2].split()[0]
    cost = f"{run.seconds:.1f}", f"{run.seconds / DEFAULT_TIME_LIMIT:.2f}", f"{run.megabytes:.0f}"
    print_row([status, f"{image.width * image.height / 1e6:.0f}", *cost])
    if any(name == "wrong" for _, name in tally):
        raise SystemExit("a picture was read wrongly")


if __name__ == "__main__":
    main()
