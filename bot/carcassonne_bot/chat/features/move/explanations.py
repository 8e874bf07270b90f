"""Why a move or a plan is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.model.seat import Seat
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who


def _not_your_turn(tr: Locale, current: Seat, plans: bool) -> str:
    meanwhile = " Meanwhile, `/carcassonne plan` shows your next tile." if plans else ""
    return f"It is not your turn: {who(tr, current)} is up.{meanwhile}"


def explain_move_refusal(tr: Locale, refusal: refusals.MoveRefusal) -> str:
    match refusal:
        case refusals.NotYourTurn(current, plans):
            return _not_your_turn(tr, current, plans)
        case refusals.NoPlans():
            return "This game is played without planning ahead."
        case refusals.PlanOnOwnTurn():
            return "It is your turn now. Choose a spot, or use `/carcassonne move`."
        case refusals.NoTileToPlan():
            return "No tile is left for you, unless a builder changes the order."
        case _:
            assert_never(refusal)
