"""Background work on games: timers, the computer's moves, and the heartbeat."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable

from carcassonne_bot.games import turns
from carcassonne_bot.games.manager import GameManager
from carcassonne_bot.games.workers.search import Searcher
from carcassonne_bot.model.durations import MINUTE
from carcassonne_bot.model.errors import CorruptGame, StorageError
from carcassonne_bot.model.ids import GameId
from carcassonne_bot.model.setups import Setup
from carcassonne_bot.store import timers
from carcassonne_engine import Position
from carcassonne_engine.computer import WORK_A_SECOND, cautious_move, choose_move

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10 * MINUTE
_THINKING_SHARE = 0.05  # of a person's time for a move, so that a live game keeps its pace


def work_allowed(setup: Setup, position: Position) -> int | None:
    """How far the computer may search at this game's pace; None if the game has no clock."""
    seconds: float | None = setup.move_limit
    if setup.bank is not None:
        moves_each = sum(position.dealt.values()) / position.players
        seconds = setup.bank / moves_each + setup.increment
    return None if seconds is None else round(seconds * _THINKING_SHARE * WORK_A_SECOND)


class Timekeeper:
    """Each public method does what is due and returns when it is next needed."""

    def __init__(self, manager: GameManager, searcher: Searcher) -> None:
        self._manager = manager
        self._searcher = searcher

    async def run_clocks(self) -> int | None:
        manager = self._manager
        while manager.uptime.online:
            async with manager.database.reading(brief=True) as tx:
                timer = await timers.earliest(tx, "clock")
            if timer is None:
                return None
            game_id, due_at = timer
            if due_at > manager.uptime.now():
                return due_at
            await self._fire(game_id, "clock", self._catch_up)
        return None

    async def run_computers(self) -> int | None:
        """In rounds of one move for each server, so that none waits for another's many games."""
        with self._searcher.ahead_of_reviews():
            return await self._run_computers()

    async def _run_computers(self) -> int | None:
        manager = self._manager
        while manager.uptime.online:
            async with manager.database.reading(brief=True) as tx:
                waiting = await timers.first_of_each_guild(tx, "think")
            due = [game_id for game_id, due_at in waiting if due_at <= manager.uptime.now()]
            if not due:
                return min((due_at for _, due_at in waiting), default=None)
            for game_id in due:
                await self._fire(game_id, "think", self._think)
        return None

    async def beat(self) -> int | None:
        uptime = self._manager.uptime
        if uptime.online:
            began = uptime.now()
            try:
                async with self._manager.database.transaction() as tx:
                    await uptime.beat(tx)
            except StorageError:
                uptime.note_trouble(began)
                raise
            # Wake every worker: if the system clock has jumped, their sleeps end at the wrong time.
            for alarm in self._manager.alarms.values():
                alarm.ring()
        return uptime.now() + uptime.interval

    async def _fire(
        self, game_id: GameId, kind: timers.TimerKind, fire: Callable[[GameId], Awaitable[None]]
    ) -> None:
        try:
            await fire(game_id)
        except CorruptGame:
            pass  # it is frozen now, and has no timers
        except StorageError:
            raise
        except Exception:
            log.exception("game=%s: its %s timer failed", game_id, kind)
            async with self._manager.changing() as unit:
                await timers.postpone(unit.tx, game_id, kind, unit.now + _RETRY_SECONDS)

    async def _catch_up(self, game_id: GameId) -> None:
        """Load the game and save it, which does whatever is due."""
        async with self._manager.changing(brief=True) as unit:
            await unit.table(game_id)

    async def _think(self, game_id: GameId) -> None:
        table = await self._manager.view(game_id)
        if not turns.awaits_computer(table):
            await self._catch_up(game_id)
            return
        level, turn_seq = table.current.computer, table.state.turn_seq
        if level is None:
            move = await self._searcher.move(cautious_move, table.position)
        else:
            work = work_allowed(table.setup, table.position)
            move = await self._searcher.move(choose_move, table.position, level, turn_seq, work)
        await self._manager.change(game_id, turns.play_for_seat, turn_seq, move)
