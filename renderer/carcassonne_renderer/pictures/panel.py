"""The strip above a picture: the drawn tile, a title, and a chip for each player.

Lengths here are in units of the interface; `unit` says how many pixels one of them is.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from carcassonne_engine import Position
from carcassonne_renderer.art.colours import CREAM, MUTED, PANEL, WHITE
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.lettering import Lettering
from carcassonne_renderer.pictures.chip import ONE_LINE, TWO_LINES, Chip, Hand, draw_chip
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import Face

TITLE_HEIGHT = 25
TILE_PANEL_HEIGHT = 78
BESIDE_TILE = 78
_MARGIN = 5
_GAP = 3
_DISCARDS_HEIGHT = 52
_WIDE_CHIP_ZOOM = 1.3  # how much larger a hand is drawn on a chip of full width


@dataclass(frozen=True)
class Panel:
    position: Position
    players: Sequence[Player]
    labels: Labels
    title: str | None  # None says whose turn it is
    note: str
    values: Sequence[str]  # by seat
    in_play: bool = False  # show the drawn tile and what each player holds
    highlighted: Sequence[int] = ()  # seats whose chips stand out
    discards: Sequence[str] = ()  # tiles that have just fitted nowhere
    projected: Sequence[int] = ()  # by seat, shown in brackets after its value

    @property
    def height(self) -> float:
        return self._chips_bottom + (_DISCARDS_HEIGHT if self.discards else 0)

    @property
    def _chips_bottom(self) -> float:
        rows = math.ceil(len(self.players) / self._columns)
        height = TITLE_HEIGHT + rows * (self._chip_height + _GAP) + 1
        return max(height, TILE_PANEL_HEIGHT) if self.in_play else height

    @property
    def _columns(self) -> int:
        return 1 if self.in_play and len(self.players) == 2 else 2

    @property
    def _chip_height(self) -> int:
        crowded = self.in_play and (len(self.position.supply) > 1 or bool(self.projected))
        return TWO_LINES if crowded and self._columns > 1 else ONE_LINE

    def draw(self, canvas: Canvas, unit: float) -> None:
        sprites = canvas.sprites
        left = (BESIDE_TILE if self.in_play else _MARGIN) * unit
        width = canvas.box.width - left - _MARGIN * unit
        pitch = (width + _GAP * unit) / self._columns
        canvas.fill(canvas.box._replace(height=self.height * unit), PANEL)
        line = Box(left, 0, width, TITLE_HEIGHT * unit)
        title = self.title or self._whose_turn(sprites.lettering, width - 85 * unit, unit)
        draw_title(canvas, line, unit, title, self.note)
        size = round(pitch - _GAP * unit), round(self._chip_height * unit)
        with canvas.stamps_together():
            for seat in range(len(self.players)):
                row, column = divmod(seat, self._columns)
                top = (TITLE_HEIGHT + row * (self._chip_height + _GAP)) * unit
                box = Box(round(left + column * pitch), round(top), *size)
                draw_chip(canvas, self._chip(sprites.lettering, seat, unit), box, unit)
        if self.in_play:
            draw_tile_in_hand(canvas, self.position, unit)
        if self.discards:
            self._draw_discards(canvas, unit)

    def _draw_discards(self, canvas: Canvas, unit: float) -> None:
        line = Box(0, self._chips_bottom * unit, canvas.box.width, _DISCARDS_HEIGHT * unit)
        size, middle = max(8, int(46 * unit / 16) * 16), line.centre[1]
        at, label = (7 * unit, middle), self.labels.just_discarded
        canvas.fitted_text(at, label, 13 * unit, MUTED, room=162 * unit, height=line.height)
        for index, tile in enumerate(self.discards):
            face = Face.of(tile, gardens=self.position.rules.abbot)
            left = 173 * unit + index * (size + _GAP * unit)
            canvas.paste(canvas.sprites.tile(face, size), (left, middle - size / 2))

    def _whose_turn(self, lettering: Lettering, room: float, unit: float) -> str:
        phrase = self.labels.plays_again if self.position.extra_turn else self.labels.to_play
        name = lettering.name(self.players[self.position.seat], self.labels)
        room_for_name = max(room - lettering.width(phrase(""), 15 * unit), 100 * unit)
        return phrase(lettering.shortened(name, 15 * unit, room_for_name))

    def _chip(self, lettering: Lettering, seat: int, unit: float) -> Chip:
        player, projected = self.players[seat], [f"({total})" for total in self.projected]
        has_left = player.left or self.position.has_left(seat)
        return Chip(
            name=lettering.name(player, self.labels),
            colour=player.colour,
            value=self.values[seat],
            longest_value=max(map(len, self.values)),
            projected=projected[seat] if projected else "",
            widest_projected=max((lettering.width(t, 12 * unit) for t in projected), default=0),
            left_label=self.labels.player_left if has_left else None,
            hand=Hand.of(self.position, seat) if self.in_play else None,
            hand_zoom=_WIDE_CHIP_ZOOM if self._columns == 1 else 1,
            is_highlighted=seat in self.highlighted,
            height=self._chip_height,
        )


def draw_title(canvas: Canvas, line: Box, unit: float, title: str, note: str = "") -> None:
    """A title on the left of a line, and a quieter note on its right."""
    lettering, middle = canvas.sprites.lettering, line.centre[1]
    room = line.width - 8 * unit
    scale = lettering.scale_to_fit(room, (title, 15 * unit), (note, 13 * unit))
    title_size, note_size = 15 * unit * scale, 13 * unit * scale
    left, right = (line.left + 2 * unit, middle), (line.right - unit, middle)
    height = line.height - 2 * unit
    room -= canvas.fitted_text(right, note, note_size, MUTED, "rm", room=room / 2, height=height)
    canvas.fitted_text(left, title, title_size, WHITE, room=room, height=height)


def draw_tile_in_hand(canvas: Canvas, position: Position, unit: float) -> None:
    if position.tile is None:
        return
    size = max(8, int(72 * unit / 32) * 32)  # few sizes, so that games share their sprites
    box = Box.around((39 * unit, 39 * unit), size, size)
    canvas.fill(box.grown(round(1.5 * unit)), CREAM)
    face = Face.of(position.tile, gardens=position.rules.abbot)
    canvas.paste(canvas.sprites.tile(face, size), (box.left, box.top))
