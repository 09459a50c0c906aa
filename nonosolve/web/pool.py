"""A bounded pool of killable processes behind a bounded queue, for use from an event loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from nonosolve.workers import Worker, WorkerDied

_Result = TypeVar("_Result")

_POLL_SECONDS = 0.05
_STOPPING = "the service is stopping"


class Unavailable(Exception):
    """The pool cannot do the job now, though it might later."""


class Overrun(Exception):
    """The job outlasted its time, and its process was killed."""


class _Lane:
    """One process, and the one thread that talks to it, since every call on a Worker may block."""

    def __init__(self, niceness: int, warm_up: Callable[[], None]) -> None:
        self._niceness, self._warm_up = niceness, warm_up
        self._worker: Worker | None = None
        self._closed = threading.Event()
        self.thread = ThreadPoolExecutor(1)

    def prepare(self) -> Worker:
        if self._worker and not self._worker.is_alive:
            self._discard()
        if self._closed.is_set():
            raise Unavailable(_STOPPING)
        if self._worker is None:
            self._worker = Worker(self._niceness)
            self._outcome(self._worker.submit(self._warm_up), float("inf"), self._closed)
        return self._worker

    def call(
        self, task: Callable[[float], Any], seconds: float, grace: float, gone: threading.Event
    ) -> Any:
        worker = self.prepare()
        if gone.is_set():
            raise Unavailable(_STOPPING)
        return self._outcome(worker.submit(task, seconds), time.monotonic() + seconds + grace, gone)

    def _outcome(self, reply: "Future[Any]", ends: float, gone: threading.Event) -> Any:
        try:
            while not wait([reply], _POLL_SECONDS).done:
                if gone.is_set() or self._closed.is_set():
                    raise Unavailable(_STOPPING)
                if time.monotonic() > ends:
                    raise Overrun
            if isinstance(death := reply.exception(), WorkerDied):
                raise Unavailable(str(death))
        except BaseException:
            self._discard()
            raise
        return reply.result()

    def _discard(self) -> None:
        if self._worker:
            self._worker.close()
            self._worker = None

    def close(self) -> "asyncio.Future[None]":
        self._closed.set()
        return asyncio.wrap_future(self.thread.submit(self._discard))


class Pool:
    """Processes start when first needed. A job that runs `grace` seconds over is killed."""

    def __init__(
        self,
        size: int,
        queue: int,
        warm_up: Callable[[], None],
        niceness: int = 0,
        grace: float = 0,
    ) -> None:
        self._lanes = [_Lane(niceness, warm_up) for _ in range(size)]
        self._idle = self._lanes.copy()
        self._turns = asyncio.Semaphore(size)
        self._capacity, self._grace = size + queue, grace
        self._admitted = 0
        self._closed = False

    @property
    def running(self) -> int:
        return len(self._lanes) - len(self._idle)

    @property
    def waiting(self) -> int:
        return self._admitted - self.running

    async def start(self) -> None:
        """Have the first process ready. If it fails, the first job will say why."""
        lane = self._idle[-1]
        with suppress(Unavailable):
            await asyncio.wrap_future(lane.thread.submit(lane.prepare))

    async def run(self, task: Callable[[float], _Result], seconds: float) -> _Result:
        """Call `task` with what the queue left of `seconds`. Cancelling this kills its process."""
        if self._admitted >= self._capacity:
            raise Unavailable("every worker is busy and the queue is full")
        ends = time.monotonic() + seconds
        self._admitted += 1
        try:
            async with asyncio.timeout(seconds):
                await self._turns.acquire()
        except BaseException as stop:
            self._admitted -= 1
            if isinstance(stop, TimeoutError):
                raise Unavailable("no worker came free within the time limit") from None
            raise
        lane, gone = self._idle.pop(), threading.Event()
        left = max(0, ends - time.monotonic())
        call = asyncio.wrap_future(lane.thread.submit(lane.call, task, left, self._grace, gone))
        # The lane is taken until its thread is done, even if the caller has left by then.
        call.add_done_callback(lambda done: self._release(lane, done))
        try:
            await asyncio.wait([call])
        finally:
            gone.set()
        result: _Result = call.result()
        return result

    def _release(self, lane: _Lane, call: "asyncio.Future[Any]") -> None:
        if call.exception() and not self._closed:
            lane.thread.submit(lane.prepare)
        self._idle.append(lane)
        self._admitted -= 1
        self._turns.release()

    async def close(self) -> None:
        """Kill every process. Jobs that are running, waiting or yet to come get Unavailable."""
        self._closed = True
        await asyncio.gather(*(lane.close() for lane in self._lanes))
