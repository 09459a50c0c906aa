"""What a Python programmer expects of a library."""

import base64
import re

import pytest
from support import permutations, puzzle

import nonosolve

SMALL = puzzle("2/1", "2/1", title="<b>Ell")


def test_a_puzzle_is_printed_as_a_drawing():
    assert str(SMALL).splitlines() == ["<b>Ell", "   2 1", "2  ? ?", "1  ? ?"]


def picture(value):
    page = value._repr_html_()
    assert "<b>" not in page
    return base64.b64decode(re.search('base64,(.*?)"', page)[1])


def test_a_notebook_gets_pictures_with_faults_and_steps_framed():
    red = b"#ff2d1a"
    for value in (SMALL, nonosolve.Grid(["#r", "?."]), nonosolve.check(SMALL, ["##", "#."])):
        assert b"<svg" in picture(value) and red not in picture(value)
    assert red in picture(nonosolve.check(SMALL, ["##", ".#"]))
    assert red in picture(nonosolve.hint(SMALL))


@pytest.mark.parametrize("name", ["solve", "uniqueness", "count", "solutions", "audit", "hint"])
def test_a_wrong_keyword_names_the_function(name):
    with pytest.raises(TypeError, match=rf"^{name}\(\) got .* 'timeout'.*time_limit"):
        getattr(nonosolve, name)(SMALL, timeout=1)


def test_an_audit_is_ok_only_if_the_puzzle_is_proved_fit():
    def ok(source, **settings):
        return [nonosolve.audit(source, quick=q, **settings)[0].ok for q in (False, True)]

    needs_a_what_if = puzzle("1 1/2", "1/1/1/1")
    assert ok(SMALL) == ok(needs_a_what_if) == [True, True]
    assert ok(needs_a_what_if, require="line") == ok(SMALL, time_limit=0) == [False, False]
    assert ok(permutations(2)) == [False, False]


def test_a_quick_audit_makes_no_map():
    full, quick = (nonosolve.audit(permutations(3), quick=q)[0] for q in (False, True))
    assert (len(full.ambiguous), quick.ambiguous, quick.status) == (9, (), "multiple")


@pytest.mark.parametrize("source", [puzzle("0", "0"), puzzle("1", "1/0", givens="#.")])
def test_a_grid_with_nothing_to_solve_gets_a_warning_at_any_size(source):
    assert nonosolve.audit(source)[0].warnings
