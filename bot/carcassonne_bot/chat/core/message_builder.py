"""Turning a `Screen` into what discord.py sends. Pictures are drawn in threads."""

from __future__ import annotations

import asyncio
import io
import logging
import threading
from typing import NamedTuple

import discord

from carcassonne_bot.chat.core import problems
from carcassonne_bot.chat.core.pacing import ServerSlots
from carcassonne_bot.chat.core.screen import LONGEST_TEXT, Screen, lines, pages
from carcassonne_bot.model.ids import GuildId
from carcassonne_bot.text.locale import Locale
from carcassonne_bot.text.picture_labels import picture_labels
from carcassonne_renderer import Renderer

log = logging.getLogger(__name__)

_AT_ONCE = 2  # more would only add memory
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
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._render_slots = asyncio.Semaphore(_AT_ONCE)
        self._of_servers = ServerSlots(_AT_ONCE)
        self._slow_render_slot = asyncio.Semaphore(1)
        self._stop_warming = threading.Event()

    def start_warming(self) -> None:
        threading.Thread(target=self._renderer.warm, args=[self._stop_warming], daemon=True).start()

    def stop_warming(self) -> None:
        self._stop_warming.set()

    async def message(self, tr: Locale, screen: Screen, guild_id: GuildId | None = None) -> Message:
        """If a picture cannot be drawn, the message goes without it."""
        text = screen.text
        renderer = self._renderer.with_labels(picture_labels(tr))
        files: list[discord.File] = [
            _Upload(io.BytesIO(content), name) for name, content in screen.downloads
        ]
        for filename, alt, draw, slow in screen.pictures:
            try:
                if slow:
                    async with self._slow_render_slot:
                        image = await asyncio.to_thread(draw, renderer)
                else:
                    async with self._of_servers.of(guild_id), self._render_slots:
                        image = await asyncio.to_thread(draw, renderer)
            except Exception:
                log.exception("Could not draw %s.", filename)
                text = lines(text, tr(problems.NO_PICTURE), alt)
            else:
                alt = alt[:_LONGEST_ALT]
                files.append(_Upload(io.BytesIO(image), filename, description=alt))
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
