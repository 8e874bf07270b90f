"""The pixels of a picture, one byte each.

Small sprites are copied here and not by Pillow, which gives up the interpreter's lock in each call.
Beside a busy thread, getting the lock back takes longer than copying them.
"""

import mmap
from collections import deque
from struct import iter_unpack
from typing import cast

from PIL import Image

from carcassonne_renderer.bitmap import Bitmap

_MOST_ROWS = 250  # anything taller is left to Pillow
_LARGE = 500_000  # bytes
_USUAL = 3 << 20  # what a larger picture takes beyond this is given back to the system
_BLOCK = 8 << 20  # enough for any picture; only the pages that are written to take memory

# Large pictures take turns in one block. On the heap, they would leave holes all over it.
_spare_block: deque[mmap.mmap] = deque(maxlen=1)


class Raster:
    """Whatever reaches beyond its edges is cut off."""

    def __init__(self, width: int, height: int, index: int) -> None:
        self.width, self.height = width, height
        # As in a PNG file, each row follows the number of its filter. 0 means none.
        self._pitch = 1 + width
        length = self._pitch * height
        self._memory = _allocate(length + self._pitch)  # so that a whole pitch follows every pixel
        self._memory[: length : self._pitch] = bytes(height)
        self.scanlines = memoryview(self._memory)[:length]
        self._pixels = memoryview(self._memory)[1:]
        buffer = cast(bytearray, self._pixels)  # any buffer will do
        self._image = Image.frombuffer("L", (width, height), buffer, "raw", "L", self._pitch, 1)
        self._image.readonly = False
        self.fill(0, 0, width, height, index)

    def __del__(self) -> None:
        if isinstance(self._memory, mmap.mmap):
            if len(self.scanlines) > _USUAL and hasattr(mmap, "MADV_DONTNEED"):
                self._memory.madvise(mmap.MADV_DONTNEED, _USUAL)
            _spare_block.append(self._memory)

    def row(self, y: int) -> memoryview:
        return self._pixels[y * self._pitch : y * self._pitch + self.width]

    def fill(self, left: int, top: int, right: int, bottom: int, index: int) -> None:
        if bottom - top > _MOST_ROWS:
            self._image.paste(index, (left, top, right, bottom))
            return
        starts, length = self._spans(left, top, right, bottom)
        pixels, line = self._pixels, bytes([index]) * length
        for start in starts:
            pixels[start : start + length] = line

    def write(self, left: int, top: int, width: int, drawing: bytes) -> None:
        """Copy in the rows of a drawing that is `width` wide."""
        height = len(drawing) // width
        if height > _MOST_ROWS:
            self._image.paste(Bitmap("L", width, height, drawing).image(), (left, top))
            return
        starts, length = self._spans(left, top, left + width, top + height)
        if not starts:
            return
        before, above = max(0, -left), max(0, -top)
        row_format = f"{before}x{length}s{width - before - length}x"
        pixels, lines = self._pixels, iter_unpack(row_format, drawing[above * width :])
        for start, (line,) in zip(starts, lines, strict=False):
            pixels[start : start + length] = line

    def read(self, left: int, top: int, width: int, height: int) -> bytes:
        """The rows of a rectangle. Beyond the edges they are 0."""
        starts, length = self._spans(left, top, left + width, top + height)
        if (len(starts), length) != (height, width):
            return self._image.crop((left, top, left + width, top + height)).tobytes()
        rows = self._pixels[starts.start : starts.start + height * self._pitch]
        return b"".join([line for (line,) in iter_unpack(f"{width}s{self._pitch - width}x", rows)])

    def _spans(self, left: int, top: int, right: int, bottom: int) -> tuple[range, int]:
        """Where each row of a rectangle starts, and their length, as far as they lie inside."""
        left, top = max(left, 0), max(top, 0)
        length, bottom = min(right, self.width) - left, min(bottom, self.height)
        if length <= 0:
            return range(0), 0
        return range(top * self._pitch + left, bottom * self._pitch, self._pitch), length


def _allocate(length: int) -> bytearray | mmap.mmap:
    if not _LARGE < length <= _BLOCK:
        return bytearray(length)
    try:
        return _spare_block.pop()
    except IndexError:
        return mmap.mmap(-1, _BLOCK, access=mmap.ACCESS_COPY)
