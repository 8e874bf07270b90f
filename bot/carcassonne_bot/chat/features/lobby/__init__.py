"""Opening a game: the lobby, its invitations, and its rules and pace."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.lobby import buttons, commands, setup_panel
from carcassonne_bot.chat.features.lobby.buttons import PlayComputer, Rematch
from carcassonne_bot.chat.features.lobby.explanations import explain_lobby_refusal
from carcassonne_bot.chat.features.lobby.options import (
    CLOCK_HELP,
    COLOURS,
    PRESET_HELP,
    PRESETS,
    TIMER_HELP,
    chosen_setup,
    colour_of,
    suggest_clock,
    suggest_timer,
)
from carcassonne_bot.chat.features.lobby.posting import post_card, post_invitation
from carcassonne_bot.chat.features.lobby.screens import (
    joined,
    lobby_card,
    replaced_card,
    standing_invitation,
)
from carcassonne_bot.chat.features.lobby.setup_panel import setup_screen
from carcassonne_bot.chat.features.lobby.threads import rename_thread

__all__ = [
    "CLOCK_HELP",
    "COLOURS",
    "FEATURE",
    "PRESETS",
    "PRESET_HELP",
    "TIMER_HELP",
    "PlayComputer",
    "Rematch",
    "chosen_setup",
    "colour_of",
    "explain_lobby_refusal",
    "joined",
    "lobby_card",
    "post_card",
    "post_invitation",
    "rename_thread",
    "replaced_card",
    "setup_screen",
    "standing_invitation",
    "suggest_clock",
    "suggest_timer",
]

FEATURE = Feature(
    commands=[commands.start],
    handlers=[
        on(buttons.Join, commands.press_join, aside=True),
        on(buttons.LeaveLobby, commands.press_leave, aside=True),
        on(buttons.Start, commands.press_start, aside=True),
        on(buttons.ChooseColour, commands.choose_colour, aside=True),
        on(buttons.InviteGuests, commands.choose_guests, aside=True),
        on(buttons.ChooseComputer, commands.choose_computer, aside=True),
        on(buttons.SetFriendly, commands.press_friendly, aside=True),
        on(buttons.PlayComputer, commands.play_computer),
        on(buttons.Rematch, commands.press_rematch),
        on(buttons.OpenSetup, setup_panel.open_panel),
        on(buttons.ChangeSetup, setup_panel.change),
    ],
)
