"""Tiles, squares and features in words: for menus, and for those who cannot see the picture."""

from collections import Counter

from carcassonne_bot.text.formatting import SIDE_NAMES, counted, listed
from carcassonne_data import Kind, Segment, load_tiles
from carcassonne_engine import Board, Cell, Feature, Rules

_ROWS, _COLUMNS = ("top", "", "bottom"), ("left", "", "right")
# Where each side, and each half of a side, lies from the middle of a tile.
_SIDE_STEPS = ((0, -2), (2, 0), (0, 2), (-2, 0))
_HALF_STEPS = ((-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1))


def claim_name(kind: Kind) -> str:
    """What a feature is called as a place for a meeple."""
    return "farm" if kind == "field" else kind


def describe_tile(tile_id: str, rules: Rules, rotation: int = 0) -> str:
    """Such as `city at the top; road from right to left`."""
    parts, segments = [], load_tiles()[tile_id].rotated(rotation).segments
    ends = [s for s in segments if s.kind == "road" and len(s.sides) == 1 and not s.marks]
    junction = ends if len(ends) > 1 else []
    for segment in segments:
        unseen = segment.kind == "field" or (segment.kind == "garden" and not rules.abbot)
        if unseen or segment in junction:
            continue
        name = f"{segment.kind} with {listed(segment.marks)}" if segment.marks else segment.kind
        sides = [SIDE_NAMES[side] for side in sorted(segment.sides)]
        if segment.kind != "city" and len(sides) == 2:
            parts.append(f"{name} from {sides[0]} to {sides[1]}")
        else:
            parts.append(f"{name} at the {listed(sides)}" if sides else name)
    if junction:
        sides = [SIDE_NAMES[side] for side in sorted(road.sides[0] for road in junction)]
        parts.append(f"roads at the {listed(sides)}")
    return "; ".join(parts)


def where_on_tile(segment: Segment) -> str:
    steps = [_SIDE_STEPS[side] for side in segment.sides]
    steps += [_HALF_STEPS[half] for half in segment.half_edges]
    return _bearing(sum(x for x, _ in steps), sum(y for _, y in steps))


def where_on_board(board: Board, cell: Cell) -> str:
    """Which ninth of the board a square is in, such as `top left`."""
    thirds = []
    for axis in (0, 1):
        low, high = (bound(square[axis] for square in board.empty_squares) for bound in (min, max))
        thirds.append(3 * (2 * (cell[axis] - low) + 1) // (2 * (high - low + 1)) - 1)
    return _bearing(*thirds)


def describe_square(board: Board, cell: Cell) -> str:
    """Such as `top left · city below, road on the right`."""
    directions = ("above", "on the right", "below", "on the left")
    edges = zip(board.needed_edges(cell), directions, strict=True)
    meets = ", ".join(f"{edge} {direction}" for edge, direction in edges if edge)
    return f"{where_on_board(board, cell)} · {meets}"


def describe_feature(board: Board, feature_id: int) -> str:
    """Such as `3 tiles, 1 pennant, 2 squares to fill`."""
    feature = board.feature(feature_id)
    if feature.kind == "field":
        cities = [board.feature(city).complete for city in board.cities_beside(feature_id)]
        completed = counted(sum(cities), "completed city", "completed cities")
        return f"{completed}, {len(cities) - sum(cities)} unfinished"
    state = "complete" if feature.complete else f"{counted(len(feature.gaps), 'square')} to fill"
    return ", ".join([counted(feature.size, "tile"), *_marks(feature), state])


def _marks(feature: Feature) -> list[str]:
    return [
        counted(number, mark) if mark in ("pennant", "inn", "cathedral") else f"{number} {mark}"
        for mark, number in Counter(feature.marks).items()
    ]


def _bearing(x: int, y: int) -> str:
    row, column = _ROWS[(y > 0) - (y < 0) + 1], _COLUMNS[(x > 0) - (x < 0) + 1]
    return f"{row} {column}".strip() or "middle"
