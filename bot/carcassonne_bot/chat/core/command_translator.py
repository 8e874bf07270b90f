"""The descriptions and choices of commands in another language. Their names stay English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from carcassonne_bot.text.formatting import shortened
from carcassonne_bot.text.locale import Locale

_LONGEST = 100
_TRANSLATED = (
    Location.group_description,
    Location.command_description,
    Location.parameter_description,
    Location.choice_name,
)


class CommandTranslator(app_commands.Translator):
    def __init__(self, tr: Locale) -> None:
        self._tr = tr

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED or locale.value.split("-")[0] != self._tr.language:
            return None
        text = self._tr(string.message)
        # Discord would refuse every command for one text that is too long.
        return None if text == string.message else shortened(text, _LONGEST)
