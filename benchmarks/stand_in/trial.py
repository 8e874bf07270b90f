"""People play, plan and vote while the bot is killed again and again. Then all is audited."""

import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Literal, get_args

from benchmarks.stand_in import audit
from benchmarks.stand_in.gateway import Interruption
from benchmarks.stand_in.players import Match, Players, is_confirm, is_reminder, was_queued
from benchmarks.stand_in.process import (
    PATIENCE_SECONDS,
    BotProcess,
    report_tracebacks,
    running,
)
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.troubles import Trouble, suffer
from benchmarks.stand_in.world import Interaction, Message
from carcassonne_bot.model.setups import Setup

Figures = dict[str, float]

# What a kill waits for. Left to chance alone, most would find the bot starting or resting.
Moment = Literal["ping", "move", "reminder", "any", "start"]

# With one second for a move, a slow player gets one reminder, and the next five minutes later.
HURRIED = Setup(move_limit=1)
FAULTS = (
    "moves_lost",
    "moves_doubled",
    "moves_failed",
    "turns_unannounced",
    "duplicate_pings",
    "reminders_missed",
    "plans_lost",
    "votes_wrong",
    "results_wrong",
    "downtime_charged",
    "forfeits_unfair",
    "forfeits_missed",
    "tracebacks_logged",
)

_VOTING = Kind(Setup(), 4, stages=slice(4, 6))
_AT_THE_TABLES = 4
_MOST_MOVES_FIRST = 3
_MISHAP_RATE = 0.06
_LONGEST_DELAY = 0.04
_INTERRUPTIONS: dict[Interruption, int] = {"reconnect": 12, "cut": 12, "invalidate": 1}
_LONGEST_LIFE = 30
# By the bot's clock: how long it was down before each life, and before the last.
_SECONDS_DOWN, _LAST_SECONDS_DOWN = 50, 3600
_SECONDS_TO_REMIND = 3


