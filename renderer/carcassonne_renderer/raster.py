"""The pixels of a picture, one byte each.

They are copied here and not by Pillow, which gives up the interpreter's lock in each call. Beside
a busy thread, waiting to get the lock back takes far longer than copying a sprite.
"""

from struct import iter_unpack

from carcassonne_renderer.bitmap import Bitmap


class Raster:
    """Whatever reaches beyond its edges is cut off."""

    def __init__(self, width: int, height: int, index: int) -> None:
        self.width, self.height = width, height
        # As in a PNG file, each row follows the number of its filter. 0 means none.
        self.scanlines = bytearray(b"\0" + bytes([index]) * width) * height
        whole = memoryview(self.scanlines)
        self.rows = [whole[start : start + width] for start in range(1, len(whole), 1 + width)]

    def fill(self, left: int, top: int, right: int, bottom: int, index: int) -> None:
        across, down = _within(left, right, self.width), _within(top, bottom, self.height)
        line = bytes([index]) * (across.stop - across.start)
        for row in self.rows[down]:
            row[across] = line

    def write(self, left: int, top: int, width: int, pixels: bytes) -> None:
        """Copy in the rows of a drawing that is `width` wide."""
        across = _within(left, left + width, self.width)
        down = _within(top, top + len(pixels) // width, self.height)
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


def _within(start: int, stop: int, length: int) -> slice:
    start = min(max(start, 0), length)
    return slice(start, max(start, min(stop, length)))
