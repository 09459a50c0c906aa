"""Draws the pictures of techniques.md into this folder."""

from pathlib import Path

from nonosolve import explain_line
from nonosolve.render.steps import step_drawing
from nonosolve.render.svg import to_svg

LINES = [
    ([2, 1], "?##???#???"),
    ([8], "?" * 15),
    ([2], "????#?????"),
    ([1, 1, 1], "??????#??????"),
    ([2, 2], "?????.?.?????"),
    ([3, 3], "??????.#????????"),
    ([2, 2, 2], "??????#?#??????"),
]

for clue, cells in LINES:
    step = explain_line(clue, cells).steps[0]
    picture = to_svg(step_drawing(step, {"#": "#000000"}), step.technique)
    Path(__file__).with_name(f"{step.technique}.svg").write_bytes(picture)
    print(step.technique, step.reason)
