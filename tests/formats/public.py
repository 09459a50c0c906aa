"""What the readers make of some content, seen only through the commands and the exported names."""

import json
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from click.testing import CliRunner

from nonosolve import Grid, Puzzle, dumps, read_grid
from nonosolve.cli import main


class Record(NamedTuple):
    """One puzzle or entry of a file, or why it was refused."""

    number: int  # its place in the file, from 1
    status: str
    kind: str | None  # of the error
    error: str | None
    note: str | None  # the notes as one sentence, with their advice
    notes: list[dict]
    puzzle: Puzzle | None = None
    grid: Grid | None = None  # an entry, or the submission saved beside a puzzle


def puzzles_in(content, name="input", **options):
    """What `convert` finds in a file of that name. An option is a flag, as in `black=1`."""
    with _folder_of({name: content}):
        return _puzzles(name, options)[name]


def puzzles_in_each(contents, **options):
    """`puzzles_in` for each of many contents, from one quick run."""
    files = _numbered(contents, ".txt")
    with _folder_of(files):
        found = _puzzles("many", options)
    return [found[name] for name in files]


def entries_in(content, puzzle, name="entry", **options):
    """What `check` finds in a file of that name. An only entry has its `grid`, from `read_grid`."""
    with _folder_of({name: content}):
        found = _entries(name, puzzle, options)[name]
    if len(found) == 1 and not found[0].error:
        return [found[0]._replace(grid=read_grid(puzzle, content, **options))]
    return found


def entries_in_each(contents, puzzle, **options):
    """What `check` finds in each of many contents against one puzzle, without the grids."""
    files = _numbered(contents, "")
    with _folder_of(files):
        found = _entries("many", puzzle, options)
    return [found[name] for name in files]


def written(puzzle, grid, format):
    """The bytes that `convert` writes for a puzzle with a submission."""
    value = json.loads(dumps(puzzle, "json")) | {"grid": list(grid)}
    with _folder_of({"input.json": json.dumps(value)}):
        (record,) = _run("convert", "input.json", "output", to=format)
        assert record["status"] == "converted", record
        return Path("output").read_bytes()


def _numbered(contents, suffix):
    return {str(Path("many", f"{at}{suffix}")): own for at, own in enumerate(contents)}


@contextmanager
def _folder_of(files):
    with TemporaryDirectory() as folder, chdir(folder):
        for name, content in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        yield


def _run(*arguments, **options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    result = CliRunner().invoke(main, [*arguments, *flags, "--json"], catch_exceptions=False)
    # A fault in the program exits with 2, as a refusal does.
    assert result.stdout and "Traceback" not in result.stderr, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def _record(record, number):
    keys = ("status", "kind", "message", "note", "notes")
    return Record(number, *map(record.get, keys))


def _puzzles(source, options):
    records = _run("convert", source, "out.jsonl", **options)
    is_written = any(record["output"] for record in records)
    lines = iter(Path("out.jsonl").read_bytes().splitlines() if is_written else ())
    found = {}
    for record in records:
        own = _record(record, record["puzzle"])
        if record["output"]:
            # Built from the documented keys, so that no reader has a second say.
            value = json.loads(next(lines))
            grid = value.pop("grid", None)
            own = own._replace(puzzle=Puzzle(**value), grid=grid and Grid(grid))
        found.setdefault(record["source"], []).append(own)
    assert next(lines, None) is None
    return found


def _entries(source, puzzle, options):
    Path("puzzle.json").write_text(dumps(puzzle, "json"), "utf-8")
    found = {}
    for record in _run("check", "puzzle.json", source, **options):
        found.setdefault(record["grid_source"], []).append(_record(record, record["grid_number"]))
    return found
