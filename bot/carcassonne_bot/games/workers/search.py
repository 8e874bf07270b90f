"""The computer's search, in a process of its own: in a thread it would slow every commit."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from carcassonne_bot.games.workers.child_process import ChildProcess, ProcessGone
from carcassonne_engine import Move, Position
from carcassonne_engine.computer import choose_move
from carcassonne_engine.review import TurnReview, review_turn

log = logging.getLogger(__name__)

T = TypeVar("T")

OVERRUN_SECONDS = 20.0
IDLE_SECONDS = 60  # after which the process is ended, to free its memory
_NICENESS = 10  # answers to players come first


class Searcher:
    """Starts its process on first use, and again whenever it has died, overrun or gone idle."""

    def __init__(self, idle_seconds: float | None = IDLE_SECONDS) -> None:
        self.overrun = OVERRUN_SECONDS
        self._idle_seconds = idle_seconds
        self._one_at_a_time = asyncio.Lock()
        self._one_hint_at_a_time = asyncio.Lock()
        self._urgent_work = 0
        self._is_free = asyncio.Event()  # of urgent work
        self._is_free.set()
        self._process: ChildProcess | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    @property
    def process_id(self) -> int | None:
        return self._process.id if self._process else None

    async def move(self, choose: Callable[..., Move], position: Position, *args: Any) -> Move:
        """What `choose(position, *args)` returns; if that fails, a quick legal move."""
        return await self._search(choose, position, *args) or Move(position.placements[0])

    async def hint(self, position: Position) -> Move | None:
        """None if the search fails. Hints have their own queue, so a move waits for one at most."""
        with self.ahead_of_reviews():
            async with self._one_hint_at_a_time:
                return await self._search(choose_move, position, "normal")

    async def review(self, position: Position, move: Move) -> TurnReview | None:
        """None if the search fails. Urgent work waits for the turn in hand, and for no other."""
        while self._urgent_work:
            await self._is_free.wait()
        return await self._search(review_turn, position, move)

    @contextmanager
    def ahead_of_reviews(self) -> Iterator[None]:
        """Keep reviews waiting, even between the searches of this block."""
        self._urgent_work += 1
        self._is_free.clear()
        try:
            yield
        finally:
            self._urgent_work -= 1
            if not self._urgent_work:
                self._is_free.set()

    async def _search(self, choose: Callable[..., T], *args: Any) -> T | None:
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(self.overrun):
                    with suppress(ProcessGone):  # the process may have died while idle
                        return await self._run(choose, *args)
                    self.stop()
                    return await self._run(choose, *args)
            except Exception as error:
                log.warning("The computer's search failed (%r).", error)
                self.stop()
                return None

    async def _run(self, choose: Callable[..., T], *args: Any) -> T:
        self._cancel_idle_timer()
        self._process = self._process or ChildProcess(_NICENESS)
        try:
            found = await asyncio.to_thread(self._process.call, choose, *args)
        except asyncio.CancelledError:
            self.stop()  # or the next search would get this one's answer
            raise
        if self._idle_seconds is not None:
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds, self.stop)
        return found

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer is not None:
            self._idle_timer.cancel()

    def stop(self) -> None:
        self._cancel_idle_timer()
        if self._process is not None:
            self._process.end()
        self._process = None
