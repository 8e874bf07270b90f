"""The log: one line for each event, on standard error, and never a secret."""

from __future__ import annotations

import logging
import re
import time

import discord

from carcassonne_bot.chat.core.request import NETWORK_ERRORS

# The address of an answer to an interaction holds a token of its own.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class RedactingFormatter(logging.Formatter):
    """Hides tokens, which aiohttp's errors can quote along with the request that failed."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = re.sub(rf"(?<!\w){re.escape(self._token)}(?!\w)", "[token]", text)
        return _INTERACTION_TOKEN.sub(r"\1[token]", text)


def set_up(level: int, token: str = "") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    # Below WARNING, discord.py logs whole payloads and aiosqlite every value it stores.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("carcassonne_bot").setLevel(level)
    logging.getLogger("discord.shard").addFilter(_shorten_disconnection)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _shorten_disconnection(record: logging.LogRecord) -> bool:
    """A lost connection is routine, and its traceback tells a host nothing."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, (*NETWORK_ERRORS, discord.ConnectionClosed)):
        record.msg, record.args = "%s (%s)", (record.getMessage(), str(error) or "no answer")
        record.exc_info = None
    return True
