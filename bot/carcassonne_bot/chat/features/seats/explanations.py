"""Why a seat is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.text.locale import Locale


def explain_seat_refusal(tr: Locale, refusal: refusals.SeatRefusal) -> str:
    match refusal:
        case refusals.NoOpenSeat():
            return (
                "This game has started and has no open seat. You can watch it with"
                " `/carcassonne board`, or begin your own with `/carcassonne start thread:True`."
            )
        case refusals.SeatNotOpen():
            return "That seat is no longer open."
        case refusals.SeatAlreadyOpen():
            return "That seat is open already. Anyone can take it with `/carcassonne join`."
        case refusals.PlayedHereBefore():
            return "You have had another seat in this game, so you cannot take this one."
        case refusals.NoSuchPlayer():
            return "That person has no seat in this game."
        case _:
            assert_never(refusal)
