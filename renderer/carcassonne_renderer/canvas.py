"""The surface that pictures are composed on. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from carcassonne_renderer.art import markers
from carcassonne_renderer.art.curves import Point
from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.lettering import LINE_PITCH
from carcassonne_renderer.png import encoded
from carcassonne_renderer.raster import Raster
from carcassonne_renderer.sprites import Sprites
from carcassonne_renderer.stamps import Stamp, blend

PHONE_WIDTH = 400  # one unit of the interface is a pixel of a picture shown this wide
_LINE_HEIGHT = 1.35  # of its size: the height that any text may fill


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(centre: Point, width: float, height: float) -> Box:
        return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def overlap(self, other: Box) -> float:
        (x, y, width, height), (other_x, other_y, other_width, other_height) = self, other
        across = min(x + width, other_x + other_width) - max(x, other_x)
        if across <= 0:
            return 0
        return across * max(0, min(y + height, other_y + other_height) - max(y, other_y))

    def pixels(self) -> tuple[int, int, int, int]:
        return round(self.left), round(self.top), round(self.right), round(self.bottom)


class Canvas:
    """A picture in the palette."""

    def __init__(self, sprites: Sprites, width: float, height: float, colour: str) -> None:
        self.sprites = sprites
        self.palette = sprites.palette  # the colours that blending may use
        self.box = Box(0, 0, round(width), round(height))
        self._raster = Raster(round(width), round(height), sprites.palette.index(colour))
        self._held_stamps: list[Stamp] | None = None

    def fill(self, box: Box, colour: str) -> None:
        self._raster.fill(*box.pixels(), self.sprites.palette.index(colour))

    def paste(self, sprite: Bitmap, at: Point) -> None:
        """Copy an opaque sprite that is already in the palette."""
        left, top = round(at[0] + sprite.left), round(at[1] + sprite.top)
        self._raster.write(left, top, sprite.width, sprite.pixels)

    def stamp(self, piece: Bitmap, centre: Point) -> None:
        """Blend in an RGBA drawing."""
        stamp = Stamp.at(piece, centre)
        if self._held_stamps is None:
            blend(self._raster, [stamp], self.sprites.palette, self.palette)
        else:
            self._held_stamps.append(stamp)

    @contextmanager
    def stamps_together(self) -> Iterator[None]:
        """Hold the stamps back until the end of the block, since many blend as fast as a few."""
        if self._held_stamps is not None:
            yield
            return
        self._held_stamps = []
        yield
        blend(self._raster, self._held_stamps, self.sprites.palette, self.palette)
        self._held_stamps = None

    def text(self, at: Point, text: str, size: float, ink: str, anchor: str = "lm") -> None:
        mask, (x, y) = self.sprites.lettering.ink(text, size, anchor)
        self._tint(mask, round(at[0]) + x, round(at[1]) + y, ink)

    def fitted_text(
        self,
        at: Point,
        text: str,
        size: float,
        ink: str,
        anchor: str = "lm",
        *,
        room: float,
        height: float = 0,
    ) -> float:
        """Text that shrinks, or takes two lines, to fit the room. Return its width.

        The two lines are smaller still, unless `height` leaves room for them.
        """
        lettering = self.sprites.lettering
        lines, size = lettering.fitted(text, size, room, height or _LINE_HEIGHT * size)
        for row, line in enumerate(lines):
            down = (row - (len(lines) - 1) / 2) * LINE_PITCH * size
            self.text((at[0], at[1] + down), line, size, ink, anchor)
        return max(lettering.width(line, size) for line in lines)

    def rounded_box(
        self, box: Box, radius: float, fill: str, edge: str | None = None, line: float = 0
    ) -> None:
        """A box with round corners, and perhaps an edge inside it. It shrinks to fit the canvas."""
        if edge:
            self.rounded_box(box, radius, edge)
            line = max(1, round(line))
            box, radius = box.grown(-line), radius - line
        left, top, right, bottom = box.pixels()
        left, right = max(left, 0), min(right, self._raster.width)
        top, bottom = max(top, 0), min(bottom, self._raster.height)
        if left >= right or top >= bottom:
            return
        r = min(max(1, round(radius)), (right - left) // 2, (bottom - top) // 2)
        index = self.palette.index(fill)
        ramp, colours = self.palette.ramp, self.sprites.palette.colours
        self._raster.fill(left, top + r, right, bottom - r, index)
        for down, (inset, fringe) in enumerate(_corner(r)):
            solid = bytes([index]) * (right - left - 2 * inset)
            for row in (self._raster.row(top + down), self._raster.row(bottom - 1 - down)):
                row[left + inset : right - inset] = solid
                for along, level in fringe:
                    for x in (left + along, right - 1 - along):
                        row[x] = ramp(fill, colours[row[x]])[level]

    def bitmap(self) -> Bitmap:
        width, height = self._raster.width, self._raster.height
        return Bitmap("P", width, height, self._raster.read(0, 0, width, height))

    def png(self) -> bytes:
        return encoded(self._raster, self.sprites.palette)

    def _tint(self, mask: Bitmap, left: int, top: int, ink: str) -> None:
        """Ink through a mask. That is quickest on a ground of one colour."""
        under = self._raster.read(left, top, mask.width, mask.height)
        ramp, colours = self.palette.ramp, self.sprites.palette.colours
        if under == under[:1] * len(under):
            inked = mask.pixels.translate(ramp(ink, colours[under[0]]))
        else:
            ramps = {index: ramp(ink, colours[index]) for index in set(under)}
            inked = bytes([ramps[i][level] for i, level in zip(under, mask.pixels, strict=True)])
        self._raster.write(left, top, mask.width, inked)


class _CornerRow(NamedTuple):
    inset: int  # where the solid part begins
    fringe: list[tuple[int, int]]  # each pixel before it that is partly covered, and how much


@lru_cache(maxsize=64)
def _corner(radius: int) -> list[_CornerRow]:
    """A round top left corner, from the top."""
    if not radius:
        return []
    disc, rows = markers.disc(2 * radius).tobytes(), []
    for start in range(0, 2 * radius**2, 2 * radius):
        edge = disc[start : start + radius].rstrip(b"\xff")
        rows.append(_CornerRow(len(edge), [(x, level) for x, level in enumerate(edge) if level]))
    return rows
