"""A drawing as plain bytes, which can be copied without calling Pillow."""

from __future__ import annotations

from typing import NamedTuple

from PIL import Image


class Bitmap(NamedTuple):
    mode: str  # Pillow's: "P" for indexes into the palette, "L" for a mask, or "RGBA"
    width: int
    height: int
    pixels: bytes
    # Where a trimmed drawing begins, from the point at which it is put.
    left: float = 0
    top: float = 0

    @staticmethod
    def of(image: Image.Image) -> Bitmap:
        return Bitmap(image.mode, image.width, image.height, image.tobytes())

    @staticmethod
    def trimmed(image: Image.Image, origin: tuple[float, float] | None = None) -> Bitmap:
        """Without its empty margins. It is put by `origin`, or else by its former centre."""
        x, y = origin or (image.width / 2, image.height / 2)
        box = image.getbbox() or (0, 0, 1, 1)
        return Bitmap.of(image.crop(box))._replace(left=box[0] - x, top=box[1] - y)

    def image(self) -> Image.Image:
        """It shares these bytes. For one in the palette, use `Palette.image`."""
        return Image.frombuffer(self.mode, (self.width, self.height), self.pixels)
