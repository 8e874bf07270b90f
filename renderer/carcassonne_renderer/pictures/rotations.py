"""The strip under a close-up: each way in which the tile fits, amid the edges that it meets."""

from collections.abc import Sequence

from carcassonne_engine import Laid, Placement
from carcassonne_renderer.art.colours import BACKGROUND, CHIP, CREAM, DARK, PANEL
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.pictures.view import Extent, View
from carcassonne_renderer.sprites import ROTATION_TILE, Sprites

# In units of the interface.
STRIP_HEIGHT = 118
_PITCH = 99
_WINDOW = 86


def draw_rotations(
    canvas: Canvas, laid: Laid, rotations: Sequence[int], top: float, unit: int
) -> None:
    """From the left, in the order of the buttons below them."""
    chosen = laid.placement.rotation % (90 * len(laid.rotated_tile.rotations))
    canvas.fill(Box(0, top, canvas.box.width, STRIP_HEIGHT * unit), PANEL)
    for index, rotation in enumerate(rotations):
        card = Box((4 + index * _PITCH) * unit, top + 4 * unit, 94 * unit, 110 * unit)
        fill, ink = (CREAM, DARK) if rotation == chosen else (CHIP, CREAM)
        caption_at = card.centre[0], card.bottom - 10.5 * unit
        canvas.rounded_box(card, 6 * unit, fill)
        canvas.text(caption_at, f"{rotation}°", 15 * unit, ink, "mm")
        turned = laid.position.lay(Placement(*laid.placement.cell, rotation))
        window = _window(canvas.sprites, turned, unit)
        canvas.paste(window.bitmap(), (card.left + 4 * unit, card.top + 4 * unit))


def _window(sprites: Sprites, laid: Laid, unit: int) -> Canvas:
    canvas, new = Canvas(sprites, _WINDOW * unit, _WINDOW * unit, BACKGROUND), laid.placement.cell
    size, gardens = ROTATION_TILE, laid.position.rules.abbot
    view = View(canvas, laid.board, size, Extent.of([new]), canvas.box.centre, gardens)
    view.paste_tiles((cell for cell in view.tiles_in_sight() if cell != new), shaded=True)
    view.paste_tiles([new])
    return canvas
