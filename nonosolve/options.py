"""The settings of a search, declared once for the library, the commands and the service."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Literal, ParamSpec, Self, TypeAlias, TypedDict, TypeVar, get_args

from nonosolve.errors import OptionError, OutOfTime, quoted

Engine: TypeAlias = Literal["auto", "cpsat", "constraint"]
ENGINES = get_args(Engine)
DEFAULT_TIME_LIMIT = 60.0
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Keywords(TypedDict, total=False):
    """The keywords that every searching function takes."""

    engine: Engine
    time_limit: float | None
    workers: int | None
    seed: int


def searching(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For a function that takes `Keywords`: it refuses any other under its own name."""
    code = function.__code__
    known = [
        *code.co_varnames[: code.co_argcount + code.co_kwonlyargcount],
        *Keywords.__annotations__,
    ]

    @wraps(function)
    def vetted(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        for name in keywords.keys() - known:
            cause = f"{function.__name__}() got an unexpected keyword argument {name!r}"
            raise TypeError(f"{cause}; it takes {', '.join(known)}")
        return function(*arguments, **keywords)

    return vetted


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Deadline:
    """One time limit for every stage. Running out raises, so it cannot become a verdict."""

    def __init__(self, seconds: float) -> None:
        self._ends = time.monotonic() + seconds

    def remaining(self) -> float:
        return self._ends - time.monotonic()

    def check(self) -> None:
        if self.remaining() <= 0:
            raise OutOfTime("the time limit ran out")

    def extend(self, seconds: float) -> None:
        self._ends += seconds


@dataclass(frozen=True)
class Options:
    engine: str
    deadline: Deadline
    workers: int
    seed: int

    @classmethod
    def start(
        cls,
        engine: str = "auto",
        time_limit: float | None = DEFAULT_TIME_LIMIT,
        workers: int | None = None,
        seed: int = 0,
    ) -> Self:
        """Vet the keywords and start the clock."""
        if engine not in ENGINES:
            raise OptionError(f"engine {quoted(engine)} is not one of {', '.join(ENGINES)}")
        if time_limit is None:
            time_limit = math.inf
        if not isinstance(time_limit, int | float) or not time_limit >= 0:
            raise OptionError(f"the time limit must be 0 or more seconds, not {quoted(time_limit)}")
        if workers is None:
            workers = available_cores()
        if not isinstance(workers, int) or workers < 1:
            raise OptionError(f"workers must be a whole number from 1, not {quoted(workers)}")
        if not isinstance(seed, int):
            raise OptionError(f"the seed must be a whole number, not {quoted(seed)}")
        return cls(engine, Deadline(time_limit), workers, seed % 2**31)

    def exploring(self) -> Self:
        """The settings for many small trial searches under the same deadline."""
        return type(self)("auto", self.deadline, 1, self.seed)

    def within(self, seconds: float) -> Self:
        """The same settings for a step that gets at most `seconds` of the time that is left."""
        deadline = Deadline(min(seconds, self.deadline.remaining()))
        return type(self)(self.engine, deadline, self.workers, self.seed)
