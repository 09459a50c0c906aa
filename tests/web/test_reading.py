"""How the service reads a puzzle when the request does not say."""

import json

import pytest

BITS = [[1, 1, 0], [1, 0, 0]]
BY_BLACK = {0: ["..#", ".##"], 1: ["##.", "#.."]}


@pytest.mark.parametrize("sent", [dict, json.dumps], ids=["object", "text"])
@pytest.mark.parametrize(("key", "usual"), [("solution", 1), ("matrix", 0)])
def test_an_omitted_black_is_one_in_a_level_and_zero_in_a_matrix(client, sent, key, usual):
    def goal(**fields):
        reply = client.post("/v1/read", json={"puzzle": sent({key: BITS}), **fields})
        (puzzle,) = reply.json()["puzzles"]
        return puzzle["goal"]

    assert goal() == BY_BLACK[usual]
    assert {black: goal(black=black) for black in BY_BLACK} == BY_BLACK
