"""A player is about to forfeit when trouble comes, and it lasts until after their deadline.

Each storm has a bot, a database and a stand-in of its own, so they can all run at once.
"""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from benchmarks.stand_in import audit
from benchmarks.stand_in.players import Match, is_last_call, is_time_out
from benchmarks.stand_in.process import PATIENCE_SECONDS, report_tracebacks, running
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.troubles import Trouble, suffer
from benchmarks.stand_in.world import Message
from carcassonne_bot.model.setups import Setup

Storm = Trouble | Literal["killed"]
STORMS: tuple[Storm, ...] = (*get_args(Trouble), "killed")

# The last call comes halfway, so no other reminder tells the bot of the trouble.
MOVE_LIMIT = 60
SHORTEST_STORM = 35  # it must outlast the deadline
# Everyone has moved, or a forfeit would call the game off.
_GAME = Kind(Setup(move_limit=MOVE_LIMIT, on_timeout="forfeit"), 2, stages=slice(2, 4))


async def weather(database: Path, storm: Storm, seconds: int, plant: str | None) -> Counter[str]:
    """The forfeit must still come, but only after a new warning."""
    if storm == "502":  # it ends while discord.py is still retrying, so the bot sees no error
        seconds = SHORTEST_STORM
    rng = random.Random(0)
    discord = StandIn(rng)
    seeder = Seeder(discord.world, database, rng)
    (match,) = map(seeder.show, await seeder.seed([_GAME], 1))
    # The bot waits longer after each failure, so it may be slow to see that the storm is over.
    patience = 2 * seconds + PATIENCE_SECONDS
    async with discord.serving():
        async with running(discord, database, plant) as bot:
            await bot.connected()
            await bot.alive_for(_await_post(match, is_last_call, 2 * MOVE_LIMIT), None)
            await bot.idle()
            playable_since = time.monotonic() + seconds
            if storm != "killed":
                await bot.alive_for(suffer(discord, storm, match.thread, seconds), None)
                await bot.alive_for(_await_post(match, is_time_out, patience), None)
                await bot.idle()
        if storm == "killed":
            discord.gateway.interrupt("cut")
            await asyncio.sleep(seconds)
            async with running(discord, database, plant) as bot:
                await bot.alive_for(_await_post(match, is_time_out, patience), None)
                await bot.idle()
    if storm == "global_429":  # presses are answered all the same, so the first warning stands
        playable_since = 0
    stored = await audit.read_back(database, [match.game_id])
    found = audit.forfeit_faults(match, stored.games[match.game_id], playable_since)
    found["tracebacks_logged"] = report_tracebacks(database)
    found["databases_unsound"] = int(not stored.sound)
    return found


async def _await_post(match: Match, is_wanted: Callable[[Message], bool], seconds: int) -> None:
    """If it never comes, the audit says so."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not any(map(is_wanted, match.thread.posts)):
                match.thread.posted.clear()
                await match.thread.posted.wait()
