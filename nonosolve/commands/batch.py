"""Running one function over many puzzles, in worker processes, with results in input order."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from nonosolve.workers import WorkerDied

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# How far each worker may run ahead of a slow puzzle. It bounds the memory of a long batch.
_LOOKAHEAD = 200


def run_batch(
    function: Callable[[_Item, int], _Result], items: Iterable[_Item], workers: int
) -> Generator[tuple[_Item, _Result | WorkerDied], None, None]:
    """Yield each item with `function(item, threads)`. Closing the generator ends every process.

    Many items get one thread each; a few share all the workers among them.
    """
    items = iter(items)
    head = list(islice(items, workers if workers > 1 else 0))
    if len(head) <= 1:
        for item in chain(head, items):
            yield item, function(item, workers)
    else:
        yield from _spread(function, chain(head, items), len(head), workers // len(head))


def _spread(
    function: Callable[[_Item, int], _Result], items: Iterator[_Item], processes: int, threads: int
) -> Iterator[tuple[_Item, _Result | WorkerDied]]:
    from concurrent.futures import Future
    from queue import SimpleQueue

    from nonosolve.workers import Worker, WorkerDied

    idle: list[Worker] = []
    busy: dict[Future[_Result], tuple[Worker, int, _Item]] = {}
    finished: dict[int, tuple[_Item, _Result | WorkerDied]] = {}
    replies: SimpleQueue[Future[_Result]] = SimpleQueue()
    started = delivered = 0
    upcoming = list(islice(items, 1))  # read ahead, so that a free worker never waits for a parse
    try:
        while upcoming or delivered < started:
            while upcoming and len(busy) < processes:
                if started - delivered >= _LOOKAHEAD * processes:
                    break
                if not idle:
                    idle.append(Worker())
                reply = idle[-1].submit(function, upcoming[0], threads)
                busy[reply] = idle.pop(), started, upcoming[0]
                reply.add_done_callback(replies.put)
                started += 1
                upcoming = list(islice(items, 1))
            if delivered in finished:
                while delivered in finished:
                    yield finished.pop(delivered)
                    delivered += 1
                continue
            worker, place, item = busy.pop(reply := replies.get())
            idle.append(worker)
            try:
                finished[place] = item, reply.result()
            except WorkerDied as death:
                finished[place] = item, death
                idle.pop().close()
    finally:
        for worker in idle + [worker for worker, _, _ in busy.values()]:
            worker.close()
