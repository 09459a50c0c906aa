"""What a command declares. `table.py` has the commands."""

import time
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from enum import IntEnum
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast, dataclass_transform

from nonosolve.commands.question import Answer, Question, Result, failure
from nonosolve.errors import LimitError, NonogramError
from nonosolve.notes import Notes, Terms, as_flag, sentence
from nonosolve.options import DEFAULT_TIME_LIMIT, Engine, Keywords
from nonosolve.serialising import members

_Value = TypeVar("_Value")
_Takes = Literal["puzzle", "puzzle and grid", "puzzle and mask", "image", "nothing"]


class Verdict(IntEnum):
    """The exit code that an answer calls for."""

    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3


_VERDICTS = {
    **dict.fromkeys(("invalid", "incomplete", "multiple", "unsolvable"), Verdict.NO),
    **dict.fromkeys(("mistake", "suggested"), Verdict.NO),
    **dict.fromkeys(("unknown", "failed"), Verdict.UNDECIDED),
}


def verdict_of(status: str | None) -> Verdict:
    return _VERDICTS.get(status or "", Verdict.YES)


class About(NamedTuple):
    """A setting, as the flag of a command and as the field of a request."""

    help: str
    metavar: str | None = None
    low: int | None = None
    high: int | None = None
    only: Literal["flag", "field"] | None = None
    required_field: bool = False


def setting(default: _Value, about: About) -> _Value:
    return cast(_Value, _Setting(default, about))


class _Setting(NamedTuple):
    default: object
    about: About


# Not a real dataclass, since making a dozen of those would be a tenth of the start-up.
@dataclass_transform(kw_only_default=True)
class Command(Generic[Result]):
    """A subclass declares a command, and an instance is that command with its settings.

    Its docstring is its summary.
    """

    name: ClassVar[str]
    returns: ClassVar[str]  # the name of its result, which is imported only if it is needed
    may_return: ClassVar[str] = ""  # the same, for a setting that adds keys
    more_keys: ClassVar[Mapping[str, object]] = {}  # those of its JSON that the result lacks
    statuses: ClassVar[tuple[str, ...]] = ()
    takes: ClassVar[_Takes] = "puzzle"
    scans_clues: ClassVar[bool] = False  # a photo may stand for the puzzle
    seeks_typos: ClassVar[bool] = False  # so it takes a guessed layout that has no solution

    def __init__(self, **chosen: object) -> None:
        vars(self).update({name: default for name, _, default, _ in self.settings()}, **chosen)

    @classmethod
    def settings(cls, as_a: str | None = None) -> list[tuple[str, Any, Any, About]]:
        """The name, type, default and description of each; or of each "flag", or "field"."""
        return [
            (name, owner.__annotations__[name], value.default, value.about)
            for owner in reversed(cls.__mro__)
            # A copy: from Python 3.14, reading a class's annotations adds to its attributes.
            for name, value in vars(owner).copy().items()
            if isinstance(value, _Setting) and (not as_a or value.about.only in (None, as_a))
        ]

    @classmethod
    @cache
    def json_keys(cls) -> dict[str, Any]:
        """The type of each key of its JSON, apart from those that every command has."""
        module, _, name = f"nonosolve.{cls.returns}".rpartition(".")
        own = members(getattr(import_module(module), name))
        return {**{key: member.kind for key, member in own.items()}, **cls.more_keys}

    @property
    def searches(self) -> bool:
        """Whether the work is worth the journey to another process."""
        return False

    def call(self, question: Question, workers: int) -> Callable[[], Result]:
        """The library call, imported and ready, so that the clock times only the work."""
        raise NotImplementedError

    def verdict(self, result: Result) -> Verdict:
        return verdict_of(result.status)

    def notes(self, question: Question, result: Result | None) -> Notes:
        return question.notes

    def answer(self, question: Question, workers: int) -> Answer[Result]:
        if question.error:
            return Answer(error=question.error)
        try:
            return self._answer(question, workers)
        except NonogramError as error:
            return failure(error, question.subject)
        except MemoryError:
            return failure(LimitError("memory ran out"), question.subject)

    def _answer(self, question: Question, workers: int) -> Answer[Result]:
        ask = self.call(question, workers)
        started = time.perf_counter()
        return Answer(ask(), seconds=time.perf_counter() - started)

    def record(
        self, question: Question, answer: Answer[Result], terms: Terms = as_flag
    ) -> dict[str, object]:
        """The one JSON form of an answer. An error has the same keys, and a message."""
        notes = self.notes(question, answer.result)
        record: dict[str, object] = {
            "source": question.source,
            "puzzle": question.index + 1,
            "status": None,
            "seconds": round(answer.seconds, 6),
            **dict.fromkeys(self.json_keys()),
            "note": sentence(notes, terms),
            "notes": [note.to_json() for note in notes],
        }
        if "grid_source" in record and question.grid_source:
            record |= {"grid_source": question.grid_source, "grid_number": question.grid_index + 1}
        if "grid_source" in record:
            record["id"] = question.id
        if answer.result is None:
            assert answer.error
            return {**record, **answer.error.as_refusal(terms)}
        return {**record, **answer.result.to_json(), "status": answer.status}


class Search(Command[Result]):
    takes_a_game: ClassVar[bool] = False  # its grid may have undecided cells
    engine: Engine = setting("auto", About("What does the solving."))
    time_limit: float = setting(
        DEFAULT_TIME_LIMIT, About("For each puzzle.", "SECONDS", 0, only="flag")
    )
    seed: int = setting(0, About("With one worker, the same seed gives the same answer.", "N"))

    @property
    def searches(self) -> bool:
        return True

    def keywords(self, workers: int) -> Keywords:
        return Keywords(
            engine=self.engine, time_limit=self.time_limit, workers=workers, seed=self.seed
        )

    def undecided(self, reason: str) -> Result:
        """The result when a photo of the clues is in doubt, for a command that `scans_clues`."""
        raise NotImplementedError

    def _answer(self, question: Question, workers: int) -> Answer[Result]:
        """One time limit covers scanning and searching."""
        if not (question.photo or question.grid_photo):
            return super()._answer(question, workers)
        from nonosolve.commands.pictures import resolved

        started = time.perf_counter()
        read = resolved(question, self.keywords(workers), self.takes_a_game)
        spent = time.perf_counter() - started
        if isinstance(read, str):
            return Answer(self.undecided(read), seconds=spent)
        rest = copy(self)
        rest.time_limit = max(0, self.time_limit - spent)
        answer = rest._answer(read, workers)
        return answer._replace(seconds=spent + answer.seconds, scanned=read)


class Download(NamedTuple):
    content: str | bytes
    suffix: str
    media_type: str
    warnings: Sequence[str | None]
    hides_title: bool = False  # so the file must not be named after it


class WritesFile:
    """A command whose route returns the file itself."""

    media_types: ClassVar[tuple[str, ...]]

    def download(self, question: Question) -> Download:
        raise NotImplementedError
