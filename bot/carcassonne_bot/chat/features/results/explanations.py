"""Why a result is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.text.locale import Locale


def explain_result_refusal(tr: Locale, refusal: refusals.ResultRefusal) -> str:
    match refusal:
        case refusals.ListedTwice():
            return "Someone is listed twice. Give each player once, with their final total."
        case refusals.TooManyUnconfirmed(most):
            return (
                f"{most} results of yours wait to be confirmed, which is the most. Have one"
                " confirmed"
                " first, or withdraw it with **Dispute**."
            )
        case refusals.OwnResult():
            return "You recorded this result, so another of its players must confirm it."
        case refusals.NotListed():
            return "Only the players of that game can confirm or dispute its result."
        case refusals.UnknownResult():
            return "I can't find that result here. Choose one from the list as you type."
        case _:
            assert_never(refusal)
