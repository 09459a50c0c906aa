"""Writing a file so that a failure never damages what was there."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from nonosolve.errors import FormatError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A temporary file that takes the place of `path` if the block ends without an error."""
    if os.fspath(path) == "-" or os.fspath(path).endswith(("/", os.sep)):
        raise FormatError(
            f"{os.fspath(path)}: cannot write: name a file, not a folder or standard output"
        )
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".nonosolve-{os.urandom(6).hex()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, not replaced.
            with open(path, "wb") as stream:
                yield stream
            return
        with open(temporary, "xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(temporary, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FormatError(f"cannot write: {error.strerror}", at=os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.unlink(temporary)


def is_same_file(path: str, other: str) -> bool:
    return os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)
