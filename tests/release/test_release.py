"""What a release offered is still there and means the same. More may have been added."""

import json
import pickle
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


@pytest.mark.parametrize("part", ["library", "flags", "commands"])
def test_the_interface(release, part):
    assert list(losses(recorded(release, part), getattr(surface, part)())) == []


def test_no_function_needs_a_new_argument(release):
    for name, old in recorded(release, "library").items():
        for parameter, facts in surface.library()[name].get("parameters", {}).items():
            optional = "default" in facts or facts["kind"].startswith("VAR")
            assert optional or parameter in old.get("parameters", [parameter]), (name, parameter)


def test_the_routes(release, client):
    assert list(losses(recorded(release, "routes"), surface.routes(client))) == []


def test_results_have_the_same_fields(release):
    assert list(losses(recorded(release, "values"), surface.attributes(surface.values()))) == []


def test_pickles_load(release):
    values = pickle.loads((release / "values.pickle").read_bytes())
    assert list(losses(recorded(release, "values"), surface.attributes(values))) == []
    assert values["puzzles"] == surface.fullest_puzzles("json")
    assert nonosolve.solve(values["puzzles"][0]).grid == values["puzzles"][0].goal


def test_every_file_opens_whole(release):
    for name, puzzles in recorded(release, "files").items():
        found = surface.attributes(list(nonosolve.load_all(release / "files" / name)))
        assert list(losses(puzzles, found, name)) == []
