"""From a table of answers to questions, and which answer goes with which puzzle."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from nonosolve.commands.question import Question
from nonosolve.errors import FormatError, NonogramError, quoted
from nonosolve.formats.common.names import axis_of
from nonosolve.formats.contract import ID_KEY, Choices, Entry, RecordId, entry_of, id_in
from nonosolve.formats.reading import entries, readings, source_of
from nonosolve.formats.records import Record, records_in
from nonosolve.formats.sources import files_at
from nonosolve.formats.submitted import Answered, only_grid
from nonosolve.notes import Advice, Note
from nonosolve.puzzle import Puzzle
from nonosolve.text import counted, numbered

_MOST_NAMED = 12  # fields, in a message
_MOST_READ = 10  # puzzles and pictures, in a prompt
_IN_ORDER = Note(
    "no_id",
    "the puzzles have ids but the answers have none, so they were paired in order",
    Advice("{} names the answers' id", "id"),
)


class _Row(NamedTuple):
    path: str
    number: int  # from 0
    record: Record | NonogramError
    id: RecordId

    @property
    def name(self) -> str:
        return numbered(self.path, self.number)


class Table(NamedTuple):
    """Files of records, in which one field holds each entry."""

    paths: Iterable[str]
    field: str
    choices: Choices

    def grids(self, answered: Answered) -> Iterator[Entry]:
        for row in self._rows():
            yield self._entry(row, answered(row.id) if callable(answered) else answered)

    def with_own_puzzles(self) -> Iterator[Question]:
        for row in self._rows():
            own = replace(self._puzzle(row.record, row.name), source=row.path, index=row.number)
            yield Question.of(own).with_grid(self._entry(row, own.puzzle), own_file=False)

    def _rows(self) -> Iterator[_Row]:
        for path in (name for own in self.paths for name in files_at(own, every_file=True)):
            number = -1
            for number, record in enumerate(records_in(path, self.field)):
                yield _Row(path, number, record, id_in(record, self.choices.id_key))
            if number < 0:
                yield _Row(path, 0, FormatError("there is no record in it", kind="empty"), None)

    def _entry(self, row: _Row, puzzle: Puzzle | None) -> Entry:
        record, name = row.record, row.name
        if isinstance(record, NonogramError):
            entry = entry_of(record, name, 0)
        elif self.field not in record:
            cause = f"there is no field {quoted(self.field)}, only {_names(record)}"
            entry = entry_of(FormatError(cause, kind="no_field"), name, 0)
        elif (value := record[self.field]) is None or not str(value).strip():
            entry = entry_of(FormatError("the answer is empty", kind="empty"), name, 0)
        else:
            # Named by its field, so that the table's suffix is no hint at the value's format.
            entry = only_grid(_as_text(value), f"{name} ({self.field})", puzzle, self.choices)
        if row.id is None and self.choices.id_key != ID_KEY and isinstance(record, dict):
            nameless = Note("no_id", f"a record has no id in a field {quoted(self.choices.id_key)}")
            entry = replace(entry, notes=(*entry.notes, nameless))
        return replace(entry, source=row.path, index=row.number, id=row.id)

    def _puzzle(self, record: Record | NonogramError, name: str) -> Entry:
        """A record's clues, or else its `puzzle`. The entrant's field has no say in either."""
        if isinstance(record, NonogramError):
            return entry_of(record, name, 0)
        rest = {key: value for key, value in record.items() if key != self.field}
        if len(axes := {key: _as_value(own) for key, own in rest.items() if axis_of(key)}) > 1:
            with_clues = self._only_puzzle(_as_text(rest | axes), name)
            if with_clues.puzzle or "puzzle" not in map(str.lower, rest):
                return with_clues
        text = next((own for key, own in rest.items() if key.lower() == "puzzle"), None)
        return self._only_puzzle(text if isinstance(text, str) else _as_text(rest), name)

    def _only_puzzle(self, text: str, name: str) -> Entry:
        """A picture beside a prompt's clues only shows the form that the reply is to have."""
        found = list(islice(entries(readings(text, "", source_of(self.choices)), name), _MOST_READ))
        first, *others = [own for own in found if not (own.puzzle and own.puzzle.goal)] or found
        several = FormatError("it holds several puzzles", kind="several_puzzles")
        return entry_of(several, name, 0) if others and not first.fault else first


