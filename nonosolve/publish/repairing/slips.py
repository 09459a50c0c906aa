"""The slips that people make when they type a clue."""

from collections.abc import Iterator
from itertools import pairwise

from nonosolve.clues import Blocks


def corrections(typed: Blocks, missing: dict[int, int]) -> Iterator[tuple[Blocks, int, str]]:
    """Clues that one slip could have turned into `typed`, each with its rarity and its name.

    `missing` is how many more cells of each ink the line needs for the totals to agree.
    """
    places = range(len(typed))

    def spliced(at: int, removed: int, *added: tuple[int, int]) -> Blocks:
        return (*typed[:at], *added, *typed[at + removed :])

    if len(missing) == 2 and sum(missing.values()) == 0:
        (wrong, _), (right, length) = sorted(missing.items(), key=lambda item: item[1])
        for at in places:
            if typed[at] == (length, wrong):
                yield spliced(at, 1, (length, right)), 1, "a wrong colour"
    elif len(missing) == 1:
        ((ink, lack),) = missing.items()
        for at, (length, own) in enumerate(typed):
            if own == ink and length + lack > 0:
                one_digit = _one_digit_apart(length, length + lack)
                name = "a wrong digit" if one_digit else "a wrong number"
                yield spliced(at, 1, (length + lack, ink)), 1 if one_digit else 2, name
            elif own == ink and length + lack == 0:
                yield spliced(at, 1), 1, "an extra number"
            if own == ink and length > 9:
                for cut in range(1, len(text := str(length))):
                    left, right = int(text[:cut]), int(text[cut:])
                    if right and left + right == length + lack:
                        yield spliced(at, 1, (left, ink), (right, ink)), 1, "a missing space"
        for at, ((left, first), (right, second)) in enumerate(pairwise(typed)):
            if first == second == ink and int(f"{left}{right}") == left + right + lack:
                yield spliced(at, 2, (left + right + lack, ink)), 1, "an extra space"
        for at in range(len(typed) + 1 if lack > 0 else 0):
            yield spliced(at, 0, (lack, ink)), 1, "a missing number"
    elif not missing:
        yield typed[::-1], 1, "a reversed clue"
        for at, (left_block, right_block) in enumerate(pairwise(typed)):
            yield spliced(at, 2, right_block, left_block), 1, "two numbers swapped"


def distance(first: Blocks, second: Blocks) -> int:
    """How many blocks must be added, removed or changed to turn one clue into the other."""
    costs = list(range(len(second) + 1))
    for done, block in enumerate(first, 1):
        previous, costs = costs, [done]
        for at, other in enumerate(second):
            costs.append(min(previous[at] + (block != other), previous[at + 1] + 1, costs[at] + 1))
    return costs[-1]


def _one_digit_apart(first: int, second: int) -> bool:
    short, long = sorted((str(first), str(second)), key=len)
    if len(short) == len(long):
        return sum(a != b for a, b in zip(short, long, strict=True)) == 1
    return any(long[:at] + long[at + 1 :] == short for at in range(len(long)))
