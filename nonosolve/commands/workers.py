"""A worker process that can die, or be killed, at the cost of one job."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any


@dataclass(frozen=True)
class WorkerDied:
    """Stands in for the result of a job whose process ended."""

    message: str


class Worker:
    """Runs one call at a time. To wait for several workers, wait on their `connection`."""

    def __init__(self, niceness: int = 0) -> None:
        # Forking is unsafe once threads are running.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        with _interrupts_held():
            self._process.start()
        theirs.close()

    def submit(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Start a call. If the process is dead, `result` says so."""
        try:
            self.connection.send((function, arguments))
        except OSError:
            self._process.kill()

    def ready(self, seconds: float = 0) -> bool:
        """Whether `result` will not block."""
        try:
            return self.connection.poll(seconds)
        except OSError:  # how Windows reports that the other end is gone
            return True

    def result(self) -> Any:
        """What the call returned, or WorkerDied, after which the worker is closed."""
        try:
            return self.connection.recv()
        except (EOFError, OSError):
            self._process.join(1)
            code = self._process.exitcode
            self.close()
            return WorkerDied(f"the worker process died (exit code {code})")

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits the blocked signal, so Ctrl-C cannot make it print while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(connection: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    while True:
        try:
            function, arguments = connection.recv()
        except (EOFError, OSError):
            return
        connection.send(function(*arguments))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
