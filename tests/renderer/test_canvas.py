"""The canvas copies and blends bytes itself. Pillow says what the result should be."""

import random
from itertools import product

import pytest
from PIL import Image

from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import CREAM, DARK
from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.canvas import Box, Canvas
from tests.renderer.looking import changes, opened

WIDTH, HEIGHT = 90, 60
# Outside, across each edge, and inside.
CORNERS = list(product((-40, -7, 20, 75, 90, 130), (-30, -5, 10, 50, 60, 99)))


def noise(mode, size, seed=0):
    return Image.frombytes(mode, size, random.Random(seed).randbytes(size[0] * size[1] * len(mode)))


@pytest.fixture
def ground(sprites):
    return sprites.palette.reduce(noise("RGB", (WIDTH, HEIGHT)))


@pytest.fixture
def canvas(sprites, ground):
    canvas = Canvas(sprites, WIDTH, HEIGHT, DARK)
    canvas.paste(Bitmap.of(ground), (0, 0))
    return canvas


def blended(sprites, ground, ink, corner, mask):
    image = ground.convert("RGB")
    image.paste(ink, corner, mask)
    return sprites.palette.reduce(image)


@pytest.mark.parametrize("size", [(31, 22), (31, 300)])
def test_sprites_and_fills_are_cut_off_at_the_edges(sprites, canvas, ground, size):
    for seed, (x, y) in enumerate(CORNERS):
        sprite = sprites.palette.reduce(noise("RGB", size, seed))
        canvas.paste(Bitmap.of(sprite), (x, y))
        canvas.fill(Box(x, y, 12, 8), CREAM)
        ground.paste(sprite, (x, y))
        ground.paste(sprites.palette.index(CREAM), (x, y, x + 12, y + 8))
    assert changes(opened(canvas.png()), ground.convert("RGB")) is None


@pytest.mark.parametrize("size", [(31, 22), (400, 300)])
def test_stamps_blended_together_cover_each_other_in_order(sprites, canvas, ground, size):
    with canvas.stamps_together():
        for seed, corner in enumerate(random.Random(0).sample(CORNERS, len(CORNERS))):
            piece = noise("RGBA", size, seed)
            canvas.stamp(Bitmap.of(piece), corner)
            ground = blended(sprites, ground, piece, corner, piece)
    assert changes(opened(canvas.png()), ground.convert("RGB")) is None


@pytest.mark.parametrize("is_plain", [True, False])
def test_text_blends_with_any_ground(sprites, canvas, ground, is_plain):
    if is_plain:
        canvas.fill(canvas.box, DARK)
        ground = opened(canvas.png())
    canvas.text((5, 30), "Zoë 12", 22, CREAM)
    mask, (x, y) = sprites.lettering.ink("Zoë 12", 22, "lm")
    ground = blended(sprites, ground, CREAM, (5 + x, 30 + y), mask.image())
    assert changes(opened(canvas.png()), ground.convert("RGB")) is None


def test_the_corners_of_a_box_are_quarters_of_a_smooth_disc(sprites, canvas, ground):
    canvas.rounded_box(Box(10, 10, 40, 40), 20, CREAM)
    quarter = markers.disc(40).crop((0, 0, 20, 20))
    expected = blended(sprites, ground, CREAM, (10, 10), quarter).convert("RGB")
    seen = opened(canvas.png())
    assert changes(seen.crop((0, 0, 30, 30)), expected.crop((0, 0, 30, 30))) is None
