"""Why a vote is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who


def explain_vote_refusal(tr: Locale, refusal: refusals.VoteRefusal) -> str:
    match refusal:
        case refusals.NoPauses():
            return "This game is played without pauses."
        case refusals.NoTakebacks():
            return "This game is played without takebacks."
        case refusals.AlreadyPaused():
            return "The game is paused already. Any player can resume it with `/carcassonne vote`."
        case refusals.NotStopped():
            return "That game is running already."
        case refusals.SkipWhilePaused():
            return "The game is paused. Resume it before you vote to skip anyone."
        case refusals.NotOverdue(current):
            return f"{who(tr, current)} is not overdue yet. `/carcassonne timer` shows the clock."
        case refusals.NotOverdueEnough(current):
            return (
                "A seat can be opened once its player is 72 hours overdue, and"
                f" {who(tr, current)} is not."
                " `/carcassonne timer` shows the clock."
            )
        case refusals.NothingToTakeBack():
            return "There is no move that can be taken back."
        case refusals.TakebackWithoutEveryone():
            return "A takeback needs everyone, and one player's seat is open."
        case refusals.NotAVoter():
            return "You have no vote on this. If it is about you, make your move and it is off."
        case refusals.VoteClosed():
            return "That vote is closed. `/carcassonne vote` calls a new one."
        case _:
            assert_never(refusal)
