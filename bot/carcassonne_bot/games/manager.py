"""Loading games, and saving what was done to them in one transaction."""

from __future__ import annotations

import logging
import random
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Concatenate, ParamSpec

from carcassonne_bot.games.history import ReplayCache
from carcassonne_bot.games.results import played_results
from carcassonne_bot.games.table import Table
from carcassonne_bot.games.timing import clocks, holds, schedule
from carcassonne_bot.games.timing.uptime import Uptime
from carcassonne_bot.games.workers.loop import Alarm
from carcassonne_bot.model import notices, refusals
from carcassonne_bot.model.errors import CorruptGame, StorageError
from carcassonne_bot.model.game import GameState, Status
from carcassonne_bot.model.ids import NOBODY, GameId, UserId
from carcassonne_bot.model.outbox import Destination
from carcassonne_bot.model.refusals import Refused
from carcassonne_bot.store import games, outbox, standing, timers
from carcassonne_bot.store.database import Database, Transaction
from carcassonne_bot.store.settings import load_all

log = logging.getLogger(__name__)

P = ParamSpec("P")
# Runs in the transaction that saves a game, and is given the status that it was loaded with.
Follower = Callable[["UnitOfWork", Table, Status], Awaitable[None]]


class GameManager:
    """The rules live in the other modules, as plain functions that change a `Table`."""

    def __init__(self, database: Database, uptime: Uptime, rng: random.Random) -> None:
        self.database = database
        self.uptime = uptime
        self.rng = rng
        self.replays = ReplayCache()
        self.followers: list[Follower] = []
        workers = ("clock", "think", "outbox", "queue", "seasons", "review")
        self.alarms = {name: Alarm() for name in workers}
        self.heartbeat = Alarm()

    async def view(self, game_id: GameId) -> Table:
        """A game as it stands. Changes to it are not saved."""
        async with self.reading(brief=True) as unit:
            return await unit.table(game_id)

    async def change(
        self,
        game_id: GameId,
        rule: Callable[Concatenate[Table, P], object],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Table:
        """Apply a rule to a game and save the result; if it refuses, save nothing."""
        async with self.changing(brief=True) as unit:
            table = await unit.table(game_id)
            rule(table, *args, **kwargs)
        return table

    async def change_each(
        self, game_ids: Iterable[GameId], rule: Callable[[Table], object]
    ) -> list[Table]:
        """Apply a rule to many games, and return those that did not refuse.

        Each has its own transaction, so that a long list or a damaged game holds up nothing.
        """
        changed = []
        for game_id in game_ids:
            with suppress(CorruptGame, Refused):
                changed.append(await self.change(game_id, rule))
        return changed

    async def catch_up(self, game_ids: Iterable[GameId]) -> list[Table]:
        """Save games unchanged. That does what is due, and renews their timers and messages."""
        return await self.change_each(game_ids, lambda table: None)

    def reading(self, *, brief: bool = False) -> AbstractAsyncContextManager[UnitOfWork]:
        """`brief` is only for a few rows that are found by their keys; see `Transaction`."""
        return self._unit(saves=False, brief=brief)

    def changing(self, *, brief: bool = False) -> AbstractAsyncContextManager[UnitOfWork]:
        """For changes that span several games, or more than games."""
        return self._unit(saves=True, brief=brief)

    @asynccontextmanager
    async def _unit(self, *, saves: bool, brief: bool) -> AsyncIterator[UnitOfWork]:
        began = self.uptime.now()
        begin = self.database.transaction if saves else self.database.reading
        try:
            async with begin(brief=brief) as tx:
                unit = UnitOfWork(self, tx)
                yield unit
                if saves:
                    await unit.save()
        except CorruptGame as corrupt:
            await self._freeze(corrupt)
            raise
        except StorageError:
            self.uptime.note_trouble(began)
            self.heartbeat.ring()
            raise

    async def _freeze(self, corrupt: CorruptGame) -> None:
        async with self.database.transaction() as tx:
            if await games.freeze(tx, corrupt.game_id):
                log.error("Frozen, and left as it is: %s", corrupt)
                await outbox.clear(tx, corrupt.game_id)
                if found := await games.locate(tx, corrupt.game_id, NOBODY):
                    place, _ = found
                    to = Destination(corrupt.game_id, place.guild_id, place.channel_id)
                    await UnitOfWork(self, tx).queue(to, notices.Frozen(), notices.Refresh())


class UnitOfWork:
    """One transaction at one instant, and the games that were loaded in it."""

    def __init__(self, manager: GameManager, tx: Transaction) -> None:
        self.tx = tx
        self.now = manager.uptime.now()
        self.rng = manager.rng
        self._manager = manager
        self._loaded: dict[GameId, tuple[Table, Status]] = {}  # with its status when loaded

    async def table(self, game_id: GameId, *newcomers: UserId) -> Table:
        """Load a game, with the settings of its players and of anyone about to join it."""
        if game_id not in self._loaded:
            state = await games.load(self.tx, game_id)
            if state is None:
                raise Refused(refusals.UnknownGame())
            self._loaded[game_id] = await self._build_table(state, newcomers), state.status
        table, _ = self._loaded[game_id]
        return table

    async def summaries(self, game_ids: Iterable[GameId]) -> list[Table]:
        """Seats and clocks without positions, so that lists need no replay. Never saved."""
        tables = []
        for game_id in game_ids:
            with suppress(CorruptGame):
                if state := await games.load(self.tx, game_id):
                    table = Table(state, None, {}, self.now, self._outages())
                    clocks.catch_up_clock(table)
                    tables.append(table)
        return tables

    async def save(self) -> None:
        while self._loaded:  # a follower may load more
            table, status_before = self._loaded.pop(next(iter(self._loaded)))
            with games.damage_as_corrupt_game(table.state.id):
                await self._save(table, status_before)
            for follow in self._manager.followers:
                await follow(self, table, status_before)

    async def queue(self, to: Destination, *added: notices.Notice, delay: int = 0) -> None:
        await outbox.add(self.tx, to, added, self.now, delay)
        if added:
            self.wake("outbox")

    def wake(self, worker: str) -> None:
        """Once this is saved."""
        self.tx.on_commit(self._manager.alarms[worker].ring)

    def _outages(self) -> list[tuple[int, int]]:
        return self._manager.uptime.outages(self.now)

    async def _build_table(self, state: GameState, newcomers: Iterable[UserId]) -> Table:
        history = None
        if state.started_at is not None:
            history = await self._manager.replays.history_of(self.tx, state)
        user_ids = {seat.user_id for seat in state.seats if seat.user_id is not None}
        settings = await load_all(self.tx, user_ids.union(state.invited, newcomers))
        table = Table(
            state, history, settings, self.now, self._outages(), hold_when_loaded=state.hold
        )
        clocks.catch_up_clock(table)
        return table

    async def _save(self, table: Table, status_before: Status) -> None:
        schedule.catch_up(table)
        state, due = table.state, schedule.timers(table)
        state.deadline = clocks.deadline(table)
        await games.save(self.tx, state, table.new_actions)
        await timers.replace(self.tx, state, due)
        await games.add_former_holders(self.tx, state.id, table.new_former_holders)
        for old, new in table.revised_notices:
            await standing.revise(self.tx, state.id, old, new)
        await self.queue(table.destination, *table.notices, *await self._upkeep_notices(table))
        if state.status == "finished" and status_before != "finished" and not table.is_practice:
            await played_results.write(self.tx, table)

        def after_commit() -> None:
            manager = self._manager
            if table.history is not None:
                manager.replays.remember(state, table.history)
            for kind, due_at in due.items():
                manager.alarms[kind].ring(due_at)
            for action in table.new_actions:
                log.info("game=%s seq=%d %s (%s)", state.id, action.seq, action.kind, action.cause)

        self.tx.on_commit(after_commit)

    async def _upkeep_notices(self, table: Table) -> list[notices.Notice]:
        """Any save may change what a standing message should say."""
        if any(isinstance(notice, notices.TurnBoard) for notice in table.notices):
            # The game is saved again once the board is delivered, which a hold may put off.
            return [notices.Refresh()] if table.state.hold else []
        upkeep: list[notices.Notice] = [notices.Refresh()]
        if holds.awaits_retry(table):
            waiting = await outbox.waiting(self.tx, table.state.id)
            if not any(row.lane in ("post", "check") for row in waiting):
                upkeep.append(notices.AccessCheck())  # something has to keep trying the channel
        return upkeep
