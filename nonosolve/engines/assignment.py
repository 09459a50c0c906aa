"""Sharing places among applicants, with CP-SAT."""

from collections.abc import Mapping, Sequence

from ortools.sat.python import cp_model

_POINTS = 100  # for a merit of 1


def assign(offers: Sequence[Mapping[str, float]], room: Mapping[str, int]) -> list[str | None]:
    """At most one of its offers for each applicant, and at most `room` takers of each.

    As many places as possible are filled, and then the merits, of 0 to 1, have the greatest sum.
    """
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    takes = [{place: model.new_bool_var(place) for place in offer} for offer in offers]
    for own in takes:
        model.add_at_most_one(own.values())
    for place, most in room.items():
        model.add(sum(own[place] for own in takes if place in own) <= most)
    model.maximize(
        sum(
            own[place] * round(_POINTS * (len(offers) + merit))
            for own, offer in zip(takes, offers, strict=True)
            for place, merit in offer.items()
        )
    )
    solver.parameters.num_workers, solver.parameters.catch_sigint_signal = 1, False
    solver.parameters.linearization_level = 2  # its relaxation is exact, so there is no search
    if solver.solve(model) != cp_model.OPTIMAL:
        raise RuntimeError("CP-SAT did not solve an assignment; please report it")
    return [next((place for place in own if solver.value(own[place])), None) for own in takes]
