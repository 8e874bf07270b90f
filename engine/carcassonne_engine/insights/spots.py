"""What the drawn tile would do to claimed features, on each square where it fits."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Literal, NamedTuple, get_args

from carcassonne_data import Kind
from carcassonne_engine.geometry import Cell
from carcassonne_engine.insights.effects import completed_cities
from carcassonne_engine.memo import remembered
from carcassonne_engine.position import Laid, Position

Touch = Literal["closes", "joins", "extends"]
_Effect = tuple[Touch, Kind, tuple[int, ...]]  # and the holders


class SpotFact(NamedTuple):
    """Something that laying the tile does, before any figure is put down or taken back.

    `closes`: it completes a feature, which pays each of the holders.
    `joins`: it makes one feature of several that are claimed.
    `extends`: it adds to a feature that stays open. Nearly every tile adds to some farm, so a
    farm counts only if it gains a completed city.
    """

    what: Touch
    kind: Kind
    holders: tuple[int, ...]  # the seats with the majority; for `joins`, on any of the parts
    points: int  # for `closes`: what all such features pay each holder
    rotations: tuple[int, ...]  # in which it is true


@remembered
def spot_facts(position: Position, cell: Cell) -> tuple[SpotFact, ...]:
    """In a fixed order, which says nothing of a move's worth: by `what`, the mover's own first."""
    rotations: defaultdict[tuple[_Effect, int], list[int]] = defaultdict(list)
    for placement in position.placements:
        if placement.cell == cell:
            for effect, points in _effects(position.lay(placement)).items():
                rotations[effect, points].append(placement.rotation)
    facts = [
        SpotFact(*effect, points, tuple(turned)) for (effect, points), turned in rotations.items()
    ]
    order = get_args(Touch)
    facts.sort(key=lambda f: (order.index(f.what), position.seat not in f.holders))
    return tuple(facts)


def claimed_spots(position: Position) -> dict[Cell, tuple[int, ...]]:
    """The squares that have `spot_facts`, each with the seats that those name."""
    cells = dict.fromkeys(placement.cell for placement in position.placements)
    return {
        cell: tuple(sorted({seat for fact in facts for seat in fact.holders}))
        for cell in cells
        if (facts := spot_facts(position, cell))
    }


def _effects(laid: Laid) -> Counter[_Effect]:
    """Each effect of the tile, with the points that it pays."""
    before, board = laid.position, laid.board
    monastic = before.board.monastic_features_around(laid.placement.cell)
    effects: Counter[_Effect] = Counter()
    for feature_id in dict.fromkeys([*laid.features, *monastic]):
        if feature_id not in board.pieces:
            continue
        feature = board.features[feature_id]
        parts = [part for part in before.board.pieces if board.root(part) == feature_id]
        holders = tuple(sorted({seat for part in parts for seat in before.majority_on(part)}))
        if not holders:  # a pig that its farmer has left
            continue
        if len(parts) > 1:
            effects["joins", feature.kind, holders] = 0
        if feature.kind != "field" and feature.complete:
            paid = [
                award for award in laid.resolve(None).turn.awards if award.feature == feature_id
            ]
            winners = tuple(sorted(award.seat for award in paid))
            effects["closes", feature.kind, winners] += paid[0].points
        elif len(parts) == 1 and (
            feature.kind != "field"
            or completed_cities(board, feature_id) > completed_cities(before.board, parts[0])
        ):
            effects["extends", feature.kind, holders] = 0
    return effects
