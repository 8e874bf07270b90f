"""One move deep: every move of a position, with what it is worth."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import exp
from operator import mul
from typing import NamedTuple

from carcassonne_engine.computer.evaluation import evaluate
from carcassonne_engine.computer.open_features import (
    Fields,
    fields_after,
    find_fields,
    find_prospects,
    prospects_after,
)
from carcassonne_engine.computer.prospects import EvaluationContext
from carcassonne_engine.moves import Action, Deploy, Move
from carcassonne_engine.position import Laid, Outcome, Position

RIVAL_SPREAD = 25  # points behind the best rival at which another matters 1/e as much


class RankedMove(NamedTuple):
    lead: float  # of the player who moves
    values: Sequence[float]  # by seat
    outcome: Outcome
    fields: Fields

    @property
    def move(self) -> Move:
        return self.outcome.turn.move


def fields_of(position: Position) -> Fields:
    return find_fields(position.board) if position.rules.farmers else {}


def rank(position: Position, context: EvaluationContext, fields: Fields) -> list[RankedMove]:
    """The moves that are worth a look, best first. Ties keep the order of the placements."""
    weight_by_seat = seat_weights(position, position.seat)
    prospects = find_prospects(position.board, context)
    options = []
    for placement in position.placements:
        laid = position.lay(placement)
        new_prospects = prospects_after(laid, prospects, context)
        new_fields = fields_after(laid, fields) if position.rules.farmers else fields
        for action in _actions(laid, new_fields):
            outcome = laid.resolve(action)
            values = evaluate(outcome, context, new_prospects, new_fields)
            options.append(RankedMove(lead(values, weight_by_seat), values, outcome, new_fields))
    return sorted(options, key=lambda option: -option.lead)


def seat_weights(position: Position, seat: int) -> list[float]:
    """What a point for each seat is worth to this one. The rivals in front matter most."""
    seats, scores = range(position.players), position.scores
    rivals = [other for other in seats if other != seat and not position.has_left(other)]
    best = max(scores[rival] for rival in rivals)
    threats = {rival: exp((scores[rival] - best) / RIVAL_SPREAD) for rival in rivals}
    all_threats = sum(threats.values())
    return [1 if other == seat else -threats.get(other, 0) / all_threats for other in seats]


def lead(values: Sequence[float], weight_by_seat: Sequence[float]) -> float:
    total: float = sum(map(mul, values, weight_by_seat))
    return total


def _actions(laid: Laid, fields: Fields) -> Iterator[Action | None]:
    """No action, then each distinct one, except a farmer with no city or other farm nearby."""
    yield None
    tried = set()
    for action in laid.options:
        if isinstance(action, Deploy):
            feature_id = laid.features[action.segment]
            if (action.figure, feature_id) in tried:
                continue
            tried.add((action.figure, feature_id))
            field = fields.get(feature_id)
            if field and not field.finished and not field.unfinished:
                farms = [fields[other] for other in laid.board.pieces if other in fields]
                if all(field.frontier.isdisjoint(farm.frontier) for farm in farms):
                    continue
        yield action
