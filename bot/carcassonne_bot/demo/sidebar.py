"""What Discord's sidebar shows a person: the channel, its threads, and their direct messages."""

from __future__ import annotations

from typing import TypedDict

from simcord.actors import MemberActor
from simcord.builders import ChannelHandle

from carcassonne_bot.demo.simulation import Simulation


class Entry(TypedDict):
    """As the page reads it. An id is text, since it is too long for a JavaScript number."""

    id: str
    name: str
    kind: str
    pings: int


class Sidebar:
    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._last_read: dict[tuple[int, int], int] = {}  # a message's id, by person and channel

    def channel(self, person: MemberActor, channel_id: object) -> ChannelHandle:
        """The main channel stands in for one that is gone, or is someone else's."""
        matching = (c for c in self._channels(person) if str(c.id) == str(channel_id))
        return next(matching, self._sim.channel)

    def mark_read(self, person: MemberActor, channel: ChannelHandle) -> None:
        if messages := self._sim.messages(channel):
            self._last_read[person.id, channel.id] = messages[-1].id

    def entries(self, person: MemberActor) -> list[Entry]:
        return [self._entry(person, channel) for channel in self._channels(person)]

    def _channels(self, person: MemberActor) -> list[ChannelHandle]:
        return [person.user.dm_channel, self._sim.channel, *self._sim.channel.threads]

    def _entry(self, person: MemberActor, channel: ChannelHandle) -> Entry:
        last_read = self._last_read.get((person.id, channel.id), 0)
        unread = [message for message in self._sim.messages(channel) if message.id > last_read]
        if channel.guild is None:
            return Entry(id=str(channel.id), name="Direct messages", kind="dm", pings=len(unread))
        kind = "channel" if channel.id == self._sim.channel.id else "thread"
        pings = sum(person.id in message.mention_user_ids for message in unread)
        return Entry(id=str(channel.id), name=channel.name or "", kind=kind, pings=pings)
