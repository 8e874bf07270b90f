"""Blends translucent drawings into a picture, many in each call to Pillow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.palette import Palette
from carcassonne_renderer.raster import Raster

_MOST_PIXELS = 60_000  # at a time, since they take 4 bytes each, several times over


class Stamp(NamedTuple):
    piece: Bitmap  # RGBA
    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def at(piece: Bitmap, point: tuple[float, float]) -> Stamp:
        left, top = round(point[0] + piece.left), round(point[1] + piece.top)
        return Stamp(piece, left, top, left + piece.width, top + piece.height)


def blend(raster: Raster, stamps: Iterable[Stamp], palette: Palette, into: Palette) -> None:
    """Later stamps cover earlier ones. The raster is in `palette`; the blends keep to `into`."""
    for batch in _batches(stamps):
        # Blending goes pixel by pixel, so all the pieces can be laid end to end in one long row.
        under = b"".join(raster.read(s.left, s.top, s.piece.width, s.piece.height) for s in batch)
        over = Bitmap("RGBA", len(under), 1, b"".join(s.piece.pixels for s in batch)).image()
        row = palette.image(Bitmap("P", len(under), 1, under)).convert("RGB")
        row.paste(over, mask=over)
        blended, start = into.reduce(row).tobytes(), 0
        for piece, left, top, _, _ in batch:
            end = start + piece.width * piece.height
            raster.write(left, top, piece.width, blended[start:end])
            start = end


def _batches(stamps: Iterable[Stamp]) -> Iterator[Sequence[Stamp]]:
    for layer in _layers(stamps):
        batch: list[Stamp] = []
        pixels = 0
        for stamp in layer:
            if pixels > _MOST_PIXELS:
                yield batch
                batch, pixels = [], 0
            batch.append(stamp)
            pixels += stamp.piece.width * stamp.piece.height
        yield batch


def _layers(stamps: Iterable[Stamp]) -> list[list[Stamp]]:
    """Each stamp lies one layer above the highest earlier stamp that it overlaps."""
    layers: list[list[Stamp]] = []
    for stamp in stamps:
        level = len(layers)
        while level and not _overlaps(stamp, layers[level - 1]):
            level -= 1
        if level == len(layers):
            layers.append([])
        layers[level].append(stamp)
    return layers


def _overlaps(stamp: Stamp, others: Iterable[Stamp]) -> bool:
    return any(
        left < stamp.right and stamp.left < right and top < stamp.bottom and stamp.top < bottom
        for _, left, top, right, bottom in others
    )
