"""A beginner: builds and finishes their own features, and never thinks about anyone else's."""

from __future__ import annotations

import random

from carcassonne_engine.moves import Deploy, Move, RecallAbbot
from carcassonne_engine.position import Outcome, Position

NOISE = 2.0  # points by which a placement may be liked for no reason
SCORED_NOW_BONUS = 0.5  # the extra joy of a point scored now
LAST_MEEPLE_VALUE, SPARE_MEEPLE_VALUE = 2.5, 0.9  # points that a meeple must earn to leave the hand
FARMING_TURNS = 10  # a farmer never comes back, so farms wait for the last turns
ABBOT_RECALL_POINTS = 7  # points that are enough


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
    position, action = outcome.laid.position, outcome.turn.move.action
    if isinstance(action, Deploy):
        is_farming = outcome.board.features[outcome.laid.features[action.segment]].kind == "field"
        return is_farming and position.tiles_left > FARMING_TURNS * position.players
    if isinstance(action, RecallAbbot):
        recalled = (award.points for award in outcome.turn.awards if award.cause == "recalled")
        return sum(recalled) < ABBOT_RECALL_POINTS
    return False


def _value(outcome: Outcome) -> float:
    position, turn = outcome.laid.position, outcome.turn
    seat = turn.seat
    value: float = outcome.next_position(()).totals()[seat]
    value += SCORED_NOW_BONUS * (turn.scores[seat] - position.scores[seat])
    if position.tiles_left >= position.players:  # there is another turn to keep a meeple for
        meeples = outcome.supply["meeple"][seat]
        value += LAST_MEEPLE_VALUE + SPARE_MEEPLE_VALUE * (meeples - 1) if meeples else 0
    builds = isinstance(turn.move.action, Deploy) and turn.move.action.figure == "builder"
    return value + builds + outcome.moves_again
