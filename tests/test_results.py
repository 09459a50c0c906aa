"""A result's `to_json()` is its part of the command's JSON."""

import json

import pytest
from support import puzzle

import nonosolve

TWO = puzzle("1/1", "1/1", goal="#./.#")
TYPO = puzzle("2/1/1", "1/3/1", goal="###/.#./.#.")
HOOK = puzzle("2 1/0/3", "1 1/1 1/1/1")
WRONG = ["##.#", "....", "##.."]


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("check hook.non wrong.txt", lambda **_: nonosolve.check(HOOK, WRONG)),
        ("check hook.non wrong.txt --unique", lambda **k: nonosolve.confirm(HOOK, WRONG, **k)),
        ("solve hook.non", lambda **k: nonosolve.solve(HOOK, **k)),
        ("solve hook.non --explain", lambda **k: nonosolve.explain(HOOK, **k)),
        ("unique two.non", lambda **k: nonosolve.uniqueness(TWO, **k)),
        ("count two.non", lambda **k: nonosolve.count(TWO, **k)),
        ("hint hook.non", lambda **k: nonosolve.hint(HOOK, **k)),
        ("audit two.non", lambda **k: nonosolve.audit(TWO, **k)[0]),
        ("repair two.non", lambda **k: nonosolve.repair(TWO, **k)),
        ("repair typo.non", lambda **k: nonosolve.repair(TYPO, **k)),
        ("generate --size 5 -o new.non", lambda **k: nonosolve.generate(5, **k)[0]),
        ("print hook.non -o a.pdf", lambda **k: nonosolve.print_puzzles(HOOK, "a.pdf", **k)),
    ],
)
def test_it_agrees_with_the_command(cli, saved, line, call):
    for name, content in (("two.non", TWO), ("typo.non", TYPO), ("hook.non", HOOK)):
        saved(name, content)
    saved("wrong.txt", "\n".join(WRONG))
    (record,) = cli(*line.split(), "--workers", 1, "--json").records
    own = call(workers=1).to_json()
    assert repr(own) == repr(json.loads(json.dumps(own)))  # nothing but plain values
    assert len(own) > 2 and own == {key: record[key] for key in own}


def test_positions_count_from_one():
    assert nonosolve.check(HOOK, WRONG).to_json()["mismatches"] == [
        {"axis": "row", "index": 3, "expected": [3], "found": [2]},
        {"axis": "column", "index": 3, "expected": [1], "found": []},
    ]
