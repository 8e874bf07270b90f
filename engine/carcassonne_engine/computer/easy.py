"""The easy level: it builds and finishes its own features, and ignores everyone else's."""

from __future__ import annotations

import random
from typing import assert_never

from carcassonne_engine.moves import Deploy, Move, RecallAbbot, RecallFarmer
from carcassonne_engine.position import Outcome, Position

NOISE = 2.0  # the most points that are added at random to a placement's value
SCORED_NOW_BONUS = 0.5  # added for each point that is scored at once
LAST_MEEPLE_VALUE, SPARE_MEEPLE_VALUE = 2.5, 0.9  # points that a meeple must earn to leave the hand
BUILDER_BONUS = 1  # for placing the builder, and for each turn that it earns
FARMING_TURNS = 10  # a farmer never comes back, so farms wait for the last turns
ABBOT_RECALL_POINTS = 7  # the abbot is recalled for no fewer points


def easy_move(position: Position, rng: random.Random) -> Move:
    values: dict[Move, float] = {}
    for placement in position.placements:
        laid, noise = position.lay(placement), rng.uniform(0, NOISE)
        for action in (None, *laid.options):
            outcome = laid.resolve(action)
            if not _is_premature(outcome):
                values[outcome.turn.move] = _value(outcome) + noise
    return max(values, key=values.__getitem__)


def _is_premature(outcome: Outcome) -> bool:
    """Whether it farms too early, or recalls the abbot for too little."""
    position, action = outcome.laid.position, outcome.turn.move.action
    match action:
        case Deploy(_, segment):
            is_farming = outcome.laid.feature_of(segment).kind == "field"
            return is_farming and position.tiles_left > FARMING_TURNS * position.players
        case RecallAbbot():
            recalled = (award.points for award in outcome.turn.awards if award.cause == "recalled")
            return sum(recalled) < ABBOT_RECALL_POINTS
        case RecallFarmer() | None:
            return False
        case _:
            assert_never(action)


def _value(outcome: Outcome) -> float:
    position, turn = outcome.laid.position, outcome.turn
    seat = turn.seat
    value: float = outcome.next_position(()).totals()[seat]
    value += SCORED_NOW_BONUS * (turn.scores[seat] - position.scores[seat])
    if position.tiles_left >= position.players:  # there is another turn to keep a meeple for
        meeples = outcome.supply["meeple"][seat]
        if meeples:
            value += LAST_MEEPLE_VALUE + SPARE_MEEPLE_VALUE * (meeples - 1)
    if isinstance(turn.move.action, Deploy) and turn.move.action.figure == "builder":
        value += BUILDER_BONUS
    if outcome.moves_again:
        value += BUILDER_BONUS
    return value
