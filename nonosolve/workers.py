"""Running calls in a process that can crash, or be killed, at the cost of one job.

`multiprocessing` will not do: it imports the caller's script again, and its workers may not have
children.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, TypeVar

_Result = TypeVar("_Result")

_POLL_SECONDS = 0.02
# The parent decides what Ctrl-C means. A job must neither read the requests nor print into the
# replies, so both move off the standard streams.
_WORKER = """
import os, pickle, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2 if sys.stderr else os.open(os.devnull, os.O_WRONLY), 1)
if hasattr(os, "nice"):
    os.nice(int(sys.argv[1]))
sys.path[:] = sys.argv[2:]
while requests.peek(1):
    function, arguments = pickle.loads(pickle.load(requests))
    pickle.dump(function(*arguments), replies)
    replies.flush()
"""
# Kills the worker if this process is killed, which closes the watchdog's input. It cannot be a
# thread of the worker, since native code may hold the interpreter's lock.
_WATCHDOG = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.stdin.read()
os.kill(int(sys.argv[1]), 9)
"""


class WorkerDied(Exception):
    """The process ended without an answer."""


class Worker:
    """Runs one call at a time. A call that raises ends the process."""

    def __init__(self, niceness: int = 0, quiet: bool = False) -> None:
        if not sys.executable:
            raise WorkerDied("there is no sys.executable to start a process with")
        with ExitStack() as stack:
            # They end in reverse: the thread is joined last, once the process is dead.
            self._listener = stack.enter_context(ThreadPoolExecutor(1))
            with _interrupts_held():
                program = "-P", "-c", _WORKER, str(niceness), *map(str, sys.path)
                self._process = stack.enter_context(_python(program, quiet))
                watchdog = "-I", "-S", "-c", _WATCHDOG, str(self._process.pid)
                stack.enter_context(_python(watchdog, quiet=True))
            self._ending = stack.pop_all()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[..., _Result], *arguments: Any) -> "Future[_Result]":
        """Start a call, which must pickle. The future raises WorkerDied if the process ends."""
        assert self._process.stdin
        with suppress(OSError):
            # As bytes, so that this does not wait for the imports that the call needs.
            pickle.dump(pickle.dumps((function, arguments)), self._process.stdin)
            self._process.stdin.flush()
        return self._listener.submit(self._reply)

    def _reply(self) -> Any:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            code = self._process.returncode
            raise WorkerDied(f"the worker process died (exit code {code})") from None

    def close(self) -> None:
        self._ending.close()


def isolated(call: Callable[[], _Result], check: Callable[[], object]) -> _Result:
    """What native code that may crash or hang returns or raises. It is killed if `check` raises."""
    with closing(Worker(quiet=True)) as worker:
        reply = worker.submit(_outcome, call)
        while not wait([reply], _POLL_SECONDS).done:
            check()
    outcome: _Result | Exception = reply.result()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _outcome(call: Callable[[], _Result]) -> _Result | Exception:
    try:
        return call()
    except Exception as error:
        return error


@contextmanager
def _python(arguments: tuple[str, ...], quiet: bool) -> Iterator["subprocess.Popen[bytes]"]:
    pipe, errors = subprocess.PIPE, subprocess.DEVNULL if quiet else None
    process = subprocess.Popen([sys.executable, *arguments], stdin=pipe, stdout=pipe, stderr=errors)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
        for stream in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):  # a request may be left half written
                stream.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A child inherits the blocked signal, so Ctrl-C cannot make it print while it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
