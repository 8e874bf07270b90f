"""The tiles still to come, by type, and those that were discarded."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from carcassonne_engine import Cell, Position
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, DARK, PANEL
from carcassonne_renderer.art.curves import CENTRE
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.numbering import count_types, spots_then_squares
from carcassonne_renderer.pictures.minimap import Minimap
from carcassonne_renderer.pictures.panel import TITLE_HEIGHT, draw_title
from carcassonne_renderer.pictures.view import Extent
from carcassonne_renderer.sprites import BOARD_TILE, Face, Sprites

_FEWEST_COLUMNS = 6
_GAP = 16
_PITCH = BOARD_TILE + _GAP
_MAP_HEIGHT = 190  # in units of the interface


class _Section(NamedTuple):
    title: str
    note: str
    counts: Mapping[str, int]


def unseen_tiles(
    sprites: Sprites,
    position: Position,
    labels: Labels,
    fitting: Collection[str] | None,
    square: Cell | None,
) -> Canvas:
    sections = _sections(position, labels, fitting)
    columns = max(_FEWEST_COLUMNS, math.ceil(math.sqrt(1.25 * len(sections[0].counts))))
    width = columns * _PITCH + _GAP
    unit = width / PHONE_WIDTH
    title_height, label_height = round((TITLE_HEIGHT + 3) * unit), round(17 * unit)
    row_height = BOARD_TILE + label_height + _GAP // 2
    heights = [
        title_height + _GAP + math.ceil(len(section.counts) / columns) * row_height
        for section in sections
    ]
    top = 0 if square is None else title_height + round(_MAP_HEIGHT * unit)
    canvas = Canvas(sprites, width, top + sum(heights), BACKGROUND)
    if square is not None:
        title = labels.square(spots_then_squares(position).index(square) + 1)
        _draw_heading(canvas, Box(0, 0, width, title_height), unit, title, labels.square_is_ringed)
        _draw_map(canvas, Box(0, title_height, width, top - title_height), unit, position, square)
    for section, height in zip(sections, heights, strict=True):
        _draw_heading(canvas, Box(0, top, width, title_height), unit, section.title, section.note)
        for i, (tile, count) in enumerate(section.counts.items()):
            x = _GAP + i % columns * _PITCH
            y = top + title_height + _GAP + i // columns * row_height
            face = Face.of(tile, gardens=position.rules.abbot)
            canvas.paste(sprites.tile(face, BOARD_TILE), (x, y))
            label = Box(x, y + BOARD_TILE, BOARD_TILE, label_height)
            canvas.text(label.centre, f"×{count}", 14 * unit, CREAM, "mm")
        top += height
    return canvas


def _draw_heading(canvas: Canvas, box: Box, unit: float, title: str, note: str) -> None:
    canvas.fill(box, PANEL)
    draw_title(canvas, box._replace(left=_GAP, width=box.width - 2 * _GAP), unit, title, note)


def _draw_map(canvas: Canvas, room: Box, unit: float, position: Position, square: Cell) -> None:
    board = position.board
    minimap = Minimap(Extent.of(board.empty_squares), unit, PHONE_WIDTH - 30, _MAP_HEIGHT - 10, 32)
    box = Box.around(room.centre, minimap.width, minimap.height)
    view = minimap.draw(canvas, box, board, gardens=position.rules.abbot)
    here = view.square(square)
    canvas.rounded_box(here, unit, CREAM, DARK, 0.6 * unit)
    ring = canvas.sprites.drawn(markers.ring, round(max(1.9 * view.size, 22 * unit)))
    canvas.stamp(ring, view.at(square, CENTRE))


def _sections(
    position: Position, labels: Labels, fitting: Collection[str] | None
) -> list[_Section]:
    unseen = count_types(position.unseen().elements(), position.rules)
    total = sum(unseen.values())
    if fitting is not None:
        wanted = count_types(fitting, position.rules)
        fit = {tile: count for tile, count in unseen.items() if tile in wanted}
        title = labels.fitting_tiles if fit else labels.no_fitting_tiles
        return [_Section(title, labels.fitting_count(sum(fit.values()), total), fit)]
    sections = [_Section(labels.unseen_tiles, labels.tile_count(total), unseen)]
    if discards := position.all_discarded():
        counts = count_types(discards, position.rules)
        sections.append(_Section(labels.discarded_tiles, labels.tile_count(len(discards)), counts))
    return sections
