"""A move before it is made: the tile in place, and a letter wherever a figure may go."""

from collections.abc import Sequence
from typing import assert_never

from carcassonne_engine import Action, Deploy, Laid, Piece, RecallAbbot, RecallFarmer, neighbours
from carcassonne_renderer import numbering
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, DARK, MUTED, PANEL, PLOT, WHITE
from carcassonne_renderer.art.curves import CENTRE, Point
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.minimap import Minimap
from carcassonne_renderer.pictures.view import Extent, View
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import LARGE_TILE, Sprites

_UNIT = 3
_HEIGHT = 350 * _UNIT
_HEADER = 30 * _UNIT


def close_up(
    sprites: Sprites,
    laid: Laid,
    players: Sequence[Player],
    labels: Labels,
    spot: int,
    action: Action | None,
) -> Canvas:
    view = close_view(sprites, laid)
    canvas, cell, position = view.canvas, laid.placement.cell, laid.position
    _draw_tiles(view, laid)

    recalled = _recalled(laid, action)
    if recalled:
        ring = sprites.drawn(markers.ring, round(LARGE_TILE * 0.7))
        canvas.stamp(ring, view.site(recalled.cell, recalled.segment))
    view.draw_pieces(laid.board.all_pieces(), players)
    letters = numbering.letters(laid)
    if isinstance(action, Deploy):
        letters.pop(action.segment, None)
        chosen = Piece(position.seat, action.figure, cell, action.segment)
        view.draw_pieces([chosen], players)
    for segment, letter in letters.items():
        is_field = laid.feature_of(segment).kind == "field"
        _draw_letter(canvas, view.site(cell, segment), letter, is_field=is_field)

    _draw_minimap(view, laid, players, recalled)
    _draw_header(canvas, laid, players[position.seat], labels, spot)
    return canvas


def close_view(sprites: Sprites, laid: Laid) -> View:
    """The new tile is off centre, to show more of the tiles that it touches."""
    cell = laid.placement.cell
    north, east, south, west = (beside in laid.board.cells for beside in neighbours(cell))
    centre = (
        PHONE_WIDTH * _UNIT / 2 + (west - east) * 0.3 * LARGE_TILE,
        (_HEADER + _HEIGHT) / 2 + (north - south) * 0.3 * LARGE_TILE,
    )
    canvas = Canvas(sprites, PHONE_WIDTH * _UNIT, _HEIGHT, BACKGROUND)
    return View(
        canvas, laid.board, LARGE_TILE, Extent.of([cell]), centre, laid.position.rules.abbot
    )


def _draw_tiles(view: View, laid: Laid) -> None:
    canvas, new, cells = view.canvas, laid.placement.cell, view.tiles_in_sight()
    view.draw_tile_thickness(cells)
    for cell in cells:
        if cell != new:
            canvas.paste(view.sprites.shaded_tile(view.face(cell)), view.at(cell))
    view.draw_bastions(cells)
    frame = view.square(new).grown(2.5 * _UNIT)
    with canvas.layer(frame) as layer:
        layer.rounded_box(frame, 3 * _UNIT, CREAM, DARK, 0.6 * _UNIT)
    canvas.paste(view.sprites.large_tile(view.face(new)), view.at(new))


def _recalled(laid: Laid, action: Action | None) -> Piece | None:
    own = [piece for piece in laid.board.all_pieces() if piece.seat == laid.position.seat]
    match action:
        case RecallAbbot():
            return next((piece for piece in own if piece.figure == "abbot"), None)
        case RecallFarmer(cell):
            return next((piece for piece in own if piece.cell == cell), None)
        case Deploy() | None:
            return None
        case _:
            assert_never(action)


def _draw_letter(canvas: Canvas, centre: Point, letter: str, *, is_field: bool) -> None:
    """A farmer's place is a dark lozenge, any other a light disc."""
    width, height, radius = (25, 20, 6) if is_field else (23, 23, 12)
    fill, ink = (PLOT, WHITE) if is_field else (WHITE, DARK)
    box = Box.around(centre, width * _UNIT, height * _UNIT)
    with canvas.layer(box) as layer:
        layer.rounded_box(box, radius * _UNIT, fill, ink, 1.7 * _UNIT)
        layer.text((centre[0], centre[1] - _UNIT / 2), letter, 16 * _UNIT, ink, "mm")


def _draw_minimap(
    view: View, laid: Laid, players: Sequence[Player], recalled: Piece | None
) -> None:
    canvas, cell, margin = view.canvas, laid.placement.cell, 5 * _UNIT
    minimap = Minimap(Extent.of(laid.board.cells), _UNIT, 96, 96)
    corners = [
        Box(x, y, minimap.width, minimap.height)
        for x in (margin, canvas.box.width - minimap.width - margin)
        for y in (_HEADER + margin, _HEIGHT - minimap.height - margin)
    ]
    # Covering a figure counts three times as much as covering a tile.
    to_keep_clear = [*map(view.square, view.tiles_in_sight()), *view.keep_clear * 3]
    box = min(
        corners, key=lambda b: (b.overlap(view.square(cell)), sum(map(b.overlap, to_keep_clear)))
    )
    small = minimap.draw(canvas, box, laid.board, gardens=laid.position.rules.abbot)
    here = small.square(cell).grown(1.5 * _UNIT)
    with canvas.layer(here) as layer:
        layer.rounded_box(here, _UNIT, CREAM, DARK, 0.6 * _UNIT)
    if recalled:
        at, colour = small.at(recalled.cell, CENTRE), players[recalled.seat].colour
        canvas.stamp(view.sprites.drawn(markers.ring, 22 * _UNIT), at)
        canvas.stamp(view.sprites.figure(recalled.figure, colour, 9 * _UNIT), at)


def _draw_header(canvas: Canvas, laid: Laid, player: Player, labels: Labels, spot: int) -> None:
    cell, rotation = laid.placement.cell, laid.placement.rotation
    rotations = sorted(p.rotation for p in laid.position.placements if p.cell == cell)
    distinct = laid.rotated_tile.rotations
    degrees = rotation % (90 * len(distinct))
    turning = labels.only_rotation(degrees)
    if len(rotations) > 1:
        turning = labels.rotation_of(degrees, rotations.index(degrees) + 1, len(rotations))
    in_hand = labels.meeples_in_hand(laid.in_hand("meeple"))
    size, room = 14.0 * _UNIT, 268.0 * _UNIT  # for these two together
    size *= canvas.sprites.lettering.scale_to_fit(room, (turning, size), (in_hand, size))
    y = _HEADER / 2
    with canvas.layer(Box(0, 0, canvas.box.width, _HEADER), PANEL) as layer:
        layer.stamp(canvas.sprites.figure("meeple", player.colour, 17 * _UNIT), (18 * _UNIT, y))
        layer.fitted_text((35 * _UNIT, y), labels.spot(spot), 17 * _UNIT, CREAM, room=76 * _UNIT)
        room -= layer.fitted_text((116 * _UNIT, y), turning, size, MUTED, room=0.7 * room)
        layer.fitted_text((392 * _UNIT, y), in_hand, size, MUTED, "rm", room=room)
