"""The arguments of a command that takes pictures."""

import os
from collections.abc import Iterable

from PIL import Image

from nonosolve.commands.question import Question
from nonosolve.formats.sources import files_at
from nonosolve.notes import Note


def image_questions(paths: Iterable[str], *more_suffixes: str) -> list[Question]:
    """One for each file. A folder stands for the pictures in it."""
    opened = (
        suffix for suffix, name in Image.registered_extensions().items() if name in Image.OPEN
    )
    suffixes = {*opened, *more_suffixes}
    questions = []
    for path in paths:
        files = [path]
        if os.path.isdir(path):
            files = [
                f
                for f in files_at(path, every_file=True)
                if os.path.splitext(f)[1].lower() in suffixes
            ]
        empty = Question(
            path, error=Note("empty", "there is no picture in this folder", place=path)
        )
        questions += [Question(file, image=file) for file in files] or [empty]
    return questions
