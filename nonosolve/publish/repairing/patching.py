"""Changing a puzzle within JSON text: only the cells and clues that differ, in their own shape."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from nonosolve.checking import check
from nonosolve.clues import Clue, clue_json, clue_words
from nonosolve.errors import FormatError
from nonosolve.formats.code.literals import value_of
from nonosolve.formats.code.tokens import Node, between_commas, tree
from nonosolve.formats.contract import Found, Keys
from nonosolve.grid import Grid, inverted
from nonosolve.puzzle import Puzzle

UNKNOWN_SHAPE = "the repair cannot be written in the file's own shape"


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def patched(text: str, changes: list[tuple[Found, Puzzle]]) -> str:
    values = [node for node in tree(text) if node.is_bracket]
    file = Node("group", "[", 0, len(text), 1)
    file.items = list(chain.from_iterable((v, Node("sign", ",", 0, 0, 0)) for v in values))
    edits = sorted(edit for found, new in changes for edit in _edits(file, found, new))
    parts: list[str] = []
    at = 0
    for start, end, replacement in edits:
        parts += text[at:start], replacement
        at = end
    return "".join(parts) + text[at:]


def _edits(file: Node, found: Found, new: Puzzle) -> Iterator[_Edit]:
    old, origin = found.puzzle, found.origin
    assert old and origin
    for path, before, after in (
        (origin.rows, old.rows, new.rows),
        (origin.columns, old.columns, new.columns),
    ):
        if path:
            yield from _clue_edits(_node_at(file, path), before, after)
    if origin.goal and old.goal and new.goal:
        yield from _picture_edits(_node_at(file, origin.goal), old.goal, new.goal)
    for copy, picture in _copies(_node_at(file, origin.level), found) if new.goal else ():
        if not origin.goal or copy is not _node_at(file, origin.goal):
            yield from _picture_edits(copy, picture, new.goal or picture)
    if new.givens and new.givens != old.givens:
        rows = json.dumps(list(new.givens))
        if origin.givens:
            node = _node_at(file, origin.givens)
            yield _Edit(node.start, node.end, rows)
        else:
            level = _node_at(file, origin.level)
            if level.text != "{":
                raise FormatError("its pictures have no place for given cells")
            yield _Edit(level.start + 1, level.start + 1, f'"givens": {rows}, ')


def _copies(level: Node, found: Found) -> Iterator[tuple[Node, Grid]]:
    """The level's values that show a solution, in any marks, and so must follow a repair."""
    origin = found.origin
    assert found.puzzle and origin
    puzzle = found.puzzle
    not_pictures = {path[-1] for path in (origin.rows, origin.columns, origin.givens) if path}
    for key in _members(level).keys() - not_pictures if level.text == "{" else ():
        node = _node_at(level, (key,))
        marks = [cell.text for cell in _cells(node, separators=True)]
        grids = [grid for grid in (puzzle.goal, found.submission) if grid]
        is_two_tone = len(set(marks)) == 2 and not puzzle.palette
        if is_two_tone and len(marks) == puzzle.width * puzzle.height:
            cells = ["#" if mark == marks[0] else "." for mark in marks]
            starts = range(0, len(cells), puzzle.width)
            drawn = Grid("".join(cells[at : at + puzzle.width]) for at in starts)
            grids = [drawn, inverted(drawn)]
        for grid in grids:
            if _spells(marks, "".join(grid)) and check(puzzle, grid).ok:
                yield node, grid
                break


def _spells(marks: list[str], cells: str) -> bool:
    """Whether each mark always stands for one symbol, and no two for the same."""
    pairs = set(zip(marks, cells, strict=False))
    return len(marks) == len(cells) and len(pairs) == len(set(marks)) == len(set(cells)) > 1


def _members(node: Node) -> dict[str | int, Node]:
    """The values in a bracket, by their key or their position."""
    if node.kind == "numbers":
        numbers = re.finditer(r"-?\d+", node.text)
        spans = ((n[0], node.start + n.start(), node.start + n.end()) for n in numbers)
        return dict(enumerate(Node("number", *span, node.line) for span in spans))
    parts = between_commas(node.items)
    if node.text != "{":
        return {at: part[-1] for at, part in enumerate(parts) if part}
    keys = (value_of(p[0]) if p[0].kind == "string" else p[0].text for p in parts)
    return {key: part[-1] for key, part in zip(keys, parts, strict=True)}


