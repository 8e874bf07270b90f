import io
import random
import zlib

import pytest
from PIL import Image

from carcassonne_renderer import png
from carcassonne_renderer.art.colours import CREAM, DARK
from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.cache import BitmapCache
from carcassonne_renderer.canvas import Canvas
from carcassonne_renderer.deflate import zlib as fastest_zlib


def noise(mode, size, seed=0):
    return Image.frombytes(mode, size, random.Random(seed).randbytes(size[0] * size[1] * len(mode)))


@pytest.mark.parametrize("library", [fastest_zlib, zlib])
@pytest.mark.parametrize("size", [(1, 1), (7, 64), (50, 65), (33, 200)])
def test_a_png_reads_back_exactly(monkeypatch, sprites, library, size):
    monkeypatch.setattr(png, "zlib", library)
    image = sprites.palette.reduce(noise("RGB", size))
    canvas = Canvas(sprites, *size, DARK)
    canvas.paste(Bitmap.of(image), (0, 0))
    file = canvas.png()
    Image.open(io.BytesIO(file)).verify()
    assert Image.open(io.BytesIO(file)).convert("RGB") == image.convert("RGB")
    rows = zlib.decompress(file[file.index(b"IDAT") + 4 :])
    assert len(rows) == (1 + image.width) * image.height  # strict readers refuse any more


@pytest.mark.parametrize("mode", ["L", "P", "RGBA"])
def test_a_drawing_too_large_to_keep_ready_is_unpacked_and_not_drawn_again(mode):
    bitmap = Bitmap.of(Image.linear_gradient("L").convert(mode))
    cache = BitmapCache(30_000)
    cache.get("key", lambda: bitmap)
    again = cache.get("key", lambda: pytest.fail("drawn again"))
    assert again is not bitmap
    assert again == bitmap


def test_the_cache_drops_the_least_recently_used_to_keep_its_budget():
    cache, drawn = BitmapCache(budget=30_000), []  # room for two that do not compress
    for key in "abacab":
        cache.get(key, lambda key=key: drawn.append(key) or Bitmap.of(noise("L", (100, 100))))
    assert drawn == ["a", "b", "c", "b"]


def test_an_enlarged_cache_keeps_more():
    cache, drawn = BitmapCache(budget=30_000), []
    cache.enlarge(30_000)
    for key in "abcabc":
        cache.get(key, lambda key=key: drawn.append(key) or Bitmap.of(noise("L", (100, 100))))
    assert drawn == ["a", "b", "c"]


def test_large_pictures_that_take_turns_in_memory_do_not_show_through(sprites):
    alone = Canvas(sprites, 901, 900, DARK).png()
    Canvas(sprites, 1000, 1000, CREAM)
    first, second = Canvas(sprites, 901, 900, DARK), Canvas(sprites, 1000, 1000, CREAM)
    assert first.png() == alone
    assert Image.open(io.BytesIO(second.png())).getcolors() == [
        (10**6, sprites.palette.index(CREAM))
    ]
