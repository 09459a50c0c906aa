"""Running one function over many puzzles, in worker processes, with results in input order."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from nonosolve.commands.workers import WorkerDied

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# How far each worker may run ahead of a slow puzzle. It bounds the memory of a long batch.
_LOOKAHEAD = 200
# Windows waits on at most 63 handles, and Python needs some of those itself.
_MOST_PROCESSES = 60 if sys.platform == "win32" else sys.maxsize


def run_batch(
    function: Callable[[_Item, int], _Result], items: Iterable[_Item], workers: int
) -> Generator[tuple[_Item, _Result | WorkerDied], None, None]:
    """Yield each item with `function(item, threads)`. Closing the generator ends every process.

    Many items get one thread each; a few share all the workers among them.
    """
    items = iter(items)
    head = list(islice(items, min(workers, _MOST_PROCESSES) if workers > 1 else 0))
    if len(head) <= 1:
        for item in chain(head, items):
            yield item, function(item, workers)
    else:
        yield from _spread(function, chain(head, items), len(head), workers // len(head))


def _spread(
    function: Callable[[_Item, int], _Result], items: Iterator[_Item], processes: int, threads: int
) -> Iterator[tuple[_Item, _Result | WorkerDied]]:
    from multiprocessing.connection import wait

    from nonosolve.commands.workers import Worker, WorkerDied

    everyone: list[Worker] = []
    busy: dict[Worker, tuple[int, _Item]] = {}
    finished: dict[int, tuple[_Item, _Result | WorkerDied]] = {}
    started = delivered = 0
    upcoming = list(islice(items, 1))  # read ahead, so that a free worker never waits for a parse
    try:
        while upcoming or delivered < started:
            while upcoming and len(busy) < processes:
                if started - delivered >= _LOOKAHEAD * processes:
                    break
                if len(everyone) == len(busy):
                    everyone.append(Worker())
                worker = next(worker for worker in everyone if worker not in busy)
                worker.submit(function, upcoming[0], threads)
                busy[worker] = (started, upcoming[0])
                started += 1
                upcoming = list(islice(items, 1))
            if delivered in finished:
                while delivered in finished:
                    yield finished.pop(delivered)
                    delivered += 1
                continue
            ready = wait([worker.connection for worker in busy])
            for worker in [worker for worker in busy if worker.connection in ready]:
                place, item = busy.pop(worker)
                finished[place] = (item, worker.result())
                if isinstance(finished[place][1], WorkerDied):
                    everyone.remove(worker)
    finally:
        for worker in everyone:
            worker.close()
