"""A friends' bot: 20 games at a time, some with a computer, for thousands of moves."""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.arguments import at_least
from benchmarks.shared import MissingReference
from benchmarks.stand_in.players import Match, Players
from benchmarks.stand_in.process import PATIENCE_SECONDS, BotProcess, report_tracebacks, running
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.servers import Server
from benchmarks.targets import TRUE, ZERO, or_less
from carcassonne_bot.games.workers.search import IDLE_SECONDS
from carcassonne_bot.model.setups import Setup

TARGETS = {
    "rss_mb": or_less(150),
    "rss_growth_mb": or_less(5),
    "idle_search_gone": TRUE,
    **dict.fromkeys(("failed_moves", "tracebacks_logged"), ZERO),
}

GAMES_AT_ONCE = 20
_NEW = slice(1)
_KINDS = [
    *(Kind(Setup(), people, stages=_NEW) for people in (2, 2, 3, 4)),
    Kind(Setup(), 1, computers=1, stages=_NEW, level="hard"),
]
_MOVES_AT_ONCE = 3  # friends are never all at it together
# Weeks of play take minutes here. Any faster, or in several games, a player would run out of
# their quota of pictures.
_SECONDS_A_MOVE = 0.2
_FEWEST_MOVES_IN_A_GAME = 35


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--moves", type=at_least(100), default=5000, help="default 5000")


def run(arguments: argparse.Namespace) -> dict[str, float]:
    if sys.platform != "linux":
        raise MissingReference("the bot's memory is read from Linux's /proc")
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder) / "small.db", arguments.moves))


async def _measure(database: Path, moves: int) -> dict[str, float]:
    rng = random.Random(0)
    discord = StandIn(rng)
    seeder = Seeder(discord.world, database, rng)
    games = GAMES_AT_ONCE + moves // _FEWEST_MOVES_IN_A_GAME
    server = Server(discord.world.new_id(), games)
    unplayed = map(seeder.show, await seeder.seed(_KINDS, games, [server]))
    players = Players(discord, rng, PATIENCE_SECONDS)
    async with discord.serving(), running(discord, database) as bot:
        await bot.connected()
        friends = Friends(players, bot, unplayed, moves)
        await bot.alive_for(asyncio.gather(*(friends.play() for _ in range(_MOVES_AT_ONCE))), None)
        busy = len(bot.process_ids())
        await bot.alive_for(asyncio.sleep(IDLE_SECONDS + 10), None)
        memory, tenth = friends.memory, max(len(friends.memory) // 10, 1)
        middle = memory[len(memory) // 2 - tenth : len(memory) // 2]
        figures = {
            "moves": len(memory),
            "rss_mb": round(max(memory)),
            "rss_growth_mb": round(median(memory[-tenth:]) - median(middle), 1),
            "idle_rss_mb": round(bot.memory_mb()),
            "idle_search_gone": len(bot.process_ids()) < busy,
            "failed_moves": friends.failed,
        }
        await bot.stop()
    return figures | {"tracebacks_logged": report_tracebacks(database)}


class Friends:
    """They go round their games, and begin another whenever one ends."""

    def __init__(self, players: Players, bot: BotProcess, unplayed: Iterator[Match], moves: int):
        self.memory: list[float] = []  # of all the bot's processes, after each move
        self.failed = 0
        self._players, self._bot, self._unplayed = players, bot, unplayed
        self._moves_left = moves
        self._waiting = [next(unplayed) for _ in range(GAMES_AT_ONCE)]

    async def play(self) -> None:
        while self._moves_left > 0:
            self._moves_left -= 1
            match = self._waiting.pop(0)
            board, began = match.board, time.monotonic()
            if await self._players.move(match):
                await asyncio.wait_for(match.next_call(board), PATIENCE_SECONDS)
            else:
                self.failed += 1
            self._waiting.append(next(self._unplayed) if match.over else match)
            self.memory.append(self._bot.memory_mb())
            await asyncio.sleep(began + _SECONDS_A_MOVE - time.monotonic())
