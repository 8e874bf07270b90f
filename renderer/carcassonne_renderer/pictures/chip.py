"""A player's place in the panel: their meeple, name, hand and score.

Lengths here are in units of the interface; `unit` says how many pixels one of them is.
"""

from __future__ import annotations

from typing import NamedTuple

from carcassonne_data import Colour
from carcassonne_engine import Figure, Position
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import CHIP, CREAM, DARK, MUTED, WHITE, mix
from carcassonne_renderer.art.curves import Point
from carcassonne_renderer.canvas import Box, Canvas

ONE_LINE, TWO_LINES = 23, 33
_PIPS, _FIGURE, _GOODS = 25, 11.5, 18  # widths


class Hand(NamedTuple):
    """What a player holds: a pip for each meeple, then other figures, then goods."""

    all_meeples: int
    meeples: int
    others: tuple[tuple[Figure, int], ...]
    goods: tuple[tuple[str, int], ...]

    @staticmethod
    def of(position: Position, seat: int) -> Hand:
        held = {figure: counts[seat] for figure, counts in position.supply.items()}
        meeples = held.pop("meeple")
        goods = tuple((kind, counts[seat]) for kind, counts in position.goods.items())
        return Hand(position.rules.meeples, meeples, tuple(held.items()), goods)

    @property
    def width(self) -> float:
        return _PIPS + len(self.others) * _FIGURE + len(self.goods) * _GOODS

    def draw(self, canvas: Canvas, start: Point, unit: float, ink: str, fill: str) -> None:
        (x, y), sprites, spent = start, canvas.sprites, mix(fill, ink, 0.2)
        width = round(23 * unit)
        pips = sprites.pips_on(fill, self.all_meeples, self.meeples, ink, spent, width)
        canvas.paste(pips, (x + 11 * unit, y))
        x += _PIPS * unit
        for figure, count in self.others:
            shape = sprites.silhouette(figure, ink if count else spent, round(8.6 * unit))
            canvas.stamp(shape, (x + 5 * unit, y))
            x += _FIGURE * unit
        for goods, count in self.goods:
            if count:
                token = sprites.drawn(markers.token, goods, round(11.5 * unit))
                canvas.stamp(token, (x + 5.5 * unit, y))
                canvas.text((x + 11.5 * unit, y), str(count), 11 * unit, ink)
            x += _GOODS * unit


class Chip(NamedTuple):
    name: str
    colour: Colour
    value: str
    longest_value: int  # characters, among all the chips, so that their columns line up
    projected: str
    widest_projected: float  # pixels
    left_label: str | None  # for a player who has left
    hand: Hand | None
    hand_zoom: float
    is_highlighted: bool
    height: int


def draw_chip(canvas: Canvas, chip: Chip, box: Box, unit: float) -> None:
    sprites = canvas.sprites
    fill, ink = CHIP, WHITE if chip.left_label is None else MUTED
    if chip.is_highlighted:
        fill, ink = CREAM, DARK
    middle = box.top + (10.5 if chip.height == TWO_LINES else 11.5) * unit
    canvas.rounded_box(box, 6 * unit, fill)
    meeple = sprites.meeple_on(fill, chip.colour, round(14 * unit))
    canvas.paste(meeple, (box.left + 12 * unit, middle))
    right = box.right
    if chip.projected:
        quiet = mix(fill, ink, 0.75)
        canvas.text((right - 5 * unit, middle), chip.projected, 12 * unit, quiet, "rm")
        right -= chip.widest_projected + 3 * unit
    canvas.text((right - 5 * unit, middle), chip.value, 16 * unit, ink, "rm")

    name_start = box.left + 23 * unit
    name_end = right - (9 + 9.5 * max(2, chip.longest_value)) * unit
    if chip.left_label is not None:
        at, label = (name_end, middle), chip.left_label
        used = canvas.fitted_text(
            at, label, 11 * unit, MUTED, "rm", room=56 * unit, height=19 * unit
        )
        name_end -= max(23 * unit, used + 3 * unit)
    elif chip.hand and chip.height == TWO_LINES:
        chip.hand.draw(canvas, (box.left + 6 * unit, box.top + 25.5 * unit), unit, ink, fill)
    elif chip.hand:
        name_end -= (chip.hand.width + 2) * chip.hand_zoom * unit
        chip.hand.draw(canvas, (name_end, middle), chip.hand_zoom * unit, ink, fill)
        name_end -= 2 * unit
    name = sprites.lettering.shortened(chip.name, 13 * unit, name_end - name_start)
    canvas.text((name_start, middle), name, 13 * unit, ink)
