"""Up to four rounds of a knockout, from left to right."""

from collections.abc import Sequence
from typing import NamedTuple

from carcassonne_renderer.art.colours import CHIP, GOLD, MUTED, SPOT_EDGE, WHITE
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.standings import MARGIN, TITLE_HEIGHT, UNIT, draw_name, titled
from carcassonne_renderer.sprites import Sprites

_LINE = 18 * UNIT
_PITCH = 2 * _LINE + 6 * UNIT  # of the matches of the first round shown
_HEADING = 24 * UNIT
_GAP = 8 * UNIT
_TEXT = 12.5 * UNIT
_WINS_WIDTH = 12 * UNIT


class BracketSide(NamedTuple):
    name: str
    seed: int  # stands in for a name that the fonts cannot draw
    wins: int | None = None  # of games in this match, where they are to be shown
    has_won: bool | None = None  # None until the match is decided


class BracketRound(NamedTuple):
    places: int  # how many the whole round has room for: 2 in the final
    matches: Sequence[tuple[BracketSide | None, BracketSide | None]]  # None: not known, or a bye


def bracket(sprites: Sprites, labels: Labels, title: str, rounds: Sequence[BracketRound]) -> Canvas:
    height = len(rounds[0].matches) * _PITCH
    canvas = titled(sprites, title, _HEADING + height + MARGIN)
    width = (canvas.box.width - 2 * MARGIN + _GAP) / len(rounds) - _GAP
    body = canvas.box._replace(top=TITLE_HEIGHT, height=canvas.box.height - TITLE_HEIGHT)
    for column, (places, matches) in enumerate(rounds):
        left = MARGIN + column * (width + _GAP)
        above = left + width / 2, body.top + _HEADING / 2
        canvas.fitted_text(above, labels.cup_round(places), 12 * UNIT, MUTED, "mm", room=width)
        share = height / len(matches)
        for index, sides in enumerate(matches):
            middle = body.top + _HEADING + (index + 0.5) * share
            box = Box(left, middle - _LINE, width, 2 * _LINE)
            if column:
                _draw_fork(canvas, box, share / 2)
            _draw_match(canvas, box, labels, sides)
    return canvas


def _draw_fork(canvas: Canvas, box: Box, spread: float) -> None:
    """The lines from the two matches that lead to this one."""
    middle, stem = box.centre[1], box.left - _GAP / 2
    for line in (
        Box(stem - 1, middle - spread / 2 - 1, UNIT, spread + UNIT),
        Box(stem, middle - 1, _GAP / 2, UNIT),
        Box(stem - _GAP / 2, middle - spread / 2 - 1, _GAP / 2, UNIT),
        Box(stem - _GAP / 2, middle + spread / 2 - 1, _GAP / 2, UNIT),
    ):
        canvas.rounded_box(line, 1, SPOT_EDGE)


def _draw_match(
    canvas: Canvas, box: Box, labels: Labels, sides: tuple[BracketSide | None, BracketSide | None]
) -> None:
    canvas.rounded_box(box, 4 * UNIT, CHIP)
    is_decided = any(side and side.has_won for side in sides)
    for index, side in enumerate(sides):
        line = Box(box.left + 4 * UNIT, box.top + index * _LINE, box.width - 7 * UNIT, _LINE)
        y = line.centre[1]
        if side is None:
            if is_decided:
                canvas.fitted_text((line.left, y), labels.bye, 11 * UNIT, MUTED, room=line.width)
            continue
        ink = {True: GOLD, False: MUTED, None: WHITE}[side.has_won]
        if side.wins is not None:
            canvas.text((line.right, y), str(side.wins), _TEXT, ink, "rm")
            line = line._replace(width=line.width - _WINS_WIDTH)
        draw_name(canvas, line, side.name, side.seed, _TEXT, ink)
