"""The standings of a league: one division in full, or several side by side."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from carcassonne_renderer.art.colours import BACKGROUND, CHIP, GOLD, MUTED, PANEL, WHITE
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.sprites import Sprites

UNIT = 2
TITLE_HEIGHT = 34 * UNIT
MARGIN = 6 * UNIT
_LINE = 22 * UNIT
_TEXT = 14 * UNIT
_PLACE_WIDTH = 22 * UNIT


class StandingsRow(NamedTuple):
    name: str
    seed: int  # stands in for a name that the fonts cannot draw
    won: int
    lost: int
    difference: int
    mark: Literal["leader", "withdrawn"] | None = None


class Division(NamedTuple):
    number: int  # from 1
    rows: Sequence[StandingsRow]  # best first


def standings(
    sprites: Sprites, labels: Labels, title: str, divisions: Sequence[Division]
) -> Canvas:
    columns = min(len(divisions), 2)
    width = (PHONE_WIDTH * UNIT - MARGIN) / columns - MARGIN
    height = (1 + max(len(division.rows) for division in divisions)) * _LINE
    bands = (len(divisions) + 1) // 2
    canvas = titled(sprites, title, MARGIN + bands * (height + MARGIN))
    for index, division in enumerate(divisions):
        band, column = divmod(index, 2)
        left = MARGIN + column * (width + MARGIN)
        box = Box(left, TITLE_HEIGHT + MARGIN + band * (height + MARGIN), width, height)
        _draw_division(canvas, box, labels, division, in_full=columns == 1)
    return canvas


def titled(sprites: Sprites, title: str, height: float) -> Canvas:
    """A picture with a title, and so much room below it."""
    canvas = Canvas(sprites, PHONE_WIDTH * UNIT, TITLE_HEIGHT + height, BACKGROUND)
    bar = canvas.box._replace(height=TITLE_HEIGHT)
    canvas.fill(bar, PANEL)
    text, room = sprites.lettering.legible(title), bar.width - 4 * MARGIN
    canvas.fitted_text((2 * MARGIN, bar.centre[1]), text, 18 * UNIT, WHITE, room=room)
    return canvas


def draw_name(canvas: Canvas, box: Box, name: str, seed: int, size: float, ink: str) -> None:
    """Cut, not shrunk, so that a long name is as easy to read as a short one."""
    lettering = canvas.sprites.lettering
    text = lettering.legible(name)
    if not any(map(str.isalnum, text)):
        text = f"#{seed}"
    canvas.text((box.left, box.centre[1]), lettering.shortened(text, size, box.width), size, ink)


def _draw_division(
    canvas: Canvas, box: Box, labels: Labels, division: Division, *, in_full: bool
) -> None:
    headings = [labels.games_won, labels.games_lost]
    if in_full:
        headings.append(labels.point_difference)
    pitch = (50 if in_full else 22) * UNIT
    numbers_left = box.right - len(headings) * pitch - 2 * UNIT

    def draw_numbers(y: float, texts: Sequence[str], size: float, ink: str) -> None:
        for index, text in enumerate(texts[: len(headings)]):
            at = numbers_left + (index + 0.5) * pitch, y
            canvas.fitted_text(at, text, size, ink, "mm", room=pitch - UNIT)

    y, left = box.top + _LINE / 2, box.left + 4 * UNIT
    name = labels.division(division.number)
    canvas.fitted_text((left, y), name, _TEXT, MUTED, room=numbers_left - left)
    draw_numbers(y, headings, 12 * UNIT, MUTED)
    for place, row in enumerate(division.rows, 1):
        line = Box(box.left, box.top + place * _LINE, box.width, _LINE)
        y, ink = line.centre[1], {"leader": GOLD, "withdrawn": MUTED, None: WHITE}[row.mark]
        if place % 2:
            canvas.rounded_box(line, 4 * UNIT, CHIP)
        label = "×" if row.mark == "withdrawn" else str(place)
        canvas.text((line.left + _PLACE_WIDTH / 2, y), label, 12 * UNIT, MUTED, "mm")
        name_left = line.left + _PLACE_WIDTH
        name_box = line._replace(left=name_left, width=numbers_left - name_left)
        draw_name(canvas, name_box, row.name, row.seed, _TEXT, ink)
        difference = f"{row.difference:+}" if row.difference else "0"
        draw_numbers(y, [str(row.won), str(row.lost), difference], _TEXT, ink)
