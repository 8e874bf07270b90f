"""Who holds which field, and which cities pay for it."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from carcassonne_data import Colour
from carcassonne_engine import Award, Board, FeatureId, Position, neighbours
from carcassonne_renderer import numbering
from carcassonne_renderer.art import markers
from carcassonne_renderer.art.curves import CENTRE, Point
from carcassonne_renderer.art.hatching import SLANTS
from carcassonne_renderer.canvas import Box, Canvas
from carcassonne_renderer.labels import Labels
from carcassonne_renderer.pictures.layout import BoardLayout, lay_out_board
from carcassonne_renderer.pictures.panel import Panel
from carcassonne_renderer.pictures.tags import tag_marks, tag_points
from carcassonne_renderer.pictures.view import View
from carcassonne_renderer.players import Player
from carcassonne_renderer.sprites import Sprites

_PARTS_AT_ONCE = 8  # the shading of a whole field would take megabytes


def farms(
    sprites: Sprites,
    position: Position,
    players: Sequence[Player],
    labels: Labels,
    totals: bool,
    marked: bool,
) -> Canvas:
    board = position.board
    awards = _farm_awards(position) if totals else []
    panel = farm_panel(position, players, labels, totals=totals)
    layout = lay_out_board(sprites, panel, all_colours=True)
    view = layout.view
    fields = [field for field in board.occupied_features if board.feature(field).kind == "field"]
    view.draw_tiles()
    for field, slant in _slants(board, fields).items():
        _shade(view, field, tuple(players[s].colour for s in position.majority_on(field)), slant)
    with view.canvas.stamps_together():
        for city in sorted({city for award in awards for city in award.cities}):
            size, middle = view.size * 3 // 8 + 1, _middle(view, city)
            view.canvas.stamp(sprites.drawn(markers.tick, size), middle)
            view.keep_clear.append(Box.around(middle, size, size))
        view.draw_pieces([piece for field in fields for piece in board.pieces_on(field)], players)
    if marked:
        marks = numbering.marks(position)
        tag_marks(layout, {field: marks[field] for field in fields})
    _tag_awards(layout, awards, players)
    return view.canvas


def _shade(view: View, field: FeatureId, owners: tuple[Colour, ...], slant: int) -> None:
    parts = view.board.segments_of(field)
    for start in range(0, len(parts), _PARTS_AT_ONCE):
        with view.canvas.stamps_together():
            for cell, segment in parts[start : start + _PARTS_AT_ONCE]:
                shading = view.sprites.held_field(
                    view.face(cell), segment, owners, slant, view.size
                )
                view.canvas.stamp(shading, view.at(cell, CENTRE))


def _slants(board: Board, fields: Sequence[FeatureId]) -> Mapping[FeatureId, int]:
    """A direction for the stripes of each field, unlike those of the fields nearest to it."""
    cells = {field: set(board.cells_of(field)) for field in fields}
    chosen: dict[FeatureId, int] = {}
    for field in sorted(fields, key=lambda field: -len(cells[field])):
        around = {beside for cell in cells[field] for beside in neighbours(cell)}
        clashes = [0] * SLANTS
        for other, slant in chosen.items():
            clashes[slant] += 100 * len(cells[field] & cells[other]) + len(around & cells[other])
        chosen[field] = clashes.index(min(clashes))
    return chosen


def _farm_awards(position: Position) -> list[Award]:
    return [award for award in position.final_awards() if award.kind == "field"]


def farm_panel(
    position: Position, players: Sequence[Player], labels: Labels, *, totals: bool
) -> Panel:
    rules, blanks = position.rules, [""] * len(players)
    if not rules.farmers:
        return Panel(position, players, labels, labels.no_farmers, "", blanks)
    if not totals:
        return Panel(position, players, labels, labels.farms_title_without_points, "", blanks)
    awards = _farm_awards(position)
    by_seat = [sum(a.points for a in awards if a.seat == seat) for seat in range(len(players))]
    points = [f"+{total}" for total in by_seat]
    note = "" if position.over else labels.if_ended_now
    title = labels.farms_title(rules.farm_scoring, rules.farm_city_points)
    return Panel(position, players, labels, title, note, points)


def _tag_awards(layout: BoardLayout, awards: Sequence[Award], players: Sequence[Player]) -> None:
    """Points go beside a farmer who wins them or, in the first edition, by the city that pays."""
    view = layout.view
    by_feature: defaultdict[FeatureId, list[Award]] = defaultdict(list)
    for award in awards:
        if award.feature is not None and award.points:
            by_feature[award.feature].append(award)
    for feature, shares in by_feature.items():
        if view.board.feature(feature).kind == "city":
            near = _middle(view, feature)
        else:
            pieces = view.board.pieces_on(feature)
            farmer = next(p for p in pieces if p.seat == shares[0].seat and p.is_follower)
            near = view.site(farmer.cell, farmer.segment)
        tag_points(layout, near, shares, players)


def _middle(view: View, city: FeatureId) -> Point:
    sites = [view.site(cell, segment) for cell, segment in view.board.segments_of(city)]
    mean = sum(x for x, _ in sites) / len(sites), sum(y for _, y in sites) / len(sites)
    return mean if len(sites) == 2 else min(sites, key=lambda site: math.dist(site, mean))
