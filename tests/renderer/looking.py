"""Ways to stage a position and to look at a picture of it."""

import io
import math

from PIL import Image, ImageChops, ImageStat

from carcassonne_engine import Game, Move, Placement, Rules
from carcassonne_engine.rules import SET_NAMES
from carcassonne_renderer.art.colours import PANEL, rgb
from carcassonne_renderer.canvas import Box
from carcassonne_renderer.pictures.layout import lay_out_board

BIG_BOX = Rules(sets=SET_NAMES, abbot=True, farmer_recall=True)


def staged(*turns, rules=None, then="UU"):
    """The position after turns of (tile, x, y, rotation, action), for two players."""
    game = Game.new(rules or Rules(), 2, [turn[0] for turn in turns] + list(then))
    for _, x, y, rotation, action in turns:
        game = game.play(Move(Placement(x, y, rotation), action))
    return game.position


def opened(png):
    image = Image.open(io.BytesIO(png))
    assert image.format == "PNG"
    return image.convert("RGB")


def in_colour(sprites, bitmap):
    return sprites.palette.image(bitmap).convert("RGB")


def view_of(sprites, panel, also=()):
    """Says where the squares lie in a picture with this panel."""
    return lay_out_board(sprites, panel, also).view


def pixels_of(image, colour, box=None):
    """How many pixels have exactly this colour."""
    part = image.crop(box.pixels()) if box else image
    return {shade: count for count, shade in part.getcolors(256)}.get(rgb(colour), 0)


def changes(a, b):
    """The box round everything that differs between two pictures of one size, if anything does."""
    assert a.size == b.size
    if not (found := ImageChops.difference(a, b).getbbox()):
        return None
    left, top, right, bottom = found
    return Box(left, top, right - left, bottom - top)


def is_within(inner, outer):
    return math.isclose(inner.overlap(outer), inner.width * inner.height)


def panel_box(image):
    height = next(y for y in range(image.height) if image.getpixel((0, y)) != rgb(PANEL))
    return Box(0, 0, image.width, height)


def psnr(a, b):
    squares = ImageStat.Stat(ImageChops.difference(a, b)).sum2
    return 10 * math.log10(255**2 / (sum(squares) / (3 * a.width * a.height)))
