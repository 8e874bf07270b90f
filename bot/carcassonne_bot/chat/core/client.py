"""The connection to Discord, and the events that matter to games."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from carcassonne_bot.chat.core import problems, router
from carcassonne_bot.chat.core.access_probe import AccessProbe
from carcassonne_bot.chat.core.access_watcher import AccessWatcher
from carcassonne_bot.chat.core.feature import Handler
from carcassonne_bot.chat.core.needless_work import skip_needless_work
from carcassonne_bot.chat.core.pacing import pacer
from carcassonne_bot.chat.core.request import NETWORK_ERRORS, Request, Services
from carcassonne_bot.chat.core.screen import Screen
from carcassonne_bot.games import channels
from carcassonne_bot.games.club import card, finder
from carcassonne_bot.games.seasons import season_cards
from carcassonne_bot.model.ids import ChannelId, GuildId, MessageId

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 4
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["ChatClient"]):
    async def interaction_check(self, interaction: discord.Interaction[ChatClient], /) -> bool:
        self.client.note_answering()
        return True

    async def on_error(
        self, interaction: discord.Interaction[ChatClient], error: app_commands.AppCommandError, /
    ) -> None:
        """Discord may know a command, or pass it a value, that this version does not."""
        request = Request(interaction)

        async def apologise() -> Screen:
            unresolved = getattr(error, "type", None) is discord.AppCommandOptionType.channel
            problem = problems.UNKNOWN_CHANNEL if unresolved else problems.UNKNOWN_COMMAND
            return Screen(request.tr(problem))

        if isinstance(error, app_commands.CommandInvokeError):
            await super().on_error(interaction, error)
        else:  # routine, and its text can hold a name
            log.info("A command could not be read (%s).", type(error).__name__)
        is_command = interaction.type is discord.InteractionType.application_command
        if is_command and not interaction.response.is_done():
            await request.answer("new", apologise)


class ChatClient(discord.AutoShardedClient):
    def __init__(
        self,
        services: Services,
        commands: Iterable[app_commands.Group | app_commands.ContextMenu],
        handlers: Mapping[str, Handler],
    ) -> None:
        super().__init__(
            # Neither is privileged. Message events tell of a deleted board; their text is withheld.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=pacer(),
        )
        skip_needless_work(self)
        self.services = services
        self.probe = AccessProbe(self)
        self._watcher = AccessWatcher(services.manager, self.probe)
        self.tree = Tree(self)
        for command in commands:
            self.tree.add_command(command)
        self._controls = handlers
        self._shards_down: set[int] = set()
        self._has_been_ready = False
        self._answering: set[asyncio.Task[Any]] = set()

    def note_answering(self) -> None:
        """The present task answers someone, and `finish_answers` waits for it."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def finish_answers(self) -> None:
        if self._answering:
            await asyncio.wait(self._answering, timeout=_SECONDS_TO_FINISH)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED:
            self.note_answering()
            await router.route(interaction, self._controls)

    async def on_ready(self) -> None:
        log.info("Connected to Discord, in %d servers.", len(self.guilds))
        self._note_connection()
        if not self._has_been_ready:
            self._has_been_ready = True
            # A server in an outage is among `guilds`, marked unavailable: that is no removal.
            await self._catch_up({GuildId(guild.id) for guild in self.guilds})

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self._note_connection()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        self._note_connection()

    async def on_shard_ready(self, shard_id: int) -> None:
        await self.on_shard_resumed(shard_id)
        if self._has_been_ready:
            # A new session misses events, and the cache keeps servers that removed the bot.
            with suppress(discord.HTTPException, *NETWORK_ERRORS):
                await self._catch_up(
                    {GuildId(guild.id) async for guild in self.fetch_guilds(limit=None)}
                )

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await channels.guild_joined(self.services.manager, GuildId(guild.id))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # discord.py takes a join for this if Discord marks it as available.
        if self.is_ready():
            await self.on_guild_join(guild)
            await self._watcher.review(GuildId(guild.id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await channels.guild_removed(self.services.manager, GuildId(guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(GuildId(channel.guild.id), ChannelId(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(GuildId(event.guild_id), ChannelId(event.thread_id))

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages_deleted(ChannelId(event.channel_id), [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages_deleted(ChannelId(event.channel_id), event.message_ids)

    # Any of these may take away, or give back, what a game needs.

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._watcher.review(GuildId(guild.id))

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        metadata = event.data["thread_metadata"]
        await self._watcher.thread_changed(
            GuildId(event.guild_id),
            ChannelId(event.thread_id),
            locked=bool(metadata.get("locked")),
            archived=metadata["archived"],
        )

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._watcher.thread_changed(
            GuildId(thread.guild.id), ChannelId(thread.id), locked=thread.locked
        )

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        await self._watcher.channel_changed(before, after)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        await self._watcher.role_changed(after, before.permissions ^ after.permissions)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._watcher.review(GuildId(role.guild.id), players=True)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Without the members intent, only the bot's own."""
        if before.roles != after.roles:
            await self._watcher.review(GuildId(after.guild.id))

    async def _channel_deleted(self, guild_id: GuildId, channel_id: ChannelId) -> None:
        await channels.channel_deleted(self.services.manager, guild_id, channel_id)
        await card.channel_deleted(self.services.manager, guild_id, channel_id)
        guild = self.get_guild(guild_id)
        tell_in = ChannelId(guild.system_channel.id) if guild and guild.system_channel else None
        await finder.channel_deleted(self.services.manager, guild_id, channel_id, tell_in)

    async def _messages_deleted(self, channel_id: ChannelId, message_ids: Iterable[int]) -> None:
        ids = set(map(MessageId, message_ids))
        await channels.messages_deleted(self.services.manager, channel_id, ids)
        await card.messages_deleted(self.services.manager, channel_id, ids)
        await season_cards.messages_deleted(self.services.manager, ids)

    async def _catch_up(self, guild_ids: set[GuildId]) -> None:
        await channels.reconcile_guilds(self.services.manager, guild_ids)
        for place in await card.channels_in_use(self.services.manager):
            guild = self.get_guild(place.guild_id)
            if guild and not guild.unavailable and guild.get_channel(place.channel_id) is None:
                await self._channel_deleted(place.guild_id, place.channel_id)
        await season_cards.review(self.services.manager)
        await self._watcher.review()

    def _note_connection(self) -> None:
        manager = self.services.manager
        manager.uptime.online = self.is_ready() and not self._shards_down
        if not manager.uptime.online:
            manager.uptime.note_trouble(manager.uptime.now())
        manager.heartbeat.ring()
