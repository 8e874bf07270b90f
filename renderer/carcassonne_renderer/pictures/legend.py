"""The pieces and the board's marks, each beside its name."""

import math
from collections.abc import Sequence
from typing import assert_never

from carcassonne_data import Colour
from carcassonne_engine import Figure
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, GRASS, MUTED, SPOT_EDGE
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.legend_entries import LegendEntry
from carcassonne_renderer.pictures.close_up import draw_letter
from carcassonne_renderer.pictures.view import draw_number
from carcassonne_renderer.sprites import Face, Sprites

_UNIT = 3
_COLUMNS = 2
_ICON = 48 * _UNIT
_GAP = 7 * _UNIT
_COLOUR: Colour = "red"


def legend(sprites: Sprites, labels: Labels, entries: Sequence[LegendEntry]) -> Canvas:
    width, height = (PHONE_WIDTH * _UNIT - _GAP) / _COLUMNS, _ICON + _GAP
    rows = math.ceil(len(entries) / _COLUMNS)
    canvas = Canvas(sprites, PHONE_WIDTH * _UNIT, rows * height + _GAP, BACKGROUND)
    for index, entry in enumerate(entries):
        row, column = divmod(index, _COLUMNS)
        icon = Box(round(_GAP + column * width), _GAP + row * height, _ICON, _ICON)
        _draw_icon(canvas, icon, entry)
        words = Box(icon.right + _GAP, icon.top, width - _ICON - 1.5 * _GAP, _ICON)
        _draw_words(canvas, words, labels.legend_entry(entry))
    return canvas


def _draw_words(canvas: Canvas, box: Box, text: str) -> None:
    name, _, note = text.partition("\n")
    room, note_size, note_height = box.width, 13 * _UNIT, 28 * _UNIT
    note_lines, _ = canvas.sprites.lettering.fitted(note, note_size, room, note_height)
    y = box.centre[1]
    name_y, note_y = y - 9 * _UNIT, y + 9 * _UNIT
    if len(note_lines) > 1:
        name_y, note_y = y - 15 * _UNIT, y + 10 * _UNIT
    canvas.fitted_text((box.left, name_y), name, 15 * _UNIT, CREAM, room=room)
    canvas.fitted_text((box.left, note_y), note, note_size, MUTED, room=room, height=note_height)


def _draw_icon(canvas: Canvas, box: Box, entry: LegendEntry) -> None:
    """With the same drawings that the board and the close-up use."""
    sprites = canvas.sprites
    match entry:
        case "road":
            _draw_tile(canvas, box, "V")
        case "city":
            _draw_tile(canvas, box, "M")
        case "monastery":
            _draw_tile(canvas, box, "B")
        case "farmer":
            _draw_figure(canvas, box, "meeple", lying=True)
        case "meeple" | "big_meeple" | "abbot" | "builder" | "pig":
            _draw_figure(canvas, box, entry)
        case "in_hand":
            pips = sprites.drawn(markers.pips, 7, 5, CREAM, SPOT_EDGE, round(0.85 * _ICON))
            canvas.stamp(pips, box.centre)
        case "projected":
            canvas.text(box.centre, "(12)", 18 * _UNIT, MUTED, "mm")
        case "spot":
            draw_number(canvas, box.centre, 3, _ICON)
        case "claimed_spot":
            draw_number(canvas, box.centre, 4, _ICON, (_COLOUR,))
        case "dead_square":
            canvas.stamp(sprites.drawn(markers.cross, _ICON // 2), box.centre)
        case "letter":
            _draw_tile(canvas, box, "U")
            draw_letter(canvas, box.centre, "A", is_field=False)
        case "last_tile":
            _draw_tile(canvas, box, "U")
            canvas.stamp(sprites.drawn(markers.last_tile, _COLOUR, _ICON), box.centre)
        case "just_scored":
            face = _draw_tile(canvas, box, "U")
            canvas.stamp(sprites.just_scored(face, 0, _ICON), box.centre)
        case _:
            assert_never(entry)


def _draw_tile(canvas: Canvas, box: Box, tile: str) -> Face:
    face = Face.of(tile, gardens=False)
    canvas.paste(canvas.sprites.tile(face, _ICON), (box.left, box.top))
    return face


def _draw_figure(canvas: Canvas, box: Box, figure: Figure, *, lying: bool = False) -> None:
    canvas.rounded_box(box, 6 * _UNIT, GRASS)
    canvas.stamp(canvas.sprites.figure(figure, _COLOUR, _ICON // 2, lying=lying), box.centre)
