"""What is drawn over the tiles to point something out."""

from PIL import Image

from carcassonne_data import Colour
from carcassonne_renderer.art.colours import SCORED, SPOT_EDGE, TICK, WALL, WALL_INK, WHITE
from carcassonne_renderer.art.curves import Point, arc, extended, turned
from carcassonne_renderer.art.emblems import TOKEN_RADIUS, draw_token
from carcassonne_renderer.art.figures import badge, ink_on
from carcassonne_renderer.art.pen import Pen
from carcassonne_renderer.art.plan import TilePlan
from carcassonne_renderer.players import PAINT

_SUPERSAMPLING = 3


def last_tile(colour: Colour, size: int) -> Image.Image:
    """Brackets at the corners of a tile. A whole frame would look like a wall across its roads."""
    pen = _pen(size, size).at((-0.5, -0.5))
    ink = ink_on(colour)
    bracket = [(0.055, 0.055), (0.26, 0.055), (0.055, 0.055), (0.055, 0.26)]
    for fill, by in ((ink, 0.056), (PAINT[colour], 0.042)):
        for quarter in range(4):
            pen.grown_polygon([turned(point, quarter) for point in bracket], fill, by)
    tab = pen.at((0.885, 0.885))  # pennants keep to the north-west
    tab.dot((0, 0), 0.1, PAINT[colour], ink, 0.014)
    tab.at((0, 0), 0.057).polygon(badge(colour), ink)
    return _finished(pen)


def just_scored(plan: TilePlan, segment: int, site: Point, size: int) -> Image.Image:
    """A glow along a road or a city's walls, or round a monastery or a garden."""
    pen = _pen(size, size).at((-0.5, -0.5))
    if segment in plan.cities:
        paths = plan.walls[segment]
    elif segment in plan.roads:
        paths = [extended(plan.roads[segment])]
    elif plan.monastery and segment in plan.segments("monastery"):
        paths = [arc(plan.monastery, 0.38, 0.38, 0, 370, 48)]
    else:
        paths = [arc(site, 0.21, 0.21, 0, 370, 48)]
    for fill, width in ((WHITE, 0.14), (SCORED, 0.1)):
        for path in paths:
            for half in (path[: len(path) // 2 + 2], path[len(path) // 2 :]):  # a ring overlaps
                pen.band(half, fill, width)
    return _finished(pen)


def ring(size: int) -> Image.Image:
    """For a figure that is to be taken back."""
    pen = _pen(size, size)
    for fill, radius in ((WHITE, 0.5), (SCORED, 0.47), (WHITE, 0.37), ("#00000000", 0.34)):
        pen.dot((0, 0), radius, fill)
    return _finished(pen)


def bastion(size: int) -> Image.Image:
    """Joins two walls that meet across the corner of a tile."""
    pen = _pen(size // 8 * 2 + 2, size)
    pen.dot((0, 0), 0.045, WALL, WALL_INK, 0.018)
    pen.dot((0, 0), 0.022, "#847a69")
    return _finished(pen)


def cross(size: int) -> Image.Image:
    """For a square that no tile can fill."""
    pen = _pen(size, size)
    for x in (-0.4, 0.4):
        pen.grown_polygon([(x, -0.4), (-x, 0.4)], SPOT_EDGE, 0.08)
    return _finished(pen)


def tick(size: int) -> Image.Image:
    pen = _pen(size, size)
    pen.dot((0, 0), 0.41, TICK, WHITE, 0.08)
    pen.line([(-0.21, 0.01), (-0.06, 0.16), (0.22, -0.15)], WHITE, 0.12)
    return _finished(pen)


def token(goods: str, size: int) -> Image.Image:
    pen = _pen(size, size / (2 * TOKEN_RADIUS))
    draw_token(pen, goods)
    return _finished(pen)


def pips(count: int, held: int, ink: str, spent: str, width: int) -> Image.Image:
    """Two staggered rows of up to seven dots, the first `held` of them in `ink`."""
    pen = _pen(width, width / 4)
    for i in range(count):
        row, column = divmod(i, 4)
        pen.dot((column + row / 2 - 1.5, (row - 0.5) * 0.93), 0.41, ink if i < held else spent)
    return _finished(pen)


def disc(size: int) -> Image.Image:
    """A mask, whose quarters round the corners of boxes."""
    pen = Pen.mask(size * _SUPERSAMPLING)
    pen.dot((0.5, 0.5), 0.5, 255)
    return _finished(pen)


def _pen(size: int, unit: float) -> Pen:
    return Pen.centred(size * _SUPERSAMPLING, unit * _SUPERSAMPLING)


def _finished(pen: Pen) -> Image.Image:
    return pen.image.reduce(_SUPERSAMPLING)
