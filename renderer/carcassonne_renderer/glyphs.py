"""Inks each letter once in each size, and sets lines from those letters."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.cache import BitmapCache, cached
from carcassonne_renderer.typefaces import Typeface

# The room round a letter while it is inked, as shares of its size.
_BESIDE, _ABOVE_BASELINE, _BELOW_BASELINE = 0.25, 1.25, 0.55


class Glyph(NamedTuple):
    typeface: Typeface
    text: str  # one character, or a whole run in a script whose letters shape each other


class Glyphs:
    def __init__(self, cache: BitmapCache) -> None:
        self.cache = cache
        self.advance = lru_cache(maxsize=8192)(self._measure)
        self._open = lru_cache(maxsize=16)(Typeface.open)

    def font(self, typeface: Typeface, size: int) -> ImageFont.FreeTypeFont:
        """The large fonts come in one size, whichever is asked for."""
        return self._open(typeface, typeface.only_size or size)

    def line(self, glyphs: Iterable[Glyph], size: int) -> Bitmap:
        """A mask of the glyphs side by side, to be put by the start of its baseline."""
        above, height = _heights(size)
        # The line is built column after column, so that adding a glyph only appends its bytes.
        columns, x = bytearray(), 0.0
        for glyph in glyphs:
            ink = self._ink(glyph, size)
            if ink.pixels:
                _add(columns, round(x + ink.top) * height, ink.pixels)
            x += self.advance(glyph, size)
        if not columns:
            return Bitmap("L", 1, 1, b"\0")
        margin = (len(columns) - len(columns.lstrip(b"\0"))) // height
        rows = [columns[margin * height + y :: height] for y in range(height)]
        width = len(rows[0])
        blank = bytearray(width)
        inked = [y for y, row in enumerate(rows) if row != blank]
        top, bottom = inked[0], inked[-1] + 1
        left = margin - round(_BESIDE * size)
        return Bitmap("L", width, bottom - top, b"".join(rows[top:bottom]), left, top - above)

    def _measure(self, glyph: Glyph, size: int) -> float:
        font = self.font(glyph.typeface, size)
        return font.getlength(glyph.text) * size / font.size

    @cached
    def _ink(self, glyph: Glyph, size: int) -> Bitmap:
        """Transposed: its rows are the glyph's columns, each as high as the line."""
        font = self.font(glyph.typeface, size)
        above, height = _heights(font.size)
        width = math.ceil(font.getlength(glyph.text) + 2 * _BESIDE * font.size)
        ink = Image.new("L", (width, height))
        ImageDraw.Draw(ink).text((round(_BESIDE * font.size), above), glyph.text, 255, font, "ls")
        if font.size != size:
            scaled = max(1, round(width * size / font.size)), _heights(size)[1]
            ink = ink.resize(scaled, Image.Resampling.HAMMING)
        left, _, right, _ = ink.getbbox() or (0, 0, 0, 0)
        columns = ink.transpose(Image.Transpose.TRANSPOSE).tobytes()
        pixels = columns[left * ink.height : right * ink.height]
        return Bitmap("L", ink.height, right - left, pixels, top=left)


def _add(columns: bytearray, start: int, ink: bytes) -> None:
    if start >= len(columns):
        columns += bytes(start - len(columns)) + ink
    else:  # it reaches back over the glyph before it
        shared = columns[start : start + len(ink)]
        columns[start : start + len(ink)] = bytes(map(max, shared, ink)) + ink[len(shared) :]


def _heights(size: float) -> tuple[int, int]:
    """Of a line: above its baseline, and in all."""
    return round(_ABOVE_BASELINE * size), round((_ABOVE_BASELINE + _BELOW_BASELINE) * size)
