"""Turning a `Screen` into what discord.py sends."""

from __future__ import annotations

import io
import logging
from typing import NamedTuple

import discord

from carcassonne_bot.chat.core import problems
from carcassonne_bot.chat.core.painter import Painter
from carcassonne_bot.chat.core.screen import LONGEST_TEXT, Screen, lines, pages
from carcassonne_bot.model.ids import GuildId
from carcassonne_bot.text.locale import Locale

log = logging.getLogger(__name__)

_LONGEST_ALT = 1024


class Message(NamedTuple):
    """Good for one attempt only: discord.py uses its files up."""

    content: str
    files: list[discord.File]
    view: discord.ui.View
    allowed_mentions: discord.AllowedMentions


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the bytes in a cycle, where they would wait for the collector."""
        super().close()
        self.fp.close()


class MessageBuilder:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter

    async def message(self, tr: Locale, screen: Screen, guild_id: GuildId | None = None) -> Message:
        """If a picture cannot be drawn, the message goes without it."""
        text = screen.text
        files: list[discord.File] = [
            _Upload(io.BytesIO(content), name) for name, content in screen.downloads
        ]
        for picture in screen.pictures:
            try:
                image = await self._painter.draw(tr, picture, guild_id)
            except Exception:
                log.exception("Could not draw %s.", picture.filename)
                text = lines(text, tr(problems.NO_PICTURE), picture.alt)
            else:
                alt = picture.alt[:_LONGEST_ALT]
                files.append(_Upload(io.BytesIO(image), picture.filename, description=alt))
        pings = [discord.Object(user_id) for user_id in screen.pings]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=pings
        )
        return Message(_within_limit(text), files, _view(screen), mentions)


def _within_limit(text: str) -> str:
    """Screens are laid out to fit. If one does not, its first lines still go out."""
    first, *rest = pages(text.split("\n"), LONGEST_TEXT)
    if rest:
        log.warning("A message was too long and lost its last lines.")
    return first[:LONGEST_TEXT]


def _view(screen: Screen) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, screen.rows)):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # a stopped view is never stored; the router receives its presses
    return view
