"""Writes a picture in the palette as a PNG file, many times as fast as Pillow does."""

import struct

from carcassonne_renderer.deflate import zlib
from carcassonne_renderer.palette import Palette
from carcassonne_renderer.raster import Raster

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _INDEXED = 8, 3
_LEVEL = 2


def encoded(raster: Raster, palette: Palette) -> bytes:
    header = struct.pack(">IIBBBBB", raster.width, raster.height, _BITS_A_PIXEL, _INDEXED, 0, 0, 0)
    chunks = (
        _chunk(b"IHDR", header),
        _chunk(b"PLTE", palette.channels),
        _chunk(b"IDAT", zlib.compress(raster.scanlines, _LEVEL)),
        _chunk(b"IEND", b""),
    )
    return b"".join([_SIGNATURE, *chunks])


def _chunk(kind: bytes, content: bytes) -> bytes:
    checked = kind + content
    return struct.pack(">I", len(content)) + checked + struct.pack(">I", zlib.crc32(checked))
