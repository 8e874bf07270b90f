"""A person's settings and holidays."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.settings import commands, screens
from carcassonne_bot.chat.features.settings.explanations import explain_settings_refusal
from carcassonne_bot.chat.features.settings.screens import away_notice

__all__ = ["FEATURE", "away_notice", "explain_settings_refusal"]

FEATURE = Feature(
    commands=[commands.change_settings, commands.go_away],
    handlers=[on(screens.ComeBack, commands.come_back)],
)
