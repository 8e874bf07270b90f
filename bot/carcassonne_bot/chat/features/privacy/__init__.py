"""A person's own data."""

from carcassonne_bot.chat.core.feature import Feature, on
from carcassonne_bot.chat.features.privacy import commands, screens

__all__ = ["FEATURE"]

FEATURE = Feature(
    commands=[commands.overview],
    handlers=[
        on(screens.ExportData, commands.export, aside=True),
        on(screens.EraseData, commands.erase),
    ],
)
