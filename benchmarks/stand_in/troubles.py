"""Spells of trouble at Discord. Unlike a mishap, each lasts, however often the bot tries."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, assert_never

from benchmarks.stand_in import payloads
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.world import Outage, Thread

# The gateway says nothing of an "untold" one, so the bot learns of it only from a 403.
Trouble = Literal[
    "locked",
    "locked_untold",
    "forbidden",
    "forbidden_untold",
    "unavailable",
    "5xx",
    "502",
    "cloudflare_429",
    "global_429",
]


async def suffer(discord: StandIn, trouble: Trouble, thread: Thread, seconds: float) -> None:
    """It falls on this thread, on its server or on everything, and is over on return."""
    match trouble:
        case "locked" | "locked_untold":
            spell = locked(discord, thread, told=trouble == "locked")
        case "forbidden" | "forbidden_untold":
            spell = forbidden(discord, thread.guild_id, told=trouble == "forbidden")
        case "unavailable":
            spell = unavailable(discord, thread.guild_id)
        case "5xx" | "502" | "cloudflare_429":
            spell = outage(discord, trouble)
        case "global_429":
            spell = _rate_limited(discord, seconds)
        case _:
            assert_never(trouble)
    with spell:
        await asyncio.sleep(seconds)


@contextmanager
def locked(discord: StandIn, thread: Thread, *, told: bool) -> Iterator[None]:
    def set_locked(locked: bool) -> None:
        thread.locked = locked
        if told:
            discord.gateway.dispatch("THREAD_UPDATE", payloads.thread(thread))

    thread.shut_at.append(time.monotonic())
    set_locked(True)
    try:
        yield
    finally:
        set_locked(False)


@contextmanager
def forbidden(discord: StandIn, guild_id: int, *, told: bool) -> Iterator[None]:
    """The bot may not post in the server's threads. It can still edit what it has posted."""

    def tell(forbidden: bool) -> None:
        if told:
            channel = payloads.channel(guild_id, forbidden=forbidden)
            discord.gateway.dispatch("CHANNEL_UPDATE", channel)

    for thread in discord.world.threads.values():
        if thread.guild_id == guild_id:
            thread.shut_at.append(time.monotonic())
    discord.world.forbidding.add(guild_id)
    tell(True)
    try:
        yield
    finally:
        discord.world.forbidding.remove(guild_id)
        tell(False)


@contextmanager
def unavailable(discord: StandIn, guild_id: int) -> Iterator[None]:
    discord.world.unavailable.add(guild_id)
    discord.gateway.dispatch("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    try:
        yield
    finally:
        discord.world.unavailable.remove(guild_id)
        threads = [t for t in discord.world.threads.values() if t.guild_id == guild_id]
        discord.gateway.describe_guild(guild_id, threads)


@contextmanager
def outage(discord: StandIn, kind: Outage) -> Iterator[None]:
    """Every request about a game fails, while the gateway stays open."""
    discord.world.outage = kind
    try:
        yield
    finally:
        discord.world.outage = None


@contextmanager
def _rate_limited(discord: StandIn, seconds: float) -> Iterator[None]:
    discord.limits.block(seconds)
    yield
