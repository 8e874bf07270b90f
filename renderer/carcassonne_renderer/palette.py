"""The one palette that every picture uses.

Tiles are reduced to it once, so composing a picture copies one byte a pixel and encoding it
needs no search for colours.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from importlib.resources import files

from PIL import Image

from carcassonne_renderer.art.colours import rgb
from carcassonne_renderer.bitmap import Bitmap

SIZE = 255  # the last index is left free, for "unchanged" in an animation
BOARD_SIZE = 120


class Palette:
    def __init__(self, colours: Iterable[str]) -> None:
        self.colours = tuple(colours)
        self.channels = bytes(channel for colour in self.colours for channel in rgb(colour))
        self._reference = self.image(Bitmap("P", 1, 1, b"\0"))
        self._reference.load()  # settles the palette now, so that threads can share the image
        self.index = lru_cache(maxsize=SIZE)(self._index)
        self.ramp = lru_cache(maxsize=1024)(self._ramp)

    @classmethod
    def load(cls) -> Palette:
        """The palette that `renderer/fit_palette.py` fitted to the art."""
        return cls(files(__package__).joinpath("palette.txt").read_text("ascii").split())

    @cached_property
    def board(self) -> Palette:
        """Its first colours, which are enough for a whole board and make a smaller file."""
        return Palette(self.colours[:BOARD_SIZE])

    def _index(self, colour: str) -> int:
        return self.reduce(Image.new("RGB", (1, 1), colour)).tobytes()[0]

    def reduce(self, image: Image.Image) -> Image.Image:
        """An RGB image in the nearest colours. Dithering would double the size of the file."""
        return image.quantize(palette=self._reference, dither=Image.Dither.NONE)

    def image(self, bitmap: Bitmap) -> Image.Image:
        image = bitmap.image()
        image.putpalette(self.channels)
        return image

    def _ramp(self, ink: str, ground: str) -> bytes:
        """For each of the 256 levels of a mask, the index of that much ink on this ground."""
        blends = Image.new("RGB", (256, 1), ground)
        blends.paste(ink, mask=Image.frombytes("L", blends.size, bytes(range(256))))
        return self.reduce(blends).tobytes()
