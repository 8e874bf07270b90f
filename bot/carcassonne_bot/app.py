"""The one place where the parts are put together."""

from __future__ import annotations

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from carcassonne_bot.chat import registry
from carcassonne_bot.chat.core.client import ChatClient
from carcassonne_bot.chat.core.command_sync import sync_commands
from carcassonne_bot.chat.core.command_translator import CommandTranslator
from carcassonne_bot.chat.core.host import Host
from carcassonne_bot.chat.core.message_builder import MessageBuilder
from carcassonne_bot.chat.core.pacing import ServerSlots
from carcassonne_bot.chat.core.painter import Painter
from carcassonne_bot.chat.core.quotas import QUOTAS, Cost, Quota, Quotas
from carcassonne_bot.chat.core.request import Services
from carcassonne_bot.chat.outbox.worker import OutboxWorker
from carcassonne_bot.chat.refusals import explain
from carcassonne_bot.games import moderation, personal_data
from carcassonne_bot.games.club import card, finder, listings
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.seasons import deadlines, outcomes
from carcassonne_bot.games.timing.uptime import HEARTBEAT_SECONDS, Uptime
from carcassonne_bot.games.workers.loop import Alarm, SleepWrapper, plain_sleep, run_forever
from carcassonne_bot.games.workers.reviewer import Reviewer
from carcassonne_bot.games.workers.search import IDLE_SECONDS, Searcher
from carcassonne_bot.games.workers.timekeeper import Timekeeper
from carcassonne_bot.model.errors import StorageError
from carcassonne_bot.store import games
from carcassonne_bot.store.database import Database
from carcassonne_bot.text.languages import Languages
from carcassonne_bot.text.locale import ENGLISH, Locale
from carcassonne_renderer import Renderer

log = logging.getLogger(__name__)

_ANSWERS_AT_ONCE = 8  # for each server

# Does what is due, and returns when it is next needed.
Job = Callable[[], Awaitable[int | None]]


@dataclass(frozen=True, slots=True)
class Runtime:
    """The defaults are the real world. A simulated Discord brings its own time and chance."""

    locale: Locale = ENGLISH  # for every language that has no catalogue
    clock: Callable[[], float] = time.time
    idle: SleepWrapper = plain_sleep
    rng: random.Random = field(default_factory=random.SystemRandom)
    renderer: Renderer = field(default_factory=Renderer)
    warm_sprites: bool = True
    translate_commands: bool = True
    review_for_stats: bool = True  # if not, only the games whose review someone opens
    heartbeat_seconds: int = HEARTBEAT_SECONDS
    search_idle_seconds: float | None = IDLE_SECONDS
    slot_seconds: float | None = 1
    quotas: Mapping[Cost, Quota] = field(default_factory=lambda: QUOTAS)


class Bot(ChatClient):
    """The Discord client, with the database and the workers that live as long as it does."""

    def __init__(
        self, database: Path, runtime: Runtime | None = None, host: Host | None = None
    ) -> None:
        self._runtime = runtime = runtime or Runtime()
        uptime = Uptime(runtime.clock, runtime.heartbeat_seconds)
        self.manager = manager = GameManager(Database(database), uptime, runtime.rng)
        manager.followers += [card.follow_game, listings.follow_game, outcomes.follow_game]
        quotas = Quotas(runtime.quotas, runtime.clock)
        self._painter = Painter(runtime.renderer)
        services = Services(
            Languages(runtime.locale),
            manager,
            MessageBuilder(self._painter),
            Searcher(runtime.search_idle_seconds),
            quotas,
            explain,
            host or Host(),
            ServerSlots(_ANSWERS_AT_ONCE, runtime.slot_seconds),
        )
        groups, menus = registry.command_groups(), registry.context_menus()
        super().__init__(services, [*groups, *menus], registry.handlers())

        self._outbox = OutboxWorker(self, self.services, self.probe, runtime.idle)
        self._timekeeper = Timekeeper(manager, self.services.searcher)
        reviewer = Reviewer(manager, services.searcher, for_stats=runtime.review_for_stats)
        self._jobs: list[tuple[Job, Alarm]] = [
            (self._timekeeper.beat, manager.heartbeat),
            (self._timekeeper.run_clocks, manager.alarms["clock"]),
            (self._timekeeper.run_computers, manager.alarms["think"]),
            (self._outbox.run_due, manager.alarms["outbox"]),
            (lambda: finder.run_due(manager), manager.alarms["queue"]),
            (lambda: deadlines.run_due(manager), manager.alarms["seasons"]),
            (lambda: personal_data.erase_expired(manager, self.get_guild), Alarm()),
        ]
        self._jobs = [(self._watched(job), alarm) for job, alarm in self._jobs]
        # Not watched: it waits for as long as computer players keep the search busy.
        self._jobs.append((reviewer.run_due, manager.alarms["review"]))
        self._workers: list[asyncio.Task[None]] = []
        self._games_at_start = 0
        self._is_busy: dict[asyncio.Task[None] | None, bool] = {}

    def add_job(self, job: Job) -> None:
        """More background work, to begin when the bot starts. It may take as long as it likes."""
        self._jobs.append((job, Alarm()))

    def busy_workers(self) -> list[asyncio.Task[None]]:
        """Those that are not asleep until their next work: they are at work, or have died."""
        return [task for task, busy in self._is_busy.items() if task and (busy or task.done())]

    def deliveries(self) -> list[asyncio.Task[None]]:
        return self._outbox.tasks()

    def _watched(self, job: Job) -> Job:
        async def run() -> int | None:
            self._is_busy[asyncio.current_task()] = True
            try:
                return await job()
            finally:
                self._is_busy[asyncio.current_task()] = False

        return run

    async def setup_hook(self) -> None:
        manager, runtime = self.manager, self._runtime
        await manager.database.open()
        async with manager.database.reading() as tx:
            await manager.uptime.load(tx)
            self._games_at_start = await games.count_active(tx)
        await moderation.unfreeze_games(manager)
        self._workers = [
            asyncio.create_task(run_forever(job, alarm, manager.uptime.now, runtime.idle))
            for job, alarm in self._jobs
        ]
        if runtime.translate_commands:
            await self.tree.set_translator(CommandTranslator(self.services.languages))
        # Not awaited: a rate limit on commands can last hours, and games do not need the sync.
        self._workers.append(asyncio.create_task(self._sync_commands()))

    async def _sync_commands(self) -> None:
        await sync_commands(self.tree)
        if self._runtime.translate_commands:  # that took every language, and most bots speak one
            self.services.languages.unload()

    async def on_ready(self) -> None:
        # Not earlier: painting would compete with reading the list of servers.
        if self._runtime.warm_sprites and not self._has_been_ready:
            self._painter.prepare(self._games_at_start)
        await super().on_ready()

    async def close(self) -> None:
        """Finish the moves being made and the messages being sent, then stop."""
        await self.finish_answers()
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)
        await self._outbox.finish()
        try:
            if workers:
                await self._timekeeper.beat()
        except StorageError as error:
            log.error("The database failed: %s", error)
        self._painter.stop()
        self.services.searcher.stop()
        await self.manager.database.close()
        await super().close()
