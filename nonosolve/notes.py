"""What we tell a user about their input: a choice that a reader made, or why it refused.

Code branches on a note's `kind`, never on its words.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

# How a front end spells a setting, and perhaps its value.
Terms: TypeAlias = Callable[[str, str | int | None], str]


def as_flag(setting: str, value: str | int | None) -> str:
    return f"--{setting}" if value is None else f"--{setting} {value}"


def as_keyword(setting: str, value: str | int | None) -> str:
    return f"{setting}=" if value is None else f"{setting}={value!r}"


def as_field(setting: str, value: str | int | None) -> str:
    return f'"{setting}"' if value is None else f'"{setting}": {value!r}'.replace("'", '"')


class Advice(NamedTuple):
    """A command or a setting that would help. The setting takes the place of `{}` in the words."""

    words: str
    setting: str = ""
    value: str | int | None = None

    def told(self, terms: Terms) -> str:
        return self.words.format(terms(self.setting, self.value))


class Note(NamedTuple):
    kind: str
    words: str
    advice: Advice | None = None
    place: str = ""

    @property
    def message(self) -> str:
        """Without the advice."""
        return f"{self.place}: {self.words}" if self.place else self.words

    def told(self, terms: Terms) -> str:
        return f"{self.message}; {self.advice.told(terms)}" if self.advice else self.message

    def to_json(self) -> dict[str, str]:
        return {"kind": self.kind, "message": self.message}

    def as_refusal(self, terms: Terms) -> dict[str, str]:
        """The JSON of an error, whose `cause` is its message without the advice."""
        told = self.told(terms)
        return {"status": "error", "kind": self.kind, "message": told, "cause": self.message}

    def __str__(self) -> str:
        return self.told(as_flag)


Notes: TypeAlias = tuple[Note, ...]


def sentence(notes: Iterable[Note], terms: Terms = as_flag) -> str | None:
    return "; ".join(note.told(terms) for note in notes) or None
