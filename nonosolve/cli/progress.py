"""A progress bar on standard error, on a terminal, once a run has lasted a while."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_DELAY_SECONDS = 0.4


class Progress:
    """The bar counts files, since the puzzles in a file are not known before it is read."""

    def __init__(self) -> None:
        self._paths: list[str] = []
        self._source: str | None = None
        self._files = self._puzzles = 0
        self._bar: Bar | None = None
        self._shown = False
        self._lock = threading.Lock()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._keep_drawing, daemon=True)

    def expect(self, paths: list[str]) -> None:
        self._paths = paths

    def advance(self, source: str) -> None:
        self._puzzles += 1
        self._files += source != self._source
        self._source = source

    def __enter__(self) -> None:
        if sys.stderr.isatty():
            self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        with self.out_of_the_way():
            pass

    @contextmanager
    def out_of_the_way(self) -> Iterator[None]:
        """Take the bar down while something is printed. It comes back at its next tick."""
        with self._lock:
            if self._bar and self._shown:
                self._bar.stop()
                self._shown = False
            yield

    def _keep_drawing(self) -> None:
        if self._ended.wait(_DELAY_SECONDS):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress as Bar, TextColumn, TimeElapsedColumn

        from nonosolve.formats.sources import source_files

        files = sum(1 for _ in source_files(self._paths))
        self._bar = bar = Bar(
            BarColumn(),
            TextColumn("{task.description}"),
            TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        task = bar.add_task("", total=files if files > 1 else None)
        while True:
            with self._lock:
                if self._ended.is_set():
                    return
                bar.update(task, completed=self._files, description=f"{self._puzzles:,} done")
                bar.start()
                bar.refresh()
                self._shown = True
            self._ended.wait(0.1)