class Trial:
    def __init__(self, database: Path, seed: int = 0, plant: str | None = None) -> None:
        self._database = database
        self._plant = plant
        self._rng = random.Random(seed)
        self._discord = StandIn(self._rng)
        self._matches: list[Match] = []
        self._voting: list[Match] = []  # games in which people only vote
        self._found: Counter[str] = Counter()
        self._seconds_up = 0.0
        self._seconds_skipped = 0
        self._kills = Counter(kills=0, kills_in_a_move=0, kills_in_a_delivery=0)

    async def run(
        self,
        kinds: Sequence[Kind],
        games: int,
        kills: Iterable[Moment],
        *,
        votes: int = 0,
        troubles: bool = False,
    ) -> Figures:
        """Troubles can stop a game for a whole life of the bot, so they need many games."""
        seeder = Seeder(self._discord.world, self._database, self._rng)
        self._matches = [seeder.show(table) for table in await seeder.seed(kinds, games)]
        self._voting = [seeder.show(table) for table in await seeder.seed([_VOTING], votes)]
        async with self._discord.serving():
            self._discord.mishap_rate, self._discord.longest_delay = _MISHAP_RATE, _LONGEST_DELAY
            for moment in kills:
                await self._live_and_die(moment, troubles=troubles)
                if sys.stderr.isatty():
                    print(f"{self._kills['kills']} kills", end="\r", file=sys.stderr)
            self._discord.mishap_rate = self._discord.longest_delay = 0
            last_words = await self._wind_down()
        return await self._figures(last_words)

    @asynccontextmanager
    async def _life(self, seconds_down: int) -> AsyncIterator[BotProcess]:
        self._seconds_skipped += seconds_down
        began = time.monotonic()
        async with running(
            self._discord, self._database, self._plant, self._seconds_skipped
        ) as bot:
            yield bot
        self._seconds_up += time.monotonic() - began + 1  # the bot counts whole seconds

    async def _live_and_die(self, moment: Moment, *, troubles: bool) -> None:
        discord, first_press = self._discord, len(self._discord.world.interactions)
        async with self._life(_SECONDS_DOWN) as bot:
            if moment == "start":
                await bot.alive_for(asyncio.sleep(self._rng.uniform(0, 1.5)))
                self._kill(bot, first_press)
            else:
                await bot.connected()
                busy: set[str] = set()
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(self._play(busy)) for _ in range(_AT_THE_TABLES)]
                    tasks.append(group.create_task(self._meddle()))
                    tasks.append(group.create_task(self._vote()))
                    if troubles:
                        tasks.append(group.create_task(self._make_trouble()))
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

        def acknowledged(press: Interaction) -> None:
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
        presses = islice(self._discord.world.interactions.values(), first_press, None)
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
            free = [m for m in self._matches if m.game_id not in busy and self._is_usable(m)]
            if not free or not (match := rng.choice(free)).waits_for_a_player:
                continue
            busy.add(match.game_id)
            with suppress(TimeoutError):
                while match.waits_for_a_player and self._is_usable(match):
                    if rng.random() < 0.15:
                        await players.plan(match)
                    board, taps = match.board, 2 if rng.random() < 0.15 else 1
                    await players.move(match, meeple=rng.random() < 0.4, taps=taps)
                    if rng.random() < 0.4:
                        break
                    async with asyncio.timeout(1):
                        await match.next_call(board)
            busy.remove(match.game_id)

    async def _vote(self) -> None:
        players = Players(self._discord, self._rng, patience=8)
        for match in self._voting:
            while not match.vote_is_over and len(match.counted) < len(match.people):
                await asyncio.sleep(self._rng.uniform(0, 3))
                if self._is_usable(match):
                    await players.vote(match)

    async def _make_trouble(self) -> None:
        rng = self._rng
        while True:
            await asyncio.sleep(rng.uniform(0, 8))
            trouble, match = rng.choice(get_args(Trouble)), rng.choice(self._matches + self._voting)
            self._found["troubles"] += 1
            await suffer(self._discord, trouble, match.thread, rng.uniform(0.2, 4))

    def _is_usable(self, match: Match) -> bool:
        return self._discord.world.is_usable(match.thread)

    async def _meddle(self) -> None:
        discord, rng = self._discord, self._rng
        while True:
            await asyncio.sleep(rng.uniform(0, 0.5))
            discord.set_archived(rng.choice(self._matches).thread, True)
            if rng.random() < 0.1:
                (how,) = rng.choices(list(_INTERRUPTIONS), list(_INTERRUPTIONS.values()))
                discord.gateway.interrupt(how)

    async def _wind_down(self) -> list[Message | None]:
        """In peace, votes are finished, and each game takes one more plan and one more move.

        Then: does its newest board still work?
        """
        players = Players(self._discord, self._rng, PATIENCE_SECONDS)
        async with self._life(_LAST_SECONDS_DOWN) as bot:
            await bot.connected()
            await self._check_reminders(bot)
            for match in self._matches:
                if match.waits_for_a_player:
                    await bot.alive_for(players.plan(match))
                    self._found["moves_failed"] += not await bot.alive_for(players.move(match))
            for match in self._voting:
                for _ in match.people:
                    await bot.alive_for(players.vote(match), None)
                    await bot.idle()
            await self._check_reminders(bot)
            last_words = [await bot.alive_for(players.choose_spot(m)) for m in self._matches]
            await bot.stop()
        return last_words

    async def _check_reminders(self, bot: BotProcess) -> None:
        await bot.idle(_SECONDS_TO_REMIND)
        self._found["reminders_missed"] += sum(map(audit.lacks_reminder, self._matches))

    async def _figures(self, last_words: list[Message | None]) -> Figures:
        discord, matches, found = self._discord, self._matches, self._found
        stored = await audit.read_back(self._database, (m.game_id for m in matches + self._voting))
        for match, last_word in zip(matches, last_words, strict=True):
            game = stored.games[match.game_id]
            found.update(audit.faults(match, last_word, game))
            found["downtime_charged"] += game.seconds_charged > self._seconds_up
        for match in self._voting:
            found["votes_wrong"] += audit.vote_is_wrong(match, stored.games[match.game_id])
        found["tracebacks_logged"] = report_tracebacks(self._database)
        posts = [post for match in matches for post in match.thread.posts]
        return {
            **self._kills,
            "moves": sum(len(match.made) for match in matches),
            "computer_moves": sum(map(audit.computer_moves, matches)),
            "plans": sum(was_queued(press) for match in matches for press in match.plans),
            "votes": sum(len(match.voted) for match in self._voting),
            "reminders": sum(map(is_reminder, posts)),
            "games_finished": sum(match.over for match in matches),
            "mishaps": discord.mishaps.total(),
            "troubles": found["troubles"],
            "gateway_resumes": discord.gateway.resumes,
            "repeats_stopped_by_nonce": discord.world.repeats_absorbed,
            **{fault: found[fault] for fault in FAULTS},
            "integrity_ok": stored.sound,
        }
