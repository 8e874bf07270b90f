"""Where a game is played, and what can keep the bot from posting there."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Whereabouts(NamedTuple):
    game_id: str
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

    guild_id: int
    channel_id: int
    parent_id: int | None = None  # of a thread
    private: bool = False
