"""A board laid out on a canvas, and the things that every picture of it shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from carcassonne_data import Colour, load_tiles
from carcassonne_engine import Board, Cell, Piece
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, DARK, PANEL, SPOT, SPOT_EDGE
from carcassonne_renderer.art.curves import CENTRE, Point
from carcassonne_renderer.bitmap import Bitmap
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.players import PAINT, Player
from carcassonne_renderer.sprites import BOARD_TILE, Face, Sprites

# Few sizes, so that games share their sprites.
_TILE_SIZES = (BOARD_TILE, 112, 96, 80, 64, 48, 32, 24, 20, 16, 12, 10, 8, 6, 4, 2, 1)
_CRAMPED = 0.82  # of its usual height, for a figure in a small city or a narrow field
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))  # where each side begins, going clockwise
_CARDBOARD = "#6b5a3c"


class Extent(NamedTuple):
    """A rectangle of squares."""

    x: int
    y: int
    columns: int
    rows: int

    @staticmethod
    def of(cells: Iterable[Cell]) -> Extent:
        xs, ys = zip(*cells, strict=True)
        return Extent(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def tile_size(at_most: float) -> int:
    return next((size for size in _TILE_SIZES if size <= at_most), 1)


class View:
    def __init__(
        self, canvas: Canvas, board: Board, size: int, extent: Extent, centre: Point, gardens: bool
    ) -> None:
        """Tiles are `size` pixels wide, and the middle of `extent` falls at `centre`."""
        self.canvas = canvas
        self.sprites = canvas.sprites
        self.board = board
        self.size = size
        self.keep_clear: list[Box] = []  # what a later label should not cover
        self._gardens = gardens
        self._faces: dict[Cell, Face] = {}
        self._left = round(centre[0] - (extent.x + extent.columns / 2) * size)
        self._top = round(centre[1] - (extent.y + extent.rows / 2) * size)

    def at(self, cell: Cell, point: Point = (0, 0)) -> Point:
        x, y = cell[0] + point[0], cell[1] + point[1]
        return self._left + x * self.size, self._top + y * self.size

    def square(self, cell: Cell) -> Box:
        return Box(*self.at(cell), self.size, self.size)

    def face(self, cell: Cell) -> Face:
        if cell not in self._faces:
            tile, rotation = self.board.tile_at(cell).id, self.board.rotation_at(cell)
            self._faces[cell] = Face.of(
                tile, rotation, gardens=self._gardens, variant=sum(cell) % 2
            )
        return self._faces[cell]

    def site(self, cell: Cell, segment: int) -> Point:
        """Where a figure on this segment stands."""
        return self.at(cell, self.sprites.sites(self.face(cell)).figures[segment])

    def in_sight(self, cell: Cell) -> bool:
        (x, y), margin, box = self.at(cell), self.size / 4, self.canvas.box
        start = -self.size - margin
        return start < x < box.width + margin and start < y < box.height + margin

    def tiles_in_sight(self) -> list[Cell]:
        return [cell for cell in self.board.cells if self.in_sight(cell)]

    def draw_tiles(self) -> None:
        cells = self.tiles_in_sight()
        self.draw_tile_thickness(cells)
        self.paste_tiles(cells)
        self.draw_bastions(cells)

    def paste_tiles(self, cells: Iterable[Cell], *, shaded: bool = False) -> None:
        """Tiles that lie one below another are joined, and pasted as one."""
        sprite = self.sprites.shaded_tile if shaded else self.sprites.tile
        for column in _columns(cells):
            pixels = b"".join([sprite(self.face(cell), self.size).pixels for cell in column])
            joined = Bitmap("P", self.size, len(column) * self.size, pixels)
            self.canvas.paste(joined, self.at(column[0]))

    def draw_tile_thickness(self, cells: Iterable[Cell]) -> None:
        for x, y in cells:
            if (x, y + 1) not in self.board.cells:
                below = self.square((x, y + 1))
                self.canvas.fill(below._replace(height=self.size / 12), PANEL)
                self.canvas.fill(below._replace(height=self.size / 28), _CARDBOARD)

    def draw_bastions(self, cells: Iterable[Cell]) -> None:
        """Close the notch where a wall passes the corner of a tile that is all city there."""
        walls: Counter[Cell] = Counter()
        paved: set[Cell] = set()
        for x, y in cells:
            for (dx, dy), is_paved in _city_corners(self.face((x, y))):
                if is_paved:
                    paved.add((x + dx, y + dy))
                else:
                    walls[x + dx, y + dy] += 1
        bastion = self.sprites.drawn(markers.bastion, self.size)
        with self.canvas.stamps_together():
            for point in paved:
                if walls[point] > 1:
                    self.canvas.stamp(bastion, self.at(point))

    def draw_pieces(self, pieces: Iterable[Piece], players: Sequence[Player]) -> None:
        placed = [(self.site(p.cell, p.segment), p) for p in pieces if self.in_sight(p.cell)]
        with self.canvas.stamps_together():
            for site, piece in sorted(placed, key=lambda pair: pair[0][1]):
                self._draw_piece(piece, site, players[piece.seat].colour)

    def _draw_piece(self, piece: Piece, site: Point, colour: Colour) -> None:
        is_cramped = piece.segment in self.sprites.sites(self.face(piece.cell)).cramped
        shrinks = is_cramped and piece.figure == "meeple"  # the others are told by their size
        pixels = round(self.size * self._figure_height() * (_CRAMPED if shrinks else 1))
        kind = self.board.tile_at(piece.cell).segments[piece.segment].kind
        lying = kind == "field" and piece.figure != "pig"
        self.canvas.stamp(self.sprites.figure(piece.figure, colour, pixels, lying=lying), site)
        self.keep_clear.append(Box.around(site, pixels, pixels))

    def _figure_height(self) -> float:
        """As a share of a tile. It is larger on a wide board, whose tiles show small."""
        tiles_across = self.canvas.box.width / self.size
        if tiles_across < 5:
            return 0.32
        if tiles_across < 12:
            return 0.42
        return 0.62 if tiles_across < 20 else 0.78  # on a phone, about 15 pixels

    def draw_numbers(
        self,
        cells: Sequence[Cell],
        dead: Iterable[Cell],
        colours: Mapping[Cell, tuple[Colour, ...]],
    ) -> None:
        """Number these empty squares from 1, and cross out those that nothing can fill.

        A number with `colours` is marked with them.
        """
        dead = set(dead)
        for cell in dead.difference(cells):
            cross = self.sprites.drawn(markers.cross, self.size // 3 + 1)
            self.canvas.stamp(cross, self.at(cell, CENTRE))
        for number, cell in enumerate(cells, 1):
            centre, marks = self.at(cell, CENTRE), colours.get(cell, ())
            box = draw_number(self.canvas, centre, number, self.size, marks, is_dead=cell in dead)
            self.keep_clear.append(box)


def _columns(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The cells in unbroken runs from north to south."""
    columns: list[list[Cell]] = []
    for x, y in sorted(cells):
        if not columns or columns[-1][-1] != (x, y - 1):
            columns.append([])
        columns[-1].append((x, y))
    return columns


