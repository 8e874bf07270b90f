"""The whole board: for a turn, for a look, and with its squares or farmers numbered."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from carcassonne_engine import Award, Cell, FeatureId, Position
from carcassonne_renderer import numbering
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.colours import CREAM, SCORED
from carcassonne_renderer.art.curves import CENTRE
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.layout import BoardLayout, lay_out_board
from carcassonne_renderer.pictures.panel import Panel
from carcassonne_renderer.pictures.tags import tag, tag_marks, tag_points
from carcassonne_renderer.pictures.view import View
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import Sprites

SeatsByCell = Mapping[Cell, Sequence[int]]


def whole_board(
    sprites: Sprites,
    panel: Panel,
    numbered: Sequence[Cell],
    dead: Collection[Cell],
    claimed: SeatsByCell | None = None,
) -> Canvas:
    panel = replace(panel, discards=panel.position.discarded)
    layout = lay_out_board(sprites, panel, [*numbered, *dead])
    draw_play(layout, panel.position, panel.players, numbered, dead, claimed)
    return layout.view.canvas


def own_farmers(sprites: Sprites, panel: Panel, chosen: Cell | None) -> Canvas:
    layout = lay_out_board(sprites, panel)
    view, cells = layout.view, numbering.farmers(panel.position)
    pieces = {piece.cell: piece for piece in view.board.all_pieces()}
    view.draw_tiles()
    if chosen in cells:
        ring = sprites.drawn(markers.ring, view.size)
        view.canvas.stamp(ring, view.site(chosen, pieces[chosen].segment))
    view.draw_pieces(pieces.values(), panel.players)
    for number, cell in enumerate(cells, 1):
        site = view.site(cell, pieces[cell].segment)
        tag(layout, site, str(number), fill=SCORED if cell == chosen else CREAM)
    return view.canvas


def marked_figures(sprites: Sprites, panel: Panel) -> Canvas:
    layout = lay_out_board(sprites, panel)
    view = layout.view
    view.draw_tiles()
    view.draw_pieces(view.board.all_pieces(), panel.players)
    tag_marks(layout, numbering.marks(panel.position))
    return view.canvas


def score_panel(
    position: Position,
    players: Sequence[Player],
    labels: Labels,
    title: str | None,
    *,
    final: bool = False,
    projected: bool = False,
) -> Panel:
    if not (final or position.over):
        left = position.tiles_left
        note = labels.tiles_left(left) if left else labels.last_tile
        scores = [str(score) for score in position.scores]
        return Panel(
            position,
            players,
            labels,
            title,
            note,
            scores,
            in_play=True,
            highlighted=[position.seat],
            projected=position.totals() if projected else (),
        )
    totals = position.totals()
    winners = position.winners(seat for seat, player in enumerate(players) if not player.left)
    values = [str(total) for total in totals]
    return Panel(
        position, players, labels, title or labels.final_scores, "", values, highlighted=winners
    )


def draw_play(
    layout: BoardLayout,
    position: Position,
    players: Sequence[Player],
    numbered: Sequence[Cell] = (),
    dead: Collection[Cell] = (),
    claimed: SeatsByCell | None = None,
) -> None:
    """Tiles, numbers and figures, with each player's last tile and what was just scored."""
    view, scored = layout.view, _just_scored(position)
    colours = {
        cell: tuple(players[seat].colour for seat in seats)
        for cell, seats in (claimed or {}).items()
        if seats
    }
    last_tiles = {
        t.seat: t.move.placement.cell for t in position.turns if not position.has_left(t.seat)
    }
    with view.canvas.stamps_together():
        view.draw_tiles()
        view.draw_numbers(numbered, dead, colours)
        for feature in scored:
            _draw_glow(view, feature)
        for seat, cell in last_tiles.items():
            brackets = view.sprites.drawn(markers.last_tile, players[seat].colour, view.size)
            view.canvas.stamp(brackets, view.at(cell, CENTRE))
        view.draw_pieces(view.board.all_pieces(), players)
    for feature, awards in scored.items():
        piece = next(
            p for p in position.turns[-1].returned if view.board.feature_under(p) == feature
        )
        if view.in_sight(piece.cell):
            tag_points(layout, view.site(piece.cell, piece.segment), awards, players, SCORED)


def _just_scored(position: Position) -> dict[FeatureId, list[Award]]:
    scored = defaultdict(list)
    for award in position.turns[-1].awards if position.turns else ():
        if award.feature is not None:
            scored[award.feature].append(award)
    return scored


def _draw_glow(view: View, feature: FeatureId) -> None:
    for cell, segment in view.board.segments_of(feature):
        glow = view.sprites.just_scored(view.face(cell), segment, view.size)
        view.canvas.stamp(glow, view.at(cell, CENTRE))
        view.keep_clear.append(Box.around(view.site(cell, segment), view.size / 3, view.size / 3))
