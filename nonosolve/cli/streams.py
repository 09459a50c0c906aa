"""Standard streams and signals that cannot turn an answer into another exit code."""

import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ExtensionFileLoader
from types import FrameType
from typing import Any

_NATIVE_LOADING = (
    ExtensionFileLoader.create_module.__code__,
    ExtensionFileLoader.exec_module.__code__,
)


class Terminated(BaseException):
    """SIGTERM or SIGHUP, as an exception, so that temporary files and workers are cleaned up."""


class _Forgiving(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data) or 0
        except OSError:
            return len(data)


def prepare_streams() -> None:
    """Losing standard error loses only its messages. A closed output fails as a closed pipe."""
    if sys.stdout is None:
        reader, writer = os.pipe()
        os.close(reader)
        sys.stdout = open(writer, "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    elif sys.__stderr__ and sys.stderr is sys.__stderr__ and not sys.stderr.isatty():
        raw = _Forgiving(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(
            io.BufferedWriter(raw), sys.stderr.encoding, line_buffering=True
        )
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would use its local code page for a file or a pipe.
            as_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if as_utf8 else None, errors="replace")


def is_a_closed_pipe(error: BaseException) -> bool:
    """Windows reports it as an invalid argument, as it does a bad file name."""
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32"
        and isinstance(error, OSError)
        and error.errno == errno.EINVAL
        and error.filename is None
    )


def discard_output() -> None:
    """Python would otherwise try the failed write again as it exits, and complain."""
    with suppress(OSError):  # it may be no real file
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """The first signal to stop raises. A second must not break the clean-up that it started."""
    usual: dict[int, Any] = {
        signal.SIGINT: signal.default_int_handler,
        signal.SIGTERM: signal.SIG_DFL,
    }
    if sys.platform != "win32":
        usual[signal.SIGHUP] = signal.SIG_DFL
    in_main_thread = threading.current_thread() is threading.main_thread()
    ours = [n for n in usual if in_main_thread and signal.getsignal(n) is usual[n]]

    def stop(number: int, frame: FrameType | None) -> None:
        for each in ours:
            signal.signal(each, signal.SIG_IGN)
        ending = KeyboardInterrupt() if number == signal.SIGINT else Terminated(number)
        _raise_after_native_loading(ending, frame)

    for number in ours:
        signal.signal(number, stop)
    try:
        yield
    except Terminated as ending:
        signal.signal(ending.args[0], signal.SIG_DFL)
        signal.raise_signal(ending.args[0])
    finally:
        for number in ours:
            if signal.getsignal(number) is stop:
                signal.signal(number, usual[number])


def _raise_after_native_loading(ending: BaseException, frame: FrameType | None) -> None:
    """While a native module loads, it may drop an exception or turn it into an ImportError."""
    outermost_loader = None
    while frame:
        if frame.f_code in _NATIVE_LOADING:
            outermost_loader = frame
        frame = frame.f_back
    if outermost_loader is None:
        raise ending

    def raise_on_return(current: FrameType, event: str, _: object) -> None:
        if current is outermost_loader and event == "return":
            raise ending  # this also removes the hook

    sys.setprofile(raise_on_return)
