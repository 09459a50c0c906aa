"""Every release's files open, and the last one's flags and JSON mean the same."""

import json
from pathlib import Path

import pytest
import surface

import nonosolve

RELEASES = sorted(Path(__file__).parent.glob("v[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def recorded(release, name):
    content = json.loads((release / f"{name}.json").read_text())
    return surface.pinned(content) if name == "routes" else content


def losses(old, new, path=""):
    """Where `new` lacks or changes something of `old`. An object may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, item in old.items():
            yield from losses(item, new.get(key, "(gone)"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}/{at}")
    elif old != new:
        yield f"{path}: {old!r} became {new!r}"


def test_a_loss_is_noticed_and_a_gain_is_not():
    assert RELEASES
    assert list(losses({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3})) == []
    assert len(list(losses({"a": [{"b": 1}], "c": None}, {"a": [{"b": 2}]}))) == 2


@pytest.mark.parametrize("part", ["flags", "commands"])
def test_the_command_line(part):
    assert list(losses(recorded(RELEASES[-1], part), getattr(surface, part)())) == []


def test_the_routes(client):
    assert list(losses(recorded(RELEASES[-1], "routes"), surface.routes(client))) == []


def test_every_file_opens_whole(release):
    for name, puzzles in recorded(release, "files").items():
        found = surface.attributes(list(nonosolve.load_all(release / "files" / name)))
        assert list(losses(puzzles, found, name)) == []
