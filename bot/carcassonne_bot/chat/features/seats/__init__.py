"""Taking a seat and giving it up."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.seats import commands, screens
from carcassonne_bot.chat.features.seats.screens import (
    AskToLeave,
    ChooseGameToLeave,
    explain_seat_refusal,
    open_seat_notice,
    post_open_seat,
    seat_news,
)

__all__ = [
    "FEATURE",
    "AskToLeave",
    "ChooseGameToLeave",
    "explain_seat_refusal",
    "open_seat_notice",
    "post_open_seat",
    "seat_news",
]

FEATURE = Feature(
    commands=[commands.join, commands.leave_game],
    handlers=[
        on(AskToLeave, commands.ask_to_leave),
        on(screens.LeaveGame, commands.press_leave),
        on(screens.ChooseGameToLeave, commands.choose_game_to_leave),
        on(screens.TakeSeat, commands.take_seat),
        on(screens.OfferToComputer, commands.offer_to_computer),
        on(screens.GiveToComputer, commands.give_to_computer),
    ],
    in_direct_messages=True,
)
