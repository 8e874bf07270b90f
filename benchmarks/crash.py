"""Games in progress while the bot is killed again and again, and Discord misbehaves.

The bot's count of recent logins is cleared at each start, or it would back off as in a crash loop.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Literal

from benchmarks.arguments import at_least
from benchmarks.stand_in import audit
from benchmarks.stand_in.gateway import Interruption
from benchmarks.stand_in.plants import PLANTS
from benchmarks.stand_in.players import Match, Players, is_confirm, is_reminder
from benchmarks.stand_in.process import PATIENCE_SECONDS, BotProcess, read_log, running
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.world import Message, Press
from benchmarks.targets import TRUE, ZERO, or_more
from carcassonne_bot.store.models import Setup

Figures = dict[str, float]

# What a kill waits for. Left to chance alone, most would find the bot starting or resting.
Moment = Literal["ping", "move", "reminder", "any", "start"]
_MOMENTS: tuple[Moment, ...] = (
    *("ping", "move", "reminder", "any", "move"),
    *("any", "ping", "move", "any", "start"),
)

# With one second for a move, a slow player gets one reminder, and the next five minutes later.
HURRIED = Setup(move_limit=1)
# A bot that has just started draws small boards soonest, so most games are young.
_YOUNG, _ENDING = slice(10), slice(-6, None)
_KINDS = (
    Kind(HURRIED, 2, stages=_YOUNG),
    Kind(HURRIED, 1, computers=1, stages=_YOUNG),
    Kind(HURRIED, 3, stages=_YOUNG),
    Kind(HURRIED, 2, computers=2, stages=_YOUNG),
    Kind(HURRIED, 2, computers=1, stages=_ENDING),
)
FAULTS = ("moves_lost", "moves_doubled", "turns_unannounced", "duplicate_pings")
TARGETS = {
    **dict.fromkeys(FAULTS, ZERO),
    "tracebacks_logged": ZERO,
    "moves": or_more(1),
    "integrity_ok": TRUE,
}

_AT_THE_TABLES = 4
_MOST_MOVES_FIRST = 3
_MISHAP_RATE = 0.06
_LONGEST_DELAY = 0.04
_INTERRUPTIONS: dict[Interruption, int] = {"reconnect": 12, "cut": 12, "invalidate": 1}
_LONGEST_LIFE = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kills", type=at_least(0), default=200, help="default 200")
    parser.add_argument("--seed", type=int, default=0, help="of the games and the mishaps")
    parser.add_argument("--plant", choices=PLANTS, help="a fault for the harness to catch")


def run(arguments: argparse.Namespace) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder) / "games.db", arguments.seed, arguments.plant)
        games = len(_KINDS) + arguments.kills // 3
        return asyncio.run(trial.run(_KINDS, games, islice(cycle(_MOMENTS), arguments.kills)))


class Trial:
    def __init__(self, database: Path, seed: int = 0, plant: str | None = None) -> None:
        self._database = database
        self._plant = plant
        self._rng = random.Random(seed)
        self._discord = StandIn(self._rng)
        self._matches: list[Match] = []
        self._kills = Counter(kills=0, kills_in_a_move=0, kills_in_a_delivery=0)

    async def run(self, kinds: Sequence[Kind], games: int, kills: Iterable[Moment]) -> Figures:
        seeder = Seeder(self._discord.world, self._database, self._rng)
        self._matches = [seeder.show(table) for table in await seeder.seed(kinds, games)]
        async with self._discord.serving():
            self._discord.mishap_rate, self._discord.longest_delay = _MISHAP_RATE, _LONGEST_DELAY
            for moment in kills:
                await self._live_and_die(moment)
                if sys.stderr.isatty():
                    print(f"{self._kills['kills']} kills", end="\r", file=sys.stderr)
            self._discord.mishap_rate = self._discord.longest_delay = 0
            last_words = await self._wind_down()
        return await self._figures(last_words)

    async def _live_and_die(self, moment: Moment) -> None:
        discord, first_press = self._discord, len(self._discord.world.presses)
        async with running(discord, self._database, self._plant) as bot:
            if moment == "start":
                await bot.alive_for(asyncio.sleep(self._rng.uniform(0, 1.5)))
                self._kill(bot, first_press)
            else:
                await bot.connected()
                busy: set[str] = set()
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(self._play(busy)) for _ in range(_AT_THE_TABLES)]
                    tasks.append(group.create_task(self._meddle()))
                    await bot.alive_for(self._await(moment))
                    self._kill(bot, first_press)
                    for task in tasks:
                        task.cancel()
        discord.gateway.interrupt("cut")

    async def _await(self, moment: Moment) -> None:
        """A few moves first, so that a slow machine plays as many as a fast one."""
        discord, rng, come = self._discord, self._rng, asyncio.Event()
        moves_first = rng.randint(0, _MOST_MOVES_FIRST)

        def posted(message: Message) -> None:
            kind = "reminder" if is_reminder(message) else "ping"
            if message.pings and moment == kind and moves_first <= 0:
                come.set()

        def acknowledged(press: Press) -> None:
            nonlocal moves_first
            if is_confirm(press) and moment in ("move", "any") and moves_first <= 0:
                come.set()
            moves_first -= is_confirm(press)

        discord.on_posted, discord.on_acknowledged = posted, acknowledged
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_LIFE):
                await come.wait()
        if moment in ("move", "any"):
            await asyncio.sleep(rng.uniform(0, 2 * _LONGEST_DELAY if moment == "move" else 2))

    def _kill(self, bot: BotProcess, first_press: int) -> None:
        bot.kill()
        presses = islice(self._discord.world.presses.values(), first_press, None)
        self._kills.update(
            kills=1,
            kills_in_a_move=any(
                is_confirm(press) and press.acknowledged_at and not press.answer
                for press in presses
            ),
            kills_in_a_delivery=self._discord.posts_unanswered > 0,
        )

    async def _play(self, busy: set[str]) -> None:
        """Reply at once for a few turns, then go to another game and let this one wait."""
        rng, players = self._rng, Players(self._discord, self._rng, patience=8)
        while True:
            await asyncio.sleep(rng.uniform(0, 0.2))
            free = [m for m in self._matches if m.game_id not in busy]
            if not free or not (match := rng.choice(free)).waits_for_a_player:
                continue
            busy.add(match.game_id)
            with suppress(TimeoutError):
                while match.waits_for_a_player:
                    board, taps = match.board, 2 if rng.random() < 0.15 else 1
                    await players.move(match, meeple=rng.random() < 0.4, taps=taps)
                    if rng.random() < 0.4:
                        break
                    async with asyncio.timeout(1):
                        await match.next_call(board)
            busy.remove(match.game_id)

    async def _meddle(self) -> None:
        discord, rng = self._discord, self._rng
        while True:
            await asyncio.sleep(rng.uniform(0, 0.5))
            discord.set_archived(rng.choice(self._matches).thread, True)
            if rng.random() < 0.1:
                (how,) = rng.choices(list(_INTERRUPTIONS), list(_INTERRUPTIONS.values()))
                discord.gateway.interrupt(how)

    async def _wind_down(self) -> list[Message | None]:
        """In peace, each game takes one more move. Then: does its newest board still work?"""
        players = Players(self._discord, self._rng, PATIENCE_SECONDS)
        async with running(self._discord, self._database, self._plant) as bot:
            await bot.connected()
            await bot.idle()
            for match in self._matches:
                if match.waits_for_a_player:
                    await bot.alive_for(players.move(match))
            await bot.idle()
            last_words = [await bot.alive_for(players.choose_spot(m)) for m in self._matches]
            await bot.stop()
        return last_words

    async def _figures(self, last_words: list[Message | None]) -> Figures:
        discord, matches = self._discord, self._matches
        stored = await audit.read_back(self._database, (match.game_id for match in matches))
        found: Counter[str] = Counter()
        for match, last_word in zip(matches, last_words, strict=True):
            found.update(audit.faults(match, last_word, stored.moves[match.game_id]))
        posts = [post for match in matches for post in match.thread.posts]
        return {
            **self._kills,
            "moves": sum(len(match.made) for match in matches),
            "computer_moves": sum(map(audit.computer_moves, matches)),
            "reminders": sum(map(is_reminder, posts)),
            "games_finished": sum(match.over for match in matches),
            "mishaps": discord.mishaps.total(),
            "gateway_resumes": discord.gateway.resumes,
            "repeats_stopped_by_nonce": discord.world.repeats_absorbed,
            "tracebacks_logged": read_log(self._database).count("Traceback"),
            **{fault: found[fault] for fault in FAULTS},
            "integrity_ok": stored.sound,
        }
