"""Where a game is played, and what can keep the bot from posting there."""

from __future__ import annotations

from typing import Literal, NamedTuple

from carcassonne_bot.model.ids import ChannelId, GameId, GuildId, MessageId


class GameLocation(NamedTuple):
    game_id: GameId
    place: Place
    hold: Hold | None


# Why the bot cannot post in a game's channel, which stops its clock.
Hold = Literal[
    "forbidden",  # it lacks a permission
    "locked",  # the thread is locked
    "gone",  # the channel is deleted, or the server has removed the bot
    "unreachable",  # Discord is failing, or the server is unavailable
    "rejected",  # a bug: the message cannot be made, or Discord finds it malformed
    "frozen",  # the game does not replay as stored
]


class Place(NamedTuple):
    """A channel or thread."""

    guild_id: GuildId
    channel_id: ChannelId
    parent_id: ChannelId | None = None  # of a thread
    private: bool = False


class MessageLink(NamedTuple):
    place: Place
    message_id: MessageId | None  # None leads to the channel
