"""Channels that Discord hides from the bot. They arrive flagged, with false permissions.

discord.py drops the flags of a text channel, so they are read from the raw events.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord

_HIDDEN_FLAG = 1 << 17


class HiddenChannels:
    def __init__(self, client: discord.Client) -> None:
        self._ids: set[int] = set()
        parsers = client._connection.parsers
        for event in ("GUILD_CREATE", "CHANNEL_CREATE", "CHANNEL_UPDATE"):
            parsers[event] = partial(self._read_flags, parsers[event])

    def __contains__(self, channel_id: int) -> bool:
        return channel_id in self._ids

    def _read_flags(self, parse: Callable[[Any], None], payload: Any) -> None:
        for channel in payload.get("channels", [payload]):
            if (channel.get("flags") or 0) & _HIDDEN_FLAG:
                self._ids.add(int(channel["id"]))
            else:
                self._ids.discard(int(channel["id"]))
        parse(payload)
