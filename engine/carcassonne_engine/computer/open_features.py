"""The parts of a board that are still in play, kept up to date one tile at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from carcassonne_engine.board import Board, FeatureId
from carcassonne_engine.computer.prospects import EvaluationContext, Prospect
from carcassonne_engine.geometry import Cell, neighbours
from carcassonne_engine.position import Laid
from carcassonne_engine.shapes import MONASTIC


class FieldSummary(NamedTuple):
    frontier: frozenset[Cell]  # the empty squares through which it can grow
    finished: frozenset[FeatureId]  # cities beside it
    unfinished: frozenset[FeatureId]
    claim_value: float  # roughly, what the next farmer there would be worth, if one can get in


Fields = dict[FeatureId, FieldSummary]
Prospects = dict[FeatureId, Prospect]


def find_prospects(board: Board, context: EvaluationContext) -> Prospects:
    return {
        feature_id: context.prospect(board, feature)
        for feature_id, feature in board.features.items()
        if feature.gaps
        and feature.kind != "river"
        and (feature.kind not in MONASTIC or feature_id in board.pieces)
    }


def prospects_after(laid: Laid, before: Prospects, context: EvaluationContext) -> Prospects:
    board, cell = laid.board, laid.placement.cell
    near, features_before = {cell, *neighbours(cell)}, laid.position.board.features
    changed = [f for f in before if not near.isdisjoint(features_before[f].gaps)]
    prospects = before.copy()
    for feature_id in {*changed, *laid.features}:
        feature = board.features.get(feature_id)
        if feature and feature.gaps and feature.kind != "river":
            prospects[feature_id] = context.prospect(board, feature)
        else:
            prospects.pop(feature_id, None)
    return prospects


def find_fields(board: Board) -> Fields:
    """Every field that is farmed or can grow."""
    frontiers = _frontiers(board, {cell for gap in board.needs for cell in neighbours(gap)})
    farmed = [f for f in board.pieces if board.features[f].kind == "field"]
    return {f: _field(board, f, frozenset(frontiers[f])) for f in [*frontiers, *farmed]}


def fields_after(laid: Laid, before: Fields) -> Fields:
    board, cell = laid.board, laid.placement.cell
    features_before = laid.position.board.features
    frontiers = _frontiers(board, [cell])
    fields = before.copy()
    for field_id, field in before.items():
        if cell in field.frontier:
            frontiers[board.root(field_id)] |= field.frontier - {cell}
            del fields[field_id]
        else:
            for city in field.unfinished:
                if cell in features_before[city].gaps:
                    frontiers[field_id] |= field.frontier
    for field_id, frontier in frontiers.items():
        fields[field_id] = _field(board, field_id, frozenset(frontier))
    return fields


def _frontiers(board: Board, cells: Iterable[Cell]) -> defaultdict[FeatureId, set[Cell]]:
    """The empty squares that each field reaches from the tiles on these cells."""
    frontiers: defaultdict[FeatureId, set[Cell]] = defaultdict(set)
    tiles = board.tiles
    for cell in tiles.keys() & cells:
        shape, first, _ = tiles[cell]
        around = neighbours(cell)
        for node, part in enumerate(shape.parts, first):
            if part.kind == "field":
                frontier = frontiers[board.root(node)]
                for side, _ in part.exits:
                    if around[side] not in tiles:
                        frontier.add(around[side])
    return frontiers


def _field(board: Board, field_id: FeatureId, frontier: frozenset[Cell]) -> FieldSummary:
    features = board.features
    cities = frozenset(map(board.root, features[field_id].city_nodes))
    unfinished = frozenset([city for city in cities if features[city].gaps])
    claim_value = (len(cities) - len(unfinished) / 2) * len(frontier) / (len(frontier) + 1)
    return FieldSummary(frontier, cities - unfinished, unfinished, claim_value)