def _node_at(node: Node, path: Keys) -> Node:
    for step in path:
        if node.members is None:
            node.members = _members(node)
        if step not in node.members:
            raise FormatError(UNKNOWN_SHAPE)
        node = node.members[step]
    return node


def _picture_edits(node: Node, old: Grid, new: Grid) -> Iterator[_Edit]:
    """A changed cell is spelt as the picture spells another of that colour."""
    before, after = "".join(old), "".join(new)
    cells = list(_cells(node, separators=False))
    if len(cells) != len(before):
        cells = list(_cells(node, separators=True))
    if len(cells) != len(before):
        raise FormatError(UNKNOWN_SHAPE)
    spelling = {symbol: cell.text for symbol, cell in zip(before[::-1], cells[::-1], strict=True)}
    for cell, was, now in zip(cells, before, after, strict=True):
        if was != now:
            if now not in spelling:
                raise FormatError(UNKNOWN_SHAPE)
            yield cell._replace(text=spelling[now])


def _cells(node: Node, separators: bool, is_a_cell: bool = False) -> Iterator[_Edit]:
    """Each cell's place and text. With `separators`, some characters of a string are no cells."""
    if node.is_bracket:
        members = list(_members(node).values())
        is_flat = any(
            m.kind != "string" or len(value_of(m)) < 2 or re.match(r".#\w{6}", m.text)
            for m in members
        )
        for member in members:
            yield from _cells(member, separators, is_flat)
    elif node.kind != "string" or is_a_cell:
        yield _Edit(node.start, node.end, node.text)
    else:
        for mark in re.finditer(r"\\u[0-9a-fA-F]{4}|\\.|.", node.text[1:-1]):
            if not (separators and re.fullmatch(r"[\s/|;,\ufe0f]|\\[nrt/]", mark[0])):
                yield _Edit(node.start + 1 + mark.start(), node.start + 1 + mark.end(), mark[0])


def _clue_edits(axis: Node, old: tuple[Clue, ...], new: tuple[Clue, ...]) -> Iterator[_Edit]:
    if axis.kind == "string":  # every clue in one string
        divider = re.search(r"[/;|]|\\n", axis.text)
        between = "," if "," in axis.text else " "
        clues = (between.join(clue_words(clue)) for clue in new)
        if divider and old != new:
            yield _Edit(axis.start + 1, axis.end - 1, divider[0].join(clues))
        return
    nodes = list(_members(axis).values())
    nodes = [
        next((m for m in _members(n).values() if m.is_bracket), n) if n.text == "{" else n
        for n in nodes
    ]
    written = list(map(value_of, nodes))
    if len(nodes) != len(old):
        raise FormatError(UNKNOWN_SHAPE)
    comma = "," if any(re.search(r"\d,\d", node.text) for node in nodes) else ", "
    for node, before, after in zip(nodes, old, new, strict=True):
        if before != after:
            text = json.dumps(_like(written, old, after), separators=(comma, ": "))
            yield _Edit(node.start, node.end, text)


def _like(written: list[Any], clues: tuple[Clue, ...], clue: Clue) -> object:
    """A clue as the others of its axis are written: as text, padded, or of objects."""
    if clue in clues:
        return written[clues.index(clue)]
    if isinstance(written[0], str):
        return ("," if "," in "".join(written) else " ").join(clue_words(clue))
    pairs = [
        pair
        for own, read in zip(written, clues, strict=True)
        for pair in zip(filter(None, own), read, strict=False)
    ]
    blocks = [_block_like(pairs, block) for block in clue_json(clue)]
    is_padded = any(0 in own and any(own) for own in written)
    padding = [0] * (len(written[0]) - len(blocks)) if is_padded else []
    leads = any(own[0] == 0 and any(own) for own in written if own)
    return padding + blocks if leads else blocks + padding


def _block_like(pairs: list[tuple[Any, Any]], block: Any) -> object:
    length, ink = (block, None) if isinstance(block, int) else block
    for example, read in pairs:
        own_length, own_ink = (read, None) if isinstance(read, int) else read
        if own_ink == ink and isinstance(example, str):
            return f"{length}{ink or ''}"
        if own_ink == ink and isinstance(example, dict):
            key = next(
                k
                for k, v in example.items()
                if v == own_length and not re.search("(?i)colou?r|ink|palette", k)
            )
            return example | {key: length}
    return block
