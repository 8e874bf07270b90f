"""Small labels on the board, put where they hide least."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from carcassonne_data import Colour
from carcassonne_engine import Award, FeatureId
from carcassonne_renderer.art.colours import CREAM, DARK
from carcassonne_renderer.art.curves import Point
from carcassonne_renderer.canvas import Box
from carcassonne_renderer.pictures.layout import BoardLayout
from carcassonne_renderer.players import Player

_DIRECTIONS = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -1), (-0.8, -1), (0.8, 1), (-0.8, 1))


def tag_points(
    layout: BoardLayout,
    near: Point,
    awards: Iterable[Award],
    players: Sequence[Player],
    fill: str = CREAM,
) -> None:
    """Who gets how much. Players who get the same share a tag."""
    by_points: defaultdict[int, list[Colour]] = defaultdict(list)
    for award in awards:
        by_points[award.points].append(players[award.seat].colour)
    for points, colours in by_points.items():
        tag(layout, near, f"+{points}", colours, fill)


def tag_marks(layout: BoardLayout, marks: Mapping[FeatureId, str]) -> None:
    """Each feature's letter, beside every figure on it."""
    view = layout.view
    for feature, mark in marks.items():
        for piece in view.board.pieces_on(feature):
            tag(layout, view.site(piece.cell, piece.segment), mark)


def tag(
    layout: BoardLayout, near: Point, text: str, colours: Sequence[Colour] = (), fill: str = CREAM
) -> None:
    view, unit = layout.view, layout.unit
    figure, size = 11 * unit, 13 * unit
    width = len(colours) * figure + view.sprites.lettering.width(text, size) + 8 * unit
    box = _least_covering_box(layout, near, max(width, 17 * unit), 17 * unit)
    view.canvas.rounded_box(box, 6 * unit, fill, DARK, unit)
    x, y = box.left + 3 * unit, box.centre[1]
    for colour in colours:
        meeple = view.sprites.figure("meeple", colour, round(9 * unit))
        view.canvas.stamp(meeple, (x + figure / 2, y))
        x += figure
    view.canvas.text(((x + box.right - 3 * unit) / 2, y - 0.3 * unit), text, size, DARK, "mm")
    view.keep_clear.append(box)


def _least_covering_box(layout: BoardLayout, near: Point, width: float, height: float) -> Box:
    view, (x, y) = layout.view, near
    gap, canvas = view.size * 0.22, view.canvas.box

    def towards(dx: float, dy: float) -> Box:
        box = Box.around((x + dx * (width / 2 + gap), y + dy * (height / 2 + gap)), width, height)
        return box._replace(
            left=min(max(box.left, 0), canvas.width - width),
            top=min(max(box.top, layout.top), canvas.height - height),
        )

    places = [towards(*direction) for direction in _DIRECTIONS]
    return min(places, key=lambda box: sum(map(box.overlap, view.keep_clear)))
