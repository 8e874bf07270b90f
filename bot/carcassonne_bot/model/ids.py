"""Ids of different things are different types, so that one cannot be passed for another."""

from typing import NewType

GuildId = NewType("GuildId", int)  # Discord's word for a server is "guild"
ChannelId = NewType("ChannelId", int)  # of a channel or a thread
UserId = NewType("UserId", int)
MessageId = NewType("MessageId", int)
GameId = NewType("GameId", str)
ResultId = NewType("ResultId", str)  # a game played here gives its result its own id

NOBODY = UserId(0)  # where an id is needed and there is no person
NO_GAME = GameId("")
