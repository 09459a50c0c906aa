"""The files of an edition, once its puzzles are proved and in order."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from nonosolve.errors import FormatError
from nonosolve.publish.printing.edition import Edition
from nonosolve.render.book import Book, Item
from nonosolve.render.cards import Card, puzzle_card, side_by_side
from nonosolve.render.figure import Figure
from nonosolve.render.interior import Interior
from nonosolve.render.matter import Front
from nonosolve.render.playable import playable_page
from nonosolve.render.png import to_png
from nonosolve.render.svg import to_svg

Files = dict[str, Callable[[], bytes]]  # each is drawn only when it is written
_LONGEST_NAME = 40  # characters of a title


def files_of(
    items: dict[int, Item], edition: Edition, tell: Callable[[int | None, str], None]
) -> tuple[Files, int]:
    """With the number of pages. `items` are in order, by their places in the input."""
    listed, title = list(items.values()), edition.title
    if edition.is_folder:
        files = dict(_pictures(listed, edition))
        _refuse_to_mix(files, edition)
        return files, len(files)
    if edition.is_playable:
        return {edition.path: partial(playable_page, listed, title)}, 1
    if edition.suffix != ".pdf":
        (item,) = listed
        title, grid = title or item.puzzle.title or "", item.answer if edition.solved else None
        card = puzzle_card(item.puzzle, title, grid, item.remark)
        return {edition.path: partial(_picture, card, title, edition)}, 1
    if not edition.book:
        book = Book(listed, edition.paper, title, edition.answers, edition.solved, edition.per_page)
        return {edition.path: book.pdf}, book.pages
    front = Front(
        title or "Nonograms", edition.author, edition.copyright, edition.isbn, edition.intro
    )
    strict = edition.order is not None
    interior = Interior(
        listed, edition.paper, front, edition.answers, edition.solved, edition.per_page, strict
    )
    place_of = {id(item): place for place, item in items.items()}
    for item, warning in interior.cramped:
        tell(place_of[id(item)], warning)
    for warning in interior.warnings():
        tell(None, warning)
    return {edition.path: interior.pdf}, interior.pages


def _pictures(items: list[Item], edition: Edition) -> Iterator[tuple[str, Callable[[], bytes]]]:
    """They have no captions, since a layout program sets its own."""
    for number, item in enumerate(items, 1):
        title = item.puzzle.title or ""
        words = re.findall(r"[^\W_]+", title[:_LONGEST_NAME].lower())
        stem = "-".join([f"{number:0{len(str(len(items)))}}", *words])
        card = puzzle_card(item.puzzle, "", item.answer if edition.solved else None)
        cards = {"puzzle": replace(card, notes=())}
        if edition.answers and item.answer and not edition.solved:
            cards["answer"] = Card(Figure(item.puzzle, item.answer, clues=False))
        for kind, own in cards.items():
            path = os.path.join(edition.path, f"{stem}-{kind}{edition.suffix}")
            yield path, partial(_picture, own, title, edition)


def _refuse_to_mix(files: Files, edition: Edition) -> None:
    for name in sorted(os.listdir(edition.path)) if os.path.isdir(edition.path) else ():
        is_a_page = re.fullmatch(rf"\d+-(.*-)?(puzzle|answer)\{edition.suffix}", name)
        if is_a_page and os.path.join(edition.path, name) not in files:
            cause = f"{name} is from another edition; empty the folder, or name a new one"
            raise FormatError(cause, at=edition.path, kind="exists")


def _picture(card: Card, title: str, edition: Edition) -> bytes:
    drawing = side_by_side([card])
    return to_svg(drawing, title or "Nonogram") if edition.suffix == ".svg" else to_png(drawing)
