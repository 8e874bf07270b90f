"""A player's statistics, and the leaderboard."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.stats import commands, screens

__all__ = ["FEATURE"]

FEATURE = Feature(
    commands=[commands.show_stats, commands.show_leaderboard],
    handlers=[
        on(screens.ShowLeaderboard, commands.turn_page),
        on(screens.ShareStats, commands.share_stats, aside=True),
        on(screens.ShareLeaderboard, commands.share_leaderboard, aside=True),
    ],
)
