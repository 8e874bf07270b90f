"""Charts over the turns: of the scores, and of the chances of winning."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageColor

from carcassonne_data import Colour
from carcassonne_engine import Position
from carcassonne_renderer.art.colours import BACKGROUND, CHIP, MUTED, SPOT, WHITE, mix
from carcassonne_renderer.art.curves import Path, Point
from carcassonne_renderer.art.pen import Pen
from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.board import score_panel
from carcassonne_renderer.pictures.panel import Panel
from carcassonne_renderer.players import PAINT, Player
from carcassonne_renderer.sprites import Sprites

_UNIT = 3
_HEIGHT = 250 * _UNIT
_FINAL_STEP = 44 * _UNIT
_LABEL_PITCH = 18 * _UNIT
_KEY_HEIGHT = 14 * _UNIT
_OUTLINE = 0.8 * _UNIT
_THICK, _THIN = 1.2 * _UNIT, 0.5 * _UNIT  # half the width of a line
_TEXT = 12 * _UNIT
_STRIP = 40 * _UNIT
_CLEAR = "#00000000"


class _Line(NamedTuple):
    path: Path
    colour: Colour
    radius: float = _THICK


class _Axes(NamedTuple):
    box: Box
    turns: int
    highest: float
    final_step: float = 0  # the width that is kept for the final scoring

    def at(self, turn: int, value: float) -> Point:
        return (
            self.box.left + (self.box.width - self.final_step) * turn / self.turns,
            self.box.bottom - self.box.height * value / self.highest,
        )

    def path(self, history: Sequence[Sequence[float]], seat: int) -> list[Point]:
        return [self.at(turn, by_seat[seat]) for turn, by_seat in enumerate(history)]


def chart(
    sprites: Sprites,
    position: Position,
    players: Sequence[Player],
    labels: Labels,
    projected: Sequence[Sequence[int]],
) -> Canvas:
    """With `projected` totals, those are the thick lines, and the scores are thin ones."""
    title = labels.chart_title if position.over else labels.chart_title_unfinished
    canvas, box = _frame(sprites, score_panel(position, players, labels, title, final=True))
    if projected:
        box = box._replace(top=box.top + _KEY_HEIGHT, height=box.height - _KEY_HEIGHT)
    totals = position.totals()
    scored = [(0,) * len(players), *(turn.scores for turn in position.turns)]
    highest = max(10, *totals, *map(max, projected))
    axes = _Axes(box, max(1, len(position.turns)), highest, _FINAL_STEP)
    _draw_final_step(canvas, box, labels)
    scale = {n: str(n) for n in range(0, highest + 1, _round_step(highest))}
    _draw_axes(canvas, axes, labels, scale.items())
    ranked = sorted(range(len(players)), key=totals.__getitem__)
    ends = {seat: (box.right, axes.at(0, totals[seat])[1]) for seat in ranked}
    histories = [(scored, _THIN), (projected, _THICK)] if projected else [(scored, _THICK)]
    lines = [
        _Line([*axes.path(history, seat), end], players[seat].colour, radius)
        for history, radius in histories
        for seat, end in ends.items()
    ]
    _draw_lines(canvas, box, lines)
    heights = _spread([y for _, y in ends.values()], box)
    for seat, y in zip(ranked, heights, strict=True):
        meeple = sprites.figure("meeple", players[seat].colour, 13 * _UNIT)
        canvas.stamp(meeple, (box.right + 11 * _UNIT, y))
        canvas.text((box.right + 22 * _UNIT, y), str(totals[seat]), 14 * _UNIT, WHITE)
    if projected:
        _draw_key(canvas, box, labels)
    return canvas


def chances_chart(
    sprites: Sprites,
    position: Position,
    players: Sequence[Player],
    labels: Labels,
    chances: Sequence[Sequence[float]],
) -> Canvas:
    panel = score_panel(position, players, labels, labels.chances_title, final=True)
    canvas, box = _frame(sprites, panel)
    box = box._replace(left=box.left + 12 * _UNIT, width=box.width + 12 * _UNIT)
    axes = _Axes(box, max(1, len(chances) - 1), 1)
    _draw_axes(canvas, axes, labels, [(n / 4, labels.percent(n / 4)) for n in range(5)])
    ranked = sorted(range(len(players)), key=chances[-1].__getitem__)
    _draw_lines(
        canvas, box, [_Line(axes.path(chances, seat), players[seat].colour) for seat in ranked]
    )
    heights = _spread([axes.at(0, chances[-1][seat])[1] for seat in ranked], box)
    for seat, y in zip(ranked, heights, strict=True):
        meeple = sprites.figure("meeple", players[seat].colour, 13 * _UNIT)
        canvas.stamp(meeple, (box.right + 13 * _UNIT, y))
    return canvas


def _frame(sprites: Sprites, panel: Panel) -> tuple[Canvas, Box]:
    """A canvas with the panel drawn, and the place of the plot below it."""
    top = panel.height * _UNIT
    canvas = Canvas(sprites, PHONE_WIDTH * _UNIT, top + _HEIGHT, BACKGROUND)
    panel.draw(canvas, _UNIT)
    plot = Box(32 * _UNIT, top + 16 * _UNIT, 316 * _UNIT, _HEIGHT - 42 * _UNIT)
    return canvas, plot


def _draw_final_step(canvas: Canvas, box: Box, labels: Labels) -> None:
    final = box._replace(left=box.right - _FINAL_STEP, width=_FINAL_STEP)
    canvas.rounded_box(final, 1, CHIP)
    under = final.centre[0] + 5 * _UNIT, box.bottom + 13 * _UNIT
    canvas.fitted_text(under, labels.chart_final_scoring, _TEXT, MUTED, "mm", room=36 * _UNIT)


def _draw_axes(
    canvas: Canvas, axes: _Axes, labels: Labels, scale: Iterable[tuple[float, str]]
) -> None:
    box = axes.box
    baseline = box.bottom + 13 * _UNIT
    canvas.fitted_text((4 * _UNIT, baseline), labels.chart_turn_axis, _TEXT, MUTED, room=54 * _UNIT)
    for value, label in scale:
        _, y = axes.at(0, value)
        canvas.rounded_box(Box(box.left, y - 1, box.width, 3), 1, SPOT)
        beside = box.left - 5 * _UNIT
        canvas.fitted_text((beside, y), label, _TEXT, MUTED, "rm", room=beside)
    step = _round_step(axes.turns)
    for turn in range(step, axes.turns + 1, step):
        canvas.text((axes.at(turn, 0)[0], baseline), str(turn), _TEXT, MUTED, "mm")


def _draw_key(canvas: Canvas, box: Box, labels: Labels) -> None:
    """In a row above the plot, where no line can run."""
    y, width = box.top - _KEY_HEIGHT - 4 * _UNIT, box.width / 2
    entries = (labels.if_ended_now, _THICK), (labels.chart_scored, _THIN)
    for column, (label, radius) in enumerate(entries):
        left = box.left + column * width
        canvas.rounded_box(Box.around((left + 9 * _UNIT, y), 18 * _UNIT, 2.5 * radius), 1, MUTED)
        canvas.fitted_text((left + 23 * _UNIT, y), label, _TEXT, MUTED, room=width - 29 * _UNIT)


def _draw_lines(canvas: Canvas, plot: Box, lines: Iterable[_Line]) -> None:
    """They are drawn twice as large and then reduced, to smooth their edges."""
    left, top, right, bottom = plot.grown(3 * _UNIT).pixels()
    width, height = right - left, bottom - top
    pen = Pen(Image.new("P", (2 * width, 2 * height)), 2, (-2 * left, -2 * top))
    inks = [_CLEAR]
    for line in lines:
        for ink, reach in _strokes(line):
            inks.append(ink)
            pen.round_line(line.path, len(inks) - 1, 2 * reach)
    pen.image.putpalette(b"".join(bytes(ImageColor.getcolor(ink, "RGBA")) for ink in inks), "RGBA")
    with canvas.stamps_together():
        # In narrow strips, most of the empty space can be left out.
        for x in range(0, width, _STRIP):
            strip = pen.image.crop((2 * x, 0, 2 * (x + _STRIP), 2 * height))
            if used := strip.getbbox():
                first, last = used[1] // 2, math.ceil(used[3] / 2)
                part = strip.crop((0, 2 * first, strip.width, 2 * last)).convert("RGBA")
                canvas.stamp(Bitmap.of(part.reduce(2)), (left + x, top + first))


def _strokes(line: _Line) -> list[tuple[str, float]]:
    """Dark paints get a light edge or, if thin, a lighter tint, to show on the background."""
    paint, is_dark = PAINT[line.colour], line.colour in ("red", "blue", "black")
    if line.radius == _THIN:
        return [(mix(paint, WHITE, 0.35) if is_dark else paint, line.radius)]
    return [(WHITE if is_dark else BACKGROUND, line.radius + _OUTLINE), (paint, line.radius)]


def _round_step(span: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, ... that needs at most seven marks."""
    magnitude = 10 ** int(math.log10(max(1, span / 7)))
    return next(int(k * magnitude) for k in (1, 2, 5, 10) if span / (k * magnitude) <= 7.5)


def _spread(heights: Sequence[float], box: Box) -> list[float]:
    """Move labels, given from the lowest up, apart until none overlaps the next."""
    spread: list[float] = []
    for i, y in enumerate(reversed(heights)):
        lowest = box.bottom - (len(heights) - 1 - i) * _LABEL_PITCH
        spread.append(min(lowest, max(y, spread[-1] + _LABEL_PITCH if spread else y)))
    return spread[::-1]
