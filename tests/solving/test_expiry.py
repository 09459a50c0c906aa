"""A budget that runs out, wherever it does, never yields a verdict."""

import math
import signal
import threading
import time

import pytest
from support import ENGINES, blank, dominoes, noise, permutations, puzzle

import nonosolve
from nonosolve import OutOfTime
from nonosolve.engines import cpsat
from nonosolve.options import Deadline
from nonosolve.solving import counting


@pytest.fixture
def expire_at_every_stage(monkeypatch):
    """Yields the results of a call whose deadline passes at ever later polls, until it finishes."""

    def results(call):
        allowed = 0
        while True:
            polls = 0

            def check(_, allowed=allowed):
                nonlocal polls
                polls += 1
                if polls > allowed:
                    raise OutOfTime("the time limit ran out")

            monkeypatch.setattr(Deadline, "check", check)
            yield call()
            if polls <= allowed:
                return
            allowed += 1 + allowed // 8 * (allowed > 200)

    return lambda call: list(results(call))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (puzzle("2/1", "2/1"), "unique"),
        (puzzle("1 1/2", "1/1/1/1"), "unique"),
        (puzzle("2/0", "1/0/1"), "unsolvable"),
        (permutations(4), "multiple"),
    ],
)
def test_no_stage_guesses(kernel, expire_at_every_stage, engine, source, verdict):
    results = expire_at_every_stage(lambda: nonosolve.uniqueness(source, engine=engine))
    assert {result.status for result in results} == {"unknown", verdict}


def test_a_search_that_is_cut_short_is_unknown(compiled, expire_at_every_stage):
    results = expire_at_every_stage(lambda: nonosolve.uniqueness(dominoes(9), workers=1))
    assert {result.status for result in results} == {"unknown", "unique"}
    assert any(result.status == "unknown" and result.solutions for result in results)


@pytest.mark.parametrize("source", [permutations(6), noise(11, 11, 0.25, seed=2)])
def test_a_count_that_is_cut_short_is_a_lower_bound(kernel, expire_at_every_stage, source):
    *cut, whole = expire_at_every_stage(lambda: nonosolve.count(source, workers=1))
    assert whole.exact
    assert all(not result.exact and result.count <= whole.count for result in cut)
    assert any(result.count > 2 for result in cut)


def test_a_repair_that_is_cut_short_is_failed_or_proved(expire_at_every_stage, monkeypatch):
    results = expire_at_every_stage(lambda: nonosolve.repair(noise(9, 9, 0.25)))
    monkeypatch.undo()
    assert {result.status for result in results} == {"failed", "repaired"}
    assert any(result.reason and result.puzzle for result in results)
    for result in results:
        assert result.puzzle is None or nonosolve.uniqueness(result.puzzle).status == "unique"


def test_a_map_that_is_cut_short_marks_what_is_unsettled(expire_at_every_stage):
    *cut, whole = expire_at_every_stage(lambda: nonosolve.audit(noise(12, 12, 0.3, seed=4))[0])
    partial = [result for result in cut if result.unsettled]
    assert partial and not whole.unsettled
    for result in partial:
        assert (
            set(result.ambiguous) <= set(whole.ambiguous) <= {*result.ambiguous, *result.unsettled}
        )


@pytest.mark.parametrize(("engine", "workers"), [("auto", 1), ("auto", 3), ("cpsat", 1)])
def test_the_clock_ends_a_hard_search_and_its_threads(engine, workers):
    threads, handler = threading.active_count(), signal.getsignal(signal.SIGINT)
    result = nonosolve.uniqueness(dominoes(40), engine=engine, workers=workers, time_limit=0.4)
    assert result.status == "unknown"
    for thread in threading.enumerate()[threads:]:
        thread.join(5)
    assert (threading.active_count(), signal.getsignal(signal.SIGINT)) == (threads, handler)


def test_listing_raises_when_time_runs_out():
    with pytest.raises(OutOfTime):
        list(nonosolve.solutions(permutations(12), time_limit=0.1))


def test_listing_does_not_charge_for_the_callers_time(monkeypatch):
    listing = nonosolve.solutions(permutations(3), time_limit=30)
    next(listing)
    clock = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: clock() + 3600)
    assert len(list(listing)) == math.factorial(3) - 1


