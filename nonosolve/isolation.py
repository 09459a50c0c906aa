"""Calling native code that may crash, or that cannot be told to stop, in a process of its own.

`multiprocessing` will not do: it imports the caller's script again, and its workers may not have
children.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

_Result = TypeVar("_Result")

_POLL_SECONDS = 0.02
# Whatever the native code prints must stay out of the reply.
_CHILD = """
import os, pickle, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
reply = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.path[:] = pickle.load(sys.stdin.buffer)
call = pickle.load(sys.stdin.buffer)
try:
    outcome = call(), None
except Exception as error:
    outcome = None, error
pickle.dump(outcome, reply)
reply.close()
os._exit(0)
"""
# Kills the child if this process is killed, which closes the watchdog's input. It cannot be a
# thread of the child, since native code may hold the interpreter's lock.
_WATCHDOG = """
import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.stdin.read()
os.kill(int(sys.argv[1]), 9)
"""


class Crashed(Exception):
    """The process ended without an answer."""


def isolated(call: Callable[[], _Result], check: Callable[[], object]) -> _Result:
    """What `call`, which must pickle, returns or raises. It is killed if `check` raises."""
    request = pickle.dumps(sys.path) + pickle.dumps(call)
    # They end in reverse: the thread is joined last, once the child is dead.
    with (
        ThreadPoolExecutor(1) as thread,
        _python("-P", "-c", _CHILD) as child,
        _python("-I", "-S", "-c", _WATCHDOG, str(child.pid)),
    ):
        talking = thread.submit(child.communicate, request)
        while not wait([talking], _POLL_SECONDS).done:
            check()
    reply = talking.result()[0]
    if child.returncode or not reply:
        raise Crashed(f"its process crashed, with exit code {child.returncode}")
    outcome: tuple[_Result, Exception | None] = pickle.loads(reply)
    result, error = outcome
    if error:
        raise error
    return result


@contextmanager
def _python(*arguments: str) -> Iterator["subprocess.Popen[bytes]"]:
    if not sys.executable:
        raise Crashed("there is no sys.executable to start its process with")
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=nowhere) as process:
        try:
            yield process
        finally:
            process.kill()
