"""Tiles, squares and features in words: for menus, and for those who cannot see the picture."""

from collections import Counter
from typing import assert_never

from carcassonne_bot.text.formatting import facts
from carcassonne_bot.text.locale import Locale, Phrase, later
from carcassonne_data import Kind, Mark, Segment, load_tiles
from carcassonne_engine import Board, Cell, Figure, Rules

KIND_NAMES: dict[Kind, Phrase] = {
    "road": later("road"),
    "city": later("city"),
    "field": later("field"),
    "river": later("river"),
    "monastery": later("monastery"),
    "garden": later("garden"),
}
MARK_NAMES: dict[Mark, Phrase] = {
    "pennant": later("pennant"),
    "cathedral": later("cathedral"),
    "inn": later("inn"),
    "wine": later("wine"),
    "grain": later("grain"),
    "cloth": later("cloth"),
}
_FIGURE_NAMES: dict[Figure, Phrase] = {
    "meeple": later("meeple"),
    "big_meeple": later("big meeple"),
    "abbot": later("abbot"),
    "builder": later("builder"),
    "pig": later("pig"),
}
# These two go clockwise from the top, as the engine numbers sides.
_SIDE_NAMES = (
    later("top", "side of a tile"),
    later("right", "side of a tile"),
    later("bottom", "side of a tile"),
    later("left", "side of a tile"),
)
_NEIGHBOURS = (
    # Translators: What a square borders on. {kind} is road, city, field or river.
    later("{kind} above"),
    later("{kind} on the right"),
    later("{kind} below"),
    later("{kind} on the left"),
)
_NINTHS = (
    (later("top left", "place"), later("top", "place"), later("top right", "place")),
    (later("left", "place"), later("middle", "place"), later("right", "place")),
    (later("bottom left", "place"), later("bottom", "place"), later("bottom right", "place")),
)
# Where each side, and each half of a side, lies from the middle of a tile.
_SIDE_STEPS = ((0, -2), (2, 0), (0, 2), (-2, 0))
_HALF_STEPS = ((-1, -2), (1, -2), (2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1))


def claim_name(tr: Locale, kind: Kind) -> str:
    """What a feature is called as a place for a meeple."""
    return tr("farm") if kind == "field" else tr(KIND_NAMES[kind])


def figure_name(tr: Locale, figure: Figure) -> str:
    return tr(_FIGURE_NAMES[figure])


def describe_tile(tr: Locale, tile_id: str, rules: Rules, rotation: int = 0) -> str:
    """Such as `city at the top; road from right to left`."""
    segments = load_tiles()[tile_id].rotated(rotation).segments
    road_ends = [s for s in segments if s.kind == "road" and len(s.sides) == 1 and not s.marks]
    junction = road_ends if len(road_ends) > 1 else []
    left_out = ("field",) if rules.abbot else ("field", "garden")
    parts = [
        _describe_segment(tr, segment)
        for segment in segments
        if segment.kind not in left_out and segment not in junction
    ]
    if junction:
        sides = [tr(_SIDE_NAMES[side]) for side in sorted(road.sides[0] for road in junction)]
        # Translators: {sides} lists sides of the tile: top, right, bottom, left.
        parts.append(tr("roads at the {sides}", sides=tr.all_of(sides)))
    return tr.clauses(parts)


def _describe_segment(tr: Locale, segment: Segment) -> str:
    name = tr(KIND_NAMES[segment.kind])
    if segment.marks:
        marks = tr.all_of(tr(MARK_NAMES[mark]) for mark in segment.marks)
        # Translators: {kind} is road or city; {marks} lists pennant, inn, cathedral or goods.
        name = tr("{kind} with {marks}", kind=name, marks=marks)
    sides = [tr(_SIDE_NAMES[side]) for side in sorted(segment.sides)]
    if segment.kind != "city" and len(sides) == 2:
        # Translators: {kind} is road, city or river; {start} and {end} are sides of the tile.
        return tr("{kind} from {start} to {end}", kind=name, start=sides[0], end=sides[1])
    return tr("{kind} at the {sides}", kind=name, sides=tr.all_of(sides)) if sides else name


def where_on_tile(tr: Locale, segment: Segment) -> str:
    steps = [_SIDE_STEPS[side] for side in segment.sides]
    steps += [_HALF_STEPS[half] for half in segment.half_edges]
    x, y = sum(x for x, _ in steps), sum(y for _, y in steps)
    return tr(_NINTHS[1 + _sign(y)][1 + _sign(x)])


def where_on_board(tr: Locale, board: Board, cell: Cell) -> str:
    """Which ninth of the board a square is in, such as `top left`."""
    xs, ys = zip(*board.empty_squares, strict=True)
    column, row = _third(cell[0], xs), _third(cell[1], ys)
    return tr(_NINTHS[row][column])


def describe_square(tr: Locale, board: Board, cell: Cell) -> str:
    """Such as `top left · city below, road on the right`."""
    neighbours = [
        tr(phrase, kind=tr(KIND_NAMES[edge]))
        for edge, phrase in zip(board.needed_edges(cell), _NEIGHBOURS, strict=True)
        if edge
    ]
    return facts(where_on_board(tr, board, cell), tr.series(neighbours))


def describe_feature(tr: Locale, board: Board, feature_id: int) -> str:
    """Such as `3 tiles, 1 pennant, 2 squares to fill`."""
    feature = board.feature(feature_id)
    if feature.kind == "field":
        cities = [board.feature(city).complete for city in board.cities_beside(feature_id)]
        completed = tr.plural("{n} completed city", "{n} completed cities", cities.count(True))
        unfinished = tr.plural("{n} unfinished", "{n} unfinished", cities.count(False))
        return tr.series([completed, unfinished])
    parts = [tr.plural("{n} tile", "{n} tiles", feature.size)]
    parts += [count_of_mark(tr, mark, n) for mark, n in Counter(feature.marks).items()]
    if feature.complete:
        parts.append(tr.context("a road, city or monastery", "complete"))
    else:
        parts.append(tr.plural("{n} square to fill", "{n} squares to fill", len(feature.gaps)))
    return tr.series(parts)


def count_of_mark(tr: Locale, mark: Mark, n: int) -> str:
    match mark:
        case "pennant":
            return tr.plural("{n} pennant", "{n} pennants", n)
        case "inn":
            return tr.plural("{n} inn", "{n} inns", n)
        case "cathedral":
            return tr.plural("{n} cathedral", "{n} cathedrals", n)
        case "wine":
            return tr.plural("{n} wine", "{n} wine", n)
        case "grain":
            return tr.plural("{n} grain", "{n} grain", n)
        case "cloth":
            return tr.plural("{n} cloth", "{n} cloth", n)
        case _:
            assert_never(mark)


def _third(position: int, positions: tuple[int, ...]) -> int:
    """0, 1 or 2: the third of their span in which the middle of this square lies."""
    low, width = min(positions), max(positions) - min(positions) + 1
    return int(3 * (position - low + 0.5) / width)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
