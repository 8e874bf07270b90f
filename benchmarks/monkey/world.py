"""One server as Discord knows it: its people and channels, and who can do what where."""

import random
import re
from collections import deque

import discord
import pytest
from simcord.actors import MemberActor
from simcord.backend.access import channel_accessible
from simcord.backend.errors import BackendError
from simcord.backend.models import Channel, Message
from simcord.builders import ChannelHandle
from simcord.http import router

from benchmarks.monkey.bot import Simulation
from benchmarks.monkey.report import Report
from benchmarks.monkey.tables import Game, Tables

NAMES = ("Ada", "Bodil", "Cyrus", "Dagny", "Emeka")
# Only the name itself is looked for in messages; what follows it must do no harm there.
_DECORATIONS = ("", "", " **_||`", " @everyone", " <@&1> <#1>", " 😀名前", " {0} %s '")


class World:
    def __init__(self, sim: Simulation, tables: Tables, rng: random.Random, report: Report) -> None:
        self.sim, self.tables, self.rng, self.report = sim, tables, rng, report
        self.backend, self.guild = sim.env.backend, sim.guild
        self.offline = False  # the bot is stopped or disconnected, or the server is unavailable
        self.online_since = 0
        self.outage = False  # Discord answers 503, except to interactions
        self._failed_posts: dict[str, str] = {}  # by game, the nonce of its last post if it failed
        self.new_posts: list[Message] = []  # public ones, until the checks have seen them
        self.posted_for: dict[int, str] = {}  # by message, the game whose outbox it came from
        self.with_controls: deque[Message] = deque(maxlen=500)  # for people to press

        manage = discord.Permissions(manage_guild=True)
        self._moderators = self.guild.create_role("moderators", permissions=manage)
        self.everyone = [self.add_member(sim.env.create_user(name)) for name in NAMES]
        self.moderator = self.everyone[0]
        for name in ("second", "third"):
            self.guild.create_text_channel(name)

    @property
    def now(self) -> int:
        return int(self.sim.env.now().timestamp())

    def add_member(self, user) -> MemberActor:
        roles = [self._moderators] if user.name == NAMES[0] else []
        nick = user.name + self.rng.choice(_DECORATIONS)
        return self.guild.add_member(user, roles=roles, nick=nick)

    def members(self) -> list[MemberActor]:
        present = self.backend.guilds[self.guild.id].members
        return [person for person in self.everyone if person.id in present]

    def member(self, user_id: int | None) -> MemberActor | None:
        return next((person for person in self.members() if person.id == user_id), None)

    def players(self, game: Game) -> list[MemberActor]:
        seated = {seat.user_id for seat in game.seats if seat.state != "left"}
        return [person for person in self.members() if person.id in seated]

    def channels(self) -> list[Channel]:
        """With threads, and without direct messages."""
        return [channel for channel in self.backend.channels.values() if channel.guild_id]

    def handle(self, channel_id: int) -> ChannelHandle:
        return ChannelHandle(self.sim.env, self.guild, self.backend.channels[channel_id])

    def message(self, channel_id: int, message_id: int | None) -> Message | None:
        return self.backend.messages.get(channel_id, {}).get(message_id)

    def card(self, game: Game) -> Message | None:
        """The lobby card, or the newest board."""
        return self.message(game.channel_id, game.message_id)

    def can_view(self, user_id: int, channel_id: int) -> bool:
        return channel_accessible(self.backend, channel_id, user_id)

    def bot_may_post(self, channel_id: int) -> bool:
        bot_id = self.backend.bot_user.id
        if not self.can_view(bot_id, channel_id):
            return False
        channel = self.backend.channels[channel_id]
        if channel.guild_id is None:
            return True
        granted = discord.Permissions(
            self.backend.compute_permissions(self.guild.id, bot_id, channel_id)
        )
        if channel.is_thread:
            unlocked = not channel.thread_metadata.locked
            return unlocked and granted.send_messages_in_threads and granted.attach_files
        return granted.send_messages and granted.attach_files

    def bot_can_post(self, channel_id: int) -> bool:
        return not self.offline and not self.outage and self.bot_may_post(channel_id)

    def is_failing(self, game: Game) -> bool:
        """Its last post failed, and is not delivered yet."""
        nonce = self._failed_posts.get(game.id)
        return nonce is not None and self.tables.waiting_post(nonce) is not None

    def is_archived(self, channel_id: int) -> bool:
        channel = self.backend.channels[channel_id]
        return channel.is_thread and channel.thread_metadata.archived

    def watch_requests(self, patch: pytest.MonkeyPatch) -> None:
        """Stand between the bot and Discord, to fail its requests and to see what it posts."""
        dispatch = router.dispatch

        def watched(backend, method, path, **request):
            posting = method == "POST" and re.fullmatch(r"/channels/\d+/messages", path)
            post = self.tables.waiting_post(request["json"].get("nonce")) if posting else None
            try:
                if self.outage and not path.startswith(("/interactions", "/webhooks", "/appl")):
                    raise BackendError(503, 0, "Service Unavailable")
                answer = dispatch(backend, method, path, **request)
            except BackendError:
                if post:
                    self._failed_posts[post.game_id] = post.nonce
                raise
            if post:
                self._failed_posts.pop(post.game_id, None)
                self.posted_for[int(answer["id"])] = post.game_id
            if method in ("POST", "PATCH") and isinstance(answer, dict) and "content" in answer:
                self._saw(self.message(int(answer["channel_id"]), int(answer["id"])), method)
            return answer

        patch.setattr(router, "dispatch", watched)

    def _saw(self, message: Message | None, method: str) -> None:
        if message and message.components:
            self.with_controls.append(message)
        if message and method == "POST" and not message.is_ephemeral:
            self.new_posts.append(message)
