"""Sizes a picture of the whole board, under its panel."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from carcassonne_engine import Cell
from carcassonne_renderer.art.colours import BACKGROUND
from carcassonne_renderer.canvas import PHONE_WIDTH, Canvas
from carcassonne_renderer.pictures.panel import Panel
from carcassonne_renderer.pictures.view import Extent, View, tile_size
from carcassonne_renderer.sprites import Sprites

LONGEST_SIDE = 2560  # pixels; on a larger board the tiles shrink

_MANY_TILES, _SIZE_OF_MANY = 96, 104  # the file grows with each tile, and phones download it
_FEWEST_COLUMNS, _FEWEST_ROWS = 7, 3
_BORDER = 0.36  # tiles, both sides together
# Desktop clients fit a picture to a height, so on a tall board the interface is scaled by that.
_MOST_UNITS_HIGH = 480
_FEWEST_UNITS_WIDE = 370
_UNIT_STEP = 0.25


class BoardLayout(NamedTuple):
    view: View
    unit: float  # pixels in one unit of the interface
    top: float  # where the panel ends


def lay_out_board(
    sprites: Sprites,
    panel: Panel,
    also: Iterable[Cell] = (),
    longest: int = LONGEST_SIDE,
    *,
    all_colours: bool = False,
) -> BoardLayout:
    """A canvas with the panel drawn, and room for the board and for these squares too.

    Broad translucent drawings need `all_colours`, at the cost of a larger file.
    """
    position = panel.position
    extent = Extent.of([*position.board.cells, *also])
    columns = max(extent.columns, _FEWEST_COLUMNS) + _BORDER
    rows = max(extent.rows, _FEWEST_ROWS) + _BORDER
    tiles_a_unit = max(columns / PHONE_WIDTH, rows / (_MOST_UNITS_HIGH - panel.height))
    columns = max(columns, _FEWEST_UNITS_WIDE * tiles_a_unit)
    size = tile_size(longest / max(columns, rows + panel.height * tiles_a_unit))
    if len(position.board.cells) > _MANY_TILES:
        size = min(size, _SIZE_OF_MANY)

    # Few units, so that games share their sprites and their lettering.
    unit = math.floor(tiles_a_unit * size / _UNIT_STEP) * _UNIT_STEP
    top = panel.height * unit
    canvas = Canvas(sprites, columns * size, top + rows * size, BACKGROUND)
    if not all_colours:
        canvas.palette = sprites.palette.board
    panel.draw(canvas, unit)
    centre = canvas.box.width / 2, top + rows * size / 2
    view = View(canvas, position.board, size, extent, centre, position.rules.abbot)
    return BoardLayout(view, unit, top)
