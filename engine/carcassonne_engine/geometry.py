"""Squares of the table. x grows east, y grows south, and there is no edge."""

from functools import lru_cache

Cell = tuple[int, int]

ORIGIN: Cell = (0, 0)
SIDES = range(4)  # clockwise from north


def opposite(side: int) -> int:
    return (side + 2) % 4


@lru_cache(maxsize=4096)
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The four squares that share an edge with this one, by side."""
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


@lru_cache(maxsize=4096)
def surrounding(cell: Cell) -> tuple[Cell, ...]:
    """The eight squares around this one."""
    x, y = cell
    return tuple((x + dx, y + dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
