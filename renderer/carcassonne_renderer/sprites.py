"""Every reusable drawing, made when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeVarTuple

from PIL import Image

from carcassonne_data import Colour, load_tiles
from carcassonne_engine import Figure
from carcassonne_renderer.art import figures, hatching, markers
from carcassonne_renderer.art.colours import shaded
from carcassonne_renderer.art.plan import TilePlan
from carcassonne_renderer.art.sites import Sites, find_sites
from carcassonne_renderer.art.tile import paint_tile
from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.cache import BitmapCache, cached, packed, unpacked
from carcassonne_renderer.lettering import Lettering
from carcassonne_renderer.palette import Palette

LARGE_TILE = 384
CLOSE_TILE = 256
ROTATION_TILE = 168
BOARD_TILE = 128
# The cache grows with each face beyond the base game's, so only expansions in play cost memory.
_CACHE_BYTES, _CACHE_BYTES_A_FACE = 8 << 20, 200_000
_BASE_FACES = 126

Arguments = TypeVarTuple("Arguments")


class Face(NamedTuple):
    """Everything that decides how a tile looks."""

    tile: str
    rotation: int
    garden: bool
    variant: int

    @staticmethod
    @cache
    def of(tile_id: str, rotation: int = 0, *, gardens: bool, variant: int = 0) -> Face:
        """Only the common tiles have a second arrangement of their trees and houses."""
        tile = load_tiles()[tile_id]
        has_garden = gardens and tile.id != tile.plain_id
        return Face(tile_id, rotation, has_garden, variant % 2 if tile.count > 3 else 0)

    def plan(self) -> TilePlan:
        return TilePlan(load_tiles()[self.tile], self.rotation)


class Sprites:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.cache = BitmapCache(_CACHE_BYTES)
        self.lettering = Lettering(self.cache)
        self._shades = _shades(palette)
        # Painting is slow, so these are kept for good. The tile sets and the colours bound them.
        self._sites: dict[Face, Sites] = {}
        self._packed: dict[Face, Bitmap] = {}
        self._figures: dict[tuple[Figure, Colour, bool], Bitmap] = {}

    def sites(self, face: Face) -> Sites:
        if face not in self._sites:
            self._sites[face] = find_sites(face.plan(), gardens=face.garden)
        return self._sites[face]

    @cached
    def tile(self, face: Face, size: int) -> Bitmap:
        source = self.tile(face, BOARD_TILE) if size <= BOARD_TILE / 2 else self.large_tile(face)
        palette = self.palette.board if size <= BOARD_TILE else self.palette
        return Bitmap.of(palette.reduce(_resized(self.palette.image(source), size)))

    @cached
    def shaded_tile(self, face: Face, size: int) -> Bitmap:
        """A tile that stays in the background."""
        tile = self.tile(face, size)
        return tile._replace(pixels=tile.pixels.translate(self._shades))

    def large_tile(self, face: Face) -> Bitmap:
        if face not in self._packed:
            seed = f"{face.tile}/{face.rotation}/{face.variant}"
            painted = paint_tile(face.plan(), self.sites(face), LARGE_TILE, seed)
            self._packed[face] = packed(Bitmap.of(self.palette.reduce(painted)))
            if len(self._packed) > _BASE_FACES:
                self.cache.enlarge(_CACHE_BYTES_A_FACE)
        return unpacked(self._packed[face])

    def large_figure(self, figure: Figure, colour: Colour, *, lying: bool = False) -> Image.Image:
        key = figure, colour, lying
        if key not in self._figures:
            self._figures[key] = packed(Bitmap.of(figures.paint_figure(*key)))
        return unpacked(self._figures[key]).image()

    @cached
    def figure(self, figure: Figure, colour: Colour, height: int, *, lying: bool = False) -> Bitmap:
        return _to_height(self.large_figure(figure, colour, lying=lying), height)

    @cached
    def meeple_on(self, ground: str, colour: Colour, height: int) -> Bitmap:
        """Blended with a plain ground, so that it can be pasted."""
        return self._on(ground, _to_height(self.large_figure("meeple", colour), height))

    @cached
    def pips_on(
        self, ground: str, count: int, held: int, ink: str, spent: str, width: int
    ) -> Bitmap:
        return self._on(ground, Bitmap.trimmed(markers.pips(count, held, ink, spent, width)))

    def _on(self, ground: str, piece: Bitmap) -> Bitmap:
        image = Image.new("RGB", (piece.width, piece.height), ground)
        image.paste(piece.image(), mask=piece.image())
        return piece._replace(mode="P", pixels=self.palette.board.reduce(image).tobytes())

    @cached
    def silhouette(self, figure: Figure, ink: str, height: int) -> Bitmap:
        return _to_height(self._large_silhouette(figure, ink).image(), height)

    @cached
    def _large_silhouette(self, figure: Figure, ink: str) -> Bitmap:
        return Bitmap.of(figures.paint_silhouette(figure, ink))

    @cached
    def just_scored(self, face: Face, segment: int, size: int) -> Bitmap:
        site = self.sites(face).figures[segment]
        return Bitmap.trimmed(markers.just_scored(face.plan(), segment, site, size))

    def held_field(
        self, face: Face, segment: int, owners: tuple[Colour, ...], slant: int, size: int
    ) -> Bitmap:
        pattern = self.drawn(hatching.stripes, owners, slant, size).image()
        field, rim = self._field(face, segment, size), self._rim(face, segment, size)
        return Bitmap.trimmed(hatching.shaded_field(pattern, field.image(), rim.image(), owners))

    @cached
    def _rim(self, face: Face, segment: int, size: int) -> Bitmap:
        return Bitmap.of(hatching.rim_of(self._field(face, segment, size).image()))

    @cached
    def _field(self, face: Face, segment: int, size: int) -> Bitmap:
        mask = face.plan().mask(segment, 2 * BOARD_TILE)
        return Bitmap.of(mask.resize((size, size), Image.Resampling.BOX))

    def drawn(self, draw: Callable[[*Arguments], Image.Image], *args: *Arguments) -> Bitmap:
        """What a drawing function gives for these arguments, cached as a piece to stamp."""
        return self.cache.get((draw, args), lambda: Bitmap.trimmed(draw(*args)))

    def composed(self, draw: Callable[[Sprites, *Arguments], Bitmap], *args: *Arguments) -> Bitmap:
        """The same for a function that draws with these sprites, on a canvas of its own."""
        return self.cache.get((draw, args), lambda: draw(self, *args))


def _shades(palette: Palette) -> bytes:
    """For each index, that of the same colour in the shade."""
    return bytes(palette.index(shaded(colour)) for colour in palette.colours).ljust(256, b"\0")


def _resized(tile: Image.Image, size: int) -> Image.Image:
    # A box blends fewer pixels, which keeps boards small, but is jagged at a slight reduction.
    resampling = Image.Resampling.BOX if size <= BOARD_TILE else Image.Resampling.HAMMING
    return tile.convert("RGB").resize((size, size), resampling)


def _to_height(figure: Image.Image, height: int) -> Bitmap:
    side = max(1, round(height * figures.FRAME))
    return Bitmap.trimmed(figure.resize((side, side), Image.Resampling.HAMMING))
