"""Which feature words each kind of refusal."""

from typing import assert_never

from carcassonne_bot.chat.core.problems import explain_game_refusal
from carcassonne_bot.chat.features.lobby import explain_lobby_refusal
from carcassonne_bot.chat.features.move import explain_move_refusal
from carcassonne_bot.chat.features.reminders import explain_reminder_refusal
from carcassonne_bot.chat.features.results import explain_result_refusal
from carcassonne_bot.chat.features.seats import explain_seat_refusal
from carcassonne_bot.chat.features.settings import explain_settings_refusal
from carcassonne_bot.chat.features.votes import explain_vote_refusal
from carcassonne_bot.model import refusals


def explain(refusal: refusals.Refusal) -> str:
    if isinstance(refusal, refusals.GameRefusal):
        return explain_game_refusal(refusal)
    if isinstance(refusal, refusals.LobbyRefusal):
        return explain_lobby_refusal(refusal)
    if isinstance(refusal, refusals.MoveRefusal):
        return explain_move_refusal(refusal)
    if isinstance(refusal, refusals.SeatRefusal):
        return explain_seat_refusal(refusal)
    if isinstance(refusal, refusals.ReminderRefusal):
        return explain_reminder_refusal(refusal)
    if isinstance(refusal, refusals.SettingsRefusal):
        return explain_settings_refusal(refusal)
    if isinstance(refusal, refusals.VoteRefusal):
        return explain_vote_refusal(refusal)
    if isinstance(refusal, refusals.ResultRefusal):
        return explain_result_refusal(refusal)
    assert_never(refusal)
