"""The whole board, small, to show where a closer picture lies."""

from carcassonne_engine import Board
from carcassonne_renderer.art.colours import PANEL, SPOT_EDGE
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.pictures.view import Extent, View, tile_size

_PADDING = 4  # units


class Minimap:
    def __init__(
        self, extent: Extent, unit: float, width: float, height: float, largest_tile: float = 11
    ) -> None:
        """`width`, `height` and `largest_tile` are limits, in units of the interface."""
        self._extent, self._unit = extent, unit
        room = min((width - 2 * _PADDING) / extent.columns, (height - 2 * _PADDING) / extent.rows)
        self._size = tile_size(min(room, largest_tile) * unit)
        self.width = extent.columns * self._size + 2 * _PADDING * unit
        self.height = extent.rows * self._size + 2 * _PADDING * unit

    def draw(self, canvas: Canvas, box: Box, board: Board, *, gardens: bool) -> View:
        canvas.rounded_box(box, 5 * self._unit, PANEL, SPOT_EDGE, self._unit * 0.7)
        view = View(canvas, board, self._size, self._extent, box.centre, gardens)
        view.paste_tiles(board.cells)
        return view
