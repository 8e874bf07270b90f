"""Where a player's points came from, and what their figures stand to earn."""

from __future__ import annotations

from typing import NamedTuple

from carcassonne_data import Kind
from carcassonne_engine.board import Feature, FeatureId
from carcassonne_engine.geometry import Cell
from carcassonne_engine.insights.completion import cannot_be_completed
from carcassonne_engine.position import BySeat, Position
from carcassonne_engine.scoring import AWARD_KINDS, Award, AwardKind, Terms, strengths


class Holding(NamedTuple):
    """An unfinished feature or a field, seen by a player who has a figure on it."""

    feature: FeatureId
    kind: Kind
    cell: Cell  # of the player's first figure there
    strengths: BySeat
    awards: tuple[Award, ...]  # to this player if the game ended now; none when outnumbered
    if_completed: Terms  # for the majority, with one plain tile in each gap; none for a field
    gaps: tuple[Cell, ...]
    blocked: bool  # whether the tiles left, too few or of the wrong kinds, cannot complete it

    @property
    def points(self) -> int:
        return sum(award.points for award in self.awards)


def holdings(position: Position, seat: int) -> list[Holding]:
    """A seat's features, oldest figure first. Each award of the seat's belongs to one of them."""
    board = position.board
    unclaimed = [award for award in position.final_awards() if award.seat == seat]
    own = [piece for piece in board.all_pieces() if piece.seat == seat and piece.is_follower]
    found: dict[FeatureId, Holding] = {}
    for piece in sorted(own, key=lambda piece: board.tiles[piece.cell].first_node):
        feature_id = board.feature_under(piece)
        if feature_id in found:
            continue
        feature = board.features[feature_id]
        # A first-edition farm award names the city that pays, which several fields may touch.
        sources = {feature_id, *board.cities_beside(feature_id)}
        awards = tuple(a for a in unclaimed if a.kind == feature.kind and a.feature in sources)
        unclaimed = [award for award in unclaimed if award not in awards]
        found[feature_id] = Holding(
            feature=feature_id,
            kind=feature.kind,
            cell=piece.cell,
            strengths=strengths(board.pieces[feature_id], position.players),
            awards=awards,
            if_completed=_price_if_completed(position, feature),
            gaps=tuple(sorted(feature.gaps)),
            blocked=cannot_be_completed(position, feature_id),
        )
    return list(found.values())


def points_by_kind(position: Position, final: bool) -> list[dict[AwardKind, int]]:
    """Each seat's points so far; if `final`, with what the end of the game pays or would pay."""
    awards = [award for turn in position.turns for award in turn.awards]
    if final:
        awards += position.final_awards()
    points = [dict.fromkeys(AWARD_KINDS, 0) for _ in range(position.players)]
    for award in awards:
        points[award.seat][award.kind] += award.points
    return points


def _price_if_completed(position: Position, feature: Feature) -> Terms:
    if feature.kind == "field":
        return ()
    size = feature.size + len(feature.gaps)
    return position.rulebook.price_of(feature.kind, size, feature.marks, complete=True)
