"""The requests that deliver one outbox row.

None of them may be cancelled while the bot runs on: discord.py would never release its lock if
the request were sleeping through a global rate limit.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Final, Literal

import discord

from carcassonne_bot.chat.core.message_builder import MessageBuilder
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.model.ids import ChannelId, MessageId, UserId
from carcassonne_bot.model.outbox import OutboxRow
from carcassonne_bot.text.locale import Locale

LONGEST_ARCHIVE_MINUTES: Final = 10080

_HAS_A_THREAD = 160004
_MESSAGE_GONE = (10003, 10008)
_NOT_NOW = (50083, 30046)  # its thread is archived, or too many old messages have been edited


class ChannelSender:
    def __init__(
        self,
        tr: Locale,
        client: discord.Client,
        builder: MessageBuilder,
        row: OutboxRow,
    ) -> None:
        self.with_pictures = True
        self.tr = tr  # the language of the row's game, or else of its server
        self.with_names = True  # False once Discord has objected to the message
        self.left_outdated = False  # what it sent shows older words, and could not be edited
        self._client = client
        self._builder = builder
        self._row = row

    async def send(self, screen: Screen) -> discord.Message:
        # Never from the cache, which forgets archived threads.
        channel = self._client.get_partial_messageable(self._row.channel_id)
        return await self._send(self.tr, channel, screen)

    async def send_direct(
        self, tr: Locale, user_id: UserId, screen: Screen
    ) -> discord.Message | None:
        """None if the person does not take direct messages."""
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            return await self._send(tr, channel, screen)
        except discord.DiscordServerError:
            raise
        except discord.HTTPException:
            return None

    async def edit(
        self, channel_id: ChannelId, message_id: MessageId, screen: Screen, *, redraw: bool = False
    ) -> Literal["edited", "gone", "not_now"]:
        """Its text and controls. It keeps its picture, unless that is to be redrawn."""
        if not (redraw and self.with_pictures):
            screen = replace(screen, pictures=())
        content, files, view, mentions = await self._builder.message(
            self.tr, screen, self._row.guild_id
        )
        attachments = files if redraw else discord.utils.MISSING
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(
                content=content, attachments=attachments, view=view, allowed_mentions=mentions
            )
        except discord.HTTPException as error:
            if error.code in _MESSAGE_GONE:
                return "gone"
            if error.code in _NOT_NOW:
                return "not_now"
            raise
        return "edited"

    async def pin(self, message_id: MessageId) -> None:
        await self._message(message_id).pin()

    async def delete(self, message_id: MessageId) -> None:
        with suppress(discord.NotFound):
            await self._message(message_id).delete()

    async def open_thread(self, message_id: MessageId, name: str) -> discord.Thread:
        """On a message. If it has one already, that is returned."""
        try:
            return await self._message(message_id).create_thread(
                name=name, auto_archive_duration=LONGEST_ARCHIVE_MINUTES
            )
        except discord.HTTPException as error:
            if error.code == _HAS_A_THREAD and (
                thread := await self.fetch_thread(ChannelId(message_id))
            ):
                return thread
            raise

    async def fetch_thread(self, thread_id: ChannelId | None = None) -> discord.Thread | None:
        """As it is now; by default the row's channel. None if that is not a thread."""
        channel = await self._client.fetch_channel(thread_id or self._row.channel_id)
        return channel if isinstance(channel, discord.Thread) else None

    async def rename(self, thread: discord.Thread, name: str) -> discord.Thread:
        """Discord renames only an open thread, so an archived one is opened for a moment."""
        was_archived = thread.archived
        renamed = await thread.edit(name=name, archived=False)
        if was_archived:
            await renamed.edit(archived=True)
        return renamed

    def _message(self, message_id: MessageId) -> discord.PartialMessage:
        row = self._row
        channel = self._client.get_partial_messageable(row.channel_id, guild_id=row.guild_id)
        return channel.get_partial_message(message_id)

    async def _send(
        self, tr: Locale, target: discord.abc.Messageable, screen: Screen
    ) -> discord.Message:
        if not self.with_pictures:
            screen = replace(screen, pictures=())
        content, files, view, mentions = await self._builder.message(tr, screen, self._row.guild_id)
        message = await target.send(
            content,
            files=files,
            view=view,
            allowed_mentions=mentions,
            nonce=self._row.nonce,
            silent=not screen.pings,
        )
        # To a repeated nonce, Discord answers with the first attempt, whose words may be outdated.
        if not _shows(message, content, view):
            outcome = await self.edit(ChannelId(message.channel.id), MessageId(message.id), screen)
            self.left_outdated = outcome != "edited"
        return message


def _shows(message: discord.Message, content: str, view: discord.ui.View) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    shown = [getattr(control, "custom_id", None) for row in rows for control in row.children]
    wanted = [getattr(control, "custom_id", None) for control in view.children]
    return message.content.strip() == content.strip() and shown == wanted
