"""The last life of a trial, in which nothing goes wrong and everything is finished."""

import asyncio
import math
import random
import time
from collections import Counter

from benchmarks.stand_in import audit, seasons
from benchmarks.stand_in.forking import SHORT_DECK
from benchmarks.stand_in.games import Games
from benchmarks.stand_in.players import Match, Players
from benchmarks.stand_in.process import (
    PATIENCE_SECONDS,
    BotProcess,
    query,
)
from benchmarks.stand_in.server import StandIn
from benchmarks.stand_in.tally import Tally
from benchmarks.stand_in.world import Message

_SECONDS_TO_REMIND = 3


class Peace:
    def __init__(
        self, bot: BotProcess, discord: StandIn, games: Games, tally: Tally, rng: random.Random
    ) -> None:
        self._bot = bot
        self._players = Players(discord, rng, PATIENCE_SECONDS)
        self._games = games
        self._tally = tally

    async def play(self) -> list[Message | None]:
        """Each game takes one more plan and one more move. Return what its newest board answers."""
        bot, players, games = self._bot, self._players, self._games
        await self._check_reminders()
        for match in games.matches:
            if match.waits_for_a_player:
                await bot.alive_for(players.plan(match))
                await self._move(match)
        for match in games.voting:
            for _ in match.people:
                await bot.alive_for(players.vote(match), None)
                await bot.idle()
        await self._finish_seasons()
        await self._finish_reviews()
        await self._check_reminders()
        return [await bot.alive_for(players.choose_spot(match)) for match in games.matches]

    async def _finish_seasons(self) -> None:
        """Those that have begun. None needs more rounds than it has moves."""
        for _ in range(seasons.GAMES * len(SHORT_DECK) + 1):
            await self._bot.idle()
            await self._games.check_pairings()
            for match in self._games.in_seasons:
                if match.waits_for_a_player:
                    await self._move(match)

    async def _finish_reviews(self) -> None:
        """Wait for as long as the bot gets on with them. Nobody asks for one a second time."""
        for match in self._games.unreviewed():
            await self._bot.alive_for(self._players.open_review(match))
            self._tally.count(
                Counter(reviews_lost=not match.review_opened), match.game_id, match.thread
            )
        sql = "SELECT game_id, length(turns) FROM reviews WHERE status = 'opened'"
        before, give_up_at = None, math.inf
        while time.monotonic() < give_up_at:
            queued = await asyncio.to_thread(query, self._games.database, sql)
            if not queued:
                return
            if queued != before:
                before, give_up_at = queued, time.monotonic() + PATIENCE_SECONDS
            await self._bot.alive_for(asyncio.sleep(0.2))

    async def _check_reminders(self) -> None:
        await self._bot.idle(_SECONDS_TO_REMIND)
        for match in filter(audit.lacks_reminder, self._games.matches):
            self._tally.count(Counter(reminders_missed=1), match.game_id, match.thread)

    async def _move(self, match: Match) -> None:
        if not await self._bot.alive_for(self._players.move(match)):
            self._tally.count(Counter(moves_failed=1), match.game_id, match.thread)
