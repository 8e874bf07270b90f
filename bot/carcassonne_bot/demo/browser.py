"""The real bot in a browser, on a simulated Discord with two seats."""

from __future__ import annotations

import asyncio
import random
import signal
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from simcord.actors import MemberActor

from carcassonne_bot.demo.simulation import SEATS, Simulation
from carcassonne_bot.demo.window import Window
from carcassonne_bot.games import channels, moderation
from carcassonne_bot.model.durations import HOUR
from carcassonne_bot.model.ids import ChannelId

_SKIP = 12 * HOUR  # as the page's button says: half of the default timer, so a reminder is due


async def serve(*, seed: int | None, port: int | None, open_browser: bool) -> None:
    """Until Ctrl+C. Raises `OSError` if the port cannot be used."""
    async with opened(seed=seed, port=port) as window:
        loop = asyncio.get_running_loop()
        for stop in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
                loop.add_signal_handler(stop, window.stop)
        print(
            f"The demo is at {window.url}",
            'Press "Play the computer", or type /carcassonne there to see every command.',
            "Nothing reaches Discord, and nothing is kept. Ctrl+C ends it.",
            sep="\n",
            flush=True,
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, window.url)
        await window.run_clock()


@asynccontextmanager
async def opened(*, seed: int | None, port: int | None = None) -> AsyncIterator[Window]:
    """The page, served on loopback. Time stands still until its clock is run."""
    with TemporaryDirectory(prefix="carcassonne-demo-") as scratch:
        async with Simulation.running(Path(scratch, "demo.db"), rng=random.Random(seed)) as sim:
            people = await _seat_moderators(sim)
            shortcuts = {
                "computer": partial(_start_game, sim, people[:1], computer="normal"),
                "both": partial(_start_game, sim, people),
                "lobby": partial(_open_lobby, sim, people[0]),
                "skip": partial(sim.wait, _SKIP),
            }
            async with Window.opened(sim, people, shortcuts, port) as window:
                yield window


async def _seat_moderators(sim: Simulation) -> list[MemberActor]:
    backend = sim.env.backend
    backend.bot_user.name = "Carcassonne"
    backend.users[backend.guilds[sim.guild.id].owner_id].name = "Server owner"
    role = sim.guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
    people = [sim.guild.add_member(sim.env.create_user(name), roles=[role]) for name in SEATS]
    await sim.env.settle()
    return people


async def _open_lobby(sim: Simulation, host: MemberActor, **options: str) -> None:
    """End the channel's game first, if it has one."""
    if game_id := await channels.active_game(sim.bot.manager, ChannelId(sim.channel.id)):
        await moderation.end_game(sim.bot.manager, game_id)
        await sim.env.settle()
    await sim.command(host, "start", None, **options)


async def _start_game(sim: Simulation, people: Sequence[MemberActor], **options: str) -> None:
    host, *guests = people
    await _open_lobby(sim, host, **options)
    card = sim.messages()[-1]
    for guest in guests:
        await sim.press(guest, card, "Join")
    await sim.press(host, card, "Start")
