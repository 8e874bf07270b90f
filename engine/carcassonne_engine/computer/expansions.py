"""What the expansions' figures and goods are worth. These numbers are set by judgement."""

from __future__ import annotations

from collections.abc import Iterator
from math import exp, sqrt

from carcassonne_engine.board import Piece
from carcassonne_engine.computer.prospects import EvaluationContext, Forecast, Prospect
from carcassonne_engine.moves import Figure
from carcassonne_engine.position import Outcome
from carcassonne_engine.rulesets.traders_builders import MOST_GOODS_POINTS

# Points for a figure in hand. The big meeple counts as a meeple too.
VALUE_IN_HAND: dict[Figure, float] = {"big_meeple": 2.5, "abbot": 3.5, "builder": 3.0, "pig": 3.5}
FADING_TURNS = 18  # over a player's last so many turns, those values fall to nothing
ABBOT_SHARE_ON_BOARD = 0.6  # of his value in hand, since he can be recalled
EXTRA_TURN_VALUE = 4.0  # points
BUILDER_TURNS = 2  # the most that a builder is expected to earn on one feature
GOODS_A_TURN = 0.15  # of one kind, won by anyone, for each turn that a player has left


def worth_off_board(outcome: Outcome, context: EvaluationContext) -> Iterator[tuple[int, float]]:
    """Seats, and the worth of their figures in hand, their goods and a turn just earned."""
    for figure, by_seat in outcome.supply.items():
        if figure in VALUE_IN_HAND:
            worth = _in_hand(figure, context)
            yield from [(seat, worth) for seat, count in enumerate(by_seat) if count]
    turn = outcome.turn
    for kind, before in outcome.laid.position.goods.items():
        held = list(before)
        held[turn.seat] += turn.goods.count(kind)
        # The fewer goods are still to be won, the safer a lead is.
        uncertainty = 0.1 + 0.6 * sqrt(GOODS_A_TURN * context.turns_left)
        claims = [exp(count / uncertainty) for count in held]
        share = MOST_GOODS_POINTS / sum(claims)
        yield from [(seat, share * claim) for seat, claim in enumerate(claims)]
    if outcome.moves_again:
        yield turn.seat, EXTRA_TURN_VALUE


def worth_on_board(
    piece: Piece, prospect: Prospect, forecast: Forecast, context: EvaluationContext
) -> float:
    """How much more a figure on an unfinished feature is worth than an ordinary meeple."""
    in_hand = _in_hand(piece.figure, context)
    if piece.figure == "abbot":
        # An abbot ties up no meeple, so undo the tuned correction that charges for one.
        return in_hand * max(ABBOT_SHARE_ON_BOARD, forecast.soon) + forecast.points - forecast.worth
    worth = in_hand * (forecast.soon + forecast.ever) / 2
    if piece.figure == "builder":
        draws = min(context.draws["waiting"], 4)
        extensions = sum(context.odds.chance(fitting, draws) for fitting, _ in prospect.gaps)
        worth += EXTRA_TURN_VALUE * BUILDER_TURNS * extensions / (1 + extensions)
    return worth


def _in_hand(figure: Figure, context: EvaluationContext) -> float:
    return VALUE_IN_HAND[figure] * min(1, context.turns_left / FADING_TURNS)
