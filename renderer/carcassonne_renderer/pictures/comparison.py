"""The move that was played beside a better one, each above a map of where it is."""

from collections.abc import Sequence

from carcassonne_engine import Move, Outcome, Position
from carcassonne_renderer.art.colours import BACKGROUND, CREAM, DARK, GRASS, PANEL, SCORED, WHITE
from carcassonne_renderer.canvas import PHONE_WIDTH, Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.minimap import Minimap
from carcassonne_renderer.pictures.view import Extent, View
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import BOARD_TILE, Sprites

_UNIT = 3
_GAP = 6 * _UNIT
_WIDTH = (PHONE_WIDTH * _UNIT - _GAP) // 2  # of one move
_HEADER, _SCENE, _MAP = 30 * _UNIT, 230 * _UNIT, 90 * _UNIT
_NEAR = 2  # squares; two moves that are no further apart are shown in the same view


def comparison(
    sprites: Sprites,
    position: Position,
    players: Sequence[Player],
    labels: Labels,
    played: Move,
    better: Move,
) -> Canvas:
    canvas = Canvas(sprites, PHONE_WIDTH * _UNIT, _HEADER + _SCENE + _MAP, PANEL)
    cells = [played.placement.cell, better.placement.cell]
    both, whole = Extent.of(cells), Extent.of([*position.board.cells, *cells])
    share_view = 1 < max(both.columns, both.rows) <= _NEAR + 1
    for left, move, label, ink in (
        (0, played, labels.move_played, SCORED),
        (_WIDTH + _GAP, better, labels.move_better, GRASS),
    ):
        outcome = position.lay(move.placement).resolve(move.action)
        shown = both if share_view else _surroundings(outcome)
        canvas.paste(_scene(sprites, outcome, players, shown).bitmap(), (left, _HEADER))
        _draw_header(canvas, Box(left, 0, _WIDTH, _HEADER), outcome, players, label, ink)
        _draw_map(canvas, Box(left, _HEADER + _SCENE, _WIDTH, _MAP), outcome, whole)
    return canvas


def _surroundings(outcome: Outcome) -> Extent:
    """The tiles near the new one, so that a move at the board's edge shows more than the table."""
    x, y = outcome.laid.placement.cell
    cells = outcome.board.cells
    return Extent.of(c for c in cells if abs(c[0] - x) <= _NEAR and abs(c[1] - y) <= _NEAR)


def _scene(sprites: Sprites, outcome: Outcome, players: Sequence[Player], shown: Extent) -> Canvas:
    """The figures of what has just been completed are still there."""
    board, new = outcome.board, outcome.laid.placement.cell
    canvas = Canvas(sprites, _WIDTH, _SCENE, BACKGROUND)
    gardens = outcome.laid.position.rules.abbot
    view = View(canvas, board, BOARD_TILE, shown, canvas.box.centre, gardens)
    view.draw_tiles()
    frame = view.square(new).grown(3 * _UNIT)
    canvas.rounded_box(frame, 3 * _UNIT, WHITE, DARK, _UNIT)
    canvas.paste(sprites.tile(view.face(new), BOARD_TILE), view.at(new))
    scoring = [p for p in outcome.turn.returned if board.feature(board.feature_under(p)).complete]
    view.draw_pieces([*board.all_pieces(), *scoring], players)
    return canvas


def _draw_header(
    canvas: Canvas, box: Box, outcome: Outcome, players: Sequence[Player], label: str, ink: str
) -> None:
    """With the points that the move scores at once for its player."""
    seat, y = outcome.turn.seat, box.centre[1]
    points = outcome.turn.scores[seat] - outcome.laid.position.scores[seat]
    canvas.fill(box, PANEL)
    meeple = canvas.sprites.figure("meeple", players[seat].colour, 17 * _UNIT)
    canvas.stamp(meeple, (box.left + 16 * _UNIT, y))
    canvas.fitted_text((box.left + 32 * _UNIT, y), label, 17 * _UNIT, ink, room=120 * _UNIT)
    if points:
        canvas.text((box.right - 6 * _UNIT, y), f"+{points}", 16 * _UNIT, CREAM, "rm")


def _draw_map(canvas: Canvas, area: Box, outcome: Outcome, whole: Extent) -> None:
    minimap = Minimap(whole, _UNIT, area.width / _UNIT - 8, area.height / _UNIT - 8)
    box = Box.around(area.centre, minimap.width, minimap.height)
    small = minimap.draw(canvas, box, outcome.board, gardens=outcome.laid.position.rules.abbot)
    here = small.square(outcome.laid.placement.cell).grown(1.5 * _UNIT)
    canvas.rounded_box(here, _UNIT, WHITE, DARK, 0.6 * _UNIT)
