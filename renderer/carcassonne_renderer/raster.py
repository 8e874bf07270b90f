"""The pixels of a picture, one byte each.

Small sprites are copied here and not by Pillow, which gives up the interpreter's lock in each call.
Beside a busy thread, getting the lock back takes longer than copying them.
"""

from functools import cached_property
from struct import iter_unpack
from typing import cast

from PIL import Image

from carcassonne_renderer.bitmap import Bitmap

_MOST_ROWS = 250  # Pillow copies a taller sprite


class Raster:
    """Whatever reaches beyond its edges is cut off."""

    def __init__(self, width: int, height: int, index: int) -> None:
        self.width, self.height = width, height
        pitch = 1 + width
        # The spare row is there because Pillow wants a whole pitch for the last one.
        self._memory = bytearray([index]) * (pitch * (height + 1))
        # As in a PNG file, each row follows the number of its filter. 0 means none.
        self._memory[::pitch] = bytes(height + 1)
        self.scanlines = memoryview(self._memory)[:-pitch]
        self.rows = [self.scanlines[at : at + width] for at in range(1, height * pitch, pitch)]

    def fill(self, left: int, top: int, right: int, bottom: int, index: int) -> None:
        across, down = _within(left, right, self.width), _within(top, bottom, self.height)
        line = bytes([index]) * (across.stop - across.start)
        for row in self.rows[down]:
            row[across] = line

    def write(self, left: int, top: int, width: int, pixels: bytes) -> None:
        """Copy in the rows of a drawing that is `width` wide."""
        height = len(pixels) // width
        if height > _MOST_ROWS:
            self._image.paste(Bitmap("L", width, height, pixels).image(), (left, top))
            return
        across, down = (
            _within(left, left + width, self.width),
            _within(top, top + height, self.height),
        )
        if across.start == across.stop or down.start == down.stop:
            return
        before, after = across.start - left, left + width - across.stop
        row_format = f"{before}x{width - before - after}s{after}x"
        lines = iter_unpack(row_format, pixels[(down.start - top) * width :])
        for row, (line,) in zip(self.rows[down], lines, strict=False):
            row[across] = line

    def read(self, left: int, top: int, width: int, height: int) -> bytes:
        """The rows of a rectangle. Beyond the edges they are 0."""
        if 0 <= left <= self.width - width and 0 <= top <= self.height - height:
            across = slice(left, left + width)
            return b"".join([row[across] for row in self.rows[top : top + height]])
        part = Raster(width, height, 0)
        across, down = (
            _within(left, left + width, self.width),
            _within(top, top + height, self.height),
        )
        if inside := b"".join([row[across] for row in self.rows[down]]):
            part.write(across.start - left, down.start - top, across.stop - across.start, inside)
        return part.bitmap().pixels

    def bitmap(self) -> Bitmap:
        return Bitmap("P", self.width, self.height, b"".join(self.rows))

    @cached_property
    def _image(self) -> Image.Image:
        """The same memory, for Pillow to write to."""
        size, pitch = (self.width, self.height), 1 + self.width
        rows = cast(bytearray, memoryview(self._memory)[1:])  # any buffer will do
        image = Image.frombuffer("L", size, rows, "raw", "L", pitch, 1)
        image.readonly = False
        return image


def _within(start: int, stop: int, length: int) -> slice:
    if 0 <= start <= stop <= length:
        return slice(start, stop)
    start = min(max(start, 0), length)
    return slice(start, max(start, min(stop, length)))
