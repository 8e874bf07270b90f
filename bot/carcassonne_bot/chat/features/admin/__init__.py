"""What moderators do to a server's games."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.admin import commands, screens
from carcassonne_bot.chat.features.admin.screens import moderator_news

__all__ = ["FEATURE", "moderator_news"]

FEATURE = Feature(
    admin_commands=[commands.set_defaults, commands.end, commands.open_seat, commands.move],
    handlers=[on(screens.EndGame, commands.confirm_end)],
)
