"""A drawing surface with its own origin and unit of length."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageDraw

from carcassonne_renderer.art.curves import Point, offset

Ink = str | int  # "#rrggbb", "#rrggbbaa", or a level on a mask


class Pen:
    """Translucent inks blend on an RGB image, and replace on any other."""

    def __init__(
        self, image: Image.Image, unit: float | None = None, origin: Point = (0, 0)
    ) -> None:
        self.image = image
        self._unit = unit or image.width
        self._origin = origin
        self._draw = ImageDraw.Draw(image, "RGBA" if image.mode == "RGB" else None)

    @classmethod
    def mask(cls, size: int) -> Pen:
        return cls(Image.new("L", (size, size)))

    @classmethod
    def centred(cls, size: int, unit: float) -> Pen:
        """A pen at the middle of a transparent square."""
        return cls(Image.new("RGBA", (size, size)), unit, (size / 2, size / 2))

    def at(self, point: Point, scale: float = 1) -> Pen:
        """A pen whose origin is `point` and whose unit is `scale` of this one's."""
        (x, y), unit = self._origin, self._unit
        return Pen(self.image, unit * scale, (x + point[0] * unit, y + point[1] * unit))

    def polygon(
        self, path: Sequence[Point], fill: Ink, edge: Ink | None = None, width: float = 0.006
    ) -> None:
        if edge is not None:
            self.line([*path, path[0], path[1]], edge, 2 * width)
        self._draw.polygon(self._pixels(path), fill)

    def grown_polygon(self, path: Sequence[Point], fill: Ink, by: float) -> None:
        """A polygon grown on every side, with round corners."""
        self.polygon(path, fill)
        for a, b in zip(path, [*path[1:], path[0]], strict=True):
            self.line([a, b], fill, 2 * by)
            self.dot(a, by, fill)

    def line(self, path: Sequence[Point], fill: Ink, width: float) -> None:
        self._draw.line(self._pixels(path), fill, max(1, round(width * self._unit)), "curve")

    def round_line(self, path: Sequence[Point], fill: Ink, width: float) -> None:
        """Straight legs, with round joints and ends."""
        # Pillow's lines lean to one side of their path, so this one goes there and back.
        there_and_back = self._pixels([*path, *reversed(path)])
        self._draw.line(there_and_back, fill, max(1, round(width * self._unit)))
        for point in path:
            self.dot(point, width / 2 - 0.5 / self._unit, fill)  # a dot comes out a pixel wider

    def band(self, path: Sequence[Point], fill: Ink, width: float) -> None:
        """A smooth thick curve. A wide `line` leaves cracks at its joints."""
        self.polygon(offset(path, width / 2) + offset(path, -width / 2)[::-1], fill)

    def oval(
        self,
        centre: Point,
        rx: float,
        ry: float,
        fill: Ink,
        edge: Ink | None = None,
        width: float = 0.006,
    ) -> None:
        if edge is not None:
            self.oval(centre, rx + width, ry + width, edge)
        x, y = centre
        self._draw.ellipse(self._pixels([(x - rx, y - ry), (x + rx, y + ry)]), fill)

    def dot(
        self, centre: Point, radius: float, fill: Ink, edge: Ink | None = None, width: float = 0.006
    ) -> None:
        self.oval(centre, radius, radius, fill, edge, width)

    def box(
        self, a: Point, b: Point, fill: Ink, edge: Ink | None = None, width: float = 0.006
    ) -> None:
        """A rectangle from its top left corner to its bottom right."""
        if edge is not None:
            self.box((a[0] - width, a[1] - width), (b[0] + width, b[1] + width), edge)
        self._draw.rectangle(self._pixels([a, b]), fill)

    def _pixels(self, path: Sequence[Point]) -> list[tuple[int, int]]:
        left, top, unit = self._origin[0] - 0.5, self._origin[1] - 0.5, self._unit
        return [(round(left + x * unit), round(top + y * unit)) for x, y in path]