@cache
def _city_corners(face: Face) -> list[tuple[Cell, bool]]:
    """Both ends of each city edge, and whether the city goes on round that corner."""
    return [
        (_CORNERS[corner % 4], beside % 4 in segment.sides)
        for segment in load_tiles()[face.tile].rotated(face.rotation).segments
        if segment.kind == "city"
        for side in segment.sides
        for corner, beside in ((side, side - 1), (side + 1, side + 1))
    ]


def draw_number(
    canvas: Canvas,
    centre: Point,
    number: int,
    tile: int,
    colours: tuple[Colour, ...] = (),
    *,
    is_dead: bool = False,
) -> Box:
    """The plate of an empty square, for tiles that are `tile` pixels wide. Return its place."""
    sprites = canvas.sprites
    if colours:
        plate = sprites.composed(_light_plate, number, tile)
    else:
        plate = sprites.composed(number_plate, number, tile, is_dead)
    box = Box.around(centre, plate.width, plate.height)
    canvas.paste(plate, (box.left, box.top))
    if colours:
        bars = sprites.composed(_colour_bars, colours, plate.width)
        canvas.paste(bars, (box.centre[0] - bars.width / 2, box.top + 0.62 * box.height))
    return box


def number_plate(sprites: Sprites, number: int, tile: int, is_dead: bool) -> Bitmap:
    side = max(4, round(tile * 0.84))
    plate = Canvas(sprites, side, side, BACKGROUND)
    fill, edge = (BACKGROUND, SPOT) if is_dead else (SPOT, SPOT_EDGE)
    plate.rounded_box(plate.box, side * 0.18, fill, edge, side / 50)
    size = tile * (0.58 if number < 100 else 0.43)
    plate.text((side / 2, side * 0.49), str(number), size, SPOT_EDGE if is_dead else CREAM, "mm")
    return plate.bitmap()


def _light_plate(sprites: Sprites, number: int, tile: int) -> Bitmap:
    """For a marked spot. It has room for `_colour_bars` at its foot."""
    side = max(4, round(tile * 0.9))
    plate = Canvas(sprites, side, side, BACKGROUND)
    plate.rounded_box(plate.box, side * 0.18, CREAM)
    size = tile * (0.56 if number < 100 else 0.43)
    plate.text((side / 2, side * 0.32), str(number), size, DARK, "mm")
    return plate.bitmap()


def _colour_bars(sprites: Sprites, colours: tuple[Colour, ...], plate: int) -> Bitmap:
    width, height = round(plate * 0.88), round(plate * 0.32)
    bars = Canvas(sprites, width, height, CREAM)
    each = width / len(colours)
    for index, colour in enumerate(colours):
        bar = Box(index * each, 0, each, height)
        bars.rounded_box(bar, height * 0.4, PAINT[colour], DARK, plate / 40)
    return bars.bitmap()
