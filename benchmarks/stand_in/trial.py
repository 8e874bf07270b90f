"""People play, vote and open reviews while the bot is killed again and again. All is audited."""

import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Literal, get_args

from benchmarks.stand_in import seasons
from benchmarks.stand_in.games import Games
from benchmarks.stand_in.gateway import Interruption
from benchmarks.stand_in.lives import Lives, lives
from benchmarks.stand_in.peace import Peace
from benchmarks.stand_in.players import Match, Players, is_confirm, is_reminder
from benchmarks.stand_in.process import (
    BotProcess,
    add_to_log,
)
from benchmarks.stand_in.seeding import Kind, Seeder
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.tally import Figures, Tally
from benchmarks.stand_in.troubles import Trouble, suffer
from benchmarks.stand_in.world import Interaction, Message
from carcassonne_bot.model.setups import Setup

# What a kill waits for. Left to chance alone, most would find the bot starting or resting.
# A "result" is one in a season, from which a pairing follows.
Moment = Literal["ping", "move", "reminder", "result", "any", "start"]

# With one second for a move, a slow player gets one reminder, and the next five minutes later.
HURRIED = Setup(move_limit=1)

_VOTING = Kind(Setup(), 4, stages=slice(4, 6))
_AT_THE_TABLES = 4
_MOST_MOVES_FIRST = 3
_MISHAP_RATE = 0.06
_LONGEST_DELAY = 0.04
_INTERRUPTIONS: dict[Interruption, int] = {"reconnect": 12, "cut": 12, "invalidate": 1}
_LONGEST_LIFE = 30
# By the bot's clock: how long it was down before each life, and before the last.
_SECONDS_DOWN, _LAST_SECONDS_DOWN = 50, 3600
_SEASON_SHARE = 0.15  # of the visits to games, in a life that does not wait for a result
_LONG_GAMES_A_REVIEW = 11  # a review of a whole game costs as much as ten lives
_LIVES_WORTH_WARMING = 5


