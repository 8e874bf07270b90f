"""House rules, and rules of older editions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from carcassonne_engine.board import Board, Feature
from carcassonne_engine.geometry import Cell
from carcassonne_engine.moves import Action, RecallFarmer
from carcassonne_engine.refusals import IllegalMove, JoinsRivalCities
from carcassonne_engine.rulesets.ruleset import Recall, RuleSet
from carcassonne_engine.scoring import Terms, at_rate
from carcassonne_engine.shapes import Shape

if TYPE_CHECKING:
    from carcassonne_engine.position import Laid


def _price_small_city(feature: Feature, terms: Terms) -> Terms:
    if feature.kind == "city" and feature.complete and feature.size == 2:
        return at_rate(terms, 1, "two_tile_city")
    return terms


def _veto_joining_rivals(board: Board, shape: Shape, cell: Cell) -> IllegalMove | None:
    if shape.tile.edges.count("city") < 2:
        return None
    after = board.with_tile(shape, cell)
    for feature_id in after.features_on(cell):
        seats = after.seats_on(feature_id)
        if len(seats) > 1 and after.features[feature_id].kind == "city":
            return JoinsRivalCities(seats)
    return None


def _offer_farmers(laid: Laid) -> list[RecallFarmer]:
    return [
        RecallFarmer(piece.cell)
        for feature_id, pieces in laid.board.pieces.items()
        if laid.board.features[feature_id].kind == "field"
        for piece in pieces
        if piece.seat == laid.position.seat and piece.is_follower
    ]


def _recall_farmer(laid: Laid, action: Action) -> Recall | None:
    if not isinstance(action, RecallFarmer):
        return None
    farmer = next(piece for piece in laid.board.all_pieces() if piece.cell == action.cell)
    field = laid.board.feature_under(farmer)
    own = tuple(piece for piece in laid.board.pieces[field] if piece.seat == farmer.seat)
    # A pig cannot stay in a field without a farmer of its colour.
    was_last = sum(piece.is_follower for piece in own) == 1
    return Recall(field, own if was_last else (farmer,))


SMALL_CITY = RuleSet(prices=(_price_small_city,))
NO_JOINING = RuleSet(vetoes=(_veto_joining_rivals,))
FARMER_RECALL = RuleSet(offers=(_offer_farmers,), recalls=(_recall_farmer,))