@pytest.mark.parametrize("engine", ["auto", "cpsat"])
def test_the_memory_guards_give_unknown(monkeypatch, retune, engine):
    monkeypatch.setattr(cpsat, "MAX_CLAUSES", 10)
    retune(most_freedom=10, most_belief_values=10, most_projected_values=10)
    result = nonosolve.solve(blank(permutations(6)), engine=engine)
    assert result.status == "unknown"
    assert "memory" in result.reason or "guard" in result.reason


def test_the_guard_counts_the_clauses_that_many_inks_need(monkeypatch):
    monkeypatch.setattr(cpsat, "MAX_CLAUSES", 1000)
    stripes = nonosolve.Puzzle.from_grid(
        [("abcdefgh" * 2)[shift : shift + 8] for shift in range(8)]
    )
    assert "guard" in nonosolve.solve(stripes, engine="cpsat").reason


PROBING = puzzle("1 1/2", "1/1/1/1")
CALLS = {
    "solve": nonosolve.solve,
    "uniqueness": nonosolve.uniqueness,
    "hint": nonosolve.hint,
    "explain": nonosolve.explain,
    "count": nonosolve.count,
    "repair": nonosolve.repair,
    "confirm": lambda source, **keywords: nonosolve.confirm(PROBING, ["#..#", ".##."], **keywords),
    "audit": lambda source, **keywords: nonosolve.audit(source, require="probing", **keywords)[0],
}
UNDECIDED = {"status": ("unknown", "at_least", "failed"), "uniqueness": ("unknown",)}


def claims_no_more(name, cut, whole):
    """Whether a field of a result that was cut short is absent, or a true part of the whole."""
    if cut in (None, whole, *UNDECIDED.get(name, ())) or name in ("reason", "unsettled"):
        return True
    if name == "problems":
        return {flaw.kind for flaw in cut} <= {flaw.kind for flaw in whole}
    if name == "regions":
        return len(cut) < 2
    if name == "conflict":
        return not cut or set(cut) >= set(whole)
    return cut <= whole if name == "count" else isinstance(cut, tuple) and set(cut) <= set(whole)


@pytest.mark.parametrize("engine", ["auto", "constraint"])
@pytest.mark.parametrize("source", [PROBING, puzzle("2/0", "1/0/1"), permutations(2)])
@pytest.mark.parametrize("call", CALLS)
def test_no_field_of_any_result_is_guessed(expire_at_every_stage, call, source, engine):
    *cut, whole = expire_at_every_stage(lambda: CALLS[call](source, engine=engine, workers=1))
    assert cut
    for result in cut:
        for name, value in vars(result).items():
            assert claims_no_more(name, value, getattr(whole, name)), (name, result)
        worded = {"reason": None, "problems": None}
        if vars(result) | worded != vars(whole) | worded and call != "confirm":
            assert "time" in result.reason, result


def test_an_unproved_label_is_null_and_an_audit_that_needs_it_is_undecided(expire_at_every_stage):
    results = expire_at_every_stage(lambda: nonosolve.uniqueness(PROBING, engine="constraint"))
    assert {r.logic for r in results if r.status == "unique"} == {None, "probing"}
    audits = expire_at_every_stage(lambda: CALLS["audit"](PROBING, engine="constraint"))
    assert {(r.status, r.logic) for r in audits} == {("unknown", None), ("unique", "probing")}
    assert not any(result.problems for result in audits)


def test_the_region_counter_stops_at_its_guard(monkeypatch):
    monkeypatch.setattr(counting, "_STACK_BYTES", 5000)
    result = nonosolve.count(permutations(8))
    assert (result.status, "memory" in result.reason, result.count >= 2) == ("at_least", True, True)


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("Could not allocate list object!")])
def test_a_count_that_runs_out_of_memory_is_a_lower_bound(monkeypatch, error):
    def fails(*_):
        raise error

    monkeypatch.setattr(counting.RegionCounter, "advance", fails)
    result = nonosolve.count(permutations(8))
    assert (result.status, result.count, result.reason) == ("at_least", 2, "memory ran out")