class Trial:
    def __init__(self, database: Path, seed: int = 0, plants: Sequence[str] = ()) -> None:
        self._database = database
        self._plants = plants
        self._rng = random.Random(seed)
        self._discord = StandIn(self._rng)
        self._games = Games(database)
        self._tally = Tally(self._discord, self._games)
        self._seconds_up = 0.0
        self._seconds_skipped = 0
        self._kills = Counter(
            kills=0, kills_in_a_move=0, kills_in_a_delivery=0, kills_before_a_pairing=0
        )

    async def run(
        self,
        kinds: Sequence[Kind],
        games: int,
        kills: Sequence[Moment],
        *,
        votes: int = 0,
        contests: int = 0,
        troubles: bool = False,
        long_reviews: bool = False,
    ) -> Figures:
        """Troubles can stop a game for a whole life of the bot, so they need many games.

        The games of seasons are short, and all are reviewed. Others only with `long_reviews`.
        """
        discord, database = self._discord, self._database
        seeder = Seeder(discord.world, database, self._rng)
        self._games.matches = [seeder.show(table) for table in await seeder.seed(kinds, games)]
        self._games.voting = [seeder.show(table) for table in await seeder.seed([_VOTING], votes)]
        self._games.contests = await seasons.seed(discord.world, database, contests)
        self._games.long_reviews = (
            self._games.matches[::_LONG_GAMES_A_REVIEW] if long_reviews else []
        )
        self._games.begin_seasons()
        warm = len(kills) >= _LIVES_WORTH_WARMING
        async with discord.serving(), lives(discord, database, self._plants, warm=warm) as bots:
            discord.mishap_rate, discord.longest_delay = _MISHAP_RATE, _LONGEST_DELAY
            for moment in kills:
                await self._live_and_die(bots, moment, troubles=troubles)
                if sys.stderr.isatty():
                    print(f"{self._kills['kills']} kills", end="\r", file=sys.stderr)
            discord.mishap_rate = discord.longest_delay = 0
            last_words = await self._wind_down(bots)
        return {**self._kills, **await self._tally.figures(last_words, self._seconds_up)}

    @asynccontextmanager
    async def _life(self, bots: Lives, seconds_down: int) -> AsyncIterator[BotProcess]:
        self._seconds_skipped += seconds_down
        heading = f"--- life {self._kills['kills'] + 1}, {self._seconds_skipped} s ahead"
        add_to_log(self._database, heading)
        async with bots.another(self._seconds_skipped) as bot:
            began = time.monotonic()
            self._tally.note(heading)
            yield bot
        self._seconds_up += time.monotonic() - began + 1  # the bot counts whole seconds

    async def _live_and_die(self, bots: Lives, moment: Moment, *, troubles: bool) -> None:
        discord, first_press = self._discord, len(self._discord.world.interactions)
        async with self._life(bots, _SECONDS_DOWN) as bot:
            if moment == "start":
                await bot.alive_for(asyncio.sleep(self._rng.uniform(0, 0.5)))
                self._kill(bot, first_press)
            else:
                await bot.connected()
                await self._games.check_pairings()
                await asyncio.to_thread(self._games.begin_seasons)
                if moment == "result" and not self._games.running:
                    moment = "move"
                busy: set[str] = set()
                share = 1 if moment == "result" else _SEASON_SHARE
                async with asyncio.TaskGroup() as group:
                    tasks = [
                        group.create_task(self._play(busy, share)) for _ in range(_AT_THE_TABLES)
                    ]
                    tasks.append(group.create_task(self._meddle()))
                    tasks.append(group.create_task(self._vote()))
                    tasks.append(group.create_task(self._open_reviews()))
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
            if is_confirm(press) and moment == "result" and self._awaits_a_pairing(press):
                come.set()
            moves_first -= is_confirm(press)

        discord.on_posted, discord.on_acknowledged = posted, acknowledged
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_LIFE):
                await come.wait()
        longest_wait = {"move": 2 * _LONGEST_DELAY, "result": 0.5, "any": 2}.get(moment, 0)
        if longest_wait:
            await asyncio.sleep(rng.uniform(0, longest_wait))

    def _awaits_a_pairing(self, press: Interaction) -> bool:
        """Of the season, if any, in which this was pressed."""
        return any(
            contest.channel.guild_id == press.thread.guild_id and contest.awaits_a_pairing
            for contest in self._games.running
        )

    def _kill(self, bot: BotProcess, first_press: int) -> None:
        bot.kill()
        self._tally.note("killed")
        presses = list(islice(self._discord.world.interactions.values(), first_press, None))
        self._kills.update(
            kills=1,
            kills_in_a_move=any(
                is_confirm(press) and press.acknowledged_at and not press.answer
                for press in presses
            ),
            kills_in_a_delivery=self._discord.posts_unanswered > 0,
            kills_before_a_pairing=any(map(self._awaits_a_pairing, filter(is_confirm, presses))),
        )

    async def _play(self, busy: set[str], season_share: float) -> None:
        """Reply at once for a few turns, then go to another game and let this one wait."""
        rng, players = self._rng, Players(self._discord, self._rng, patience=8)
        while True:
            await asyncio.sleep(rng.uniform(0, 0.2))
            games = self._choose_games(season_share)
            free = [m for m in games if m.game_id not in busy and self._is_usable(m)]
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

    def _choose_games(self, season_share: float) -> list[Match]:
        if self._rng.random() >= season_share:
            return self._games.matches
        return [match for contest in self._games.running for match in contest.matches]

    async def _open_reviews(self) -> None:
        players = Players(self._discord, self._rng, patience=8)
        for match in filter(self._is_usable, self._games.unreviewed()):
            await players.open_review(match)

    async def _vote(self) -> None:
        players = Players(self._discord, self._rng, patience=8)
        for match in self._games.voting:
            while not match.vote_is_over and len(match.counted) < len(match.people):
                await asyncio.sleep(self._rng.uniform(0, 3))
                if self._is_usable(match):
                    await players.vote(match)

    async def _make_trouble(self) -> None:
        rng = self._rng
        while True:
            await asyncio.sleep(rng.uniform(0, 8))
            trouble = rng.choice(get_args(Trouble))
            in_seasons = [match for contest in self._games.running for match in contest.matches]
            others = self._games.matches + self._games.voting
            thread = rng.choice(rng.choice([in_seasons or others, others, others])).thread
            self._tally.found["troubles"] += 1
            self._tally.note(
                f"{trouble} begins, at channel {thread.id} of server {thread.guild_id}"
            )
            await suffer(self._discord, trouble, thread, rng.uniform(0.2, 4))
            self._tally.note(f"{trouble} is over")

    def _is_usable(self, match: Match) -> bool:
        return self._discord.world.is_usable(match.thread)

    async def _meddle(self) -> None:
        discord, rng = self._discord, self._rng
        while True:
            await asyncio.sleep(rng.uniform(0, 0.5))
            discord.set_archived(rng.choice(self._games.matches).thread, True)
            if rng.random() < 0.1:
                (how,) = rng.choices(list(_INTERRUPTIONS), list(_INTERRUPTIONS.values()))
                discord.gateway.interrupt(how)
                self._tally.note(f"gateway: {how}")

    async def _wind_down(self, bots: Lives) -> list[Message | None]:
        async with self._life(bots, _LAST_SECONDS_DOWN) as bot:
            await bot.connected()
            last_words = await Peace(bot, self._discord, self._games, self._tally, self._rng).play()
            await bot.stop()
        return last_words
