"""One part of a large board, closer."""

import math
from collections.abc import Collection, Sequence
from typing import get_args

from carcassonne_engine import Cell, Position
from carcassonne_renderer import numbering
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, MUTED, PANEL, WHITE
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.numbering import Part
from carcassonne_renderer.pictures.board import SeatsByCell, draw_play
from carcassonne_renderer.pictures.layout import LONGEST_SIDE, BoardLayout
from carcassonne_renderer.pictures.minimap import Minimap
from carcassonne_renderer.pictures.panel import BESIDE_TILE, TILE_PANEL_HEIGHT, draw_tile_in_hand
from carcassonne_renderer.pictures.view import Extent, View, tile_size
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import Sprites

_SHARE = 0.45  # of the board's longer side, so that the parts overlap
_FEWEST_SQUARES = 6
_BORDER = 0.5  # tiles, both sides together, through which the next squares show


def region(
    sprites: Sprites,
    position: Position,
    players: Sequence[Player],
    labels: Labels,
    part: Part,
    dead: Collection[Cell],
    claimed: SeatsByCell | None,
) -> Canvas:
    spots = numbering.spots(position)
    whole = _whole(position, dead)
    shown = _window(whole, part)
    columns, rows = (
        max(shown.columns, shown.rows, _FEWEST_SQUARES) + _BORDER,
        shown.rows + _BORDER,
    )
    size = tile_size(LONGEST_SIDE / (columns * (1 + TILE_PANEL_HEIGHT / PHONE_WIDTH)))
    unit = columns * size / PHONE_WIDTH
    top = TILE_PANEL_HEIGHT * unit
    canvas = Canvas(sprites, columns * size, top + rows * size, BACKGROUND)
    centre = canvas.box.width / 2, top + rows * size / 2
    view = View(canvas, position.board, size, shown, centre, position.rules.abbot)
    draw_play(BoardLayout(view, unit, top), position, players, spots, dead, claimed)

    left = (8 if position.over else BESIDE_TILE + 4) * unit
    minimap = Minimap(whole, unit, 170, TILE_PANEL_HEIGHT - 4)
    room = canvas.box.width - left - minimap.width - 8 * unit
    first_line, _, second_line = labels.region_title(part).partition("\n")
    canvas.fill(Box(0, 0, canvas.box.width, top), PANEL)
    canvas.fitted_text((left, 30 * unit), first_line, 18 * unit, WHITE, room=room)
    canvas.fitted_text((left, 51 * unit), second_line, 13 * unit, MUTED, room=room)
    draw_tile_in_hand(canvas, position, unit)
    _draw_minimap(canvas, position, minimap, shown, unit)
    return canvas


def spots_in_region(position: Position, part: Part, dead: Collection[Cell] = ()) -> list[Cell]:
    """The `spots` that the picture of this part shows whole."""
    shown = _window(_whole(position, dead), part)
    return [
        (x, y)
        for x, y in numbering.spots(position)
        if 0 <= x - shown.x < shown.columns and 0 <= y - shown.y < shown.rows
    ]


def _whole(position: Position, dead: Collection[Cell]) -> Extent:
    return Extent.of([*position.board.cells, *numbering.spots(position), *dead])


def _window(whole: Extent, part: Part) -> Extent:
    down, across = divmod(get_args(Part).index(part), 3)
    side = max(_FEWEST_SQUARES, math.ceil(max(whole.columns, whole.rows) * _SHARE))
    columns, rows = min(side, whole.columns), min(side, whole.rows)
    x = whole.x + (whole.columns - columns) * across // 2
    y = whole.y + (whole.rows - rows) * down // 2
    return Extent(x, y, columns, rows)


def _draw_minimap(
    canvas: Canvas, position: Position, minimap: Minimap, shown: Extent, unit: float
) -> None:
    centre = canvas.box.width - minimap.width / 2 - 4 * unit, TILE_PANEL_HEIGHT / 2 * unit
    box = Box.around(centre, minimap.width, minimap.height)
    small = minimap.draw(canvas, box, position.board, gardens=position.rules.abbot)
    frame = Box(*small.at((shown.x, shown.y)), shown.columns * small.size, shown.rows * small.size)
    line = 1.5 * unit
    for x in (frame.left - line, frame.right):
        canvas.fill(frame.grown(line)._replace(left=x, width=line), CREAM)
    for y in (frame.top - line, frame.bottom):
        canvas.fill(frame._replace(top=y, height=line), CREAM)