def _as_value(cell: object) -> object:
    """A sheet holds a list as its JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(cell, str) and cell.startswith("["):
            return json.loads(cell)
    return cell


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _names(record: Record) -> str:
    return ", ".join(map(quoted, islice(record, _MOST_NAMED)))


def advice_for_a_table(path: str) -> Advice | None:
    """If a file that could not be graded looks like a table, which fields it has."""
    # A pipe has been read already, and opening it again would wait for ever.
    first = next(records_in(path), None) if path != "-" and os.path.isfile(path) else None
    if not isinstance(first, dict) or len(first) < 2:
        return None
    has_names = all(len(name) > 1 and name[0].isalpha() for name in first)
    if not has_names or not any(isinstance(value, str) for value in first.values()):
        return None
    names = _names(first).replace("{", "{{").replace("}", "}}")
    return Advice(f"if this is a table, {{}} names the answers among {names}", "field")


def paired(
    questions: list[Question], read: Callable[[Answered], Iterator[Entry]], expects_ids: bool
) -> Iterator[Question]:
    """Several puzzles and their grids: by their ids if both have them, and otherwise in order."""
    by_id = {str(question.id): question for question in questions if question.id is not None}
    grids: list[Entry] = []

    def puzzle_of(own_id: RecordId) -> Puzzle | None:
        if by_id and own_id is not None:
            return by_id[str(own_id)].content if str(own_id) in by_id else None
        return questions[len(grids)].content if len(grids) < len(questions) else None

    for entry in read(puzzle_of):
        grids.append(entry)  # one at a time, since `puzzle_of` counts them
    if by_id and (expects_ids or any(grid.id is not None for grid in grids)):
        return _by_ids(questions, by_id, grids)
    if len(grids) != len(questions):
        counts = f"{counted(len(questions), 'puzzle')} but {counted(len(grids), 'grid')}"
        cause = f"{counts}; give one puzzle, or one grid for each"
        return map(_unpaired(questions[0], cause, questions[0].source).with_grid, grids)
    if by_id:
        grids = [replace(grid, notes=(*grid.notes, _IN_ORDER)) for grid in grids]
    return map(Question.with_grid, questions, grids)


def _by_ids(
    questions: list[Question], by_id: dict[str, Question], grids: list[Entry]
) -> Iterator[Question]:
    puzzles = Counter(str(question.id) for question in questions if question.id is not None)
    answers = Counter(str(grid.id) for grid in grids if grid.id is not None)
    for grid in grids:
        key, place = str(grid.id), numbered(grid.source, grid.index)
        question = Question(questions[0].source)
        if grid.id is None:
            question = question if grid.fault else _unpaired(question, "it has no id", place)
        elif not puzzles[key]:
            question = _unpaired(question, f"no puzzle has the id {quoted(key)}", place)
        elif max(puzzles[key], answers[key]) > 1:
            kind = "puzzles" if puzzles[key] > 1 else "answers"
            question = _unpaired(by_id[key], f"several {kind} have the id {quoted(key)}", place)
        else:
            question = by_id[key]
        yield question.with_grid(grid)
    for question in questions:
        if question.id is None or not answers[str(question.id)]:
            cause = "it has no id" if question.id is None else "no answer has its id"
            yield question if question.error else _unpaired(question, cause, question.name)


def _unpaired(question: Question, cause: str, place: str) -> Question:
    return replace(question, error=Note("unpaired", cause, place=place))
