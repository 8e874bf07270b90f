"""A move before it is made: the tile in place, the places for a figure, and its rotations."""

from collections.abc import Sequence
from typing import assert_never

from carcassonne_engine import Action, Cell, Deploy, Laid, Piece, RecallAbbot, RecallFarmer
from carcassonne_renderer import numbering
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, DARK, MUTED, PANEL, PLOT, WHITE
from carcassonne_renderer.art.curves import CENTRE, Point
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.minimap import Minimap
from carcassonne_renderer.pictures.rotations import STRIP_HEIGHT, draw_rotations
from carcassonne_renderer.pictures.view import Extent, View
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import CLOSE_TILE, Sprites

_UNIT = 3
_HEIGHT = 350 * _UNIT  # without the strip of rotations
_MARGIN = 0.55  # tiles that always show beyond the new one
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
        ring = sprites.drawn(markers.ring, round(CLOSE_TILE * 0.7))
        canvas.stamp(ring, view.site(recalled.cell, recalled.segment))
    letters = numbering.letters(laid)
    with canvas.stamps_together():
        view.draw_pieces(laid.board.all_pieces(), players)
        if isinstance(action, Deploy):
            letters.pop(action.segment, None)
            chosen = Piece(position.seat, action.figure, cell, action.segment)
            view.draw_pieces([chosen], players)
    for segment, letter in letters.items():
        is_field = laid.feature_of(segment).kind == "field"
        draw_letter(canvas, view.site(cell, segment), letter, is_field=is_field)

    with canvas.stamps_together():
        _draw_minimap(view, laid, players, recalled)
    _draw_header(canvas, laid, players[position.seat], labels, spot)
    if len(_rotations(laid)) > 1:
        draw_rotations(canvas, laid, _rotations(laid), _HEIGHT, _UNIT)
    return canvas


def close_view(sprites: Sprites, laid: Laid) -> View:
    """The new tile is off centre, to show more of what it touches. Rotating it moves nothing."""
    cell, width = laid.placement.cell, PHONE_WIDTH * _UNIT
    wanted = Extent.of(_worth_showing(laid))
    x = _shift(cell[0] + 0.5 - wanted.x - wanted.columns / 2, width)
    y = _shift(cell[1] + 0.5 - wanted.y - wanted.rows / 2, _HEIGHT - _HEADER)
    centre = width / 2 + x, (_HEADER + _HEIGHT) / 2 + y
    strip = STRIP_HEIGHT * _UNIT if len(_rotations(laid)) > 1 else 0
    canvas = Canvas(sprites, width, _HEIGHT + strip, BACKGROUND)
    return View(
        canvas, laid.board, CLOSE_TILE, Extent.of([cell]), centre, laid.position.rules.abbot
    )


def _worth_showing(laid: Laid) -> list[Cell]:
    """The tiles near the new one, and those of the roads and cities that it joins."""
    board, (x, y) = laid.board, laid.placement.cell
    cells = [cell for cell in board.cells if abs(cell[0] - x) <= 2 and abs(cell[1] - y) <= 2]
    for feature_id in laid.features:
        if board.feature(feature_id).kind in ("road", "city"):
            cells += board.cells_of(feature_id)
    return cells


def _shift(tiles: float, room: float) -> float:
    """In pixels, but no further than leaves the new tile its margin."""
    most = room / 2 - (0.5 + _MARGIN) * CLOSE_TILE
    return max(-most, min(tiles * CLOSE_TILE, most))


def _rotations(laid: Laid) -> list[int]:
    return sorted(p.rotation for p in laid.position.placements if p.cell == laid.placement.cell)


def _draw_tiles(view: View, laid: Laid) -> None:
    canvas, new, cells = view.canvas, laid.placement.cell, view.tiles_in_sight()
    view.draw_tile_thickness(cells)
    view.paste_tiles((cell for cell in cells if cell != new), shaded=True)
    view.draw_bastions(cells)
    frame = view.square(new).grown(2 * _UNIT)
    canvas.rounded_box(frame, 3 * _UNIT, CREAM, DARK, 0.6 * _UNIT)
    view.paste_tiles([new])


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


def draw_letter(canvas: Canvas, centre: Point, letter: str, *, is_field: bool) -> None:
    """A farmer's place is a dark lozenge, any other a light disc."""
    width, height, radius = (20, 17, 5) if is_field else (19, 19, 10)
    fill, ink = (PLOT, WHITE) if is_field else (WHITE, DARK)
    box = Box.around(centre, width * _UNIT, height * _UNIT)
    canvas.rounded_box(box, radius * _UNIT, fill, ink, 1.3 * _UNIT)
    canvas.text((centre[0], centre[1] - _UNIT / 2), letter, 14 * _UNIT, ink, "mm")


def _draw_minimap(
    view: View, laid: Laid, players: Sequence[Player], recalled: Piece | None
) -> None:
    """It shows the figures on all that the tile joins, since some may be out of sight."""
    canvas, cell, margin = view.canvas, laid.placement.cell, 5 * _UNIT
    shown = Box(0, _HEADER, canvas.box.width, _HEIGHT - _HEADER)
    if all(shown.overlap(view.square(tile)) == CLOSE_TILE**2 for tile in laid.board.cells):
        return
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
    canvas.rounded_box(here, _UNIT, CREAM, DARK, 0.6 * _UNIT)
    pieces = [piece for joined in set(laid.features) for piece in laid.board.pieces_on(joined)]
    if recalled:
        canvas.stamp(view.sprites.drawn(markers.ring, 22 * _UNIT), small.at(recalled.cell, CENTRE))
        pieces.append(recalled)
    for piece in pieces:
        figure = view.sprites.figure(piece.figure, players[piece.seat].colour, 9 * _UNIT)
        canvas.stamp(figure, small.at(piece.cell, CENTRE))


def _draw_header(canvas: Canvas, laid: Laid, player: Player, labels: Labels, spot: int) -> None:
    rotation, rotations = laid.placement.rotation, _rotations(laid)
    distinct = laid.rotated_tile.rotations
    degrees = rotation % (90 * len(distinct))
    turning = labels.only_rotation(degrees)
    if len(rotations) > 1:
        turning = labels.rotation_of(degrees, rotations.index(degrees) + 1, len(rotations))
    in_hand = labels.meeples_in_hand(laid.in_hand("meeple"))
    size, room = 14.0 * _UNIT, 268.0 * _UNIT  # for these two together
    size *= canvas.sprites.lettering.scale_to_fit(room, (turning, size), (in_hand, size))
    y = _HEADER / 2
    canvas.fill(Box(0, 0, canvas.box.width, _HEADER), PANEL)
    canvas.paste(canvas.sprites.meeple_on(PANEL, player.colour, 17 * _UNIT), (18 * _UNIT, y))
    canvas.fitted_text((35 * _UNIT, y), labels.spot(spot), 17 * _UNIT, CREAM, room=76 * _UNIT)
    room -= canvas.fitted_text((116 * _UNIT, y), turning, size, MUTED, room=0.7 * room)
    canvas.fitted_text((392 * _UNIT, y), in_hand, size, MUTED, "rm", room=room)
