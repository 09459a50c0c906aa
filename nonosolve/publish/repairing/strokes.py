"""Which cells hold a stroke together."""

RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


def is_a_link(picture: bytes, width: int, cell: int) -> bool:
    """Whether emptying the cell would part its filled neighbours from each other."""
    (row, column), height = divmod(cell, width), len(picture) // width
    ring = [
        0 <= row + y < height and 0 <= column + x < width and bool(picture[cell + y * width + x])
        for y, x in RING
    ]
    # Yokoi's connectivity number.
    return sum(not ring[at] and (ring[at - 7] or ring[at - 6]) for at in (1, 3, 5, 7)) > 1
