"""What happens to the bot and its players: time passes, and things break and are mended."""

from collections.abc import Awaitable

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType

from benchmarks.monkey.steps import Steps, label

MINUTE, HOUR, DAY = 60, 3600, 86400
_WAITS = (MINUTE, 5 * MINUTE, HOUR, HOUR, 6 * HOUR, 6 * HOUR, DAY, DAY, 3 * DAY)
_DOWNTIMES = (0, 5, 50, 10 * MINUTE, 2 * HOUR, 3 * DAY)
_PERMISSIONS = ("view_channel", "send_messages", "send_messages_in_threads", "attach_files")
_LONGEST_FAILURE = HOUR  # in one step: the bot keeps trying again, which is slow to simulate
_MOST_CHANNELS = 9


class Mishaps:
    def __init__(self, steps: Steps) -> None:
        self._step, self._world, self._rng = steps.step, steps.world, steps.rng
        self._sim, self._backend = self._world.sim, self._world.backend
        self.weights = {
            self.wait: 9,
            self.wait_for_deadline: 3,
            self.restart: 0.4,
            self.disconnect: 0.6,
            self.lose_server: 0.5,
            self.begin_outage: 0.6,
            self.deny_bot: 0.8,
            self.deny_player: 0.5,
            self.close_thread: 0.8,
            self.open_thread: 0.3,
            self.delete_message: 0.8,
            self.delete_channel: 0.3,
            self.remove_member: 0.2,
            self.mend: 4,
        }

    async def wait(self) -> None:
        longest = 20 * DAY if self._rng.random() < 0.015 else self._rng.choice(_WAITS)
        await self._wait(self._rng.randint(1, longest))

    async def wait_for_deadline(self) -> None:
        """Stop just before one, where a mishap matters most, or just after it."""
        if deadlines := [
            game.deadline for game in self._world.tables.games.values() if game.deadline
        ]:
            offset = self._rng.choice([-HOUR, -40, -10, -1, 0, 30])
            await self._wait(max(min(deadlines) + offset - self._world.now, 1))

    async def restart(self) -> None:
        seconds = self._rng.choice(_DOWNTIMES)
        async with self._step(f"the bot is stopped for {seconds} s"):
            self._world.outage = False  # or it could not log in
            await self._offline_during(self._sim.restart(seconds))

    async def disconnect(self) -> None:
        seconds = self._within_outage(self._rng.choice(_DOWNTIMES))
        async with self._step(f"the bot is disconnected for {seconds} s"):
            self._tell_bot("shard_disconnect")
            await self._offline_during(self._sim.wait(seconds))
            self._tell_bot("shard_resumed")

    async def lose_server(self) -> None:
        seconds, guild_id = (
            min(self._rng.choice(_DOWNTIMES), _LONGEST_FAILURE),
            self._world.guild.id,
        )
        async with self._step(f"the server is unavailable for {seconds} s"):
            self._backend.emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
            await self._offline_during(self._sim.wait(seconds))
            guild = serializers.guild_create_payload(self._backend, self._backend.guilds[guild_id])
            self._backend.emit("GUILD_CREATE", guild)

    async def begin_outage(self) -> None:
        async with self._step("Discord begins to answer 503"):
            self._world.outage = True

    async def deny_bot(self) -> None:
        await self._deny("the bot", self._backend.bot_user.id, self._rng.choice(_PERMISSIONS))

    async def deny_player(self) -> None:
        person = self._rng.choice(self._world.everyone[1:])
        await self._deny(person.name, person.id, self._rng.choice(_PERMISSIONS[:2]))

    async def close_thread(self) -> None:
        if threads := [channel for channel in self._world.channels() if channel.is_thread]:
            thread, locked = self._rng.choice(threads), self._rng.random() < 0.5
            async with self._step(f"{label(thread.id)} is {'locked' if locked else 'archived'}"):
                change = {"archived": True, "locked": locked}
                self._backend.edit_channel(thread.id, {}, thread_metadata=change)

    async def open_thread(self) -> None:
        """A private one, which not everyone is in."""
        parent, members = self._text_channel(), self._world.members()
        async with self._step(f"a private thread is opened in {label(parent.id)}"):
            thread = self._backend.create_thread(
                parent.id, "private", members[0].id, type=ChannelType.PRIVATE_THREAD
            )
            for user in (self._backend.bot_user, *members[:-1]):
                self._backend.add_thread_member(thread.id, user.id)

    async def delete_message(self) -> None:
        recent = list(self._world.with_controls)[-20:]
        public = [
            m for m in recent if not m.is_ephemeral and self._world.message(m.channel_id, m.id)
        ]
        if public:
            message = self._rng.choice(public)
            async with self._step(f"deleted in {label(message.channel_id)}: {message.content}"):
                self._backend.delete_message(message.channel_id, message.id)

    async def delete_channel(self) -> None:
        await self._delete(self._rng.choice(self._world.channels()))

    async def remove_member(self) -> None:
        if others := self._world.members()[1:]:
            person = self._rng.choice(others)
            async with self._step(f"{person.name} leaves the server"):
                self._world.guild.remove_member(person)

    async def mend(self) -> None:
        world = self._world
        async with self._step("Discord, permissions, threads and members are as they were"):
            world.outage = False
            for person in world.everyone:
                if not world.member(person.id):
                    world.add_member(person.user)
            for channel in world.channels():
                if channel.overwrites:
                    self._backend.edit_channel(channel.id, {}, overwrites=[])
                if world.is_archived(channel.id):
                    change = {"archived": False, "locked": False}
                    self._backend.edit_channel(channel.id, {}, thread_metadata=change)
        if len(world.channels()) > _MOST_CHANNELS:
            await self._delete(next(channel for channel in world.channels() if channel.is_thread))

    async def _wait(self, seconds: int) -> None:
        seconds = self._within_outage(seconds)
        async with self._step(f"{seconds} s pass"):
            await self._sim.wait(seconds)

    def _within_outage(self, seconds: int) -> int:
        return min(seconds, _LONGEST_FAILURE) if self._world.outage else seconds

    async def _offline_during(self, downtime: Awaitable[None]) -> None:
        self._world.offline = True
        await downtime
        self._world.offline, self._world.online_since = False, self._world.now

    def _tell_bot(self, event: str) -> None:
        # simcord waits only for the tasks that were begun in the bot's scope.
        with self._sim.env._bot_scope():
            self._sim.bot.dispatch(event, 0)

    async def _deny(self, name: str, user_id: int, permission: str) -> None:
        channel, denied = self._text_channel(), discord.Permissions(**{permission: True})
        async with self._step(f"{name} loses {permission} in {label(channel.id)}"):
            overwrite = Overwrite(user_id, OverwriteType.MEMBER, deny=denied.value)
            self._backend.set_overwrite(channel.id, overwrite)

    async def _delete(self, channel) -> None:
        async with self._step(f"{label(channel.id)} is deleted"):
            for thread in self._world.channels():
                if thread.parent_id == channel.id:  # Discord sends no event for these
                    del self._backend.channels[thread.id]
                    self._backend.messages.pop(thread.id, None)
                    self._backend.guilds[thread.guild_id].thread_ids.remove(thread.id)
            self._backend.delete_channel(channel.id)
            if not channel.is_thread:
                self._world.guild.create_text_channel("new")

    def _text_channel(self):
        return self._rng.choice([c for c in self._world.channels() if not c.is_thread])
