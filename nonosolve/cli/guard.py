"""The one rule for replacing a file: without `--force`, a file that differs stays as it is.

The exception is a rendering or a report over an earlier one of its kind, which can be made again.
"""

import mmap
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path

from nonosolve.errors import FormatError, NonogramError
from nonosolve.files import is_same_file
from nonosolve.formats import Format, load_all
from nonosolve.formats.document import unpacked
from nonosolve.formats.sources import source_files
from nonosolve.formats.writing import is_same_content
from nonosolve.notes import Advice
from nonosolve.puzzle import CREDITS, Puzzle

_FORCE = Advice("{} allows it", "force")


class Guard:
    """A rendering is checked once. Puzzles are checked as early as each difference shows: by
    `before_puzzles` ahead of the work, `before_more` during it, and `before_saving` at its end.
    """

    def __init__(self, force: bool, inputs: Iterable[str]) -> None:
        self._force, self._inputs = force, list(inputs)
        self._old, self._matched = b"", 0  # the file that `before_more` reads, and how far

    def _keeps(self, path: str) -> bool:
        """Whether there is something to lose. A device, a pipe and an empty file hold nothing."""
        return not self._force and os.path.isfile(path) and os.path.getsize(path) > 0

    def before_rendering(self, path: str, signature: bytes) -> None:
        """`signature` is a pattern that matches our files of this kind from their start."""
        if not self._keeps(path):
            return
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as old:
            if not re.match(signature, old):
                raise _refusal(path)
        # An earlier report is no input when it only lies in their folder, but a level pack is.
        is_read = path.lower().endswith(".json")
        inputs = source_files(self._inputs) if is_read else self._inputs
        if any(is_same_file(path, source) for source in inputs):
            self.before_changing(path)

    def before_changing(self, source: str) -> None:
        if not self._force:
            cause = "the output would replace this input"
            raise FormatError(cause, at=source, kind="exists", advice=_FORCE)

    def before_puzzles(
        self, path: str, format: Format, foreseen: Sequence[Mapping[str, object]]
    ) -> None:
        """Refuses at once if what is known of each puzzle shows that the file would differ."""
        if not self._keeps(path):
            return
        try:
            held = list(islice(load_all(path, format=format.name), len(foreseen) + 1))
        except NonogramError:
            raise _refusal(path) from None
        if len(held) != len(foreseen):
            raise _refusal(path)
        if not all(_could_be(*pair, format) for pair in zip(held, foreseen, strict=True)):
            raise _refusal(path)

    def before_more(self, path: str, part: object) -> None:
        """Refuses to go on once one puzzle's text, as it comes, is not in the file."""
        if self._keeps(path) and isinstance(part, str):
            self._old = self._old or unpacked(Path(path).read_bytes())
            self._matched = self._old.find(part.encode(), self._matched)
            if self._matched < 0:
                raise _refusal(path)

    def before_saving(self, path: str, content: str | bytes) -> None:
        if self._keeps(path) and not is_same_content(Path(path).read_bytes(), content):
            raise _refusal(path)


def _refusal(path: str) -> FormatError:
    cause = "it holds something else, which the output would replace"
    return FormatError(cause, at=path, kind="exists", advice=_FORCE)


def _could_be(puzzle: Puzzle, known: Mapping[str, object], format: Format) -> bool:
    kept = [name for name in known if name not in CREDITS or name in format.holds]
    return all(str(getattr(puzzle, name)).split() == str(known[name]).split() for name in kept)
