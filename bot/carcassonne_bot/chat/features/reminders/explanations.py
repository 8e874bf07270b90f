"""Why a nudge or a snooze is refused, and what to do."""

from typing import assert_never

from carcassonne_bot.model import refusals
from carcassonne_bot.model.clock import Stop
from carcassonne_bot.text.formatting import relative
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.names import who

_STOPS: dict[Stop, str] = {
    "paused": "the game is paused",
    "parked": "the game is parked",
    "away": "they are away",
    "quiet": "these are their quiet hours",
    "locked_out": "they cannot view this channel",
    "held": "I cannot post in this channel",
    "unannounced": "their turn is only just being posted",
}


def explain_reminder_refusal(tr: Locale, refusal: refusals.ReminderRefusal) -> str:
    match refusal:
        case refusals.NudgeOwnTurn():
            return "It is your own turn. Choose a spot, or use `/carcassonne move`."
        case refusals.NobodyToNudge():
            return "No person is holding the game up just now."
        case refusals.NudgeWhileStopped(current, stop):
            return f"I won't nudge {who(tr, current)}: {_STOPS[stop]}."
        case refusals.NudgeTooSoon(current, at):
            return f"{who(tr, current)} has been reminded. You can nudge them {relative(at)}."
        case refusals.NotYourReminder(current):
            return f"Only {who(tr, current)} can snooze this reminder."
        case _:
            assert_never(refusal)
