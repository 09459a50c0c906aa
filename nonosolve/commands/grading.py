"""From a table of answers to questions, and which answer goes with which puzzle."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from nonosolve.checking import check
from nonosolve.commands.question import Question
from nonosolve.errors import FormatError, GridError, NonogramError, placed, quoted
from nonosolve.formats.common.names import axis_of
from nonosolve.formats.contract import ID_KEY, Choices, Found, Photo, Reading, Submission, id_in
from nonosolve.formats.reading import Item, puzzles_in
from nonosolve.formats.records import Record, names_of, records_in, steps_of, value_at
from nonosolve.formats.submitted import Entry, only_entry
from nonosolve.notes import Advice, Note
from nonosolve.puzzle import Puzzle
from nonosolve.text import counted, numbered

_MOST_READ = 10  # puzzles and pictures, in a prompt
_NAME_THE_ID = Advice("{} names the answers' id", "id")


class Table(NamedTuple):
    """Files of records, in which one field holds each entry."""

    paths: Iterable[str]
    field: str
    choices: Choices

    def entries(self) -> Iterator[Entry]:
        return (entry for entry, _ in self._records())

    def with_own_puzzles(self) -> Iterator[Question]:
        for entry, record in self._records():
            question = Question.of(Item(entry.source, entry.number, self._puzzle(record)))
            yield question.answered(entry, own_file=False)

    def _records(self) -> Iterator[tuple[Entry, Record | NonogramError]]:
        for path in self.paths:
            records = records_in(path, self.field)
            first = next(records, FormatError("there is no record in it", kind="empty"))
            for number, record in enumerate(chain([first], records)):
                read = partial(self._read, record, numbered(path, number))
                yield Entry(path, number, read, id_in(record, self.choices.id_key)), record

    def _read(
        self, record: Record | NonogramError, name: str, puzzle: Puzzle
    ) -> Submission | Photo:
        with placed(name):
            if isinstance(record, NonogramError):
                raise record
            if (value := value_at(record, self.field)) is None or not str(value).strip():
                raise GridError("the answer is empty", kind="empty")
            entry = only_entry(_as_text(value), "", self.choices, puzzle)
        key = self.choices.id_key
        if isinstance(entry, Submission) and key != ID_KEY and id_in(record, key) is None:
            nameless = Note("no_id", f"a record has no id in a field {quoted(key)}")
            return entry._replace(notes=(*entry.notes, nameless))
        return entry

    def _puzzle(self, record: Record | NonogramError) -> Reading:
        """A record's clues, or else its `puzzle`. The entrant's field has no say in either."""
        if isinstance(record, NonogramError):
            return record
        own_key = steps_of(self.field, record)[0]
        rest = {key: value for key, value in record.items() if key != own_key}
        if len(axes := {key: _as_value(own) for key, own in rest.items() if axis_of(key)}) > 1:
            with_clues = self._only_puzzle(_as_text(rest | axes))
            if isinstance(with_clues, Found) or "puzzle" not in map(str.lower, rest):
                return with_clues
        text = next((own for key, own in rest.items() if key.lower() == "puzzle"), None)
        return self._only_puzzle(text if isinstance(text, str) else _as_text(rest))

    def _only_puzzle(self, text: str) -> Reading:
        """A picture beside a prompt's clues only shows the form that the reply is to have."""
        found = [item.reading for item in islice(puzzles_in(text, "", self.choices), _MOST_READ)]
        clued = [
            own for own in found if not (isinstance(own, Found) and own.puzzle and own.puzzle.goal)
        ]
        first, *others = clued or found
        is_one = not others or isinstance(first, NonogramError)
        return first if is_one else FormatError("it holds several puzzles", kind="several_puzzles")


def _as_value(cell: object) -> object:
    """A sheet holds a list as its JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(cell, str) and cell.startswith("["):
            return json.loads(cell)
    return cell


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def advice_for_a_table(path: str) -> Advice | None:
    """If a file that could not be graded looks like a table, which fields it has."""
    # A pipe has been read already, and opening it again would wait for ever.
    first = next(records_in(path), None) if path != "-" and os.path.isfile(path) else None
    if not isinstance(first, dict) or len(first) < 2:
        return None
    has_names = all(len(name) > 1 and name[0].isalpha() for name in first)
    if not has_names or not any(isinstance(value, str) for value in first.values()):
        return None
    names = names_of(first).replace("{", "{{").replace("}", "}}")
    return Advice(f"if this is a table, {{}} names the answers among {names}", "field")


def paired(
    questions: list[Question], entries: list[Entry], expects_ids: bool
) -> Iterator[Question]:
    """Several puzzles and their entries: by their ids if both have them, and otherwise in order."""
    by_id = {str(question.id): question for question in questions if question.id is not None}
    have_ids = any(entry.id is not None for entry in entries)
    if by_id and (expects_ids or have_ids):
        return _by_ids(questions, by_id, entries)
    if len(entries) != len(questions):
        counts = f"{counted(len(questions), 'puzzle')} but {counted(len(entries), 'grid')}"
        cause = f"{counts}; give one puzzle, or one grid for each"
        return map(_unpaired(questions[0], cause, questions[0].source).answered, entries)
    if by_id or have_ids:
        return _in_order(questions, entries, "puzzles" if by_id else "answers")
    return map(Question.answered, questions, entries)


def _in_order(questions: list[Question], entries: list[Entry], named: str) -> Iterator[Question]:
    """Ids on one side suggest that order was not meant to pair them. A sign of it is an error."""
    words = f"only the {named} have ids, so they were paired in order"
    note = Note("no_id", words, _NAME_THE_ID if named == "puzzles" else None)
    names = {_clues(own.content): own.name for own in questions if own.content}
    for question in map(Question.answered, questions, entries):
        if question.grid and question.grid.complete and not check(question.puzzle, question.grid):
            drawn = _clues(Puzzle.from_grid(question.grid))
            if drawn != _clues(question.puzzle) and drawn in names:
                question = _unpaired(
                    question, f"{words}, but this one answers {names[drawn]}", question.subject
                )
        yield question.noting(note)


def _clues(puzzle: Puzzle) -> object:
    return puzzle.rows, puzzle.columns


def _by_ids(
    questions: list[Question], by_id: dict[str, Question], grids: list[Entry]
) -> Iterator[Question]:
    puzzles = Counter(str(question.id) for question in questions if question.id is not None)
    answers = Counter(str(grid.id) for grid in grids if grid.id is not None)
    for grid in grids:
        key, place = str(grid.id), numbered(grid.source, grid.number)
        question = Question(questions[0].source)
        if grid.id is None:
            question = _unpaired(question, "it has no id, or cannot be read", place)
        elif not puzzles[key]:
            question = _unpaired(question, f"no puzzle has the id {quoted(key)}", place)
        elif max(puzzles[key], answers[key]) > 1:
            kind = "puzzles" if puzzles[key] > 1 else "answers"
            question = _unpaired(by_id[key], f"several {kind} have the id {quoted(key)}", place)
        else:
            question = by_id[key]
        yield question.answered(grid)
    for question in questions:
        if question.id is None or not answers[str(question.id)]:
            cause = "it has no id" if question.id is None else "no answer has its id"
            yield question if question.error else _unpaired(question, cause, question.name)


def _unpaired(question: Question, cause: str, place: str) -> Question:
    return replace(question, error=Note("unpaired", cause, place=place))
